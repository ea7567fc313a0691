"""Give each object one id for the whole episode."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from aci_ext.body.motion.shape import Block, turn
from aci_ext.body.vision.camera import project
from aci_ext.body.vision.chances import agreement, fused
from aci_ext.body.vision.changes import has_gone
from aci_ext.body.vision.objects import Sighting
from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Attributes, Entity
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame

_SAME_SPOT = 0.03
_BEHIND = 0.02  # metres of depth
_NUDGED = 0.003  # a covered thing that seems to have moved by less has not
_SPIRITED = 2.0  # metres that it counts as, for a hidden thing to have been taken elsewhere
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
        self._last: Frame | None = None

    def update(
        self,
        frame: Frame,
        sightings: Sequence[Sighting],
        held: str | None,
        *,
        shut_away: Callable[[Thing], bool],
        let_out: Callable[[Block], bool],
    ) -> None:
        """Match the closest pairs first. What is held, hidden or shut away stays as it was.

        `let_out` says whether something is in a place that has just opened.
        """
        known = self.things | self._lost
        hidden = [
            name
            for name, thing in self.things.items()
            if name == held or shut_away(thing) or _is_hidden(frame, thing)
        ]
        # A renderer's instance ids are arbitrary, so order by position.
        fresh = dict(enumerate(sorted(sightings, key=lambda seen: seen.bounds.centre)))
        last, self._last = self._last, frame
        arrived = [
            last is not None and has_gone(last, s.bounds, s.surface) and not let_out(s.bounds)
            for s in fresh.values()
        ]
        pairs = sorted(
            (_cost(thing, seen, name in hidden, arrived[index] and name != held), name, index)
            for name, thing in known.items()
            for index, seen in fresh.items()
        )
        found: dict[str, Thing] = {}
        for cost, name, index in pairs:
            if cost < math.inf and name not in found and index in fresh:
                seen, thing = fresh.pop(index), known[name]
                found[name] = thing if name == held else _seen_again(thing, seen, name in hidden)
        for name in hidden:
            if name == held or not any(_fills(seen, known[name]) for seen in sightings):
                found.setdefault(name, known[name])
        self._lost = {name: thing for name, thing in known.items() if name not in found}
        self.things = {name: found[name] for name in known if name in found}
        for number, seen in enumerate(fresh.values(), start=len(known) + 1):
            name = f"e{number}"
            self.things[name] = Thing.of(name, seen)


def _seen_again(thing: Thing, seen: Sighting, hidden: bool) -> Thing:
    if seen.confidence and not _is_near(thing, seen):
        return Thing.of(thing.id, seen)  # it may be another, and must not inherit this one's name
    shift = math.dist(thing.bounds.centre, seen.bounds.centre) - seen.slack - thing.slack
    moved = shift > _NUDGED if seen.confidence and seen.surface is None else False
    if not hidden or moved or seen.slack < thing.slack or not _is_near(thing, seen):
        thing = replace(thing, bounds=seen.bounds, surface=seen.surface, slack=seen.slack)
    attributes, confidence, alternatives = fused(thing, seen)
    return replace(thing, attributes=attributes, confidence=confidence, alternatives=alternatives)


def _cost(thing: Thing, seen: Sighting, hidden: bool, arrived: bool) -> float:
    """`arrived`: it stands where the last picture showed nothing, so it is not newly uncovered."""
    # An object of several colours may show another from a new side.
    kept = "label" if "label" in thing.attributes or "label" in seen.attributes else "colour"
    away = hidden and not _is_near(thing, seen)
    if agreement(thing, seen, kept) < _ANOTHER or (away and not arrived):
        return math.inf
    # An object that is half hidden, or has fallen over, may seem to have changed its shape.
    unlike = sum(1 - agreement(thing, seen, name) for name in qualities(thing.attributes))
    return (
        math.dist(thing.bounds.centre, seen.bounds.centre) + _MISMATCH * unlike + _SPIRITED * away
    )


def _is_near(thing: Thing, seen: Sighting) -> bool:
    return math.dist(thing.bounds.centre, seen.bounds.centre) <= _SAME_SPOT + max(thing.bounds.half)


def _fills(seen: Sighting, thing: Thing) -> bool:
    """Whether a solid is seen to take up the thing's room."""
    middle = np.array([thing.bounds.centre])
    return seen.surface is None and bool(seen.bounds.outside(middle)[0] < -seen.slack - _NUDGED)


def _is_hidden(frame: Frame, thing: Thing) -> bool:
    """Whether its top's middle is out of the picture or behind something, and it may be there."""
    bounds = thing.bounds
    rows, columns, depths = project(frame, np.array([(*bounds.centre[:2], bounds.top)]))
    behind = not len(rows) or bool(frame.depth[rows[0], columns[0]] < depths[0] - _BEHIND)
    return behind and not has_gone(frame, bounds, thing.surface)
