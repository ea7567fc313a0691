"""Give each object one id for the whole episode."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from aci_ext.body.motion.shape import Block, turn
from aci_ext.body.vision.camera import project
from aci_ext.body.vision.chances import agreement, fused
from aci_ext.body.vision.objects import Sighting
from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Attributes, Entity
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame

_SAME_SPOT = 0.03
_MISMATCH = 0.5  # metres of distance that a differing shape or size counts as
_ANOTHER = 0.001  # with less chance than this of having the same colour, it is another object


@dataclass(frozen=True)
class Thing:
    """An object, where it was last seen or put."""

    id: str
    attributes: Attributes
    bounds: Block
    surface: Array | None = None
    confidence: Mapping[str, float] = field(default_factory=dict)
    alternatives: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    slack: float = 0.0
    vouched: bool = False

    @classmethod
    def of(cls, name: str, seen: Sighting) -> "Thing":
        doubts = dict(seen.confidence), dict(seen.alternatives)
        return cls(name, dict(seen.attributes), seen.bounds, seen.surface, *doubts, seen.slack)

    @cached_property
    def entity(self) -> Entity:
        """As the mind is told of it, but for its place."""
        entity = Entity(self.id, self.attributes, self.bounds.centre, vouched=self.vouched)
        return replace(entity, confidence=self.confidence, alternatives=self.alternatives)

    @property
    def reach(self) -> Block:
        """All the space that it may take up."""
        x, y, z = (half + self.slack for half in self.bounds.half)
        return replace(self.bounds, half=(x, y, z))

    def moved(self, centre: Array, turned: float) -> "Thing":
        """The same object at a new centre (3,), turned about the vertical."""
        x, y, z = centre.tolist()
        surface = self.surface
        if surface is not None:
            surface = (surface - self.bounds.centre) @ turn(turned).T + centre
        bounds = Block((x, y, z), self.bounds.half, self.bounds.yaw + turned)
        return replace(self, bounds=bounds, surface=surface)


class Tracker:
    def __init__(self) -> None:
        self.things: dict[str, Thing] = {}
        self._lost: dict[str, Thing] = {}  # they get their old ids if they turn up again

    def update(self, frame: Frame, sightings: Sequence[Sighting], held: str | None) -> None:
        """Match the closest pairs first. What is held or hidden stays as it was."""
        known = self.things | self._lost
        hidden = [
            name
            for name, thing in self.things.items()
            if name == held or _is_hidden(frame, thing.bounds)
        ]
        # A renderer's instance ids are arbitrary, so order by position.
        fresh = dict(enumerate(sorted(sightings, key=lambda seen: seen.bounds.centre)))
        pairs = sorted(
            (_cost(thing, seen, name in hidden), name, index)
            for name, thing in known.items()
            for index, seen in fresh.items()
        )
        found: dict[str, Thing] = {}
        for cost, name, index in pairs:
            if cost < math.inf and name not in found and index in fresh:
                seen, thing = fresh.pop(index), known[name]
                found[name] = thing if name == held else _seen_again(thing, seen, name in hidden)
        found = {name: known[name] for name in hidden} | found
        self._lost = {name: thing for name, thing in known.items() if name not in found}
        self.things = {name: found[name] for name in known if name in found}
        for number, seen in enumerate(fresh.values(), start=len(known) + 1):
            name = f"e{number}"
            self.things[name] = Thing.of(name, seen)


def _seen_again(thing: Thing, seen: Sighting, hidden: bool) -> Thing:
    if seen.confidence and not _is_near(thing, seen):
        return Thing.of(thing.id, seen)  # it may be another, and must not inherit this one's name
    if not hidden or seen.slack < thing.slack:
        thing = replace(thing, bounds=seen.bounds, surface=seen.surface, slack=seen.slack)
    attributes, confidence, alternatives = fused(thing, seen)
    return replace(thing, attributes=attributes, confidence=confidence, alternatives=alternatives)


def _cost(thing: Thing, seen: Sighting, hidden: bool) -> float:
    # An object of several colours may show another from a new side.
    kept = "label" if "label" in thing.attributes or "label" in seen.attributes else "colour"
    if agreement(thing, seen, kept) < _ANOTHER or (hidden and not _is_near(thing, seen)):
        return math.inf
    # An object that is half hidden, or has fallen over, may seem to have changed its shape.
    unlike = sum(1 - agreement(thing, seen, name) for name in qualities(thing.attributes))
    return math.dist(thing.bounds.centre, seen.bounds.centre) + _MISMATCH * unlike


def _is_near(thing: Thing, seen: Sighting) -> bool:
    return math.dist(thing.bounds.centre, seen.bounds.centre) <= _SAME_SPOT + max(thing.bounds.half)


def _is_hidden(frame: Frame, bounds: Block) -> bool:
    """Whether the middle of the object's top is out of the picture or behind something."""
    rows, columns, depths = project(frame, np.array([(*bounds.centre[:2], bounds.top)]))
    return not len(rows) or bool(frame.depth[rows[0], columns[0]] < depths[0] - _SAME_SPOT)
