"""Which attributes tell cases apart, learned in sleep from pairs of replayed cases."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.context import State
from aci_ext.mind.memory.codec import expect

_PRIOR_COST = 1.0  # of a mismatch, in nats of similarity, before any replay
_LEAST, _MOST = 0.1, 4.0
_GAIN = 1.2  # cost for each unit of log odds ratio
_PRIOR_PAIRS = 30.0
_DECAY = 0.985  # for each case replayed
_MATTERS = 1.3


def agree(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool | None:
    """Whether two actions taught the same lesson. None when they cannot be compared."""
    if first["succeeded"] != second["succeeded"]:
        return False
    if not first["succeeded"]:
        return True
    if first["accepted"] is None or second["accepted"] is None:
        return None
    if first["place"] == second["place"]:
        return first["accepted"] == second["accepted"]
    return False if first["accepted"] and second["accepted"] else None


class Relevance:
    def __init__(self) -> None:
        # skill -> attribute -> pairs that [agree and share it, agree and differ in it,
        # disagree and share it, disagree and differ in it]
        self._pairs: dict[str, dict[str, list[float]]] = {}

    def costs(self, skill: str, attributes: Attributes) -> dict[str, float]:
        """What a mismatch in each attribute takes from similarity."""
        known = self._pairs.get(skill, {})
        return {name: _cost(known[name]) if name in known else _PRIOR_COST for name in attributes}

    def deciding(self, skill: str, attributes: Attributes) -> list[str]:
        """The attributes that have been seen to matter, the weightiest first."""
        costs = self.costs(skill, attributes)
        return sorted((n for n in costs if costs[n] > _MATTERS), key=lambda n: (-costs[n], n))

    def replay(self, case: Mapping[str, Any], earlier: Sequence[Mapping[str, Any]]) -> None:
        """Compare a new action with earlier ones of the same skill."""
        known = self._pairs.setdefault(case["skill"], {})
        compared = [(other["attributes"], agree(case, other)) for other in earlier]
        compared = [pair for pair in compared if pair[1] is not None]
        if not compared:
            return
        for name, value in case["attributes"].items():
            pairs = known[name] = [count * _DECAY for count in known.get(name, [0.0] * 4)]
            for attributes, same_lesson in compared:
                if name in attributes:
                    pairs[2 * (not same_lesson) + (attributes[name] != value)] += 1

    def describe(self) -> dict[str, dict[str, float]]:
        return {
            skill: {name: round(_cost(pairs), 2) for name, pairs in known.items()}
            for skill, known in self._pairs.items()
        }

    def state(self) -> State:
        return self._pairs

    def restore(self, state: State) -> None:
        self._pairs = expect(state, {str: {str: (float,) * 4}})
        self.describe()  # raises on negative counts now, rather than in a tick


def _cost(pairs: list[float]) -> float:
    alike, unlike, clash, contrast = (count + 1.5 for count in pairs)
    learned = _GAIN * (math.log(alike) + math.log(contrast) - math.log(unlike) - math.log(clash))
    # Only pairs of both kinds are informative: where all agree, nothing has been told apart.
    informative = min(alike + unlike, clash + contrast) - 3
    trust = informative / (informative + _PRIOR_PAIRS)
    return min(max(trust * learned + (1 - trust) * _PRIOR_COST, _LEAST), _MOST)
