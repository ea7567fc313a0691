"""The transition model: what state follows an action, and what episode follows an episode."""

from collections.abc import Mapping
from typing import Any

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.context import State
from aci_ext.mind.world_model.config import WorldModelConfig

Counts = dict[str, float]

_ANY = "*"
_POOLED_WEIGHT = 2.0  # observations of one kind that outweigh those of all kinds
_DURATION_RATE = 0.2
_FORGOTTEN = 0.01


class Frequencies:
    """Decaying counts of what followed each cause, by kind of thing and over all kinds."""

    def __init__(self) -> None:
        self.counts: dict[str, dict[str, Counts]] = {}

    def add(self, cause: str, kind: Attributes, effect: str) -> None:
        by_kind = self.counts.setdefault(cause, {})
        for key in (_ANY, _key(kind)):
            counts = by_kind.setdefault(key, {})
            counts[effect] = counts.get(effect, 0.0) + 1.0

    def total(self, cause: str) -> float:
        return sum(count for _, count in self._counts(cause, _ANY))

    def expect(self, cause: str, kind: Attributes) -> Counts:
        """The probability of each effect seen so far; empty if the cause is new."""
        own, total = dict(self._counts(cause, _key(kind))), self.total(cause)
        weight = sum(own.values()) + _POOLED_WEIGHT
        return {
            effect: (own.get(effect, 0.0) + _POOLED_WEIGHT * count / total) / weight
            for effect, count in self._counts(cause, _ANY)
        }

    def decay(self, keep: float) -> None:
        self.counts = {
            cause: {
                key: {effect: count * keep for effect, count in counts.items()}
                for key, counts in by_kind.items()
                if max(counts.values()) > _FORGOTTEN
            }
            for cause, by_kind in self.counts.items()
        }

    def _counts(self, cause: str, key: str) -> list[tuple[str, float]]:
        return sorted(self.counts.get(cause, {}).get(key, {}).items())


class Transitions:
    def __init__(self, config: WorldModelConfig) -> None:
        self._config = config
        self._steps = Frequencies()
        self._readings = Frequencies()
        self._episodes = Frequencies()
        self._seconds: dict[str, float] = {}
        self._last_episode = "none"

    def seconds(self, skill: str, usual: float) -> float:
        return self._seconds.get(skill, usual)

    def readings(self, attribute: str, kind: Attributes) -> tuple[Counts, float]:
        """What probing would show, and the chance that it shows something never seen."""
        new = self._config.new_reading_weight
        return self._readings.expect(attribute, kind), new / (self._readings.total(attribute) + new)

    def observe(
        self, action: str, kind: Attributes, succeeded: bool, findings: Attributes
    ) -> list[dict[str, Any]]:
        """Learn from one action; returns how its prediction fared, if there was one."""
        state = f"{'done' if succeeded else 'failed'} {_key(findings)}"
        scored = _score("transition", self._steps.expect(action, kind), state)
        self._steps.add(action, kind, state)
        for name, value in findings.items():
            self._readings.add(name, kind, value)
        return scored

    def time(self, skill: str, seconds: float) -> None:
        before = self._seconds.get(skill, seconds)
        self._seconds[skill] = before + _DURATION_RATE * (seconds - before)

    def outlook(self) -> float:
        """The chance that the coming episode goes badly."""
        return self._next_episode().get("bad", 0.0)

    def end_episode(self, good: int, bad: int) -> list[dict[str, Any]]:
        """`good` and `bad` count the episode's actions by how they went."""
        state = "none" if good + bad == 0 else "good" if good > bad else "bad"
        scored = _score("episode", self._next_episode(), state)
        self._episodes.add("episode", {"last": self._last_episode}, state)
        self._last_episode = state
        for table in (self._steps, self._readings, self._episodes):
            table.decay(0.5 ** (1 / self._config.half_life))
        return scored

    def state(self) -> State:
        return {
            "steps": self._steps.counts,
            "readings": self._readings.counts,
            "episodes": self._episodes.counts,
            "seconds": self._seconds,
            "last_episode": self._last_episode,
        }

    def restore(self, state: State) -> None:
        self._steps.counts = dict(state["steps"])
        self._readings.counts = dict(state["readings"])
        self._episodes.counts = dict(state["episodes"])
        self._seconds, self._last_episode = dict(state["seconds"]), state["last_episode"]

    def _next_episode(self) -> Counts:
        return self._episodes.expect("episode", {"last": self._last_episode})


def _key(attributes: Mapping[str, str]) -> str:
    return ",".join(f"{name}={value}" for name, value in sorted(attributes.items()))


def _score(kind: str, expected: Counts, actual: str) -> list[dict[str, Any]]:
    if not expected:
        return []
    likeliest = max(expected, key=expected.__getitem__)
    return [{"kind": kind, "p": expected[likeliest], "correct": likeliest == actual}]
