"""The things, lids and drawers of `sim=abstract`: where they are, and where there is room."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from aci_ext.interfaces.body import Entity, Fact, Place
from aci_ext.interfaces.geometry import Array, Box, Vec3
from aci_ext.interfaces.handling import (
    DRAWER,
    IN,
    NEXT_TO,
    ON,
    OPEN,
    is_walled,
    takes_things,
)
from aci_ext.world.footprints import BESIDE, about_z, gap, turned
from aci_ext.world.scenario.model import Look
from aci_ext.world.scenario.spacing import barred, footprint_of, free_spot, solids_in
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.scene.objects import model_of
from aci_ext.world.simulator import Layout, ObjectStates, Placement

CARRY_HEIGHT = 0.12  # metres
SIDE_GAP = 0.012  # between a thing and what it is put next to


class Spot(NamedTuple):
    position: Vec3  # of the middle of a thing's underside; in a drawer, as when that is shut
    place: str | None = None  # that it is in, if only on top of another thing
    under: "Thing | None" = None


@dataclass(eq=False)
class Thing:
    id: str
    index: int  # in the layout
    placement: Placement
    spot: Spot  # while it is held, where it was taken from
    held: bool = False

    def __post_init__(self) -> None:
        own, model = self.placement, model_of(self.placement)
        self.attributes = Look(own.kind, own.colour, own.edge).attributes
        self.half_height, self.placed = round(float(model.half[2]), 6), model.placed(own)
        self.radius = footprint_of(own.kind)

    @cached_property
    def outline(self) -> Array:
        return turned(model_of(self.placement).outline, about_z(self.placement.yaw))


class Table:
    def __init__(self, scene: SceneInfo, layout: Layout) -> None:
        self._scene = scene
        self.places = {place.name: place for place in scene.places}
        self.locked = layout.locked
        self.worked: set[str] = set()  # the drawers that stand open, and the button that is down
        # Ids go by position: the layout's order would give away the groups of the scenario.
        by_position = sorted(enumerate(layout.objects), key=lambda pair: pair[1].position)
        self.things = {
            f"e{number}": Thing(f"e{number}", index, each, Spot(each.position, each.inside))
            for number, (index, each) in enumerate(by_position, start=1)
        }
        self.in_order = sorted(self.things.values(), key=lambda thing: thing.index)
        for thing in self.in_order:
            if (below := thing.placement.on_top_of) is not None:
                thing.spot = thing.spot._replace(under=self.in_order[below])

    def share(self, place: Place) -> float:
        """Of its part's travel."""
        lidded = place.mechanism and place.mechanism.kind == "lid"
        return float(place.name not in self.locked if lidded else place.name in self.worked)

    def is_open(self, name: str | None) -> bool:
        place = self.places[name] if name else None
        return place is None or place.mechanism is None or bool(self.share(place))

    def in_bin(self, thing: Thing) -> bool:
        return thing.spot.place is not None and self.places[thing.spot.place].final

    def walled_in(self, thing: Thing) -> bool:
        place = self.places.get(thing.spot.place or "")
        return place is not None and is_walled(place)

    def on_top_of(self, thing: Thing) -> Thing | None:
        return next((t for t in self.in_order if t.spot.under is thing and not t.held), None)

    def downwards(self, thing: Thing | None) -> Iterator[Thing]:
        while thing:
            yield thing
            thing = thing.spot.under

    def on_the_level(self, thing: Thing) -> bool:
        return not (thing.held or thing.spot.under or self.walled_in(thing))

    def next_to(self, first: Thing, second: Thing) -> bool:
        here, there = first.spot.position, second.spot.position
        return (
            math.dist(here, there) < first.radius + second.radius + BESIDE
            and self.on_the_level(first)
            and self.on_the_level(second)
            and gap(first.outline + here, second.outline + there) < BESIDE
        )

    def centre(self, thing: Thing, spot: Spot | None = None) -> Vec3:
        (x, y, z), name, _ = spot or thing.spot
        centre = (x, y, z + thing.half_height + CARRY_HEIGHT * (thing.held and not spot))
        place = self.places[name] if name else None
        if place and place.mechanism and DRAWER in place.types:
            return place.mechanism.slid(Box(centre, centre), self.share(place)).low
        return centre

    def states(self) -> ObjectStates:
        centres = np.array([self.centre(thing) for thing in self.in_order]).reshape(-1, 3)
        return ObjectStates(centres, np.zeros(len(centres)))

    def view(self) -> tuple[tuple[Entity, ...], frozenset[Fact]]:
        seen = [t for t in self.things.values() if t.held or self.is_open(t.spot.place)]
        holders = (name for name, place in self.places.items() if takes_things(place))
        facts: set[Fact] = {(OPEN.name, name) for name in holders if self.is_open(name)}
        entities = []
        for thing in seen:
            _, place, under = thing.spot
            stacked = under and not self.walled_in(thing)
            place = None if thing.held or stacked else place
            entities.append(
                Entity(thing.id, thing.attributes, self.centre(thing), place, thing.held)
            )
            if place:
                facts.add((IN.name, thing.id, place))
            elif under and not thing.held:
                facts.add((ON.name, thing.id, under.id))
        for a, b in combinations(seen, 2):
            if self.next_to(a, b):
                facts |= {(NEXT_TO.name, a.id, b.id), (NEXT_TO.name, b.id, a.id)}
        return tuple(entities), frozenset(facts)

    def spot_in(self, thing: Thing, name: str) -> Spot:
        """A place never fills up."""
        place = self.places[name]
        assert place.extent is not None
        middle, others = place.extent.centre[:2], self._discs(thing, name)
        crowded = others and not place.final
        free = free_spot(thing.radius, place.extent, others, (), middle) if crowded else None
        return Spot((*(free or middle), place.extent.low[2]), name)

    def spot_on(self, base: Thing) -> Spot:
        (x, y, z), place, _ = base.spot
        return Spot((x, y, z + 2 * base.half_height), place, base)

    def spot_apart(self, thing: Thing, zones: Sequence[Box]) -> Spot | None:
        area, solids = self._scene.spawn_area, [*solids_in(self._scene), *zones]
        near = thing.spot.position[:2]
        free = free_spot(thing.radius, area, self._discs(thing, None), solids, near)
        return Spot((*free, area.low[2])) if free else None

    def spot_beside(self, thing: Thing, other: Thing, zones: Sequence[Box]) -> Spot | None:
        """The side that is furthest from everything else."""
        (x, y, z), name, _ = other.spot
        extent = self.places[name].extent if name else None
        solids = [*zones] if extent else [*solids_in(self._scene), *zones]
        rest = [t for t in self.in_order if t not in (thing, other) and self.on_the_level(t)]
        rooms = []
        for angle in np.radians(np.arange(0, 360, 30)).tolist():
            way, apart = (
                np.array([math.cos(angle), math.sin(angle), 0]),
                thing.radius + other.radius,
            )
            for _ in range(3):
                apart += SIDE_GAP - gap(thing.outline + apart * way, other.outline)
            at = (x + apart * float(way[0]), y + apart * float(way[1]), z)
            inside = extent is None or extent.contains(at)
            if inside and not barred(at[:2], z, solids, thing.radius):
                gaps = (gap(thing.outline + at, t.outline + t.spot.position) for t in rest)
                rooms.append((min(gaps, default=1.0), at))
        room, at = max(rooms, default=(0.0, (x, y, z)))
        return Spot(at, name) if room > 0 else None

    def _discs(self, but: Thing, place: str | None) -> list[tuple[float, float, float]]:
        there = (t for t in self.in_order if t is not but and t.spot.place == place)
        return [(*thing.spot.position[:2], thing.radius) for thing in there]
