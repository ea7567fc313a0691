"""The places as they stand now: which are open, and what is in which."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from aci_ext.body.motion.shape import Block
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.geometry import Box
from aci_ext.interfaces.handling import takes_things

SUNK = 0.01  # how far below its floor an object may seem to stand
_HEAPED = 0.06  # and how far above a place's extent
_OPEN = 0.85  # of a part's travel


@dataclass(frozen=True)
class Fixtures:
    places: tuple[Place, ...]  # as the world tells them
    travel: Mapping[str, float] = field(default_factory=dict)  # shut, until it is seen

    @cached_property
    def now(self) -> tuple[Place, ...]:
        """With each drawer's extent where the drawer is."""
        return tuple(replace(p, extent=p.extent_at(self.share(p.name))) for p in self.places)

    @cached_property
    def open(self) -> frozenset[str]:
        """Those that things can be put into."""
        return frozenset(
            place.name
            for place in self.places
            if takes_things(place) and (not place.mechanism or self.share(place.name) > _OPEN)
        )

    @cached_property
    def taken(self) -> list[Box]:
        """The room that they need, whatever is open."""
        boxes = [place.extent for place in self.places if place.extent]
        return boxes + [place.mechanism.swept for place in self.places if place.mechanism]

    def share(self, name: str) -> float:
        return self.travel.get(name, 0.0)

    def moved(self, travel: Mapping[str, float]) -> "Fixtures":
        return replace(self, travel={**self.travel, **travel})

    def place_of(self, bounds: Block) -> Place | None:
        """The place that an object is in or on, heaped or not."""
        for place, box in self.under(bounds):
            heap = _HEAPED if place.name in self.open else 0.0
            if box.low[2] - SUNK < bounds.bottom < box.high[2] + heap:
                return place
        return None

    def under(self, bounds: Block) -> Iterator[tuple[Place, Box]]:
        x, y, _ = bounds.centre
        for place in filter(takes_things, self.now):
            # A bin's wall keeps out what is beside it, and a bowl is wider than its extent.
            box, margin = place.extent, min(bounds.half[:2]) / 2 if place.final else 0.0
            if box and box.contains((x, y, box.low[2]), margin):
                yield place, box
