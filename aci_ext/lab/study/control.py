"""The A/A control: how often the study's own test finds an effect where there is none."""

from collections.abc import Sequence

import numpy as np

from aci_ext.lab.study.design import Target
from aci_ext.report.intervals import Estimate, mean_interval, wilson_interval

SPLITS = 2000

# One in twenty, with room for the sampling error of so many splits.
FALSE_CLAIMS = Target(most=0.07)


def false_claim_rate(pool: Sequence[float], seeds: int) -> Estimate:
    """Over random draws of two groups of `seeds` from one config's runs, paired at random."""
    rng = np.random.default_rng(seeds)
    claims = 0
    for _ in range(SPLITS):
        first, second = rng.permutation(pool)[: 2 * seeds].reshape(2, seeds)
        effect = mean_interval(first - second)
        claims += effect.low > 1e-9 or effect.high < -1e-9
    return wilson_interval(claims, SPLITS)


def group_sizes(seeds: int) -> list[int]:
    return sorted({size for size in (2, 3, 5, 10, seeds) if size <= seeds})
