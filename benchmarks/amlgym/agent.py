"""ACI's parts of the study: learning by acting, and solving with what it learned or was given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from aci_ext.mind.world_model.operators import Effects, Operator
from aci_ext.mind.world_model.state import LASTING

from aci_ext.config import compose
from aci_ext.mind.agent import Agent
from aci_ext.seeding import stream
from aci_ext.world.outside import pddl_model
from aci_ext.world.outside.config import PddlConfig
from aci_ext.world.outside.pddl_world import PddlWorld
from benchmarks.amlgym.suite import Entry
from benchmarks.driving import MAX_TICKS, Episode, Life, Limits, peak_megabytes, play

BUDGET = 1000  # actions to learn a domain, failed ones included
LEARNING_ACTIONS = 250  # in one episode
LEARNING_SECONDS = 5.0  # likewise
PASSES = 3
SOLVING_ACTIONS = 1000

Result = dict[str, Any]
Model = tuple[Operator, ...]
History = list[tuple[int, Model]]  # each model, and the actions after which it was first held


@dataclass(frozen=True)
class Trial:
    entry: Entry
    seconds: float  # for each solving problem
    overrides: Sequence[str] = ()
    failure_rate: float = 0.0

    def world(self, kind: str) -> PddlWorld:
        config = PddlConfig(SOLVING_ACTIONS, MAX_TICKS, self.failure_rate)
        return PddlWorld(*self.entry.tasks[kind], config)

    def newborn(self) -> Life:
        return Life(compose(["device=cpu", *self.overrides]), self.world("solving").skills)

    def attempt(self, life: Life, index: int, model: Model | None = None) -> Episode:
        """One solving problem. With a `model`, the planner has that and may not learn."""
        world = self.world("solving")
        world.reset(stream(life.config.seed, index, "solving"), index + 1)
        with life.copy() as agent:
            if model is not None:
                agent.parts.world_model.operators = lambda cautious: model
            return play(agent, world, Limits(self.seconds, strict=model is not None))

    def attempt_all(self, life: Life, model: Model | None = None) -> Result:
        count = len(self.entry.tasks["solving"][1])
        episodes = [self.attempt(life, index, model) for index in range(count)]
        return {"solving": list(map(_record, episodes)), "megabytes": peak_megabytes()}

    def solver(self) -> Callable[[Model, int], bool]:
        """Whether a frozen model solves a problem. It has twice the time, to be judged alone."""
        life, patient, known = self.newborn(), replace(self, seconds=2 * self.seconds), {}

        def solves(model: Model, index: int) -> bool:
            if (model, index) not in known:
                known[model, index] = patient.attempt(life, index, model).score == 1
            return known[model, index]

        return solves


def given_truth(trial: Trial) -> Result:
    return trial.attempt_all(trial.newborn(), as_model(trial.entry.tasks["solving"][0].operators))


def learn(trial: Trial) -> tuple[Result, History]:
    """A blank brain takes the learning problems in order, and again those that taught it."""
    life, world = trial.newborn(), trial.world("learning")
    episodes: list[Episode] = []
    history: History = [(0, ())]
    used = 0

    def watch(agent: Agent) -> None:
        nonlocal used
        used += 1
        if not trial.failure_rate:
            model = tuple(replace(o, chance=1.0) for o in agent.parts.world_model.operators(True))
            history.extend([(used, model)] * (model != history[-1][1]))

    waiting = [(number, 1) for number in range(1, len(trial.entry.tasks["learning"][1]) + 1)]
    while waiting and used < BUDGET:
        number, turn = waiting.pop(0)
        world.reset(stream(life.config.seed, life.next_episode, "world"), number)
        limits = Limits(LEARNING_SECONDS, min(LEARNING_ACTIONS, BUDGET - used), watch=watch)
        episodes.append(episode := life.learn(world, limits))
        erred = episode.experiments or (episode.failed and not trial.failure_rate)
        waiting += [(number, turn + 1)] * bool(erred and turn < PASSES)
    return {"learning": list(map(_record, episodes)), **trial.attempt_all(life)}, history


def as_model(operators: Sequence[pddl_model.Operator]) -> Model:
    """Typed STRIPS, in the planner's terms."""
    return tuple(map(_operator, operators))


def _operator(given: pddl_model.Operator) -> Operator:
    terms = {name: f"?{at}" for at, (name, _) in enumerate(given.parameters)}

    def atom(literal: pddl_model.Literal) -> tuple[str, ...]:
        return (literal.fact[0], *(terms.get(term, LASTING + term) for term in literal.fact[1:]))

    def conjuncts(condition: pddl_model.Condition) -> list[pddl_model.Literal]:
        if isinstance(condition, pddl_model.Literal):
            return [condition]
        assert condition.every and not condition.variables
        return [literal for part in condition.parts for literal in conjuncts(part)]

    changes = [change.literal for change in given.changes]
    return Operator(
        given.name,
        tuple(kind for _, kind in given.parameters),
        tuple((atom(literal), literal.positive) for literal in conjuncts(given.precondition)),
        Effects(
            tuple(atom(literal) for literal in changes if literal.positive),
            tuple(atom(literal) for literal in changes if not literal.positive),
        ),
    )


def _record(episode: Episode) -> Result:
    return {
        "solved": episode.score == 1,
        "actions": episode.actions,
        "failed": episode.failed,
        "experiments": episode.experiments,
        "gave_up": episode.gave_up,
        "seconds": sum(episode.ticks),
        "ticks_ms": np.round(1000 * np.array(episode.ticks), 1).tolist(),
    }
