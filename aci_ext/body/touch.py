"""What the joint and contact readings say: is something held, how heavy is it, is it pushing."""

import math

import numpy as np

from aci_ext.body.motion.kinematics import Kinematics
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Robot

_GRAVITY = 9.81
_EMPTY = 0.003  # fingers nearer than this hold nothing
_PINCH = 1.0  # newtons on each finger
_WEIGHTS = ((0.3, "light"), (1.5, "medium"), (math.inf, "heavy"))
# Each reading's name, length, and a bound on its norm that no working sensor passes.
_CHANNELS = (
    ("joint position", 9, 10.0),
    ("joint velocity", 9, 1e3),
    ("joint effort", 9, 1e5),
    ("finger contact", 6, 1e6),
)


class Touch:
    """The latest sound readings, as plain floats: NumPy is slow on vectors this short."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self.position, self.effort, self._forces = [0.0] * 9, [0.0] * 9, [0.0] * 6
        self._before = self.position

    def read(self) -> str:
        """Take new readings. If one is nonsense, keep the old ones and say what is wrong."""
        state = self._robot.joints()
        raw = (
            getattr(state, "position", None),
            getattr(state, "velocity", None),
            getattr(state, "effort", None),
            self._robot.finger_forces(),
        )
        readings = []
        for values, (name, length, bound) in zip(raw, _CHANNELS, strict=True):
            numbers = [] if values is None else values.ravel().tolist()
            if len(numbers) != length:
                return f"my {name} readings are missing"
            if not math.hypot(*numbers) < bound:
                return f"my {name} readings make no sense"
            readings.append(numbers)
        self._before = self.position
        self.position, _, self.effort, self._forces = readings
        return ""

    @property
    def opening(self) -> float:
        return self.position[7] + self.position[8]

    @property
    def arm_step(self) -> float:
        """Radians moved since the last reading. Velocity sensors are noisy in contact."""
        return math.dist(self.position[:7], self._before[:7])

    @property
    def finger_step(self) -> float:
        return math.dist(self.position[7:], self._before[7:])

    @property
    def pinching(self) -> bool:
        """Both fingers press on something that is between them."""
        weaker = min(math.hypot(*self._forces[:3]), math.hypot(*self._forces[3:]))
        return weaker > _PINCH and self.opening > _EMPTY

    @property
    def push(self) -> float:
        """Newtons on the fingers together. The two halves of a pinch cancel."""
        x0, y0, z0, x1, y1, z1 = self._forces
        return math.hypot(x0 + x1, y0 + y1, z0 + z1)


def load(kinematics: Kinematics, joints: Array, efforts: Array) -> float:
    """The kilograms at the grasp point that best explain the efforts (7,) of an arm at rest.

    Contact forces would not do: PhysX leaves friction out of them.
    """
    levers = kinematics.jacobian(joints)[2]
    return max(0.0, float(np.dot(levers, efforts) / np.dot(levers, levers)) / _GRAVITY)


def weight_name(kilograms: float) -> str:
    return next(name for bound, name in _WEIGHTS if kilograms <= bound)
