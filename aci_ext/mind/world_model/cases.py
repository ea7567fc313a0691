"""Weighted cases as columns, so that many hypotheses are counted at once."""

from array import array
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.mind.world_model.atoms import ABOVE, Atom, Family, Literal, View
from aci_ext.mind.world_model.hypotheses import (
    ALIKE,
    EVERYTHING,
    Guard,
    Hypothesis,
    is_own,
    kind_in,
)

Label = Hashable
Case = tuple[View, Label, float]  # with its weight
Indices = NDArray[np.int64]


class Counts(NamedTuple):
    """The cells of some hypotheses, and a sparse table of how often each label fell in each."""

    owner: Indices  # (cells,) the hypothesis
    example: Indices  # (cells,) a case in it
    mixed: Mask  # (cells,) its cases lack a value that the hypothesis goes by
    cell: Indices  # (entries,)
    label: Indices  # (entries,)
    weight: Array  # (entries,)


class Cases:
    def __init__(self) -> None:
        self.views: list[View] = []
        self.labels: dict[Label, int] = {}
        self.weights: list[float] = []
        self.label_of: list[int] = []
        self._rows: dict[tuple[View, Label], int] = {}
        self._view_of: list[int] = []
        self._first: dict[View, int] = {}
        self._holders: dict[Atom, list[int]] = {}
        self._indexed = 0
        self._codes: dict[Hashable, tuple[dict[Hashable, int], array[int]]] = {}
        self._columns: dict[Hashable, NDArray[np.generic]] = {}
        self._masks: dict[Guard, Mask] = {}
        self._splits: dict[tuple[Family, ...], Indices] = {}

    def add(self, view: View, label: Label, weight: float) -> bool:
        """Whether it is the first such case."""
        row = self._rows.setdefault((view, label), len(self.views))
        if row < len(self.views):
            self.weights[row] += weight
            return False
        self.views.append(view)
        self.weights.append(weight)
        self.label_of.append(self.labels.setdefault(label, len(self.labels)))
        self._view_of.append(self._first.setdefault(view, row))
        self._columns, self._masks, self._splits = {}, {}, {}
        return True

    def items(self) -> list[Case]:
        return [(*case, weight) for case, weight in zip(self._rows, self.weights, strict=True)]

    @property
    def holders(self) -> dict[Atom, list[int]]:
        """The rows in which each atom holds; the atoms are in an order that repeats."""
        known = self._holders
        for row in range(self._indexed, len(self.views)):
            atoms = self.views[row].atoms
            known.update((atom, []) for atom in sorted(atoms.difference(known)))
            for atom in atoms:
                known[atom].append(row)
        self._indexed = len(self.views)
        return known

    def meets(self, guard: Guard) -> Mask:
        if guard not in self._masks:
            if len(guard) == 1:
                self._masks[guard] = self._column(guard[0])
            elif guard:
                self._masks[guard] = self.meets(guard[:-1]) & self.meets(guard[-1:])
            else:
                self._masks[guard] = np.ones(len(self.views), dtype=bool)
        return self._masks[guard]

    def numbers(self, family: Family) -> Array:
        """NaN where there is none."""
        key = ("numbers", family)
        if key not in self._columns:
            self._columns[key] = np.array([view.number(family) for view in self.views], float)
        return np.asarray(self._columns[key], dtype=float)

    def values(self, family: Family) -> Indices:
        """A code for each row's values, and 0 where it has none."""
        key = ("values", family)
        if key not in self._columns:
            self._columns[key] = self._coded(family, lambda v: v.families.get(family, ()), {(): 0})
        return np.asarray(self._columns[key], dtype=np.int64)

    def cells(self, hypothesis: Hypothesis) -> Indices:
        """A code for each row's cell, which is odd if the cell lacks a value."""
        if hypothesis is EVERYTHING:
            return 2 * np.array(self._view_of)
        if hypothesis is ALIKE:
            return 2 * self._coded(ALIKE, kind_in, {})
        if not hypothesis.guards:
            return self._split(hypothesis.splits)
        codes = self._split(hypothesis.splits) + 2 * len(hypothesis.guards)
        for index in reversed(range(len(hypothesis.guards))):
            codes[self.meets(hypothesis.guards[index])] = 2 * index
        return codes

    def count(self, hypotheses: Sequence[Hypothesis]) -> Counts:
        codes = np.array([self.cells(hypothesis) for hypothesis in hypotheses])
        rows, labels, span = len(self.views), len(self.labels), int(codes.max()) // 2 * 2 + 2
        codes += span * np.arange(len(hypotheses))[:, None]
        cells, first, cell_of = np.unique(codes.ravel(), return_index=True, return_inverse=True)
        entry_of = cell_of * labels + np.tile(self.label_of, len(hypotheses))
        entries, slot = np.unique(entry_of, return_inverse=True)
        weight = np.bincount(slot, np.tile(self.weights, len(hypotheses))).astype(float)
        return Counts(cells // span, first % rows, cells % 2 == 1, *divmod(entries, labels), weight)

    def _coded(
        self, name: Hashable, read: Callable[[View], Hashable], first: dict[Hashable, int]
    ) -> Indices:
        """A code for what each row reads as. Rows are only ever added, so each is read once."""
        codes, column = self._codes.setdefault(name, (first, array("q")))
        column.extend(codes.setdefault(read(v), len(codes)) for v in self.views[len(column) :])
        return np.array(column, dtype=np.int64)

    def _split(self, splits: tuple[Family, ...]) -> Indices:
        if splits not in self._splits:
            rows = len(self.views)
            codes, mixed = np.zeros(rows, dtype=np.int64), np.zeros(rows, dtype=bool)
            for family in splits:
                values = self.values(family)
                codes = codes * (rows + 1) + values
                if is_own(family):
                    mixed |= values == 0
            self._splits[splits] = 2 * codes + mixed
        return self._splits[splits]

    def _column(self, literal: Literal) -> Mask:
        atom, holds = literal
        if atom[0] == ABOVE:
            column = self.numbers(atom[1:-1]) > float(atom[-1][1:])
        else:
            column = np.zeros(len(self.views), dtype=bool)
            column[self.holders.get(atom, [])] = True
        return column if holds else ~column
