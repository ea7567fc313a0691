"""A mesh's faces as triangles, however many corners they have."""

from dataclasses import dataclass

import numpy as np
from pxr import Usd

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array, Indexes
from aci_ext.world.scene.files import describe
from aci_ext.world.scene.polygons import triangulate
from aci_ext.world.scene.prims import attribute

MAX_TRIANGLES = 2_000_000


@dataclass(frozen=True, eq=False)
class Faces:
    """Outward-facing triangles, and where each came from, which is how primvars are found."""

    triangles: Array  # (T, 3, 3)
    face: Indexes  # (T,)
    corners: Indexes  # (T, 3), into faceVertexIndices
    points: Indexes  # (T, 3), into points


def read_faces(prim: Usd.Prim) -> Faces:
    points = np.array(attribute(prim, "points", []), dtype=float).reshape(-1, 3)
    counts = np.array(attribute(prim, "faceVertexCounts", []), dtype=int)
    indices = np.array(attribute(prim, "faceVertexIndices", []), dtype=int)
    if not len(points) or counts.max(initial=0) < 3:
        raise InputError(f"The mesh {describe(prim, 'points')} has no points or no faces.")
    if counts.min() < 0 or counts.sum() != len(indices):
        raise InputError(
            f"The mesh {describe(prim, 'faceVertex')} is damaged: its faceVertexCounts must add "
            f"up to its {len(indices)} faceVertexIndices."
        )
    if indices.min() < 0 or indices.max() >= len(points) or not np.isfinite(points).all():
        raise InputError(
            f"The mesh {describe(prim, 'points')} has a face whose points are missing or infinite."
        )
    if (counts - 2).clip(0).sum() > MAX_TRIANGLES:
        raise InputError(f"The mesh {describe(prim)} has over {MAX_TRIANGLES:,} triangles.")
    face, corners = triangulate(points[indices], counts)
    kept = ~np.isin(face, np.array(attribute(prim, "holeIndices", []), dtype=int))
    if not kept.any():
        raise InputError(f"Every face of the mesh {describe(prim, 'holeIndices')} is a hole.")
    face, corners = face[kept], corners[kept]
    if attribute(prim, "orientation") == "leftHanded":
        corners = corners[:, ::-1]
    return Faces(points[indices[corners]], face, corners, indices[corners])
