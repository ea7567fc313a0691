"""How far each lid and drawer stands open."""

from collections.abc import Iterable, Mapping
from itertools import product

import numpy as np

from aci_ext.body.motion.shape import Block
from aci_ext.body.vision.camera import measured, project, unproject
from aci_ext.body.vision.depth import noise_of
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.geometry import Array, Box, Mask
from aci_ext.interfaces.mechanism import Mechanism
from aci_ext.interfaces.robot import Frame

_TOP = np.array(list(product(*[np.linspace(0.12, 0.88, 9)] * 2, [1.0])))
_CORNERS = np.array(list(product((0.0, 1.0), repeat=3)))
_SKIN = 0.002
_FEWEST = 12  # points


def read_travel(
    frame: Frame, places: Iterable[Place], former: Mapping[str, float]
) -> dict[str, float]:
    """By name, from 0 for shut to 1 for open. One that does not show is left out."""
    parts = [(place, place.mechanism) for place in places if place.mechanism]
    shares: dict[str, float | None] = {}
    skin = _SKIN + noise_of(frame.depth[::24]) if parts else 0.0
    for place, part in parts:
        if part.kind == "lid" and place.extent:
            shares[place.name] = _lid(frame, part, place.extent, skin)
        elif part.kind == "drawer":
            shares[place.name] = _drawer(frame, part, former.get(place.name, 0.0), skin)
    return {name: share for name, share in shares.items() if share is not None}


def _lid(frame: Frame, lid: Mechanism, extent: Box, skin: float) -> float | None:
    """The share of the bin's mouth that the camera sees into."""
    points, bare = _shown(frame, _within(extent, _TOP))
    into = points[:, 2] < extent.high[2] + skin
    within = Block.of(lid.part).outside(points) < 2 * skin
    clear, covered = int((into | within & ~bare).sum()), int((within & bare & ~into).sum())
    return clear / (clear + covered) if clear + covered >= _FEWEST else None


def _drawer(frame: Frame, drawer: Mechanism, former: float, skin: float) -> float | None:
    """The handle is the foremost thing on its own track."""
    track = [drawer.slid(drawer.part, share) for share in np.linspace(-0.1, 1.1, 12).tolist()]
    rows, columns, _ = project(frame, np.vstack([_within(box, _CORNERS) for box in track]))
    if not len(rows):
        return None
    window = np.s_[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    down, across = np.nonzero(measured(frame.depth[window]) & (frame.instances[window] == 0))
    points = unproject(frame, down + rows.min(), across + columns.min())
    handle, axis = Block.of(drawer.part), np.array(drawer.axis)
    along = (points - handle.centre) @ axis
    on_track = handle.outside(points - along[:, None] * axis) < skin
    fronts = along[on_track & (points[:, 2] > handle.centre[2])] - np.abs(axis) @ handle.half
    fronts = np.sort(fronts[fronts < 1.1 * drawer.travel])
    if len(fronts) < _FEWEST:
        return None
    share = float(np.clip(fronts[-_FEWEST // 2] / drawer.travel, 0.0, 1.0))
    # With the handle hidden, that was some other part of the drawer.
    before = drawer.slid(drawer.part, former)
    points, _ = _shown(frame, _within(before, _TOP * (1, 1, 0.75)))
    left = (points[:, 2] < before.centre[2]).sum() > len(_TOP) / 4
    return share if left or share > former else None


def _within(box: Box, shares: Array) -> Array:
    points: Array = box.low + shares * np.subtract(box.high, box.low)
    return points


def _shown(frame: Frame, points: Array) -> tuple[Array, Mask]:
    """What the camera sees in the direction of these points, and which of that is no object."""
    rows, columns, _ = project(frame, points)
    known = measured(frame.depth[rows, columns])
    rows, columns = rows[known], columns[known]
    return unproject(frame, rows, columns), frame.instances[rows, columns] == 0
