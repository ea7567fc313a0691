"""The last check before the drives: joint limits, speed, force and keep-out space.

It trusts no planner and no skill. Every setpoint passes through it, at every control step.
"""

import math
from operator import gt, le, mul, sub

import numpy as np

from aci_ext.body.config import BodyConfig
from aci_ext.body.ending import Blocked, Surprised
from aci_ext.body.motion.kinematics import Kinematics
from aci_ext.body.motion.shape import Shape, obstacles
from aci_ext.body.touch import Touch
from aci_ext.interfaces.arm import ArmModel
from aci_ext.interfaces.geometry import Array
from aci_ext.mechanics.strength import STRAIN

MARGIN = 0.004  # metres from what is off limits; plans keep more
_HORIZON = 0.3
_PATIENCE = 0.05  # seconds of excess force; an impact's first spike is shorter
_STRAIN_PATIENCE = 0.3  # the drives also saturate briefly when they speed the arm up
_HELD_BACK = 0.2  # radians from the setpoint; a free arm keeps within 0.05
_BRAKING = 0.03  # seconds of its speed that the arm runs on for, once the setpoint stops
NONSENSE = "the motion asked for makes no sense"


class Guard:
    """With `enabled` false, only the joints' own limits are left."""

    def __init__(self, config: BodyConfig, kinematics: Kinematics, *, enabled: bool) -> None:
        self._config, self._kinematics, self._enabled = config, kinematics, enabled
        self._arm = arm = kinematics.arm
        self._lower, self._upper = arm.lower.tolist(), arm.upper.tolist()
        self._steps = (arm.speeds / config.control_hz).tolist()
        self._strain, self._bare_levers = (STRAIN * arm.efforts).tolist(), _levers(arm)
        self._braking_steps = _BRAKING * config.control_hz
        self.interventions = 0
        self._pushed = self._strained = 0
        self.watch(Shape(arm, 0.0), obstacles((), MARGIN))

    def watch(self, shape: Shape, off_limits: Array) -> None:
        """Keep `shape` out of these `obstacles` from now on."""
        self._shape, self._off_limits = shape, off_limits
        self._levers = [lever + shape.overhang for lever in self._bare_levers]
        self._free_travel = 0.0 if self._enabled and len(off_limits) else math.inf

    def admit(self, present: list[float], wanted: list[float]) -> list[float]:
        """The setpoint to use after `present`: `wanted`, or as near to it as the limits allow."""
        turns = list(map(abs, map(sub, wanted, present)))
        lesser, greater = turns + self._lower + wanted, self._steps + wanted + self._upper
        lawful = all(map(le, lesser, greater))  # not if NaN
        if not lawful or len(wanted) != len(present):
            self.interventions += 1
            wanted = self._limited(present, wanted)
            turns = list(map(abs, map(sub, wanted, present)))
        # No point of the arm can have moved farther than `travel`, so most steps need no geometry.
        travel = sum(map(mul, turns, self._levers))
        self._free_travel -= travel
        if self._free_travel < travel * self._braking_steps:
            self._check_space(present, wanted)
        return wanted

    def admit_opening(self, joints: list[float], present: float, wanted: float) -> float:
        """How far the fingers may move towards `wanted`, in metres, with the arm at `joints`."""
        if math.isnan(wanted):
            self.interventions += 1
            raise Blocked(NONSENSE)
        wanted = min(max(wanted, self._arm.gripper.min_opening), self._arm.gripper.max_opening)
        if wanted <= present or self._free_travel > wanted - present:
            return wanted
        frames = self._kinematics.frames(np.array([joints]))
        least = min(Shape(self._arm, present).gaps(frames, self._off_limits, _HORIZON)[0], 0.0)
        for opening in np.linspace(wanted, present, 8).tolist():
            if Shape(self._arm, opening).gaps(frames, self._off_limits, _HORIZON)[0] >= least:
                break
        self.interventions += int(opening != wanted)
        return opening

    def check_force(self, touch: Touch, setpoint: list[float]) -> None:
        """Raises if the arm is pushing on something, or is held back from its setpoint."""
        if not self._enabled:
            return
        self._pushed = self._pushed + 1 if touch.push > self._config.max_force else 0
        strained = any(map(gt, map(abs, touch.effort), self._strain))
        self._strained = self._strained + 1 if strained else 0
        rate = self._config.control_hz
        if (
            self._pushed > _PATIENCE * rate
            or self._strained > _STRAIN_PATIENCE * rate
            or math.dist(touch.joints, setpoint) > _HELD_BACK
        ):
            self._pushed = self._strained = 0
            self.interventions += 1
            raise Surprised("something was in the way")

    def _limited(self, present: list[float], wanted: list[float]) -> list[float]:
        if len(wanted) != len(present) or not np.isfinite(wanted).all():
            raise Blocked(NONSENSE)
        turns = np.clip(wanted, self._lower, self._upper) - present
        turns /= max(1.0, (np.abs(turns) / self._steps).max())
        allowed: list[float] = np.clip(present + turns, self._lower, self._upper).tolist()
        return allowed

    def _check_space(self, present: list[float], allowed: list[float]) -> None:
        """A moving arm cannot stop at once, so look as far ahead as it would run on."""
        stop = [
            new + self._braking_steps * (new - old)
            for old, new in zip(present, allowed, strict=True)
        ]
        frames = self._kinematics.frames(np.array([present, allowed, stop]))
        after, at_rest = self._shape.gaps(frames[1:], self._off_limits, _HORIZON).tolist()
        self._free_travel = after
        if min(after, at_rest) >= 0:
            return
        # An arm that finds itself too near may still back away.
        before, *later = self._shape.intrusions(frames, self._off_limits).tolist()
        if max(later) > before + 1e-5 * (before > 0):
            self.interventions += 1
            raise Blocked("that would take me where I must not go")


def _levers(arm: ArmModel) -> list[float]:
    """The farthest that any point of the arm can be from each joint's axis."""
    boxes, last = arm.boxes_with_fingers(arm.gripper.max_opening), len(arm.joints)
    poses = np.where(
        (boxes.frames > last)[:, None, None], arm.offsets[-1] @ boxes.poses, boxes.poses
    )
    sizes = np.linalg.norm(boxes.halves, axis=1) + boxes.radii
    levers, beyond = [], -math.inf  # the farthest of the later links, from the next one's origin
    for link in range(last, 0, -1):
        own = np.minimum(boxes.frames, last) == link
        centres = np.vstack([poses[own, :3, 3], arm.offsets[link, :3, 3]])
        radii = np.append(sizes[own], beyond)
        levers.append(max(float((np.linalg.norm(centres[:, :2], axis=1) + radii).max()), 0.0))
        beyond = (np.linalg.norm(centres, axis=1) + radii).max()
    return levers[::-1]
