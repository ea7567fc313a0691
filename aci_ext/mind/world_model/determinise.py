"""From uncertain rules to the operators of one likely model."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from enum import Enum
from itertools import islice, product
from random import Random
from typing import cast

from aci_ext.mind.world_model import conjunctions
from aci_ext.mind.world_model.atoms import (
    OTHER,
    SOME,
    TYPE,
    Literal,
    attribute_of,
    is_measure,
    kind_of,
)
from aci_ext.mind.world_model.cases import Label
from aci_ext.mind.world_model.deeds import deed
from aci_ext.mind.world_model.frequencies import Frequencies
from aci_ext.mind.world_model.hypotheses import Condition, Guard
from aci_ext.mind.world_model.operators import Effects, Operator, SideEffect
from aci_ext.mind.world_model.outcomes import Outcome
from aci_ext.mind.world_model.rule_sets import RuleSets
from aci_ext.mind.world_model.skill_rules import FEW_OUTCOMES, SkillRules

_RARE = 0.02  # an outcome with less chance is not planned for
_FLUKE = 0.1  # nor, unless it is bold, one with less that has come only once
_USUAL = 0.8  # one with less may depend on more than its rule says
_UNTABLED = 0.7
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
    provided = rules.success.provisos.ways(
        lambda part: [literal for literal, _ in part.belief(slip).likely(stance, draw)]
    )
    working = [Condition((*c.having, *way), c.unless) for c in _working(rules) for way in provided]
    cautious = stance is Stance.CAUTIOUS
    best, doubt = rules.changes.era.best, Random(draw)
    for key, cell in best.cells.items():
        condition, total = best.hypothesis.condition(key), sum(cell.counts.values())
        for number, own, count in _gathered(cell.counts, rules):
            chance = count / total
            # What it saw happen to bystanders may have been someone else's doing.
            seen = (*own.sides, *_loosened(own, rules.outcomes[number : number + 1], rules))
            sides = tuple(s for s in seen if draw >= 0 or s.becomes or doubt.random() > 0.5)
            effects = Effects(own.adds + deeds, own.deletes, sides + set_off)
            if not effects or chance < (_RARE if count > 1 or stance is Stance.BOLD else _FLUKE):
                continue
            also = _always_held(rules, number) if cautious and chance < _USUAL else ()
            for way in working:
                having = (*needed, *condition.having, *way.having, *also)
                for needs in _ways(having, (*condition.unless, *way.unless)):
                    yield Operator(
                        skill, rules.types, needs, effects, chance, rules.preconditions.successes
                    )
    # A table by some attribute has no row for a new value, where it will do at least the usual.
    if (
        not cautious
        and any(map(attribute_of, best.hypothesis.splits))
        and (usual := _shared(rules))
    ):
        usual = replace(usual, sides=(*usual.sides, *_loosened(usual, rules.outcomes, rules)))
        for way in working:
            for needs in _ways((*needed, *way.having), way.unless):
                yield Operator(skill, rules.types, needs, usual, _UNTABLED, 0)


def _shared(rules: SkillRules) -> Effects:
    """What every outcome does to the arguments."""
    first, *rest = (outcome.effects for outcome in rules.outcomes)
    adds = tuple(atom for atom in first.adds if all(atom in each.adds for each in rest))
    deletes = tuple(atom for atom in first.deletes if all(atom in each.deletes for each in rest))
    return Effects(adds, deletes)


def _gathered(counts: dict[Label, float], rules: SkillRules) -> list[tuple[int, Effects, float]]:
    """Each outcome's number, effects and count.

    Where it sometimes ties its argument to other things, and no rule says to which, that is left
    out; and outcomes that then do the same to the arguments are one.
    """
    total, found = sum(counts.values()), list[tuple[int, Effects, float]]()
    vague: dict[object, list[tuple[int, Effects, float]]] = {}
    for number, count in cast(dict[int, float], counts).items():
        own = rules.outcomes[number].effects
        sides = tuple(side for side in own.sides if not _is_sweeping(side))
        if sides == own.sides or (count > _USUAL * total and count > 1):
            found.append((number, own, count))
        else:
            alike = vague.setdefault((own.adds, own.deletes), [])
            alike.append((number, replace(own, sides=sides), count))
    return found + [(*each[0][:2], sum(n for *_, n in each)) for each in vague.values()]


def _is_sweeping(side: SideEffect) -> bool:
    ties = side.becomes and kind_of((SOME, side.atom)) == "neighbour"
    return ties and all(kind_of((SOME, atom)) == "other" for atom in side.selector)


def _loosened(own: Effects, outcomes: Sequence[Outcome], rules: SkillRules) -> Iterator[SideEffect]:
    """The ties that the skill undoes in its other outcomes, and that these have never met."""
    others = (s for each in rules.outcomes[:FEW_OUTCOMES] if own.adds for s in each.effects.sides)
    for side in dict.fromkeys(others):
        whatever = all(atom == side.atom or atom[0] == TYPE for atom in side.selector)
        plain = whatever and not side.becomes and "?0" in side.atom
        if plain and side not in own.sides and not any(o.has_spared(side.atom) for o in outcomes):
            yield side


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
