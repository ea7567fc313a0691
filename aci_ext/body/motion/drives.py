"""The only writer of joint targets."""

import numpy as np

from aci_ext.body.config import BodyConfig
from aci_ext.body.motion.guard import Guard
from aci_ext.body.motion.kinematics import LOWER, UPPER
from aci_ext.interfaces.robot import Robot

FINGER_SPEED = 0.25  # metres of opening a second
_LIMITS = np.column_stack([LOWER, UPPER]).tolist()


class Drives:
    """Holds the setpoint: where the arm should be now. It starts at `position` (9,)."""

    def __init__(
        self, config: BodyConfig, robot: Robot, guard: Guard, position: list[float]
    ) -> None:
        self._robot, self._guard = robot, guard
        self._lead = config.drive_lag * config.control_hz
        self._finger_step = FINGER_SPEED / config.control_hz
        self.setpoint = self._previous = position[:7]
        self.opening = self._wanted_opening = position[7] + position[8]
        self._at_rest = False

    @property
    def fingers_arrived(self) -> bool:
        return self.opening == self._wanted_opening

    def step_to(self, joints: list[float]) -> None:
        """The next setpoint (7,), if the guard allows it."""
        self.setpoint = self._guard.admit(self._previous, joints)

    def open_to(self, opening: float, present: float) -> float:
        """Send the fingers from `present` to `opening` apart. Returns what the guard allows."""
        self._wanted_opening = self._guard.admit_opening(self.setpoint, present, opening)
        return self._wanted_opening

    def give_way(self, position: list[float]) -> None:
        """Stop pushing: take the measured position as the setpoint."""
        self.setpoint = self._previous = position[:7]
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
            if abs(left) <= self._finger_step:
                self.opening = self._wanted_opening
            else:
                self.opening += self._finger_step if left > 0 else -self._finger_step
        elif self._at_rest and self.setpoint is self._previous:
            return
        self._write()

    def _write(self) -> None:
        # A position drive trails a moving target, so aim ahead by as much.
        lead, targets = self._lead, []
        for now, before, (low, high) in zip(self.setpoint, self._previous, _LIMITS, strict=True):
            target = now + lead * (now - before)
            targets.append(low if target < low else high if target > high else target)
        self._robot.set_targets(np.array([*targets, self.opening / 2, self.opening / 2]))
        self._at_rest = self.setpoint is self._previous
        self._previous = self.setpoint
