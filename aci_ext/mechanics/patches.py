"""Smooth values between the nodes of a grid."""

import numpy as np

from aci_ext.interfaces.geometry import Array, Indexes, Mask


def corners(grid: np.ndarray) -> np.ndarray:
    """(4, R - 1, H - 1, ...), the nodes of each cell."""
    return np.array([grid[:-1, :-1], grid[1:, :-1], grid[:-1, 1:], grid[1:, 1:]])


class Patches:
    """Through values (R, H, V): quadratic among `sound` nodes, and bilinear elsewhere."""

    def __init__(self, values: Array, sound: Mask) -> None:
        first, along, up, last = corners(values)
        bends = [_bends(values, sound), _bends(values.swapaxes(0, 1), sound.T).swapaxes(0, 1)]
        # Of 1, u, v, uv, u^2 and v^2.
        terms = first, along - first - bends[0], up - first - bends[1], first - along - up + last
        self._terms = np.stack([*terms, *bends], axis=2)
        self._ends = np.array(first.shape[:2]) - 1e-6

    def at(self, places: Array) -> tuple[Array, tuple[Indexes, Indexes]]:
        """(N, V) at fractional indexes (N, 2), which are kept within the grid, and their cells."""
        places = np.fmin(np.fmax(places, 0.0), self._ends)
        cells = places.astype(np.intp)
        (i, j), (u, v) = cells.T, (places - cells).T
        powers = np.array([np.ones(len(u)), u, v, u * v, u * u, v * v]).T
        return (powers[:, None] @ self._terms[i, j])[:, 0], (i, j)


def _bends(values: Array, sound: Mask) -> Array:
    """Half the second derivative along the first axis, in each cell."""
    known, second = np.zeros((*sound.shape, 1)), np.zeros_like(values)
    known[1:-1, :, 0] = sound[:-2] & sound[1:-1] & sound[2:]
    second[1:-1] = np.diff(values, 2, axis=0)
    return corners(second * known).sum(axis=0) / (2 * np.maximum(corners(known).sum(axis=0), 1))
