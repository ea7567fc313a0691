"""From uncertain rules to the operators of one likely model."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from enum import Enum
from itertools import islice, product
from random import Random
from typing import cast

from aci_ext.mind.world_model import conjunctions
from aci_ext.mind.world_model.atoms import OTHER, SOME, Literal, is_measure, kind_of
from aci_ext.mind.world_model.deeds import deed
from aci_ext.mind.world_model.frequencies import Frequencies
from aci_ext.mind.world_model.hypotheses import Condition, Guard
from aci_ext.mind.world_model.operators import Effects, Operator, SideEffect
from aci_ext.mind.world_model.rule_sets import RuleSets
from aci_ext.mind.world_model.skill_rules import SkillRules

_RARE = 0.02  # an outcome with less chance is not planned for
_USUAL = 0.8  # one with less may depend on more than its rule says
_HOPELESS = 0.15
_FATAL = 0.6
_MOST_WAYS = 32  # of meeting one rule's conditions


class Stance(float, Enum):
    """The least chance at which a literal is taken to be needed."""

    CAUTIOUS = 0.08  # all that has always held
    LIKELY = conjunctions.LIKELY  # what has mattered
    BOLD = 0.95  # what has mattered too often for a slip


def operators_of(
    skill: str, rules: SkillRules, slip: float, stance: Stance, draw: int
) -> Iterator[Operator]:
    if rules.types is None or not rules.has_worked:
        return
    deeds = (deed(skill, tuple(f"?{n}" for n in range(len(rules.types)))),) * rules.mute
    set_off = tuple(rules.triggers.effects(stance, draw))
    likely = rules.preconditions.belief(slip).likely(stance, draw)
    needed = tuple(literal for literal, _ in likely)
    working, cautious = _working(rules), stance is Stance.CAUTIOUS
    best, doubt = rules.changes.era.best, Random(draw)
    for key, cell in best.cells.items():
        condition, total = best.hypothesis.condition(key), sum(cell.counts.values())
        for number, count in cell.counts.items():
            own, chance = rules.outcomes[cast(int, number)].effects, count / total
            # What it saw happen to bystanders may have been someone else's doing.
            sides = tuple(
                side for side in own.sides if draw >= 0 or side.becomes or doubt.random() > 0.5
            )
            effects = Effects(own.adds + deeds, own.deletes, sides + set_off)
            if not effects or chance < _RARE:
                continue
            also = _always_held(rules, number) if cautious and chance < _USUAL else ()
            for way in working:
                having = (*needed, *condition.having, *way.having, *also)
                for needs in _ways(having, (*condition.unless, *way.unless)):
                    yield Operator(
                        skill, rules.types, needs, effects, chance, rules.preconditions.successes
                    )


def displacing(operator: Operator, rules: SkillRules, many: Collection[str]) -> Operator:
    """A thing has only ever been on one other, say: then to put it on a new one takes it off."""
    effects = operator.effects
    undone = {atom[0] for atom in (*effects.deletes, *(side.atom for side in effects.sides))}
    ties = [
        (atom[0], atom[1], OTHER)
        for atom in effects.adds
        if len(atom) == 3 and kind_of(atom) == "relation" and atom[0] not in (*undone, *many)
    ]
    untried = [tie for tie in ties if not rules.preconditions.has_had((SOME, tie))]
    sides = (*effects.sides, *(SideEffect(tie, False, (tie,)) for tie in untried))
    return replace(operator, effects=replace(effects, sides=sides))


def endings(rules: RuleSets[Frequencies]) -> Iterator[Operator]:
    """The states in which the episode has mostly ended, more than once."""
    best = rules.era.best
    for key, cell in best.cells.items():
        ended, condition = cell.counts.get(True, 0.0), best.hypothesis.condition(key)
        if ended > 1 and ended > _FATAL * sum(cell.counts.values()) and condition.having:
            yield from (Operator("", (), needs) for needs in _ways(*condition))


def _working(rules: SkillRules) -> list[Condition]:
    """Where it is worth trying, as far as the failures that no conjunction explains go."""
    best = rules.success.works.era.best
    hopeless = {
        key: best.hypothesis.condition(key)
        for key, cell in best.cells.items()
        if cell.counts.get(True, 0.0) < _HOPELESS * sum(cell.counts.values())
    }
    if all(condition.having for condition in hopeless.values()):
        return [Condition((), tuple(condition.having for condition in hopeless.values()))]
    return [best.hypothesis.condition(key) for key in best.cells if key not in hopeless]


def _always_held(rules: SkillRules, outcome: object) -> Guard:
    views = [view.atoms for view, label, _ in rules.changes.era.cases.items() if label == outcome]
    shared = sorted(frozenset.intersection(*views))
    telling = ("relation", "named", "alike", "attribute")
    return tuple(
        (atom, True) for atom in shared if kind_of(atom) in telling and not is_measure(atom)
    )


def _ways(having: Guard, unless: Sequence[Guard]) -> Iterator[tuple[Literal, ...]]:
    """The conjunctions that meet `having` and break each of `unless`."""
    for broken in islice(product(*unless), _MOST_WAYS):
        literals = {*having, *((atom, not holds) for atom, holds in broken)}
        if len({atom for atom, _ in literals}) == len(literals):
            yield tuple(sorted(literals))
