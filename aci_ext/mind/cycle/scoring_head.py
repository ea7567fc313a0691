"""The learned scoring head: a small `habit` term, for the kinds of choice that beat forecasts."""

from collections import Counter
from math import tanh

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.bounds import bounded
from aci_ext.mind.self_model.config import LearningConfig
from aci_ext.mind.self_model.saved import Saved
from aci_ext.mind.self_model.simulation import ROLES, role_index
from aci_ext.mind.thought import Candidate

_INPUTS = len(ROLES) + 5
_DECAY = 0.02
_REPLAY = 256


class ScoringHead(Saved):
    SAVED = ("weights",)

    def __init__(self, config: LearningConfig) -> None:
        self._config = config
        self.weights = np.zeros(_INPUTS)
        self._batch: list[tuple[Array, float]] = []
        self._replay: list[tuple[Array, float]] = []

    @property
    def due(self) -> bool:
        return len(self._batch) >= self._config.habit_batch

    @property
    def operations(self) -> int:
        return 4 * _INPUTS * len(self._batch)

    def habit(self, candidate: Candidate) -> float:
        return self._config.habit_scale * tanh(self.weights.dot(_features(candidate)))

    def observe(self, candidate: Candidate, advantage: float) -> None:
        self._batch.append((_features(candidate), bounded(advantage, -2.0, 2.0)))

    def learn(self) -> None:
        self._step(self._batch, np.ones(len(self._batch)))
        self._replay = (self._replay + self._batch)[-_REPLAY:]
        self._batch = []

    def sleep(self) -> None:
        """Replay the episode, weighting each role by the inverse of how often it was chosen."""
        samples = self._replay + self._batch
        self._replay, self._batch = [], []
        roles = [int(features[: len(ROLES)].argmax()) for features, _ in samples]
        counts = Counter(roles)
        self._step(samples, np.array([1.0 / counts[role] for role in roles]))

    def _step(self, samples: list[tuple[Array, float]], importance: Array) -> None:
        if samples:
            inputs, advantages = (np.array(column) for column in zip(*samples, strict=True))
            errors = (advantages - inputs @ self.weights) * importance / importance.sum()
            self.weights += self._config.habit_rate * (errors @ inputs - _DECAY * self.weights)


def _features(candidate: Candidate) -> Array:
    features = [0.0] * len(ROLES)
    features[role_index(candidate)] = 1.0
    features += (
        1.0 - bounded(candidate.p_success),
        bounded(candidate.p_accepted, absent=0.5) - 0.5,
        bounded(candidate.terms.get("discovery")),
        bounded(candidate.terms.get("information")),
        float(candidate.origin != "goal"),
    )
    return np.array(features)
