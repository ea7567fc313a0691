"""Counterfactuals: what another place would have said. They are predictions, never evidence."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from aci_ext.mind.context import State


@dataclass(frozen=True)
class Counterfactual:
    attributes: dict[str, str]
    place: str
    p: float  # that it would have been accepted
    chance: float  # one over the number of places
    life_episode: int


class Counterfactuals:
    def __init__(self, life: int) -> None:
        self._life = life
        self._open: list[Counterfactual] = []

    def imagine(
        self,
        attributes: Mapping[str, str],
        rates: Mapping[str, float],
        tried: str,
        life_episode: int,
    ) -> list[Counterfactual]:
        """Predict the verdict of each place but the one tried; these replace older guesses."""
        made = [
            Counterfactual(dict(attributes), place, p, 1 / len(rates), life_episode)
            for place, p in rates.items()
            if place != tried
        ]
        self._open = [item for item in self._open if item.attributes != attributes] + made
        return made

    def promising(self, attributes: Mapping[str, str]) -> dict[str, float]:
        """The places that an untested counterfactual favours for such a thing."""
        return {
            item.place: item.p
            for item in self._open
            if item.attributes == attributes and item.p > item.chance
        }

    def score(
        self, attributes: Mapping[str, str], place: str, accepted: bool
    ) -> list[dict[str, Any]]:
        """Close the counterfactuals that this trial tested, and say how they fared."""
        tested = [
            item for item in self._open if item.attributes == attributes and item.place == place
        ]
        self._open = [item for item in self._open if item not in tested]
        return [
            {
                "kind": "counterfactual",
                "p": item.p,
                "chance": item.chance,
                "happened": accepted,
                "correct": (item.p > item.chance) == accepted,
            }
            for item in tested
        ]

    def expire(self, life_episode: int) -> None:
        self._open = [item for item in self._open if life_episode - item.life_episode < self._life]

    def state(self) -> State:
        return {"open": [asdict(item) for item in self._open]}

    def restore(self, state: State) -> None:
        self._open = [Counterfactual(**item) for item in state["open"]]
