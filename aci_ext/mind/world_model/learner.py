"""The rules of every skill, and of when an episode ends."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import OTHER, SOME, Atom, View, kind_of
from aci_ext.mind.world_model.cases import Label
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.determinise import Stance, displacing, endings, operators_of
from aci_ext.mind.world_model.frequencies import Frequencies, expect
from aci_ext.mind.world_model.operators import Operator
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.rule_sets import RuleSets
from aci_ext.mind.world_model.skill_rules import SkillRules
from aci_ext.mind.world_model.state import UNSEEN
from aci_ext.mind.world_model.success_rules import SLIP_WEIGHT
from aci_ext.mind.world_model.triggers import Change
from aci_ext.mind.world_model.vocabulary import Vocabulary

Signature = tuple[str, tuple[str, ...] | None]  # a skill's name and types
_PROVED = 0.8
_GOES_ON: dict[Label, float] = {False: 5.0, True: 0.2}  # imagined states


class Learner:
    def __init__(self, config: WorldModelConfig) -> None:
        self._config = config
        self.skills: dict[Signature, SkillRules] = {}
        self._blank: dict[tuple[str, ...] | None, SkillRules] = {}
        self.vocabulary = Vocabulary()
        self.ends = RuleSets(config, partial(Frequencies, 0.0, _GOES_ON))

    @property
    def rule_sets(self) -> list[RuleSets[Frequencies]]:
        skills = self.skills.values()
        return [
            self.ends,
            *(each for s in skills for each in (s.success.works, s.changes, s.rewards)),
        ]

    def of(self, skill: str, types: tuple[str, ...] | None) -> SkillRules:
        """Blank rules for a skill that has never been tried; they are kept once it has."""
        if known := self.skills.get((skill, types)):
            return known
        if types not in self._blank:
            self._blank[types] = SkillRules(self._config, types)
        return self._blank[types]

    def keep(self, skill: str, types: tuple[str, ...] | None) -> SkillRules:
        if (skill, types) not in self.skills:
            self.skills[skill, types] = SkillRules(self._config, types)
        return self.skills[skill, types]

    def slip(self, rules: SkillRules) -> float:
        """The chance of failing for no cause. A skill starts from that of all the others."""
        slips = sum(each.success.slips for each in self.skills.values())
        tries = slips + sum(each.preconditions.successes for each in self.skills.values())
        usual = (slips + SLIP_WEIGHT * self._config.slip_prior) / (tries + SLIP_WEIGHT)
        own = rules.success.slips + rules.preconditions.successes
        chance = (rules.success.slips + SLIP_WEIGHT * usual) / (own + SLIP_WEIGHT)
        # One figure is enough, and lets the sums that rest on it be kept.
        return float(f"{min(max(chance, self._config.slip_prior / 3), 0.9):.0e}")

    def compare_skills(self) -> None:
        """What one skill needs of a thing's neighbours, the others may need of any argument."""
        typed = [rules for rules in self.skills.values() if rules.types]
        needs = {
            rules: {
                (_moved(atom, n), False)
                for (atom, holds), _ in rules.preconditions.belief(self.slip(rules)).likely(_PROVED)
                if not holds and kind_of(atom) == "neighbour"
                for n in range(2)
            }
            for rules in typed
            if rules.has_worked and len(rules.types or ()) <= 2
        }
        for rules in typed:
            rules.take_after(frozenset().union(*(v for k, v in needs.items() if k is not rules)))

    def note_rewiring(self, changes: Sequence[Change]) -> None:
        """If the usual way has just failed to set one off, every way to it is out of date."""
        every = [rules.triggers for rules in self.skills.values()]
        for change in changes:
            for triggers in every if any(each.let_down(change) for each in every) else ():
                triggers.forget(change)

    def operators(
        self, skill: str, types: tuple[str, ...], stance: Stance, draw: int = 0
    ) -> list[Operator]:
        rules = self.of(skill, types)
        operators = operators_of(skill, rules, self.slip(rules), stance, draw)
        if stance is not Stance.CAUTIOUS:
            return [displacing(operator, rules, self.vocabulary.many) for operator in operators]
        if UNSEEN not in self.vocabulary.arities:
            return list(operators)
        # Until it has worked on a thing out of sight, it is not expected to.
        unseen = ((UNSEEN, f"?{n}") for n in range(len(types)))
        in_sight = {(atom, False) for atom in unseen if not rules.preconditions.has_had(atom)}
        return [replace(o, needs=tuple(sorted({*o.needs, *in_sight}))) for o in operators]

    def endings(self) -> list[Operator]:
        return list(endings(self.ends))

    def ending(self, view: View) -> float:
        """The chance that the episode ends in such a state."""
        return 0.0 if self.ends.era.plain else expect(self.ends, view).get(True, 0.0)

    def learn_ending(self, view: View, ended: bool) -> None:
        self.ends.observe(view, ended, 0.5 if ended else 0.2)

    def wake(self) -> None:
        for rules in self.skills.values():
            rules.wake()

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


def _moved(atom: Atom, position: int) -> Atom:
    """A condition on one argument's neighbour, said of another argument."""
    name, *terms = atom[1]
    return (SOME, (name, *(f"?{position}" if t[0] == "?" and t != OTHER else t for t in terms)))
