"""The colours of places, which the world does not tell."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from aci_ext.body.steps import Steps
from aci_ext.body.vision.camera import project
from aci_ext.body.vision.lighting import name_colours
from aci_ext.body.vision.swatches import Swatch, swatches
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.geometry import Vec3
from aci_ext.interfaces.robot import Frame

_PATCH = np.stack(np.meshgrid(*[np.linspace(0.15, 0.85, 9)] * 2, [0.0]), axis=-1).reshape(-1, 3)


def colour_places(frame: Frame, places: Sequence[Place]) -> Steps[dict[str, Place]]:
    """By name, the places whose floor shows, each with its colour unless that is grey."""
    floors = {place.name: floor for place in places if (floor := _floor(frame, place))}
    if not floors:
        return {}
    things = _things(frame)
    yield
    named = yield from name_colours(frame, things, list(floors.values()))
    best = [max(chances, key=chances.__getitem__) for chances in named[len(things) :]]
    colours = dict(zip(floors, best, strict=True))
    return {p.name: _painted(p, colours[p.name]) for p in places if p.name in colours}


def _floor(frame: Frame, place: Place) -> Swatch | None:
    if place.extent is None:
        return None
    floor = _level(frame, place.extent.low, place.extent.high)
    if floor is None and place.mechanism:  # it is shut, and its lid or its handle shows
        (x, y, _), high = place.mechanism.part.low, place.mechanism.part.high
        return _level(frame, (x, y, high[2]), high)
    return floor


def _level(frame: Frame, low: Vec3, high: Vec3) -> Swatch | None:
    """Of a box's underside."""
    rows, columns, depths = project(frame, low + _PATCH * np.subtract(high, low))
    shows = (frame.instances[rows, columns] == 0) & (
        np.abs(frame.depth[rows, columns] - depths) < 0.015
    )
    return swatches(frame.rgb[rows[shows], columns[shows]])[0] if shows.any() else None


def _things(frame: Frame) -> list[list[Swatch]]:
    """The objects' colours tell much about the light."""
    instances, pixels = frame.instances[::2, ::2], frame.rgb[::2, ::2]
    drawn = instances != 0
    instances, pixels = instances[drawn], pixels[drawn]
    return [swatches(pixels[instances == each])[:1] for each in np.unique(instances)[:8]]


def _painted(place: Place, colour: str) -> Place:
    others = {name: value for name, value in place.attributes.items() if name != "colour"}
    return replace(place, attributes=others if colour == "grey" else {**others, "colour": colour})
