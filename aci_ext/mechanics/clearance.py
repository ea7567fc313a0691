"""How far an arm is from itself, and from the floor."""

import numpy as np

from aci_ext.interfaces.arm import Boxes
from aci_ext.interfaces.geometry import Array, Indexes

_APART = 3  # joints between two links that can be told to keep apart; nearer ones have limits
_FAR = 0.05


class SelfClearance:
    """Boxes that already meet at the frames `rest` (n + 2, 4, 4) are built so, and do not count."""

    def __init__(self, boxes: Boxes, rest: Array) -> None:
        self._boxes = boxes
        self._bounds = np.linalg.norm(boxes.halves, axis=1) + boxes.radii
        links = np.minimum(boxes.frames, len(rest) - 2)  # the tool is part of the last link
        first, second = np.nonzero(links[:, None] + _APART <= links)
        apart = self._pair_gaps(rest[None], first, second)[0] > 0.005
        self._pairs = first[apart], second[apart]

    def gaps(self, frames: Array) -> Array:
        """(N,), never overstated, for frames (N, n + 2, 4, 4)."""
        return self._pair_gaps(frames, *self._pairs).min(axis=1, initial=_FAR)

    def _pair_gaps(self, frames: Array, first: Indexes, second: Indexes) -> Array:
        boxes = self._boxes
        placed = frames[:, boxes.frames] @ boxes.poses
        centres = placed[..., :3, 3]
        gaps = np.linalg.norm(centres[:, first] - centres[:, second], axis=2)
        gaps -= self._bounds[first] + self._bounds[second]
        pose, pair = np.nonzero(gaps < _FAR)
        a, b = first[pair], second[pair]
        ways = [
            _separation(placed[pose, one], boxes.halves[one], placed[pose, two], boxes.halves[two])
            for one, two in ((a, b), (b, a))
        ]
        gaps[pose, pair] = np.maximum(*ways) - boxes.radii[a] - boxes.radii[b]
        return np.minimum(gaps, _FAR)


def lowest(boxes: Boxes, frames: Array) -> Array:
    """(N,), the height of the lowest point of all that the second joint moves."""
    boxes = boxes[boxes.frames >= 2]
    rows = (frames[:, boxes.frames, 2, None] @ boxes.poses)[:, :, 0]
    return (rows[..., 3] - (np.abs(rows[..., :3]) * boxes.halves).sum(axis=2) - boxes.radii).min(1)


def distance(separations: Array) -> Array:
    """From the separations along three axes (3, ...); the negative depth where they overlap."""
    widest = separations.max(axis=0)
    apart = np.sqrt((np.maximum(separations, 0.0) ** 2).sum(axis=0))
    return np.where(widest > 0, apart, widest)


def _separation(ours: Array, our_halves: Array, theirs: Array, their_halves: Array) -> Array:
    """Between pairs of boxes, measured along the first's axes."""
    axes = ours[:, :3, :3].swapaxes(1, 2)
    offsets = np.abs(axes @ (theirs[:, :3, 3:] - ours[:, :3, 3:]))
    spreads = np.abs(axes @ theirs[:, :3, :3]) @ their_halves[..., None]
    return distance(((offsets - spreads)[..., 0] - our_halves).T)
