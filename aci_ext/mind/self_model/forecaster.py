"""The drift forecaster: how much the self will have drifted, one window from now."""

from collections import deque
from math import sqrt

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.self_model.saved import Saved

_INPUTS = 6
_PRIOR = np.eye(_INPUTS)[0]  # "the drift will stay as it is"
_RIDGE = 1e-4
_REPLAY = 600


class Excursions:
    """Flags a value that lies far above a stream's running median, in running deviations."""

    def __init__(self, deviations: float) -> None:
        self._deviations = deviations
        self._median = self._variance = 0.0

    def flags(self, value: float) -> bool:
        gap, deviation = value - self._median, sqrt(self._variance)
        self._median += 0.1 * deviation * ((gap > 0) - (gap < 0))
        self._variance += 0.05 * (gap * gap - self._variance)
        return gap > self._deviations * deviation


class DriftForecaster(Saved):
    SAVED = ("weights", "gram", "cross")
    OPERATIONS = 4 * _INPUTS

    def __init__(self, horizon: int, retention: float) -> None:
        self._horizon, self._retention = horizon, retention
        self.weights = _PRIOR.copy()
        self.gram, self.cross = np.zeros((_INPUTS, _INPUTS)), np.zeros(_INPUTS)
        self._open: deque[Array] = deque()
        self._replay: deque[tuple[Array, float]] = deque(maxlen=_REPLAY)

    def wake(self) -> None:
        self._open.clear()
        self._replay.clear()

    def step(self, drift: float, speed: float, foreseen: float, busy: bool, load: float) -> float:
        """`speed` is this tick's displacement, and `foreseen` the predictor's for the next."""
        if len(self._open) == self._horizon:
            self._replay.append((self._open.popleft(), drift))
        inputs = np.array((drift, 0.1 * speed, foreseen, 0.01 * busy, 0.01 * load, 0.01))
        self._open.append(inputs)
        return max(0.0, float(self.weights.dot(inputs)))

    def learn(self) -> None:
        """One normalised gradient step on the latest forecast to have come due."""
        if self._replay:
            inputs, drift = self._replay[-1]
            self.weights += 0.02 * (drift - self.weights.dot(inputs)) / inputs.dot(inputs) * inputs

    def sleep(self) -> None:
        """Refit, with the ticks above and below the mean drift weighing the same in all."""
        if not self._replay:
            return
        inputs, drifts = (np.array(column) for column in zip(*self._replay, strict=True))
        self._replay.clear()
        high = drifts > drifts.mean()
        share = float(np.clip(high.mean(), 0.05, 0.95))
        weighted = inputs.T * np.where(high, 0.5 / share, 0.5 / (1.0 - share))
        self.gram = self._retention * self.gram + weighted @ inputs
        self.cross = self._retention * self.cross + weighted @ drifts
        self.weights = np.linalg.solve(
            self.gram + _RIDGE * np.eye(_INPUTS), self.cross + _RIDGE * _PRIOR
        )
