"""Which attributes tell cases apart, learned in sleep.

This is neighbourhood components analysis: each replayed case is predicted from the cases like it,
and the cost of a mismatch in each attribute moves so as to make those predictions better.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.brain.codec import expect
from aci_ext.mind.context import State
from aci_ext.mind.memory.node import Node

_PRIOR_COST = 1.0  # of a mismatch, in nats of similarity, before any replay
_LEAST, _MOST = 0.1, 4.0
_DISMISSED, _MATTERS = 0.7, 1.3
_STEPS = 4  # of gradient ascent, in one sleep
_RATE = 0.3
_SHRINKAGE = 0.15  # toward the prior cost
_DOUBT = 0.1  # weight, beside a case's neighbours, of guessing from all the others
_NOISE = 0.1
_APART = 10.0  # episodes over which a pair's weight falls by e, since the world may have changed


def agree(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool | None:
    """Whether two actions taught the same lesson. None when they cannot be compared."""
    if first["succeeded"] != second["succeeded"]:
        return False
    if not first["succeeded"]:
        return True
    if first["accepted"] is None or second["accepted"] is None:
        return None
    if first["place"] == second["place"]:
        return bool(first["accepted"] == second["accepted"])
    return False if first["accepted"] and second["accepted"] else None


class Relevance:
    def __init__(self) -> None:
        self._costs: dict[str, dict[str, float]] = {}  # by skill and attribute

    def costs(self, skill: str, attributes: Attributes) -> dict[str, float]:
        """What a mismatch in each attribute takes from similarity."""
        known = self._costs.get(skill, {})
        return {name: known.get(name, _PRIOR_COST) for name in attributes}

    def deciding(self, skill: str, attributes: Attributes) -> list[str]:
        """The attributes that have been seen to matter, in alphabetical order."""
        costs = self.costs(skill, attributes)
        bar = max(_MATTERS, max(costs.values(), default=0.0) / 2)
        return sorted(name for name, cost in costs.items() if cost > bar)

    def defining(self, skill: str, attributes: Attributes) -> dict[str, str | float]:
        """What sorts this thing: what matters, or else all that has not been seen not to."""
        costs = self.costs(skill, attributes)
        open_to_doubt = sorted(name for name, cost in costs.items() if cost > _DISMISSED)
        return {n: attributes[n] for n in self.deciding(skill, attributes) or open_to_doubt}

    def replay(self, skill: str, cases: Sequence[Node]) -> None:
        """Learn from some actions of one skill."""
        things = [case.data["attributes"] for case in cases]
        names = sorted({name for thing in things for name in thing})
        comparable, agreeing = _agreement([case.data for case in cases])
        if not names or agreeing.sum() in (0, comparable.sum()):
            return  # where all agree or none do, nothing has been told apart
        codes = np.array([_coded([thing.get(name) for thing in things]) for name in names])
        stated = np.array([[name in thing for thing in things] for name in names])
        differs = ((codes[:, :, None] != codes[:, None]) & stated[:, :, None]).astype(float)
        episodes = np.array([case.life_episode for case in cases])
        prior = comparable * np.exp(-abs(episodes[:, None] - episodes) / _APART)
        prior *= [case.count for case in cases]
        foretold = np.where(agreeing, 1 - _NOISE, _NOISE)
        guess = ((prior * foretold).sum(1) + 0.5) / (prior.sum(1) + 1)

        costs = np.array(list(self.costs(skill, dict.fromkeys(names, "")).values()))
        differs = differs.reshape(len(names), -1)
        for _ in range(_STEPS):
            near = prior * np.exp(-costs @ differs).reshape(prior.shape)
            right = near * foretold
            pull = near / (near.sum(1) + _DOUBT)[:, None]
            pull -= right / (right.sum(1) + _DOUBT * guess)[:, None]
            slope = differs @ pull.ravel() - _SHRINKAGE * (costs - _PRIOR_COST)
            costs = (costs + (_RATE * slope).clip(-0.5, 0.5)).clip(_LEAST, _MOST)
        self._costs.setdefault(skill, {}).update(zip(names, costs.round(2).tolist(), strict=True))

    def state(self) -> State:
        return self._costs

    def restore(self, state: State) -> None:
        self._costs = expect(state, {str: {str: float}})
        if not all(0 <= cost <= _MOST for known in state.values() for cost in known.values()):
            raise ValueError("an attribute's weight out of range")


def _agreement(actions: Sequence[Mapping[str, Any]]) -> tuple[np.ndarray, np.ndarray]:
    """For each pair of different actions: whether they can be compared, and whether they agree."""
    outcomes = [(action["succeeded"], action["place"], action["accepted"]) for action in actions]
    examples = dict(zip(outcomes, actions, strict=True)).values()
    table = np.array([[agree(a, b) for a in examples] for b in examples], dtype=float)
    kinds = _coded(outcomes)
    pairs = table[np.ix_(kinds, kinds)]
    np.fill_diagonal(pairs, np.nan)
    return ~np.isnan(pairs), pairs == 1


def _coded(values: Sequence[object]) -> list[int]:
    """Each value's rank by first appearance."""
    codes: dict[object, int] = {}
    return [codes.setdefault(value, len(codes)) for value in values]
