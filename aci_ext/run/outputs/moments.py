"""The statistics by which LeRobot's policies normalise each feature."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Moments = dict[str, list[Any]]

_QUANTILES = {"q01": 0.01, "q10": 0.1, "q50": 0.5, "q90": 0.9, "q99": 0.99}


def moments(samples: NDArray, frames: int | None = None) -> Moments:
    """Along the first axis. `frames` is how many they stand for, if not one each."""
    samples = samples.astype(float)
    figures = {name: getattr(samples, name)(axis=0) for name in ("min", "max", "mean", "std")}
    figures |= zip(_QUANTILES, np.quantile(samples, list(_QUANTILES.values()), axis=0), strict=True)
    return {name: v.tolist() for name, v in figures.items()} | {"count": [frames or len(samples)]}


def pooled(episodes: Sequence[Mapping[str, Any]], prefix: str) -> Moments:
    """Over episodes, each with its own under `prefix`. Quantiles are averaged, as LeRobot does."""

    def each(name: str) -> NDArray:
        return np.array([episode[prefix + name] for episode in episodes])

    counts = each("count")[:, 0]
    figures = {name: np.average(each(name), 0, counts) for name in ("mean", *_QUANTILES)}
    variance = np.average(each("std") ** 2 + (each("mean") - figures["mean"]) ** 2, 0, counts)
    figures |= {"min": each("min").min(0), "max": each("max").max(0), "std": np.sqrt(variance)}
    return {name: v.tolist() for name, v in figures.items()} | {"count": [int(counts.sum())]}
