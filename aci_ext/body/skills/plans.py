"""Choose a grasp and a spot that the arm can get to, before anything is touched."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from aci_ext.body.arm import NO_PATH, Arm
from aci_ext.body.ending import Blocked
from aci_ext.body.motion.kinematics import HEIGHT, WRIST
from aci_ext.body.motion.mover import TOO_FAR
from aci_ext.body.motion.routes import Space, raised
from aci_ext.body.motion.shape import Block
from aci_ext.body.skills.grasps import Grasp, grasps_of
from aci_ext.body.skills.spots import Spots
from aci_ext.body.skills.surface_grasps import surface_grasps
from aci_ext.body.steps import Steps
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.geometry import Array, Box, Indexes, Mask

_DRAWN_CLEAR = 0.015  # of the grasp point above where the object's top was
_PLAY = (0.022, 0.01)  # between the open fingers and the object, both sides together
_RELEASE_PLAY = 0.01
_SOLE = 0.008  # the underside of a carried object, which has to meet the floor
_UNSEEN = 0.012  # how far an irregular object may reach, or swing, beyond what was seen
_DROP = 0.001
_TURN_COST = 0.002  # metres of clearance worth giving up to spare the wrist a radian
_MOST_ROUTES = 6  # searches that may fail before a skill gives up
_HEADINGS = (np.radians([0, 90, 180, 270]), np.radians([30, 60, 120, 150, 210, 240, 300, 330]))
# By how far the search for a grasp got.
_REFUSALS = (
    "it does not fit my hand",
    TOO_FAR,
    "there is no room for my fingers around it",
    NO_PATH,
)


@dataclass(frozen=True)
class Grip:
    """An object in the hand: `thing` is where it stood when the hand was at `pose`."""

    thing: Thing
    pose: Array
    width: float
    payload: Block  # in the hand's frame

    @property
    def lifted(self) -> Array:
        """The pose in which the fingers have left behind an object that did not come up."""
        return raised(self.pose, max(self.thing.bounds.top, self.pose[HEIGHT]) + _DRAWN_CLEAR)

    @property
    def release_opening(self) -> float:
        return self.width + _RELEASE_PLAY


@dataclass(frozen=True)
class Leg:
    route: Array
    space: Space


@dataclass(frozen=True)
class Approach(Leg):
    opening: float
    grip: Grip


def approaches(arm: Arm, thing: Thing, failed: Sequence[Grip] = ()) -> Iterator[Approach | None]:
    """Ways to reach an object, best first, with a None after each control step's worth of work.

    On an irregular object, grasps like those that have `failed` come last.
    Raises Blocked when there are no more.
    """
    start, cruise = arm.pose, arm.cruise_over(thing.bounds)
    progress = failures = 0
    sets: Iterable[list[Grasp]] = grasps_of(thing, arm.gripper)
    if thing.surface is not None:
        tried = [
            (*arm.kinematics.point(grip.pose), arm.kinematics.yaw(grip.pose)) for grip in failed
        ]
        sets = yield from surface_grasps(thing, arm.gripper, np.reshape(tried, (-1, 4)))
    for grasps in filter(None, sets):
        grasps = [*grasps, *(replace(grasp, yaw=grasp.yaw + math.pi) for grasp in grasps)]
        poses = arm.kinematics.pose([g.point for g in grasps], [g.yaw for g in grasps])
        # Turning the wrist takes time, and near its limit it has few ways to set the object down.
        turning = np.abs(poses[:, WRIST] - start[WRIST]) + 0.5 * np.abs(poses[:, WRIST])
        costs = np.array([grasp.cost for grasp in grasps]) + _TURN_COST * turning
        widths, untried = np.array([grasp.width for grasp in grasps]), np.ones(len(grasps), bool)
        for play in _PLAY:
            openings = np.minimum(np.ceil((widths + play) / 0.004) * 0.004, arm.gripper.max_opening)
            spaces, gaps = {}, np.full(len(poses), -np.inf)
            for opening in set(openings.tolist()):
                spaces[opening] = arm.space(arm.shape(opening), but=thing.id)
                alike = openings == opening
                gaps[alike] = _standing_room(spaces[opening], poses[alike], cruise)
                yield None
            progress = max(progress, 2 if gaps.max() > -np.inf else 1)
            order = np.argsort(costs - gaps, kind="stable")
            for n in order[((gaps >= 0) & untried)[order]].tolist():
                progress, space = 3, spaces[openings[n]]
                route = yield from space.search(start, poses[n], cruise)
                if route is not None:
                    untried[n] = False
                    yield Approach(
                        route, space, openings[n], _grip(arm, thing, poses[n], grasps[n])
                    )
                elif (failures := failures + 1) == _MOST_ROUTES:
                    raise Blocked(NO_PATH)
    raise Blocked(_REFUSALS[progress])


def next_approach(ways: Iterator[Approach | None]) -> Steps[Approach]:
    while (way := next(ways)) is None:
        yield
    return way


def delivery(arm: Arm, grip: Grip, start: Array, spots: Spots) -> Steps[Leg]:
    """The way from the pose `start` to the first spot where the object can be let go."""
    space = arm.space(arm.shape(grip.release_opening, grip.payload), but=grip.thing.id)
    cruise = arm.cruise + max(0.0, _hang(grip) - 0.03)
    reason = "there is no room for it there"
    failures = 0
    for goal in _set_down_poses(arm, grip, space, spots, cruise):
        if goal is None:
            yield
        elif (route := (yield from space.search(start, goal, cruise))) is not None:
            return Leg(route, space)
        else:
            reason, failures = NO_PATH, failures + 1
            if failures == _MOST_ROUTES:
                break
    straight_wrist = arm.kinematics.pose(spots.points, 0.0) * [1, 1, 1, 0, 0, 0]
    if len(spots.points) and not arm.kinematics.solve(straight_wrist)[1].any():
        reason = "that place is out of my reach"
    raise Blocked(reason)


def _standing_room(space: Space, poses: Array, cruise: float) -> Array:
    """(N,), the lesser of the gaps at each pose (N, 6) and above it, where the hand comes from."""
    return space.gaps(np.concatenate([poses, raised(poses, cruise)])).reshape(2, -1).min(axis=0)


def _set_down_poses(
    arm: Arm, grip: Grip, space: Space, spots: Spots, cruise: float
) -> Iterator[Array | None]:
    """One clear pose for each spot that has one: squared up if it can be."""
    x, y, _ = grip.payload.centre
    offered: list[Array] = []
    for turns in _HEADINGS:
        yaws = grip.payload.yaw + spots.facing + turns
        cos, sin = np.cos(yaws), np.sin(yaws)
        # The hand points down, so its Y axis is the world's mirrored.
        to_hand = np.array([-x * cos - y * sin, y * cos - x * sin, 0 * cos + _hang(grip) + _DROP]).T
        over = _over(spots.within, grip, spots.points, turns)
        for chosen in _chunks(np.flatnonzero(over.any(axis=1))):
            chunk = spots.points[chosen]
            poses = arm.kinematics.pose(chunk[:, None] + to_hand, yaws)
            gaps = _standing_room(space, poses.reshape(-1, 6), cruise).reshape(len(chunk), -1)
            gaps = np.where(over[chosen], gaps, -np.inf)
            worth = np.where(gaps >= 0, gaps, -np.inf)
            worth -= 4 * _TURN_COST * np.abs(poses[..., WRIST] - grip.pose[WRIST])
            for n in np.flatnonzero(gaps.max(axis=1) >= 0).tolist():
                # Where no route reaches one spot, none is likely to reach the next one along.
                if all(math.dist(chunk[n], old) > 0.04 for old in offered):
                    offered.append(chunk[n])
                    yield poses[n, worth[n].argmax()]
            yield None


def _over(within: Box | None, grip: Grip, spots: Array, turns: Array) -> Mask:
    """(N, T), at which spots and turns the object juts out no further than it must."""
    if within is None or grip.thing.surface is None:
        return np.ones((len(spots), len(turns)), dtype=bool)
    room = (np.array(within.high[:2]) - within.low[:2]) / 2 - _UNSEEN
    half, cos, sin = np.array(grip.payload.half[:2]), np.abs(np.cos(turns)), np.abs(np.sin(turns))
    reach = cos[:, None] * half + sin[:, None] * half[::-1]
    jutting = (np.abs(spots[:, None, :2] - within.centre[:2]) + reach - room).clip(0).sum(axis=2)
    least = min((sides - room).clip(0).sum() for sides in (half, half[::-1]))
    return jutting <= least + 0.001


def _chunks(spots: Indexes) -> Iterator[Indexes]:
    """Growing slices: one of the first few spots nearly always serves."""
    first, size = 0, 4
    while first < len(spots):
        yield spots[first : first + size]
        first, size = first + size, min(3 * size, 16)


def _hang(grip: Grip) -> float:
    return float(grip.pose[HEIGHT]) - grip.thing.bounds.bottom


def _grip(arm: Arm, thing: Thing, pose: Array, grasp: Grasp) -> Grip:
    bounds, yaw = thing.bounds, arm.kinematics.yaw(pose)
    x, y, z = (bounds.centre - arm.kinematics.point(pose)).tolist()
    cos, sin = math.cos(yaw), math.sin(yaw)
    sole = min(_SOLE, bounds.half[2])
    centre = (x * cos + y * sin, x * sin - y * cos, -z - sole / 2)
    half = (bounds.half[0], bounds.half[1], bounds.half[2] - sole / 2)
    turned = 0.0 if thing.attributes.get("shape") == "cylinder" else yaw - bounds.yaw
    if grasp.askew:
        radius = math.hypot(*half[:2])
        half, turned = (radius, radius, half[2]), 0.0
    return Grip(thing, pose, grasp.width, Block(centre, half, turned))
