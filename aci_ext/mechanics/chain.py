"""Forward and inverse kinematics of a chain of turning joints, for many poses at once."""

import numpy as np

from aci_ext.interfaces.geometry import Array, Mask

HAND = -1  # the tool's frame, after the base's and the links'

_LEVER = 0.3  # metres of error that count as much as a radian
_TOLERANCE = 2e-5
_DAMPING = 1e-5 * np.eye(6)
_LONGEST_STEP = 0.35  # radians; a longer one could land on another branch
_SKEW = np.array([[0.0, -1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]])


class Chain:
    """`offsets` are an `ArmModel`'s, and `base` (4, 4) is where it stands."""

    def __init__(self, offsets: Array, base: Array | None = None) -> None:
        self._base, self._tool = np.eye(4) if base is None else base, offsets[-1]
        # A joint's transform is cos * _cos + sin * _sin + _fixed.
        links = offsets[:-1, None]
        self._cos, self._sin = links @ np.diag([1.0, 1, 0, 0]), links @ _SKEW
        self._fixed = links @ np.diag([0.0, 0, 1, 1])

    def frames(self, joints: Array) -> Array:
        """(N, n + 2, 4, 4) in the world, for joints (N, n)."""
        angles = joints.T[:, :, None, None]
        steps = np.cos(angles) * self._cos + np.sin(angles) * self._sin + self._fixed
        frames = np.empty((len(steps) + 2, len(joints), 4, 4))
        frames[0] = self._base
        for link, step in enumerate((*steps, self._tool)):
            np.matmul(frames[link], step, out=frames[link + 1])
        return frames.swapaxes(0, 1)

    def refine(
        self, seeds: Array, targets: Array, steps: int, free: Array | None = None
    ) -> tuple[Array, Mask]:
        """Joints near `seeds` (N, n) that put the tool at `targets` (N, 4, 4), and which do.

        By damped least squares. A joint stays as it is where `free` (N, n) is zero.
        """
        joints, left = seeds.copy(), np.arange(len(seeds))
        for step in range(steps + 1):
            frames = self.frames(joints[left])
            errors = _errors(frames[:, HAND], targets[left])
            off = ~(np.abs(errors).max(axis=1, initial=0.0) <= _TOLERANCE)
            left = left[off]
            if step == steps or not len(left):
                break
            slopes = jacobians(frames[off])
            slopes[:, 3:] *= _LEVER
            if free is not None:
                slopes *= free[left, None]
            across = slopes.swapaxes(1, 2)
            turns = (across @ np.linalg.solve(slopes @ across + _DAMPING, errors[off, :, None]))[
                ..., 0
            ]
            joints[left] += (
                turns / np.maximum(np.abs(turns).max(axis=1) / _LONGEST_STEP, 1)[:, None]
            )
        solved = np.ones(len(seeds), dtype=bool)
        solved[left] = False
        return joints, solved


def jacobians(frames: Array) -> Array:
    """(N, 6, n), the tool's linear and angular world velocity for each joint's."""
    a, b, c = frames[:, 1:HAND, :3, 2].transpose(2, 0, 1)
    x, y, z = (frames[:, HAND:, :3, 3] - frames[:, 1:HAND, :3, 3]).transpose(2, 0, 1)
    return np.stack([b * z - c * y, c * x - a * z, a * y - b * x, a, b, c], axis=1)


def downward(points: Array, yaws: Array | float) -> Array:
    """(..., 4, 4) tool poses at points (..., 3): Z straight down, and X at the heading `yaws`."""
    poses = np.zeros((*points.shape[:-1], 4, 4))
    cos, sin = np.cos(yaws), np.sin(yaws)
    poses[..., 0, 0], poses[..., 0, 1], poses[..., 1, 0], poses[..., 1, 1] = cos, sin, sin, -cos
    poses[..., 2, 2], poses[..., 3, 3], poses[..., :3, 3] = -1.0, 1.0, points
    return poses


def _errors(tools: Array, targets: Array) -> Array:
    """(N, 6), the shift and the turn from each tool pose to its target."""
    spin = targets[:, :3, :3] @ tools[:, :3, :3].swapaxes(1, 2)
    axes = spin[:, [2, 0, 1], [1, 2, 0]] - spin[:, [1, 2, 0], [2, 0, 1]]
    axes[:, 0] += 1e-12  # half a turn has no axis here, and must not pass for no turn
    sines = np.sqrt((axes * axes).sum(axis=1))
    angles = np.arctan2(sines, np.trace(spin, axis1=1, axis2=2) - 1)
    turns = axes * (_LEVER * angles / np.maximum(sines, 1e-300))[:, None]
    return np.hstack([targets[:, :3, 3] - tools[:, :3, 3], turns])
