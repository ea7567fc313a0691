"""The fixed part of the scene: the table's level, and what stands on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from aci_ext.body.motion.shape import Block
from aci_ext.body.vision.camera import PITCH, Cloud
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.geometry import Array, Indexes, Mask

TILE = 0.02
_REACH = 1.55  # from the base, the most that is mapped
_BASE = 0.17  # the radius of the robot's own foot
_FLAT = 0.004
_ROUGH = 4.5  # standard deviations of the noise within which a surface is flat
_RIM = 0.005  # by which a place's floor may seem to overrun its extent
_ACROSS = int(2 * _REACH / TILE) + 1


@dataclass(frozen=True)
class Terrain:
    """A height map, stored as boxes drawn tight around what rises above the table."""

    level: float  # of the table top
    blocks: tuple[Block, ...] = ()
    # (3, P), the background within reach, measured from `corner` (2,).
    points: NDArray[np.float32] = field(default_factory=lambda: np.empty((3, 0), np.float32))
    corner: Array = field(default_factory=lambda: np.zeros(2))

    @cached_property
    def bare(self) -> Array:
        """(B, 2), the centres of the tiles where the table was seen with nothing on it."""
        tiles, heights = _tiles(self.points), self.points[2] - self.level
        bare = np.zeros(_ACROSS**2, dtype=bool)
        bare[tiles[heights > -_FLAT]] = True
        bare[tiles[heights > _FLAT]] = False
        return self.corner + (np.stack(np.divmod(np.flatnonzero(bare), _ACROSS), 1) + 0.5) * TILE


def survey(
    cloud: Cloud,
    base: Array,
    reach: float,
    places: Sequence[Place],
    is_robot: Callable[[Array], Mask],
) -> Terrain:
    """Map the background within `reach` of `base` (3,). `is_robot` picks out points (P, 3)."""
    x0, y0, z0 = base.tolist()
    x, y, z = cloud
    squared = (x - x0) ** 2 + (y - y0) ** 2
    near = (
        (squared > _BASE**2) & (squared < min(reach, _REACH) ** 2) & (z > z0 - 0.4) & (z < z0 + 1.0)
    )
    points = cloud.compress(near, axis=1)
    if not points.size:
        return Terrain(z0)
    corner, (level, spread) = base[:2] - _REACH, _commonest(points[2, ::7])
    if (rough := _ROUGH * spread) > _FLAT / 2:
        _flatten(points, level, places, rough + _FLAT / 2)
    points[:2] -= corner[:, None].astype(np.float32)

    standing = points.compress(points[2] > level + _FLAT, axis=1).astype(float)
    origin = np.append(corner, 0.0)
    standing = standing.compress(~is_robot((standing + origin[:, None]).T), axis=1)
    if not standing.size:
        return Terrain(level, (), points, corner)
    low, high = _merged(*_columns(standing, level))
    centres, halves = ((low + high) / 2 + origin).tolist(), ((high - low) / 2).tolist()
    blocks = tuple(Block(tuple(c), tuple(h)) for c, h in zip(centres, halves, strict=True))
    return Terrain(level, blocks, points, corner)


def _commonest(heights: NDArray[np.float32]) -> tuple[float, float]:
    """The height that most points have, and their standard deviation about it."""
    layers = ((heights - heights.min()) / _FLAT).astype(np.intp)
    commonest = np.convolve(np.bincount(layers), [1, 1, 1])[1:-1].argmax()
    level = float(np.median(heights[np.abs(layers - commonest) <= 1]))
    off = np.abs(heights - level)
    return level, float(np.median(off[off < 3 * _FLAT])) / 0.6745


def _flatten(points: Cloud, level: float, places: Sequence[Place], rough: float) -> None:
    """Noise would strew the table and the places' floors with obstacles."""
    x, y, z = points
    floors = np.full_like(z, level)
    for place in places:
        if box := place.extent:
            over = (x > box.low[0] - _RIM) & (x < box.high[0] + _RIM)
            over &= (y > box.low[1] - _RIM) & (y < box.high[1] + _RIM)
            floors[over & (z > (level + box.low[2]) / 2)] = box.low[2]
    np.copyto(z, floors, where=np.abs(z - floors) < rough)


def _tiles(points: NDArray[np.floating]) -> Indexes:
    return (points[0] / TILE).astype(np.intp) * _ACROSS + (points[1] / TILE).astype(np.intp)


def _columns(points: Array, level: float) -> tuple[Array, Array]:
    """The low and high corners (M, 3) of a box for each tile that holds any points (3, P)."""
    tiles, tops = _tiles(points), np.full(_ACROSS**2, level)
    np.maximum.at(tops, tiles, points[2])
    # A bin's wall shares its tile with some of the bin's floor, which must stay free.
    upper = np.flatnonzero(points[2] > (tops[tiles] + level) / 2)
    upper = upper[np.argsort(tiles[upper].astype(np.int16), kind="stable")]
    starts, points = np.flatnonzero(np.diff(tiles[upper], prepend=-1)), points.take(upper, axis=1)
    low = np.minimum.reduceat(points, starts, axis=1).T
    high = np.maximum.reduceat(points, starts, axis=1).T
    # What comes within a pixel of its tile's edge is taken to reach it, so that boxes line up.
    edge = np.stack(np.divmod(tiles[upper[starts]], _ACROSS), axis=1) * TILE
    low[:, :2] = np.where(low[:, :2] < edge + PITCH, edge, low[:, :2] - PITCH / 2)
    edge += TILE
    high[:, :2] = np.where(high[:, :2] > edge - PITCH, edge, high[:, :2] + PITCH / 2)
    low[:, 2] = level
    return low, high


def _merged(low: Array, high: Array) -> tuple[Array, Array]:
    """Join boxes that meet end to end and are alike in section. Planning pays for each box."""
    for along, across in ((1, 0), (0, 1)):
        section = np.array([low[:, across], high[:, across], high[:, 2] - low[:, 2]])
        section = np.rint(section / [[PITCH], [PITCH], [_FLAT]])
        order = np.lexsort((low[:, along], *section))
        low, high, section = low[order], high[order], section[:, order]
        apart = low[1:, along] > high[:-1, along] + PITCH
        starts = np.flatnonzero(np.append(True, apart | np.diff(section).any(axis=0)))
        low, high = np.minimum.reduceat(low, starts), np.maximum.reduceat(high, starts)
    return low, high
