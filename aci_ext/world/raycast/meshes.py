"""Where pixel rays meet triangles."""

import numpy as np
from numpy.typing import NDArray

from aci_ext.interfaces.geometry import Array, Indexes
from aci_ext.world.raycast.primitives import Image

_BATCH = 500_000  # (triangle, pixel) pairs tested at once, which bounds the memory


def intersect_mesh(
    triangles: Array, across: Image, down: Image, light: Array, side: int
) -> tuple[Image, Image, NDArray[np.int32]]:
    """Depth, light cosine and texel over a window whose columns and rows have these slopes.

    The (T, 3, 3) triangles and the light are in the camera's frame. Both faces are drawn.
    Each triangle has `side` by `side` texels, which are numbered in order.
    """
    depth = np.full(len(down) * len(across), np.inf, dtype=np.float32)
    cosine = np.zeros_like(depth)
    texel = np.zeros(len(depth), dtype=np.int32)
    z = triangles[..., 2]
    slopes = triangles[..., :2] / np.maximum(z, 1e-6)[..., None]
    straddles = (z.min(axis=1) <= 1e-6)[:, None]  # the camera's plane: it may cover any pixel
    low = np.where(straddles, -np.inf, slopes.min(axis=1))
    high = np.where(straddles, np.inf, slopes.max(axis=1))
    left, top = np.searchsorted(across, low[:, 0]), np.searchsorted(down, low[:, 1])
    width = np.searchsorted(across, high[:, 0], side="right") - left
    area = width * (np.searchsorted(down, high[:, 1], side="right") - top) * (z.max(axis=1) > 0)

    drawn = np.flatnonzero(area)
    batches = np.cumsum(area[drawn]) // _BATCH
    for batch in np.split(drawn, np.flatnonzero(np.diff(batches)) + 1):
        corners = triangles[batch]
        # A ray is inside where it lies on one side of the three planes through eye and edge.
        planes = np.cross(corners, np.roll(corners, -1, axis=1))
        normals = planes.sum(axis=1)
        volume = (normals * corners[:, 0]).sum(axis=1)
        planes *= np.sign(volume)[:, None, None]
        facing = -np.sign(volume) * (normals @ light) / np.linalg.norm(normals, axis=1)

        # Row by row, as a long thin triangle covers little of the box round it.
        owner, row = _runs(top[batch], area[batch] // width[batch])
        rates, rest = (
            planes[owner, :, 0].T,
            (planes[owner, :, 1] * down[row, None] + planes[owner, :, 2]).T,
        )
        crossings = -rest / np.where(rates, rates, 1.0)
        first = np.searchsorted(across, np.where(rates > 0, crossings, -np.inf).max(axis=0) - 1e-6)
        last = np.searchsorted(across, np.where(rates < 0, crossings, np.inf).min(axis=0) + 1e-6)
        line, column = _runs(first, np.maximum(last - first, 0) * (volume[owner] != 0))
        owner, row = owner[line], row[line]
        sides = planes[owner, :, 0] * across[column, None] + planes[owner, :, 1] * down[row, None]
        sides += planes[owner, :, 2]
        inside = (sides >= -1e-12).all(axis=1)
        owner, pixel = owner[inside], (row * len(across) + column)[inside]
        distance = (np.abs(volume[owner]) / sides[inside].sum(axis=1)).astype(np.float32)
        np.minimum.at(depth, pixel, distance)
        nearest = distance == depth[pixel]
        cosine[pixel[nearest]] = facing[owner[nearest]]
        if side:
            weights = sides[inside][nearest]  # of the corner opposite each edge
            third, _, second = (
                (side * weights.T / weights.sum(axis=1)).astype(int).clip(0, side - 1)
            )
            texel[pixel[nearest]] = (batch[owner[nearest]] * side + second) * side + third
    shape = (len(down), -1)
    return depth.reshape(shape), cosine.reshape(shape), texel.reshape(shape)


def _runs(starts: Indexes, counts: Indexes) -> tuple[Indexes, Indexes]:
    """Runs of whole numbers laid end to end: the run of each, and the number."""
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) + (starts + counts - np.cumsum(counts))[run]
