"""The only writer of joint targets."""

import numpy as np

from aci_ext.body.config import BodyConfig
from aci_ext.body.motion.guard import Guard
from aci_ext.body.touch import Touch
from aci_ext.interfaces.robot import Robot

_SQUEEZE = 0.02  # metres that the fingers' target must lie inside an object for a full grip


class Drives:
    """Holds the setpoint: where the arm should be now. It starts where `touch` says that it is."""

    def __init__(self, config: BodyConfig, robot: Robot, guard: Guard, touch: Touch) -> None:
        self._robot, self._guard, self._touch, arm = robot, guard, touch, robot.arm
        self._limits = np.column_stack([arm.lower, arm.upper]).tolist()
        self._lead = config.drive_lag * config.control_hz
        self._finger_step = arm.gripper.speed / config.control_hz
        self.setpoint = self._previous = touch.joints
        self.opening = self._wanted_opening = touch.opening
        self._fingers = arm.stroke.positions(self.opening).tolist()
        self._at_rest = False

    @property
    def fingers_arrived(self) -> bool:
        return self.opening == self._wanted_opening

    @property
    def finger_steps_left(self) -> float:
        return abs(self._wanted_opening - self.opening) / self._finger_step

    def step_to(self, joints: list[float]) -> None:
        """The next setpoint (n,), if the guard allows it."""
        self.setpoint = self._guard.admit(self._previous, joints)

    def open_to(self, opening: float, present: float) -> float:
        """Send the fingers from `present` to `opening` apart. Returns what the guard allows."""
        self._wanted_opening = self._guard.admit_opening(self.setpoint, present, opening)
        self.opening = max(self.opening, min(self._wanted_opening, present) - _SQUEEZE)
        return self._wanted_opening

    def give_way(self) -> None:
        """Stop pushing: take the measured position as the setpoint."""
        self.setpoint = self._previous = self._touch.joints
        self._at_rest = False

    def freeze(self) -> None:
        """Hold the setpoint, and keep the fingers as they are."""
        self._previous = self.setpoint
        if not self._at_rest:
            self._write()

    def send(self) -> None:
        """Once each control step."""
        if not self.fingers_arrived:
            left = self._wanted_opening - self.opening
            gripping = left < 0 and self.opening < self._touch.opening - _SQUEEZE
            if abs(left) <= self._finger_step or (gripping and self._touch.pinching):
                self.opening = self._wanted_opening
            else:
                self.opening += self._finger_step if left > 0 else -self._finger_step
            self._fingers = self._robot.arm.stroke.positions(self.opening).tolist()
        elif self._at_rest and self.setpoint is self._previous:
            return
        self._write()

    def _write(self) -> None:
        # A position drive trails a moving target, so aim ahead by as much.
        lead, targets = self._lead, []
        for now, before, (low, high) in zip(
            self.setpoint, self._previous, self._limits, strict=True
        ):
            target = now + lead * (now - before)
            targets.append(low if target < low else high if target > high else target)
        self._robot.set_targets(np.array(targets + self._fingers))
        self._at_rest = self.setpoint is self._previous
        self._previous = self.setpoint
