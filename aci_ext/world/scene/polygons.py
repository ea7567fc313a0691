"""Cuts polygons into triangles, concave ones too."""

import numpy as np

from aci_ext.interfaces.geometry import Array, Indexes


def triangulate(outlines: Array, counts: Indexes) -> tuple[Indexes, Indexes]:
    """Each triangle's face (T,) and corners (T, 3), for faces' corners (C, 3) laid end to end."""
    starts, fans = np.cumsum(counts) - counts, (counts - 2).clip(0)
    face = np.repeat(np.arange(len(counts)), fans)
    step = np.arange(len(face)) - (np.cumsum(fans) - fans)[face]
    corners = starts[face, None] + np.stack([0 * step, step + 1, step + 2], axis=1)
    if counts.max() <= 3:
        return face, corners
    # A fan serves unless one of its triangles faces against the polygon.
    normals = normals_of(outlines[corners])
    whole = np.array([np.bincount(face, axis, len(counts)) for axis in normals.T], dtype=float).T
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
    backwards = normals_of(outline[ears]) @ normal < 0
    return np.where(backwards[:, None], ears[:, ::-1], ears)


def normals_of(triangles: Array) -> Array:
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
