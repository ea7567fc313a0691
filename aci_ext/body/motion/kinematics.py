"""The Panda's kinematics, from Franka's published Denavit-Hartenberg parameters and limits.

The skills keep the hand pointing down and joints 3 and 5 at zero. The arm then lies in one
vertical plane, and its inverse kinematics have a closed form. Such a *pose* is four numbers:
joint 1's azimuth, the grasp point's distance from that joint's axis, its world height, and
joint 7's angle. The grasp point lies between the finger pads.
"""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array

LOWER = np.array([-2.8973, -1.7628, -2.8973, -3.0718, -2.8973, -0.0175, -2.8973])
UPPER = np.array([2.8973, 1.7628, 2.8973, -0.0698, 2.8973, 3.7525, 2.8973])
SPEED_LIMITS = np.array([2.175, 2.175, 2.175, 2.175, 2.61, 2.61, 2.61])
TORQUE_LIMITS = np.array([87.0, 87.0, 87.0, 87.0, 12.0, 12.0, 12.0])
MAX_OPENING = 0.08

AZIMUTH, RADIUS, HEIGHT, WRIST = range(4)
HAND = 7  # the grasp point's frame, after the seven links': Z out of the palm, Y along the stroke

_SHOULDER, _UPPER_ARM, _ELBOW, _FOREARM, _WRIST = 0.333, 0.316, 0.0825, 0.384, 0.088
_TOOL = 0.107 + 0.1034  # joint 7 to the flange, and on to the grasp point
_QUARTER = math.pi / 2
# Craig's convention: a, d and alpha of each joint, then of the grasp point.
_TABLE = (
    (0.0, _SHOULDER, 0.0),
    (0.0, 0.0, -_QUARTER),
    (0.0, _UPPER_ARM, _QUARTER),
    (_ELBOW, 0.0, _QUARTER),
    (-_ELBOW, _FOREARM, -_QUARTER),
    (0.0, 0.0, _QUARTER),
    (_WRIST, 0.0, _QUARTER),
    (0.0, _TOOL, 0.0),
)
_HAND_TURN = -math.pi / 4

# The two sides of the planar triangle shoulder - elbow - wrist, and their angles to the links.
_FIRST, _FIRST_ANGLE = math.hypot(_UPPER_ARM, _ELBOW), math.atan2(_ELBOW, _UPPER_ARM)
_SECOND, _SECOND_ANGLE = math.hypot(_FOREARM, _ELBOW), math.atan2(_ELBOW, _FOREARM)
_STRAIGHTEST = math.cos(0.25)  # of the elbow's bend: a straight arm is singular
_LIMIT_MARGIN = 0.02
_INNERMOST = 0.25  # any nearer, and the hand could meet the arm's own base


def _offset(a: float, d: float, alpha: float) -> Array:
    cos, sin = math.cos(alpha), math.sin(alpha)
    return np.array([[1, 0, 0, a], [0, cos, -sin, -d * sin], [0, sin, cos, d * cos], [0, 0, 0, 1]])


# A joint's transform is cos * _COS + sin * _SIN + _FIXED.
_OFFSETS = np.array([_offset(*row) for row in _TABLE])
_COS = _OFFSETS @ np.diag([1.0, 1.0, 0.0, 0.0])
_SIN = _OFFSETS @ np.array([[0.0, -1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]])
_FIXED = _OFFSETS @ np.diag([0.0, 0.0, 1.0, 1.0])


def wrap(angle: ArrayLike) -> Array:
    """The same angle, from -pi to pi."""
    return (np.asarray(angle, dtype=float) + math.pi) % math.tau - math.pi


class Kinematics:
    """A Panda whose base stands upright at `base_pose` (4, 4)."""

    def __init__(self, base_pose: Array) -> None:
        if base_pose[2, 2] < 0.9999:
            raise InputError("The robot's base is tilted. The Panda's skills need it upright.")
        self._base = np.array(base_pose, dtype=float)
        self.origin: Array = self._base[:3, 3]
        self._heading = math.atan2(base_pose[1, 0], base_pose[0, 0])

    def frames(self, joints: Array) -> Array:
        """(N, 8, 4, 4), links 1 to 7 and the grasp point in the world, for joints (N, 7)."""
        angles = np.full((8, len(joints), 1, 1), _HAND_TURN)
        angles[:7, :, 0, 0] = joints.T
        frames = np.cos(angles) * _COS[:, None] + np.sin(angles) * _SIN[:, None] + _FIXED[:, None]
        parent = self._base
        for link in range(8):
            parent = frames[link] = parent @ frames[link]
        return frames.swapaxes(0, 1)

    def jacobian(self, joints: Array) -> Array:
        """(6, 7), the grasp point's linear and angular world velocity for each joint's."""
        frames = self.frames(joints[None])[0]
        (a, b, c), (x, y, z) = frames[:7, :3, 2].T, (frames[HAND, :3, 3] - frames[:7, :3, 3]).T
        return np.array([b * z - c * y, c * x - a * z, a * y - b * x, a, b, c])

    def solve(self, poses: Array) -> tuple[Array, NDArray[np.bool_]]:
        """Joints (N, 7) for poses (N, 4), and which of the poses the arm can take."""
        out = poses[:, RADIUS] - _WRIST
        up = poses[:, HEIGHT] + (_TOOL - _SHOULDER - self.origin[2])
        cos_bend = (out**2 + up**2 - _FIRST**2 - _SECOND**2) / (2 * _FIRST * _SECOND)
        bend = np.arccos(np.minimum(np.maximum(cos_bend, -1.0), _STRAIGHTEST))
        lean = np.arctan2(_SECOND * np.sin(bend), _FIRST + _SECOND * np.cos(bend))
        joints = np.zeros((len(poses), 7))
        joints[:, 0] = poses[:, AZIMUTH]
        joints[:, 1] = np.arctan2(out, up) - lean - _FIRST_ANGLE
        joints[:, 3] = -(bend + _FIRST_ANGLE + _SECOND_ANGLE)
        joints[:, 5] = joints[:, 1] - joints[:, 3]
        joints[:, 6] = poses[:, WRIST]
        within = ((joints > LOWER + _LIMIT_MARGIN) & (joints < UPPER - _LIMIT_MARGIN)).all(axis=1)
        return joints, within & (cos_bend <= _STRAIGHTEST) & (poses[:, RADIUS] >= _INNERMOST)

    def pose(self, points: ArrayLike, yaws: ArrayLike) -> Array:
        """(..., 4) for world points (..., 3) and headings (...) of the hand's X axis."""
        points = np.asarray(points, dtype=float)
        x, y = points[..., 0] - self.origin[0], points[..., 1] - self.origin[1]
        bearing = np.arctan2(y, x)
        wrist = wrap(bearing - np.asarray(yaws) - _HAND_TURN)
        poses = np.empty((*wrist.shape, 4))
        poses[..., AZIMUTH], poses[..., RADIUS] = wrap(bearing - self._heading), np.hypot(x, y)
        poses[..., HEIGHT], poses[..., WRIST] = points[..., 2], wrist
        return poses

    def point(self, poses: Array) -> Array:
        """(..., 3), the grasp point in the world."""
        bearing, radius = poses[..., AZIMUTH] + self._heading, poses[..., RADIUS]
        points = poses[..., :3].copy()
        points[..., 0] = self.origin[0] + radius * np.cos(bearing)
        points[..., 1] = self.origin[1] + radius * np.sin(bearing)
        return points

    def yaw(self, pose: Array) -> float:
        """The world heading of the hand's X axis."""
        return float(pose[AZIMUTH] + self._heading - pose[WRIST] - _HAND_TURN)

    def nearest_pose(self, joints: Array) -> Array:
        """A pose that the arm can take, with the grasp point at or near where `joints` put it."""
        pose = self.pose(self.frames(joints[None])[0, HAND, :3, 3], 0.0)
        pose[WRIST] = joints[6]
        middle = np.array([0.0, 0.45, self.origin[2] + 0.3, 0.0])
        poses = np.linspace(pose, middle, 20)
        return poses[self.solve(poses)[1].argmax()]
