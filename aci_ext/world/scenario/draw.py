"""One episode of a scenario, drawn from (seed, life episode) alone.

No draw depends on the mind or on the simulator, so runs with the same seed are paired.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from aci_ext.seeding import stream
from aci_ext.world.scenario.aims import Aim, aims_of, lock_of
from aci_ext.world.scenario.episode import DrawnObject, Episode
from aci_ext.world.scenario.looks import draw_looks
from aci_ext.world.scenario.matching import select
from aci_ext.world.scenario.model import Group, Look, Phase, Scenario, Span
from aci_ext.world.scenario.packing import pack, slots
from aci_ext.world.scenario.spacing import room_for, scatter, spread
from aci_ext.world.scenario.speech import advice, orders
from aci_ext.world.scenario.starts import arrange, draw_stacks
from aci_ext.world.scenario.tasks import Want
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import Layout, Placement

__all__ = ["DrawnObject", "Episode", "draw_episode", "draw_phase"]

T = TypeVar("T")
_RESHUFFLES = 20


def draw_episode(scenario: Scenario, seed: int, episode: int, life_episode: int) -> Episode:
    """`episode` picks the phase, and `life_episode` the draws."""
    return draw_phase(scenario.phase(episode), scenario.scene, seed, life_episode)


def draw_phase(phase: Phase, scene: SceneInfo, seed: int, life_episode: int) -> Episode:
    phase = phase.drawn(seed, life_episode)
    rng = stream(seed, life_episode, "objects")
    groups = [group for group in phase.objects for _ in range(_pick(group.counts, rng))]
    looks = draw_looks(phase, groups, rng)
    numbers = stream(seed, life_episode, "numbers")
    drawn = [_object(phase, *pair, rng, numbers) for pair in zip(groups, looks, strict=True)]
    objects = _weighed(phase, [each for each, _ in drawn])
    attributes = [each.attributes for each in objects]
    aims, ruled = aims_of(phase.goal, attributes, [share for _, share in drawn], rng.random())
    aims.sort(key=lambda aim: aim.step)
    goals = {aim.thing: aim.place for aim in aims}
    objects = [replace(each, goal=goals.get(index)) for index, each in enumerate(objects)]
    placements = _lay_out(phase, objects, groups, aims, scene, seed, life_episode)
    speech = orders(phase, objects, [group.name for group in groups], aims)
    if phase.advisers:
        speech += advice(phase, objects, scene.places, stream(seed, life_episode, "advisers"))
    speech.sort(key=lambda line: line.at)
    left = [Aim(Want.STAY, i, each.inside) for i, each in enumerate(placements) if i not in ruled]
    locks = tuple(lock_of(rule, attributes, scene.places, phase.paint) for rule in phase.locks)
    loads = [(i, each.inside) for i, each in enumerate(placements) if each.on_top_of is None]
    locked = frozenset(
        lock.place
        for lock in locks
        if lock.buttons is not None or not any((key, lock.load) in loads for key in lock.keys)
    )
    layout, rules = Layout(placements, phase.paint, locked), phase.rules(scene.places)
    delays = tuple(_within(phase.feedback_delay, numbers) or 0.0 for _ in objects)
    return Episode(
        phase, rules, layout, tuple(objects), tuple(speech), (*left, *aims), locks, delays
    )


def _pick(options: Sequence[T], rng: np.random.Generator) -> T:
    """Always uses one number, so that the length of one list shifts no later draw."""
    return options[int(rng.random() * len(options))]


def _within(span: Span | None, rng: np.random.Generator) -> float | None:
    share = rng.random()
    return None if span is None else round(span[0] + share * (span[1] - span[0]), 6)


def _object(
    phase: Phase, group: Group, look: Look, rng: np.random.Generator, numbers: np.random.Generator
) -> tuple[DrawnObject, float]:
    """With the number that settles its goal, once all the objects are known."""
    from aci_ext.world.scene.objects import object_model  # needs USD

    hidden = {name: _pick(values, rng) for name, values in sorted(group.hidden.items())}
    look, mass = replace(look, edge=_within(group.edge, numbers)), _within(group.mass, numbers)
    named = {"name": group.name} if group.name else {}
    attributes = {
        **look.attributes,
        "mass": mass or object_model(look.kind).mass,
        **named,
        **hidden,
    }
    share, accuracy = rng.random(), 1.0 if phase.feedback is None else phase.feedback
    return DrawnObject(look, attributes, None, rng.random() >= accuracy, mass), share


def _weighed(phase: Phase, objects: list[DrawnObject]) -> list[DrawnObject]:
    weighed = list(objects)
    for index, mass in _physics(phase, objects, "mass").items():
        own = objects[index].attributes
        hidden = isinstance(own["mass"], str)
        weighed[index] = replace(
            objects[index], mass=mass, attributes=own if hidden else {**own, "mass": mass}
        )
    return weighed


def _physics(phase: Phase, objects: Sequence[DrawnObject], key: str) -> dict[int, float]:
    """For each object, what the first matching rule that sets this key gives it."""
    attributes = [drawn.attributes for drawn in objects]
    return {
        index: value
        for rule in reversed(phase.physics)
        if (value := getattr(rule, key)) is not None
        for index in select(rule.when, attributes)
    }


def _lay_out(
    phase: Phase,
    objects: Sequence[DrawnObject],
    groups: Sequence[Group],
    aims: Sequence[Aim],
    scene: SceneInfo,
    seed: int,
    life_episode: int,
) -> tuple[Placement, ...]:
    rng, starts = (stream(seed, life_episode, name) for name in ("layout", "starts"))
    inside = [_pick(group.inside, starts) for group in groups]
    towering = [aim for aim in aims if aim.want is Want.ON_TOP_OF and aim.thing is not None]
    for _ in range(_RESHUFFLES):  # so that chance does not build what is asked for
        under = draw_stacks(groups, starts)
        if not towering or any(under[aim.thing or 0] not in aim.others for aim in towering):
            break
    area, kinds = scene.spawn_area, [drawn.look.kind for drawn in objects]
    if not any(kind.usd for group in phase.objects for kind in group.kinds) or (
        room_for(kinds, scene) >= len(kinds)
    ):
        builds = any(aim.others for aim in aims) or under.count(None) < len(under)
        bases = [
            i for i, start in enumerate(zip(inside, under, strict=True)) if start == (None, None)
        ]
        wide = spread([kinds[i] for i in bases], scene, phase.keep_out, rng) if builds else None
        points = scatter(kinds, scene, phase.keep_out, rng)
        points = (
            [dict(zip(bases, wide, strict=True)).get(i, p) for i, p in enumerate(points)]
            if wide
            else points
        )
        spots = [(x, y, rng.uniform(-math.pi, math.pi)) for x, y in points]
    else:
        spots = pack(kinds, slots(phase, groups), scene, phase.keep_out, rng)
    frictions = _physics(phase, objects, "friction")
    placements = [
        Placement(
            drawn.look.kind,
            position=(x, y, area.low[2]),
            yaw=yaw,
            colour=drawn.look.colour,
            mass=drawn.mass,
            friction=frictions.get(index),
            edge=drawn.look.edge,
            inside=inside[index],
            on_top_of=under[index],
        )
        for index, (drawn, (x, y, yaw)) in enumerate(zip(objects, spots, strict=True))
    ]
    return arrange(placements, scene, starts)
