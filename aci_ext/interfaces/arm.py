"""What is known of an arm, as plain data.

An arm of n joints has n + 2 frames: the base, each link, and the tool. A link turns about its Z.
"""

from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from operator import mul

import numpy as np

from aci_ext.interfaces.geometry import Array, Indexes, Vec3


@dataclass(frozen=True)
class Gripper:
    """Two fingers, in metres, in the tool's frame.

    That frame stands at the grasp point, between the pads: Z out of the palm, Y along the stroke.
    """

    max_opening: float
    min_opening: float  # some fingers do not meet
    reach: float  # of the fingertips beyond the grasp point, at the most
    finger_length: float  # from the fingertips to the palm
    finger_width: float  # at the tip, along X
    finger_thickness: float  # at the tip, along Y
    palm: Vec3  # half extents
    force: float  # newtons on each finger
    speed: float  # metres of opening a second


@dataclass(frozen=True, eq=False)
class Boxes:
    """P rounded boxes, each fixed in one of an arm's frames."""

    frames: Indexes  # (P,)
    poses: Array  # (P, 4, 4)
    halves: Array  # (P, 3), without the radius
    radii: Array  # (P,)

    @classmethod
    def aligned(cls, frame: int, rows: Array) -> "Boxes":
        """Sharp boxes along a frame's axes, from (P, 6) centres and half extents."""
        poses = np.tile(np.eye(4), (len(rows), 1, 1))
        poses[:, :3, 3] = rows[:, :3]
        return cls(np.full(len(rows), frame), poses, rows[:, 3:], np.zeros(len(rows)))

    def __add__(self, other: "Boxes") -> "Boxes":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Boxes(*map(np.concatenate, pairs))

    def __getitem__(self, chosen: np.ndarray) -> "Boxes":
        return Boxes(*(values[chosen] for values in vars(self).values()))


@dataclass(frozen=True, eq=False)
class Stroke:
    """The fingers' m joints move together, evenly from `shut` to `wide`."""

    joints: tuple[str, ...]
    shut: Array  # (m,)
    wide: Array
    openings: Array  # (K,), between the pads, at even steps of the stroke
    boxes: Array  # (K, F, 6), centres and half extents round the fingers, in the tool's frame

    def positions(self, opening: float) -> Array:
        """(m,), the joints for an opening."""
        return self.shut + self._share(opening) * (self.wide - self.shut)

    def opening(self, positions: Array | list[float]) -> float:
        weights, offset = self._gauge
        return _interpolated(sum(map(mul, weights, positions)) - offset, *self._table)

    def boxes_at(self, opening: float) -> Array:
        """(F, 6)."""
        place = self._share(opening) * (len(self.openings) - 1)
        step = min(int(place), len(self.openings) - 2)
        return self.boxes[step] + (place - step) * (self.boxes[step + 1] - self.boxes[step])

    def _share(self, opening: float) -> float:
        return _interpolated(opening, *reversed(self._table))

    @cached_property
    def _table(self) -> tuple[list[float], list[float]]:
        """Shares of the stroke, and their openings."""
        return np.linspace(0.0, 1.0, len(self.openings)).tolist(), self.openings.tolist()

    @cached_property
    def _gauge(self) -> tuple[list[float], float]:
        weights = 1 / ((self.wide - self.shut) * len(self.joints))
        return weights.tolist(), float(weights @ self.shut)


def _interpolated(x: float, xs: list[float], ys: list[float]) -> float:
    """As `np.interp`, which is slow for one number at every control step."""
    if x <= xs[0] or x >= xs[-1]:
        return ys[0] if x <= xs[0] else ys[-1]
    n = bisect(xs, x, 1, len(xs) - 1)
    return float((ys[n] - ys[n - 1]) / (xs[n] - xs[n - 1]) * (x - xs[n - 1]) + ys[n - 1])


@dataclass(frozen=True, eq=False)
class ArmModel:
    """Radians, metres, kilograms and newton-metres. Vectors run from the base to the hand."""

    joints: tuple[str, ...]
    offsets: Array  # (n + 1, 4, 4), each link at zero, and then the tool, in the frame before it
    lower: Array
    upper: Array
    speeds: Array
    efforts: Array
    inertias: Array  # of all that each joint turns, with the arm stretched out
    masses: Array  # the last link's includes the fingers'
    centres: Array  # (n, 3), of mass
    boxes: Boxes  # round all but the fingers
    gripper: Gripper
    stroke: Stroke
    home: Array | None = None  # if one was given; the arm's postures then resemble it
    payload: float | None = None  # if one was given

    @property
    def all_joints(self) -> tuple[str, ...]:
        """The order of a robot's readings and targets."""
        return self.joints + self.stroke.joints

    def boxes_with_fingers(self, opening: float) -> Boxes:
        return self.boxes + Boxes.aligned(len(self.joints) + 1, self.stroke.boxes_at(opening))
