"""The space that the arm takes up, and how far that is from obstacles."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from aci_ext.body.motion.kinematics import HAND
from aci_ext.interfaces.geometry import Array, Box, Indexes, Mask, Vec3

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
    """(M, 12), a row for each block that is to be cleared by `margin`.

    A row has the centre, the half extents, the yaw's cosine and sine, the margin, and the half
    extents of the block's bounds along the world's axes, margin included.
    """
    rows = []
    for block in blocks:
        (x, y, z), cos, sin = block.half, math.cos(block.yaw), math.sin(block.yaw)
        reach = (abs(cos) * x + abs(sin) * y, abs(sin) * x + abs(cos) * y, z)
        rows.append((*block.centre, x, y, z, cos, sin, margin, *(r + margin for r in reach)))
    return np.array(rows).reshape(-1, 12)


def turn(yaw: float) -> Array:
    """(3, 3), a rotation about Z."""
    cos, sin = math.cos(yaw), math.sin(yaw)
    return np.array([[cos, -sin, 0.0], [sin, cos, 0.0], [0.0, 0.0, 1.0]])


class Shape:
    """The arm with its fingers `opening` apart, and what it carries, in the hand's frame."""

    def __init__(self, opening: float, payload: Block | None = None) -> None:
        self._opening, self._payload = opening, payload
        # How far the payload reaches from the grasp point.
        self.overhang = math.hypot(*payload.centre) + math.hypot(*payload.half) if payload else 0.0

    def gaps(self, frames: Array, blocks: Array, far: float) -> Array:
        """(N,), the least distance to any of `obstacles`' rows, less its margin, up to `far`.

        `frames` is (N, 8, 4, 4). A gap is never overstated: each is measured along the axes
        of the two boxes only.
        """
        gaps = np.full(len(frames), far)
        if not len(blocks):
            return gaps
        pose, part, block = self._near(frames, blocks, far)
        if not len(pose):
            return gaps
        parts, near = self._parts, blocks[block].T
        # From here on the last axis runs over the pairs, which keeps NumPy's inner loops long.
        placed = (
            (frames[pose, parts.frames[part], :3] @ parts.poses[part]).transpose(1, 2, 0).copy()
        )
        placed[:, 3] -= near[:3]
        (x, y, _), cos, sin = placed, near[6], near[7]
        placed[0], placed[1] = cos * x + sin * y, cos * y - sin * x
        axes, offset = placed[:, :3], placed[:, 3]
        spread, ours, theirs = np.abs(axes), parts.halves[part].T, near[3:6]
        separations = np.empty((3, 2, len(pose)))
        separations[:, 0] = np.abs(offset) - theirs - (spread * ours).sum(axis=1)
        separations[:, 1] = np.abs((axes * offset[:, None]).sum(axis=0)) - ours
        separations[:, 1] -= (spread * theirs[:, None]).sum(axis=0)
        np.minimum.at(gaps, pose, _distance(separations).max(axis=0) - parts.radii[part] - near[8])
        return gaps

    def covers(self, frames: Array, points: Array, margin: float) -> Mask:
        """(P,), which world points (P, 3) lie within `margin` of the arm at `frames` (8, 4, 4)."""
        parts, covered = self._parts, np.zeros(len(points), dtype=bool)
        lows, highs = (bound[0].T for bound in parts.bounds(frames[None]))
        # Most of what a camera shows is nowhere near the arm.
        x, y, z = points.T
        (x0, y0, _), (x1, y1, _) = lows.min(axis=0) - margin, highs.max(axis=0) + margin
        beside = np.flatnonzero((x > x0) & (x < x1) & (y > y0) & (y < y1))
        heights = z[beside]
        for part, pose in enumerate(frames[parts.frames] @ parts.poses):
            level = beside[(heights > lows[part, 2] - margin) & (heights < highs[part, 2] + margin)]
            if len(level):
                outside = np.abs((points[level] - pose[:3, 3]) @ pose[:3, :3]) - parts.halves[part]
                covered[level[_distance(outside.T) < parts.radii[part] + margin]] = True
        return covered

    @cached_property
    def _parts(self) -> "_Parts":
        return _Parts(self._opening, self._payload)

    def _near(self, frames: Array, blocks: Array, far: float) -> tuple[Indexes, Indexes, Indexes]:
        """Each pose, part and block whose bounds come within `far` of each other."""
        low, high = self._parts.bounds(frames)
        centres, reach = blocks[:, :3].T, blocks[:, 9:].T + far
        floor, ceiling = centres - reach, centres + reach
        ever = (low.min(axis=0)[..., None] < ceiling[:, None]) & (
            high.max(axis=0)[..., None] > floor[:, None]
        )
        part, block = np.nonzero(ever[0] & ever[1] & ever[2])
        now = (low.take(part, axis=2) < ceiling[:, block]) & (
            high.take(part, axis=2) > floor[:, block]
        )
        pose, pair = np.nonzero(now[:, 0] & now[:, 1] & now[:, 2])
        return pose, part[pair], block[pair]


class _Parts:
    """A shape's P boxes, as arrays."""

    def __init__(self, opening: float, payload: Block | None) -> None:
        parts = list(_LINKS)
        for (thickness, start, end), side in product(_FINGER, (1, -1)):
            centre = (0.0, side * (opening + thickness) / 2, (start + end) / 2)
            parts.append((HAND, centre, (FINGER_HALF_WIDTH, thickness / 2, (end - start) / 2), 0.0))
        if payload is not None:
            parts.append((HAND, payload.centre, payload.half, 0.0))
        self.frames, centres, self.halves, self.radii = map(np.array, zip(*parts, strict=True))
        self.poses = np.zeros((len(parts), 4, 4))
        self.poses[:] = np.eye(4)
        self.poses[:, :3, 3] = centres
        if payload is not None:
            self.poses[-1, :3, :3] = turn(payload.yaw)
        # A part's centre is linear in one row of its frame, and its extent in that row's sizes.
        self._centres, self._extents = np.zeros((2, 8 * 4, len(parts)))
        rows, each = 4 * self.frames + np.arange(4)[:, None], np.arange(len(parts))
        self._centres[rows, each] = self.poses[:, :, 3].T
        self._extents[rows[:3], each] = (
            (np.abs(self.poses[:, :3, :3]) * self.halves[:, None]).sum(2).T
        )

    def bounds(self, frames: Array) -> tuple[Array, Array]:
        """The low and high corners (N, 3, P) of each part's bounds along the world's axes."""
        rows = frames[:, :, :3].swapaxes(1, 2).reshape(-1, 8 * 4)
        centres, extents = rows @ self._centres, np.abs(rows) @ self._extents + self.radii
        shape = (len(frames), 3, len(self.radii))
        return (centres - extents).reshape(shape), (centres + extents).reshape(shape)


def _distance(separations: Array) -> Array:
    """From the separations along three axes (3, ...); the negative depth where they overlap."""
    widest = separations.max(axis=0)
    apart = np.sqrt((np.maximum(separations, 0.0) ** 2).sum(axis=0))
    return np.where(widest > 0, apart, widest)
