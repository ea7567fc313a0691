"""Lays out long or large objects by their true outlines, where circles round them do not fit."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from aci_ext.interfaces.geometry import Array, Box
from aci_ext.world.scenario.model import Group, Phase
from aci_ext.world.scenario.spacing import ARM_HEIGHT, GAPS, HAND_REACH, solids_in
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import ObjectKind

Spot = tuple[float, float, float]  # x, y and yaw
Sides = tuple[float, float]  # length and breadth
Rectangle = tuple[Spot, Sides]

_LEAST_GAP = 0.015
_TRIES, _RESTARTS = 400, 10
_STEP = 0.005
_ANGLES = np.radians(np.arange(180))


@dataclass(frozen=True)
class Outline:
    """The narrowest rectangle round an object, seen from above in its own frame."""

    sides: Sides
    centre: tuple[float, float]
    yaw: float  # of its length

    def spot(self, x: float, y: float, yaw: float) -> Spot:
        """Where the object goes, for its rectangle to lie so."""
        turn, (dx, dy) = yaw - self.yaw, self.centre
        cos, sin = math.cos(turn), math.sin(turn)
        return x - cos * dx + sin * dy, y - sin * dx - cos * dy, turn


def outline_of(kind: ObjectKind) -> Outline:
    from aci_ext.world.scene.objects import object_model  # needs USD

    return _outline(object_model(kind).outline[:, :2].tobytes())


@lru_cache(maxsize=256)
def _outline(corners: bytes) -> Outline:
    directions = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
    along = np.frombuffer(corners).reshape(-1, 2) @ directions
    low, high = along.min(axis=0), along.max(axis=0)
    across = int((high - low).argmin())
    axes = [(across + 90) % 180, across]
    (length, breadth), (x, y) = (high - low)[axes], directions[:, axes] @ (low + high)[axes] / 2
    return Outline((float(length), float(breadth)), (float(x), float(y)), float(_ANGLES[axes[0]]))


def slots(phase: Phase, drawn: Sequence[Group] = ()) -> list[Sides]:
    """A rectangle for each object that an episode can have, whatever is drawn for it.

    Those for the groups `drawn` come first.
    """
    spare = [group for group in phase.objects for _ in range(max(group.counts))]
    for group in drawn:
        spare.remove(group)
    sizes = ([outline_of(kind).sides for kind in group.kinds] for group in (*drawn, *spare))
    return [(max(sides)[0], max(breadth for _, breadth in sides)) for sides in sizes]


def in_rows(sizes: Sequence[Sides], scene: SceneInfo) -> list[Spot] | None:
    """Rectangles squared up and as close as they go, or None if they do not fit so."""
    (left, near, _), (right, far, _) = scene.spawn_area.low, scene.spawn_area.high
    for yaw in (0.0, math.pi / 2):

        def cells(sides: Sides, yaw: float = yaw) -> Array:
            dx, dy = np.array(sides[::-1] if yaw else sides) / 2
            xs = np.arange(left + dx, right - dx + 1e-9, _STEP)[:200]
            ys = np.arange(near + dy, far - dy + 1e-9, _STEP)[:200]
            return np.array([(x, y, yaw) for y, x in product(ys, xs)]).reshape(-1, 3)

        if spots := _fill(sizes, cells, _LEAST_GAP, _rectangles(solids_in(scene), scene, 0), scene):
            return spots
    return None


def pack(
    kinds: Sequence[ObjectKind],
    envelopes: Sequence[Sides],
    scene: SceneInfo,
    zones: Sequence[Box],
    rng: np.random.Generator,
) -> list[Spot]:
    """At random if it can, and otherwise `in_rows` of the envelopes, which must fit."""
    outlines, area = [outline_of(kind) for kind in kinds], scene.spawn_area

    def throws(_: Sides) -> Array:
        return rng.uniform((*area.low[:2], -math.pi), (*area.high[:2], math.pi), (_TRIES, 3))

    spots = None
    for margin, gap, _ in product((HAND_REACH / 2, 0.0), (*GAPS, _LEAST_GAP), range(_RESTARTS)):
        fixed = _rectangles(solids_in(scene), scene, 0.0)
        fixed += _rectangles([*zones, *scene.obstacles], scene, margin)
        if spots := _fill([outline.sides for outline in outlines], throws, gap, fixed, scene):
            break
    spots = spots or in_rows(envelopes, scene)
    assert spots is not None, "the reader refuses objects that do not fit"
    return [outline.spot(*spot) for outline, spot in zip(outlines, spots, strict=False)]


def _fill(
    sizes: Sequence[Sides],
    offers: Callable[[Sides], Array],
    gap: float,
    fixed: list[Rectangle],
    scene: SceneInfo,
) -> list[Spot] | None:
    """The largest first, each at the first spot on offer that is free."""
    low, high = np.array(scene.spawn_area.low[:2]), np.array(scene.spawn_area.high[:2])
    placed: dict[int, Spot] = {}
    for number in sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True):
        sides = sizes[number]
        spots = offers(sides)
        reach = np.column_stack([_reach(spots[:, 2], sides, axis) for axis in (0, math.pi / 2)])
        free = ((spots[:, :2] - reach > low - 1e-6) & (spots[:, :2] + reach < high + 1e-6)).all(1)
        for other in fixed:
            free &= _gaps(spots, sides, other) >= 0
        for index, spot in placed.items():
            free &= _gaps(spots, sides, (spot, sizes[index])) >= gap
        if not free.any():
            return None
        x, y, yaw = spots[free.argmax()].tolist()
        placed[number] = x, y, yaw
    return [placed[number] for number in range(len(sizes))]


def _gaps(spots: Array, sides: Sides, other: Rectangle) -> Array:
    """(N,), the widest gap between the rectangles along any of their four axes."""
    (x, y, yaw), theirs = other
    axes = np.array([spots[:, 2], 0 * spots[:, 2] + yaw])
    axes = np.concatenate([axes, axes + math.pi / 2])
    apart = np.abs((spots[:, 0] - x) * np.cos(axes) + (spots[:, 1] - y) * np.sin(axes))
    return (apart - _reach(spots[:, 2], sides, axes) - _reach(yaw, theirs, axes)).max(axis=0)


def _reach(yaw: Array | float, sides: Sides, axis: Array | float) -> Array:
    return (sides[0] * np.abs(np.cos(yaw - axis)) + sides[1] * np.abs(np.sin(yaw - axis))) / 2


def _rectangles(boxes: Sequence[Box], scene: SceneInfo, margin: float) -> list[Rectangle]:
    return [
        ((*box.centre[:2], 0.0), (x1 - x0 + 2 * margin, y1 - y0 + 2 * margin))
        for box in boxes
        for (x0, y0, z0), (x1, y1, z1) in [(box.low, box.high)]
        if z0 - ARM_HEIGHT < scene.spawn_area.low[2] < z1
    ]
