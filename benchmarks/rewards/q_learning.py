"""Tabular Q-learning, tuned for each task by the criterion itself, on seeds of its own.

Unlike ACI, it is told whether an episode terminated or was cut short.
"""

from collections.abc import Iterable
from itertools import accumulate, product
from math import inf
from random import Random

from aci_ext.lab.baselines.stepwise import QTable
from benchmarks.rewards.truth import HORIZON, Truth, race

Setting = tuple[float, float, float, float]  # rate, discount, epsilon, initial value

RATES = (1.0, 0.6, 0.3, 0.1)
DISCOUNTS = (0.99, 0.95, 1.0)
EPSILONS = (0.1, 0.0, 0.4, 1.0)
LIMIT = 500_000  # steps
HEATS, FINAL, FINALISTS = range(1000, 1003), range(1003, 1013), 6


class QLearning:
    def __init__(self, truth: Truth, setting: Setting, seed: int) -> None:
        self._truth, self._rng = truth, Random(seed)
        self._table = QTable(truth.actions, *setting)
        self._starts = list(accumulate(truth.start))

    def episode(self) -> tuple[int, float]:
        rng, table, model, earned = self._rng, self._table, self._truth.table, 0.0
        (state,) = rng.choices(range(len(model)), cum_weights=self._starts)
        for step in range(HORIZON):
            action, draw = table.choose(state, rng), rng.random()
            for outcome in model[state][action]:
                if (draw := draw - outcome[0]) < 0:
                    break
            _, after, reward, ended = outcome
            table.learn(state, action, reward, None if ended else after)
            state, earned = after, earned + reward
            if ended:
                return step + 1, earned
        return HORIZON, earned

    def frozen_value(self) -> float:
        return self._truth.value(lambda state: (row := self._table.row(state)).index(max(row)))


def tune(truth: Truth) -> Setting:
    """The whole grid on a few seeds, then its best settings on more."""
    rewards = [reward for state in truth.table for each in state for _, _, reward, _ in each]
    # Zero, and the best reward; where that is below zero, the optimal return.
    initials = (0.0, float(max(rewards)) if max(rewards) > 0 else truth.optimal)
    heats = _totals(truth, product(RATES, DISCOUNTS, EPSILONS, initials), HEATS, slack=1.4)
    finalists = sorted(heats, key=heats.__getitem__)[:FINALISTS]
    final = _totals(truth, finalists, FINAL, slack=1.0)
    return min(final, key=final.__getitem__)


def _totals(
    truth: Truth, settings: Iterable[Setting], seeds: range, slack: float
) -> dict[Setting, float]:
    """Each setting's steps over the seeds. One that falls behind the best so far is dropped."""
    totals: dict[Setting, float] = {}
    for setting in settings:
        allowed, total = slack * min(totals.values(), default=LIMIT), 0.0
        for seed in seeds:
            total += race(truth, QLearning(truth, setting, seed), allowed - total).steps or inf
            if total == inf:
                break
        else:
            totals[setting] = total
    return totals
