"""Meshes as convex pieces, which are all that MuJoCo can collide with."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.world.scene.solids import Shape

if TYPE_CHECKING:
    from scipy.spatial import ConvexHull

MAX_PIECES = 1000
SKIN = 0.003  # metres; the thickness given to a face
_DENT = 0.002  # a hollow shallower than this does not count
_PROBES = 500


@lru_cache(maxsize=1024)
def convex_pieces(shape: Shape) -> tuple[Array, ...]:
    """(V, 3) points of each piece: the hull, or for hollow scenery a thin slab for each face."""
    assert shape.mesh is not None
    if not is_hollow(shape) or fills_in(shape):
        hull = _hull(shape)
        return (hull.points[hull.vertices],)
    faces = shape.mesh
    normals = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])
    areas = np.linalg.norm(normals, axis=1)
    outwards = 1 if np.linalg.det(faces - faces.mean(axis=(0, 1))).sum() >= 0 else -1
    return tuple(
        np.vstack([face, face - normal * (outwards * SKIN / area)])
        for face, normal, area in zip(faces, normals, areas, strict=True)
        if area > 1e-8
    )


def fills_in(shape: Shape) -> bool:
    """Whether a hollow in this mesh would be lost."""
    assert shape.mesh is not None
    return bool(shape.body) or shape.convex or len(shape.mesh) > MAX_PIECES


@lru_cache(maxsize=1024)
def is_hollow(shape: Shape) -> bool:
    """Whether some face lies inside the hull."""
    assert shape.mesh is not None
    centres = shape.mesh[:: len(shape.mesh) // _PROBES + 1].mean(axis=1)
    planes = _hull(shape).equations
    return any((planes[:, :3] @ centre + planes[:, 3]).max() < -_DENT for centre in centres)


def _hull(shape: Shape) -> "ConvexHull":
    from scipy.spatial import ConvexHull  # slow to import, and the built-in scene has no mesh

    assert shape.mesh is not None
    points = shape.mesh.reshape(-1, 3)
    centred = points - points.mean(axis=0)
    for axis in np.linalg.eigh(centred.T @ centred)[1].T:
        if np.ptp(points @ axis) < SKIN / 10:  # flat: thicken it downwards
            down = -np.copysign(SKIN, shape.pose[2, :3] @ axis)
            points = np.vstack([points, points + down * axis])
    return ConvexHull(points)
