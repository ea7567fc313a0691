"""The fixed part of the scene: the table's level, what stands on it, and places' colours."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from aci_ext.body.vision.camera import measured, project, unproject
from aci_ext.body.vision.colours import name_colour
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame

TILE = 0.02
_REACH = 0.95  # nothing farther from the base can matter
_BASE = 0.17  # the radius of the robot's own foot
_FLAT = 0.004
_PITCH = 0.005  # the spacing of the pixels used, in metres, if the picture is finer than that
_ACROSS = int(2 * _REACH / TILE) + 1
_PATCH = np.stack(np.meshgrid(*[np.linspace(0.15, 0.85, 9)] * 2, [0.0]), axis=-1).reshape(-1, 3)


@dataclass(frozen=True)
class Terrain:
    """A height map, stored as one column for each tile that rises above the table."""

    level: float  # of the table top
    columns: Array  # (M, 6): centre and half extents, drawn tight around what the tile holds
    bare: Array  # (B, 2), the centres of the tiles where the table was seen with nothing on it


def survey(frame: Frame, base: Array, is_robot: Callable[[Array], Array]) -> Terrain:
    """Map the background within reach of `base` (3,). `is_robot` picks out points (P, 3)."""
    distance = float(np.linalg.norm(frame.pose[:3, 3] - base))
    stride = max(1, int(_PITCH * frame.intrinsics[0, 0] / max(distance, 0.5)))
    coarse = np.s_[::stride, ::stride]
    rows, columns = np.nonzero((frame.instances[coarse] == 0) & measured(frame.depth[coarse]))
    x, y, z = unproject(frame, rows * stride, columns * stride).T
    squared = (x - base[0]) ** 2 + (y - base[1]) ** 2
    near = (squared > _BASE**2) & (squared < _REACH**2) & (np.abs(z - base[2] - 0.3) < 0.7)
    x, y, z = x[near], y[near], z[near]
    if not len(z):
        return Terrain(float(base[2]), np.empty((0, 6)), np.empty((0, 2)))

    layers = ((z - z.min()) / _FLAT).astype(np.intp)
    commonest = np.convolve(np.bincount(layers), [1, 1, 1])[1:-1].argmax()
    level = float(np.median(z[np.abs(layers - commonest) <= 1][::7]))

    corner = base[:2] - _REACH
    tiles = ((x - corner[0]) / TILE).astype(np.intp) * _ACROSS
    tiles += ((y - corner[1]) / TILE).astype(np.intp)
    standing = np.flatnonzero(z > level + _FLAT)
    points = np.stack([x[standing], y[standing], z[standing]], axis=1)
    fixed = ~is_robot(points)

    bare = np.zeros(_ACROSS**2, dtype=bool)
    bare[tiles[z > level - _FLAT]] = True
    bare[tiles[standing]] = False
    centres = corner + (np.stack(np.divmod(np.flatnonzero(bare), _ACROSS), axis=1) + 0.5) * TILE
    return Terrain(level, _columns(points[fixed], tiles[standing][fixed], level), centres)


def _columns(points: Array, tiles: Array, level: float) -> Array:
    if not len(points):
        return np.empty((0, 6))
    tops = np.full(_ACROSS**2, level)
    np.maximum.at(tops, tiles, points[:, 2])
    # A bin's wall shares its tile with some of the bin's floor, which must stay free.
    upper = np.flatnonzero(points[:, 2] > (tops[tiles] + level) / 2)
    upper = upper[np.argsort(tiles[upper], kind="stable")]
    starts = np.flatnonzero(np.diff(tiles[upper], prepend=-1))
    low = np.minimum.reduceat(points[upper], starts)
    high = np.maximum.reduceat(points[upper], starts)
    low[:, :2] -= _PITCH / 2
    high[:, :2] += _PITCH / 2
    low[:, 2] = level
    return np.hstack([(low + high) / 2, (high - low) / 2])


def colour_places(frame: Frame, places: Sequence[Place]) -> tuple[Place, ...]:
    """The places, each with the colour of its floor unless that is grey or out of sight."""
    return tuple(_coloured(frame, place) for place in places)


def _coloured(frame: Frame, place: Place) -> Place:
    if place.extent is None:
        return place
    low, high = np.array(place.extent.low), np.array(place.extent.high)
    rows, columns, depths = project(frame, low + _PATCH * (high - low))
    shows = (frame.instances[rows, columns] == 0) & (
        np.abs(frame.depth[rows, columns] - depths) < 0.015
    )
    if not shows.any():
        return place
    colour = name_colour(frame.rgb[rows[shows], columns[shows]], maybe_grey=True)
    others = {name: value for name, value in place.attributes.items() if name != "colour"}
    return replace(place, attributes={**others, "colour": colour} if colour else others)
