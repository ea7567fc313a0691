"""Settings of the cycle. The defaults are in `configs/cycle.yaml`."""

from dataclasses import dataclass

from aci_ext.mind.bounds import require


@dataclass
class CycleConfig:
    information_value: float
    novelty_value: float
    inquiry_gain: float
    failure_cost: float
    second_cost: float
    leave_value: float
    service_value: float
    recall_value: float
    what_if_value: float
    suggestion_value: float
    path_discount: float
    feedback_wait: float
    signal_wait: float
    workspace_words: int
    workspace_half_life: float
    max_candidates: int
    max_paths: int
    latency_share: float
    candidate_ms: float
    path_ms: float
    verdict_patience: float = 8.0
    probe_chance: float = 0.5

    def __post_init__(self) -> None:
        require("cycle", self, 0, 1e6, *vars(self))
        require("cycle", self, 1, 1e6, "workspace_words", "max_candidates", "max_paths")
        require("cycle", self, 0, 1, "probe_chance")
        require("cycle", self, 0.001, 1, "latency_share", "path_discount")
        require("cycle", self, 0.001, 1e6, "workspace_half_life")
