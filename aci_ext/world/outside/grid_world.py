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
from aci_ext.world.outside.env_world import EnvWorld
from aci_ext.world.outside.grid_map import Cell, GridMap, Thing, around
from aci_ext.world.outside.grid_routes import is_bare, is_out_of_the_way, obstacles, route
from aci_ext.world.outside.grid_view import AREA, THING, GridView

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


class GridWorld(EnvWorld):
    def __init__(self, name: str, env: Any, config: GymnasiumConfig) -> None:
        super().__init__(name, env, config)
        self._mission: tuple[Speech, ...] = ()  # until it has been heard
        self.skills = tuple(skill for skill, last in _SKILLS.items() if last < env.action_space.n)

    def sense(self) -> Percept:
        percept, self._mission = replace(super().sense(), cues=Cues(self._mission)), ()
        return percept

    def _begin(self, rng: np.random.Generator, episode: int) -> Percept:
        with redirect_stdout(io.StringIO()):  # BabyAI prints each layout that it rejects
            observation = self._reset_env(rng)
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
        things = [self._map.things.get(name, name) for name in intent.args]
        try:
            status = Status.DONE if getattr(self, f"_{skill.name}")(*things) else Status.FAILED
        except _Ended:
            status = Status.INTERRUPTED
        self._view = replace(self._sight.percept(), seek_reward=self._view.seek_reward)
        return status

    def _explore(self, area: str) -> bool:
        """Until it sees a new thing, or all that it can."""
        if self._sight.is_cut_off(area):
            return False
        known, before = self._map, len(self._map.things)
        self._look_round(lambda: len(known.things) > before)
        self._sight.explored(area)
        return True

    def _look_round(self, enough: Callable[[], bool]) -> None:
        known = self._map
        while not enough() and (way := route(known, known.shows_more)):
            for action in way[0]:
                if enough() or not known.shows_more(way[1]):
                    break
                self._step(action)
            else:
                known.faced.add(way[1])

    def _approach(self, thing: Thing) -> bool:
        """A square that is marked on the floor is stood on; anything else is faced."""
        steps = self.steps
        if not self._go_to(thing):
            return False
        if thing.kind == "goal":
            self._step(Actions.forward)
        elif self.steps == steps and Actions.done < self._env.action_space.n:
            self._step(Actions.done)  # a mission is judged only on a step
        self._sight.visited.add(thing)
        return True

    def _grab(self, thing: Thing) -> bool:
        if self._go_to(thing):
            self._step(Actions.pickup)
            return self._map.carried is thing
        return False

    def _toggle(self, thing: Thing) -> bool:
        before = (thing.cell, thing.open)
        if self._go_to(thing):
            self._step(Actions.toggle)
        if thing.open and not before[1]:
            self._sight.just_opened = thing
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

    def _go_to(self, thing: Thing) -> bool:
        """A thing may have been seen across lava, with the way round it still unknown."""
        if thing.cell is None:
            return False
        if self._face(lambda cell: cell == thing.cell):
            return True
        self._look_round(lambda: thing.cell in obstacles(self._map))
        return self._face(lambda cell: cell == thing.cell)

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
        observation = self._step_env(int(action))
        self._sight.just_opened = None
        if action is Actions.forward:
            self._map.cell = self._map.front
        self._map.see(observation["image"], int(observation["direction"]))
