"""The tick's total reward, its adaptive weights, and the change in task performance."""

from collections import deque
from statistics import median

from aci_ext.mind.bounds import bounded
from aci_ext.mind.self_model.config import RewardConfig
from aci_ext.mind.self_model.saved import Saved

_SIGNS = {
    "coherence": 1.0, "drift": -1.0, "calibration_loss": -1.0, "volatility": -1.0,
    "band": -1.0, "cf_adv": 1.0,
}  # fmt: skip
_EPSILON = 1e-6
_DIVERGENCE_SHARE = 0.1  # of the reliability histogram's KL, added to the calibration loss
_MEAN_RATE = 0.01  # a tick; the mean must span several actions, as metrics leap at each verdict


class SelfReward(Saved):
    """R_self: gains less penalties, each weight adapting to hold its metric near a target."""

    SAVED = ("weights", "means", "ticks")

    def __init__(self, config: RewardConfig) -> None:
        self._config = config
        self.weights: dict[str, float] = dict(vars(config.weights))
        self.means: dict[str, float] = dict(vars(config.targets))
        self.ticks = 0

    def step(self, metrics: dict[str, float]) -> float:
        weights, means = self.weights, self.means
        reward = weights["coherence"] * metrics["coherence_gain"]
        reward -= weights["calibration_loss"] * _DIVERGENCE_SHARE * metrics["calibration_kl"]
        for name, sign in _SIGNS.items():
            value = metrics[name]
            means[name] += _MEAN_RATE * (value - means[name])
            # Gains of coherence sum to nothing over time, so their weight follows its level.
            if name != "coherence":
                reward += sign * weights[name] * value
        self.ticks += 1
        if self.ticks >= self._config.adapt_ticks:
            self._adapt()
        return self._config.scale * reward

    def _adapt(self) -> None:
        """A penalty above its target weighs more, and so does a gain below its own."""
        config, self.ticks = self._config, 0
        for name, sign in _SIGNS.items():
            ratio = self.means[name] / getattr(config.targets, name)
            if not 0.5 <= ratio <= 2.0:
                step = bounded(ratio, 0.25, 4.0) ** (-sign * config.adapt_exponent)
                weight = self.weights[name] * step
                self.weights[name] = bounded(weight, config.min_weight, config.max_weight)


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
