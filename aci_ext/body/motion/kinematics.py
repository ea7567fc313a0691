"""Tool poses, in the coordinates in which an arm moves most simply, and their joints.

A *pose* is six numbers: the grasp point's azimuth round the first joint, its distance from that
joint's axis and its world height; the hand's turn about its own axis, from the middle of the last
joint's range; and its tilt from straight down, as a rotation vector's outward and sideways parts.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from aci_ext.interfaces.arm import ArmModel
from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.mechanics.branches import within_limits
from aci_ext.mechanics.chain import HAND, Chain, downward, jacobians
from aci_ext.mechanics.postures import postures_of

AZIMUTH, RADIUS, HEIGHT, WRIST = range(4)
TILT = slice(4, 6)

_LEVEL = 0.1  # radians of tilt that an arm may be pushed into, and that nobody asked for
_ALIKE = 0.25  # radians
_MOST_STEPS = 12


def wrap(angle: ArrayLike) -> Array:
    """The same angle, from -pi to pi."""
    return (np.asarray(angle, dtype=float) + math.pi) % math.tau - math.pi


class Kinematics:
    """An arm whose base stands upright at `base_pose` (4, 4)."""

    def __init__(self, arm: ArmModel, base_pose: Array) -> None:
        self.arm, self._postures = arm, postures_of(arm)
        self._chain = Chain(arm.offsets, base_pose)
        self.reach = self._postures.reach
        # On the first joint's axis, at the base's height.
        self.origin: Array = np.append((base_pose @ arm.offsets[0])[:2, 3], base_pose[2, 3])
        self._heading = math.atan2(base_pose[1, 0], base_pose[0, 0])
        self._floor = np.array([0.0, self.origin[2]])

    def frames(self, joints: Array) -> Array:
        """(N, n + 2, 4, 4), the base, the links and the tool in the world, for joints (N, n)."""
        return self._chain.frames(joints)

    def jacobian(self, joints: Array) -> Array:
        """(6, n), the grasp point's linear and angular world velocity for each joint's."""
        return jacobians(self.frames(joints[None]))[0]

    def solve(self, poses: Array) -> tuple[Array, Mask]:
        """Joints (N, n) for poses (N, 6), and which the arm can take without meeting itself."""
        postures, spots = self._postures, poses[:, RADIUS : HEIGHT + 1] - self._floor
        joints, reachable = postures.look_up(spots, poses[:, AZIMUTH], poses[:, WRIST])
        tilted = poses[:, TILT].any(axis=1)
        if not postures.exact and (rough := reachable & ~tilted).any():
            free = np.broadcast_to(postures.free, joints[rough].shape)
            joints[rough], reachable[rough] = self._chain.refine(
                joints[rough], self.matrix(poses[rough]), _MOST_STEPS, free
            )
        if tilted.any():
            joints[tilted], reachable[tilted] = self._solve_tilted(poses[tilted])
        return joints, reachable & within_limits(self.arm, joints).all(axis=1)

    def refine(self, seeds: Array, tools: Array) -> tuple[Array, Mask]:
        """Joints near `seeds` (N, n) for tool poses (N, 4, 4), and which were found."""
        return self._chain.refine(seeds, tools, _MOST_STEPS)

    def self_gaps(self, frames: Array) -> Array:
        """(N,), how far the arm is from meeting itself."""
        return self._postures.clearance.gaps(frames)

    def pose(self, points: ArrayLike, yaws: ArrayLike) -> Array:
        """(..., 6), the hand down at world points (..., 3), with its X axis at headings (...)."""
        points = np.asarray(points, dtype=float)
        x, y = points[..., 0] - self.origin[0], points[..., 1] - self.origin[1]
        bearing = np.arctan2(y, x)
        wrist = wrap(bearing - np.asarray(yaws) - self._postures.centring)
        poses = np.zeros((*wrist.shape, 6))
        poses[..., AZIMUTH], poses[..., RADIUS] = wrap(bearing - self._heading), np.hypot(x, y)
        poses[..., HEIGHT], poses[..., WRIST] = points[..., 2], wrist
        return poses

    def pose_of(self, matrices: ArrayLike) -> Array:
        """(..., 6) for world tool poses (..., 4, 4): Z out of the palm, Y along the stroke."""
        matrices = np.asarray(matrices, dtype=float)
        x, y, z = np.moveaxis(matrices[..., :3, 2], -1, 0)
        angles, leans = np.arctan2(np.hypot(x, y), -z), np.arctan2(-x, y)
        angles = np.where(angles < 1e-6, 0.0, angles)
        level = _rotations(-angles, leans) @ matrices[..., :3, :1]
        poses = self.pose(matrices[..., :3, 3], np.arctan2(level[..., 1, 0], level[..., 0, 0]))
        leans = leans - poses[..., AZIMUTH] - self._heading
        poses[..., TILT] = np.stack([angles * np.cos(leans), angles * np.sin(leans)], axis=-1)
        return poses

    def matrix(self, poses: Array) -> Array:
        """(..., 4, 4), the tool in the world."""
        bearing, (out, aside) = (
            poses[..., AZIMUTH] + self._heading,
            np.moveaxis(poses[..., TILT], -1, 0),
        )
        tools = downward(self.point(poses), bearing - poses[..., WRIST] - self._postures.centring)
        tilts = _rotations(np.hypot(out, aside), bearing + np.arctan2(aside, out))
        tools[..., :3, :3] = tilts @ tools[..., :3, :3]
        return tools

    def point(self, poses: Array) -> Array:
        """(..., 3), the grasp point in the world."""
        bearing, radius = poses[..., AZIMUTH] + self._heading, poses[..., RADIUS]
        points = poses[..., :3].copy()
        points[..., 0] = self.origin[0] + radius * np.cos(bearing)
        points[..., 1] = self.origin[1] + radius * np.sin(bearing)
        return points

    def yaw(self, pose: Array) -> float:
        """The world heading of the hand's X axis, before any tilt."""
        return float(pose[AZIMUTH] + self._heading - pose[WRIST] - self._postures.centring)

    def nearest_pose(self, joints: Array) -> Array:
        """A pose that the arm can take, with the tool at or near where `joints` put it."""
        pose = self.pose_of(self.frames(joints[None])[0, HAND])
        if math.hypot(*pose[TILT]) > _LEVEL and self.takes(pose, joints):
            return pose
        pose[TILT] = 0.0
        middle = np.zeros(6)
        middle[RADIUS : HEIGHT + 1] = self._postures.middle + self._floor
        poses = np.linspace(pose, middle, 40)
        return poses[self.solve(poses)[1].argmax()]

    def takes(self, pose: Array, joints: ArrayLike) -> bool:
        """Whether these are about the joints that `solve` gives for a pose."""
        (ours,), (reachable,) = self.solve(pose[None])
        return bool(reachable and np.abs(ours - joints).max() < _ALIKE)

    def _solve_tilted(self, poses: Array) -> tuple[Array, Mask]:
        """From the posture that has the wrist in the same place, with the hand down."""
        targets = self.matrix(poses)
        hand = np.linalg.norm(self.arm.offsets[-2:, :3, 3].sum(axis=0))
        level = self.pose(targets[:, :3, 3] - hand * (targets[:, :3, 2] + (0, 0, 1)), 0.0)
        spots = level[:, RADIUS : HEIGHT + 1] - self._floor
        seeds = self._postures.look_up(spots, level[:, AZIMUTH], poses[:, WRIST])[0]
        joints, solved = self.refine(seeds, targets)
        solved[solved] = self.self_gaps(self.frames(joints[solved])) > 0
        return joints, solved


def _rotations(angles: Array, headings: Array) -> Array:
    """(..., 3, 3), turns about level axes that point at these headings."""
    x, y, cos, sin = np.cos(headings), np.sin(headings), np.cos(angles), np.sin(angles)
    xx, xy, yy = (1 - cos) * x * x, (1 - cos) * x * y, (1 - cos) * y * y
    rows = [cos + xx, xy, y * sin, xy, cos + yy, -x * sin, -y * sin, x * sin, cos]
    return np.stack(rows, axis=-1).reshape(*np.shape(angles), 3, 3)
