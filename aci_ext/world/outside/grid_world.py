"""A walking body for MiniGrid and BabyAI. It finds its way, and knows nothing of what things do."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from typing import Any

import numpy as np
from minigrid.core.actions import Actions

from aci_ext.interfaces.body import Cues, Effect, Intent, Percept, SkillSpec, Speech, Status
from aci_ext.world.outside.config import GymnasiumConfig
from aci_ext.world.outside.grid_map import Cell, GridMap, Thing, around
from aci_ext.world.outside.grid_routes import is_bare, is_out_of_the_way, route
from aci_ext.world.outside.grid_view import AREA, THING, GridView
from aci_ext.world.outside.turns import TurnWorld

_SKILLS = {  # with the last of the environment's actions that each needs
    SkillSpec("explore", Effect.OTHER, types=(AREA,)): Actions.forward,
    SkillSpec("approach", Effect.OTHER, types=(THING,)): Actions.forward,
    SkillSpec("grab", Effect.OTHER, types=(THING,)): Actions.pickup,
    SkillSpec("drop", Effect.OTHER, types=(THING,)): Actions.drop,
    SkillSpec("drop_next_to", Effect.OTHER, types=(THING, THING)): Actions.drop,
    SkillSpec("toggle", Effect.OTHER, types=(THING,)): Actions.toggle,
}


class _Ended(Exception):
    """The episode ended before the skill did."""


class GridWorld(TurnWorld):
    def __init__(self, env: Any, config: GymnasiumConfig) -> None:
        self._env, self.max_ticks = env, config.max_ticks
        self._mission: tuple[Speech, ...] = ()  # until it has been heard
        self.skills = tuple(skill for skill, last in _SKILLS.items() if last < env.action_space.n)

    @property
    def ended(self) -> bool:
        return self._ended

    def score(self) -> float:
        return float(self._won)

    def close(self) -> None:
        self._env.close()

    def sense(self) -> Percept:
        percept, self._mission = replace(super().sense(), cues=Cues(self._mission)), ()
        return percept

    def _begin(self, rng: np.random.Generator, episode: int) -> Percept:
        self._ended = self._won = False
        self.seed, self.steps = int(rng.integers(2**31)), 0
        with redirect_stdout(io.StringIO()):  # BabyAI prints each layout that it rejects
            observation, _ = self._env.reset(seed=self.seed)
        text = observation["mission"]
        self._mission = (Speech("operator", text),) if text else ()
        self._map = GridMap(int(observation["direction"]))
        self._map.see(observation["image"], self._map.way)
        self._sight = GridView(self._map, text)
        return replace(self._sight.percept(), seek_reward=not text)

    def _perform(self, intent: Intent) -> Status:
        skill = next(skill for skill in self.skills if skill.name == intent.skill)
        kinds = {entity.id: entity.types for entity in self._view.entities}
        types = skill.types or ()
        if len(intent.args) != len(types) or any(
            kind not in kinds.get(name, ()) for name, kind in zip(intent.args, types, strict=True)
        ):
            return Status.BLOCKED
        things = [self._map.things[name] for name in intent.args if name in self._map.things]
        try:
            status = Status.DONE if getattr(self, f"_{skill.name}")(*things) else Status.FAILED
        except _Ended:
            status = Status.INTERRUPTED
        self._view = replace(self._sight.percept(), seek_reward=self._view.seek_reward)
        return status

    def _explore(self) -> bool:
        """Until it sees a new thing, or all that it can."""
        known, before = self._map, (len(self._map.things), len(self._map.ground))
        faced = set[Cell]()
        while len(known.things) == before[0]:
            way = route(known, lambda cell: cell not in faced and known.shows_more(cell))
            if way is None:
                break
            faced.add(way[1])
            for action in way[0]:
                if len(known.things) > before[0] or not known.shows_more(way[1]):
                    break
                self._step(action)
        if worked := len(known.ground) > before[1]:
            self._sight.next_area()
        return worked

    def _approach(self, thing: Thing) -> bool:
        """A square that is marked on the floor is stood on; anything else is faced."""
        steps = self.steps
        if not self._face(lambda cell: cell == thing.cell):
            return False
        if thing.kind == "goal":
            self._step(Actions.forward)
        elif self.steps == steps and Actions.done < self._env.action_space.n:
            self._step(Actions.done)  # a mission is judged only on a step
        self._sight.approached = thing
        return True

    def _grab(self, thing: Thing) -> bool:
        if self._face(lambda cell: cell == thing.cell):
            self._step(Actions.pickup)
            return self._map.carried is thing
        return False

    def _toggle(self, thing: Thing) -> bool:
        before = (thing.cell, thing.open)
        if self._face(lambda cell: cell == thing.cell):
            self._step(Actions.toggle)
        return (thing.cell, thing.open) != before

    def _drop(self, thing: Thing) -> bool:
        def apart(cell: Cell) -> bool:
            return self._map.at.keys().isdisjoint(around(cell))

        return self._put_down(thing, apart) or self._put_down(thing, lambda cell: True)

    def _drop_next_to(self, thing: Thing, other: Thing) -> bool:
        sides = around(other.cell) if other.cell else []
        if done := self._put_down(thing, sides.__contains__):
            self._sight.set_beside[thing] = other
        return done

    def _put_down(self, thing: Thing, suits: Callable[[Cell], bool]) -> bool:
        known = self._map

        def free(cell: Cell) -> bool:
            return is_bare(known, cell) and suits(cell)

        def tidy(cell: Cell) -> bool:
            return free(cell) and is_out_of_the_way(known, cell)

        if known.carried is not thing or not (self._face(tidy) or self._face(free)):
            return False
        self._step(Actions.drop)
        self._sight.set_beside.pop(thing, None)
        return known.carried is None

    def _face(self, wanted: Callable[[Cell], bool]) -> bool:
        """It finds its way anew if the map changes as it walks."""
        while (way := route(self._map, wanted)) and way[0]:
            for action in way[0]:
                if action is Actions.forward and not self._map.walkable(self._map.front):
                    break
                self._step(action)
        return way is not None

    def _step(self, action: Actions) -> None:
        if self._ended:
            raise _Ended
        observation, earned, terminated, truncated, _ = self._env.step(int(action))
        self.steps, self._sight.approached = self.steps + 1, None
        if action is Actions.forward:
            self._map.cell = self._map.front
        self._map.see(observation["image"], int(observation["direction"]))
        self._reward += float(earned)
        self._ended, self._won = bool(terminated or truncated), bool(terminated and earned > 0)
