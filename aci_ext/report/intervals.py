"""95% intervals that hold their level with few seeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import ndtr, stdtrit

from aci_ext.interfaces.geometry import Array

RESAMPLES = 2000
_Z = 1.959964


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def within(self, least: float, most: float) -> "Estimate":
        """Without the part of the interval that the quantity cannot reach."""
        return Estimate(self.value, max(least, self.low), min(most, self.high))


def mean_interval(values: Sequence[float] | Array) -> Estimate:
    """The mean of two or more independent values, with a bootstrap interval.

    A plain percentile bootstrap is far too narrow for a few seeds. So its percentiles are
    expanded for the sample's size, and the interval is never narrower than Student's.
    """
    sample = np.asarray(values, dtype=float)
    count = len(sample)
    mean = float(sample.mean())
    if np.ptp(sample) < 1e-12:
        # Two coarse values often tie by chance, which says nothing of their spread.
        reach = abs(mean) if count == 2 else 0.0
        return Estimate(mean, mean - reach, mean + reach)
    student = float(stdtrit(count - 1, 0.975))
    half = student * float(sample.std(ddof=1)) / count**0.5
    tail = float(ndtr(-student * (count / (count - 1)) ** 0.5))
    means = np.sort(_resampling_weights(count) @ sample)
    cut = int(tail * RESAMPLES)
    return Estimate(
        mean, min(mean - half, float(means[cut])), max(mean + half, float(means[-1 - cut]))
    )


def ratio_interval(numerators: Array, denominators: Array) -> Estimate:
    """The ratio of the means of paired values, by the bootstrap of its linearisation."""
    scale = float(denominators.mean())
    ratio = float(numerators.mean()) / scale
    return mean_interval(ratio + (numerators - ratio * denominators) / scale)


def wilson_interval(hits: float, trials: float) -> Estimate:
    """A share of independent trials."""
    share = hits / trials
    spread = _Z**2 / trials
    centre = (share + spread / 2) / (1 + spread)
    half = (spread * (max(share * (1 - share), 0.0) + spread / 4)) ** 0.5 / (1 + spread)
    return Estimate(share, max(0.0, centre - half), min(1.0, centre + half))


@cache
def _resampling_weights(count: int) -> Array:
    """(RESAMPLES, count). Fixed, so that the same results always give the same interval."""
    draws = np.random.default_rng(count).multinomial(count, np.full(count, 1 / count), RESAMPLES)
    return draws / count
