"""From a picture's levels back to light, under each tone curve that a camera might have."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from aci_ext.body.vision.swatches import CLIPPED, Swatch
from aci_ext.interfaces.geometry import Array, Indexes

_LOGS = np.linspace(-7.0, 2.5, 400)  # of light; at 0, a white surface is well lit
_RATIOS = np.linspace(0.0, 1.8, 25)  # logarithms, of the light on a lit side to that on a shaded
_USUAL_RATIO, _RATIO_SPREAD = 0.5, 0.6
_GLARES = (0.0, 0.4, 0.75)  # shares of a lit side's weakest channel that may be glare
_GLARE_WEIGHTS = (1.0, 0.03, 0.03)
_MISS = 6.0  # levels by which a shaded side, brightened, may differ from the lit one
_UNLIKE = 0.01  # the weight of the sides' being of different colours, and either the true one
_OVERSHOOT = 0.5  # the logarithm of the light that clipping may hide
_NEGLIGIBLE = 0.03  # of a swatch's likeliest reading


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


def light_of(pixels: Array) -> Array:
    """(curves, ...) logarithms."""
    return np.array([np.interp(pixels, curve, _LOGS) for curve in _CURVES])


@dataclass(frozen=True)
class Readings:
    """The ways to read some swatches."""

    owners: Indexes  # (R,), the swatch of each
    light: Array  # (R, curves, 3), logarithms
    weights: Array  # (R, curves), how well the reading and the curve account for the levels


def read(swatches: Sequence[Swatch]) -> Readings:
    lit, shaded = np.array([[each.lit, each.shaded] for each in swatches]).transpose(1, 0, 2)
    lights, weights = zip(*(_read(lit, shaded, curve) for curve in _CURVES), strict=True)
    light, weight = np.stack(lights, axis=2), np.stack(weights, axis=2)
    likely = (weight > _NEGLIGIBLE * weight.max(axis=1, keepdims=True)).any(axis=2)
    likely[(lit == shaded).all(axis=1), 1:] = False
    owners, kinds = np.nonzero(likely)

    # A clipped channel may hold more light than it shows, unless the shaded side tells how much.
    burnt = np.where((kinds == len(_GLARES))[:, None], lit[owners], shaded[owners]) >= CLIPPED
    more = [list(product(*((0, _OVERSHOOT)[: 1 + b] for b in own))) for own in burnt.tolist()]
    owners, kinds = (np.repeat(each, list(map(len, more))) for each in (owners, kinds))
    overshoots = np.concatenate(more)[:, None]
    return Readings(owners, light[owners, kinds] + overshoots, weight[owners, kinds])


def _read(lit: Array, shaded: Array, curve: Array) -> tuple[Array, Array]:
    """Light (S, kinds, 3) and weights (S, kinds): with each glare, then each side by itself."""
    low, light, high, dim = np.interp([lit - 2, lit, lit + 2, shaded], curve, _LOGS)
    burnt, allowed = lit >= CLIPPED, _MISS + 0.07 * (lit - shaded).max(axis=1).clip(0)
    # More of the same light on the shaded side should make it look like the lit side.
    raised = np.exp(dim[:, None] + _RATIOS[:, None])
    glares = np.exp(light.min(axis=1, keepdims=True)) * _GLARES
    levels = np.interp(np.log(raised[:, None] + glares[..., None, None]), _LOGS, curve)
    misses = (levels.clip(max=255) - lit[:, None, None]) / allowed[:, None, None, None]
    costs = (misses**2).sum(axis=3) + 0.5 * ((_RATIOS - _USUAL_RATIO) / _RATIO_SPREAD) ** 2
    guessed = dim[:, None] + _RATIOS[costs.argmin(axis=2), None]
    matt = np.log(np.exp(light[:, None]) - glares[..., None])
    matt = np.where(burnt[:, None], np.maximum(guessed, matt), matt)

    lights = np.concatenate([matt, light[:, None], dim[:, None] + _USUAL_RATIO], axis=1)
    weights = np.hstack(
        [np.exp(-costs.min(axis=2)) * _GLARE_WEIGHTS, np.full((len(lit), 2), _UNLIKE)]
    )
    # A curve that gives a wide range of light the same level makes that level likelier.
    widths = np.where(burnt, _OVERSHOOT, (high - low).clip(0.005, _OVERSHOOT))
    return lights, weights * widths.prod(axis=1, keepdims=True)
