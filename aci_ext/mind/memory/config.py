"""Memory's settings. The defaults are in `configs/memory.yaml`."""

import math
from dataclasses import dataclass

from aci_ext.errors import InputError


@dataclass
class RetentionConfig:
    target: float
    sharpness: float
    salience: float
    novelty: float
    task: float
    duplication: float
    cost: float


@dataclass
class MemoryConfig:
    retention: RetentionConfig
    cache_size: int
    cache_episodes: int
    duplicate_cosine: float
    duplicate_episodes: int
    max_degree: int
    kappa: float
    resident_nodes: int
    cases: int
    index_window: int
    recency_episodes: float
    contradiction: float
    concept_size: int
    summary_size: int
    concept_variance: float
    routines: bool
    routine_repeats: int
    chapter_episodes: int
    stale_episodes: int
    prune_strength: float

    def __post_init__(self) -> None:
        for key, (low, high) in _RANGES.items():
            section, _, name = key.rpartition(".")
            value = getattr(self.retention if section else self, name)
            if not (math.isfinite(value) and low <= value <= high):
                raise InputError(f"memory.{key} must be from {low} to {high}, not {value}.")


_RANGES: dict[str, tuple[float, float]] = {
    "retention.target": (0, 1),
    "retention.sharpness": (0.1, 20),
    "retention.salience": (0, 10),
    "retention.novelty": (0, 10),
    "retention.task": (0, 10),
    "retention.duplication": (0, 10),
    "retention.cost": (0, 10),
    "cache_size": (1, 10_000),
    "cache_episodes": (1, 10_000),
    "duplicate_cosine": (0.5, 1),
    "duplicate_episodes": (0, 100),
    "max_degree": (2, 256),
    "kappa": (0.01, 100),
    "resident_nodes": (0, 10_000_000),
    "cases": (1, 1_000),
    "index_window": (1, 1_000_000),
    "recency_episodes": (0.1, 1_000_000),
    "contradiction": (0, 0.95),
    "concept_size": (2, 1_000),
    "summary_size": (2, 1_000_000),
    "concept_variance": (0, 1),
    "routine_repeats": (2, 1_000_000),
    "chapter_episodes": (1, 1_000_000),
    "stale_episodes": (1, 1_000_000),
    "prune_strength": (0, 1),
}
