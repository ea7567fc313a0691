"""Picking up, carrying and setting down, by friction alone."""

import math
from dataclasses import replace

import numpy as np

from aci_ext.body.arm import Arm, Steps
from aci_ext.body.ending import Blocked, Failed, Surprised
from aci_ext.body.motion.kinematics import HEIGHT
from aci_ext.body.motion.routes import raised
from aci_ext.body.motion.shape import turn
from aci_ext.body.skills.plans import TEST_LIFT, Approach, Grip, Leg, delivery
from aci_ext.body.skills.spots import spots_on_table
from aci_ext.body.touch import weight_name
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.body import Attributes

_TOO_HEAVY = {"weight": weight_name(math.inf)}
_WIDTH_ERROR = 0.012  # a grasp that is off by more is not on the object as it was seen
_SLIP_SECONDS = 0.06  # with no pinch, before the object counts as lost
_LIFT_OFF = 0.03  # an object lost within this distance of where it stood never came up
_GENTLE = 0.7


class Dropped(Surprised):
    """The object left the hand on the way."""


class Hand:
    """What it holds outlasts a skill, so an interrupted one can be taken up or undone."""

    def __init__(self, arm: Arm) -> None:
        self.arm = arm
        self.grip: Grip | None = None
        self._load: float | None = None  # known once the object is off the ground

    @property
    def findings(self) -> Attributes:
        return {} if self._load is None else {"weight": weight_name(self._load)}

    def holds(self, entity: str | None) -> bool:
        """Whether it has lifted this entity, and still feels it."""
        lifted = self.grip is not None and self.grip.thing.id == entity and self._load is not None
        return lifted and self.arm.touch.pinching

    def look(self) -> Steps[None]:
        """Refresh the scene, keeping hold of what has been lifted."""
        if self.grip is None or not self.holds(self.grip.thing.id):
            yield from self.empty()
            yield from self.arm.look()
            return
        grip = self.grip
        yield from self.arm.look(grip.thing.id)
        self.arm.scene.update(self._carried(grip), held=True)

    def empty(self) -> Steps[None]:
        """Put down whatever is held, on the table near where it came from, and come up."""
        arm, grip = self.arm, self.grip
        if grip is None:
            yield from arm.rise()
        elif not arm.touch.pinching:
            yield from self._release(grip.thing)
        elif self._distance_carried(grip) < 1e-3:
            yield from self.put_back()
        else:
            spots = spots_on_table(arm.scene, grip.thing, np.array(grip.thing.bounds.centre[:2]))
            yield from self.deliver(delivery(arm, grip, arm.pose, spots))

    def take(self, approach: Approach) -> Steps[None]:
        """Grasp an object, raise it a little, and weigh it."""
        arm, grip = self.arm, approach.grip
        arm.drives.open_to(approach.opening)
        arm.set_shape(approach.opening)
        yield from arm.travel(approach.route, approach.space)
        self.grip, self._load = grip, None
        yield from arm.open(0.0)
        if not arm.touch.pinching or abs(arm.touch.opening - grip.width) > _WIDTH_ERROR:
            self.grip = replace(grip, width=max(grip.width, arm.touch.opening))
            yield from self._release(grip.thing)
            raise Surprised("it was not where I saw it")
        arm.set_shape(grip.width, grip.payload)
        yield from arm.move_to_height(grip.pose[HEIGHT] + TEST_LIFT, speed=_GENTLE)
        load = yield from arm.weigh()
        if load > arm.config.max_load:
            yield from self.put_back()
            raise Failed("it is too heavy", _TOO_HEAVY)
        self._load = load
        arm.scene.update(grip.thing, held=True)

    def carry(self, motion: Steps[None]) -> Steps[None]:
        """Run a motion of the arm, and notice if the object leaves the hand."""
        arm, grip = self.arm, self._held()
        unfelt, lost_at = 0, 0.0
        for _ in motion:
            if arm.touch.pinching:
                unfelt = 0
            else:
                lost_at = lost_at if unfelt else self._distance_carried(grip)
                unfelt += 1
            if unfelt > _SLIP_SECONDS * arm.config.control_hz:
                yield from self._release(grip.thing)
                if lost_at < _LIFT_OFF:
                    raise Failed("it slipped from my fingers", _TOO_HEAVY)
                raise Dropped("I dropped it")
            yield

    def deliver(self, leg: Leg) -> Steps[None]:
        """Carry the object along a leg, and leave it at the end."""
        arm, grip = self.arm, self._held()
        route, speed = leg.route, 1.0 - 0.2 * (self._load or 0.0)
        speed = max(speed, 0.4)
        if self._distance_carried(grip) < 1e-3:
            # Straight up until a sliding object is out of the fingers, so that none is dragged.
            height = min(grip.thing.bounds.top + 0.015, route[1, HEIGHT])
            route = np.vstack([raised(route[0], height), route[1:]])
            yield from self.carry(arm.move_to_height(route[0, HEIGHT], speed=speed))
        yield from self.carry(arm.travel(route, leg.space, speed))
        yield from self._release(self._carried(grip))

    def put_back(self) -> Steps[None]:
        """Lower the object to where it stood. The hand must be straight above that."""
        grip = self._held()
        yield from self.arm.move_to_height(grip.pose[HEIGHT], speed=_GENTLE)
        yield from self.arm.settle()
        yield from self._release(grip.thing)

    def _release(self, thing: Thing) -> Steps[None]:
        opening = self._held().release_opening
        self.grip = None
        self.arm.scene.update(thing, held=False)
        yield from self.arm.open(opening)
        yield from self.arm.rise()

    def _held(self) -> Grip:
        if self.grip is None:
            raise Blocked("my hand is empty")
        return self.grip

    def _distance_carried(self, grip: Grip) -> float:
        """Over the table."""
        here, there = self.arm.kinematics.point(np.array([self.arm.pose, grip.pose]))
        return math.dist(here[:2], there[:2])

    def _carried(self, grip: Grip) -> Thing:
        """The held object, where the hand has it now."""
        kinematics, pose = self.arm.kinematics, self.arm.pose
        turned = kinematics.yaw(pose) - kinematics.yaw(grip.pose)
        offset = grip.thing.bounds.centre - kinematics.point(grip.pose)
        centre = kinematics.point(pose) + turn(np.array([turned]))[0] @ offset
        return grip.thing.moved(centre, turned)
