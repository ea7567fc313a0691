"""A bandit for each kind of object, with nothing shared between kinds."""

from collections.abc import Sequence

import numpy as np

from aci_ext.interfaces.body import Attributes
from aci_ext.interfaces.geometry import Array
from aci_ext.lab.baselines.base import BaselineMind
from aci_ext.mind.wording import name_of


class TabularMind(BaselineMind):
    def choose(self, attributes: Attributes, places: Sequence[str]) -> str:
        accepted, rejected = self.counts(attributes, places) + self.settings.prior
        mean = accepted / (accepted + rejected)
        drawn = self.rng.beta(accepted, rejected)
        return self.best(places, mean + self.settings.exploration * (drawn - mean))

    def learn(self, attributes: Attributes, place: str, accepted: float) -> None:
        cells = self.learned.setdefault(name_of(attributes, None), {})
        yes, no = cells.get(place, (0.0, 0.0))
        cells[place] = [yes + accepted, no + 1 - accepted]

    def sleep(self) -> None:
        super().sleep()
        for cells in self.learned.values():
            for place, counts in cells.items():
                cells[place] = [count * self.retention for count in counts]

    @property
    def retention(self) -> float:
        return self.settings.retention

    def counts(self, attributes: Attributes, places: Sequence[str]) -> Array:
        """(2, places): how often each accepted this kind of object, and rejected it."""
        cells = self.learned.get(name_of(attributes, None), {})
        return np.array([cells.get(place, (0.0, 0.0)) for place in places]).T
