"""A mesh's faces as triangles, however many corners they have."""

from dataclasses import dataclass

import numpy as np
from pxr import Usd

from aci_ext.errors import InputError
from aci_ext.interfaces.geometry import Array, Indexes
from aci_ext.world.scene.files import describe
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


def triangulate(outlines: Array, counts: Indexes) -> tuple[Indexes, Indexes]:
    """Each triangle's face (T,) and corners (T, 3), for faces' corners (C, 3) laid end to end."""
    starts, fans = np.cumsum(counts) - counts, (counts - 2).clip(0)
    face = np.repeat(np.arange(len(counts)), fans)
    step = np.arange(len(face)) - (np.cumsum(fans) - fans)[face]
    corners = starts[face, None] + np.stack([0 * step, step + 1, step + 2], axis=1)
    if counts.max() <= 3:
        return face, corners
    # A fan serves unless one of its triangles faces against the polygon.
    normals = _normals(outlines[corners])
    whole = np.stack([np.bincount(face, axis, len(counts)) for axis in normals.T], axis=1)
    concave = np.unique(face[(normals * whole[face]).sum(axis=1) < 0])
    cut = [starts[n] + _ears(outlines[starts[n] :][: counts[n]], whole[n]) for n in concave]
    sound = ~np.isin(face, concave)
    owners = np.repeat(concave, np.array([len(each) for each in cut], dtype=int))
    return np.append(face[sound], owners), np.concatenate([corners[sound], *cut])


def _ears(outline: Array, normal: Array) -> Indexes:
    from mapbox_earcut import triangulate_float64

    flat = np.ascontiguousarray(np.delete(outline, np.abs(normal).argmax(), axis=1))
    ends = np.array([len(flat)], dtype=np.uint32)
    ears = np.array(triangulate_float64(flat, ends), dtype=np.intp).reshape(-1, 3)
    backwards = _normals(outline[ears]) @ normal < 0
    return np.where(backwards[:, None], ears[:, ::-1], ears)


def _normals(triangles: Array) -> Array:
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
