"""The skills that work a button or a drawer. Each pushes only so hard."""

import math
from abc import abstractmethod

import numpy as np

from aci_ext.body.arm import NO_PATH, TOO_FAR, Arm, Steps
from aci_ext.body.ending import Blocked, Failed, Surprised
from aci_ext.body.motion.routes import Space, raised
from aci_ext.body.motion.shape import Block
from aci_ext.body.scene import Scene
from aci_ext.body.skills.base import Skill
from aci_ext.body.skills.carrying import persevere
from aci_ext.body.skills.glance import UPSET, make_sure
from aci_ext.body.skills.hand import Hand
from aci_ext.body.skills.plans import Leg
from aci_ext.interfaces import handling
from aci_ext.interfaces.body import Attributes, Intent, Place
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.mechanism import Mechanism

_HOVER = 0.008  # metres from a cap, where the press begins
_PRESSING, _SLIDING, _TUGGING = 0.08, 0.3, 0.03  # metres a second
_FIRM = 0.4  # of the force at which the guard stops the arm
_PRESSED = 0.6  # of a button's travel
_DWELL = 0.08  # seconds
_TUG = 0.008  # metres that a drawer is tried by, gently
_PLAY = 0.02  # between the open fingers and a handle, both sides together
_BITE = 0.022  # of the fingertips below a handle's top, at the most
_AT_END = 0.06  # of a drawer's travel
_ASIDES = 0.75 * np.array([(0, 0, 0), (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])  # on a cap
_LINE = np.linspace(0.0, 1.0, 8)[:, None]


class _Working(Skill):
    kind: str

    @abstractmethod
    def _work(self, hand: Hand, place: Place, part: Mechanism) -> Steps[bool]:
        """Whether it worked, once the hand has withdrawn and looked."""

    def run(self, hand: Hand, intent: Intent) -> Steps[Attributes]:
        place = hand.arm.scene.place(intent.args[0])
        if (part := place.mechanism) is None or part.kind != self.kind:
            raise Blocked(f"it is not a {self.kind}")
        if place.name in hand.arm.scene.rules.closed_places:
            raise Blocked("that place is closed to me")
        yield from make_sure(hand)
        before = hand.arm.scene.facts

        def attempt(_: object) -> Steps[Attributes]:
            if (yield from self._work(hand, place, part)):
                return {}
            raise Failed("") if hand.arm.scene.facts == before else Blocked(UPSET)

        return (yield from persevere(hand, attempt))


class Press(_Working):
    spec, kind = handling.PRESS, "button"

    def _work(self, hand: Hand, place: Place, part: Mechanism) -> Steps[bool]:
        arm, cap, axis = hand.arm, Block.of(part.part), np.array(part.axis)
        _require_clear(arm.scene, place, part)
        yield from hand.empty()
        # The fingertips lead on the way down, and the fingers' edges on the level.
        lead = -axis[2] * arm.gripper.reach + math.hypot(*axis[:2]) * arm.gripper.finger_width / 2
        start = cap.centre - (np.abs(axis) @ cap.half + lead + _HOVER) * axis
        asides = _ASIDES * cap.half
        asides -= np.outer(asides @ axis, axis)
        turns = np.arange(8) * math.pi / 4 if abs(axis[2]) > 0.7 else np.array([0, math.pi])
        yaws = math.atan2(axis[1], axis[0]) + turns
        poses = [arm.kinematics.pose(start + aside, yaws) for aside in asides]
        shift = (_HOVER + part.travel) * axis
        leg = yield from _approach(arm, place, 0.0, poses, shift)
        arm.start_opening(0.0)
        with arm.heeding(True):
            yield from arm.travel(leg.route, leg.space)
        depth = yield from arm.slide(shift, _PRESSING, _FIRM * arm.config.max_force)
        yield from arm.wait(_DWELL)
        yield from arm.slide(arm.kinematics.point(leg.route[-1]) - arm.point, _SLIDING)
        yield from hand.look(at_rest=True)
        return depth > _HOVER + _PRESSED * part.travel


class _Sliding(_Working):
    kind = "drawer"
    ends: tuple[float, ...]  # the shares of its travel that will do, best first

    def _work(self, hand: Hand, place: Place, part: Mechanism) -> Steps[bool]:
        arm, scene = hand.arm, hand.arm.scene
        if self._is_there(scene, place.name):
            return False
        _require_clear(scene, place, part)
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
        most = _FIRM * arm.config.max_force
        gone = yield from arm.slide(_TUG * way, _TUGGING, 0.6 * most)
        if gone > _TUG / 2 and arm.resistance(way) < most / 2:
            gone += yield from arm.slide(start + abs(stroke) * way - arm.point, _SLIDING, most)
        worked = gone > abs(stroke) - _AT_END * part.travel and arm.touch.pinching
        if worked:
            scene.shift({place.name: end})
        elif arm.touch.pinching:
            yield from arm.slide(start - arm.point, _SLIDING / 2, most)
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


def _require_clear(scene: Scene, place: Place, part: Mechanism) -> None:
    """The part must shift nothing but its own contents, and nothing that may be forbidden."""
    contents, swept = scene.contents(place.name), Block.of(part.swept)
    if any(scene.rules.may_forbid(thing.entity) for thing in contents):
        raise Blocked("that would move what I must not touch")
    if any(zone.overlaps(part.swept) for zone in scene.rules.keep_out):
        raise Blocked(NO_PATH)
    inside = {thing.id for thing in contents}
    inside |= {entity.id for entity in scene.entities if entity.held}
    for thing in scene.things:
        near = swept.beyond(thing.bounds.centre) < math.hypot(*thing.reach.half[:2])
        if near and thing.id not in inside and thing.bounds.bottom < swept.top + _HOVER:
            raise Blocked("something is in its way")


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
    lowest = handle.centre[2] + _HOVER / 4 if behind else handle.bottom
    tips = max(handle.top - _BITE, lowest, arm.scene.terrain.level + _HOVER)
    point, width = np.array([*handle.centre[:2], tips + arm.gripper.reach]), 2 * handle.half[side]
    aside = np.eye(3)[1 - side] * max(handle.half[1 - side] - arm.gripper.finger_width / 2, 0)
    yaws = (1 - side + np.array([0, 2])) * math.pi / 2
    poses = [arm.kinematics.pose(point + n * aside, yaws) for n in (0, 1, -1)]
    shift = stroke * np.array(place.mechanism.axis)
    return (yield from _approach(arm, place, width + _PLAY, poses, shift)), width


def _pinch(hand: Hand, leg: Leg, width: float) -> Steps[None]:
    arm = hand.arm
    arm.start_opening(width + _PLAY)
    with arm.heeding(True):
        yield from arm.travel(leg.route, leg.space)
    hand.handle_opening, arm.scene.surveyed = width + _PLAY, False
    yield from arm.open(0.0)
    if not arm.touch.pinching:
        raise Surprised("its handle was not where I saw it")


def _approach(
    arm: Arm, place: Place, opening: float, choices: list[Array], shift: Array
) -> Steps[Leg]:
    """To one of the first poses (N, 6) from which the hand can go on straight by `shift` (3,)."""
    scene, kinematics, reason = arm.scene, arm.kinematics, TOO_FAR
    blocks = scene.obstacles(working=place)
    space = Space(kinematics, arm.shape(opening), blocks, scene.terrain.level)
    for poses in choices:
        gaps = []
        for pose in poses:
            line = kinematics.pose(kinematics.point(pose) + _LINE * shift, kinematics.yaw(pose))
            whole = np.abs(np.diff(line, axis=0)).max() < 1  # or the wrist would have to unwind
            gaps.append(space.gaps(np.vstack([raised(line[[0, -1]], arm.cruise), line])).min())
            gaps[-1] = gaps[-1] if whole else -np.inf
        yield
        reason = NO_PATH if max(gaps) > -np.inf else reason
        costs = 0.002 * np.abs(poses - arm.pose).sum(axis=1) - gaps
        for n in np.argsort(costs, kind="stable")[:2].tolist():
            route = (
                (yield from space.search(arm.pose, poses[n], arm.cruise)) if gaps[n] >= 0 else None
            )
            if route is not None:
                return Leg(route, space)
    raise Blocked(reason)
