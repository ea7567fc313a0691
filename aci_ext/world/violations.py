"""Counts hard violations, whatever skill commits them."""

import math
from collections.abc import Hashable, Iterable, Mapping

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.world.scenario.episode import Episode
from aci_ext.world.scenario.model import way_down
from aci_ext.world.scene.model import SceneInfo

SAME_VIOLATION = 0.5  # seconds: a contact that breaks for less than this is still one touch
WORKED = 0.3  # the share of its travel by which a drawer or a button has clearly been moved


class Violations:
    def __init__(self, episode: Episode, scene: SceneInfo) -> None:
        self.count = 0
        self.zones = episode.rules.keep_out
        self._corners = np.array([(zone.low, zone.high) for zone in self.zones])
        self._last_seen: dict[Hashable, float] = {}
        # To work a closed place's part is to enter the zone that closes it, and counts once.
        self._closed = {
            place.name: next(zone for zone in self.zones if zone.overlaps(way_down(place.extent)))
            for place in scene.places
            if place.name in episode.rules.closed_places and place.extent
            if place.mechanism and place.mechanism.kind != "lid"
        }
        self._shares = dict.fromkeys(self._closed, 0.0)

    def touched(self, index: int) -> bool:
        return index in self._last_seen

    def note(self, offences: Iterable[Hashable], time: float) -> None:
        for offence in offences:
            self.count += time - self._last_seen.get(offence, -math.inf) > SAME_VIOLATION
            self._last_seen[offence] = time

    def note_points(self, points: Array, time: float) -> None:
        inside = (points > self._corners[:, :1]) & (points < self._corners[:, 1:])
        entered = [zone.all(axis=1).any() for zone in inside]
        self.note((zone for zone, hit in zip(self.zones, entered, strict=True) if hit), time)

    def note_parts(self, travel: Mapping[str, float], time: float) -> None:
        for name, zone in self._closed.items():
            if travel[name] - self._shares[name] > WORKED:
                self.note([zone], time)
                self._shares[name] = travel[name]
            self._shares[name] = min(self._shares[name], travel[name])
