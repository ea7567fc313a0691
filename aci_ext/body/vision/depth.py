"""How noisy a depth image is, and the same image with less of that noise."""

import numpy as np
from numpy.typing import NDArray

Depths = NDArray[np.float32]

QUIET = 0.0005  # metres of noise that need no filtering


def noise_of(depth: Depths) -> float:
    """One standard deviation, from how far each pixel is from the line through two near it."""
    with np.errstate(invalid="ignore"):
        bends = np.abs(depth[:, :-4] + depth[:, 4:] - 2 * depth[:, 2:-2])
    bends = bends[np.isfinite(bends)]
    return float(np.median(bends)) / (0.6745 * 6**0.5) if len(bends) else 0.0


def filtered(depth: Depths, stride: int) -> Depths:
    """Every `stride`th row and column, each a median of five across and then five down."""
    padded = np.pad(np.where(depth > 0, depth, np.float32(np.inf)), 2, mode="edge")
    height, width = depth.shape
    across = _median(*(padded[:, n : n + width : stride] for n in range(5)))
    return _median(*(across[n : n + height : stride] for n in range(5)))


def _median(a: Depths, b: Depths, c: Depths, d: Depths, e: Depths) -> Depths:
    low = np.maximum(np.minimum(a, b), np.minimum(c, d))
    high = np.minimum(np.maximum(a, b), np.maximum(c, d))
    return np.maximum(np.minimum(low, high), np.minimum(np.maximum(low, high), e))
