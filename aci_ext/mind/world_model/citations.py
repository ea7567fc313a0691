"""The few rules that bear on one step, so that a decision can cite them without stating all."""

from collections.abc import Iterable, Sequence

from aci_ext.mind.thought import Belief
from aci_ext.mind.world_model import statements
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.learner import Learner
from aci_ext.mind.world_model.skill_rules import SkillRules
from aci_ext.mind.world_model.verdicts import Verdicts

_KEPT = 256
_MOST_OUTCOMES = 3


class Citations:
    def __init__(self, learner: Learner, verdicts: Verdicts) -> None:
        self._learner, self._verdicts = learner, verdicts
        self.recent: dict[str, Belief] = {}  # by id, as each stood when it was last cited

    def of_verdict(self, view: View, places: Sequence[str]) -> tuple[tuple[str, ...], ...]:
        """For each place, the rule about it, or else those about the other places."""
        key = self._verdicts.rules.era.best.hypothesis.cell(view)
        beliefs = list(statements.of_verdicts(self._verdicts, [key]))
        return tuple(self._ids([b for b in beliefs if b.place == p] or beliefs) for p in places)

    def of_success(self, skill: str, rules: SkillRules, view: View) -> tuple[str, ...]:
        """Why it may not work on that."""
        if not (rules.preconditions.successes or rules.preconditions.failures):
            return ()
        slip = self._learner.slip(rules)
        general, *particular = statements.of_success(skill, rules, slip)
        needed = (
            rules.preconditions.belief(slip).likely(Stance.LIKELY) if rules.types is None else []
        )
        pairs = zip(particular, needed, strict=False)
        unmet = [belief for belief, ((atom, holds), _) in pairs if view.holds(atom) != holds]
        return self._ids(unmet or [general])

    def of_step(self, skill: str, rules: SkillRules, view: View) -> tuple[str, tuple[str, ...]]:
        """The rules by which a typed skill is expected to act: in words, and ids with memories."""
        ids, memories = list(self.of_success(skill, rules, view)), list[str]()
        effects = statements.of_effects(
            skill, rules, [rules.changes.era.best.hypothesis.cell(view)]
        )
        for number, belief in list(effects)[:_MOST_OUTCOMES]:
            ids += self._ids([belief])
            memories += rules.memories.get(str(number), ())
        pairs = zip(
            statements.of_triggers(skill, rules), rules.triggers.effects(Stance.LIKELY), strict=True
        )
        ids += self._ids(belief for belief, side in pairs if all(map(view.holds, side.selector)))
        key = rules.rewards.era.best.hypothesis.cell(view)
        ids += self._ids(list(statements.of_rewards(skill, rules, [key]))[:_MOST_OUTCOMES])
        text = " ".join(self.recent[name].text for name in ids)
        return text, (*ids, *(memories[:2] or rules.memories.get("failed", [])))

    def _ids(self, beliefs: Iterable[Belief]) -> tuple[str, ...]:
        ids = []
        for belief in beliefs:
            self.recent.pop(belief.id, None)
            self.recent[belief.id] = belief
            ids.append(belief.id)
        while len(self.recent) > _KEPT:
            del self.recent[next(iter(self.recent))]
        return tuple(ids)
