"""The everyday colour words, as regions of hue, saturation and value."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# Of a surface's reflectance as a display would encode it: the middle and the spread of its hue in
# degrees, its saturation and its value. The last three have no hue.
_WORDS = {
    "red": (0, 9, 0.74, 0.13, 0.76, 0.2),
    "orange": (31, 7, 0.76, 0.11, 0.92, 0.13),
    "brown": (29, 8, 0.55, 0.18, 0.44, 0.12),
    "yellow": (54, 6, 0.72, 0.16, 0.88, 0.15),
    "green": (120, 20, 0.65, 0.17, 0.68, 0.18),
    "cyan": (183, 11, 0.66, 0.17, 0.88, 0.13),
    "blue": (222, 13, 0.70, 0.17, 0.80, 0.17),
    "purple": (280, 13, 0.62, 0.17, 0.70, 0.17),
    "pink": (332, 13, 0.36, 0.13, 0.96, 0.09),
    "white": (0, 0, 0.0, 0.045, 0.95, 0.07),
    "grey": (0, 0, 0.0, 0.045, 0.60, 0.12),
    "black": (0, 0, 0.0, 0.10, 0.20, 0.08),
}
NAMES = tuple(_WORDS)
_HUE, _HUE_SPREAD, _SATURATION, _SATURATION_SPREAD, _VALUE, _VALUE_SPREAD = np.array(
    list(_WORDS.values()), dtype=np.float32
).T.reshape(6, -1, 1, 1)
_PER_DEGREE = np.where(_HUE_SPREAD > 0, 1 / np.maximum(_HUE_SPREAD, 1), 0)
# What each region's bell curve integrates to, over the colour disc and the value.
_VOLUME = (2 * np.pi) ** 1.5 * _SATURATION_SPREAD * _VALUE_SPREAD
_VOLUME *= np.where(_HUE_SPREAD > 0, np.radians(_HUE_SPREAD) * _SATURATION, _SATURATION_SPREAD)


def hsv(rgb: Floats) -> tuple[Floats, Floats, Floats]:
    """Hue in degrees, saturation and value of (3, ...) colours."""
    red, green, blue = rgb
    value = rgb.max(axis=0)
    chroma = value - rgb.min(axis=0) + 1e-6
    sixths = np.where(
        value == red,
        (green - blue) / chroma,
        np.where(value == green, 2 + (blue - red) / chroma, 4 + (red - green) / chroma),
    )
    return 60 * sixths, chroma / value, value


def log_densities(hue: Floats, saturation: Floats, value: Floats) -> Floats:
    """(names, A, B), how typical each of the colours (A, B) is of each word."""
    turn = np.abs(hue - _HUE)
    squares = (np.minimum(turn, 360 - turn) * _PER_DEGREE) ** 2
    squares += ((saturation - _SATURATION) / _SATURATION_SPREAD) ** 2
    squares += ((value - _VALUE) / _VALUE_SPREAD) ** 2
    return -0.5 * squares - np.log(_VOLUME)
