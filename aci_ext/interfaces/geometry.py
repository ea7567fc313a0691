"""Geometry in the world frame: metres, Z up, quaternions as wxyz."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indexes = NDArray[np.intp]
Mask = NDArray[np.bool_]
Vec3 = tuple[float, float, float]


@dataclass(frozen=True)
class Box:
    """An axis-aligned box."""

    low: Vec3
    high: Vec3

    @property
    def centre(self) -> Vec3:
        (x0, y0, z0), (x1, y1, z1) = self.low, self.high
        return ((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2)

    def contains(self, point: Vec3 | Array, margin: float = 0.0) -> bool:
        return all(
            self.low[axis] - margin <= point[axis] <= self.high[axis] + margin for axis in range(3)
        )

    def overlaps(self, other: "Box") -> bool:
        return all(
            self.low[axis] < other.high[axis] and other.low[axis] < self.high[axis]
            for axis in range(3)
        )
