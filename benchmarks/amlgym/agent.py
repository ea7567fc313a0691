"""ACI's parts of the study: learning by acting, and solving with what it learned or was given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from aci_ext.config import Config, compose
from aci_ext.lab.bench.job import peak_megabytes
from aci_ext.mind.agent import Agent
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.seeding import stream
from aci_ext.world.outside.config import PddlConfig
from aci_ext.world.outside.pddl_world import PddlWorld
from benchmarks.amlgym.frozen import Model, as_model
from benchmarks.amlgym.suite import Entry
from benchmarks.driving import MAX_TICKS, Episode, Life, Limits, play

BUDGET = 1000  # actions to learn a domain, failed ones included
LEARNING = Limits(actions=250, seconds=30.0)  # in one episode
LEARNING_SECONDS = 75.0  # in a domain, after which no episode begins
TURNS = 3  # at one problem
SETTLED = 3  # episodes in a row that teach it nothing, after which it stops
SOLVING_ACTIONS = 500

Result = dict[str, Any]
History = list[tuple[int, Model]]  # each model, and the actions after which it was first held


@dataclass(frozen=True)
class Trial:
    entry: Entry
    seconds: float  # to think about each solving problem
    overrides: Sequence[str] = ()
    failure_rate: float = 0.0

    @property
    def config(self) -> Config:
        return compose(["device=cpu", *self.overrides])

    @property
    def solvable(self) -> list[int]:
        """The problems that it solves with the true operators."""
        attempts = self.entry.result("true")["solving"]
        return [index for index, attempt in enumerate(attempts) if attempt["solved"]]

    def world(self, kind: str) -> PddlWorld:
        config = PddlConfig(SOLVING_ACTIONS, MAX_TICKS, self.failure_rate)
        return PddlWorld(*self.entry.tasks[kind], config)

    def solve(self, life: Life, problems: Sequence[int], model: Model | None = None) -> Result:
        """Each from the saved brain. With a `model`, the planner has that, and may not explore."""
        world, episodes = self.world("solving"), []
        limits = Limits(thinking=self.seconds, seconds=3 * self.seconds, strict=bool(model))
        for index in problems:
            world.reset(stream(life.config.seed, index, "solving"), index + 1)
            with life.copy() as agent:
                if model:
                    vars(agent.parts.world_model)["operators"] = lambda *stance: list(model)
                episodes.append(play(agent, world, limits))
        return {"solving": list(map(_record, episodes)), "megabytes": peak_megabytes()}


def given_truth(trial: Trial) -> Result:
    """It designs no experiments: its own learner is blank, and would break off a long search."""
    domain, problems = trial.entry.tasks["solving"]
    life = Life(replace(trial.config, disable=["efe"]), trial.world("solving").skills)
    return trial.solve(life, range(len(problems)), as_model(domain.operators))


def learn(trial: Trial) -> tuple[Result, History]:
    """A blank brain takes the learning problems in order, and again those that taught it."""
    world = trial.world("learning")
    life = Life(trial.config, world.skills)
    episodes: list[Episode] = []
    history: History = [(0, ())]
    used, quiet, spent = 0, 0, 0.0

    def watch(agent: Agent) -> None:
        nonlocal used
        used += 1
        if not trial.failure_rate:
            operators = agent.parts.world_model.operators(Stance.CAUTIOUS)
            model = tuple(replace(operator, chance=1.0) for operator in operators)
            history.extend([(used, model)] * (model != history[-1][1]))

    waiting = [(number, 1) for number in range(1, len(trial.entry.tasks["learning"][1]) + 1)]
    while waiting and used < BUDGET and quiet < SETTLED and spent < LEARNING_SECONDS:
        number, turn = waiting.pop(0)
        world.reset(stream(life.config.seed, life.next_episode, "world"), number)
        limits = replace(LEARNING, actions=min(LEARNING.actions, BUDGET - used), watch=watch)
        episodes.append(episode := life.learn(world, limits))
        erred = bool(episode.experiments or (episode.failed and not trial.failure_rate))
        if erred and turn < TURNS:  # at once if it is unsolved, as the later ones are larger
            waiting.insert(len(waiting) if episode.score else 0, (number, turn + 1))
        spent += sum(episode.ticks)
        quiet = 0 if erred else quiet + 1
    return {"learning": list(map(_record, episodes)), **trial.solve(life, trial.solvable)}, history


def _record(episode: Episode) -> Result:
    return {
        "solved": episode.score == 1,
        "actions": episode.actions,
        "failed": episode.failed,
        "experiments": episode.experiments,
        "gave_up": episode.gave_up,
        "seconds": sum(episode.ticks),
        "thinking": episode.thinking,
        "ticks_ms": np.round(1000 * np.array(episode.ticks), 1).tolist(),
    }
