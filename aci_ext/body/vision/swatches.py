"""Reduce many pixels to the few colours that they show."""

from dataclasses import dataclass, replace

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
    pixels = np.mean([frame.rgb[corner] for corner in corners], axis=0).reshape(-1, 3)
    behind = (frame.instances[corners[0]] == 0).ravel()
    pixels = pixels[behind] if behind.any() else pixels
    cells = (pixels // 8).astype(int) @ [1024, 32, 1]
    names, counts = np.unique(cells, return_counts=True)
    found: list[Array] = []
    for n in np.argsort(-counts, kind="stable")[: 4 * _BACKDROPS].tolist():
        colour = pixels[cells == names[n]].mean(axis=0)
        if counts[n] > len(pixels) / 500 and all(abs(colour - c).max() > _APART for c in found):
            found.append(colour)
    brightest = pixels[np.argsort(pixels.sum(axis=1))[-max(len(pixels) // 100, 1) :]]
    return [Swatch(c, c) for c in found if c.max() < CLIPPED][:_BACKDROPS], _middle(brightest)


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
