"""A depth buffer that shapes are drawn into, each only within its window on the screen."""

import copy
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from aci_ext.interfaces.geometry import Array
from aci_ext.world.raycast.meshes import intersect_mesh
from aci_ext.world.raycast.pinhole import Pinhole
from aci_ext.world.raycast.primitives import INTERSECT
from aci_ext.world.scene.solids import Shape, corners
from aci_ext.world.scene.transforms import apply

NOTHING = -1
PART = 2048  # triangles, which take a few milliseconds to draw
_PIXELS, _FEWEST = 20, 200  # of a window that cost as much as a triangle; triangles in a part
_NEAR = 0.01  # metres; nothing closer is drawn
_CORNERS = corners(np.ones(3))


class Canvas:
    """For each pixel, the nearest shape: its depth, its index and how it faces the light."""

    def __init__(self, camera: Pinhole, light: Array) -> None:
        """`light` is the unit vector towards the sun."""
        self.camera, self._light = camera, light
        self._from_world = np.linalg.inv(camera.pose)
        self._across, self._down = camera.slopes()
        size = (camera.height, camera.width)
        self.depth = np.full(size, np.inf, dtype=np.float32)
        self.cosine = np.zeros(size, dtype=np.float32)
        self.index = np.full(size, NOTHING, dtype=np.int32)
        self.texel = np.zeros(size, dtype=np.int32)  # within a shape of several colours

    def copy(self) -> "Canvas":
        other = copy.copy(self)
        other.depth, other.cosine = self.depth.copy(), self.cosine.copy()
        other.index, other.texel = self.index.copy(), self.texel.copy()
        return other

    def draw(self, shapes: Sequence[Shape], poses: Array, first_index: int) -> None:
        """Draw shapes at their (N, 4, 4) world poses, numbering them from `first_index`."""
        for _ in self.draw_in_parts(shapes, poses, first_index):
            pass

    def draw_in_parts(
        self, shapes: Sequence[Shape], poses: Array, first_index: int
    ) -> Iterator[int]:
        """As `draw`. Before each part of a mesh, it yields its cost, in triangles."""
        if not shapes:
            return
        to_camera = self._from_world @ poses
        windows = self._windows(np.array([shape.half for shape in shapes]), to_camera)
        for number, (left, top, right, bottom) in enumerate(windows.tolist()):
            if left >= right or top >= bottom:
                continue
            shape, window = shapes[number], (slice(top, bottom), slice(left, right))
            count = 0 if shape.mesh is None else len(shape.mesh)
            cost = 1 + (right - left) * (bottom - top) / (_PIXELS * max(count, 1))
            size = max(int(PART / cost), _FEWEST)
            for first in range(0, max(count, 1), size):
                yield int(min(count - first, size) * cost)
                part = slice(first, first + size)
                with np.errstate(divide="ignore", invalid="ignore"):  # misses are inf or NaN
                    self._draw(shape, to_camera[number], window, first_index + number, part)

    def _windows(self, halves: Array, to_camera: Array) -> NDArray[np.int_]:
        """(N, 4) left, top, right, bottom."""
        points = (_CORNERS * halves[:, None]) @ to_camera[:, :3, :3].transpose(0, 2, 1)
        points += to_camera[:, None, :3, 3]
        size = np.array([self.camera.width, self.camera.height])
        pixels = points[..., :2] / np.maximum(points[..., 2:], _NEAR) * self.camera.focal + size / 2
        windows = np.hstack([np.floor(pixels.min(axis=1)), np.ceil(pixels.max(axis=1))])
        behind = points[..., 2] < _NEAR
        windows[behind.any(axis=1)] = (0, 0, *size)
        windows[behind.all(axis=1) | np.isnan(windows).any(axis=1)] = 0
        return windows.clip(0, np.tile(size, 2)).astype(int)

    def _draw(
        self, shape: Shape, to_camera: Array, window: tuple[slice, slice], index: int, part: slice
    ) -> None:
        light = self._from_world[:3, :3] @ self._light
        down, across = self._down[window[0]], self._across[window[1]]
        if shape.mesh is not None:
            side, faces = (
                0 if shape.texels is None else shape.texels.shape[1],
                shape.mesh[part],
            )
            depth, cosine, texel = intersect_mesh(
                apply(to_camera, faces), across, down, light, side
            )
        else:
            axes = to_camera[:3, :3].T
            rays = [x * across + (y * down + z)[:, None] for x, y, z in axes.tolist()]
            eye = (-axes @ to_camera[:3, 3]).tolist()
            depth, cosine = INTERSECT[shape.kind](
                shape.half.tolist(), eye, rays, (axes @ light).tolist()
            )
        nearer = (depth < self.depth[window]) & (depth > _NEAR)
        np.copyto(self.depth[window], depth, where=nearer)
        np.copyto(self.cosine[window], cosine, where=nearer)
        self.index[window][nearer] = index
        if shape.texels is not None:
            np.copyto(self.texel[window], texel + part.start * side**2, where=nearer)
