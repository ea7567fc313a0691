"""The inside of a bin of any shape, for the referee."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aci_ext.interfaces.geometry import Array, Vec3
from aci_ext.world.scene.solids import Shape, surface_points

_CELL = 0.005
_MOST_CELLS = 400  # along a side


@dataclass(frozen=True, eq=False)
class Hollow:
    """The height of a bin's upper side on a grid; NaN beside it."""

    corner: Array  # (2,)
    cell: float
    heights: Array
    rim: float

    @classmethod
    def of(cls, shapes: Sequence[Shape], rim: float) -> "Hollow":
        corners = np.concatenate([shape.triangles.reshape(-1, 3) for shape in shapes])
        corner, size = corners.min(axis=0)[:2], np.ptp(corners, axis=0)[:2]
        cell = max(_CELL, float(size.max()) / _MOST_CELLS)
        points = surface_points(shapes, 0.7 * cell)
        heights = np.full((size / cell).astype(int) + 2, np.nan)
        np.fmax.at(heights, tuple(((points[:, :2] - corner) / cell).astype(int).T), points[:, 2])
        return cls(corner, cell, heights, rim)

    def lies_under(self, point: Vec3) -> bool:
        """Whether the point is over the floor or a sloping side, and not over the rim."""
        row, column = ((point[:2] - self.corner) // self.cell).astype(int).tolist()
        if not (0 <= row < self.heights.shape[0] and 0 <= column < self.heights.shape[1]):
            return False
        return bool(self.heights[row, column] < min(point[2], self.rim - _CELL))
