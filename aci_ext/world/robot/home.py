"""Where an arm waits and looks from: clear of the scenery, and out of the camera's way."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from aci_ext.errors import InputError
from aci_ext.interfaces.arm import ArmModel, Boxes
from aci_ext.interfaces.geometry import Array, Box, Mask
from aci_ext.mechanics.branches import within_limits
from aci_ext.mechanics.chain import HAND, Chain
from aci_ext.mechanics.clearance import lowest
from aci_ext.mechanics.postures import postures_of

_SHARES = np.arange(0.2, 0.75, 0.06)  # of the reach, out and up
_AZIMUTHS = np.radians(np.arange(-180, 180, 15))
_ABOVE = (0.15, 0.3)  # metres over the table: the least, and the least that is liked
_WATCHED = 0.08  # the height over the table that the camera must see, too
_ROOM = 0.02  # metres between the arm and a line of sight, or the scenery
_BATCH = 24


def choose_home(
    arm: ArmModel, base: Array, eye: Array, areas: Sequence[Box], obstacles: Sequence[Box]
) -> Array:
    """(n,) joints: of those that hide least from `eye`, the nearest to the work.

    The first of the `areas` is where objects appear, which matters most.
    """
    postures, work = postures_of(arm), np.array(areas[0].centre)
    azimuths, *shares = np.array(list(product(_AZIMUTHS, _SHARES, _SHARES))).T
    joints, usable = postures.look_up(np.array(shares).T * postures.reach, azimuths, 0 * azimuths)
    joints = joints[usable & within_limits(arm, joints).all(axis=1)]
    frames = Chain(arm.offsets, base).frames(joints)
    boxes = arm.boxes_with_fingers(arm.gripper.max_opening)
    boxes, hands = boxes[boxes.frames >= 2], frames[:, HAND, :3, 3]
    heights = hands[:, 2] - areas[0].low[2]
    costs = np.linalg.norm(hands - work, axis=1) + 3 * np.maximum(_ABOVE[1] - heights, 0)
    costs += np.maximum(_ABOVE[0] - heights, 0) * 1e3
    order = np.argsort(costs.round(4), kind="stable")
    order = order[(lowest(boxes, frames) > areas[0].low[2])[order]]

    watched = [_watched(area, 5 if n else 9) for n, area in enumerate(areas)]
    weights = np.concatenate([np.full(len(w), 1 if n else 10) for n, w in enumerate(watched)])
    best, least = None, math.inf
    for first in range(0, len(order), _BATCH):
        batch = order[first : first + _BATCH]
        placed = frames[batch][:, boxes.frames] @ boxes.poses
        hidden = _hides(placed, boxes, eye, np.concatenate(watched)) @ weights
        hidden = np.where(_meets(placed, boxes, obstacles), math.inf, hidden)
        hidden += 1e6 * (heights[batch] < _ABOVE[0])
        if hidden.min() < least:
            best, least = batch[hidden.argmin()], hidden.min()
        if not least:
            break
    if best is None:
        raise InputError(
            "the arm finds no pose that is clear of the table and the scenery. Stand it elsewhere "
            "with robot_base=[x,y,yaw], or give it one with arm.home."
        )
    return joints[best]


def _watched(area: Box, count: int) -> Array:
    x, y = (np.linspace(area.low[axis], area.high[axis], count) for axis in (0, 1))
    return np.array(list(product(x, y, (area.low[2], area.low[2] + _WATCHED))))


def _hides(placed: Array, boxes: Boxes, eye: Array, points: Array) -> Mask:
    """(N, Q), which points (Q, 3) are behind any of the boxes, at their poses (N, P, 4, 4)."""
    axes = placed[..., :3, :3].swapaxes(2, 3).astype(np.float32)
    start = axes @ (eye[:, None] - placed[..., :3, 3:]).astype(np.float32)
    slopes = 1 / (axes @ (points - eye).T.astype(np.float32) + 1e-12)
    halves = (boxes.halves + boxes.radii[:, None] + _ROOM)[..., None].astype(np.float32)
    middles, spans = -start * slopes, halves * np.abs(slopes)
    enters, leaves = (middles - spans).max(axis=2), (middles + spans).min(axis=2)
    return np.asarray(((enters < leaves) & (enters < 1) & (leaves > 0)).any(axis=1))


def _meets(placed: Array, boxes: Boxes, obstacles: Sequence[Box]) -> Mask:
    """(N,), by the boxes' bounds along the world's axes."""
    reach = np.abs(placed[..., :3, :3]) @ boxes.halves[..., None] + boxes.radii[:, None, None]
    low, high = (placed[..., :3, 3] + sign * (reach[..., 0] + _ROOM) for sign in (-1, 1))
    met = np.zeros(len(placed), dtype=bool)
    for box in obstacles:
        met |= np.any(((low < box.high) & (high > box.low)).all(axis=2), axis=1)
    return met
