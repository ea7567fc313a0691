"""An environment's true model, which only the benchmark sees, and the one criterion."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

import gymnasium
import numpy as np
from scipy.sparse import csr_array

HORIZON = 200
WITHIN = 0.1
GROWTH = 1.2  # of the steps, from one checkpoint to the next
STAYS = 3  # checkpoints in a row

TASKS: dict[str, tuple[str, dict[str, Any]]] = {
    "lake": ("FrozenLake-v1", {}),
    "cliff": ("CliffWalking-v1", {}),
    "taxi": ("Taxi-v4", {}),
    "lake-8x8": ("FrozenLake-v1", {"map_name": "8x8"}),
    "cliff-slippery": ("CliffWalking-v1", {"is_slippery": True}),
    "taxi-rainy": ("Taxi-v4", {"is_rainy": True}),
}

Policy = Callable[[int], int | None]  # None: it would give up there


class Truth:
    def __init__(self, task: str) -> None:
        self.name, self.arguments = TASKS[task]
        env: Any = gymnasium.make(self.name, **self.arguments).unwrapped
        self.start = np.asarray(env.initial_state_distrib)
        self.states, self.actions = len(env.P), len(env.P[0])
        # state, action -> (chance, next state, reward, whether it ends there)
        self.table = [
            [[(p, int(s), r, bool(end)) for p, s, r, end in env.P[at][a]] for a in env.P[at]]
            for at in range(self.states)
        ]
        pairs = [outcomes for state in self.table for outcomes in state]
        self._rewards = np.array([sum(p * r for p, _, r, _ in each) for each in pairs])
        links = [(p, at, s) for at, each in enumerate(pairs) for p, s, _, end in each if not end]
        chances, rows, columns = zip(*links, strict=True)
        self._onward = csr_array((chances, (rows, columns)), shape=(len(pairs), self.states))
        values = np.zeros(self.states)
        for _ in range(HORIZON):
            values = (self._rewards + self._onward @ values).reshape(self.states, -1).max(axis=1)
        self.optimal = float(self.start @ values)

    def value(self, policy: Policy) -> float:
        """The exact expected return. To give up in a state that it can reach earns the worst."""
        chosen = np.arange(self.states) * self.actions
        waiting = np.flatnonzero(self.start).tolist()
        seen = set(waiting)
        while waiting:
            state = waiting.pop()
            if (action := policy(state)) is None:
                return -np.inf
            chosen[state] += action
            onward = {after for _, after, _, end in self.table[state][action] if not end} - seen
            seen |= onward
            waiting += onward
        rewards, links, values = self._rewards[chosen], self._onward[chosen], np.zeros(self.states)
        for _ in range(HORIZON):
            values = rewards + links @ values
        return float(self.start @ values)

    def near(self, value: float) -> bool:
        return value >= self.optimal - WITHIN * abs(self.optimal)


class Learner(Protocol):
    def episode(self) -> tuple[int, float]:
        """Its steps and its return."""
        ...

    def frozen_value(self) -> float: ...


@dataclass
class Race:
    steps: int | None = None  # until it came near the optimum and stayed; None if it never did
    checkpoints: list[tuple[int, float]] = field(default_factory=list)  # steps, frozen value
    episodes: list[tuple[int, float]] = field(default_factory=list)  # steps, return


def race(truth: Truth, learner: Learner, limit: float) -> Race:
    """Checkpoints fall at the ends of episodes. It must first come near within `limit` steps."""
    result, steps, due = Race(), 0, 50.0
    streak: list[int] = []
    while len(streak) < STAYS and (streak or steps < limit):
        result.episodes.append(learner.episode())
        steps += max(1, result.episodes[-1][0])
        if steps >= due:
            due = steps * GROWTH
            result.checkpoints.append((steps, learner.frozen_value()))
            streak = [*streak, steps] if truth.near(result.checkpoints[-1][1]) else []
    result.steps = streak[0] if streak else None
    return result
