"""Listens in between the body and its robot, for the trace and the data set."""

from typing import Any

from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame, Robot


class Tap:
    """Stands in for the robot, changes nothing, and keeps the latest picture and targets."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self.joints, self.finger_forces = robot.joints, robot.finger_forces  # called at 50 Hz
        self.frame: Frame | None = None
        self.targets: Array | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._robot, name)

    def begin(self) -> None:
        self.frame = self.targets = None

    def set_targets(self, positions: Array) -> None:
        self.targets = positions
        self._robot.set_targets(positions)

    def take_frame(self) -> Frame | None:
        frame = self._robot.take_frame()
        self.frame = frame or self.frame
        return frame
