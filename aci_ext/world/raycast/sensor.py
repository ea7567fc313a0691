"""The robot's camera: RGB, depth and instance masks."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from aci_ext.interfaces.geometry import Array, Indexes
from aci_ext.interfaces.robot import Frame
from aci_ext.world.raycast.canvas import PART, Canvas
from aci_ext.world.raycast.cast import Cast
from aci_ext.world.raycast.pinhole import Pinhole

_AMBIENT = 0.55
_SHADES = 64
_MOST_STEPS = 20  # over which a picture is spread
_PIXEL = np.dtype("V3")  # NumPy moves one such item much faster than a row of three


class Sensor:
    """Lambert shading, with no shadows and no gamma: a pixel is its colour times 0.55 to 1."""

    def __init__(self, cast: Cast, camera: Pinhole) -> None:
        self._cast, self._camera = cast, camera
        self._painted: tuple[bytes, NDArray[np.uint8]] | None = None

    def prepare(self) -> None:
        """Draw the scenery ahead, so that no picture has to wait for it."""
        self._background_rgb()

    def expose(self, time: float, poses: Array, labels: Sequence[str]) -> Iterator[Frame | None]:
        """None after each control step's worth of drawing, and at last the picture.

        `poses` is (B, 4, 4) as in Cast; `labels` has each object's, empty for a built-in.
        """
        cast, first = self._cast, len(self._cast.scenery)
        canvas, spent = self._background.copy(), 0
        triangles = sum(len(shape.mesh) for shape in cast.moving if shape.mesh is not None)
        for part in canvas.draw_in_parts(cast.moving, cast.moving_poses(poses), first):
            spent += part
            if spent > max(1.5 * PART, triangles / _MOST_STEPS):
                spent = part
                yield None
        drawn = np.flatnonzero(canvas.index >= first)
        index = canvas.index.take(drawn)
        rgb = self._background_rgb().reshape(*canvas.index.shape, 3).copy()
        rgb.view(_PIXEL).put(drawn, self._shade(canvas, drawn).view(_PIXEL))

        # Ids are drawn afresh from the moment and the poses, so they cannot track an object.
        seed = crc32(np.append(poses, time).tobytes())
        ids = 1 + np.random.default_rng(seed).permutation(len(labels))
        by_shape = np.concatenate([np.zeros(len(cast.bodies), dtype=int), ids])[cast.carriers]
        instances = np.zeros(canvas.index.shape, dtype=np.int32)
        seen = by_shape.astype(np.int32).take(index - first)
        instances.put(drawn, seen)
        named = sorted((int(n), label) for n, label in zip(ids, labels, strict=True) if label)
        yield Frame(
            time=time,
            rgb=rgb,
            depth=canvas.depth,
            instances=instances,
            labels={number: label for number, label in named if number in seen},
            intrinsics=self._camera.intrinsics,
            pose=self._camera.pose.copy(),
        )

    @cached_property
    def _background(self) -> Canvas:
        canvas = Canvas(self._camera, self._cast.light)
        canvas.draw(self._cast.scenery, self._cast.scenery_poses, 0)
        return canvas

    def _background_rgb(self) -> NDArray[np.uint8]:
        paint = self._cast.colours[: len(self._cast.scenery)].tobytes()
        if self._painted is None or self._painted[0] != paint:
            self._painted = paint, self._shade(self._background, slice(None))
        return self._painted[1]

    def _shade(self, canvas: Canvas, pixels: Indexes | slice) -> NDArray[np.uint8]:
        index, cosine = canvas.index.ravel()[pixels], canvas.cosine.ravel()[pixels]
        shades = np.linspace(_AMBIENT, 1, _SHADES)[:, None]
        palette = np.rint(255 * self._cast.colours[:, None] * shades).astype(np.uint8)
        level = (cosine.clip(0, 1) * (_SHADES - 1) + 0.5).astype(np.int32)
        rgb = palette.reshape(-1, 3).take(index * _SHADES + level, axis=0)
        patterned, colours = self._cast.patterns(canvas, pixels)
        rgb[patterned] = np.rint(255 * colours * shades[level[patterned]])
        return rgb
