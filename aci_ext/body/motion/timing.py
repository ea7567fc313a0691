"""Turn routes into one setpoint for each control step, within speed and acceleration bounds."""

import math
from dataclasses import dataclass, replace
from operator import truediv

import numpy as np

from aci_ext.body.motion.kinematics import Kinematics
from aci_ext.interfaces.arm import ArmModel
from aci_ext.interfaces.geometry import Array
from aci_ext.mechanics.branches import within_limits
from aci_ext.mechanics.chain import HAND

_NIMBLEST = 2.0  # times the shoulder's acceleration, for the joints that move least mass
_EXERTION = 0.35  # the share of a joint's effort that speeding up may take
_CURVED = 0.7  # of the pace, for a line that is timed by its two ends alone
_SMOOTHLY = 1.2  # m/s^2, so that nothing in a drawer slides or topples
_PROBES = np.linspace(0.0, 1.0, 6)[:, None, None]


@dataclass(frozen=True)
class Pace:
    speeds: list[float]  # rad/s, for each joint
    accelerations: list[float]  # rad/s^2
    period: float  # seconds between setpoints

    @classmethod
    def of(cls, arm: ArmModel, speed: float, acceleration: float, period: float) -> "Pace":
        """`speed` is a share of each joint's limit, and `acceleration` is the shoulder's."""
        agility = np.minimum((arm.inertias.max() / arm.inertias) ** 0.25, _NIMBLEST)
        accelerations = np.minimum(acceleration * agility, _EXERTION * arm.efforts / arm.inertias)
        return cls((speed * arm.speeds).tolist(), accelerations.tolist(), period)

    def scaled(self, factor: float) -> "Pace":
        """The same motion, played `factor` times as fast."""
        return replace(
            self,
            speeds=[speed * factor for speed in self.speeds],
            accelerations=[acceleration * factor**2 for acceleration in self.accelerations],
        )

    def profile(self, travel: list[float]) -> tuple[float, float]:
        """The seconds in all, and of speeding up, for each joint to turn by `travel` (n,)."""
        at_speed = max(map(truediv, travel, self.speeds))
        ramp = math.sqrt(max(map(truediv, travel, self.accelerations)))
        if at_speed > ramp:
            return at_speed + ramp**2 / at_speed, ramp**2 / at_speed
        return 2 * ramp, ramp


def time_route(
    kinematics: Kinematics, route: Array, pace: Pace, blend: float
) -> tuple[Array, Array, bool]:
    """Poses (N, 6), their joints (N, n), and whether all are within reach.

    Legs overlap by the share `blend` of the shorter one, which rounds the corners.
    """
    shifts = route[1:] - route[:-1]
    probes = kinematics.solve((route[:-1] + _PROBES * shifts).reshape(-1, 6))[0]
    probes = probes.reshape(len(_PROBES), len(shifts), -1)
    travels = np.abs(probes[1:] - probes[:-1]).max(axis=0) * (len(_PROBES) - 1)
    moving = travels.max(axis=1) > 1e-6
    legs = []
    end = last = 0.0
    for travel in travels[moving].tolist():
        seconds, ramp = pace.profile(travel)
        start = end - blend * min(seconds, last)
        legs.append((start, seconds, ramp))
        end, last = start + seconds, seconds
    starts, durations, ramps = np.array(legs).reshape(-1, 3).T

    def play(steps: int) -> tuple[Array, Array, bool]:
        times = np.arange(steps + 1)[:, None] * (end / max(steps, 1))
        poses = route[0] + _progress(times - starts, durations, ramps) @ shifts[moving]
        joints, reachable = kinematics.solve(poses)
        return poses, joints, bool(reachable.all())

    steps = math.ceil(end / pace.period)
    timed = _, joints, _ = play(steps)
    # Where legs overlap, their speeds add up.
    turns = np.abs(joints[1:] - joints[:-1]) / pace.speeds
    excess = turns.max(initial=0.0) / pace.period
    return play(math.ceil(steps * excess)) if excess > 1.05 else timed


def time_line(start: Array, goal: Array, pace: Pace) -> Array:
    """(N, n) joints along a straight line in joint space."""
    seconds, ramp = pace.profile((np.abs(goal - start) + 1e-9).tolist())
    times = np.linspace(0.0, seconds, math.ceil(seconds / pace.period) + 1)
    return start + _progress(times, seconds, ramp)[:, None] * (goal - start)


def time_shift(
    kinematics: Kinematics, start: Array, shift: Array, pace: Pace
) -> tuple[Array, bool]:
    """(N, n) joints that shift the tool straight by (3,) from any joints, and whether they can."""
    tool = kinematics.frames(start[None])[:, HAND]
    tool[:, :3, 3] += shift
    (goal,), _ = kinematics.refine(start[None], tool)
    line = time_line(start, goal, pace.scaled(_CURVED))
    left = np.linalg.norm(line - goal, axis=1) / max(math.dist(start, goal), 1e-9)
    tools = tool.repeat(len(line), axis=0)
    tools[:, :3, 3] -= left[:, None] * shift
    joints, solved = kinematics.refine(line, tools)
    return joints, bool(np.all(solved & within_limits(kinematics.arm, joints).all(axis=1)))


def time_stroke(
    kinematics: Kinematics, pose: Array, shift: Array, speed: float, pace: Pace
) -> tuple[Array, bool]:
    """As `time_shift`, from a pose with the hand down, at no more than `speed` metres a second."""
    start, yaw = kinematics.point(pose), kinematics.yaw(pose)
    ends = kinematics.solve(kinematics.pose([start, start + shift], yaw))[0]
    least, _ = pace.scaled(_CURVED).profile((np.abs(ends[1] - ends[0]) + 1e-9).tolist())
    ramp = speed / _SMOOTHLY
    seconds = max(least, max(math.hypot(*shift) / speed, ramp) + ramp)
    times = np.linspace(0.0, seconds, math.ceil(seconds / pace.period) + 1)
    points = start + _progress(times, seconds, max(ramp, least / 2))[:, None] * shift
    joints, reachable = kinematics.solve(kinematics.pose(points, yaw))
    return joints, bool(reachable.all())


def _progress(times: Array, seconds: Array | float, ramp: Array | float) -> Array:
    """From 0 to 1, with a trapezoid of speed."""
    times = np.minimum(np.maximum(times, 0.0), seconds)
    rising, falling = np.minimum(times, ramp), np.maximum(times - (seconds - ramp), 0.0)
    return ((rising**2 - falling**2) / (2 * ramp) + times - rising) / (seconds - ramp)
