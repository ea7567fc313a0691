"""The referee's word for the colour of a user's object, from its materials and no picture."""

from collections.abc import Sequence

import numpy as np

from aci_ext.interfaces.appearance import COLOURS
from aci_ext.interfaces.geometry import Array, Indexes
from aci_ext.world.scene.solids import Shape, texel_areas

_NAMES = (*COLOURS, None)  # the last is grey
_NEUTRAL = 0.2  # the saturation, as displayed, below which hue means nothing
_BLACK, _WHITE = 0.1, 0.65  # reflectances, with grey between them
_DARK = 0.04  # below this all is black


def main_colour(shapes: Sequence[Shape]) -> str | None:
    """The name that covers the most area, the underside apart; None for grey."""
    totals = np.zeros(len(_NAMES))
    for shape in shapes:
        faces = shape.triangles
        colours = np.array([shape.colour]) if shape.texels is None else shape.texels
        areas = texel_areas(faces, 1 if shape.texels is None else shape.texels.shape[1])
        areas[faces[..., 2].max(axis=1) < faces[..., 2].min() + 0.002] *= 1e-3
        names = np.broadcast_to(_named(colours.reshape(-1, 3)), areas.size)
        totals += np.bincount(names, areas.ravel(), len(_NAMES))
    return _NAMES[int(totals.argmax())]


def _named(colours: Array) -> Indexes:
    hue, saturation = _hue_and_saturation(colours)
    hues, saturations = _hue_and_saturation(np.array(list(COLOURS.values())))
    turns = np.abs((hue[:, None] - hues + 0.5) % 1 - 0.5)
    unlike = turns + 0.12 * np.abs(saturation[:, None] - saturations) + 9.0 * (saturations == 0)
    value = colours.max(axis=1)
    black, white, grey = (_NAMES.index(name) for name in ("black", "white", None))
    neutral = np.where(value < _BLACK, black, np.where(value > _WHITE, white, grey))
    return np.where((saturation < _NEUTRAL) | (value < _DARK), neutral, unlike.argmin(axis=1))


def _hue_and_saturation(colours: Array) -> tuple[Array, Array]:
    shown = colours ** (1 / 2.2)
    red, green, blue = shown.T
    hue = np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue) / (2 * np.pi)
    return hue, np.ptp(shown, axis=1) / np.maximum(shown.max(axis=1), 1e-9)
