"""The referee's word for the colour of a user's object, from its materials and no picture."""

from collections.abc import Sequence

import numpy as np

from aci_ext.interfaces.appearance import COLOURS
from aci_ext.interfaces.geometry import Array, Indexes
from aci_ext.world.scene.solids import Shape, texel_areas, vertices

# Each hue's name, from so many degrees on, as a display shows the colour.
_HUES = {0: "red", 17: "orange", 43: "yellow", 68: "green", 160: "cyan", 200: "blue"}
_HUES |= {255: "purple", 310: "pink", 343: "red"}
NAMES = (*COLOURS, "brown", "grey")
_NEUTRAL, _PALE = 0.2, 0.35  # saturations: below them hue means nothing, and red is pink
_DARK, _BLACK, _WHITE = 0.04, 0.1, 0.65  # reflectances: below the first, any hue is black
_BROWN = {"red": 0.09, "orange": 0.3, "yellow": 0.15}  # and below these, these hues are brown


def main_colour(shapes: Sequence[Shape]) -> str:
    """The name that covers the most area. Level faces at the very bottom do not show."""
    floor = vertices(shapes)[:, 2].min()
    totals = np.zeros(len(NAMES))
    for shape in shapes:
        faces = shape.triangles
        colours = np.array([shape.colour]) if shape.texels is None else shape.texels
        areas = texel_areas(faces, 1 if shape.texels is None else shape.texels.shape[1])
        areas[faces[..., 2].max(axis=1) < floor + 0.002] *= 1e-3
        names = np.broadcast_to(_named(colours.reshape(-1, 3)), areas.size)
        totals += np.bincount(names, areas.ravel(), len(NAMES))
    return NAMES[int(totals.argmax())]


def _named(colours: Array) -> Indexes:
    shown, value = colours ** (1 / 2.2), colours.max(axis=1)
    red, green, blue = shown.T
    hue = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue)) % 360
    saturation = np.ptp(shown, axis=1) / np.maximum(shown.max(axis=1), 1e-9)
    number = NAMES.index
    names = np.array([*map(number, _HUES.values())])[np.searchsorted([*_HUES], hue, "right") - 1]
    for name, limit in _BROWN.items():
        names[(names == number(name)) & (value < limit)] = number("brown")
    names[(names == number("red")) & (saturation < _PALE) & (value > _WHITE)] = number("pink")
    neutral = saturation < _NEUTRAL
    names[neutral] = np.where(value > _WHITE, number("white"), number("grey"))[neutral]
    names[value < np.where(neutral, _BLACK, _DARK)] = number("black")
    return names
