"""One episode of a scenario, drawn from (seed, life episode) alone.

No draw depends on the mind or on the simulator, so runs with the same seed are paired.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from aci_ext.seeding import stream
from aci_ext.world.puzzle.arrangement import locked
from aci_ext.world.scenario.aims import Aim, aims_of, lock_of
from aci_ext.world.scenario.episode import DrawnObject, Episode
from aci_ext.world.scenario.looks import draw_looks
from aci_ext.world.scenario.matching import select
from aci_ext.world.scenario.model import Group, Look, Phase, Scenario, Span
from aci_ext.world.scenario.speech import advice, orders
from aci_ext.world.scenario.starts import arrange, draw_unbuilt_stacks, table_spots
from aci_ext.world.scenario.tasks import Want
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import Layout, Placement

__all__ = ["DrawnObject", "Episode", "draw_episode", "draw_phase"]

T = TypeVar("T")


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
    placements = _lay_out(phase, objects, groups, aims, scene, partial(stream, seed, life_episode))
    speech = orders(phase, objects, [group.name for group in groups], aims)
    if phase.advisers:
        speech += advice(phase, objects, scene.places, stream(seed, life_episode, "advisers"))
    speech.sort(key=lambda line: line.at)
    left = [Aim(Want.STAY, i, each.inside) for i, each in enumerate(placements) if i not in ruled]
    locks = tuple(lock_of(rule, attributes, scene.places, phase.paint) for rule in phase.locks)
    loads = [(i, each.inside) for i, each in enumerate(placements) if each.on_top_of is None]
    layout, rules = (
        Layout(placements, phase.paint, locked(locks, (), loads)),
        phase.rules(scene.places),
    )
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
        hidden = isinstance(own["mass"], str)  # a hidden attribute has taken the name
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
    streams: Callable[[str], np.random.Generator],
) -> tuple[Placement, ...]:
    starts = streams("starts")
    inside = [_pick(group.inside, starts) for group in groups]
    under = draw_unbuilt_stacks(groups, aims, starts)
    frictions = _physics(phase, objects, "friction")
    unplaced = [
        Placement(
            look.kind,
            (0, 0, 0),
            0,
            look.colour,
            each.mass,
            frictions.get(index),
            look.edge,
            inside[index],
            under[index],
        )
        for index, each in enumerate(objects)
        for look in [each.look]
    ]
    builds = any(aim.others for aim in aims) or under.count(None) < len(under)
    spots = table_spots(phase, unplaced, groups, builds, scene, streams("layout"))
    top = scene.spawn_area.low[2]
    loose = [
        replace(each, position=(x, y, top), yaw=yaw)
        for each, (x, y, yaw) in zip(unplaced, spots, strict=True)
    ]
    return arrange(loose, scene, starts)
