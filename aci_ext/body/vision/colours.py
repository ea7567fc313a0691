"""Name a colour by hue and saturation, which survive a change of lighting."""

from colorsys import rgb_to_hsv

import numpy as np
from numpy.typing import NDArray

from aci_ext.interfaces.appearance import COLOURS

_NEUTRAL = 0.16  # the saturation below which hue means nothing
_DARK = 0.09  # and the value
_BLACK, _WHITE = 0.27, 0.68  # values, with grey between them
_SATURATION_WEIGHT = 0.12  # against a whole turn of hue

# A renderer may show a diffuse colour as it is, or encode it for a display, which pales it.
_REFERENCES = [
    (name, *rgb_to_hsv(*(channel**gamma for channel in rgb))[:2])
    for name, rgb in COLOURS.items()
    for gamma in (1.0, 1 / 1.5, 1 / 2.2)
    if max(rgb) > min(rgb)
]


def name_colour(pixels: NDArray[np.uint8], *, maybe_grey: bool) -> str | None:
    """The name for one surface's pixels (N, 3), or None for grey.

    What cannot be grey is black or white, whichever is nearer, however dim or bright the light.
    """
    ranked = np.sort(pixels, axis=0, kind="stable")
    hue, saturation, _ = rgb_to_hsv(*ranked[len(pixels) // 2].tolist())
    value = int(ranked[len(pixels) * 7 // 8].max()) / 255  # of the lit side: white in shade is grey
    if saturation < _NEUTRAL or value < _DARK or (value < _BLACK and saturation < 2 * _NEUTRAL):
        if maybe_grey and _BLACK <= value <= _WHITE:
            return None
        return "black" if value < (_BLACK + _WHITE) / 2 else "white"

    def unlikeness(reference: tuple[str, float, float]) -> float:
        turn = abs(hue - reference[1])
        return min(turn, 1 - turn) + _SATURATION_WEIGHT * abs(saturation - reference[2])

    return min(_REFERENCES, key=unlikeness)[0]
