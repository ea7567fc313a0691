"""The tick's total reward, its adaptive weights, and the change in task performance."""

from collections import deque
from statistics import median

from aci_ext.mind.bounds import bounded
from aci_ext.mind.self_model.config import RewardConfig
from aci_ext.mind.self_model.saved import Saved

_SIGNS = {
    "coherence_gain": 1.0, "drift": -1.0, "calibration_loss": -1.0, "volatility": -1.0,
    "band": -1.0, "cf_adv": 1.0,
}  # fmt: skip
_EPSILON = 1e-6
_DIVERGENCE_SHARE = 0.1  # of the reliability histogram's KL, added to the calibration loss


class SelfReward(Saved):
    """R_self: gains less penalties, each weight adapting to hold its metric near a target."""

    SAVED = ("weights", "totals", "ticks")

    def __init__(self, config: RewardConfig) -> None:
        self._config = config
        self.weights: dict[str, float] = dict(vars(config.weights))
        self.totals = dict.fromkeys(_SIGNS, 0.0)
        self.ticks = 0

    def step(self, metrics: dict[str, float]) -> float:
        weights, totals = self.weights, self.totals
        reward = -weights["calibration_loss"] * _DIVERGENCE_SHARE * metrics["calibration_kl"]
        for name, sign in _SIGNS.items():
            reward += sign * weights[name] * metrics[name]
            totals[name] += metrics[name]
        self.ticks += 1
        if self.ticks >= self._config.adapt_ticks:
            self._adapt()
        return reward

    def _adapt(self) -> None:
        """A penalty above its target weighs more, and so does a gain below its own."""
        config = self._config
        for name, sign in _SIGNS.items():
            ratio = self.totals[name] / self.ticks / getattr(config.targets, name)
            # A gain of exactly nothing means that no choice was made or judged: no evidence.
            if not 0.5 <= ratio <= 2.0 and (ratio != 0.0 or sign < 0.0):
                step = bounded(ratio, 0.25, 4.0) ** (-sign * config.adapt_exponent)
                weight = self.weights[name] * step
                self.weights[name] = bounded(weight, config.min_weight, config.max_weight)
        self.totals, self.ticks = dict.fromkeys(_SIGNS, 0.0), 0


class PerformanceDelta:
    """PerfDelta in both forms. Each divides by nearly zero at times, so both are held to ±1."""

    def __init__(self, config: RewardConfig) -> None:
        self._config = config
        self._window: deque[float] = deque()
        self._rewarded = 0
        self._mean = self.smooth = self.robust = 0.0

    def step(self, reward: float) -> float:
        """Take a tick's task reward, and return the form that suits how sparse rewards are."""
        config, window = self._config, self._window
        change = config.performance_rate * (reward - self._mean)
        self.smooth = bounded(change / (abs(self._mean) + _EPSILON), -1.0, 1.0)
        self._mean += change

        middle = spread = 0.0  # exact while most of the window is zero
        if window and 2 * self._rewarded >= len(window):
            middle = median(window)
            spread = median(abs(past - middle) for past in window)
        self.robust = bounded((reward - middle) / (spread + _EPSILON), -1.0, 1.0)
        window.append(reward)
        self._rewarded += reward != 0.0
        if len(window) > config.performance_window:
            self._rewarded -= window.popleft() != 0.0
        return self.robust if self._rewarded < config.sparse_below * len(window) else self.smooth
