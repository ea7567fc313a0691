"""Opening and shutting a drawer by its handle. A gentle tug finds out whether it will move."""

import math

import numpy as np

from aci_ext.body.arm import Arm
from aci_ext.body.ending import Blocked, Surprised
from aci_ext.body.motion.shape import Block
from aci_ext.body.scene import Scene
from aci_ext.body.skills.glance import UPSET
from aci_ext.body.skills.hand import Hand
from aci_ext.body.skills.plans import Leg
from aci_ext.body.skills.working import BRISK, FIRM, HOVER, Working, approach, require_clear
from aci_ext.body.steps import Steps
from aci_ext.interfaces import handling
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.mechanism import Mechanism

_TUGGING = 0.03  # metres a second
_TUG = 0.008  # metres that a drawer is tried by, gently
_PLAY = 0.02  # between the open fingers and a handle, both sides together
_BITE = 0.022  # of the fingertips below a handle's top, at the most
_AT_END = 0.06  # of a drawer's travel


class _Sliding(Working):
    kind = "drawer"
    ends: tuple[float, ...]  # the shares of its travel that will do, best first

    def _work(self, hand: Hand, place: Place, part: Mechanism) -> Steps[bool]:
        arm, scene = hand.arm, hand.arm.scene
        if self._is_there(scene, place.name):
            return False
        require_clear(scene, place, part)
        yield from hand.empty()
        share = scene.fixtures.share(place.name)
        handle = Block.of(part.slid(part.part, share))
        for end in self.ends:
            stroke = (end - share) * part.travel
            try:
                leg, width = yield from _plan_grasp(arm, place, handle, stroke)
                break
            except Blocked:
                if end == self.ends[-1]:
                    raise
        yield from _pinch(hand, leg, width)
        start, way = arm.point, math.copysign(1, stroke) * np.array(part.axis)
        most = FIRM * arm.config.max_force
        gone = yield from arm.slide(_TUG * way, _TUGGING, 0.6 * most)
        if gone > _TUG / 2 and arm.resistance(way) < most / 2:
            gone += yield from arm.slide(start + abs(stroke) * way - arm.point, BRISK, most)
        worked = gone > abs(stroke) - _AT_END * part.travel and arm.touch.pinching
        if worked:
            scene.shift({place.name: end})
        elif arm.touch.pinching:
            yield from arm.slide(start - arm.point, BRISK / 2, most)
        yield from hand.look(at_rest=True)
        if worked and not self._is_there(scene, place.name):
            raise Blocked(UPSET)
        return self._is_there(scene, place.name)

    def _is_there(self, scene: Scene, name: str) -> bool:
        shut = scene.fixtures.share(name) < _AT_END
        return name in scene.fixtures.open if self.ends[0] else shut


class PullOpen(_Sliding):
    spec, ends = handling.PULL_OPEN, (1.0, 0.91)


class PushShut(_Sliding):
    spec, ends = handling.PUSH_SHUT, (0.0,)


def _plan_grasp(arm: Arm, place: Place, handle: Block, stroke: float) -> Steps[tuple[Leg, float]]:
    """The way to pinch a handle across the narrower side that fits, and that side's width."""
    assert place.mechanism is not None
    least, most = arm.gripper.min_opening + _PLAY / 4, arm.gripper.max_opening - _PLAY / 2
    sides = [side for side in (0, 1) if least < 2 * handle.half[side] < most]
    if not sides:
        raise Blocked("its handle does not fit my hand")
    side = min(sides, key=handle.half.__getitem__)
    # A finger behind the handle has to stay above what that is fixed by.
    behind = abs(place.mechanism.axis[side]) > 0.5
    lowest = handle.centre[2] + HOVER / 4 if behind else handle.bottom
    tips = max(handle.top - _BITE, lowest, arm.scene.terrain.level + HOVER)
    point, width = np.array([*handle.centre[:2], tips + arm.gripper.reach]), 2 * handle.half[side]
    aside = np.eye(3)[1 - side] * max(handle.half[1 - side] - arm.gripper.finger_width / 2, 0)
    yaws = (1 - side + np.array([0, 2])) * math.pi / 2
    poses = [arm.kinematics.pose(point + n * aside, yaws) for n in (0, 1, -1)]
    shift = stroke * np.array(place.mechanism.axis)
    return (yield from approach(arm, place, width + _PLAY, poses, shift)), width


def _pinch(hand: Hand, leg: Leg, width: float) -> Steps[None]:
    arm = hand.arm
    arm.start_opening(width + _PLAY)
    with arm.heeding(True):
        yield from arm.travel(leg.route, leg.space)
    hand.handle_opening, arm.scene.surveyed = width + _PLAY, False
    yield from arm.open(0.0)
    if not arm.touch.pinching:
        raise Surprised("its handle was not where I saw it")
