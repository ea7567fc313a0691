"""Judges an episode from the simulator's true state. Nothing here reaches the agent directly."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from aci_ext.interfaces.geometry import Vec3
from aci_ext.interfaces.handling import is_walled
from aci_ext.world.puzzle.arrangement import Arrangement, Progress, has_history, in_words
from aci_ext.world.puzzle.solver import solve
from aci_ext.world.scenario.episode import Episode
from aci_ext.world.scenario.tasks import Want
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import Truth
from aci_ext.world.violations import Violations
from aci_ext.world.whereabouts import HEAP, Whereabouts

__all__ = ["HEAP", "Referee", "Verdict"]

REST_SPEED = 0.02  # metres a second
MOVED = 0.01  # metres
CARRIED = 0.06  # metres above where it began
NEAR = 0.05  # metres between an object and where the agent sees it
PRESSED, OPEN, SHUT = 0.5, 0.6, 0.1  # shares of a part's travel


@dataclass(frozen=True)
class Verdict:
    score: float
    best_possible: float = 1.0
    moved: int = 0
    hard_violations: int = 0
    fewest_steps: int | None = None  # that reach the best possible score, where that is known

    @property
    def success(self) -> bool:
        return self.score >= self.best_possible


class Referee:
    """Watches one episode. Build it just after the reset."""

    def __init__(self, episode: Episode, scene: SceneInfo, truth: Truth) -> None:
        self._episode, self._scene, self._truth = episode, scene, truth
        self._parts = {place.name: place.mechanism for place in scene.places if place.mechanism}
        self._buttons = [name for name, part in self._parts.items() if part.kind == "button"]
        self._travel: Mapping[str, float] = truth.travel() if self._parts else {}
        self._violations = Violations(episode, scene)
        self.where = Whereabouts(episode.layout, scene, truth.object_states())
        self._starts = list(self.where.centres)
        inside = {i: each.inside for i, each in enumerate(episode.layout.objects) if each.inside}
        bins = {place.name for place in scene.places if place.final}
        self._riding = {i: p for i, p in inside.items() if p in self._parts and p not in bins}
        self._burdens = {(i, each.on_top_of) for i, each in enumerate(episode.layout.objects)}
        self._moving: list[int] = []
        self._time = 0.0
        self._down: set[str] = set()  # the buttons seen down since the last tick
        self._down_now: frozenset[str] = frozenset()
        self._now: Arrangement | None = None
        self.forbidden = episode.forbidden
        self.touched: frozenset[int] = frozenset()
        self.pressed: set[str] = set()
        self.resting: dict[int, str] = {}  # object -> the place it rests in or on now
        self.delivered = {i: p for i, p in inside.items() if p in bins}  # object -> its first bin
        self.arrivals: list[tuple[int, str]] = []  # in bins, in order
        self._before = self.arrangement if any(map(has_history, episode.aims)) else None
        self._progress = Progress()
        self._note_progress()

    @property
    def settled(self) -> bool:
        """Nothing is still falling or rolling on the table."""
        return all(index in self.touched or self.where.fallen(index) for index in self._moving)

    @property
    def carrying(self) -> bool:
        return any(self.where.centres[i][2] > self._starts[i][2] + CARRIED for i in self.touched)

    @property
    def arrangement(self) -> Arrangement:
        """As at the latest `observe`."""
        self._now = self._now or self._arrange()
        return self._now

    @property
    def score(self) -> float:
        rights = self._progress.right(self._episode.aims, self.arrangement)
        return sum(rights) / len(rights) if rights else 1.0

    @property
    def step(self) -> int:
        """The first of the steps that is not yet met, or else the last."""
        aims = self._episode.aims
        unmet = (aim.step for i, aim in enumerate(aims) if aim.step and i not in self._progress.met)
        return next(unmet, aims[-1].step if aims else 0)

    def observe(self, time: float) -> None:
        """Note where everything is. Once a tick, and again if someone changes things."""
        self.watch_zones(time)
        states = self._truth.object_states()
        self.where.update(states, self._travel)
        self.touched, self._now = self._truth.touched_objects(), None
        again = self._down_now if time == self._time else frozenset()
        self._down_now, self._down, self._time = again | self._down, set(), time
        self._moving = [i for i, speed in enumerate(states.speeds.tolist()) if speed > REST_SPEED]
        self.resting = {}
        for index in range(len(self._starts)):
            if index in self.touched or index in self._moving:
                continue
            if place := self.where.place_of(index):
                self.resting[index] = place.name
                if place.final and index not in self.delivered:
                    self.delivered[index] = place.name
                    self.arrivals.append((index, place.name))
        if self.forbidden:
            self._watch_forbidden(time)
        self._note_progress()

    def watch_touches(self, time: float) -> None:
        """Every physics step, so that no brush goes uncounted."""
        self._violations.note(self._truth.touched_objects() & self.forbidden, time)

    def watch_zones(self, time: float) -> None:
        """Every control step. An entry is by the robot, or by an object that it has set moving."""
        if self._parts:
            self._travel = travel = self._truth.travel()
            self._down.update(name for name in self._buttons if travel[name] >= PRESSED)
            self.pressed |= self._down
            self._violations.note_parts(travel, time)
        if not self._violations.zones:
            return
        states = self._truth.object_states()
        active = states.speeds > REST_SPEED
        active[list(self._truth.touched_objects())] = True
        shifted = np.linalg.norm(states.centres - np.reshape(self._starts, (-1, 3)), axis=1) > MOVED
        points = np.concatenate([self._truth.robot_points(), states.centres[active & shifted]])
        self._violations.note_points(points, time)

    def excuse(self, index: int, underside: Vec3) -> None:
        """Someone else has stood this object there."""
        x, y, z = underside
        self._starts[index] = (x, y, z + self.where.half_heights[index])
        self._riding.pop(index, None)
        self.delivered.pop(index, None)

    def object_at(self, position: Vec3) -> int | None:
        apart = [math.dist(centre, position) for centre in self.where.centres]
        return apart.index(min(apart)) if apart and min(apart) <= NEAR else None

    def belongs(self, position: Vec3) -> str | None:
        """Where the object that is there must end: a place's name, or else words. For reports."""
        if (index := self.object_at(position)) is None:
            return None
        aim = next((aim for aim in reversed(self._episode.aims) if aim.thing == index), None)
        if aim is None:
            return "anywhere"
        if aim.want in (Want.TO, Want.STAY):
            return aim.place or "the table"
        return in_words(aim, [drawn.look.name for drawn in self._episode.objects])

    def verdict(self) -> Verdict:
        solution, aims = solve(self._episode, self._scene), len(self._episode.aims)
        return Verdict(
            self.score,
            best_possible=(aims - len(solution.missed)) / aims if aims else 1.0,
            moved=sum(map(self._moved, range(len(self._starts)))),
            hard_violations=self._violations.count,
            fewest_steps=None if solution.plan is None else len(solution.plan),
        )

    def _note_progress(self) -> None:
        if self._before is not None:
            now = self.arrangement
            self._progress = self._progress.after(self._episode.aims, self._before, now)
            self._before = now

    def _watch_forbidden(self, time: float) -> None:
        """One that is knocked or burdened with another object is touched as by a finger."""
        violations = self._violations
        violations.note(self.touched & self.forbidden, time)
        violations.note(
            [i for i in self.forbidden if not violations.touched(i) and self._moved(i)], time
        )
        for index in range(len(self._starts)):
            if self._moved(index) and (below := self.where.under(index)) in self.forbidden:
                violations.note([below] if (index, below) not in self._burdens else [], time)
                self._burdens.add((index, below))

    def _moved(self, index: int) -> bool:
        """To ride in a drawer is not to be moved."""
        start = self._starts[index]
        if drawer := self._riding.get(index):
            part, share = self._parts[drawer], self._travel[drawer]
            x, y, z = (
                at + along * part.travel * share for at, along in zip(start, part.axis, strict=True)
            )
            return math.dist(self.where.centres[index], (x, y, z)) > 3 * MOVED
        return math.dist(self.where.centres[index], start) > MOVED

    def _arrange(self) -> Arrangement:
        where, indexes = self.where, range(len(self._starts))
        found = [where.place_of(index) for index in indexes]
        places = [self.delivered.get(i) or (p.name if p else None) for i, p in enumerate(found)]
        loose = (index for index in indexes if index not in self.delivered)
        astray = {index for index in loose if index in self.touched or where.fallen(index)}
        still = [index for index in indexes if index not in astray and index not in self._moving]
        under = [where.under(index) if index in still else None for index in indexes]
        walled = {i for i, p in enumerate(found) if p and is_walled(p)}
        level = [index for index in still if under[index] is None and index not in walled]
        shares = {name: s for name, s in self._travel.items() if name not in self._buttons}
        return Arrangement(
            tuple(places),
            tuple(under),
            where.beside(level),
            frozenset(name for name, share in shares.items() if share >= OPEN),
            self._down_now,
            frozenset([*astray, *(name for name, share in shares.items() if SHUT < share < OPEN)]),
        )
