"""Grasps on an object of any shape, from the points of it that the camera saw."""

import math

import numpy as np

from aci_ext.body.skills.grasps import Grasp
from aci_ext.body.skills.skyline import Pinches, deepest_bite, pinches
from aci_ext.body.steps import Steps
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.arm import Gripper
from aci_ext.interfaces.geometry import Array

_TURNS = 24  # directions tried in half a turn
_MOST_POINTS = 4000
_TIP_GAP = 0.003
_FIRM, _SNUG = 0.03, 0.014  # a bite that is deep enough; the play that the open fingers need
_NARROW = 0.012  # a pinch on less than this is weak, and lets the object swing
_ALIKE = 0.012  # metres between grasps that count as one; a radian counts as 4 cm
_SET, _SETS = 12, 3


def surface_grasps(thing: Thing, gripper: Gripper, failed: Array) -> Steps[list[list[Grasp]]]:
    """Sets of grasps, the firmest set first. It yields after each control step's worth of work.

    Those near a point and yaw that `failed` (N, 4) come last.
    """
    assert thing.surface is not None
    floor, top = thing.bounds.bottom, thing.bounds.top
    points = thing.surface[:: len(thing.surface) // _MOST_POINTS + 1]
    if not len(points):
        return []
    middle = _centre_of_mass(points, floor)
    points = points - middle
    levels = [*(top - np.array([1.0, 0.7, 0.4]) * deepest_bite(gripper)), floor + (top - floor) / 4]
    tips = np.unique(np.maximum([*levels, floor], floor + _TIP_GAP).round(3))
    found = []
    for turn in range(_TURNS):
        yaw = thing.bounds.yaw + turn * math.pi / _TURNS
        axes = np.array([[math.cos(yaw), math.sin(yaw)], [-math.sin(yaw), math.cos(yaw)]])
        held = pinches(np.column_stack([points[:, :2] @ axes.T, points[:, 2]]), tips, gripper)
        x, y = (np.column_stack([held.x, held.y]) @ axes + middle[:2]).T
        height, cost = held.tip + gripper.reach, _cost(held, gripper)
        found.append(np.column_stack([x, y, height, np.full(len(x), yaw), held.width, cost]))
        if turn % 2:
            yield
    rows = np.concatenate(found)
    for grasp in failed:
        rows[:, 5] += 2 * (2 * _ALIKE - _unlikeness(rows, grasp)).clip(0)
    grasps = _distinct(rows)
    return [grasps[first : first + _SET] for first in range(0, len(grasps), _SET)]


def _cost(held: Pinches, gripper: Gripper) -> Array:
    """Fingers squeeze out a wedge or a cone. Held off its middle, a thing swings."""
    cost = 1.5 * held.slant + held.taper + 0.7 * np.abs(held.x) + 0.3 * np.abs(held.y)
    cost += 0.7 * (_FIRM - held.bite).clip(0) + 0.1 * held.width + (_NARROW - held.width).clip(0)
    return cost + 2 * (held.width + _SNUG - gripper.max_opening).clip(0)


def _centre_of_mass(points: Array, floor: float) -> Array:
    """(3,) with a height of zero, if the object is of one stuff."""
    cells = np.floor((points[:, :2] - points[:, :2].min(axis=0)) / 0.005).astype(int)
    heights = np.zeros(cells.max(axis=0) + 1)
    np.maximum.at(heights, tuple(cells.T), np.maximum(points[:, 2] - floor, 1e-4))
    mean = (np.indices(heights.shape) * heights).sum(axis=(1, 2)) / heights.sum()
    return np.append(points[:, :2].min(axis=0) + (mean + 0.5) * 0.005, 0.0)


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
