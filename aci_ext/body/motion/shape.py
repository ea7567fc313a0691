"""The space that the arm takes up, and how far that is from obstacles."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from aci_ext.body.motion.kinematics import HAND
from aci_ext.interfaces.geometry import Array, Box, Vec3

FINGER_REACH = 0.009  # of the fingertips, beyond the grasp point
FINGER_HALF_WIDTH = 0.0105

# Rounded boxes that enclose the links: frame, centre, half extents, radius.
_Part = tuple[int, Vec3, Vec3, float]
_LINKS: tuple[_Part, ...] = (
    (0, (0.0, -0.027, -0.095), (0.0, 0.028, 0.095), 0.063),
    (1, (0.0, 0.0, 0.0), (0.0, 0.0, 0.075), 0.065),  # shoulder
    (1, (0.0, -0.11, 0.027), (0.0, 0.11, 0.028), 0.063),
    (2, (0.041, 0.025, -0.035), (0.042, 0.025, 0.035), 0.058),
    (3, (0.0, 0.0, 0.0), (0.0, 0.0, 0.07), 0.06),  # elbow
    (3, (-0.041, 0.035, 0.025), (0.042, 0.035, 0.025), 0.058),
    (4, (0.0, 0.0, -0.26), (0.0, 0.0, 0.055), 0.06),
    (4, (0.0, 0.042, -0.15), (0.0, 0.028, 0.05), 0.04),
    (4, (0.0, 0.07, -0.05), (0.0, 0.003, 0.05), 0.04),
    (4, (0.0, 0.045, 0.0), (0.0, 0.045, 0.0), 0.05),  # wrist
    (5, (0.044, 0.0, -0.005), (0.044, 0.0, 0.016), 0.05),
    (6, (0.0, 0.0, 0.03), (0.0, 0.0, 0.065), 0.047),
    (HAND, (0.0, 0.0, -0.0729), (0.031, 0.103, 0.0355), 0.0),  # palm
)
# A finger's tip and root: thickness, and its span along the hand's Z axis.
_FINGER = ((0.013, -0.009, FINGER_REACH), (0.025, -0.045, -0.009))


@dataclass(frozen=True)
class Block:
    """An upright box, turned by `yaw` about the vertical."""

    centre: Vec3
    half: Vec3
    yaw: float = 0.0

    @classmethod
    def of(cls, box: Box) -> "Block":
        (x0, y0, z0), (x1, y1, z1) = box.low, box.high
        return cls(box.centre, ((x1 - x0) / 2, (y1 - y0) / 2, (z1 - z0) / 2))

    @property
    def top(self) -> float:
        return self.centre[2] + self.half[2]

    @property
    def bottom(self) -> float:
        return self.centre[2] - self.half[2]


def obstacles(blocks: Sequence[Block], margin: float) -> Array:
    """(M, 8), a row for each block: centre, half extents, yaw, and the gap to keep from it."""
    return np.array([(*b.centre, *b.half, b.yaw, margin) for b in blocks]).reshape(-1, 8)


def turn(yaws: Array) -> Array:
    """(N, 3, 3), rotations about Z."""
    rotations = np.zeros((len(yaws), 3, 3))
    rotations[:, 0, 0] = rotations[:, 1, 1] = np.cos(yaws)
    rotations[:, 1, 0] = np.sin(yaws)
    rotations[:, 0, 1] = -rotations[:, 1, 0]
    rotations[:, 2, 2] = 1.0
    return rotations


class Shape:
    """The arm with its fingers `opening` apart, and what it carries, in the hand's frame."""

    def __init__(self, opening: float, payload: Block | None = None) -> None:
        parts = list(_LINKS)
        for (thickness, start, end), side in product(_FINGER, (1, -1)):
            centre = (0.0, side * (opening + thickness) / 2, (start + end) / 2)
            parts.append((HAND, centre, (FINGER_HALF_WIDTH, thickness / 2, (end - start) / 2), 0.0))
        if payload is not None:
            parts.append((HAND, payload.centre, payload.half, 0.0))
        self._frames, centres, self._halves, self._radii = map(np.array, zip(*parts, strict=True))
        self._local = np.tile(np.eye(4), (len(parts), 1, 1))
        self._local[:, :3, 3] = centres
        self.overhang = 0.0  # how far the payload reaches from the grasp point
        if payload is not None:
            self._local[-1, :3, :3] = turn(np.array([payload.yaw]))[0]
            self.overhang = math.hypot(*payload.centre) + math.hypot(*payload.half)

    def gaps(self, frames: Array, blocks: Array, far: float) -> Array:
        """(N,), the least distance to any of `obstacles`' rows, less its margin, up to `far`.

        `frames` is (N, 8, 4, 4). A gap is never overstated: each is measured along the axes
        of the two boxes only.
        """
        gaps = np.full(len(frames), far)
        if not len(blocks):
            return gaps
        placed = frames[:, self._frames] @ self._local
        centres, axes = placed[..., :3, 3], placed[..., :3, :3]
        part, block = self._near_pairs(centres, axes, blocks, far)
        if not len(part):
            return gaps
        near = blocks[block]
        into_block = turn(-near[:, 6])
        offset = into_block @ (centres[:, part] - near[:, :3])[..., None]
        relative = into_block @ axes[:, part]
        spread = np.abs(relative)
        ours, theirs = self._halves[part, :, None], near[:, 3:6, None]
        along_theirs = np.abs(offset) - theirs - spread @ ours
        along_ours = (
            np.abs(relative.swapaxes(2, 3) @ offset) - ours - spread.swapaxes(2, 3) @ theirs
        )
        apart = np.maximum(_distance(along_theirs[..., 0]), _distance(along_ours[..., 0]))
        return np.minimum(gaps, (apart - self._radii[part] - near[:, 7]).min(axis=1))

    def covers(self, frames: Array, points: Array, margin: float) -> Array:
        """(P,), which world points (P, 3) lie within `margin` of the arm at `frames` (8, 4, 4)."""
        placed = frames[self._frames] @ self._local
        reach = self._extents(placed[:, :3, :3])[:, 2] + margin
        covered = np.zeros(len(points), dtype=bool)
        for part, pose in enumerate(placed):
            level = np.flatnonzero(np.abs(points[:, 2] - pose[2, 3]) < reach[part])
            outside = np.abs((points[level] - pose[:3, 3]) @ pose[:3, :3]) - self._halves[part]
            covered[level[_distance(outside) < self._radii[part] + margin]] = True
        return covered

    def _extents(self, axes: Array) -> Array:
        """(..., parts, 3), the half extents of each part's bounds along the world's axes."""
        return (np.abs(axes) @ self._halves[..., None])[..., 0] + self._radii[:, None]

    def _near_pairs(
        self, centres: Array, axes: Array, blocks: Array, far: float
    ) -> tuple[Array, ...]:
        """The parts and blocks whose bounds come within `far` of each other at any time."""
        extent = self._extents(axes)
        low, high = (centres - extent).min(axis=0), (centres + extent).max(axis=0)
        size = (np.abs(turn(blocks[:, 6])) @ blocks[:, 3:6, None])[..., 0]
        size += blocks[:, 7:] + far
        overlap = (low[:, None] < blocks[:, :3] + size) & (high[:, None] > blocks[:, :3] - size)
        return np.nonzero(overlap.all(axis=2))


def _distance(separations: Array) -> Array:
    """From the separations along three axes (..., 3); the negative depth where they overlap."""
    x, y, z = separations[..., 0], separations[..., 1], separations[..., 2]
    widest = np.maximum(np.maximum(x, y), z)
    apart = np.sqrt(np.maximum(x, 0) ** 2 + np.maximum(y, 0) ** 2 + np.maximum(z, 0) ** 2)
    return np.where(widest > 0, apart, widest)
