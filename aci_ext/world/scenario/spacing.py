"""Where objects are put down: at random in the spawn area, with room for fingers between them."""

import math
from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from aci_ext.interfaces.appearance import SIZES
from aci_ext.interfaces.geometry import Box
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import ObjectKind

GAPS = (0.06, 0.045, 0.03)  # metres between footprints; the widest that fits is used
HAND_REACH = 0.11  # from between the fingertips to the far side of the hand
ARM_HEIGHT = 0.4  # a box that hangs lower than this over an object bars the way to it
_SPREADS = ((0.13, 0.07), (0.11, 0.07), (0.11, 0.045), (0.11, 0.0))  # bases apart, and aside
_ROOMY = 0.08  # metres between footprints, beyond which more room is no better
_CELL = 0.01
_TRIES = 60
_RESTARTS = 8
_GRID_SIDE = 100

Point = tuple[float, float]
Disc = tuple[float, float, float]  # x, y and radius


def footprint_of(kind: ObjectKind) -> float:
    """The radius, in metres, of a circle around the object at any yaw."""
    if kind.usd is None:
        return (kind.edge or SIZES[kind.size]) / 2 * (math.sqrt(2) if kind.shape == "cube" else 1)
    from aci_ext.world.scene.objects import footprint  # needs USD

    return footprint(kind)


def room_for(kinds: Sequence[ObjectKind], scene: SceneInfo) -> int:
    """How many objects of these kinds are sure to fit."""
    return len(_grid(max(map(footprint_of, dict.fromkeys(kinds)), default=0.0), scene))


def barred(point: Point, table_top: float, boxes: Sequence[Box], margin: float = 0.0) -> bool:
    """Whether reaching down to this spot on the table would enter one of the boxes."""
    x, y = point
    return any(
        box.low[0] - margin < x < box.high[0] + margin
        and box.low[1] - margin < y < box.high[1] + margin
        and box.low[2] - ARM_HEIGHT < table_top < box.high[2]
        for box in boxes
    )


def scatter(
    kinds: Sequence[ObjectKind], scene: SceneInfo, zones: Sequence[Box], rng: np.random.Generator
) -> list[Point]:
    """A spot for each object, as far clear of obstacles and keep-out zones as the area allows."""
    radii = [footprint_of(kind) for kind in kinds]
    shunned = (*zones, *scene.obstacles)
    for margin in (HAND_REACH, HAND_REACH / 2) if shunned else (0.0,):
        for gap in GAPS:
            for _ in range(_RESTARTS):
                spots = _throw(radii, gap, scene, shunned, margin, rng)
                if spots is not None:
                    return spots
    cells = _grid(max(radii), scene)
    cells = [cells[index] for index in rng.permutation(len(cells))]
    cells.sort(key=lambda cell: barred(cell, scene.spawn_area.low[2], zones, max(radii)))
    return [cells[index] for index in rng.permutation(len(radii))]


def _throw(
    radii: list[float],
    gap: float,
    scene: SceneInfo,
    shunned: Sequence[Box],
    margin: float,
    rng: np.random.Generator,
) -> list[Point] | None:
    (left, near, top), (right, far, _) = scene.spawn_area.low, scene.spawn_area.high
    solids = solids_in(scene)
    spots: list[Point] = []
    for radius in radii:
        for across, along in rng.random((_TRIES, 2)).tolist():
            x = left + radius + across * (right - left - 2 * radius)
            y = near + radius + along * (far - near - 2 * radius)
            others = zip(spots, radii, strict=False)
            apart = all(math.dist((x, y), spot) >= radius + other + gap for spot, other in others)
            free = apart and not barred((x, y), top, solids, radius)
            if free and not barred((x, y), top, shunned, margin):
                spots.append((x, y))
                break
        else:
            return None
    return spots


def solids_in(scene: SceneInfo) -> list[Box]:
    swept = (place.mechanism.swept for place in scene.places if place.mechanism)
    return [*scene.obstacles, *(place.extent for place in scene.places if place.extent), *swept]


def _grid(radius: float, scene: SceneInfo) -> list[Point]:
    """The free cells of the densest square packing of the spawn area."""
    area, pitch, solids = scene.spawn_area, 2 * radius + GAPS[-1], solids_in(scene)
    axes = []
    for low, high in zip(area.low[:2], area.high[:2], strict=True):
        count = math.floor((high - low - 2 * radius) / pitch) + 1
        axes.append(
            np.linspace(low + radius, high - radius, min(max(count, 0), _GRID_SIDE)).tolist()
        )
    return [(x, y) for x, y in product(*axes) if not barred((x, y), area.low[2], solids, radius)]


def spread(
    kinds: Sequence[ObjectKind], scene: SceneInfo, zones: Sequence[Box], rng: np.random.Generator
) -> list[Point] | None:
    """Spots for the bases of stacks: apart by a hand's width, and none behind another.

    None if the area is too small for that.
    """
    radii = [footprint_of(kind) for kind in kinds]
    for pitch, aside in _SPREADS if kinds else ():
        for _ in range(4 * _RESTARTS):
            gap = max(pitch - 2 * min(radii), GAPS[-1])
            spots = _throw(radii, gap, scene, (*zones, *scene.obstacles), HAND_REACH, rng)
            if spots and all(abs(a[1] - b[1]) >= aside for a, b in combinations(spots, 2)):
                return spots
    return None


def free_spot(
    radius: float, area: Box, taken: Sequence[Disc], solids: Sequence[Box], near: Point
) -> Point | None:
    """The spot nearest to `near` with a hand's room round it, or else the roomiest of all."""
    axes = [np.arange(area.low[i] + radius, area.high[i] - radius + 1e-9, _CELL) for i in (0, 1)]
    x, y = (grid.ravel() for grid in np.meshgrid(*axes))
    room = np.full(len(x), _ROOMY)
    for other_x, other_y, other in taken:
        room = np.minimum(room, np.hypot(x - other_x, y - other_y) - radius - other)
    for box in solids:
        if box.low[2] - ARM_HEIGHT < area.low[2] < box.high[2]:
            across = (box.low[0] - radius < x) & (x < box.high[0] + radius)
            room[across & (box.low[1] - radius < y) & (y < box.high[1] + radius)] = -1
    if not len(x) or room.max() <= 0:
        return None
    best = np.where(room >= room.max(), np.hypot(x - near[0], y - near[1]), np.inf).argmin()
    return round(float(x[best]), 6), round(float(y[best]), 6)
