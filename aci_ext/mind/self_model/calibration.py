"""How sure the predictor may be of each facet, and how well that confidence holds."""

from math import erf, sqrt

import numpy as np
from numpy.typing import NDArray

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.self_model.clocks import Phase
from aci_ext.mind.self_model.config import CalibrationConfig
from aci_ext.mind.self_model.facets import FACETS
from aci_ext.mind.self_model.saved import Saved

_COUNT = len(FACETS)
_MEAN = np.full(_COUNT, 1.0 / _COUNT)
_Z_EDGES = np.array([0.25, 0.5, 1.0, 2.0, 3.0])  # bins of |error| / predicted deviation
_NORMAL = np.diff([0.0, *(erf(edge / sqrt(2.0)) for edge in _Z_EDGES), 1.0])
# The chance of an error event is binned by the predicted deviation, in units of the tolerance.
_DEVIATION_EDGES = np.geomspace(0.25, 32.0, 15)
_MIDDLES = np.geomspace(0.25 / 2**0.25, 32.0 * 2**0.25, 16)
_MODEL_CHANCE = np.array([1.0 - erf(1.0 / (middle * sqrt(2.0))) for middle in _MIDDLES])
_PHASES = np.eye(len(Phase))
_MAX_RATIO = 100.0
_TALLY_TICKS = 40
_RETENTION = 0.9


class Calibration(Saved):
    """Errors are tiny in mid-motion and large at a verdict, so each phase has its own variance."""

    SAVED = ("variance", "scale", "seen", "counts", "histogram")

    def __init__(self, config: CalibrationConfig) -> None:
        self._config = config
        self._edges = (_DEVIATION_EDGES * config.tolerance) ** 2
        shape = (len(Phase), _COUNT)
        self.variance = np.full(shape, (2.0 * config.tolerance) ** 2)  # running mean of error²
        self.scale = np.ones(shape)  # refitted in sleep
        self.seen = [0] * len(Phase)
        self.counts = np.zeros((len(_MIDDLES), 2))  # for each bin: no event, event
        self.histogram = np.zeros(len(_NORMAL))
        self.wake()

    def wake(self) -> None:
        self._pending: list[tuple[int, NDArray[np.intp], Array]] = []
        self._ratio_sum, self._ticks = np.zeros_like(self.scale), np.zeros(len(Phase))
        self._ratio = np.zeros(_COUNT)
        self._refresh()

    def observe(self, error: Array, phase: Phase) -> tuple[float, float]:
        """Score the variance that earlier ticks predict for `phase` against `error`, and learn.

        Returns the error events' cross-entropy, and the Gaussian loss; both in nats a facet.
        """
        config, variance = self._config, self.variance[phase]
        self.predicted = predicted = variance * self.scale[phase]
        predicted[self._ratio > config.overconfidence] *= 1.0 + config.inflation
        np.maximum(predicted, config.min_deviation**2, out=predicted)

        squared = error * error
        self._ratio = ratio = squared / predicted
        cells = 2 * self._edges.searchsorted(predicted) + (squared > config.tolerance**2)
        cross_entropy = float(self._losses.take(cells).dot(_MEAN))
        gaussian = 0.5 * float((np.log(predicted) + ratio).dot(_MEAN))

        self.seen[phase] += 1
        variance += max(config.rate, 1.0 / (1 + self.seen[phase])) * (squared - variance)
        self._pending.append((phase, cells, ratio))
        if len(self._pending) >= _TALLY_TICKS:
            self._tally()
            self._refresh()
        return cross_entropy, gaussian

    def sleep(self) -> None:
        """Rescale each variance towards standardised errors of unit variance."""
        self._tally()
        ticks = self._ticks[:, None]
        step = ((self._ratio_sum + 1.0) / (ticks + 1.0)).clip(0.25, 4.0) ** 0.1
        self.scale = (self.scale * step).clip(0.1, 10.0)
        self.counts *= _RETENTION
        self.histogram *= _RETENTION
        self._ratio_sum[:] = self._ticks[:] = 0.0

    def _tally(self) -> None:
        if not self._pending:
            return
        phases, cells, ratios = (np.array(column) for column in zip(*self._pending, strict=True))
        self._pending = []
        self.counts += np.bincount(cells.ravel(), minlength=self.counts.size).reshape(-1, 2)
        bins = (_Z_EDGES**2).searchsorted(ratios.ravel())
        self.histogram += np.bincount(bins, minlength=len(_NORMAL))
        in_phase = _PHASES[:, phases]
        self._ratio_sum += in_phase @ np.minimum(ratios, _MAX_RATIO)
        self._ticks += in_phase.sum(axis=1)

    def _refresh(self) -> None:
        """Blend the Gaussian's chance of an event with the frequency seen in its bin."""
        config, totals = self._config, self.counts.sum(axis=1)
        seen = (self.counts[:, 1] + config.prior_count) / (totals + 2.0 * config.prior_count)
        trust = 1.0 - np.exp(-totals / config.trusted_count)
        chance = ((1.0 - trust) * _MODEL_CHANCE + trust * seen).clip(1e-3, 1.0 - 1e-3)
        self._losses = -np.log(np.column_stack([1.0 - chance, chance])).ravel()
        shares = (self.histogram + _NORMAL) / (self.histogram.sum() + 1.0)
        self.divergence = float(shares.dot(np.log(shares / _NORMAL)))  # KL from N(0, 1), nats
