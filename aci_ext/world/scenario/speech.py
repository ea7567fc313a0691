"""Fills in what is said in an episode."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from aci_ext.interfaces.body import Place
from aci_ext.world.scenario.aims import Aim
from aci_ext.world.scenario.episode import DrawnObject
from aci_ext.world.scenario.model import Phase, Utterance

ADVICE = "{object} belongs in {place}."


def orders(
    phase: Phase, objects: Sequence[DrawnObject], names: Sequence[str], aims: Sequence[Aim]
) -> list[Utterance]:
    """`names` has each object's name in the file."""
    phrases: dict[str, list[str]] = {group.name: [] for group in phase.objects}
    for name, drawn in zip(names, objects, strict=True):
        phrases[name].append(drawn.look.name)
    lines = []
    for line in phase.say:
        if not line.per_object:
            lines += _filled(line, phrases)
            continue
        chosen = targets(aims)
        for aim in sorted(aims, key=lambda aim: (aim.step, aim.thing or 0)):
            if aim.thing is not None and (aim.place or aim.others):
                own = {
                    "object": [objects[aim.thing].look.name],
                    "place": [aim.place] if aim.place else [],
                    "target": [objects[index].look.name for index in chosen.get(aim, ())],
                }
                lines += _filled(line, phrases | own)
    return lines


def targets(aims: Sequence[Aim]) -> dict[Aim, list[int]]:
    """The object to name for each aim between objects. None is named twice if others would do."""
    chosen: dict[Aim, list[int]] = {}
    for aim in sorted((aim for aim in aims if aim.others), key=lambda aim: len(aim.others)):
        rivals = [each for each in chosen if (each.want, each.step) == (aim.want, aim.step)]
        taken = {chosen[each][0] for each in rivals}
        chosen[aim] = [min(aim.others, key=lambda index: (index in taken, index))]
    return chosen


def advice(
    phase: Phase, objects: Sequence[DrawnObject], places: Sequence[Place], rng: np.random.Generator
) -> list[Utterance]:
    lines = []
    for adviser in phase.advisers:
        for drawn in objects:
            others = [p.name for p in places if p.final and p.name != drawn.goal]
            right, share = rng.random() < adviser.reliability, rng.random()
            place = drawn.goal if right else others and others[int(share * len(others))]
            if drawn.goal and place:
                said = {"object": [drawn.look.name], "place": [str(place)]}
                lines += _filled(Utterance(adviser.name, ADVICE), said)
    return lines


def _filled(line: Utterance, phrases: Mapping[str, Sequence[str]]) -> list[Utterance]:
    """The line, or none if it speaks of something that this episode lacks."""
    if not all(phrases.get(name) for name in (*line.names, *line.placeholders & phrases.keys())):
        return []

    def phrase(match: re.Match[str]) -> str:
        if match[2] not in phrases:
            return match[0]
        article = match[1] or ("The " if match.start() == 0 else "the ")
        *first, last = phrases[match[2]]
        listed = f"{', the '.join(first)} and the {last}" if first else last
        return article + (listed.replace("_", " ") if match[2] == "place" else listed)

    return [replace(line, text=re.sub(r"(\b[Tt]he )?\{(\w+)\}", phrase, line.text))]
