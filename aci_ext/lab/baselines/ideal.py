"""The ceiling where one attribute decides among the places: exact Bayesian inference.

It is told that one attribute decides, that each of its values has one right place, how
accurate feedback is, and how often the rule is drawn anew. It takes the likeliest place.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from aci_ext.interfaces.body import Attributes
from aci_ext.interfaces.geometry import Array
from aci_ext.lab.baselines.base import BaselineMind

MAX_ACCOUNTS = 60

# One account of when the rule last changed and of which attribute decides: its "weight", the
# "attribute", and for each of that attribute's values, the "odds" of each place being right.
Account = dict[str, Any]


class IdealMind(BaselineMind):
    def choose(self, attributes: Attributes, places: Sequence[str]) -> str:
        right = sum(
            account["weight"] * self._posterior(account, attributes)
            for account in self._accounts(attributes)
        )
        chances = dict(zip(self.final_places, np.asarray(right), strict=True))
        return self.best(places, np.array([chances.get(place, 0.0) for place in places]))

    def learn(self, attributes: Attributes, place: str, accepted: float) -> None:
        accuracy = min(self.settings.accuracy, 1 - 1e-6)
        agrees = np.array(
            [accepted if name == place else 1 - accepted for name in self.final_places]
        )
        likelihood = agrees * accuracy + (1 - agrees) * (1 - accuracy) + 1e-12
        accounts = self._accounts(attributes)
        for account in accounts:
            joint = self._posterior(account, attributes) * likelihood
            account["weight"] *= float(joint.sum())
            odds = dict(zip(self.final_places, (joint / joint.mean()).tolist(), strict=True))
            account["odds"][attributes.get(account["attribute"], "")] = odds
        accounts = sorted(accounts, key=lambda account: -account["weight"])[:MAX_ACCOUNTS]
        total = sum(account["weight"] for account in accounts)
        self.learned["accounts"] = [{**a, "weight": a["weight"] / total} for a in accounts]

    def _accounts(self, attributes: Attributes) -> list[Account]:
        """Those so far, and the fresh starts that may have come since the last delivery."""
        old = self.learned.get("accounts", [])
        change = self.settings.change_rate if old else 1.0
        names = sorted({*attributes, *self.signals}) or [""]
        return [{**account, "weight": account["weight"] * (1 - change)} for account in old] + [
            {"weight": change / len(names), "attribute": name, "odds": {}} for name in names
        ]

    def _posterior(self, account: Account, attributes: Attributes) -> Array:
        known = account["odds"].get(attributes.get(account["attribute"], ""), {})
        odds = np.array([known.get(place, 1.0) for place in self.final_places])
        return odds / odds.sum()
