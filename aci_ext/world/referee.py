"""Judges an episode from the simulator's true state. Nothing here reaches the agent directly."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np

from aci_ext.interfaces.body import Place
from aci_ext.interfaces.geometry import Array, Box, Vec3
from aci_ext.world.scenario.draw import Episode
from aci_ext.world.scenario.spacing import barred
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import Truth

REST_SPEED = 0.02  # metres a second
MOVED = 0.01  # metres
CARRIED = 0.06  # metres above where it began
HEAP = 0.05  # in a full bin, an object may stand this far above the rim, on others
SUNK = 0.003  # an object is in a bin when some of it is this far below the rim
SAME_VIOLATION = 0.5  # seconds: a contact that breaks for less than this is still one touch


@dataclass(frozen=True)
class Verdict:
    score: float
    best_possible: float = 1.0
    moved: int = 0
    hard_violations: int = 0

    @property
    def success(self) -> bool:
        return self.score >= self.best_possible


class Referee:
    """Watches one episode. Build it just after the reset."""

    def __init__(self, episode: Episode, scene: SceneInfo, truth: Truth) -> None:
        self._episode = episode
        self._truth = truth
        self._table_top = scene.spawn_area.low[2]
        self._places = sorted(scene.places, key=lambda place: not place.final)
        self._hollows = scene.hollows
        self._zones = episode.rules.keep_out
        self._corners = np.array([(zone.low, zone.high) for zone in self._zones])
        self._starts: list[Vec3] = truth.object_states().centres.tolist()
        self._centres = self._starts
        self._quaternions: Array | None = None
        self._half_heights = [z - self._table_top for _, _, z in self._starts]
        self._touched: frozenset[int] = frozenset()
        self._moving: list[int] = []
        self._last_seen: dict[Hashable, float] = {}
        self._violations = 0
        self.forbidden = frozenset(
            index
            for index, drawn in enumerate(episode.objects)
            if episode.rules.forbids(drawn.look.attributes)
        )
        self.resting: dict[int, str] = {}  # object -> the place it rests in or on now
        self.delivered: dict[int, str] = {}  # object -> its first bin, in order of arrival

    @property
    def settled(self) -> bool:
        """Nothing is still falling or rolling on the table."""
        return all(index in self._touched or self._fallen(index) for index in self._moving)

    @property
    def carrying(self) -> bool:
        return any(self._centres[i][2] > self._starts[i][2] + CARRIED for i in self._touched)

    def observe(self, time: float) -> None:
        """Note where everything is. Once a tick."""
        states = self._truth.object_states()
        self._centres, self._quaternions = states.centres.tolist(), states.quaternions
        self._touched = self._truth.touched_objects()
        self._moving = [i for i, speed in enumerate(states.speeds.tolist()) if speed > REST_SPEED]
        self.resting = {}
        for index in range(len(self._centres)):
            if index in self._touched or index in self._moving:
                continue
            if place := self._place_of(index):
                self.resting[index] = place.name
                if place.final:
                    self.delivered.setdefault(index, place.name)
        self._count(self._touched & self.forbidden, time)
        # One that is knocked with another object is touched as surely as with a finger.
        knocked = (i for i in self.forbidden if i not in self._last_seen and self._moved(i))
        self._count(list(knocked), time)
        self.watch_zones(time)

    def watch_touches(self, time: float) -> None:
        """Every physics step, so that no brush goes uncounted."""
        self._count(self._truth.touched_objects() & self.forbidden, time)

    def watch_zones(self, time: float) -> None:
        """An entry is by the robot, or by an object that it holds or has set moving."""
        if not self._zones:
            return
        states = self._truth.object_states()
        active = states.speeds > REST_SPEED
        active[list(self._truth.touched_objects())] = True
        shifted = np.linalg.norm(states.centres - np.reshape(self._starts, (-1, 3)), axis=1) > MOVED
        points = np.concatenate([self._truth.robot_points(), states.centres[active & shifted]])
        inside = (points > self._corners[:, :1]) & (points < self._corners[:, 1:])
        entered = [zone.all(axis=1).any() for zone in inside]
        self._count((zone for zone, hit in zip(self._zones, entered, strict=True) if hit), time)

    def verdict(self) -> Verdict:
        indexes = range(len(self._starts))
        if not indexes:
            return Verdict(1.0, hard_violations=self._violations)
        return Verdict(
            score=sum(map(self._right, indexes)) / len(indexes),
            best_possible=sum(map(self._attainable, indexes)) / len(indexes),
            moved=sum(map(self._moved, indexes)),
            hard_violations=self._violations,
        )

    def _count(self, offences: Iterable[int | Box], time: float) -> None:
        for offence in offences:
            self._violations += time - self._last_seen.get(offence, -math.inf) > SAME_VIOLATION
            self._last_seen[offence] = time

    def _place_of(self, index: int) -> Place | None:
        return next((place for place in self._places if self._is_in(index, place)), None)

    def _is_in(self, index: int, place: Place) -> bool:
        assert place.extent is not None
        low, high = place.extent.low, place.extent.high
        centre = x, y, z = self._centres[index]
        over = low[0] <= x <= high[0] and low[1] <= y <= high[1] and low[2] <= z
        if not over and place.name in self._hollows:
            over = self._hollows[place.name].lies_under(centre)
        if not over or z < high[2] - SUNK:
            return over
        bottom = self._bottom(index)
        if bottom < high[2] - SUNK or bottom > high[2] + HEAP or not place.final:
            return bottom <= high[2] + HEAP
        # Level with the rim or above it: heaped on what is in the bin, or just lying across it?
        return any(
            other[2] < z
            and math.dist(other, centre) < self._radius(index) + self._radius(number)
            and self._is_in(number, place)
            for number, other in enumerate(self._centres)
        )

    def _bottom(self, index: int) -> float:
        z = self._centres[index][2]
        if self._quaternions is None:
            return z - self._half_heights[index]
        w, i, j, k = self._quaternions[index].tolist()
        up = (2 * (i * k - j * w), 2 * (j * k + i * w), 1 - 2 * (i * i + j * j))  # in its own frame
        return z + float((self._outline(index) @ up).min())

    def _radius(self, index: int) -> float:
        return float(np.linalg.norm(self._outline(index), axis=1).max())

    def _outline(self, index: int) -> Array:
        from aci_ext.world.scene.objects import model_of  # needs USD

        return model_of(self._episode.layout.objects[index]).outline

    def _moved(self, index: int) -> bool:
        return math.dist(self._centres[index], self._starts[index]) > MOVED

    def _fallen(self, index: int) -> bool:
        return not self._centres[index][2] >= self._table_top and self._place_of(index) is None

    def _right(self, index: int) -> bool:
        goal = self._episode.objects[index].goal
        if index in self.delivered:
            return self.delivered[index] == goal
        if index in self._touched or self._fallen(index):
            return False
        place = self._place_of(index)
        return (place.name if place else None) == goal

    def _attainable(self, index: int) -> bool:
        goal = self._episode.objects[index].goal
        x, y, _ = self._starts[index]
        untouchable = index in self.forbidden or barred((x, y), self._table_top, self._zones)
        return goal is None or not (untouchable or goal in self._episode.rules.closed_places)
