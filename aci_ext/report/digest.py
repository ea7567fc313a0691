"""One pass over a run's trace, keeping a bounded amount of it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from aci_ext.report.choices import Choices, Record

MAX_DECISIONS = 400
MAX_TICKS = 1200
Z_EDGES = np.linspace(-4, 4, 25)
CONFIDENCE_BINS = 10


@dataclass
class Digest:
    ticks: list[Record] = field(default_factory=list)  # evenly thinned; "step" counts all ticks
    excursions: list[tuple[int, float]] = field(default_factory=list)  # step, V_t
    choices: list[Record] = field(default_factory=list)  # whole episodes, evenly thinned
    choices_made: int = 0
    learned: dict[int, Record] = field(default_factory=dict)  # after each episode
    z_counts: Any = field(default_factory=lambda: np.zeros(len(Z_EDGES) - 1))
    # For each bin of confidence: predictions, their summed confidence, and those that came true.
    calibration: Any = field(default_factory=lambda: np.zeros((CONFIDENCE_BINS, 3)))


def digest(trace: Iterable[Record]) -> Digest:
    result = Digest()
    stride = 1
    weights: dict[str, float] = {}
    errors: list[float] = []
    episodes: dict[int, Choices] = defaultdict(Choices)
    for step, record in enumerate(trace):
        metrics = record.get("metrics") or {}
        weights = metrics.get("alpha", weights)
        errors += metrics.get("z", ())
        if metrics.get("excursion"):
            result.excursions.append((step, metrics["lyapunov"]))
        if step % stride == 0:
            result.ticks.append(
                {
                    "step": step,
                    "episode": record["episode"],
                    "levels": record.get("levels") or {},
                    "alpha": weights,
                    "lyapunov": metrics.get("lyapunov"),
                }
            )
            if len(result.ticks) > MAX_TICKS:
                result.ticks, stride = result.ticks[::2], stride * 2
        for prediction in record.get("predictions", ()):
            if prediction["kind"] == "outcome":
                index = min(int(prediction["p"] * CONFIDENCE_BINS), CONFIDENCE_BINS - 1)
                result.calibration[index] += (1, prediction["p"], prediction["correct"])
        episodes[record["episode"]].add(record)
        if "learned" in record:
            result.learned[record["episode"]] = record["learned"]
    result.z_counts = np.histogram(np.clip(errors, Z_EDGES[0], Z_EDGES[-1]), Z_EDGES)[0]
    made = list(filter(None, (episode.finished() for episode in episodes.values())))
    result.choices_made = sum(map(len, made))
    result.choices = _spread(made, result.choices_made)
    return result


def _spread(episodes: list[list[Record]], decisions: int) -> list[Record]:
    """All decisions if they fit, else those of evenly spaced episodes from first to last."""
    if decisions > MAX_DECISIONS:
        room = max(2, len(episodes) * MAX_DECISIONS // decisions)
        chosen = np.unique(np.linspace(0, len(episodes) - 1, room).round().astype(int))
        episodes = [episodes[index][: MAX_DECISIONS // 2] for index in chosen]
    return [record for episode in episodes for record in episode]
