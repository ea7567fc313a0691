"""What the joint and contact readings say: is something held, how heavy is it, is it pushing."""

import math

import numpy as np

from aci_ext.body.motion.kinematics import Kinematics
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Robot
from aci_ext.mechanics.strength import GRAVITY

_EMPTY = 0.003  # fingers within this of being shut hold nothing
_PINCH = 1.0  # newtons on each finger
_LEAP = 0.5  # radians between two readings: more than the joints can turn
_STUCK = 0.1  # radians from the setpoint, with not the least change in the readings
_BEYOND_LIMITS = 0.05


class Touch:
    """The latest sound readings, as plain floats: NumPy is slow on vectors this short."""

    def __init__(self, robot: Robot) -> None:
        self._robot, self._arm = robot, robot.arm
        count = len(self._arm.all_joints)
        # Each reading's name, length, and a bound on its norm that no working sensor passes.
        self._channels = (
            ("joint position", count, 2 * math.hypot(*self._arm.lower, *self._arm.upper)),
            ("joint velocity", count, 1e3),
            ("joint effort", count, 1e5),
            ("finger contact", 6, 1e6),
        )
        self.position, self.effort, self._forces = [0.0] * count, [0.0] * count, [0.0] * 6
        self.joints = self.position[: len(self._arm.joints)]  # the arm's own, less the fingers'
        self.opening = self.finger_step = 0.0  # metres, and their change since the last reading
        self.arm_step = 0.0  # radians since the last reading; velocity sensors are noisy in contact

    def read(self, setpoint: list[float] | None) -> str:
        """Take new readings. If one is nonsense, keep the old ones and say what is wrong.

        `setpoint` (n,) is where the arm should be, or None until a reading has been sound.
        """
        state = self._robot.joints()
        raw = (
            getattr(state, "position", None),
            getattr(state, "velocity", None),
            getattr(state, "effort", None),
            self._robot.finger_forces(),
        )
        readings = []
        for values, (name, length, bound) in zip(raw, self._channels, strict=True):
            numbers = [] if values is None else values.ravel().tolist()
            if len(numbers) != length:
                return f"my {name} readings are missing"
            if not math.hypot(*numbers) < bound:
                return f"my {name} readings make no sense"
            readings.append(numbers)
        joints = readings[0][: len(self.joints)]
        step = math.dist(joints, self.joints)
        if setpoint is None:
            if (
                np.maximum(self._arm.lower - joints, joints - self._arm.upper).max()
                > _BEYOND_LIMITS
            ):
                return "my joint position readings make no sense"
        elif step > _LEAP:
            return "my joint position readings make no sense"
        elif not step and math.dist(joints, setpoint) > _STUCK:
            return "my joint position readings are stuck"
        opening = self._arm.stroke.opening(readings[0][len(joints) :])
        self.joints, self.arm_step = joints, step
        self.opening, self.finger_step = opening, abs(opening - self.opening)
        self.position, _, self.effort, self._forces = readings
        return ""

    @property
    def pinching(self) -> bool:
        """Both fingers press on something that is between them."""
        x0, y0, z0, x1, y1, z1 = self._forces
        weaker = min(math.hypot(x0, y0, z0), math.hypot(x1, y1, z1))
        return weaker > _PINCH and self.opening > self._arm.gripper.min_opening + _EMPTY

    @property
    def push(self) -> float:
        """Newtons on the fingers together. The two halves of a pinch cancel."""
        x0, y0, z0, x1, y1, z1 = self._forces
        return math.hypot(x0 + x1, y0 + y1, z0 + z1)

    @property
    def pull(self) -> float:
        """The kilograms that drag the fingers down, as far as the contact readings show them."""
        return -(self._forces[2] + self._forces[5]) / GRAVITY


def scales(kinematics: Kinematics, joints: Array) -> Array:
    """(n,), whose product with the efforts of an arm at rest is the kilograms in its hand.

    Contact forces would not do: PhysX leaves friction out of them.
    """
    levers = kinematics.jacobian(joints)[2]
    return levers / (np.dot(levers, levers) * GRAVITY)
