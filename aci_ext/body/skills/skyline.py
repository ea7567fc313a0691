"""An object as fingers meet it that come from above and close along Y.

It is taken to be solid under each point that was seen. A pinch is then a stretch of its skyline
with a gap for a finger on each side: a body, a handle or a rim.
"""

import math
from dataclasses import dataclass

import numpy as np

from aci_ext.body.skills.grasps import SPARE
from aci_ext.interfaces.arm import Gripper
from aci_ext.interfaces.geometry import Array, Indexes, Mask

_CELL = 0.001  # along Y
_SLICES = 4  # of a finger's width, along X
_PALM_GAP, _FINGER_GAP = 0.007, 0.006
_BITE = 0.005  # the least that a finger overlaps the object in height
_MOST_PARTS = 3  # that one pinch gathers, as it does a cup's two walls
_WEDGE = 0.8  # the tangent of the steepest mean slant of the two sides that fingers can hold


def deepest_bite(gripper: Gripper) -> float:
    """Half the opening reaches the widest part of any ball. Deeper, a linkage may touch first."""
    return min(gripper.finger_length - _PALM_GAP, gripper.max_opening / 2)


@dataclass(frozen=True)
class Pinches:
    """(N,) each, in metres."""

    x: Array
    y: Array
    tip: Array  # the fingertips' height
    width: Array
    bite: Array  # from the fingertips up to the top of what is held
    slant: Array  # how much the sides differ between the two halves of a finger
    taper: Array  # how much narrower it is just above the fingertips


def pinches(points: Array, tips: Array, gripper: Gripper) -> Pinches:
    """All that the hand can make on points (P, 3), with its tips at one of these heights."""
    line = _Skyline(points, tips, gripper)
    tip, bite = tips[line.level], line.tops() - tips[line.level]
    x, y, width = line.places()
    slant = np.minimum(np.abs(line.insets(line.fore) - line.insets(line.aft)), 0.015).sum(axis=0)
    taper = np.minimum(line.insets(line.strip - _BITE), 0.01).sum(axis=0)

    stations, station = np.unique(x, return_inverse=True)
    near = np.abs(points[:, 0] - stations[:, None]) < gripper.palm[0] + _PALM_GAP
    under_palm = np.where(near, points[:, 2], -np.inf).max(axis=1)[station]
    kept = line.roomy() & (tip + gripper.finger_length > under_palm + _PALM_GAP - _CELL)
    kept &= (bite >= _BITE) & (bite < deepest_bite(gripper) + _CELL)
    kept &= slant < _WEDGE * gripper.finger_width
    kept &= width > gripper.min_opening + SPARE * bool(gripper.min_opening)
    return Pinches(*(each[kept] for each in (x, y, tip, width, bite, slant, taper)))


class _Skyline:
    """Heights by station along X and cell along Y, and the stretches that fit the hand.

    Stretch n is at the height `tips[level[n]]`, and runs across one station.
    """

    def __init__(self, points: Array, tips: Array, gripper: Gripper) -> None:
        self._tips, self._pitch = tips[:, None, None], (gripper.finger_width / _SLICES, _CELL)
        self._room = room = math.ceil((gripper.finger_thickness + _FINGER_GAP) / _CELL)
        self._corner = points[:, :2].min(axis=0) - np.multiply(self._pitch, (_SLICES, room + 1))
        cells = ((points[:, :2] - self._corner) / self._pitch).astype(int)
        slices = np.full(cells.max(axis=0) + np.array([_SLICES + 1, room + 2]), -np.inf)
        np.maximum.at(slices, tuple(cells.T), points[:, 2])
        pairs = np.maximum(slices[:-1], slices[1:])
        self.aft, self.fore = pairs[1:-3], pairs[3:-1]  # under each half of a finger
        self.strip = np.maximum(self.aft, self.fore)
        self._wide = np.maximum.reduce([pairs[:-4], pairs[2:-2], pairs[4:]])  # and beside it

        level, station, cell = np.nonzero(self.strip > self._tips)
        row = level * len(self.strip) + station
        parted = np.flatnonzero((np.diff(row) > 0) | (np.diff(cell) > room)) + 1
        firsts, lasts = np.append(0, parted)[: len(row)], np.append(parted, len(row))[: len(row)]
        first = np.concatenate([firsts[: -n or None] for n in range(_MOST_PARTS)])
        last = np.concatenate([lasts[n:] - 1 for n in range(_MOST_PARTS)])
        width = (cell[last] - cell[first] + 1) * _CELL
        fits = (row[first] == row[last]) & (width <= gripper.max_opening - SPARE)
        self.level: Indexes = level[first[fits]]
        self._station, self._low, self._high = (
            station[first[fits]],
            cell[first[fits]],
            cell[last[fits]],
        )

    def places(self) -> tuple[Array, Array, Array]:
        """The middle's X and Y, and the width."""
        middle = np.column_stack(
            [self._station + _SLICES / 2 + 1, (self._low + self._high + 1) / 2]
        )
        x, y = (middle * self._pitch + self._corner).T
        return x, y, (self._high - self._low + 1) * _CELL

    def tops(self) -> Array:
        cells = np.arange(self.strip.shape[1])
        within = (cells >= self._low[:, None]) & (cells <= self._high[:, None])
        return np.where(within, self.strip[self._station], -np.inf).max(axis=1, initial=-np.inf)

    def roomy(self) -> Mask:
        """Whether the open fingers' edges clear the rest of the object too."""
        solid = np.cumsum(self._wide > self._tips + _BITE, axis=2)

        def upto(cell: Indexes) -> Indexes:
            return solid[self.level, self._station, cell]

        gap, low, high = round(_FINGER_GAP / _CELL), self._low, self._high
        below = upto(low - gap) == upto(low - self._room)
        return below & (upto(high + self._room) == upto(high + gap - 1))

    def insets(self, heights: Array) -> Array:
        """(2, N), how far inside each end of the stretch these heights first rise over the tips."""
        solid = heights > self._tips
        cells = np.flatnonzero(np.concatenate([[True], solid.ravel(), [True]])) - 1
        start = (self.level * solid.shape[1] + self._station) * solid.shape[2]
        low, high = start + self._low, start + self._high
        up = cells[np.searchsorted(cells, low)] - low
        down = high - cells[np.searchsorted(cells, high, side="right") - 1]
        return np.array([up, down]) * _CELL
