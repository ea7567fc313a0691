"""One mask's part of a frame: its points, the height of its top, and its outline."""

import copy
from functools import cached_property

import numpy as np
from scipy import ndimage

from aci_ext.body.vision.camera import measured
from aci_ext.body.vision.depth import QUIET, filtered, noise_of
from aci_ext.interfaces.geometry import Array, Indexes, Mask
from aci_ext.interfaces.robot import Frame

_RING = 5  # pixels around the mask, which show what it stands on and what hides it
_STEP = 0.004  # metres; a smaller change of height is no edge
_ASIDE = np.array([(0, 1), (0, -1), (1, 0), (-1, 0)])
_SPILL = 0.03  # metres of depth between a pixel and the rest of the thing around it
_ALOFT = 0.015  # metres above the background, from which a thing stands on another
_UPRIGHT = 3  # pixels along an upright edge, at the least


class Patch:
    """Images here are windows of the frame. Those with an axis more hold world points."""

    def __init__(self, frame: Frame, instance: int, rows: Indexes, columns: Indexes) -> None:
        top, left = int(rows.min()) - _RING, int(columns.min()) - _RING
        down = np.arange(top, rows.max() + _RING + 1)
        across = np.arange(left, columns.max() + _RING + 1)
        inside = down.clip(0, frame.depth.shape[0] - 1), across.clip(0, frame.depth.shape[1] - 1)
        framed = (inside[0] == down)[:, None] & (inside[1] == across)
        window = np.ix_(*inside)
        depth, instances = frame.depth[window], frame.instances[window]
        known = measured(depth) & framed
        self.rgb, self._framed = frame.rgb[window], framed
        self._mask, self._background = (instances == instance) & framed, (instances == 0) & known
        self.eye = frame.pose[:3, 3]
        x, y, z = (frame.pose[:3, :3] @ np.linalg.inv(frame.intrinsics)).T
        self._rays = (across[:, None] + 0.5) * x + ((down[:, None] + 0.5) * y + z)[:, None]

        depth = np.where(known, depth, np.float32(np.nan))
        self.noise = noise_of(depth)
        self.own = self._mask & known & ~_spilt(depth, self._mask & known, self.noise)
        self.pitch = float(np.median(depth[self.own])) / frame.intrinsics[0, 0]  # of the pixels
        self.raw = self.eye + self._rays * depth[..., None]
        self.points, self.error = self.raw, self.noise
        if self.noise > QUIET:
            smooth = np.where(self._mask, _mean(depth, self.own), filtered(depth, 1))
            smooth[~np.isfinite(smooth)] = np.nan
            self.points, self.error = self.eye + self._rays * smooth[..., None], self.noise / 2.5

    def under(self, ceiling: float) -> "Patch":
        """The same pixels, of a thing whose top is at this height and may not show."""
        patch = copy.copy(self)
        for name in ("on_top", "support", "base", "outline", "walls"):
            vars(patch).pop(name, None)
        patch.top = ceiling
        return patch

    @cached_property
    def top(self) -> float:
        """The height of a flat top: the middle of the highest layer that holds many points."""
        heights = np.sort(self.points[self.own, 2])
        top, band = heights[-1 - len(heights) // 20], 0.001 + 2 * self.error
        for _ in range(3):
            layer = heights[np.abs(heights - top) <= band]
            top = layer[len(layer) // 2]
        return float(top)

    @cached_property
    def on_top(self) -> Mask:
        return self.own & (self.points[..., 2] > self.top - 0.001 - 2 * self.error)

    @cached_property
    def support(self) -> float:
        """The height of what it stands on, as far as the background around it shows."""
        heights = np.sort(self.points[self._background, 2])
        heights = heights[heights < self.top - _STEP]
        lowest = float(self.points[self.own, 2].min())
        heights = heights[heights < lowest + _STEP + 3 * self.error]
        return (
            float(heights[len(heights) // 2]) if len(heights) > 5 else min(lowest, self.top - _STEP)
        )

    @cached_property
    def base(self) -> float:
        """The height of its underside, which is above `support` if it is seen to end in the air."""
        heights, (own, _, far) = self.points[..., 2], self._border
        lowest = float(heights[self.own].min()) + 2 * self.error
        if not self.support + _ALOFT < lowest < self.top - _ALOFT:
            return self.support
        low = heights[own] < lowest + _STEP
        ends = heights[far][low] < heights[own][low] + _STEP + 2 * self.error
        return lowest if 2 * ends.sum() > len(ends) else self.support

    @cached_property
    def flanks(self) -> Array:
        """(N, 3), a level normal and its offset for each upright edge of its outline that is free.

        They tell the width of a thing whose top is covered.
        """
        own, near, far = self._border
        rays = self._rays[own][:, :2] + self._rays[near][:, :2]
        ahead = rays.mean(axis=0) if len(rays) else np.ones(2)
        bearings = np.arctan2(rays @ (-ahead[1], ahead[0]), rays @ ahead)
        distance = np.linalg.norm(self.points[self.own, :2].mean(axis=0) - self.eye[:2])
        pixel = self.pitch / max(float(distance), self.pitch)
        free, found = self.points[far][:, 2] < self.points[own][:, 2] - _STEP, []
        for side in (-1.0, 1.0):
            edge = side * bearings > (side * bearings).max(initial=-np.inf) - 0.8 * pixel
            if free[edge].sum() >= max(_UPRIGHT, 0.6 * edge.sum()):
                angle = np.arctan2(*ahead[::-1]) + bearings[edge].mean()
                normal = side * np.array([-np.sin(angle), np.cos(angle)])
                found.append([*normal, normal @ self.eye[:2]])
        return np.reshape(found, (-1, 3))

    @cached_property
    def outline(self) -> tuple[Array, Array]:
        """(N, 2) points round its top and its foot: where it ends, and where it goes out of sight.

        They come from the mask and those two heights, so the noise of single depths spares them.
        """
        heights, band = self.points[..., 2], _STEP + 2 * self.error
        own, near, far = self._border
        beyond = np.maximum(np.nan_to_num(heights[near], nan=-np.inf), heights[far])
        on_top, rays = self.on_top[own], self._rays[own] + self._rays[near]
        drop = np.where(on_top, self.top, self.support) - self.eye[2]
        points = self.eye[:2] + rays[:, :2] * (drop / rays[:, 2])[:, None]

        inner_slope, outer_slope = (
            self._rays[at][:, :2] / self._rays[at][:, 2:] for at in (own, near)
        )
        faces_eye = (outer_slope**2).sum(axis=1) < (inner_slope**2).sum(axis=1)
        foot = faces_eye & ~on_top & (np.maximum(heights[own], beyond) < self.support + band)
        free = beyond < self.top - band - self.error
        return points[on_top & free | foot], points[on_top & ~free]

    @cached_property
    def hidden(self) -> float:
        """The share of its border where something nearer, or the picture's edge, cuts it off."""
        own, _, far = self._border
        nearer = self.points[far][:, 2] > self.points[own][:, 2] + _SPILL
        return float((nearer | ~self._framed[far]).mean()) if len(nearer) else 0.0

    @cached_property
    def _border(self) -> list[tuple[Indexes, ...]]:
        """Rows and columns: of its outermost pixels, the next ones out, and some further out."""
        inner = np.argwhere(self.own)
        outer = inner[:, None] + _ASIDE
        pixel, side = np.nonzero(~self._mask[outer[..., 0], outer[..., 1]])
        return [tuple((inner[pixel] + n * _ASIDE[side]).T) for n in (0, 1, 3)]

    @cached_property
    def walls(self) -> Array:
        """(N, 3) points on its sides."""
        return self.raw[self.own & (self.points[..., 2] < self.top - 0.003 - 3 * self.error)]


def _mean(depth: Array, where: Mask) -> Array:
    """Over each pixel's neighbours, of those that are chosen."""
    total = ndimage.uniform_filter(np.where(where, depth, 0.0), 3, mode="constant")
    return total / np.maximum(ndimage.uniform_filter(where.astype(float), 3, mode="constant"), 0.01)


def _spilt(depth: Array, mask: Mask, noise: float) -> Mask:
    """A mask that runs over the thing's edge picks up points far from the rest of it."""
    core = ndimage.binary_erosion(mask)
    if not core.any():
        return core
    low = ndimage.minimum_filter(np.where(core, depth, np.inf), 5)
    high = ndimage.maximum_filter(np.where(core, depth, -np.inf), 5)
    slack = _SPILL / 2 + 4 * noise
    return np.isfinite(low) & ((depth < low - slack) | (depth > high + slack))
