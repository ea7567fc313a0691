"""`sim=pddl`. The agent gets signatures, objects, state and goal, and no operator's body."""

from collections.abc import Sequence

import numpy as np

from aci_ext.interfaces.body import Effect, Entity, Intent, Percept, Place, SkillSpec, Status
from aci_ext.world.outside.config import PddlConfig
from aci_ext.world.outside.pddl_model import Domain, Problem
from aci_ext.world.outside.turns import TurnWorld


class PddlWorld(TurnWorld):
    """One problem an episode. It ends at the goal, or when its actions are used up."""

    def __init__(self, domain: Domain, problems: Sequence[Problem], config: PddlConfig) -> None:
        self._problems = problems
        self._config = config
        self._operators = {operator.name: operator for operator in domain.operators}
        # A constant's name lasts from one problem to the next, as only a place's does.
        self._places = tuple(Place(name, False, types=types) for name, types in domain.constants)
        self.max_ticks = config.max_ticks
        self.skills = tuple(
            SkillSpec(each.name, Effect.OTHER, types=tuple(kind for _, kind in each.parameters))
            for each in domain.operators
        )

    @property
    def ended(self) -> bool:
        return self._solved or self._actions >= self._config.max_actions

    def score(self) -> float:
        return float(self._solved)

    def _begin(self, rng: np.random.Generator, episode: int) -> Percept:
        self._problem = problem = self._problems[(episode - 1) % len(self._problems)]
        self._rng, self._actions, self._solved = rng, 0, problem.solved(problem.start)
        constants = {place.name for place in self._places}
        entities = tuple(
            Entity(name, {}, types=types)
            for name, types in problem.objects
            if name not in constants
        )
        return Percept(
            0.0,
            entities,
            self._places,
            facts=problem.start,
            goal=problem.goal,
            goal_not=problem.goal_not,
        )

    def _perform(self, intent: Intent) -> Status:
        self._actions += 1
        state = self._problem.after(self._view.facts, self._operators[intent.skill], intent.args)
        if state is None or self._rng.random() < self._config.failure_rate:
            return Status.FAILED
        self._show(state)
        self._solved = self._problem.solved(state)
        return Status.DONE
