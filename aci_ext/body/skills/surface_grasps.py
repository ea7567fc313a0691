"""Grasps on an object of any shape, from the points of it that the camera saw.

The object is taken to be solid under each point. Seen along the fingers it is then a skyline, and
a grasp is a stretch of it that has a gap for a finger on each side: a body, a handle or a rim.
"""

import math
from collections.abc import Generator

import numpy as np

from aci_ext.body.skills.grasps import SPARE, Grasp
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.arm import Gripper
from aci_ext.interfaces.geometry import Array, Indexes, Mask

_TURNS = 24  # directions tried in half a turn
_CELL = 0.001  # along the stroke
_SLICES = 4  # of a finger's width
_MOST_POINTS = 4000
_TIP_GAP, _PALM_GAP, _FINGER_GAP = 0.003, 0.007, 0.006
_BITE = 0.005  # the least that a finger overlaps the object in height
_MOST_PARTS = 3  # that one grasp gathers, as it does a cup's two walls
_WEDGE = 0.8  # the tangent of the steepest mean slant of the two sides that fingers can hold
_NARROW = 0.012  # a pinch on less than this is weak, and lets the object swing
_ALIKE = 0.012  # metres between grasps that count as one; a radian counts as 4 cm
_SET, _SETS = 12, 3


def surface_grasps(
    thing: Thing, gripper: Gripper, failed: Array
) -> Generator[None, None, list[list[Grasp]]]:
    """Sets of grasps, the firmest set first. It yields after each control step's worth of work.

    Those near a point and yaw that `failed` (N, 4) come last.
    """
    assert thing.surface is not None
    floor, top = thing.bounds.bottom, thing.bounds.top
    points = thing.surface[:: len(thing.surface) // _MOST_POINTS + 1]
    if len(points) < _SLICES:
        return []
    middle = _centre_of_mass(points, floor)
    points = points - middle
    levels = [*(top - np.array([1.0, 0.7, 0.4]) * _deepest(gripper)), floor + (top - floor) / 4]
    tips = np.unique(np.maximum([*levels, floor], floor + _TIP_GAP).round(3))
    found = []
    for turn in range(_TURNS):
        yaw = thing.bounds.yaw + turn * math.pi / _TURNS
        axes = np.array([[math.cos(yaw), math.sin(yaw)], [-math.sin(yaw), math.cos(yaw)]])
        along, across, tip, width, cost = _along(
            points[:, :2] @ axes.T, points[:, 2], tips, gripper
        )
        x, y = (np.column_stack([along, across]) @ axes + middle[:2]).T
        found.append(np.column_stack([x, y, tip + gripper.reach, 0 * x + yaw, width, cost]))
        if turn % 2:
            yield
    rows = np.concatenate(found)
    for grasp in failed:
        rows[:, 5] += 2 * (2 * _ALIKE - _unlikeness(rows, grasp)).clip(0)
    grasps = _distinct(rows)
    return [grasps[first : first + _SET] for first in range(0, len(grasps), _SET)]


def _deepest(gripper: Gripper) -> float:
    """Half the opening reaches the widest part of any ball. Deeper, a linkage may touch first."""
    return min(gripper.finger_length - _PALM_GAP, gripper.max_opening / 2)


def _centre_of_mass(points: Array, floor: float) -> Array:
    """(3,) with a height of zero, if the object is of one stuff."""
    cells = np.floor((points[:, :2] - points[:, :2].min(axis=0)) / 0.005).astype(int)
    heights = np.zeros(cells.max(axis=0) + 1)
    np.maximum.at(heights, tuple(cells.T), np.maximum(points[:, 2] - floor, 1e-4))
    mean = (np.indices(heights.shape) * heights).sum(axis=(1, 2)) / heights.sum()
    return np.append(points[:, :2].min(axis=0) + (mean + 0.5) * 0.005, 0.0)


def _along(flat: Array, heights: Array, tips: Array, gripper: Gripper) -> tuple[Array, ...]:
    """Each grasp's place along X and Y, tip height, width and cost, for a stroke along Y."""
    pitch = np.array([gripper.finger_width / _SLICES, _CELL])
    room = math.ceil((gripper.finger_thickness + _FINGER_GAP) / _CELL)
    corner = flat.min(axis=0) - pitch * (_SLICES, room + 1)
    cells = ((flat - corner) / pitch).astype(int)
    skyline = np.full(cells.max(axis=0) + np.array([_SLICES + 1, room + 2]), -np.inf)
    np.maximum.at(skyline, tuple(cells.T), heights)
    halves = np.maximum(skyline[:-1], skyline[1:])
    aft, fore = halves[1:-3], halves[3:-1]  # under each half of a finger, at each station
    strip, wide = np.maximum(aft, fore), np.maximum.reduce([halves[:-4], halves[2:-2], halves[4:]])

    solid = strip > tips[:, None, None]  # (level, station, cell)
    level, station, cell = np.nonzero(solid)
    row = level * len(strip) + station
    parted = np.flatnonzero((np.diff(row) > 0) | (np.diff(cell) > room)) + 1
    firsts, lasts = np.append(0, parted)[: len(row)], np.append(parted, len(row))[: len(row)] - 1
    first = np.concatenate([firsts[: -n or None] for n in range(_MOST_PARTS)])
    last = np.concatenate([lasts[n:] for n in range(_MOST_PARTS)])
    fits = (row[first] == row[last]) & (
        (cell[last] - cell[first] + 1) * _CELL <= gripper.max_opening - SPARE
    )
    first, last = first[fits], last[fits]
    level, station, low, high = level[first], station[first], cell[first], cell[last]
    tip, width = tips[level], (high - low + 1) * _CELL

    def insets(skyline: Array, above: float) -> Array:
        """(2, N), how far inside each finger this part of the object begins."""
        return _insets(skyline > tips[:, None, None] + above, level, station, low, high) * _CELL

    beside = np.cumsum(wide > tips[:, None, None] + _BITE, axis=2)[level, station]
    each, gap = np.arange(len(low)), round(_FINGER_GAP / _CELL)
    crowded = (beside[each, low - gap] > beside[each, low - room]) | (
        beside[each, high + room] > beside[each, high + gap - 1]
    )
    within = (np.arange(strip.shape[1]) >= low[:, None]) & (
        np.arange(strip.shape[1]) <= high[:, None]
    )
    bite = np.where(within, strip[station], -np.inf).max(axis=1, initial=-np.inf) - tip
    along, across = (np.column_stack([station + 3, (low + high + 1) / 2]) * pitch + corner).T
    near = np.abs(flat[:, 0] - np.unique(along)[:, None]) < gripper.palm[0] + _PALM_GAP
    under_palm = np.where(near, heights, -np.inf).max(axis=1)[
        np.unique(along, return_inverse=True)[1]
    ]
    clear = (
        ~crowded & (bite >= _BITE) & (tip + gripper.finger_length > under_palm + _PALM_GAP - 0.001)
    )

    # Fingers squeeze out what is wedge-shaped, and what narrows towards its top.
    slant = np.minimum(np.abs(insets(fore, 0.0) - insets(aft, 0.0)), 0.015).sum(axis=0)
    taper = np.minimum(insets(strip, _BITE), 0.01).sum(axis=0)
    cost = 1.5 * slant + taper + 0.7 * np.abs(along) + 0.3 * np.abs(across) + 0.1 * width
    cost += 0.7 * np.maximum(0.03 - bite, 0) + np.maximum(_NARROW - width, 0)
    cost += 2 * np.maximum(width + 0.014 - gripper.max_opening, 0)
    kept = clear & (bite < _deepest(gripper) + 0.001) & (slant < _WEDGE * gripper.finger_width)
    kept &= width > gripper.min_opening + SPARE * bool(gripper.min_opening)
    return along[kept], across[kept], tip[kept], width[kept], cost[kept]


def _insets(solid: Mask, level: Indexes, station: Indexes, low: Indexes, high: Indexes) -> Array:
    """(2, N), the cells from `low` up and from `high` down to the first that is solid."""
    cells = np.flatnonzero(np.concatenate([[True], solid.ravel(), [True]])) - 1
    start = (level * solid.shape[1] + station) * solid.shape[2]
    up = cells[np.searchsorted(cells, start + low)] - (start + low)
    down = start + high - cells[np.searchsorted(cells, start + high, side="right") - 1]
    return np.array([up, down], dtype=float)


def _distinct(rows: Array) -> list[Grasp]:
    """The cheapest grasps, none of them like a cheaper one."""
    rows, grasps = rows[np.argsort(rows[:, 5], kind="stable")[:1500]], list[Grasp]()
    while len(rows) and len(grasps) < _SET * _SETS:
        x, y, z, yaw, width, cost = rows[0].tolist()
        grasps.append(Grasp((x, y, z), yaw, width, cost))
        rows = rows[_unlikeness(rows, rows[0]) > _ALIKE]
    return grasps


def _unlikeness(rows: Array, grasp: Array) -> Array:
    turned = np.abs((rows[:, 3] - grasp[3] + math.pi / 2) % math.pi - math.pi / 2)
    return np.linalg.norm(rows[:, :3] - grasp[:3], axis=1) + 0.04 * turned
