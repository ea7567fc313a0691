"""The rules of every skill, and of when an episode ends."""

from functools import partial

from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.cases import Label
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.determinise import endings, operators_of
from aci_ext.mind.world_model.frequencies import Frequencies, expect
from aci_ext.mind.world_model.operators import Operator
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.rule_sets import RuleSets
from aci_ext.mind.world_model.skill_rules import SLIP_WEIGHT, SkillRules
from aci_ext.mind.world_model.vocabulary import Vocabulary

Signature = tuple[str, tuple[str, ...] | None]  # a skill's name and types
_GOES_ON: dict[Label, float] = {False: 5.0, True: 0.2}  # imagined states


class Learner:
    def __init__(self, config: WorldModelConfig) -> None:
        self._config = config
        self.skills: dict[Signature, SkillRules] = {}
        self.vocabulary = Vocabulary()
        self.ends = RuleSets(config, partial(Frequencies, 0.0, _GOES_ON))

    @property
    def rule_sets(self) -> list[RuleSets[Frequencies]]:
        skills = self.skills.values()
        return [self.ends, *(each for s in skills for each in (s.works, s.changes, s.rewards))]

    def of(self, skill: str, types: tuple[str, ...] | None) -> SkillRules:
        """Blank rules for a skill that has never been tried; they are kept once it has."""
        return self.skills.get((skill, types)) or SkillRules(self._config, types)

    def keep(self, skill: str, types: tuple[str, ...] | None) -> SkillRules:
        return self.skills.setdefault((skill, types), self.of(skill, types))

    def slip(self, rules: SkillRules) -> float:
        """The chance of failing for no cause. A skill starts from that of all the others."""
        slips = sum(each.slips for each in self.skills.values())
        tries = slips + sum(each.preconditions.successes for each in self.skills.values())
        usual = (slips + SLIP_WEIGHT * self._config.slip_prior) / (tries + SLIP_WEIGHT)
        own = rules.slips + rules.preconditions.successes
        chance = (rules.slips + SLIP_WEIGHT * usual) / (own + SLIP_WEIGHT)
        # One figure is enough, and lets the sums that rest on it be kept.
        return float(f"{min(max(chance, self._config.slip_prior / 3), 0.9):.0e}")

    def operators(self, skill: str, types: tuple[str, ...], cautious: bool) -> list[Operator]:
        rules = self.of(skill, types)
        return list(operators_of(skill, rules, self.slip(rules), cautious))

    def endings(self) -> list[Operator]:
        return list(endings(self.ends))

    def ending(self, view: View) -> float:
        """The chance that the episode ends in such a state."""
        return 0.0 if self.ends.era.plain else expect(self.ends, view).get(True, 0.0)

    def learn_ending(self, view: View, ended: bool) -> None:
        self.ends.observe(view, ended, 0.5 if ended else 0.2)

    def sleep(self, keep: float) -> None:
        for rules in self.skills.values():
            rules.sleep(keep)
        self.ends.sleep(1.0, self._config.max_cases)

    def state(self, packer: Packer) -> State:
        skills = [{"name": name} | rules.state(packer) for (name, _), rules in self.skills.items()]
        return {"skills": skills, "ends": self.ends.state(packer)} | self.vocabulary.state()

    def restore(self, state: State, unpacker: Unpacker) -> None:
        self.skills = {}
        for saved in state["skills"]:
            types = None if saved["types"] is None else tuple(saved["types"])
            self.keep(saved["name"], types).restore(saved, unpacker)
        self.vocabulary.restore(state)
        self.ends.restore(state["ends"], unpacker)
