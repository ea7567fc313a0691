"""The three slow clocks. With the tick they make four, each modelling and modulating the next.

| clock   | models                             | modulates                                 |
| tick    | the next self state (predictor.py) | the pace of levels and affect             |
| action  | a role's length, and its drift     | what the tick clock expects and braces for |
| episode | the next action's reward           | how far actions follow habit              |
| life    | the reward of an episode's actions | where an episode starts, and its outlook  |
"""

from enum import IntEnum

import numpy as np

from aci_ext.mind.bounds import bounded
from aci_ext.mind.self_model.saved import Saved
from aci_ext.mind.self_model.simulation import ROLES

_ACTION_RATE = 0.2
_SPREADS = 2.5  # an action is due from this many deviations short of its usual length
_EPISODE_RATE = 0.3
_LIFE_RATE = 0.5


class Phase(IntEnum):
    """What kind of tick comes next."""

    WAKING = 0
    BETWEEN = 1  # no action is running
    SETTLING = 2  # something has just happened
    UNDER_WAY = 3
    DUE = 4  # the running action may end


class Clocks(Saved):
    SAVED = ("role_drift", "role_ticks", "role_spread", "life_reward", "outlook", "season")

    def __init__(self, life_episodes: int) -> None:
        self._life_episodes = life_episodes
        self.role_drift = np.zeros(len(ROLES))
        self.role_ticks = np.zeros(len(ROLES))  # 0 until an action of that role has ended
        self.role_spread = np.zeros(len(ROLES))  # mean absolute deviation of the same
        self.life_reward = 0.0  # expected of an action
        self.outlook = 0.0  # -1 to 1: how the last beat went, against the ones before
        self.season: list[float] = []  # this beat's episodes, as mean rewards of an action
        self.wake()

    def wake(self) -> None:
        self.expected_reward = self.life_reward
        self.habit_trust = 1.0
        self.braced_drift = 0.0
        self._drift, self._ticks = 0.0, 0
        self._due: float | None = None  # the running action's earliest likely last tick
        self._reward, self._actions = 0.0, 0

    def phase(self, settling: bool) -> Phase:
        if self._due is not None and self._ticks >= self._due:
            return Phase.DUE
        if settling:
            return Phase.SETTLING
        return Phase.BETWEEN if self._due is None else Phase.UNDER_WAY

    def tick(self, drift: float) -> None:
        self._drift += drift
        self._ticks += 1

    def begin_action(self, role: int) -> None:
        self.braced_drift = float(self.role_drift[role])
        self._due = round(self.role_ticks[role] - _SPREADS * self.role_spread[role])
        self._drift, self._ticks = 0.0, 0

    def end_action(self, role: int, reward: float, judged: bool) -> None:
        """`judged`: the action was one that earns feedback."""
        if self._ticks:
            gap = self._drift / self._ticks - self.role_drift[role]
            self.role_drift[role] += _ACTION_RATE * gap
            usual = self.role_ticks[role] or self._ticks
            self.role_ticks[role] = usual + _ACTION_RATE * (self._ticks - usual)
            gap = abs(self._ticks - usual) - self.role_spread[role]
            self.role_spread[role] += _ACTION_RATE * gap
        self.braced_drift, self._due = 0.0, None
        if judged:
            self.expected_reward += _EPISODE_RATE * (reward - self.expected_reward)
            self.habit_trust = bounded(1.0 + self.expected_reward - self.life_reward)
            self._reward += reward
            self._actions += 1

    def end_episode(self) -> None:
        self.season.append(self._reward / self._actions if self._actions else self.life_reward)
        if len(self.season) >= self._life_episodes:
            gap = sum(self.season) / len(self.season) - self.life_reward
            self.outlook = bounded(gap, -1.0, 1.0)
            self.life_reward += _LIFE_RATE * gap
            self.season = []
