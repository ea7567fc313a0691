"""How long each skill takes, and what kind of episode follows which."""

from collections.abc import Mapping
from typing import Any, TypeVar

from aci_ext.mind.context import State

_DURATION_RATE = 0.2
_POOLED_WEIGHT = 2.0  # episodes after a like one that outweigh all the others
Key = TypeVar("Key")


class Pace:
    def __init__(self) -> None:
        self._seconds: dict[str, float] = {}
        self._followed: dict[str, dict[str, float]] = {}
        self._last = "none"

    def seconds(self, skill: str, usual: float) -> float:
        return self._seconds.get(skill, usual)

    def time(self, skill: str, seconds: float) -> None:
        before = self._seconds.get(skill, seconds)
        self._seconds[skill] = before + _DURATION_RATE * (seconds - before)

    def outlook(self) -> float:
        """The chance that the coming episode goes badly."""
        return self._next().get("bad", 0.0)

    def end_episode(self, good: int, bad: int, keep: float) -> list[dict[str, Any]]:
        """`good` and `bad` count the episode's actions by how they went."""
        kind = "none" if good + bad == 0 else "good" if good > bad else "bad"
        result = scored("episode", self._next(), kind)
        counts = self._followed.setdefault(self._last, {})
        counts[kind], self._last = counts.get(kind, 0.0) + 1.0, kind
        for counts in self._followed.values():
            counts.update({name: count * keep for name, count in counts.items()})
        return result

    def state(self) -> State:
        return {"seconds": self._seconds, "followed": self._followed, "last": self._last}

    def restore(self, state: State) -> None:
        self._seconds, self._last = dict(state["seconds"]), state["last"]
        self._followed = {last: dict(counts) for last, counts in state["followed"].items()}

    def _next(self) -> dict[str, float]:
        tables, own = self._followed.values(), self._followed.get(self._last, {})
        pooled = {kind: sum(t.get(kind, 0.0) for t in tables) for each in tables for kind in each}
        total, weight = sum(pooled.values()), sum(own.values()) + _POOLED_WEIGHT
        return {
            kind: (own.get(kind, 0.0) + _POOLED_WEIGHT * count / total) / weight
            for kind, count in sorted(pooled.items())
        }


def scored(kind: str, expected: Mapping[Key, float], actual: Key) -> list[dict[str, Any]]:
    """How a prediction fared, for the trace; nothing if there was none."""
    if not expected:
        return []
    likeliest = max(expected, key=expected.__getitem__)
    return [{"kind": kind, "p": expected[likeliest], "correct": likeliest == actual}]
