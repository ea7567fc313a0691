"""Settings of the planner. The defaults are in `configs/planning.yaml`."""

from dataclasses import dataclass

from aci_ext.mind.bounds import require


@dataclass
class PlanningConfig:
    tick_work: int
    max_work: int
    max_actions: int
    max_states: int
    patience: int
    horizon: float
    discount: float

    def __post_init__(self) -> None:
        require("planning", self, 1, 1e12, "tick_work", "max_work", "max_actions", "max_states")
        require("planning", self, 0, 1e6, "patience", "horizon")
        require("planning", self, 0.01, 0.9999, "discount")
