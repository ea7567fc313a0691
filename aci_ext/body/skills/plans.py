"""Choose a grasp and a spot that the arm can get to, before anything is touched."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from aci_ext.body.arm import NO_PATH, Arm
from aci_ext.body.ending import Blocked
from aci_ext.body.motion.kinematics import HEIGHT, MAX_OPENING, WRIST
from aci_ext.body.motion.routes import Space, raised
from aci_ext.body.motion.shape import Block, Shape
from aci_ext.body.skills.grasps import grasps_of
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.geometry import Array

TEST_LIFT = 0.015  # how far an object is raised to weigh it
_PLAY = (0.022, 0.01)  # between the open fingers and the object, both sides together
_RELEASE_PLAY = 0.01
_SOLE = 0.008  # the underside of a carried object, which has to meet the floor
_DROP = 0.001
_TURN_COST = 0.002  # metres of clearance worth giving up to spare the wrist a radian
_MOST_ROUTES = 4  # searches that may fail before a skill gives up
_CHUNK = 6


@dataclass(frozen=True)
class Grip:
    """An object in the hand: `thing` is where it stood when the hand was at `pose`."""

    thing: Thing
    pose: Array
    width: float
    payload: Block  # in the hand's frame

    @property
    def release_opening(self) -> float:
        return min(self.width + _RELEASE_PLAY, MAX_OPENING)


@dataclass(frozen=True)
class Leg:
    route: Array
    space: Space


@dataclass(frozen=True)
class Approach(Leg):
    opening: float
    grip: Grip


def approaches(arm: Arm, thing: Thing) -> Iterator[Approach]:
    """Ways to reach an object, best first. Raises Blocked if there is none."""
    grasps = grasps_of(thing)
    if not grasps:
        raise Blocked("it does not fit my hand")
    grasps *= 2
    yaws = np.array([grasp.yaw for grasp in grasps])
    yaws[len(yaws) // 2 :] += math.pi
    poses, start = arm.kinematics.pose([grasp.point for grasp in grasps], yaws), arm.pose
    reachable = arm.kinematics.solve(poses)[1] & arm.kinematics.solve(raised(poses, arm.cruise))[1]
    if not reachable.any():
        raise Blocked("it is out of my reach")
    # Turning the wrist takes time, and a wrist near its limit has few ways to set the object down.
    turning = np.abs(poses[:, WRIST] - start[WRIST]) + 0.5 * np.abs(poses[:, WRIST])
    costs = np.array([grasp.cost for grasp in grasps]) + _TURN_COST * turning
    widths = np.array([grasp.width for grasp in grasps])

    reason, failures = "there is no room for my fingers around it", 0
    for play in _PLAY:
        openings = np.minimum(np.ceil((widths + play) / 0.004) * 0.004, MAX_OPENING)
        spaces, gaps = {}, np.full(len(poses), -np.inf)
        for opening in np.unique(openings).tolist():
            spaces[opening] = arm.space(Shape(opening), but=thing.id)
            alike = reachable & (openings == opening)
            if alike.any():
                gaps[alike] = spaces[opening].gaps(poses[alike])
        for n in np.argsort(costs - gaps, kind="stable").tolist():
            if gaps[n] < 0 or failures == _MOST_ROUTES:
                continue
            reason, space = NO_PATH, spaces[openings[n]]
            route = space.route(start, poses[n], arm.cruise)
            if route is None:
                failures += 1
            else:
                yield Approach(route, space, openings[n], _grip(arm, thing, poses[n], widths[n]))
    raise Blocked(reason)


def delivery(arm: Arm, grip: Grip, start: Array, spots: Array) -> Leg:
    """The way from the pose `start` to the first spot (N, 3) where the object can be set down."""
    space = arm.space(Shape(grip.release_opening, grip.payload), but=grip.thing.id)
    reason = "there is no room for it there"
    for goal in islice(_set_down_poses(arm, grip, space, spots), _MOST_ROUTES):
        route = space.route(start, goal, arm.cruise + max(0.0, _hang(grip) - 0.03))
        if route is not None:
            return Leg(route, space)
        reason = NO_PATH
    if (
        len(spots)
        and not arm.kinematics.solve(arm.kinematics.pose(spots, 0.0) * [1, 1, 1, 0])[1].any()
    ):
        reason = "that place is out of my reach"
    raise Blocked(reason)


def _set_down_poses(arm: Arm, grip: Grip, space: Space, spots: Array) -> Iterator[Array]:
    """One clear pose for each spot that has one, the object squared up with the world's axes."""
    yaws = grip.payload.yaw + np.arange(4) * math.pi / 2
    x, y, _ = grip.payload.centre
    cos, sin = np.cos(yaws), np.sin(yaws)
    # The hand points down, so its Y axis is the world's mirrored.
    to_hand = np.column_stack([-x * cos - y * sin, y * cos - x * sin, [_hang(grip) + _DROP] * 4])
    offered: list[Array] = []
    for first in range(0, len(spots), _CHUNK):
        chunk = spots[first : first + _CHUNK]
        poses = arm.kinematics.pose(chunk[:, None] + to_hand, yaws)
        gaps = space.gaps(poses.reshape(-1, 4)).reshape(-1, 4)
        gaps[~arm.kinematics.solve(raised(poses, arm.cruise).reshape(-1, 4))[1].reshape(-1, 4)] = -1
        worth = np.where(gaps >= 0, gaps, -np.inf)
        worth -= 4 * _TURN_COST * np.abs(poses[..., WRIST] - grip.pose[WRIST])
        for spot, options, values in zip(chunk, poses, worth, strict=True):
            # Where no route reaches one spot, none is likely to reach the next one along.
            if values.max() > -np.inf and all(math.dist(spot, old) > 0.04 for old in offered):
                offered.append(spot)
                yield options[values.argmax()]


def _hang(grip: Grip) -> float:
    return float(grip.pose[HEIGHT]) - grip.thing.bounds.bottom


def _grip(arm: Arm, thing: Thing, pose: Array, width: float) -> Grip:
    bounds, yaw = thing.bounds, arm.kinematics.yaw(pose)
    x, y, z = (bounds.centre - arm.kinematics.point(pose)).tolist()
    cos, sin = math.cos(yaw), math.sin(yaw)
    sole = min(_SOLE, bounds.half[2])
    centre = (x * cos + y * sin, x * sin - y * cos, -z - sole / 2)
    half = (bounds.half[0], bounds.half[1], bounds.half[2] - sole / 2)
    turned = 0.0 if thing.attributes.get("shape") == "cylinder" else yaw - bounds.yaw
    return Grip(thing, pose, float(width), Block(centre, half, turned))
