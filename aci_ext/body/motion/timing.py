"""Turn routes into one setpoint for each control step, within speed and acceleration bounds."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from aci_ext.body.motion.kinematics import SPEED_LIMITS, Kinematics
from aci_ext.interfaces.geometry import Array

_AGILITY = np.array([1.0, 1.0, 1.0, 1.3, 2.0, 2.0, 2.0])  # the outer joints move less mass
_PROBES = np.linspace(0.0, 1.0, 6)[:, None]


@dataclass(frozen=True)
class Pace:
    speed: float  # as a share of each joint's limit
    acceleration: float  # rad/s^2, at the shoulder
    period: float  # seconds between setpoints

    def scaled(self, factor: float) -> "Pace":
        """The same motion, played `factor` times as fast."""
        return Pace(self.speed * factor, self.acceleration * factor**2, self.period)

    def profile(self, travel: Array) -> tuple[float, float]:
        """The seconds in all, and of speeding up, for each joint to turn by `travel` (7,)."""
        at_speed = float((travel / SPEED_LIMITS).max()) / self.speed
        ramp = math.sqrt(float((travel / _AGILITY).max()) / self.acceleration)
        if at_speed > ramp:
            return at_speed + ramp**2 / at_speed, ramp**2 / at_speed
        return 2 * ramp, ramp


def time_route(kinematics: Kinematics, route: Array, pace: Pace, blend: float) -> Array:
    """(N, 4) poses. Legs overlap by the share `blend` of the shorter one, which rounds corners."""
    legs = []
    end = last = 0.0
    for a, b in pairwise(route):
        joints = kinematics.solve(a + _PROBES * (b - a))[0]
        travel = np.abs(np.diff(joints, axis=0)).max(axis=0) * (len(_PROBES) - 1)
        if travel.max() > 1e-6:
            seconds, ramp = pace.profile(travel)
            start = end - blend * min(seconds, last)
            legs.append((start, seconds, ramp, b - a))
            end, last = start + seconds, seconds

    def play(steps: int) -> Array:
        times = np.linspace(0.0, end, steps + 1)
        poses = np.tile(route[0], (steps + 1, 1))
        for start, seconds, ramp, shift in legs:
            poses += _progress(times - start, seconds, ramp)[:, None] * shift
        return poses

    steps = math.ceil(end / pace.period)
    poses = play(steps)
    # Where legs overlap, their speeds add up.
    turns = np.abs(np.diff(kinematics.solve(poses)[0], axis=0)) / SPEED_LIMITS
    excess = turns.max(initial=0.0) / (pace.speed * pace.period)
    return play(math.ceil(steps * excess)) if excess > 1.05 else poses


def time_line(start: Array, goal: Array, pace: Pace) -> Array:
    """(N, 7) joints along a straight line in joint space."""
    seconds, ramp = pace.profile(np.abs(goal - start) + 1e-9)
    times = np.linspace(0.0, seconds, math.ceil(seconds / pace.period) + 1)
    return start + _progress(times, seconds, ramp)[:, None] * (goal - start)


def _progress(times: Array, seconds: float, ramp: float) -> Array:
    """From 0 to 1, with a trapezoid of speed."""
    times = np.minimum(np.maximum(times, 0.0), seconds)
    rising, falling = np.minimum(times, ramp), np.maximum(times - (seconds - ramp), 0.0)
    return ((rising**2 - falling**2) / (2 * ramp) + times - rising) / (seconds - ramp)
