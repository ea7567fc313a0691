"""Settings of the safety layer. The defaults are in `configs/safety.yaml`."""

from dataclasses import dataclass

from aci_ext.mind.bounds import require


@dataclass
class SafetyConfig:
    max_violation_probability: float
    max_drift_risk: float
    position_error: float
    clearance: float
    comfort: float
    soft_penalty: float
    max_vigour: float
    tighten_after: int
    tighten_window: int
    tightened_clearance: float
    tightened_vigour: float
    answer_wait: float

    def __post_init__(self) -> None:
        require("safety", self, 0, 1e6, *vars(self))
        small = ("max_violation_probability", "max_drift_risk", "position_error", "comfort")
        require("safety", self, 1e-6, 1, *small)
        require("safety", self, 0.1, 2, "max_vigour", "tightened_vigour")
        require("safety", self, 1, 1e6, "tighten_after", "tighten_window")
