"""The only writer of joint targets."""

import numpy as np

from aci_ext.body.config import BodyConfig
from aci_ext.body.motion.guard import Guard
from aci_ext.body.motion.kinematics import LOWER, MAX_OPENING, UPPER
from aci_ext.interfaces.robot import Robot

FINGER_SPEED = 0.25  # metres of opening a second
_LOWEST, _HIGHEST = np.append(LOWER, [0.0, 0.0]), np.append(UPPER, [MAX_OPENING / 2] * 2)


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
        self.setpoint = self._guard.admit(self.setpoint, joints)

    def open_to(self, opening: float) -> None:
        self._wanted_opening = min(max(opening, 0.0), MAX_OPENING)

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
        targets = [
            now + self._lead * (now - before)
            for now, before in zip(self.setpoint, self._previous, strict=True)
        ]
        targets += [self.opening / 2] * 2
        self._robot.set_targets(np.minimum(np.maximum(targets, _LOWEST), _HIGHEST))
        self._at_rest = self.setpoint is self._previous
        self._previous = self.setpoint
