"""Whether a picture shows an object where it was put. The arm may be in the way of much of it."""

from dataclasses import replace

import numpy as np

from aci_ext.body.motion.shape import turn
from aci_ext.body.vision.camera import is_sound, project
from aci_ext.body.vision.tracking import Thing
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame

_TOP = np.stack(np.meshgrid(*[np.linspace(-0.7, 0.7, 7)] * 2, [1.0]), axis=-1).reshape(-1, 3)
_TOLERANCE = 0.015  # metres of depth
_FEWEST, _MOST = 5, 300  # points
_MOSTLY, _HARDLY = 0.75, 0.1  # of the points that are not hidden


def shows(frame: Frame, pose: Array, thing: Thing) -> bool:
    """Whether it is surely there. `pose` (4, 4) is the camera's, as the last full look found it."""
    there, gone = _count(frame, pose, thing)
    return there >= max(_FEWEST, _MOSTLY * (there + gone))


def has_shifted(frame: Frame, pose: Array, thing: Thing) -> bool:
    """Whether some of it is surely no longer where it was seen."""
    there, gone = _count(frame, pose, thing)
    return gone >= max(_FEWEST, _HARDLY * (there + gone))


def _count(frame: Frame, pose: Array, thing: Thing) -> tuple[int, int]:
    """Of points on its upper side, those that show an object, and those that show past it."""
    if not is_sound(frame):
        return 0, 0
    bounds = thing.bounds
    points = (_TOP * bounds.half) @ turn(bounds.yaw).T + bounds.centre
    if thing.surface is not None:
        upper = thing.surface[thing.surface[:, 2] >= np.quantile(thing.surface[:, 2], 0.3)]
        points = upper[:: len(upper) // _MOST + 1]
    rows, columns, depths = project(replace(frame, pose=pose), points)
    beyond = frame.depth[rows, columns] - depths
    there = (np.abs(beyond) < _TOLERANCE) & (frame.instances[rows, columns] != 0)
    return int(there.sum()), int((~there & (beyond > -_TOLERANCE)).sum())
