"""The floor: it follows orders, and guesses whatever they leave open."""

from collections.abc import Sequence

from aci_ext.interfaces.body import Attributes
from aci_ext.lab.baselines.base import BaselineMind


class RandomMind(BaselineMind):
    probes = False

    def choose(self, attributes: Attributes, places: Sequence[str]) -> str:
        return places[int(self.rng.integers(len(places)))]

    def learn(self, attributes: Attributes, place: str, accepted: float) -> None:
        """It learns nothing."""
