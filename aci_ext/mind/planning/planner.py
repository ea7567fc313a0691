"""The planner for skills whose effects are learned: one call, one value for each first step."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from aci_ext.mind.planning import explaining
from aci_ext.mind.planning.config import PlanningConfig
from aci_ext.mind.planning.earning import Earning
from aci_ext.mind.planning.problem import Problem
from aci_ext.mind.planning.pursuit import Progress, Pursuit
from aci_ext.mind.planning.steps import Action, Advice, Condition, Constraints, FirstStep
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.state import WorldState

_WHIM = 0.2  # the share of steps for reward that are taken at random, when it cannot be curious
_DRAWS = 50


@dataclass(frozen=True)
class Temper:
    """How the rest of the mind sets the planner, for one decision."""

    weights: Mapping[str, float]
    keen: float  # the value of finding things out; 1 is usual, and at 0 it only exploits
    rng: np.random.Generator | None = None  # if given, it explores at random and not by design


def begin(world: WorldModel, config: PlanningConfig, goal: Condition | None) -> Progress | Earning:
    """What is kept of one goal between its steps. With no condition, the goal is reward."""
    return Earning(world, config) if goal is None else Progress()


def plan(
    world: WorldModel,
    config: PlanningConfig,
    state: WorldState,
    goal: Condition | None,
    constraints: Constraints,
    temper: Temper,
    kept: Progress | Earning,
) -> Thinking[Advice]:
    rng = temper.rng
    if isinstance(kept, Earning):
        advice = yield from kept.advise(state, constraints, temper.weights, temper.keen * (not rng))
        at_random = rng is not None and rng.random() < _WHIM
    else:
        assert goal is not None
        problem = Problem(world, config, state, goal, constraints)
        advice = yield from Pursuit(problem, kept).advise(not rng)
        patient = kept.inquired.fruitless <= config.patience
        at_random = patient and not (advice.steps or advice.refused)
    if rng and at_random and (step := _at_random(world, state, constraints, rng)):
        return replace(advice, steps=(step,))
    return advice


def _at_random(
    world: WorldModel, state: WorldState, constraints: Constraints, rng: np.random.Generator
) -> FirstStep | None:
    skills = list(world.typed_skills.items())
    for _ in range(_DRAWS if skills else 0):
        skill, types = skills[rng.integers(len(skills))]
        domains = [state.of_type(name) for name in types]
        if all(domains):
            action = Action(skill, tuple(terms[rng.integers(len(terms))] for terms in domains))
            if constraints.allows(action, state, world.rules_of(skill)):
                words = explaining.stated(world, action, state, "to see what happens")
                return FirstStep(action, "probe", {"utility": 1.0}, 0.5, (words,))
    return None
