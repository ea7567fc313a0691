"""Find and describe objects, from RGB-D and instance masks alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from aci_ext.body.motion.shape import Block
from aci_ext.body.vision.camera import Indexes, measured, unproject
from aci_ext.body.vision.colours import name_colour
from aci_ext.interfaces.appearance import SIZES
from aci_ext.interfaces.body import Attributes
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame

_FEWEST_PIXELS = 4
_SKIN = 0.004  # points this near to the highest belong to the top face
_ANGLES = np.radians(np.arange(0.0, 180.0, 2.0))
_DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SQUARENESS = 1.2  # widest over narrowest: 1 for a disc, and 1.41 for a square
_RING = 3  # pixels around an object that show what it stands on


@dataclass(frozen=True)
class Sighting:
    """One object in one frame."""

    attributes: Attributes
    bounds: Block  # the tightest upright box around it
    surface: Array | None = None  # (N, 3) world points, to find grasps on an irregular shape

    @property
    def is_sound(self) -> bool:
        numbers = (*self.bounds.centre, *self.bounds.half, self.bounds.yaw)
        return math.isfinite(sum(numbers)) and min(self.bounds.half) >= 0


class Vision(Protocol):
    """What `body.vision` must name. It is built with no arguments."""

    def see(self, frame: Frame) -> Sequence[Sighting]: ...


class DepthVision:
    """Measures each mask's points. Cubes and cylinders are taken to stand upright."""

    def see(self, frame: Frame) -> Sequence[Sighting]:
        rows, columns = np.divmod(np.flatnonzero(frame.instances != 0), frame.instances.shape[1])
        known = measured(frame.depth[rows, columns])
        rows, columns = rows[known], columns[known]
        instances = frame.instances[rows, columns]
        sightings = []
        for instance in np.unique(instances).tolist():
            own = instances == instance
            if own.sum() >= _FEWEST_PIXELS:
                label = frame.labels.get(instance, "")
                sightings.append(_describe(frame, rows[own], columns[own], label))
        return sightings


def _describe(frame: Frame, rows: Indexes, columns: Indexes, label: str) -> Sighting:
    points, pixels = unproject(frame, rows, columns), frame.rgb[rows, columns]
    # A mask that spills over the object's edge picks up points far behind it.
    distances = np.linalg.norm(points - np.median(points, axis=0), axis=1)
    kept = distances <= (6.0 if label else 3.0) * np.median(distances)
    points, pixels = points[kept], pixels[kept]

    heights = points[:, 2]
    on_top = heights > np.sort(heights)[-1 - len(heights) // 20] - _SKIN
    top = float(heights.max() if label else np.median(heights[on_top]))
    bottom = min(_support(frame, rows, columns), float(heights.min()) + _SKIN, top - _SKIN)

    along = points[on_top | (heights > bottom + _SKIN), :2] @ _DIRECTIONS
    low, high = along.min(axis=0), along.max(axis=0)
    widths, quarter = high - low, len(_ANGLES) // 2
    first = int((widths[:quarter] * widths[quarter:]).argmin())
    sides = [first, first + quarter]
    x, y = (_DIRECTIONS[:, sides] @ (low + high)[sides] / 2).tolist()
    length, width = widths[sides].tolist()

    colour = name_colour(pixels if label else pixels[on_top], maybe_grey=bool(label))
    attributes = {"colour": colour} if colour else {}
    if label:
        attributes["label"] = label
    else:
        attributes["shape"] = "cube" if widths.max() > _SQUARENESS * widths.min() else "cylinder"
        attributes["size"] = _size(top - bottom, max(length, width))
        length = width = SIZES[attributes["size"]]
        bottom = top - length
    half = (length / 2, width / 2, (top - bottom) / 2)
    bounds = Block((x, y, (top + bottom) / 2), half, float(_ANGLES[first]))
    return Sighting(attributes, bounds, points if label else None)


def _support(frame: Frame, rows: Indexes, columns: Indexes) -> float:
    """The height of the background around a mask; inf if none shows."""
    top, left = max(rows.min() - _RING, 0), max(columns.min() - _RING, 0)
    window = np.s_[top : rows.max() + _RING + 1, left : columns.max() + _RING + 1]
    near_rows, near_columns = np.nonzero(
        (frame.instances[window] == 0) & measured(frame.depth[window])
    )
    if not len(near_rows):
        return np.inf
    return float(np.median(unproject(frame, near_rows + top, near_columns + left)[:, 2]))


def _size(height: float, width: float) -> str:
    """Height decides, since occlusion spares it, unless the object stands on another."""
    extent = height if any(abs(height - edge) < _SKIN for edge in SIZES.values()) else width
    return min(SIZES, key=lambda name: abs(SIZES[name] - extent))
