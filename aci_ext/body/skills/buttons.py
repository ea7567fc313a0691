"""Pressing a button, with the fingers shut and only so hard."""

import math

import numpy as np

from aci_ext.body.motion.shape import Block
from aci_ext.body.skills.hand import Hand
from aci_ext.body.skills.working import BRISK, FIRM, HOVER, Working, approach, require_clear
from aci_ext.body.steps import Steps
from aci_ext.interfaces import handling
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.mechanism import Mechanism

_PRESSING = 0.08  # metres a second
_PRESSED = 0.6  # of a button's travel
_DWELL = 0.08  # seconds
_ASIDES = 0.75 * np.array([(0, 0, 0), (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])  # on a cap


class Press(Working):
    spec, kind = handling.PRESS, "button"

    def _work(self, hand: Hand, place: Place, part: Mechanism) -> Steps[bool]:
        arm, cap, axis = hand.arm, Block.of(part.part), np.array(part.axis)
        require_clear(arm.scene, place, part)
        yield from hand.empty()
        # The fingertips lead on the way down, and the fingers' edges on the level.
        lead = -axis[2] * arm.gripper.reach + math.hypot(*axis[:2]) * arm.gripper.finger_width / 2
        start = cap.centre - (np.abs(axis) @ cap.half + lead + HOVER) * axis
        asides = _ASIDES * cap.half
        asides -= np.outer(asides @ axis, axis)
        turns = np.arange(8) * math.pi / 4 if abs(axis[2]) > 0.7 else np.array([0, math.pi])
        yaws = math.atan2(axis[1], axis[0]) + turns
        poses = [arm.kinematics.pose(start + aside, yaws) for aside in asides]
        shift = (HOVER + part.travel) * axis
        leg = yield from approach(arm, place, 0.0, poses, shift)
        arm.start_opening(0.0)
        with arm.heeding(True):
            yield from arm.travel(leg.route, leg.space)
        depth = yield from arm.slide(shift, _PRESSING, FIRM * arm.config.max_force)
        yield from arm.wait(_DWELL)
        yield from arm.slide(arm.kinematics.point(leg.route[-1]) - arm.point, BRISK)
        yield from hand.look(at_rest=True)
        return depth > HOVER + _PRESSED * part.travel
