"""Picking up, carrying and setting down, by friction alone."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from aci_ext.body.arm import WATCHING, Arm
from aci_ext.body.ending import Blocked, Failed, SkillEnded, Surprised
from aci_ext.body.motion.kinematics import HEIGHT
from aci_ext.body.motion.shape import turn
from aci_ext.body.skills.plans import Approach, Grip, Leg, delivery
from aci_ext.body.skills.spots import Spots, spots_on_table
from aci_ext.body.steps import Steps
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.appearance import weight_name
from aci_ext.interfaces.body import Attributes

_TEST_LIFT = 0.015  # how far an object is raised to weigh it
_WIDTH_ERROR = 0.012  # a grasp that is off by more is not on the object as it was seen
_GIVE = 0.03  # but an irregular one may turn by this much as it is squeezed
_SLIP_SECONDS = 0.06  # with no pinch, before the object counts as lost
_LIFT_OFF = 0.03  # an object lost within this distance of where it stood never came up
_STRAIGHT_ABOVE = 0.005
_GENTLE = 0.7


class Dropped(Surprised):
    """The object left the hand on the way."""


class Astray(Dropped):
    """A fresh look has shown that the object is not where the hand left it."""


class Slipped(Failed):
    """The object left the fingers as they rose: it is slippery, or somebody took it."""

    def __init__(self, thing: Thing, findings: Attributes) -> None:
        super().__init__("it slipped from my fingers", findings)
        self.thing = thing


class Hand:
    """What it holds outlasts a skill, so an interrupted one can be taken up or undone."""

    def __init__(self, arm: Arm) -> None:
        self.arm = arm
        self.grip: Grip | None = None
        self.handle_opening: float | None = None  # that frees a handle, while it may hold one
        self._load: float | None = None  # known once the object is off the ground

    @property
    def findings(self) -> Attributes:
        return {} if self._load is None else _weighed(self._load)

    def holds(self, entity: str | None) -> bool:
        """Whether it has lifted this entity, and still feels it."""
        lifted = self.grip is not None and self.grip.thing.id == entity and self._load is not None
        return lifted and self.arm.touch.pinching

    def confirm(self, slip: Slipped) -> Steps[None]:
        """Look, and raise a surprise instead if the object has gone from where it was grasped."""
        yield from self.look()
        now = self.arm.scene.thing(slip.thing.id)
        if math.dist(now.bounds.centre, slip.thing.bounds.centre) > _LIFT_OFF:
            raise Astray("it left my fingers")

    def look(self, *, at_rest: bool = False) -> Steps[None]:
        """Refresh the scene, keeping hold of what has been lifted."""
        if self.grip is None or not self.holds(self.grip.thing.id):
            yield from self.empty()
            yield from self.arm.withdraw()
        else:
            yield from self.arm.withdraw(self.grip.thing.id)
            self.arm.scene.update(self._carried(self.grip), held=True)
        yield from self.arm.look(at_rest=at_rest)

    def keep_watch(self) -> Steps[None]:
        """Keep the scene up to date for ever, without moving."""
        arm = self.arm
        for changed in arm.eyes.watch(lambda: arm.point, WATCHING):
            if changed:
                if self.grip is not None and self.holds(self.grip.thing.id):
                    arm.scene.update(self._carried(self.grip), held=True)
                with suppress(SkillEnded):  # the camera has failed, as the next skill will report
                    yield from arm.look(at_rest=True)
            yield

    def empty(self) -> Steps[None]:
        """Put down whatever is held, on the table near where it came from, and come up."""
        arm, grip = self.arm, self.grip
        if grip is None:
            if self.handle_opening is not None:
                yield from arm.open(self.handle_opening)
                self.handle_opening = None
            yield from arm.rise()
        elif not arm.touch.pinching:
            yield from self._release(grip.thing)
        elif self._distance_carried(grip) < _STRAIGHT_ABOVE:
            yield from self.put_back()
        else:
            spots = spots_on_table(arm.scene, grip.thing, np.array(grip.thing.bounds.centre[:2]))
            yield from self.deliver((yield from delivery(arm, grip, arm.pose, Spots(spots))))

    def restore(self) -> Steps[None]:
        """Take what is held back to where it stood, or failing that put it down."""
        grip = self._held()
        (x, y, _), bounds = grip.thing.bounds.centre, grip.thing.bounds
        there = Spots(np.array([[x, y, bounds.bottom]]), facing=bounds.yaw)
        try:
            leg = yield from delivery(self.arm, grip, self.arm.pose, there)
        except Blocked:
            yield from self.empty()
        else:
            yield from self.deliver(leg)

    def take(self, approach: Approach) -> Steps[None]:
        """Grasp an object, weigh it, and raise it clear of where it stood."""
        arm, grip = self.arm, approach.grip
        arm.start_opening(approach.opening)
        yield from arm.travel(approach.route, approach.space)
        self.grip, self._load = grip, None
        yield from arm.open(0.0)
        give = _WIDTH_ERROR if grip.thing.surface is None else _GIVE
        if not arm.touch.pinching or not -give <= arm.touch.opening - grip.width <= _WIDTH_ERROR:
            self.grip = replace(grip, width=max(grip.width, arm.touch.opening))
            yield from self._release(grip.thing)
            raise Surprised("it was not where I saw it")
        arm.set_shape(grip.width, grip.payload)
        try:
            yield from arm.move_to_height(grip.pose[HEIGHT] + _TEST_LIFT, speed=_GENTLE)
            load = yield from arm.weigh()
            if load <= arm.max_load:
                yield from self._draw_clear(grip, load)
        except Surprised:  # straight up, only the object itself can hold the arm back
            load = math.inf
        if load > arm.max_load:
            try:
                yield from self.put_back()
            except Surprised:  # the guard feels the same load again on the way down
                yield from self._release(grip.thing)
            raise Failed("it is too heavy", {"weight": weight_name(load)})
        self._load = load
        arm.scene.update(grip.thing, held=True)

    def carry(self, motion: Steps[None]) -> Steps[None]:
        """Run a motion of the arm, and notice if the object leaves the hand."""
        grip, touch = self._held(), self.arm.touch
        unfelt, patience = 0, _SLIP_SECONDS * self.arm.config.control_hz
        for _ in motion:
            unfelt = 0 if touch.pinching else unfelt + 1
            if unfelt > patience:
                lost_at = self._distance_carried(grip)
                yield from self._release(grip.thing)
                if lost_at < _LIFT_OFF:
                    raise Slipped(grip.thing, self.findings)
                raise Dropped("I dropped it")
            yield

    def deliver(self, leg: Leg) -> Steps[None]:
        """Carry the object along a leg, and leave it at the end."""
        arm, grip = self.arm, self._held()
        yield from self.carry(arm.travel(leg.route, leg.space, _speed_with(self._load or 0.0)))
        yield from self._release(arm.scene.landed(self._carried(grip)))

    def put_back(self) -> Steps[None]:
        """Lower the object to where it stood. The hand must be straight above that."""
        grip = self._held()
        yield from self.arm.move_to_height(grip.pose[HEIGHT], speed=_GENTLE)
        yield from self.arm.settle()
        yield from self._release(grip.thing)

    def _draw_clear(self, grip: Grip, load: float) -> Steps[None]:
        """Straight up until an object that only slides is out of the fingers, not dragged."""
        arm, pulls = self.arm, []
        rising = arm.move_to_height(grip.lifted[HEIGHT], speed=_speed_with(load))
        for _ in rising:
            yield
            if arm.touch.pinching:
                pulls.append(arm.touch.pull)
        for _ in arm.wait(_SLIP_SECONDS):
            if arm.touch.pinching:
                return
            yield
        # Friction was all that the fingers felt of its weight.
        felt = max(load, sum(pulls) / max(len(pulls), 1))
        yield from self._release(grip.thing)
        raise Slipped(grip.thing, {"weight": weight_name(felt)})

    def _release(self, thing: Thing) -> Steps[None]:
        opening = self._held().release_opening
        self.grip = None
        self.arm.scene.update(thing, held=False)
        yield from self.arm.open(opening)
        yield from self.arm.rise(thing.bounds)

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
        centre = kinematics.point(pose) + turn(turned) @ offset
        return grip.thing.moved(centre, turned)


def _weighed(load: float) -> Attributes:
    return {"weight": weight_name(load), "mass": round(load, 3)}


def _speed_with(load: float) -> float:
    return max(1.0 - 0.25 * load, 0.35)
