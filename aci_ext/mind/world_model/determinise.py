"""From uncertain rules to the operators of one likely model."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import cast

from aci_ext.mind.world_model.atoms import Literal, is_measure, kind_of
from aci_ext.mind.world_model.frequencies import Frequencies
from aci_ext.mind.world_model.hypotheses import Condition, Guard
from aci_ext.mind.world_model.operators import Operator
from aci_ext.mind.world_model.rule_sets import RuleSets
from aci_ext.mind.world_model.skill_rules import SkillRules

CAUTIOUS, LIKELY = 0.08, 0.5  # the least chance at which a literal is taken to be needed
_RARE = 0.02  # an outcome with less chance is not planned for
_USUAL = 0.8  # one with less may depend on more than its rule says
_HOPELESS = 0.15
_FATAL = 0.6
_MOST_WAYS = 32  # of meeting one rule's conditions


def operators_of(skill: str, rules: SkillRules, slip: float, cautious: bool) -> Iterator[Operator]:
    """A cautious model asks for all that has always held; a likely one, for what has mattered."""
    if rules.types is None or not rules.outcomes:
        return
    likely = rules.preconditions.belief(slip).likely(CAUTIOUS if cautious else LIKELY)
    needed = tuple(literal for literal, _ in likely)
    working = _working(rules)
    best = rules.changes.era.best
    for key, cell in best.cells.items():
        condition, total = best.hypothesis.condition(key), sum(cell.counts.values())
        for number, count in cell.counts.items():
            effects, chance = rules.outcomes[cast(int, number)].effects, count / total
            if not effects or chance < _RARE:
                continue
            also = _always_held(rules, number) if cautious and chance < _USUAL else ()
            for way in working:
                having = (*needed, *condition.having, *way.having, *also)
                for needs in _ways(having, (*condition.unless, *way.unless)):
                    yield Operator(skill, rules.types, needs, effects, chance)


def endings(rules: RuleSets[Frequencies]) -> Iterator[Operator]:
    """The states in which the episode has mostly ended, more than once."""
    best = rules.era.best
    for key, cell in best.cells.items():
        ended, condition = cell.counts.get(True, 0.0), best.hypothesis.condition(key)
        if ended > 1 and ended > _FATAL * sum(cell.counts.values()) and condition.having:
            yield from (Operator("", (), needs) for needs in _ways(*condition))


def _working(rules: SkillRules) -> list[Condition]:
    """Where it is worth trying, as far as the failures that no conjunction explains go."""
    best = rules.works.era.best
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
