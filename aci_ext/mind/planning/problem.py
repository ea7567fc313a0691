"""What one decision about a goal starts from."""

from dataclasses import dataclass

from aci_ext.mind.planning.config import PlanningConfig
from aci_ext.mind.planning.steps import Condition, Constraints
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.state import WorldState


@dataclass(frozen=True)
class Problem:
    world: WorldModel
    config: PlanningConfig
    state: WorldState
    goal: Condition
    constraints: Constraints


class AtWork:
    """One of the planner's parts, which lives for one decision."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._world, self._config = problem.world, problem.config
        self._state, self._goal = problem.state, problem.goal
        self._constraints = problem.constraints
