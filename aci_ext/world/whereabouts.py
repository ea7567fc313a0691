"""Reads what is in, on and beside what from the simulator's true state."""

import math
from collections.abc import Mapping
from itertools import combinations

import numpy as np

from aci_ext.interfaces.body import Place
from aci_ext.interfaces.geometry import Array, Vec3
from aci_ext.interfaces.handling import is_walled, takes_things
from aci_ext.world.footprints import BESIDE, about_z, gap, turned
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import Layout, ObjectStates

HEAP = 0.05  # in a full bin, an object may stand this far above the rim, on others
SUNK = 0.003  # an object is in a bin when some of it is this far below the rim
FLUSH = 0.005  # one rests on another when its underside is this near the other's top


class Whereabouts:
    def __init__(self, layout: Layout, scene: SceneInfo, states: ObjectStates) -> None:
        self._placements = layout.objects
        self._table_top = scene.spawn_area.low[2]
        holders = filter(takes_things, scene.places)
        self._places = sorted(holders, key=lambda place: not place.final)
        self._hollows = scene.hollows
        self._radii: dict[int, float] = {}
        self.update(states, {})
        pairs = zip(self.centres, layout.objects, strict=True)
        self.half_heights = [centre[2] - each.position[2] for centre, each in pairs]

    def update(self, states: ObjectStates, travel: Mapping[str, float]) -> None:
        self.centres: list[Vec3] = states.centres.tolist()
        self._quaternions, self._travel = states.quaternions, travel
        self._corners: dict[int, Array] = {}

    def place_of(self, index: int) -> Place | None:
        for place in self._places:
            if self._is_in(index, place):
                return place
        return None

    def fallen(self, index: int) -> bool:
        return not self.centres[index][2] >= self._table_top and self.place_of(index) is None

    def under(self, index: int) -> int | None:
        """The object whose top it stands on, with its middle over that object."""
        x, y, z = self.centres[index]
        lower = [
            (apart, other)
            for other, centre in enumerate(self.centres)
            if centre[2] < z - FLUSH
            and (apart := math.dist(centre[:2], (x, y))) < self.radius(other)
            and abs(self._bottom(index) - self.corners(other)[:, 2].max()) < FLUSH
            and gap(self.corners(other), np.array([[x, y, z]])) < FLUSH
        ]
        return min(lower)[1] if lower else None

    def beside(self, indexes: list[int]) -> frozenset[frozenset[int]]:
        return frozenset(
            frozenset((a, b))
            for a, b in combinations(indexes, 2)
            if math.dist(self.centres[a], self.centres[b])
            < self.radius(a) + self.radius(b) + BESIDE
            and gap(self.corners(a), self.corners(b)) < BESIDE
        )

    def radius(self, index: int) -> float:
        if index not in self._radii:
            self._radii[index] = float(np.linalg.norm(self._outline(index), axis=1).max())
        return self._radii[index]

    def corners(self, index: int) -> Array:
        """(V, 3), in the world."""
        if index not in self._corners:
            given, yaw = self._quaternions, self._placements[index].yaw
            quaternion = about_z(yaw) if given is None else given[index]
            self._corners[index] = turned(self._outline(index), quaternion) + self.centres[index]
        return self._corners[index]

    def _is_in(self, index: int, place: Place) -> bool:
        extent = place.extent_at(self._travel.get(place.name, 0.0))
        assert extent is not None
        low, high = extent.low, extent.high
        centre = x, y, z = self.centres[index]
        over = low[0] <= x <= high[0] and low[1] <= y <= high[1] and low[2] <= z
        if not over and place.name in self._hollows:
            over = self._hollows[place.name].lies_under(centre)
        if not over or z < high[2] - SUNK:
            return over
        bottom = self._bottom(index)
        if bottom < high[2] - SUNK or bottom > high[2] + HEAP or not is_walled(place):
            return bottom <= high[2] + HEAP
        part = place.mechanism
        shut = self._travel.get(place.name, 0.0) < 0.5
        if part and part.kind == "lid" and shut and bottom > part.part.low[2]:
            return False  # on the lid
        # Level with the rim or above it: heaped on what is in the bin, or just lying across it?
        return any(
            other[2] < z
            and math.dist(other, centre) < self.radius(index) + self.radius(number)
            and self._is_in(number, place)
            for number, other in enumerate(self.centres)
        )

    def _bottom(self, index: int) -> float:
        if self._quaternions is None:
            return self.centres[index][2] - self.half_heights[index]
        return float(self.corners(index)[:, 2].min())

    def _outline(self, index: int) -> Array:
        from aci_ext.world.scene.objects import model_of  # needs USD

        return model_of(self._placements[index]).outline
