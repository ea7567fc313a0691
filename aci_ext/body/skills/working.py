"""What the skills that work a moving part have in common."""

import math
from abc import abstractmethod

import numpy as np

from aci_ext.body.arm import NO_PATH, TOO_FAR, Arm
from aci_ext.body.ending import Blocked, Failed
from aci_ext.body.motion.routes import Space, raised
from aci_ext.body.motion.shape import Block
from aci_ext.body.scene import Scene
from aci_ext.body.skills.base import Skill
from aci_ext.body.skills.carrying import persevere
from aci_ext.body.skills.glance import UPSET, make_sure
from aci_ext.body.skills.hand import Hand
from aci_ext.body.skills.plans import Leg
from aci_ext.body.steps import Steps
from aci_ext.interfaces.body import Attributes, Intent, Place
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.mechanism import Mechanism

HOVER = 0.008  # metres that the fingertips keep from what they are not yet to touch
BRISK = 0.3  # metres a second
FIRM = 0.4  # of the force at which the guard stops the arm
_LINE = np.linspace(0.0, 1.0, 8)[:, None]


class Working(Skill):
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


def require_clear(scene: Scene, place: Place, part: Mechanism) -> None:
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
        if near and thing.id not in inside and thing.bounds.bottom < swept.top + HOVER:
            raise Blocked("something is in its way")


def approach(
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
            if gaps[n] >= 0:
                route = yield from space.search(arm.pose, poses[n], arm.cruise)
                if route is not None:
                    return Leg(route, space)
    raise Blocked(reason)
