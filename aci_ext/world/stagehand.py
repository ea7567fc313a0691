"""Works the locks and makes the disturbances, in any simulator."""

import math
from typing import Protocol

from aci_ext.interfaces.geometry import Box, Vec3
from aci_ext.world.puzzle.arrangement import locked
from aci_ext.world.referee import MOVED, Referee
from aci_ext.world.scenario.episode import Episode
from aci_ext.world.scenario.matching import select
from aci_ext.world.scenario.spacing import Disc, footprint_of, free_spot, solids_in
from aci_ext.world.scenario.tasks import DisturbanceRule, Mischief
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import Truth
from aci_ext.world.timetable import Timetable

NOTICE = 3.0  # seconds that an episode goes on after a disturbance, for the agent to see it
RETRY = 0.25  # seconds, while the robot is in the way
LOW = 0.1  # metres above the table, below which the robot is in the way


class Stage(Truth, Protocol):
    """The part of a simulator that someone other than the robot works."""

    def lock(self, places: frozenset[str]) -> None: ...

    def shut(self, place: str) -> None: ...

    def displace(self, index: int, position: Vec3) -> None: ...


class Stagehand:
    """One episode's."""

    def __init__(self, episode: Episode, scene: SceneInfo, stage: Stage, referee: Referee) -> None:
        self._episode, self._scene, self._stage, self._referee = episode, scene, stage, referee
        self._locked = episode.layout.locked
        self._loads: dict[int, tuple[str, Vec3]] = {}
        self._timetable = Timetable(episode.phase.disturbances, episode)
        self._calm_from = 0.0
        self.disturbances = 0

    @property
    def next_at(self) -> float | None:
        return self._timetable.next_at

    def calm(self, time: float) -> bool:
        return self.next_at is None and time >= self._calm_from

    def advance(self, time: float) -> None:
        """Once a tick, after the referee has observed."""
        for rule in self._timetable.due(time, self._referee):
            shuts = rule.mischief is Mischief.SHUT
            if not (self._shut(str(rule.place)) if shuts else self._scatter(rule)):
                self._timetable.book(time + RETRY, rule)
                continue
            self._calm_from = time + NOTICE
            self._referee.observe(time)
        if self._episode.locks:
            now = locked(self._episode.locks, self._referee.pressed, self._weigh())
            if now != self._locked:
                self._locked = now
                self._stage.lock(now)
                self._referee.observe(time)

    def _weigh(self) -> list[tuple[int, str]]:
        """A load counts from coming to rest until it is shifted, so a brush does not lock a lid."""
        where, resting = self._referee.where, self._referee.resting
        for key in {key for lock in self._episode.locks for key in lock.keys}:
            if key in resting and where.under(key) is None:
                self._loads[key] = (resting[key], where.centres[key])
            elif key in self._loads and math.dist(self._loads[key][1], where.centres[key]) > MOVED:
                place = where.place_of(key)
                rides = (
                    place and place.name == self._loads[key][0] and key not in self._referee.touched
                )
                if not rides or key in resting:
                    del self._loads[key]
        return [(key, place) for key, (place, _) in self._loads.items()]

    def _shut(self, drawer: str) -> bool:
        """False while the robot is in the way."""
        part = next(place.mechanism for place in self._scene.places if place.name == drawer)
        assert part is not None
        if self._referee.touched or self._robot_over(part.swept):
            return False
        self.disturbances += drawer in self._referee.arrangement.open
        self._stage.shut(drawer)
        return True

    def _scatter(self, rule: DisturbanceRule) -> bool:
        """False while the robot is in the way. With nothing to move, it is over at once."""
        things, centres = self._referee.arrangement, self._referee.where.centres
        matching = select(rule.when, self._episode.attributes)
        if rule.mischief is Mischief.TOPPLE:
            stack = max(map(things.stack, matching), key=len, default=[])
            moving = stack[1:]
        else:
            lodged = (i for i in matching if things.places[i] or things.under[i] is not None)
            stack = moving = [each for i in list(lodged)[:1] for each in (i, *things.above(i))]
        if any(self._robot_over(Box(centres[index], centres[index])) for index in stack):
            return False
        if self._referee.touched.intersection(stack):
            return False
        top, objects = self._scene.spawn_area.low[2], self._episode.layout.objects
        radii = [footprint_of(each.kind) for each in objects]
        taken: list[Disc] = [(*centres[i][:2], r) for i, r in enumerate(radii) if i not in moving]
        taken += [(x, y, 0.0) for x, y, z in self._stage.robot_points().tolist() if z < top + LOW]
        solids = [*solids_in(self._scene), *self._episode.rules.keep_out]
        for index in reversed(moving):
            spot = free_spot(
                radii[index], self._scene.spawn_area, taken, solids, centres[index][:2]
            )
            if spot is None:
                break
            taken.append((*spot, radii[index]))
            self._stage.displace(index, (*spot, top))
            self._referee.excuse(index, (*spot, top))
        self.disturbances += bool(moving)
        return True

    def _robot_over(self, box: Box) -> bool:
        return any(box.contains(point, LOW / 2) for point in self._stage.robot_points())
