"""How far apart two objects' sides are, seen from above."""

import numpy as np

from aci_ext.interfaces.geometry import Array

BESIDE = 0.028  # metres between the sides of two things that are next to each other

_ANGLES = np.radians(np.arange(0, 360, 3))
_DIRECTIONS = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def turned(outline: Array, quaternion: Array) -> Array:
    """(V, 3) corners in a body's frame, as they lie about its centre in the world."""
    w, axis = quaternion[0], quaternion[1:]
    twice = 2 * np.cross(axis, outline)
    return outline + w * twice + np.cross(axis, twice)


def about_z(yaw: float) -> Array:
    return np.array([np.cos(yaw / 2), 0.0, 0.0, np.sin(yaw / 2)])


def gap(first: Array, second: Array) -> float:
    """Between the convex hulls of two (V, 3) sets of corners. Below zero where they overlap."""
    return float(
        ((first[:, :2] @ _DIRECTIONS).min(axis=0) - (second[:, :2] @ _DIRECTIONS).max(axis=0)).max()
    )
