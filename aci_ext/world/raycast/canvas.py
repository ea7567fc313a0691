"""A depth buffer that shapes are drawn into, each only within its window on the screen."""

import copy
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.world.raycast.meshes import intersect_mesh
from aci_ext.world.raycast.pinhole import Pinhole
from aci_ext.world.raycast.primitives import INTERSECT, Hit, Image, Polynomial
from aci_ext.world.scene.solids import Shape, corners
from aci_ext.world.scene.transforms import apply

NOTHING = -1
PART = 2048  # triangles, which take a few milliseconds to draw
_PIXELS, _FEWEST = 20, 200  # of a window that cost as much as a triangle; triangles in a part
_NEAR = 0.01  # metres; nothing closer is drawn
_CORNERS = corners(np.ones(3))

Window = tuple[slice, slice]


class Canvas:
    """For each pixel, the nearest shape: its depth, its index and how it faces the light."""

    def __init__(self, camera: Pinhole, light: Array) -> None:
        """`light` is the unit vector towards the sun."""
        self.camera, self._light = camera, light
        self._from_world = np.linalg.inv(camera.pose)
        self._across, self._down = camera.slopes()
        # A polynomial's factors times `_rows` give each row's factors of `_columns`: 1, u and u².
        u, v = self._across, self._down.astype(float)
        self._columns = np.array([np.ones_like(u), u, u * u])
        self._rows = np.zeros((6, len(v), 3))
        for term, (of_u, of_v) in enumerate(((1, 0), (0, 1), (0, 0), (2, 0), (1, 1), (0, 2))):
            self._rows[term, :, of_u] = v**of_v
        size = (camera.height, camera.width)
        self.depth = np.full(size, np.inf, dtype=np.float32)
        self.cosine = np.zeros(size, dtype=np.float32)
        self.index = np.full(size, NOTHING, dtype=np.int32)
        self.texel: NDArray[np.int32] | None = None  # once a shape of several colours is drawn

    def copy(self) -> "Canvas":
        other = copy.copy(self)
        other.depth, other.cosine = self.depth.copy(), self.cosine.copy()
        other.index = self.index.copy()
        other.texel = None if self.texel is None else self.texel.copy()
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
        light = self._from_world[:3, :3] @ self._light
        axes = to_camera[:, :3, :3].transpose(0, 2, 1)
        eyes, lights = (-axes @ to_camera[:, :3, 3:])[..., 0].tolist(), (axes @ light).tolist()
        for number, (left, top, right, bottom) in enumerate(windows.tolist()):
            if left >= right or top >= bottom:
                continue
            shape, window = shapes[number], (slice(top, bottom), slice(left, right))
            if shape.mesh is None:
                placed = shape.half.tolist(), eyes[number], axes[number].tolist(), lights[number]
                with np.errstate(all="ignore"):  # misses are NaN
                    hit = INTERSECT[shape.kind](*placed, partial(self._evaluate, window))
                self._keep_nearer(window, first_index + number, hit)
                continue
            count, side = len(shape.mesh), 0 if shape.texels is None else shape.texels.shape[1]
            cost = 1 + (right - left) * (bottom - top) / (_PIXELS * max(count, 1))
            size = max(int(PART / cost), _FEWEST)
            slopes = self._across[window[1]], self._down[window[0]]
            for first in range(0, count, size):
                yield int(min(count - first, size) * cost)
                faces = apply(to_camera[number], shape.mesh[first : first + size])
                with np.errstate(divide="ignore", invalid="ignore"):  # misses are inf
                    depth, cosine, texel = intersect_mesh(faces, *slopes, light, side)
                nearer = self._keep_nearer(window, first_index + number, (depth, cosine))
                if side:
                    self.texel = np.zeros_like(self.index) if self.texel is None else self.texel
                    np.copyto(self.texel[window], texel + first * side**2, where=nearer)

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

    def _evaluate(self, window: Window, polynomials: Sequence[Polynomial]) -> Image:
        by_row = np.dot(polynomials, self._rows[:, window[0]].reshape(6, -1)).astype(np.float32)
        values: Image = by_row.reshape(len(polynomials), -1, 3) @ self._columns[:, window[1]]
        return values

    def _keep_nearer(self, window: Window, index: int, hit: Hit) -> Mask:
        (depth, cosine), held = hit, self.depth[window]
        nearer = (depth < held) & (depth > _NEAR)
        np.copyto(held, depth, where=nearer)
        np.copyto(self.cosine[window], cosine, where=nearer)
        self.index[window][nearer] = index
        return nearer
