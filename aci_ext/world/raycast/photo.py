"""Pictures for people: anti-aliased, with shadows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from aci_ext.interfaces.geometry import Array
from aci_ext.world.raycast.canvas import NOTHING, Canvas
from aci_ext.world.raycast.cast import Cast
from aci_ext.world.raycast.pinhole import Pinhole

OVERSAMPLING = 2
_SUN_DISTANCE = 6.0
_SUN_FIELD = 2.0  # metres across, within which shadows fall
_SOFTNESS = 1.5  # of the sun's pixels, by which neighbouring samples look aside
_BIAS = 0.006  # metres; keeps a lit surface from shadowing itself
_LEVELS = 128
_SHADOW = 0.35  # the share of the sun's light that remains in shadow

Pixels = NDArray[np.intp]


class Photographer:
    def __init__(self, cast: Cast, camera: Pinhole, focus: Array) -> None:
        """`camera` is oversampled; shadows are cast around the world point `focus`."""
        self._cast = cast
        side = min(camera.width, 3000)
        focal = side * _SUN_DISTANCE / _SUN_FIELD
        sun = Pinhole.looking_at(focus + cast.light * _SUN_DISTANCE, focus, side, side, focal)
        self._view, self._sun = Canvas(camera, cast.light), Canvas(sun, cast.light)
        self._view.draw(cast.scenery, cast.scenery_poses, 0)
        # A ceiling would put everything in the dark.
        low = [shape for shape in cast.scenery if shape.pose[2, 3] < focus[2] + 1]
        self._sun.draw(low, np.array([shape.pose for shape in low]), 0)
        rows, columns = np.ogrid[: camera.height, : camera.width]
        self._texel, self._reach = self._seen_by_sun(self._view, np.s_[:, :], rows, columns)

    def take(self, poses: Array) -> NDArray[np.uint8]:
        cast, first = self._cast, len(self._cast.scenery)
        view, sun, placed = self._view.copy(), self._sun.copy(), cast.moving_poses(poses)
        view.draw(cast.moving, placed, first)
        sun.draw(cast.moving, placed, first)
        index, cosine = view.index.ravel(), view.cosine.ravel()
        shadowed, drawn = sun.depth.take(self._texel) < self._reach, np.nonzero(view.index >= first)
        texel, reach = self._seen_by_sun(view, drawn, *drawn)
        shadowed[drawn] = sun.depth.take(texel) < reach
        np.multiply(cosine, _SHADOW, out=cosine, where=shadowed.ravel() & (cosine > 0))

        # Light wraps round to the far side, as it would from a sky.
        facing = np.linspace(-1, 1, _LEVELS)
        shades = 0.66 + 0.2 * facing + 0.22 * facing.clip(0)
        palette = np.full((len(cast.colours), _LEVELS, 4), 255, dtype=np.uint8)
        palette[..., :3] = (255 * cast.colours[:, None] ** 0.85 * shades[:, None]).clip(0, 255)
        palette[NOTHING, :, :3] = 255 * cast.colours[NOTHING]
        level = ((cosine.clip(-1, 1) + 1) * ((_LEVELS - 1) / 2)).astype(np.int32)
        packed = palette.view(np.uint32).take(index * _LEVELS + level)
        patterned, colours = cast.patterns(view, slice(None))
        lit = 255 * colours**0.85 * shades[level[patterned], None]
        packed.view(np.uint8).reshape(-1, 4)[patterned, :3] = lit.clip(0, 255)
        size = (view.camera.width, view.camera.height)
        picture = Image.frombuffer("RGBX", size, packed.data.cast("B"), "raw", "RGBX", 0, 1)
        return np.array(picture.reduce(OVERSAMPLING).convert("RGB"))

    def _seen_by_sun(
        self, view: Canvas, pixels: Any, row: Pixels, column: Pixels
    ) -> tuple[Pixels, NDArray[np.float32]]:
        """Each pixel's place in the sun's picture, and the depth there short of which is shade."""
        across, down = view.camera.slopes()
        depth = np.minimum(view.depth[pixels], 100)
        to_sun = (np.linalg.inv(self._sun.camera.pose) @ view.camera.pose)[:3].tolist()
        right, below = across[column], down[row]
        x, y, z = ((a * right + (b * below + c)) * depth + d for a, b, c, d in to_sun)
        scale = self._sun.camera.focal / np.maximum(z, 1)
        side = self._sun.camera.width
        x = x * scale + (side / 2 + _SOFTNESS * (column % 2 - 0.5)).astype(np.float32)
        y = y * scale + (side / 2 + _SOFTNESS * (row % 2 - 0.5)).astype(np.float32)
        within = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < side)
        texel = ((y.astype(np.int32) * side + x.astype(np.int32)) * within).astype(np.intp)
        grazing = np.maximum(view.cosine[pixels], 0.25)
        return texel, (z - _BIAS / grazing) * within
