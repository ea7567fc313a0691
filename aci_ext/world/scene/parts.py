"""Lids, drawers and buttons as plain data, for the simulators."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.mechanism import Mechanism


@dataclass(frozen=True)
class Drive:
    """A joint's drive, in metres or radians."""

    target: float
    stiffness: float
    damping: float
    max_force: float = np.inf


@dataclass(frozen=True, eq=False)
class Part:
    """What a simulator needs to know of a place's mechanism."""

    mechanism: Mechanism
    body: str  # prim paths
    joint: str
    stroke: float  # the joint's position at the end of the travel, which may be negative
    drive: Drive  # as authored
    shut: Array  # (4, 4), the body's pose at share 0

    def pose_at(self, share: float) -> Array:
        mechanism = self.mechanism
        return motion(mechanism.axis, mechanism.hinge, share * mechanism.travel) @ self.shut

    def share_at(self, pose: Array) -> float:
        """How far along its travel the body is at this pose (4, 4)."""
        mechanism = self.mechanism
        if mechanism.hinge is None:
            gone = (pose[:3, 3] - self.shut[:3, 3]) @ mechanism.axis
        else:
            moved = pose[:3, :3] @ self.shut[:3, :3].T
            sine = (moved - moved.T)[[2, 0, 1], [1, 2, 0]] @ mechanism.axis
            middle = mechanism.travel / 2
            beyond = np.arctan2(sine, np.trace(moved) - 1) - middle
            gone = middle + (beyond + np.pi) % (2 * np.pi) - np.pi
        return min(max(0.0, float(gone) / mechanism.travel), 1.0)


def motion(axis: Sequence[float], hinge: Sequence[float] | None, amount: float) -> Array:
    """(4, 4), a slide along the axis, or a turn about it through the hinge."""
    moved = np.eye(4)
    if hinge is None:
        moved[:3, 3] = amount * np.array(axis)
    else:
        cross = np.cross(np.eye(3), axis)
        moved[:3, :3] += np.sin(amount) * cross + (1 - np.cos(amount)) * cross @ cross
        moved[:3, 3] = hinge - moved[:3, :3] @ hinge
    return moved
