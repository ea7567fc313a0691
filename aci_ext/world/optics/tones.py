"""Tone curves, from linear light (1 is a white surface, well lit) to a display's 0 to 1."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from aci_ext.interfaces.geometry import Array


def _srgb(light: Array) -> Array:
    light = light.clip(0, 1)
    return np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def _aces(light: Array) -> Array:
    """Narkowicz's fit to the ACES film curve."""
    return _srgb(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14))


CURVES: dict[str, Callable[[Array], Array]] = {
    "linear": lambda light: light.clip(0, 1),
    "srgb": _srgb,
    "reinhard": lambda light: _srgb(light / (1 + light)),
    "aces": _aces,
}


def develop(light: Array, curve: str) -> NDArray[np.uint8]:
    return np.rint(255 * CURVES[curve](light)).astype(np.uint8)
