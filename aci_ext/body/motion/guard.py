"""The last check before the drives: joint limits, speed, force and keep-out space.

It trusts no planner and no skill. Every setpoint passes through it, at every control step.
"""

import math

import numpy as np

from aci_ext.body.config import BodyConfig
from aci_ext.body.ending import Blocked, Surprised
from aci_ext.body.motion.kinematics import LOWER, SPEED_LIMITS, TORQUE_LIMITS, UPPER, Kinematics
from aci_ext.body.motion.shape import Shape
from aci_ext.body.touch import Touch
from aci_ext.interfaces.geometry import Array

MARGIN = 0.004  # metres from what is off limits; plans keep more
_LOWER, _UPPER = LOWER.tolist(), UPPER.tolist()
_LEVERS = (0.95, 0.95, 0.8, 0.7, 0.36, 0.36, 0.12)  # the farthest any point is from each axis
_HORIZON = 0.3
_STRAIN = (0.9 * TORQUE_LIMITS).tolist()
_PATIENCE = 0.05  # seconds of excess force; an impact's first spike is shorter
_STRAIN_PATIENCE = 0.3  # the drives also saturate briefly when they speed the arm up


class Guard:
    """With `enabled` false, only the joints' own limits are left."""

    def __init__(self, config: BodyConfig, kinematics: Kinematics, *, enabled: bool) -> None:
        self._config, self._kinematics, self._enabled = config, kinematics, enabled
        self._steps = (SPEED_LIMITS / config.control_hz).tolist()
        self.interventions = 0
        self._pushed = self._strained = 0
        self.watch(Shape(0.0), np.empty((0, 8)))

    def watch(self, shape: Shape, off_limits: Array) -> None:
        """Keep `shape` out of these `obstacles` from now on."""
        self._shape, self._off_limits = shape, off_limits
        self._levers = [lever + shape.overhang for lever in _LEVERS]
        self._free_travel = 0.0 if self._enabled and len(off_limits) else math.inf

    def admit(self, present: list[float], wanted: list[float]) -> list[float]:
        """The setpoint to use after `present`: `wanted`, or as near to it as the limits allow."""
        if not math.isfinite(sum(wanted)):
            self.interventions += 1
            raise Blocked("the motion asked for makes no sense")
        haste = travel = 0.0
        allowed = []
        for old, new, low, high, step, lever in zip(
            present, wanted, _LOWER, _UPPER, self._steps, self._levers, strict=True
        ):
            new = low if new < low else high if new > high else new
            allowed.append(new)
            turn = abs(new - old)
            travel += turn * lever
            if turn > haste * step:
                haste = turn / step
        if haste > 1.0:
            allowed = [old + (new - old) / haste for old, new in zip(present, allowed, strict=True)]
        if allowed != wanted:
            self.interventions += 1
        # No point of the arm can have moved farther than `travel`, so most steps need no geometry.
        self._free_travel -= travel
        if self._free_travel < 0.0:
            self._check_space(present, allowed)
        return allowed

    def check_force(self, touch: Touch) -> None:
        if not self._enabled:
            return
        self._pushed = self._pushed + 1 if touch.push > self._config.max_force else 0
        strained = any(abs(a) > b for a, b in zip(touch.effort, _STRAIN, strict=False))
        self._strained = self._strained + 1 if strained else 0
        rate = self._config.control_hz
        if self._pushed > _PATIENCE * rate or self._strained > _STRAIN_PATIENCE * rate:
            self._pushed = self._strained = 0
            self.interventions += 1
            raise Surprised("something was in the way")

    def _check_space(self, present: list[float], allowed: list[float]) -> None:
        frames = self._kinematics.frames(np.array([present, allowed]))
        before, after = self._shape.gaps(frames, self._off_limits, _HORIZON).tolist()
        self._free_travel = after
        # An arm that finds itself too near may still back away.
        if after < 0.0 and after < before - 1e-5:
            self.interventions += 1
            raise Blocked("that would take me where I must not go")
