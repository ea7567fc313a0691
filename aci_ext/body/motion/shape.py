"""The space that the arm takes up, and how far that is from obstacles."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aci_ext.interfaces.arm import ArmModel, Boxes
from aci_ext.interfaces.geometry import Array, Box, Indexes, Mask, Vec3
from aci_ext.mechanics.clearance import distance, lowest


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

    def beyond(self, point: Sequence[float] | Array) -> float:
        """How far a point is outside its footprint, seen from above; negative within."""
        x, y = point[0] - self.centre[0], point[1] - self.centre[1]
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        x, y = abs(x * cos + y * sin) - self.half[0], abs(y * cos - x * sin) - self.half[1]
        return math.hypot(x, y) if min(x, y) > 0 else max(x, y)

    def is_over(self, other: "Block") -> bool:
        """Whether the middle of either is within the other's footprint."""
        return min(self.beyond(other.centre), other.beyond(self.centre)) < 0

    def outside(self, points: Array) -> Array:
        """(N,), how far points (N, 3) are beyond its faces, at the most."""
        return (np.abs((points - self.centre) @ turn(self.yaw)) - self.half).max(axis=1)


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

    def __init__(self, arm: ArmModel, opening: float, payload: Block | None = None) -> None:
        self._arm, self._opening, self._payload = arm, opening, payload
        # How far the payload reaches from the grasp point.
        self.overhang = math.hypot(*payload.centre) + math.hypot(*payload.half) if payload else 0.0

    def gaps(self, frames: Array, blocks: Array, far: float) -> Array:
        """(N,), the least distance to any of `obstacles`' rows, less its margin, up to `far`.

        `frames` is (N, n + 2, 4, 4). A gap is never overstated: each is measured along the axes
        of the two boxes only.
        """
        gaps = np.full(len(frames), far)
        if len(blocks):
            np.minimum.at(gaps, *self._pair_gaps(frames, blocks, far))
        return gaps

    def intrusions(self, frames: Array, blocks: Array) -> Array:
        """(N,), how deep each part is within each obstacle's margin, all added up."""
        pose, gaps = self._pair_gaps(frames, blocks, 0.0)
        return np.bincount(pose, np.maximum(-gaps, 0.0), len(frames)).astype(float)

    def covers(self, frames: Array, points: Array, margin: float) -> Mask:
        """(P,), which world points (P, 3) lie within `margin` of the arm and its base.

        The fingers count wherever they could be.
        """
        centres, halves = np.split(self._arm.stroke.boxes, 2, axis=2)
        low, high = (centres - halves).min(axis=0), (centres + halves).max(axis=0)
        swept = Boxes.aligned(len(frames) - 1, np.hstack([low + high, high - low]) / 2)
        parts = _Parts(self._arm.boxes + swept, len(frames))
        covered = np.zeros(len(points), dtype=bool)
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
                covered[level[distance(outside.T) < parts.radii[part] + margin]] = True
        return covered

    def lowest(self, frames: Array) -> Array:
        """(N,), the height of the arm's lowest point, its payload apart."""
        return lowest(self._arm.boxes_with_fingers(self._opening), frames)

    @cached_property
    def _parts(self) -> "_Parts":
        """All that moves."""
        boxes, tool = self._arm.boxes_with_fingers(self._opening), len(self._arm.offsets)
        if payload := self._payload:
            boxes += Boxes.aligned(tool, np.array([[*payload.centre, *payload.half]]))
            boxes.poses[-1, :3, :3] = turn(payload.yaw)
        return _Parts(boxes[boxes.frames > 0], tool + 1)

    def _pair_gaps(self, frames: Array, blocks: Array, far: float) -> tuple[Indexes, Array]:
        """The pose and the gap of each part and block that come near each other."""
        pose, part, block = self._near(frames, blocks, far)
        if not len(pose):
            return pose, np.empty(0)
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
        return pose, distance(separations).max(axis=0) - parts.radii[part] - near[8]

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

    def __init__(self, boxes: Boxes, frame_count: int) -> None:
        self.frames, self.poses = boxes.frames, boxes.poses
        self.halves, self.radii = boxes.halves, boxes.radii
        # A part's centre is linear in one row of its frame, and its extent in that row's sizes.
        self._centres, self._extents = np.zeros((2, frame_count * 4, len(self.frames)))
        rows, each = 4 * self.frames + np.arange(4)[:, None], np.arange(len(self.frames))
        self._centres[rows, each] = self.poses[:, :, 3].T
        self._extents[rows[:3], each] = (
            (np.abs(self.poses[:, :3, :3]) * self.halves[:, None]).sum(2).T
        )

    def bounds(self, frames: Array) -> tuple[Array, Array]:
        """The low and high corners (N, 3, P) of each part's bounds along the world's axes."""
        rows = frames[:, :, :3].swapaxes(1, 2).reshape(-1, len(self._centres))
        centres, extents = rows @ self._centres, np.abs(rows) @ self._extents + self.radii
        shape = (len(frames), 3, len(self.radii))
        return (centres - extents).reshape(shape), (centres + extents).reshape(shape)
