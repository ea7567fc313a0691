"""Where an object could be set down."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aci_ext.body.motion.shape import turn
from aci_ext.body.scene import Scene
from aci_ext.body.vision.terrain import TILE
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.geometry import Array, Box, Mask

_PITCH = 0.0125
_FROM_EDGE = 0.008  # of an object's side
_FINGER_ROOM, _HAND_ROOM = 0.027, 0.052  # between a bin's wall and an object's side, and its middle
_ROOMY, _TIGHT = 0.035, 0.006  # between objects: room for a finger, or just not touching
_DROPS = (0.012, 0.035)
_OVER_THE_RIM = 0.03  # on anything higher, an object would no longer be in the bin
_FLARE = 0.04  # how much longer than its extent a bin may be at the rim
_MOST = 120


@dataclass(frozen=True)
class Spots:
    points: Array  # (N, 3), where the object's underside could be let go, best first
    within: Box | None = None  # it is turned so that as much of it as can be lies over this
    facing: float = 0.0  # the heading that it is squared up with, if it can be
    lidded: bool = False


def spots_in(scene: Scene, thing: Thing, extent: Box, *, walled: bool) -> Array:
    """(N, 3), points where the underside of the object could be let go, best first.

    The floor is filled from the corners in, which leaves the most room. Where the fingers do not
    fit into a bin, the object is let fall a little way, and into a full one it goes on top.
    """
    # A long object is turned to fit, so its breadth is what counts here.
    sides, floor = thing.bounds.half[:2], extent.low[2]
    radius = max(sides) if thing.surface is None else min(sides)
    middle = np.array(extent.centre[:2])
    inset = max(radius + _FINGER_ROOM, _HAND_ROOM) if walled else radius + _FROM_EDGE
    offsets = _grid(extent, inset)
    spots = _best(scene, thing, middle + offsets, floor, -np.abs(offsets).sum(axis=1), radius)
    if not walled:
        return spots
    spots = np.repeat(spots, 2, axis=0)
    spots[1::2, 2] += _DROPS[0]
    offsets, depth = _grid(extent, radius + _FROM_EDGE), extent.high[2] - floor
    free = _best(scene, thing, middle + offsets, floor, np.abs(offsets).sum(axis=1), radius)
    drops = (*_DROPS, *(drop for drop in (depth / 2, depth) if drop > _DROPS[-1] + 0.01))
    tops = sorted(
        (other.bounds.top, *other.bounds.centre[:2])
        for other in scene.things
        if other.id != thing.id
        and extent.contains((*other.bounds.centre[:2], floor))
        and other.bounds.top < extent.high[2] + _OVER_THE_RIM
    )
    heap = np.array([(x, y, top) for top, x, y in tops]).reshape(-1, 3)
    if thing.surface is not None:  # too long to stand on one thing, it is laid across them all
        points = np.column_stack([middle + offsets, np.full(len(offsets), extent.high[2])])
        points = points[np.argsort(np.abs(offsets).sum(axis=1), kind="stable")][:_MOST:4]
        heap = np.concatenate(
            [points + np.array([0, 0, n * _OVER_THE_RIM]) for n in (0.1, 0.6, 1.2)]
        )
    spots = np.concatenate([spots, *(free + np.array([0.0, 0.0, drop]) for drop in drops), heap])
    if 2 * max(sides) > max(np.subtract(extent.high, extent.low)[:2]) + _FLARE:
        return spots[spots[:, 2] < extent.high[2] - _FROM_EDGE]  # or it would lie across the rim
    return spots


def spots_in_drawer(scene: Scene, thing: Thing, extent: Box) -> Array:
    """As `spots_in`, but only where the fingers can fetch it again, and never on a heap."""
    sides = thing.bounds.half[:2]
    radius = max(sides) if thing.surface is None else min(sides)
    insets = np.full(2, max(radius + _FINGER_ROOM, _HAND_ROOM))
    insets[np.subtract(extent.high, extent.low)[:2].argmax()] = radius + 2 * _FROM_EDGE
    offsets = _grid(extent, insets)
    rank = -np.abs(offsets).sum(axis=1)
    spots = _best(scene, thing, extent.centre[:2] + offsets, extent.low[2], rank, radius)
    return (spots[:, None] + np.outer((0.0, _DROPS[0]), (0, 0, 1))).reshape(-1, 3)


def spots_on_table(scene: Scene, thing: Thing, near: Array) -> Array:
    """(N, 3), free points of bare table outside every place, nearest to `near` (2,) first."""
    points, radius = bare_table(scene, thing, near, 8 * _MOST), math.hypot(*thing.bounds.half[:2])
    rank = np.linalg.norm(points - near, axis=1)
    return _best(scene, thing, points, scene.terrain.level, rank, radius)


def bare_table(scene: Scene, thing: Thing, near: Array, tiles: int | None) -> Array:
    """(N, 2), where there is room for it, among this many tiles round `near` (2,)."""
    radius, bare = math.hypot(*thing.bounds.half[:2]), scene.terrain.bare
    distances = np.linalg.norm(bare - near, axis=1)
    bare = bare[np.argsort(distances, kind="stable")[:tiles]]
    # A spot needs bare table all round it, which also keeps it from the table's edge.
    span = math.ceil(radius / TILE)
    steps = np.rint((bare - bare[:1]) / TILE).astype(int) @ [1000, 1]
    around = np.add.outer(np.arange(-span, span + 1) * 1000, np.arange(-span, span + 1)).ravel()
    points = bare[np.isin(steps[:, None] + around, steps).all(axis=1)]
    return points[off_places(points, scene.fixtures.taken, radius)]


def off_places(points: Array, boxes: Sequence[Box], margin: float) -> Mask:
    """(N,), which points (N, 2) are this far from all the boxes, seen from above."""
    clear = np.ones(len(points), dtype=bool)
    for box in boxes:
        low, high = np.array(box.low[:2]), np.array(box.high[:2])
        clear &= ((points < low - margin) | (points > high + margin)).any(axis=1)
    return clear


def _grid(extent: Box, inset: float | Array) -> Array:
    """(N, 2), offsets from a place's middle, which is among them, to `inset` from its edges."""
    sides = []
    for half in (np.subtract(extent.high, extent.low)[:2] / 2 - inset).clip(0).tolist():
        steps = min(round(half / _PITCH), 14)
        sides.append(np.arange(-steps, steps + 1) * (half / max(steps, 1)))
    grid = np.empty((len(sides[0]), len(sides[1]), 2))
    grid[..., 0], grid[..., 1] = sides[0][:, None], sides[1]
    return grid.reshape(-1, 2)


def _best(
    scene: Scene, thing: Thing, points: Array, floor: float, rank: Array, radius: float
) -> Array:
    gaps = np.full(len(points), np.inf)
    low, high = (
        points.min(axis=0, initial=np.inf).tolist(),
        points.max(axis=0, initial=-np.inf).tolist(),
    )
    for other in scene.things:
        (x, y, _), reach = other.bounds.centre, math.hypot(*other.bounds.half) + radius + _ROOMY
        near = low[0] - reach < x < high[0] + reach and low[1] - reach < y < high[1] + reach
        if near and other.id != thing.id and other.bounds.top > floor:
            local = (points - other.bounds.centre[:2]) @ turn(other.bounds.yaw)[:2, :2]
            gaps = np.minimum(gaps, (np.abs(local) - other.bounds.half[:2]).max(axis=1) - radius)
    order = np.lexsort((rank.round(4), gaps < _ROOMY))
    points = points[order[gaps[order] > _TIGHT]]
    return np.column_stack([points, np.full(len(points), floor)])[: 3 * _MOST]
