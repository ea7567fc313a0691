"""The likeliest rules as beliefs in words.

An interval is that of the counts alone, from a flat prior, so it claims no more than was seen.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast
from zlib import crc32

from scipy.special import betaincinv

from aci_ext.mind.thought import Belief
from aci_ext.mind.wording import spoken
from aci_ext.mind.world_model.atoms import Literal
from aci_ext.mind.world_model.choices import TOLD, OneIsRight, Option, Verdict
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.eras import Era
from aci_ext.mind.world_model.frequencies import Frequencies
from aci_ext.mind.world_model.hypotheses import CONSTANT, Condition
from aci_ext.mind.world_model.phrasing import (
    condition_text,
    effects_text,
    kind_text,
    letters,
    listed,
    literal_text,
    qualities_in,
)
from aci_ext.mind.world_model.readings import Readings
from aci_ext.mind.world_model.rule_sets import RuleSets
from aci_ext.mind.world_model.schemas import related_place
from aci_ext.mind.world_model.skill_rules import SkillRules
from aci_ext.mind.world_model.triggers import SLIP
from aci_ext.mind.world_model.verdicts import Verdicts

_MOST_MAYBE = 6
_MENTIONED = 0.5  # observations
_CONFIDENT = 0.97  # that "this place and no other" holds for a condition
Cells = Sequence[Hashable] | None  # of the best rule set; None is all of them


def belief(
    text: str,
    yes: float,
    no: float,
    outcome: str,
    conditions: Mapping[str, str] | None = None,
    place: str | None = None,
    about: object = None,
) -> Belief:
    """Its id follows from `about`, or else from its words."""
    low, high = betaincinv(yes + 1, no + 1, (0.025, 0.975)).tolist()
    name = f"b{crc32(repr(about or text).encode()) % 100_000_000:08d}"
    mean, clear = (yes + 1) / (yes + no + 2), low > 0.5 or high < 0.5
    return Belief(name, text, mean, low, high, yes + no, clear, outcome, conditions or {}, place)


def of_verdicts(
    verdicts: Verdicts, keys: Cells = None, era: Era[OneIsRight] | None = None
) -> Iterator[Belief]:
    """`confident` also asks that the rule beat the rival accounts of the same trials."""
    era, patterns = era or verdicts.rules.era, verdicts.patterns
    best, named = era.best, len(patterns.places)
    for key in best.cells if keys is None else [key for key in keys if key in best.cells]:
        cell, condition = best.cells[key], best.hypothesis.condition(key)
        weights = era.prior.summaries([cell])[0, : named + len(patterns.relations)]
        winner = int(weights.argmax())
        relation = list(patterns.relations)[winner - named] if winner >= named else ""
        tallies: dict[str | None, list[float]] = {}
        for label, count in cell.counts.items():
            option, accepted = cast(Verdict, label)
            place, relations = Option(*option)
            if TOLD not in relations and (not relation or relation in relations):
                tallies.setdefault(None if relation else place, [0.0, 0.0])[not accepted] += count
        for name, (yes, no) in tallies.items():
            if yes + no >= _MENTIONED:
                where = spoken(name) if name else f"place {related_place(relation)}"
                text = f"A{kind_text(condition)[1:]} is accepted in the {where}."
                stated = belief(text, yes, no, "accepted", qualities_in(condition.having), name)
                firm = bool(weights[winner] > _CONFIDENT and era.weight > 0.5)
                yield replace(stated, confident=stated.confident and firm)


def of_contexts(verdicts: Verdicts) -> list[dict[str, Any]]:
    """Each context of the likeliest account, the oldest first, with its firm rules."""
    rules, now = verdicts.rules, verdicts.rules.era
    rules.prepare()  # a brain that has just been opened has yet to count its cases
    weights = {era.context: era.weight for era in rules.eras}
    eras = sorted(({**now.library, now.context: now} if now.cases.views else now.library).items())
    return [
        {
            "name": f"context {number}",
            "current": era is now,
            "weight": weights.get(context, 0.0),
            "verdicts": era.size,
            "reliability": era.prior.reliability,
            "since": [stay.episode for stay in now.stays if stay.context == context],
            "cues": rules.cues.signs_of(context),
            "text": " ".join(b.text for b in of_verdicts(verdicts, None, era) if b.low > 0.5),
        }
        for number, (context, era) in enumerate(eras, start=1)
    ]


def of_success(skill: str, rules: SkillRules, slip: float) -> list[Belief]:
    """First when it works, and then each kind of case in which it has not."""
    gate = rules.preconditions
    conjunctions = gate.belief(slip)
    needed = [literal for literal, _ in conjunctions.likely(Stance.LIKELY)]
    blamed = conjunctions.blamed(needed)
    unblamed = gate.failed - blamed.pop(None)
    if rules.types is None:
        shunned = [((atom, not holds),) for atom, holds in needed]
        text = (
            f"The skill '{skill}' works on {kind_text(Condition((), tuple(shunned))).rstrip(',')}."
        )
        beliefs = [belief(text, gate.successes, unblamed, "succeeded", about=(skill, None))]
        for guard, literal in zip(shunned, needed, strict=True):
            text = f"The skill '{skill}' works on {kind_text(Condition(guard))}."
            beliefs.append(belief(text, 0, blamed[literal], "succeeded", qualities_in(guard)))
    else:
        names = letters(len(rules.types))
        held = [
            literal for literal, _ in conjunctions.likely(Stance.CAUTIOUS) if literal not in needed
        ]
        text = f"{_heading(skill, rules)} works"
        text += f" if {condition_text(Condition(tuple(needed)), names)}" * bool(needed)
        if not gate.successes:
            text = f"{_heading(skill, rules)} has never worked"
            return [belief(f"{text}.", gate.failed, 0, "succeeded", about=(skill, rules.types))]
        held = held[:_MOST_MAYBE]
        if held:
            text += f"; it may also need {listed(literal_text(each, names) for each in held)}"
        beliefs = [
            belief(f"{text}.", gate.successes, unblamed, "succeeded", about=(skill, rules.types))
        ]
    beliefs += _of_provisos(skill, rules, slip, needed)
    best = rules.success.works.era.best
    for key, cell in best.cells.items() if best.hypothesis != CONSTANT else ():
        names = letters(len(rules.types or "x"))
        when = condition_text(best.hypothesis.condition(key), names)
        worked, failed = cell.counts.get(True, 0), cell.counts.get(False, 0)
        verb = "fails, even so," if failed > worked else "then works"
        text = f"{_heading(skill, rules)} {verb} if {when}."
        beliefs.append(belief(text, max(worked, failed), min(worked, failed), "succeeded"))
    return beliefs


def _of_provisos(
    skill: str, rules: SkillRules, slip: float, usual: Sequence[Literal]
) -> Iterator[Belief]:
    names = letters(len(rules.types or ()))
    for guard, regimes in rules.success.provisos.known.items():
        gate, conjunctions = regimes.current, regimes.current.belief(slip)
        needed = [literal for literal, _ in conjunctions.likely(Stance.LIKELY)]
        more = [each for each in needed if each not in usual and each[0] not in guard]
        when = listed(literal_text((atom, True), names) for atom in sorted(guard))
        if more and gate.successes:
            text = f"{_heading(skill, rules)}, if {when}, also needs that"
            text = f"{text} {listed(literal_text(each, names) for each in more)}."
            unblamed = max(0.0, gate.failed - conjunctions.blamed(needed)[None])
            yield belief(text, gate.successes, unblamed, "succeeded", about=(skill, when))


def of_effects(skill: str, rules: SkillRules, keys: Cells = None) -> Iterator[tuple[int, Belief]]:
    """With the number of each one's outcome."""
    names = letters(len(rules.types or ()))
    for when, counts in _cells(rules.changes, keys, names):
        for number, count in sorted(counts.items(), key=lambda item: -item[1]):
            effects = effects_text(rules.outcomes[cast(int, number)].effects, names)
            text = f"If {_call(skill, names)} works{f' while {when}' if when else ''}, {effects}."
            yield cast(int, number), belief(text, count, sum(counts.values()) - count, "effect")


def of_finds(skill: str, rules: SkillRules) -> Iterator[Belief]:
    names = letters(len(rules.types or ()))
    for when, counts in _cells(rules.changes, None, names):
        no, yes = rules.finds_by_outcome.get(cast(int, max(counts, key=counts.__getitem__)), (0, 0))
        if yes > no:
            text = f"Doing {_call(skill, names)}{f' while {when}' if when else ''}"
            yield belief(f"{text} brings something new to light.", yes, no, "reveals")


def of_triggers(skill: str, rules: SkillRules) -> Iterator[Belief]:
    names = letters(len(rules.types or ()))
    for side in rules.triggers.effects(Stance.LIKELY):
        change = (side.atom, side.becomes)
        causes = rules.triggers.known[change].current
        needed = [(atom, True) for atom in side.selector]
        missed = causes.failed - causes.belief(SLIP).blamed(needed)[None]
        when = listed(literal_text(literal, names) for literal in needed)
        text = f"Doing {_call(skill, names)}{f' while {when}' if when else ''} brings it about that"
        text = f"{text} {literal_text(change)}."
        yield belief(text, causes.successes, max(missed, 0.0), "effect", about=(skill, change))


def of_rewards(skill: str, rules: SkillRules, keys: Cells = None) -> Iterator[Belief]:
    names = letters(len(rules.types or ()))
    for when, counts in _cells(rules.rewards, keys, names):
        for label, count in counts.items():
            total, times = rules.amounts[cast(float, label)]
            if label:
                text = f"Doing {_call(skill, names)}{f' while {when}' if when else ''} earns"
                others = sum(counts.values()) - count
                yield belief(
                    f"{text} {total / times:.3g}.", count, others, "reward", about=(text, label)
                )


def of_endings(ends: RuleSets[Frequencies]) -> Iterator[Belief]:
    for when, counts in _cells(ends, None, ()):
        if when and counts.get(True, 0.0) > counts.get(False, 0.0):
            yield belief(
                f"The episode ends if {when}.", counts[True], counts.get(False, 0.0), "ends"
            )


def of_probes(readings: Readings) -> Iterator[Belief]:
    for key, found in readings.reveals.items():
        skill, _, place = key.partition(" ")
        for name, count in found.items():
            way = f"'{skill}' to the {spoken(place)}" if place else f"'{skill}'"
            text = f"The skill {way} shows a thing's {spoken(name)}."
            yield belief(text, count, readings.tries[key] - count, "reveals")


def _cells(
    rules: RuleSets[Frequencies], keys: Cells, names: Sequence[str]
) -> Iterator[tuple[str, dict[Hashable, float]]]:
    best = rules.era.best
    for key in best.cells if keys is None else [key for key in keys if key in best.cells]:
        yield condition_text(best.hypothesis.condition(key), names), best.cells[key].counts


def _call(skill: str, names: Sequence[str]) -> str:
    return f"{skill}({', '.join(names)})" if names else skill


def _heading(skill: str, rules: SkillRules) -> str:
    types = rules.types or ()
    typed = [f"{kind} {name}" for kind, name in zip(types, letters(len(types)), strict=True)]
    return f"The skill {_call(skill, ['x'] if rules.types is None else typed)}"
