"""One episode of a scenario, drawn from (seed, life episode) alone.

No draw depends on the mind or on the simulator, so runs with the same seed are paired.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from aci_ext.interfaces.body import Attributes, Rules
from aci_ext.seeding import stream
from aci_ext.world.scenario.looks import draw_looks
from aci_ext.world.scenario.model import Group, Look, Phase, Scenario, Span, Utterance, matches
from aci_ext.world.scenario.packing import pack, slots
from aci_ext.world.scenario.spacing import room_for, scatter
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import Layout, Placement

T = TypeVar("T")

ADVICE = "{object} belongs in {place}."


@dataclass(frozen=True)
class DrawnObject:
    """What only the referee knows of an object."""

    look: Look
    attributes: Attributes  # the hidden ones too
    goal: str | None  # None: it stays on the table
    misreported: bool  # its bin's feedback will be wrong
    mass: float | None = None  # None: what its file says


@dataclass(frozen=True)
class Episode:
    phase: Phase
    rules: Rules
    layout: Layout
    objects: tuple[DrawnObject, ...]  # in the layout's order
    speech: tuple[Utterance, ...]  # by time


def draw_episode(scenario: Scenario, seed: int, episode: int, life_episode: int) -> Episode:
    """`episode` picks the phase, and `life_episode` the draws."""
    phase, scene = scenario.phase(episode), scenario.scene
    rng = stream(seed, life_episode, "objects")
    groups = [group for group in phase.objects for _ in range(_pick(group.counts, rng))]
    looks = draw_looks(phase, groups, rng)
    numbers = stream(seed, life_episode, "numbers")
    objects = tuple(_object(phase, *pair, rng, numbers) for pair in zip(groups, looks, strict=True))
    layout = _layout(phase, objects, groups, scene, stream(seed, life_episode, "layout"))
    speech = _orders(phase, objects)
    if phase.advisers:
        speech += _advice(phase, objects, scene, stream(seed, life_episode, "advisers"))
    speech.sort(key=lambda line: line.at)
    return Episode(phase, phase.rules(scene.places), layout, objects, tuple(speech))


def _pick(options: Sequence[T], rng: np.random.Generator) -> T:
    """Always uses one number, so that the length of one list shifts no later draw."""
    return options[int(rng.random() * len(options))]


def _within(span: Span | None, rng: np.random.Generator) -> float | None:
    share = rng.random()
    return None if span is None else round(span[0] + share * (span[1] - span[0]), 6)


def _object(
    phase: Phase, group: Group, look: Look, rng: np.random.Generator, numbers: np.random.Generator
) -> DrawnObject:
    from aci_ext.world.scene.objects import object_model  # needs USD

    hidden = {name: _pick(values, rng) for name, values in sorted(group.hidden.items())}
    look, mass = replace(look, edge=_within(group.edge, numbers)), _within(group.mass, numbers)
    own = mass or object_model(look.kind).mass
    attributes = {**look.attributes, "mass": own, **hidden}
    weighing = (rule for rule in phase.physics if rule.mass and matches(rule.when, attributes))
    mass = next((rule.mass for rule in weighing), mass)
    attributes = {**attributes, "mass": mass or own, **hidden}
    targets = next((rule.to for rule in phase.goal if matches(rule.when, attributes)), (None,))
    goal = _pick(targets, rng)
    accuracy = 1.0 if phase.feedback is None else phase.feedback
    return DrawnObject(look, attributes, goal, misreported=rng.random() >= accuracy, mass=mass)


def _layout(
    phase: Phase,
    objects: Sequence[DrawnObject],
    groups: Sequence[Group],
    scene: SceneInfo,
    rng: np.random.Generator,
) -> Layout:
    area, kinds = scene.spawn_area, [drawn.look.kind for drawn in objects]
    if not any(kind.usd for group in phase.objects for kind in group.kinds) or (
        room_for(kinds, scene) >= len(kinds)
    ):
        points = scatter(kinds, scene, phase.keep_out, rng)
        spots = [(x, y, rng.uniform(-math.pi, math.pi)) for x, y in points]
    else:
        spots = pack(kinds, slots(phase, groups), scene, phase.keep_out, rng)
    placements = []
    for drawn, (x, y, yaw) in zip(objects, spots, strict=True):
        rules = [rule for rule in phase.physics if matches(rule.when, drawn.attributes)]
        placements.append(
            Placement(
                drawn.look.kind,
                position=(x, y, area.low[2]),
                yaw=yaw,
                colour=drawn.look.colour,
                mass=drawn.mass,
                friction=next((rule.friction for rule in rules if rule.friction is not None), None),
                edge=drawn.look.edge,
            )
        )
    return Layout(tuple(placements), phase.paint)


def _orders(phase: Phase, objects: Sequence[DrawnObject]) -> list[Utterance]:
    lines = []
    for line in phase.say:
        if line.per_object:
            lines += [_fill(line, drawn, drawn.goal) for drawn in objects if drawn.goal]
        else:
            lines.append(line)
    return lines


def _advice(
    phase: Phase, objects: Sequence[DrawnObject], scene: SceneInfo, rng: np.random.Generator
) -> list[Utterance]:
    lines = []
    for adviser in phase.advisers:
        for drawn in objects:
            others = [p.name for p in scene.places if p.final and p.name != drawn.goal]
            right = rng.random() < adviser.reliability
            place = _pick([drawn.goal] if right else others or [None], rng)
            if drawn.goal and place:
                lines.append(_fill(Utterance(adviser.name, ADVICE), drawn, place))
    return lines


def _fill(line: Utterance, drawn: DrawnObject, place: str) -> Utterance:
    names = {"object": drawn.look.name, "place": place.replace("_", " ")}

    def phrase(match: re.Match[str]) -> str:
        article = match[1] or ("The " if match.start() == 0 else "the ")
        return article + names[match[2]]

    text = re.sub(r"(\b[Tt]he )?\{(object|place)\}", phrase, line.text)
    return Utterance(line.who, text, line.at, line.confidence)
