"""Where the fingers could take hold of an object."""

import math
from dataclasses import dataclass

import numpy as np

from aci_ext.body.motion.kinematics import MAX_OPENING
from aci_ext.body.motion.shape import FINGER_HALF_WIDTH, FINGER_REACH
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.geometry import Array, Vec3

_WIDEST = MAX_OPENING - 0.006
_DEEP, _SHALLOW = 0.022, 0.007  # of the grasp point below the object's top
_TIP_GAP = 0.005  # between the fingertips and what the object stands on
_TURNS = 12  # directions tried in half a turn
_SHIFTS = (0.0, 0.015, -0.015, 0.03, -0.03)  # from an irregular object's middle


@dataclass(frozen=True)
class Grasp:
    point: Vec3
    yaw: float  # of the hand; half a turn more is the same grasp
    width: float
    cost: float  # 0 for the firmest; in metres of clearance that one would give up for that


def grasps_of(thing: Thing) -> list[Grasp]:
    """Deep grasps, and shallow ones that keep the palm above taller neighbours."""
    bounds = thing.bounds
    lowest = bounds.bottom + FINGER_REACH + _TIP_GAP
    deep = max(bounds.top - _DEEP, bounds.centre[2], lowest)
    shallow = max(bounds.top - _SHALLOW, lowest)
    grasps = []
    for height, cost in ((deep, 0.0), (shallow, 0.008)):
        if thing.surface is not None:
            grasps += _across_surface(thing.surface, height, cost)
            continue
        turns = _TURNS if thing.attributes.get("shape") == "cylinder" else 2
        for n in range(turns):
            width = 2 * bounds.half[0 if n == turns // 2 else 1]
            yaw = bounds.yaw + n * math.pi / turns
            grasps.append(Grasp((*bounds.centre[:2], height), yaw, width, cost))
    return [grasp for grasp in grasps if grasp.width <= _WIDEST]


def _across_surface(surface: Array, height: float, cost: float) -> list[Grasp]:
    """Grasps across the strip of points that the fingers would sweep, where its sides are even."""
    points = surface[surface[:, 2] > height - FINGER_REACH, :2]
    if not len(points):
        return []
    middle = points.mean(axis=0)
    grasps = []
    for yaw in np.arange(2 * _TURNS) * math.pi / (2 * _TURNS):
        axes = np.array([[math.cos(yaw), math.sin(yaw)], [-math.sin(yaw), math.cos(yaw)]])
        along, across = axes @ (points - middle).T
        for shift in _SHIFTS:
            offset = along - shift
            swept = np.abs(offset) < FINGER_HALF_WIDTH
            fore, aft = across[swept & (offset > 0.002)], across[swept & (offset < -0.002)]
            if not len(fore) or not len(aft):
                continue
            low, high = across[swept].min(), across[swept].max()
            if high - low > _WIDEST:
                continue
            slant = abs(fore.max() - aft.max()) + abs(fore.min() - aft.min())
            x, y = (middle + np.array([shift, (low + high) / 2]) @ axes).tolist()
            flaws = 2 * slant + 0.4 * math.hypot(shift, (low + high) / 2) + 0.3 * (high - low)
            grasps.append(Grasp((x, y, height), float(yaw), float(high - low), cost + flaws))
            break
    return sorted(grasps, key=lambda grasp: grasp.cost)[:_TURNS]
