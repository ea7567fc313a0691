"""The Lyapunov monitor: it watches V, a measure of unrest, and steps in when V keeps growing."""

from collections import defaultdict, deque
from itertools import pairwise

from aci_ext.mind.bounds import bounded
from aci_ext.mind.self_model.config import StabilityConfig

_RISING_WINDOWS = 3
_ADAPTATION = 1.05


class LyapunovMonitor:
    def __init__(self, config: StabilityConfig) -> None:
        self._config = config
        self._changes: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=config.history))
        self._means: deque[float] = deque(maxlen=_RISING_WINDOWS + 1)
        self._total, self._ticks, self._streak = 0.0, 0, 0
        self._last_class = ""
        self._scale = 1.0  # on both of V's weights
        self.value = 0.0
        self.mitigating = 0  # ticks left

    def step(self, drift: float, volatility: float, band: float, action_class: str) -> None:
        config = self._config
        unrest = config.volatility_weight * volatility + config.band_weight * band
        value = drift + self._scale * unrest
        self._changes[self._last_class].append(value - self.value)
        self.value = value
        if self.mitigating:
            self.mitigating -= 1
            action_class = "modulation_adjust"
        self._last_class = action_class
        self._streak = self._streak + 1 if self.expected_change(action_class) > config.rise else 0
        self._total += value
        self._ticks += 1
        growing = self._ticks == config.window_ticks and self._close_window()
        if (growing or self._streak >= config.patience) and not self.mitigating:
            self.mitigating, self._streak = config.mitigation_ticks, 0

    def expected_change(self, action_class: str) -> float:
        """The mean change of V after that class's recent uses. A use yet to come counts as 0."""
        return sum(self._changes[action_class]) / self._config.history

    def _close_window(self) -> bool:
        """Adapt the weights, and say whether V is too high or has kept rising."""
        config, mean = self._config, self._total / self._ticks
        self._total, self._ticks = 0.0, 0
        self._means.append(mean)
        if not config.low <= mean <= config.high:
            step = _ADAPTATION if mean < config.low else 1.0 / _ADAPTATION
            self._scale = bounded(self._scale * step, 0.5, 2.0)
        rises = sum(1 for before, after in pairwise(self._means) if after > before)
        return mean > config.high or (rises == _RISING_WINDOWS and mean > config.low)
