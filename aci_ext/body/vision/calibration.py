"""Check the camera's pose against the places, whose true extents the body is told."""

from collections.abc import Sequence

import numpy as np

from aci_ext.body.vision.camera import Cloud
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.geometry import Array, Box

_MOST = 0.03  # metres; a larger error is not looked for
_LEAST = 0.002  # and a smaller one is not corrected
_AGREEMENT = 0.004  # between what two places show
_LAYER = 0.003
_FEWEST = 12  # points


def misplacement(cloud: Cloud, places: Sequence[Place], former: Array) -> Array:
    """(3,), how far the places appear from where they are; `former` unless two or more agree."""
    shifts = [_shift(cloud, place.extent, walled=place.final) for place in places if place.extent]
    agreed = former.copy()
    for axis, seen in enumerate(np.reshape(shifts, (-1, 3)).T):
        seen = seen[np.isfinite(seen)]
        near = seen[np.abs(seen - np.median(seen)) < _AGREEMENT / 2] if len(seen) else seen
        if len(near) >= 2:
            agreed[axis] = near.mean() if abs(near.mean()) > _LEAST else 0.0
    return agreed


def _shift(cloud: Cloud, extent: Box, *, walled: bool) -> Array:
    """Its floor gives the height, and opposite rims the middle. NaN for what does not show."""
    middle, half = np.array(extent.centre[:2]), np.subtract(extent.high, extent.low)[:2] / 2
    x, y, _ = cloud
    near = (abs(x - middle[0]) < half[0] + 1.5 * _MOST) & (
        abs(y - middle[1]) < half[1] + 1.5 * _MOST
    )
    points = cloud.compress(near, axis=1)
    across, heights = points[:2] - middle[:, None], points[2]
    central = np.abs(across) < 0.6 * half[:, None]
    shift = np.full(3, np.nan)

    floor = heights[central.all(axis=0)] - extent.low[2]
    floor = np.sort(floor[np.abs(floor) < _MOST])
    if len(floor) < _FEWEST or floor[len(floor) * 3 // 4] - floor[len(floor) // 4] > 1.5 * _LAYER:
        return shift
    shift[2] = floor[len(floor) // 2]
    on_rim = np.abs(heights - extent.high[2] - shift[2]) < _LAYER
    for axis in (0, 1) if walled else ():
        rim = across[axis, on_rim & central[1 - axis]]
        sides = [rim[np.abs(rim - side) < _MOST] for side in (-half[axis], half[axis])]
        if min(map(len, sides)) >= _FEWEST:
            shift[axis] = (np.median(sides[0]) + np.median(sides[1])) / 2
    return shift
