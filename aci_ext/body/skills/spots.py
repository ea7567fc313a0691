"""Where an object could be set down."""

import math

import numpy as np

from aci_ext.body.motion.shape import turn
from aci_ext.body.scene import Scene
from aci_ext.body.vision.terrain import TILE
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.geometry import Array, Box

_PITCH = 0.0125
_FROM_EDGE = 0.018
_ROOMY, _TIGHT = 0.024, 0.006  # between objects: room for a finger, or just not touching
_MOST = 120


def spots_in(scene: Scene, thing: Thing, extent: Box) -> Array:
    """(N, 3), free points on a place's floor, best first: from the corners in, to leave room."""
    radius = max(thing.bounds.half[:2])
    middle = np.array(extent.centre[:2])
    room = np.maximum(np.array(extent.high[:2]) - middle - radius - _FROM_EDGE, 0.0)
    x, y = (np.linspace(-half, half, min(int(2 * half / _PITCH) + 1, 30)) for half in room)
    offsets = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    offsets -= offsets.mean(axis=0)
    rank = -np.abs(offsets).sum(axis=1)
    return _best(scene, thing, middle + offsets, extent.low[2], rank, radius)


def spots_on_table(scene: Scene, thing: Thing, near: Array) -> Array:
    """(N, 3), free points of bare table outside every place, nearest to `near` (2,) first."""
    radius = math.hypot(*thing.bounds.half[:2])
    bare = scene.terrain.bare
    distances = np.linalg.norm(bare - near, axis=1)
    bare = bare[np.argsort(distances, kind="stable")[: 8 * _MOST]]
    # A spot needs bare table all round it, which also keeps it from the table's edge.
    span = math.ceil(radius / TILE)
    steps = np.rint((bare - bare[:1]) / TILE).astype(int) @ [1000, 1]
    around = np.add.outer(np.arange(-span, span + 1) * 1000, np.arange(-span, span + 1)).ravel()
    points = bare[np.isin(steps[:, None] + around, steps).all(axis=1)]
    for place in scene.places:
        if place.extent is not None:
            low, high = np.array(place.extent.low[:2]), np.array(place.extent.high[:2])
            points = points[((points < low - radius) | (points > high + radius)).any(axis=1)]
    rank = np.linalg.norm(points - near, axis=1)
    return _best(scene, thing, points, scene.terrain.level, rank, radius)


def _best(
    scene: Scene, thing: Thing, points: Array, floor: float, rank: Array, radius: float
) -> Array:
    gaps = np.full(len(points), np.inf)
    for other in scene.things:
        if other.id != thing.id and other.bounds.top > floor:
            local = (points - other.bounds.centre[:2]) @ turn(np.array([other.bounds.yaw]))[
                0, :2, :2
            ]
            gaps = np.minimum(gaps, (np.abs(local) - other.bounds.half[:2]).max(axis=1) - radius)
    order = np.lexsort((rank.round(4), gaps < _ROOMY))
    points = points[order[gaps[order] > _TIGHT]]
    return np.column_stack([points, np.full(len(points), floor)])[: 3 * _MOST]
