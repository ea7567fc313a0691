"""The prior for outcomes, rewards and readings: a cell is sure, varied, or like any other.

Each is a Dirichlet process about the labels' overall frequencies, which leave room for a label
that has never been seen. How common the three are is learned too.
"""

from collections.abc import Mapping, Sequence
from math import exp, lgamma, log

import numpy as np
from scipy.special import gammaln

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.cases import Counts, Label
from aci_ext.mind.world_model.eras import Cell
from aci_ext.mind.world_model.hypotheses import EVERYTHING, Bias, Hypothesis
from aci_ext.mind.world_model.rule_sets import RuleSets

_CONCENTRATIONS = np.array([0.002, 1.0, 100.0])
# What a skill's cells may be like as a whole, and the prior of each.
_MIXES = np.array([[0.996, 0.002, 0.002], [0.6, 0.3, 0.1], [0.03, 0.92, 0.05], [0.02, 0.08, 0.9]])
_MIX_PRIORS = np.array([0.6, 0.1, 0.15, 0.15])
_FEW_LABELS = 8  # with more, a cell's guess at labels that it has not had counts as ignorance


class Frequencies:
    by_likeness = False

    def __init__(
        self,
        novelty: float = 1.0,
        expected: Mapping[Label, float] | None = None,
        seeds: tuple[Hypothesis, ...] = (),
    ) -> None:
        """`novelty` and `expected` are imagined views: with a new label, and with given ones."""
        self.seeds = (EVERYTHING, *seeds)
        self._novelty = novelty
        self._views: dict[Label, float] = dict(expected or {})
        self._total = novelty + sum(self._views.values())
        self._mix: list[float] = (_MIX_PRIORS @ _MIXES).tolist()

    def lean(self, bias: Bias) -> None:
        pass

    def note(self, label: Label) -> None:
        self._views[label] = self._views.get(label, 0.0) + 1.0
        self._total += 1.0

    def evidence(self, counts: Counts, labels: Sequence[Label]) -> Array:
        return np.asarray(np.logaddexp.reduce(self._by_mix(counts, labels), axis=0))

    def adapt(self, counts: Counts, labels: Sequence[Label], log_priors: Array) -> Array:
        scores = self._by_mix(counts, labels) + log_priors
        joint = np.exp(scores - scores.max())
        posterior = joint.sum(axis=0)
        mixes = joint[:, posterior.argmax()]
        self._mix = (mixes @ _MIXES / mixes.sum()).tolist()
        return np.asarray(posterior / posterior.sum())

    def chances(self, cells: Sequence[Cell], label: Label) -> list[float]:
        base = self._views.get(label, self._novelty) / self._total
        pairs = zip(cells, map(self._summary, cells), strict=True)
        return [cell.counts.get(label, 0.0) * own + pull * base for cell, (own, pull) in pairs]

    def spread(self, cell: Cell, weight: float, chances: dict[Label, float]) -> None:
        """Add the cell's prediction. What is left of `weight` is for labels that it cannot name."""
        own, pull = self._summary(cell)
        for label, count in cell.counts.items():
            chances[label] = chances.get(label, 0.0) + weight * count * own
        for label in self._views if len(self._views) <= _FEW_LABELS else cell.counts:
            share = weight * pull * self._views[label] / self._total
            chances[label] = chances.get(label, 0.0) + share

    def _summary(self, cell: Cell) -> tuple[float, float]:
        """The weight of each count, and that of the overall frequencies."""
        if cell.summary is None:
            total, scores = sum(cell.counts.values()), []
            bases = [(self._views[k] / self._total, n) for k, n in cell.counts.items()]
            sizes = _CONCENTRATIONS.tolist()
            for size, share in zip(sizes, _MIXES[-1] if cell.mixed else self._mix, strict=True):
                fit = sum(lgamma(size * base + n) - lgamma(size * base) for base, n in bases)
                scores.append(log(share) + fit + lgamma(size) - lgamma(size + total))
            weights = [exp(score - max(scores)) for score in scores]
            own = sum(w / (total + size) for w, size in zip(weights, sizes, strict=True))
            own /= sum(weights)
            cell.summary = (own, 1 - total * own)
        summary: tuple[float, float] = cell.summary
        return summary

    def _by_mix(self, counts: Counts, labels: Sequence[Label]) -> Array:
        """(mixes, hypotheses): the log of the prior times the likelihood."""
        cells, sizes = len(counts.owner), _CONCENTRATIONS[:, None]
        base = (
            sizes * np.array([self._views[label] for label in labels])[counts.label] / self._total
        )
        entries = gammaln(base + counts.weight) - gammaln(base)
        totals = np.bincount(counts.cell, counts.weight, cells)
        fits = np.array([np.bincount(counts.cell, row, cells) for row in entries])
        fits += gammaln(sizes) - gammaln(sizes + totals)
        top = fits.max(axis=0)
        by_cell = np.log(_MIXES @ np.exp(fits - top)) + top
        by_cell[:, counts.mixed] = by_cell[-1, counts.mixed]
        by_owner = np.array([np.bincount(counts.owner, row) for row in by_cell])
        return np.asarray(by_owner + np.log(_MIX_PRIORS)[:, None])


def expect(rules: RuleSets[Frequencies], view: View) -> dict[Label, float]:
    """The chance of each label. What is missing from 1 is that of something unforeseen."""
    chances: dict[Label, float] = {}
    for prior, weights, cells in rules.mixture(view):
        for weight, cell in zip(weights, cells, strict=True):
            prior.spread(cell, weight, chances)
    return chances
