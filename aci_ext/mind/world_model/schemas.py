"""Schemas: what tends to matter, and relations between a thing and its place.

They sit above the causal table and shape its priors, so they speak first where it has no counts:
for a new colour, a new place, or an era that has just begun.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from aci_ext.interfaces.body import Attributes, Place
from aci_ext.mind.context import State
from aci_ext.mind.wording import spoken
from aci_ext.mind.world_model.config import WorldModelConfig

_SAME = "same:"
_MAX_LEANING = 0.8


def related_attribute(name: str) -> str:
    """The attribute that a relation compares; empty if `name` is not a relation."""
    return name.removeprefix(_SAME) if name.startswith(_SAME) else ""


def relations(attributes: Attributes, places: Iterable[Place]) -> dict[str, str]:
    """For each attribute that places have too, the place that shares the thing's value."""
    found: dict[str, str] = {}
    for place in places:
        for name, value in place.attributes.items():
            if place.final and name in attributes and found.get(_SAME + name, "none") == "none":
                found[_SAME + name] = place.name if value == attributes[name] else "none"
    return found


class Schemas:
    def __init__(self, config: WorldModelConfig) -> None:
        self._config = config
        self._matters: dict[str, float] = {}
        self._records: dict[str, list[float]] = {}  # name -> [right, wrong] predictions

    def score(
        self, kind: Attributes, place: str, accepted: bool, rates: Mapping[str, float]
    ) -> None:
        """Mark each schema's prediction of one verdict. `rates` are the attributes' own."""
        for name, value in kind.items():
            if related_attribute(name) and value != "none":
                predicted = value == place
            elif name in rates and not related_attribute(name):
                predicted = rates[name] > 0.5
            else:
                continue
            self._records.setdefault(name, [0.0, 0.0])[predicted != accepted] += 1

    def consolidate(self, relevance: Mapping[str, float]) -> None:
        keep = 0.5 ** (1 / self._config.half_life)
        self._records = {
            name: [count * keep for count in pair] for name, pair in self._records.items()
        }
        for name, share in relevance.items():
            before = self._matters.get(name, 0.0)
            self._matters[name] = before + self._config.schema_rate * (share - before)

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
            if related_attribute(name) and value > 0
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
    if shared := related_attribute(name):
        return f"A thing belongs in the place of the same {spoken(shared)}."
    return f"A thing's {spoken(name)} decides where it belongs."
