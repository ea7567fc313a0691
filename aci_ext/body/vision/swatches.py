"""Reduce many pixels to the few colours that they show."""

from dataclasses import dataclass, replace
from operator import sub

import numpy as np
from numpy.typing import NDArray

from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.interfaces.robot import Frame

Pixels = NDArray[np.uint8]

CLIPPED = 253  # the level from which a channel may hide any amount of light
_SAMPLES = 120
_ALIKE = 0.24  # the distance between two pixels' logarithms, within one colour
_SHADING = 0.7  # the share of a change in brightness that is put down to shading
_LEAST_SHARE = 0.12
_BACKDROPS = 10
_APART = 14  # levels, between two colours of the background
_STRIDE = 8


@dataclass(frozen=True)
class Swatch:
    """One colour of a thing, as pixels (3,) where it is well lit and where it is less so."""

    lit: Array
    shaded: Array
    share: float = 1.0
    upright: bool = False  # on a side, which as a rule gets less light than the table


def swatches(pixels: Pixels, on_top: Mask | None = None) -> list[Swatch]:
    """The main colours of (N, 3) pixels, commonest first. A flat top speaks for the whole."""
    if on_top is None or not on_top.any():
        return [
            Swatch(_middle(group[len(group) * 2 // 3 :]), _middle(group[: len(group) // 3 + 1]), n)
            for group, n in _groups(pixels)
        ]
    found = [Swatch(_middle(group), _middle(group), n) for group, n in _groups(pixels[on_top])]
    if (~on_top).sum() > 10:
        groups, top = _groups(pixels[~on_top]), found[0]
        sides = groups[0][0]
        if top.lit.max() >= CLIPPED:  # only the darkest side may show its colour
            sides = min((group for group, n in groups if n > groups[0][1] / 3), key=np.mean)
        side = _middle(sides[: len(sides) // 3 + 1])
        if side.sum() < top.lit.sum():
            found[0] = Swatch(top.lit, side, top.share)
    return found


def side_swatches(pixels: Pixels) -> list[Swatch]:
    """Of a thing whose top is covered."""
    return [replace(swatch, upright=True) for swatch in swatches(pixels)]


def backdrop(frame: Frame) -> tuple[list[Swatch], Array]:
    """The background's commonest colours, and the brightest that covers a fair patch of it."""
    height, width = (size - 1 for size in frame.depth.shape)
    corners = [
        np.s_[r : height + r : _STRIDE, c : width + c : _STRIDE] for r, c in np.ndindex(2, 2)
    ]
    sums = sum(frame.rgb[corner].astype(np.int32) for corner in corners)
    behind = (frame.instances[corners[0]] == 0).ravel()
    sums = np.reshape(sums, (-1, 3)).compress(behind if behind.any() else ~behind, axis=0)
    red, green, blue = sums.T
    cells = red // 32 * 1024 + green // 32 * 32 + blue // 32
    counts = np.bincount(cells)
    common = np.flatnonzero(counts > len(cells) / 500)
    common = common[np.argsort(-counts[common], kind="stable")[: 4 * _BACKDROPS]]
    means = np.array([np.bincount(cells, each)[common] / 4 / counts[common] for each in sums.T]).T
    found: list[list[float]] = []
    for colour in means.tolist():
        if all(max(map(abs, map(sub, colour, other))) > _APART for other in found):
            found.append(colour)
    plain = [np.array(colour) for colour in found if max(colour) < CLIPPED][:_BACKDROPS]
    order = np.argsort((red + green + blue).astype(np.int16), kind="stable")
    brightest = sums[order[-max(len(sums) // 100, 1) :]] / 4
    return [Swatch(colour, colour) for colour in plain], _middle(brightest)


def _groups(pixels: Pixels) -> list[tuple[Array, float]]:
    """Pixels of like colour, darkest first, and each group's share."""
    sample = pixels[np.linspace(0, len(pixels) - 1, min(len(pixels), _SAMPLES)).astype(int)]
    colours = sample[np.argsort(sample.sum(axis=1), kind="stable")].astype(float)
    logs = np.log(colours + 20)
    logs -= _SHADING * logs.mean(axis=1, keepdims=True)
    squares = (logs**2).sum(axis=1)
    alike = squares[:, None] + squares - 2 * logs @ logs.T < _ALIKE**2
    groups: list[tuple[Array, float]] = []
    while True:
        members = alike[alike.sum(axis=1).argmax()].copy()
        if groups and members.mean() < _LEAST_SHARE:
            return groups
        groups.append((colours[members], float(members.mean())))
        alike[:, members] = False


def _middle(colours: Array) -> Array:
    return np.sort(colours, axis=0)[len(colours) // 2]
