"""Decides which new memories outlast the short-term cache."""

import math
from dataclasses import astuple, dataclass

from aci_ext.mind.brain.codec import expect
from aci_ext.mind.context import State
from aci_ext.mind.memory.config import RetentionConfig

_WINDOW = 500  # candidates over which features are z-scored and the rate is reported
_ADAPTATION = 0.1  # the threshold's step for each candidate
_HISTORY = 200  # points kept of the rate's course


@dataclass(frozen=True)
class Features:
    salience: float
    novelty: float
    task: float
    duplication: float
    cost: float


class Retention:
    def __init__(self, config: RetentionConfig) -> None:
        self._config = config
        weights = (config.salience, config.novelty, config.task, -config.duplication, -config.cost)
        norm = math.hypot(*weights) or 1.0
        self._weights = [weight / norm for weight in weights]
        self._means = [0.0] * len(weights)
        self._variances = [0.0] * len(weights)
        self._threshold = -0.3  # about where a standard normal score keeps 60%
        self._judged = 0
        self.rate = 0.0
        self.history: list[list[float]] = []  # [life episode, rate]

    def judge(self, features: Features, priority: float, draw: float) -> tuple[bool, float]:
        """Whether to keep it, and the probability of that. `draw` is uniform from 0 to 1."""
        self._judged += 1
        step = 1 / min(self._judged, _WINDOW)
        score = math.log(max(priority, 0.01))
        for i, value in enumerate(astuple(features)):
            deviation = value - self._means[i]
            self._means[i] += step * deviation
            self._variances[i] = (1 - step) * (self._variances[i] + step * deviation**2)
            z = (value - self._means[i]) / (math.sqrt(self._variances[i]) + 1e-6)
            score += self._weights[i] * z
        chance = 0.5 + 0.5 * math.tanh(self._config.sharpness * (score - self._threshold) / 2)
        if self._config.target in (0, 1):  # no threshold reaches these
            chance = self._config.target
        kept = draw < chance
        self._threshold += _ADAPTATION * (kept - self._config.target)
        self.rate += step * (kept - self.rate)
        return kept, chance

    def mark(self, life_episode: int) -> None:
        """Add to the history, whose points thin out as it lengthens."""
        spacing = self.history[1][0] - self.history[0][0] if len(self.history) > 1 else 1
        if self._judged and (not self.history or life_episode >= self.history[-1][0] + spacing):
            self.history.append([life_episode, round(self.rate, 3)])
            if len(self.history) > _HISTORY:
                del self.history[1::2]

    def state(self) -> State:
        return {
            "means": self._means,
            "variances": self._variances,
            "threshold": self._threshold,
            "judged": self._judged,
            "rate": self.rate,
            "history": self.history,
        }

    def restore(self, state: State) -> None:
        row = (float,) * len(self._weights)
        self._means = expect(state["means"], row)
        self._variances = expect(state["variances"], row)
        self._threshold = expect(state["threshold"], float)
        self._judged = expect(state["judged"], int)
        self.rate = expect(state["rate"], float)
        self.history = expect(state["history"], [(int, float)])
        if min(self._judged, *self._variances) < 0:
            raise ValueError("a negative count or variance")
