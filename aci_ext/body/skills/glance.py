"""Quick looks, with the arm where it is, that tell whether an object is where it is believed."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from aci_ext.body.arm import Arm
from aci_ext.body.ending import Blocked, Failed
from aci_ext.body.motion.shape import turn
from aci_ext.body.scene import Scene
from aci_ext.body.skills.hand import Astray, Hand
from aci_ext.body.steps import Steps
from aci_ext.body.vision.camera import is_sound, project
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.robot import Frame

UPSET = "things are not as I saw them"
_TOP = np.stack(np.meshgrid(*[np.linspace(-0.7, 0.7, 7)] * 2, [1.0]), axis=-1).reshape(-1, 3)
_TOLERANCE = 0.015  # metres of depth
_FEWEST, _MOST = 5, 300  # points
_MOSTLY, _HARDLY = 0.75, 0.1  # of the points that are not hidden
_ROLLING = 0.4  # seconds between two pictures that show an object at rest
_MOST_LOOKS = 4
_ASIDE = 0.025  # metres beyond the palm's edge


def make_sure(hand: Hand) -> Steps[None]:
    """Give up if the facts on which the skill was chosen no longer hold."""
    arm, before = hand.arm, hand.arm.scene.facts
    changed = arm.scene.differs((yield from arm.eyes.glance()), arm.point)
    yield
    if changed:
        yield from hand.look(at_rest=True)
        if arm.scene.facts != before:
            raise Blocked(UPSET)


def confirm_delivery(hand: Hand, entity: str, place: str | None, *, fully: bool) -> Steps[None]:
    """See that an object just let go is in the place, and raise a surprise if it is not.

    A glance nearly always settles it, if need be after moving the hand a little out of the way.
    Otherwise it takes a full look, as it does if something else has changed.
    """
    arm, scene = hand.arm, hand.arm.scene
    if not fully:
        frame = yield from arm.eyes.glance()
        if not (shown := _shows(frame, scene, entity)):
            with suppress(Blocked):  # no room to step aside
                yield from _step_aside(arm)
                frame = yield from arm.eyes.glance()
            shown = _shows(frame, scene, entity)
        if shown and not scene.differs(frame, arm.point):
            return
    yield from hand.look(at_rest=fully)
    if scene.place_of(scene.thing(entity)) != place:
        raise Astray("it was not where I put it")
    if place and _lies_across(scene, scene.thing(entity), scene.place(place)):
        raise Failed("it does not fit in there", hand.findings)


def let_settle(hand: Hand, entity: str | None) -> Steps[Thing]:
    """The object, once it is at rest. An irregular one may still be rolling or rocking."""
    arm, scene = hand.arm, hand.arm.scene
    for _ in range(_MOST_LOOKS if scene.thing(entity).surface is not None else 0):
        frame, seen = (yield from arm.eyes.glance()), scene.frame
        if frame and seen and frame.time < seen.time + _ROLLING:
            yield from arm.wait(seen.time + _ROLLING - frame.time)
            frame = yield from arm.eyes.glance()
        there, gone = _count(frame, scene, scene.thing(entity))
        if gone < max(_FEWEST, _HARDLY * (there + gone)):
            break
        yield from hand.look()
    return scene.thing(entity)


def _shows(frame: Frame | None, scene: Scene, entity: str) -> bool:
    there, gone = _count(frame, scene, scene.thing(entity))
    return there >= max(_FEWEST, _MOSTLY * (there + gone))


def _step_aside(arm: Arm) -> Steps[None]:
    """The way that the palm is thin, and away from the camera."""
    point, yaw, frame = (
        arm.kinematics.point(arm.pose),
        arm.kinematics.yaw(arm.pose),
        arm.scene.frame,
    )
    step = turn(yaw)[:, 0] * (arm.gripper.palm[0] + _ASIDE)
    towards = frame is not None and step @ (frame.pose[:3, 3] - point) > 0
    yield from arm.go(point - step if towards else point + step, yaw)


def _lies_across(scene: Scene, thing: Thing, place: Place) -> bool:
    """Whether all that shows of it is above a bin's rim, with nothing else there to lie on."""
    if thing.surface is None or place.extent is None or not place.final:
        return False
    alone = sum(scene.place_of(other) == place.name for other in scene.things) == 1
    return alone and bool(thing.surface[:, 2].min() >= place.extent.high[2])


def _count(frame: Frame | None, scene: Scene, thing: Thing) -> tuple[int, int]:
    """Of points on its upper side, those that show an object, and those that show past it."""
    if frame is None or scene.frame is None or not is_sound(frame):
        return 0, 0
    bounds = thing.bounds
    points = (_TOP * bounds.half) @ turn(bounds.yaw).T + bounds.centre
    if thing.surface is not None:
        upper = thing.surface[thing.surface[:, 2] >= np.quantile(thing.surface[:, 2], 0.3)]
        points = upper[:: len(upper) // _MOST + 1]
    # The last full look has corrected the camera's pose.
    rows, columns, depths = project(replace(frame, pose=scene.frame.pose), points)
    beyond = frame.depth[rows, columns] - depths
    there = (np.abs(beyond) < _TOLERANCE) & (frame.instances[rows, columns] != 0)
    return int(there.sum()), int((~there & (beyond > -_TOLERANCE)).sum())
