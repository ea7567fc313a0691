"""From a picture's levels back to light, under each tone curve that a camera might have."""

from collections.abc import Sequence

import numpy as np

from aci_ext.body.vision.swatches import CLIPPED, Swatch
from aci_ext.interfaces.geometry import Array, Mask

_LOGS = np.linspace(-7.0, 2.5, 400)  # of light; at 0, a white surface is well lit
_RATIOS = np.linspace(0.0, 1.8, 28)  # logarithms, of the light on a lit side to that on a shaded
_USUAL_RATIO = 0.6
_MISS = 6.0  # levels by which a shaded side, brightened, may differ from the lit one
_UNLIKE = 0.03  # the weight of the sides' being of different colours
_WIDEST = 0.5  # of the range of logarithms that one level is taken to stand for


def _encoded(light: Array) -> Array:
    return np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def _rolled_off(contrast: float, knee: float) -> Array:
    return _encoded(1 / (1 + (knee / np.exp(_LOGS)) ** contrast))


# Light as it is, encoded for a display, or rolled off more and more like film. The first two go on
# past 255, where a picture is clipped.
_CURVES = 255 * np.array(
    [
        np.exp(_LOGS),
        _encoded(np.exp(_LOGS)),
        _rolled_off(1.0, 0.9),
        _rolled_off(1.25, 0.5),
        _rolled_off(1.5, 0.38),
    ]
)
PRIOR = np.log([0.3, 0.3, 0.14, 0.13, 0.13])


def light_of(pixel: Array) -> Array:
    """(curves, 3) logarithms."""
    return np.array([np.interp(pixel, curve, _LOGS) for curve in _CURVES])


def undo(swatches: Sequence[Swatch]) -> tuple[Array, Array, Mask]:
    """The logarithms of each swatch's light (S, curves, 3), and of how well each curve suits it.

    Last come the channels (S, 3) that are clipped on both sides, whose light may be any more.
    """
    lit, shaded = np.array([[each.lit, each.shaded] for each in swatches]).transpose(1, 0, 2)
    burnt, allowed = lit >= CLIPPED, _MISS + 0.1 * (lit - shaded).max(axis=1).clip(0)
    lights, fits = [], []
    for curve in _CURVES:
        low, light, high = np.interp([lit - 2, lit, lit + 2], curve, _LOGS)
        # More of the same light on the shaded side should make it look like the lit side.
        raised = np.interp(shaded, curve, _LOGS)[:, None] + _RATIOS[:, None]
        misses = ((np.interp(raised, _LOGS, curve).clip(max=255) - lit[:, None]) ** 2).sum(axis=2)
        ratio = (misses + 8 * (_RATIOS - _USUAL_RATIO) ** 2).argmin(axis=1)
        guessed = np.maximum(raised[np.arange(len(lit)), ratio], light)
        lights.append(np.where(burnt, guessed, light))
        widths = np.where(burnt, _WIDEST, (high - low).clip(0.005, _WIDEST))
        alike = np.exp(-misses.min(axis=1) / allowed**2) + _UNLIKE
        fits.append(np.log(widths).sum(axis=1) + np.log(alike))
    return np.stack(lights, axis=1), np.stack(fits, axis=1), burnt & (shaded >= CLIPPED)
