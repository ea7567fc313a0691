"""Quick tests of a picture against what is believed, far cheaper than seeing all anew."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from aci_ext.body.motion.shape import Block, turn
from aci_ext.body.vision.camera import measured, project, unproject
from aci_ext.body.vision.depth import noise_of
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame

_CORE = np.array(list(product((-0.5, 0.0, 0.5), (-0.5, 0.0, 0.5), (-0.3, 0.2, 0.7))))
_PAST, _OUTSIDE = 0.006, 0.008  # metres, beside the noise
_MANY = 0.2  # of a thing's points
_SAMPLES, _FEWEST = 40, 8
_STIR = 0.015  # metres of depth
_STIRRED = 4, 12  # pixels: of every 64th depth, and of the masks


def has_gone(frame: Frame, bounds: Block, surface: Array | None) -> bool:
    """Whether the camera sees through where a thing should be."""
    points, past = (_CORE * bounds.half) @ turn(bounds.yaw).T + bounds.centre, _PAST
    if surface is not None:
        points, past = surface[:: len(surface) // _SAMPLES + 1], 2.5 * _PAST
    rows, columns, depths = project(frame, points)
    shown = frame.depth[rows, columns]
    through = measured(shown) & (shown > depths + past)
    if surface is None:  # what shows there, if it is not in front, must be an object
        through &= frame.instances[rows, columns] == 0
    return bool(through.sum() > _MANY * len(points) * (1 if surface is None else 2))


def strays(frame: Frame, known: Iterable[Block]) -> list[Array]:
    """A point (3,) on each object in the picture that is not within any of these bounds."""
    sparse = frame.instances[::2, ::2]
    rows, columns = 2 * np.array(np.divmod(np.flatnonzero(sparse != 0), sparse.shape[1]))
    ranged = measured(frame.depth[rows, columns])
    rows, columns, known = rows[ranged], columns[ranged], list(known)
    instances, margin = frame.instances[rows, columns], _OUTSIDE + 2 * noise_of(frame.depth[::24])
    found = []
    for instance in np.unique(instances).tolist():
        own = np.flatnonzero(instances == instance)
        if len(own) >= _FEWEST:
            own = own[:: len(own) // _SAMPLES + 1]
            points = unproject(frame, rows[own], columns[own])
            if all((bounds.outside(points) > margin).mean() > _MANY for bounds in known):
                found.append(np.median(points, axis=0))
    return found


def is_still(before: Frame, after: Frame) -> bool:
    """Whether nothing has moved between two pictures."""
    if before.depth.shape != after.depth.shape:
        return False
    one, other = before.depth[::8, ::8], after.depth[::8, ::8]
    known = measured(one) & measured(other)
    steps = np.abs(one[known] - other[known]) / np.maximum(one[known], 1.0) ** 2
    stirred = (steps > _STIR + 6 * np.median(steps)).sum() if len(steps) else 0
    shifted = ((before.instances != 0) != (after.instances != 0)).sum()
    return bool(stirred < _STIRRED[0] and shifted < _STIRRED[1])
