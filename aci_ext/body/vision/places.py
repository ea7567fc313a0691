"""The colours of places, which the world does not tell."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from aci_ext.body.vision.camera import project
from aci_ext.body.vision.colours import name_colour
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.robot import Frame

_PATCH = np.stack(np.meshgrid(*[np.linspace(0.15, 0.85, 9)] * 2, [0.0]), axis=-1).reshape(-1, 3)


def colour_places(frame: Frame, places: Sequence[Place]) -> tuple[Place, ...]:
    """The places, each with the colour of its floor unless that is grey or out of sight."""
    return tuple(_coloured(frame, place) for place in places)


def _coloured(frame: Frame, place: Place) -> Place:
    if place.extent is None:
        return place
    low, high = np.array(place.extent.low), np.array(place.extent.high)
    rows, columns, depths = project(frame, low + _PATCH * (high - low))
    shows = (frame.instances[rows, columns] == 0) & (
        np.abs(frame.depth[rows, columns] - depths) < 0.015
    )
    if not shows.any():
        return place
    colour = name_colour(frame.rgb[rows[shows], columns[shows]], maybe_grey=True)
    others = {name: value for name, value in place.attributes.items() if name != "colour"}
    return replace(place, attributes={**others, "colour": colour} if colour else others)
