"""Name colours without knowing the light or the camera.

A pixel is taken to be `curve(exposure * tint * shade * reflectance)`. Each guess at the curve, the
exposure and the tint is weighed by how ordinary it makes every surface in the picture. A name's
chance is the weight of the guesses under which the surface has that name.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from aci_ext.body.steps import Steps
from aci_ext.body.vision import curves
from aci_ext.body.vision.colours import NAMES, Floats, hsv, log_densities
from aci_ext.body.vision.swatches import CLIPPED, Swatch, backdrop
from aci_ext.interfaces.geometry import Array, Indexes, Mask
from aci_ext.interfaces.robot import Frame

_GAMMA = 2.2
_STOPS = np.arange(-3.5, 2.6, 0.5)  # a priori, normal about 0 with a deviation of 1
# A surface may be lit half a stop more than the table, or lie in a shadow: a top, and a side.
_SHADES = np.tensordot(
    [(0.04, 0.76, 0.14, 0.05, 0.01), (0.03, 0.3, 0.4, 0.21, 0.06)],
    [np.eye(len(_STOPS), k=steps) for steps in range(-1, 4)],
    axes=1,
).astype(np.float32)
# Logarithms of each channel's gain: from cool to warm, and a little to green or magenta.
_TINTS = np.array([(w, g, -w) for w, g in product(np.linspace(-0.5, 0.5, 21), (-0.07, 0, 0.07))])
_TINT_PRIOR = -0.5 * ((_TINTS[:, :2] / (0.22, 0.06)) ** 2).sum(axis=1)
_TINTS_KEPT = 6

_RARE = {"grey": 0.2, "brown": 0.3}  # among things
_PLAIN = {"white": 8.0, "grey": 14.0, "black": 3.0, "brown": 3.0}  # common in scenery
_PRIORS = np.array([[each.get(name, 1) for name in NAMES] for each in (_PLAIN, _RARE)], np.float32)
_PRIORS = np.log(_PRIORS / _PRIORS.sum(axis=1, keepdims=True))
_ODD = 0.03  # the density of colours that are typical of no word
_SCENERY_WEIGHT = 0.5  # of its evidence, since one surface may show as several colours
_CAUTION = 0.8  # the model is rough, so all evidence is discounted
_AT_ONCE = 40  # readings in one control step
_MAJORITY = 5  # a thing is called by one of its colours in proportion to this power of its share


def name_colours(
    frame: Frame, things: Sequence[Sequence[Swatch]], scenery: Sequence[Swatch] = ()
) -> Steps[list[dict[str, float]]]:
    """The chance of each colour word, for each of the things and then for each piece of scenery."""
    named = [*things, *([each] for each in scenery)]
    if not named:
        return []
    background, brightest = backdrop(frame)
    every = [*(swatch for own in named for swatch in own), *background]
    starts, index = np.cumsum([0, *map(len, named)]), np.arange(len(every))
    weights = np.where(index < starts[-1], 0.0, _SCENERY_WEIGHT)
    weights[starts[: len(things)]] = 1.0

    tints = _likeliest_tints(background)  # (curves, kept)
    gains = _TINTS[tints][:, :, None] + np.log(2) * _STOPS[:, None]
    readings, parts = curves.read(every), []
    for first in range(0, len(readings.owners), _AT_ONCE):
        yield
        some = np.s_[first : first + _AT_ONCE]
        is_thing = readings.owners[some] < starts[len(things)]
        parts.append(_word_densities(readings.light[some], readings.weights[some], gains, is_thing))
    words = np.eye(len(every), dtype=np.float32)[:, readings.owners] @ np.hstack(parts)
    shades = _SHADES[[int(each.upright) for each in every]]
    words = (words.reshape(*words.shape[:2], -1, len(_STOPS)) @ shades).reshape(words.shape)
    density = words.sum(axis=0)

    belief = (weights @ np.log(density)).reshape(gains.shape[:3])
    belief += curves.PRIOR[:, None, None] + _TINT_PRIOR[tints][..., None]
    belief += _white_patch(brightest, gains) - 0.5 * _STOPS**2
    belief = np.exp(_CAUTION * (belief - belief.max())).ravel()

    shares = np.array([each.share for each in every]) ** _MAJORITY
    votes = (words / density) @ belief * shares
    votes = np.add.reduceat(votes[:, : starts[-1]], starts[:-1], axis=1)
    return [dict(zip(NAMES, own, strict=True)) for own in (votes / votes.sum(axis=0)).T.tolist()]


def _word_densities(light: Array, weights: Array, gains: Array, is_thing: Mask) -> Floats:
    """(names, readings, guesses), the density of each reading's light and its having each name."""
    logs = (light[:, :, None, None] - gains).reshape(len(light), -1, 3)
    shown = np.exp(np.ascontiguousarray(logs.transpose(2, 0, 1), np.float32) / _GAMMA)
    hue, saturation, value = hsv(shown)

    typical = log_densities(hue, saturation, value) + _PRIORS[is_thing * 1].T[..., None]
    best = typical.max(axis=0)
    words = np.exp(np.maximum(typical - best, -12))
    # A word's border is crisper than the fall of its typicality, but not among odd colours.
    crisp = np.maximum(words, 1e-4) ** 2
    crisp *= crisp
    total = words.sum(axis=0)
    odd = np.where(is_thing[:, None], _ODD, _dull(saturation)) * _reflectable(value) + 1e-9
    words = crisp * (np.exp(best.clip(-30)) * total / crisp.sum(axis=0)) + words * (odd / total)
    scale = np.repeat(weights * 1e9, gains[0, ..., 0].size, axis=1)  # out of reach of underflow
    densities: Floats = words * (scale * shown.prod(axis=0) / value**2).astype(np.float32)
    return densities


def _likeliest_tints(background: Sequence[Swatch]) -> Indexes:
    """(curves, kept), the tints that leave most of the background near to neutral."""
    light = curves.light_of(np.reshape([each.lit for each in background], (-1, 3)))
    spread = np.ptp(light[:, :, None] - _TINTS, axis=3) / _GAMMA
    neutral = 40 * np.exp(-0.5 * (spread / 0.045) ** 2) + _dull(spread)
    score = _SCENERY_WEIGHT * np.log(neutral).sum(axis=1) + _TINT_PRIOR
    return np.argsort(-score, axis=1, kind="stable")[:, :_TINTS_KEPT]


def _dull(saturation: Floats) -> Floats:
    """The density of scenery that is none of the words' best examples, such as beige."""
    return np.asarray(1.2 * np.exp(-0.5 * (saturation / 0.2) ** 2) + _ODD, saturation.dtype)


def _reflectable(value: Floats) -> Floats:
    return np.exp(-0.5 * ((value - 0.95).clip(0, 0.7) / 0.07) ** 2)


def _white_patch(brightest: Array, gains: Array) -> Array:
    """The brightest part of a room is seldom far from white."""
    off = (curves.light_of(brightest)[:, None, None] - gains).max(axis=3) - np.log(0.8)
    if brightest.max() >= CLIPPED:
        off = off.clip(0)
    return np.log(np.exp(-0.5 * (off / 0.25) ** 2) + 0.1 * np.exp(-0.5 * (off / 0.8) ** 2) + 1e-9)
