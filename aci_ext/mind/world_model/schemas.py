"""Schemas: what tends to matter, and relations between a thing and its place.

They sit above the rules and shape their priors, so they speak first where there are no cases: for
a new colour, a new place, or an era that has just begun.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from aci_ext.mind.context import State
from aci_ext.mind.wording import spoken
from aci_ext.mind.world_model.config import WorldModelConfig

_MAX_LEANING = 0.8
_PLACES = {"same": "of the same {}", "less": "of a greater {}", "more": "of a smaller {}"}


def related_place(name: str) -> str:
    """Words that follow "the place"; empty if `name` is an attribute and no relation."""
    order, colon, attribute = name.partition(":")
    return _PLACES[order].format(spoken(attribute)) if colon and order in _PLACES else ""


class Schemas:
    def __init__(self, config: WorldModelConfig) -> None:
        self._config = config
        self._matters: dict[str, float] = {}
        self._records: dict[str, list[float]] = {}  # name -> [right, wrong] predictions

    def score(self, names: Iterable[str], right: bool) -> None:
        """Mark one prediction of a verdict, for each schema that it rested on."""
        for name in names:
            self._records.setdefault(name, [0.0, 0.0])[not right] += 1

    def consolidate(self, relevance: Mapping[str, float]) -> None:
        keep = 0.5 ** (1 / self._config.half_life)
        self._records = {
            name: [count * keep for count in pair] for name, pair in self._records.items()
        }
        for name in filter(None, {**self._matters, **relevance}):
            before = self._matters.get(name, 0.0)
            self._matters[name] = before + self._config.schema_rate * (
                relevance.get(name, 0) - before
            )

    def boosts(self) -> dict[str, float]:
        """Prior weights for the attributes, when learning starts afresh."""
        gain = self._config.schema_gain
        return {name: 1 + gain * share for name, share in self._matters.items()}

    def leanings(self) -> dict[str, float]:
        """For each relation, how far to expect that the matching place is the right one."""
        skill = {name: 2 * self._precision(name) - 1 for name in self._records}
        return {
            name: _MAX_LEANING * value**2
            for name, value in skill.items()
            if related_place(name) and value > 0
        }

    def describe(self) -> list[dict[str, Any]]:
        ranked = sorted(self._matters.items(), key=lambda item: (-item[1], item[0]))
        return [
            {"text": _sentence(name), "weight": share, "precision": self._precision(name)}
            for name, share in ranked
        ]

    def state(self) -> State:
        return {"matters": self._matters, "records": self._records}

    def restore(self, state: State) -> None:
        self._matters, self._records = dict(state["matters"]), dict(state["records"])

    def _precision(self, name: str) -> float:
        right, wrong = self._records.get(name, (0.0, 0.0))
        return (right + 2) / (right + wrong + 4)


def _sentence(name: str) -> str:
    if place := related_place(name):
        return f"A thing belongs in the place {place}."
    return f"A thing's {spoken(name)} decides where it belongs."
