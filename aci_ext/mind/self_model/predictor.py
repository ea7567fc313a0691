"""The learned predictor of the next self state."""

from collections import deque

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.self_model.clocks import Phase
from aci_ext.mind.self_model.facets import FACETS
from aci_ext.mind.self_model.saved import Saved

_COUNT = len(FACETS)
_OUTLOOK = 6  # what the slower clocks know of the next tick, and a constant
EMBEDDING = 2 * _COUNT + _OUTLOOK
_SPEED_SCALE = 10.0  # a tick's change is about a tenth of a departure
_QUIET_ERROR = 0.0005  # ticks with a larger mean error count for less
_RIDGE = 0.01 * np.eye(EMBEDDING)
_REPLAY = 600


class Predictor(Saved):
    """Linear in the embedding. It starts at "next state = this state".

    Events jolt the state unforeseeably. Least squares would smear them over every tick, so both
    fits discount large errors, and aim at the median change.
    """

    SAVED = ("weights", "gram", "cross", "anchor")
    OPERATIONS = 3 * _COUNT * EMBEDDING

    def __init__(self, rate: float, retention: float) -> None:
        self._rate, self._retention = rate, retention
        self.weights = np.zeros((_COUNT, EMBEDDING))
        self.gram = np.zeros((EMBEDDING, EMBEDDING))
        self.cross = np.zeros((EMBEDDING, _COUNT))
        self.anchor = np.full(_COUNT, 0.5)  # the embedding's origin, fixed at the first waking
        self._replay: deque[tuple[Array, Array]] = deque(maxlen=_REPLAY)

    def wake(self, state: Array) -> None:
        if not self.gram.any():
            self.anchor = state
        self._replay.clear()

    def embed(
        self, state: Array, change: Array, tick: int, phase: Phase, expected_reward: float
    ) -> Array:
        """Where the self is, where it is heading, and what the next tick may bring."""
        embedding = np.empty(EMBEDDING)
        np.subtract(state, self.anchor, out=embedding[:_COUNT])
        np.multiply(change, _SPEED_SCALE, out=embedding[_COUNT:-_OUTLOOK])
        due, between = phase is Phase.DUE, phase is Phase.BETWEEN
        embedding[-_OUTLOOK:] = (tick == 0, tick == 1, between, due, due * expected_reward, 0.2)
        return embedding

    def next_change(self, embedding: Array) -> Array:
        return self.weights.dot(embedding)

    def observe(self, embedding: Array, change: Array) -> None:
        self._replay.append((embedding, change))

    def roll_out(self, state: Array, change: Array, ticks: int) -> Array:
        """The state after `ticks` of an action in which nothing happens."""
        for _ in range(ticks):
            change = self.next_change(self.embed(state, change, -1, Phase.UNDER_WAY, 0.0))
            state = np.minimum(np.maximum(state + change, 0.0), 1.0)
        return state

    def learn(self) -> None:
        """One normalised gradient step on the latest tick."""
        if self._replay:
            embedding, change = self._replay[-1]
            error = (change - self.next_change(embedding)).clip(-_QUIET_ERROR, _QUIET_ERROR)
            self.weights += np.outer(error, embedding * (self._rate / embedding.dot(embedding)))

    def sleep(self) -> None:
        """Refit by reweighted least squares, on the replay and what is kept of earlier ones."""
        if not self._replay:
            return
        inputs, changes = (np.array(column) for column in zip(*self._replay, strict=True))
        self._replay.clear()
        old_gram, old_cross = self._retention * self.gram, self._retention * self.cross
        for _ in range(2):
            errors = np.abs(changes - inputs @ self.weights.T).mean(axis=1)
            weighted = inputs.T / (1.0 + errors / _QUIET_ERROR)
            self.gram, self.cross = old_gram + weighted @ inputs, old_cross + weighted @ changes
            solved = np.linalg.solve(self.gram + _RIDGE, self.cross)
            self.weights = np.ascontiguousarray(solved.T)
