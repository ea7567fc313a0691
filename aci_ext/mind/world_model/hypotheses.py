"""The hypotheses that the causal table proposes: ways to split things by their attributes.

Each hypothesis is a set of conditions, of which a thing meets at most one. It claims that things
which meet the same condition fare alike. They are made from the kinds seen so far, so no
attribute or value is known in advance.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from aci_ext.interfaces.body import Attributes
from aci_ext.interfaces.geometry import Array
from aci_ext.mind.world_model.config import FormPriors

UNKNOWN = "unknown"  # the value of an attribute that was not probed

Pair = tuple[str, str]


class Condition(NamedTuple):
    """Has every pair of `having`, and does not have all the pairs of `unless`."""

    having: tuple[Pair, ...] = ()
    unless: tuple[Pair, ...] = ()


@dataclass(frozen=True)
class Hypothesis:
    attributes: tuple[str, ...]
    conditions: tuple[Condition, ...]
    prior: float


class HypothesisSpace:
    """Every hypothesis over some kinds, as matrices that score them all at once."""

    def __init__(self, kinds: Sequence[Attributes], priors: FormPriors) -> None:
        self.names = sorted({name for kind in kinds for name in kind})
        self.hypotheses = list(_propose(kinds, self.names, priors))
        columns: dict[Condition, int] = {}
        uses = [
            (row, columns.setdefault(condition, len(columns)))
            for row, hypothesis in enumerate(self.hypotheses)
            for condition in hypothesis.conditions
        ]
        self.conditions = list(columns)
        self.log_prior = np.log([hypothesis.prior for hypothesis in self.hypotheses])
        self.uses = _indicator(uses, len(self.hypotheses), len(columns))
        self.involves = np.array(
            [[name in item.attributes for name in self.names] for item in self.hypotheses], float
        )

        self._pairs: dict[Pair, int] = {}
        having = self._index([condition.having for condition in self.conditions])
        unless = self._index([condition.unless for condition in self.conditions])
        self._having = _indicator(having, len(columns), len(self._pairs))
        self._unless = _indicator(unless, len(columns), len(self._pairs))
        self._having_count = self._having.sum(axis=1, keepdims=True)
        self._unless_count = np.maximum(self._unless.sum(axis=1, keepdims=True), 1)
        self.members = self.met_by(kinds)

    def met_by(self, kinds: Sequence[Attributes]) -> Array:
        """(conditions, kinds): 1 where the kind meets the condition."""
        has = np.zeros((len(self._pairs), len(kinds)))
        for column, kind in enumerate(kinds):
            for name in self.names:
                row = self._pairs.get((name, kind.get(name, UNKNOWN)))
                if row is not None:
                    has[row, column] = 1.0
        met = (self._having @ has == self._having_count) & (self._unless @ has < self._unless_count)
        return np.asarray(met, dtype=float)

    def _index(self, groups: list[tuple[Pair, ...]]) -> list[tuple[int, int]]:
        return [
            (row, self._pairs.setdefault(pair, len(self._pairs)))
            for row, group in enumerate(groups)
            for pair in group
        ]


def _indicator(ones: list[tuple[int, int]], rows: int, columns: int) -> Array:
    matrix = np.zeros((rows, columns))
    if ones:
        matrix[tuple(zip(*ones, strict=True))] = 1.0
    return matrix


def _propose(
    kinds: Sequence[Attributes], names: Sequence[str], priors: FormPriors
) -> Iterator[Hypothesis]:
    def seen(*chosen: str) -> list[tuple[Pair, ...]]:
        return sorted({tuple((name, kind.get(name, UNKNOWN)) for name in chosen) for kind in kinds})

    def split(chosen: tuple[str, ...], prior: float) -> Hypothesis:
        return Hypothesis(chosen, tuple(Condition(pairs) for pairs in seen(*chosen)), prior)

    def one_against_the_rest(chosen: tuple[str, ...], prior: float) -> Iterator[Hypothesis]:
        groups = seen(*chosen)
        if len(groups) > 2:
            for pairs in groups:
                sides = (Condition(pairs), Condition(unless=pairs))
                yield Hypothesis(chosen, sides, prior / len(groups))

    yield Hypothesis((), (Condition(),), priors.constant)
    values = {name: seen(name) for name in names}
    for name in names:
        yield split((name,), priors.attribute)
        yield from one_against_the_rest((name,), priors.one_value)

    varied = [name for name in names if len(values[name]) > 1]
    for both in combinations(varied, 2):
        yield split(both, priors.pair)
        yield from one_against_the_rest(both, priors.conjunction)
        share = priors.decision_list / (len(values[both[0]]) + len(values[both[1]]))
        for first, second in (both, both[::-1]):
            for value in values[first]:
                others = (Condition(pairs, unless=value) for pairs in values[second])
                yield Hypothesis(both, (Condition(value), *others), share)

    always_known = tuple(name for name in varied if all(name in kind for kind in kinds))
    for chosen in dict.fromkeys((always_known, tuple(varied))):
        if len(chosen) > 2:
            yield split(chosen, priors.everything)
