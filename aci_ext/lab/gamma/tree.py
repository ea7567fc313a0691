"""Context trees: small models of one symbol, whose description length can be counted in bits."""

from dataclasses import dataclass
from math import log2

import numpy as np
from numpy.typing import NDArray

from aci_ext.interfaces.geometry import Array

Questions = NDArray[np.bool_]  # (rows, questions): yes or no, about what came before each row
Codes = NDArray[np.int64]  # (rows,), from 0 to the alphabet's size

_MAX_LEAVES = 64


def listing_bits(counts: Array) -> Array:
    """The bits that the best context-free code spends on these counts, (..., alphabet)."""
    totals = counts.sum(axis=-1)
    own = (counts * np.log2(np.maximum(counts, 1.0))).sum(axis=-1)
    return totals * np.log2(np.maximum(totals, 1.0)) - own


@dataclass(frozen=True)
class _Leaf:
    path: tuple[tuple[int, bool], ...]  # the questions that lead here, with their answers
    counts: Array
    question: int  # the best one to ask next
    saving: float  # bits that it would save on the training rows


class ContextTree:
    """Grown greedily while a split pays for its own description, or else to exactly `leaves`."""

    def __init__(
        self, questions: Questions, codes: Codes, alphabet: int, leaves: int | None = None
    ) -> None:
        self._questions, self._targets = questions, np.eye(alphabet)[codes]
        self._alphabet = alphabet
        self._parameter_bits = 0.5 * log2(len(codes))
        self._split_bits = log2(questions.shape[1]) + 2.0  # the question, and the tree's shape
        price = self._split_bits + (alphabet - 1) * self._parameter_bits
        self._leaves = [self._leaf(())]
        while len(self._leaves) < (leaves or _MAX_LEAVES):
            index = max(range(len(self._leaves)), key=lambda at: self._leaves[at].saving)
            if leaves is None and self._leaves[index].saving <= price:
                break
            best = self._leaves.pop(index)
            self._leaves += [self._leaf((*best.path, (best.question, a))) for a in (False, True)]

    @property
    def leaves(self) -> int:
        return len(self._leaves)

    @property
    def parameters(self) -> int:
        return self.leaves * (self._alphabet - 1)

    @property
    def description_bits(self) -> float:
        return self.parameters * self._parameter_bits + (self.leaves - 1) * self._split_bits

    def bits(self, questions: Questions, codes: Codes) -> Array:
        """(rows,), the cost of each symbol under its leaf's smoothed frequencies."""
        bits = np.zeros(len(codes))
        for leaf in self._leaves:
            rows = _reach(questions, leaf.path)
            smoothed = leaf.counts + 0.5
            bits[rows] = -np.log2(smoothed / smoothed.sum())[codes[rows]]
        return bits

    def _leaf(self, path: tuple[tuple[int, bool], ...]) -> _Leaf:
        rows = _reach(self._questions, path)
        targets = self._targets[rows]
        counts = targets.sum(axis=0)
        yes = self._questions[rows].T @ targets
        savings = listing_bits(counts) - listing_bits(yes) - listing_bits(counts - yes)
        return _Leaf(path, counts, int(savings.argmax()), float(savings.max()))


def _reach(questions: Questions, path: tuple[tuple[int, bool], ...]) -> NDArray[np.bool_]:
    rows = np.ones(len(questions), dtype=bool)
    for question, answer in path:
        rows &= questions[:, question] == answer
    return rows
