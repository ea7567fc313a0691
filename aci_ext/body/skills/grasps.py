"""Where the fingers could take hold of a cube or a cylinder."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.arm import Gripper
from aci_ext.interfaces.geometry import Vec3

SPARE = 0.004  # of the widest opening
_DEEP, _SHALLOW = 0.022, 0.007  # of the grasp point below the object's top
_NIP = 0.01  # of the fingertips below it, at the least
_TIP_GAP = 0.005  # between the fingertips and what the object stands on
_TURNS = 12  # directions tried in half a turn
_ASIDE = 0.012  # from the middle of a box, along the face that is held


@dataclass(frozen=True)
class Grasp:
    point: Vec3
    yaw: float  # of the hand; half a turn more is the same grasp
    width: float
    cost: float  # 0 for the firmest; in metres of clearance that one would give up for that
    askew: bool = False  # not flat on two faces, so the object may turn as the fingers close


def grasps_of(thing: Thing, gripper: Gripper) -> Iterator[list[Grasp]]:
    """Sets of grasps, the firmest set first.

    Shallow grasps keep the palm above taller neighbours. The last resort, beside something tall,
    is off the middle, askew, or by the very tips.
    """
    bounds = thing.bounds
    lowest = bounds.bottom + gripper.reach + _TIP_GAP
    deep = max(bounds.top - _DEEP, bounds.centre[2], lowest)
    shallow = max(bounds.top - _SHALLOW, lowest)
    turns = _TURNS if thing.attributes.get("shape") == "cylinder" else 2
    yield _across_bounds(gripper, thing, deep, turns, (0.0,))
    yield _across_bounds(gripper, thing, shallow, turns, (0.0,))
    aside = (0.0, _ASIDE, -_ASIDE) if turns == 2 else (_ASIDE / 2, -_ASIDE / 2)
    for height in ((deep + shallow) / 2, shallow):
        yield _across_bounds(gripper, thing, height, _TURNS, aside)
    if (barely := bounds.top - _NIP + gripper.reach) > shallow:
        yield _across_bounds(gripper, thing, barely, turns, (0.0, aside[-1] / 2, -aside[-1] / 2))


def _across_bounds(
    gripper: Gripper, thing: Thing, height: float, turns: int, shifts: Sequence[float]
) -> list[Grasp]:
    (x, y, _), (length, breadth, _) = thing.bounds.centre, thing.bounds.half
    round_ = thing.attributes.get("shape") == "cylinder"
    grasps = []
    for n, shift in product(range(turns), shifts):
        turned, yaw = n * math.pi / turns, thing.bounds.yaw + n * math.pi / turns
        skew = 0.0 if round_ else abs(math.sin(2 * turned))
        width = 2 * (length * abs(math.sin(turned)) + breadth * abs(math.cos(turned)))
        width = 2 * length if round_ else width
        if width <= gripper.max_opening - SPARE and not (shift and skew > 0.1):
            point = (x + shift * math.cos(yaw), y + shift * math.sin(yaw), height)
            grasps.append(Grasp(point, yaw, width, abs(shift) / 2 + 0.02 * skew, skew > 0.1))
    return grasps
