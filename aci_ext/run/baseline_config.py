"""The settings of the baseline agents. The defaults are in `configs/baseline.yaml`."""

from dataclasses import dataclass

from aci_ext.errors import InputError


@dataclass
class BaselineConfig:
    prior: float
    retention: float
    exploration: float
    patience: int
    pymdp_prior: float
    pymdp_retention: float
    pymdp_preference: float
    accuracy: float
    change_rate: float
    history: int
    reasoning: int
    q_rate: float
    q_discount: float
    q_epsilon: float
    q_initial: float
    steps_rate: float
    steps_discount: float
    steps_epsilon: float
    steps_initial: float
    steps_ignore: list[str]
    scenes: bool
    weigh: bool
    linear_retention: float
    linear_penalty: float
    bandit_history: int
    bandit_passes: int
    bandit_rate: float
    bandit_greed: float
    model_novelty: float
    model_focus: float
    model_by_skill: bool

    def __post_init__(self) -> None:
        bandit = ("bandit_history", "bandit_passes", "bandit_rate", "bandit_greed")
        others = ("linear_penalty", "model_novelty", "model_focus")
        for key in ("prior", "pymdp_prior", "pymdp_preference", "history", *bandit, *others):
            if not getattr(self, key) > 0:
                raise InputError(f"baseline.{key} must be above 0, not {getattr(self, key)}.")
        for key in ("patience", "reasoning"):
            if getattr(self, key) < 0:
                raise InputError(f"baseline.{key} must be 0 or more, not {getattr(self, key)}.")
        shares = ("retention", "pymdp_retention", "exploration", "accuracy", "change_rate")
        learning = ("q_rate", "q_discount", "q_epsilon", "steps_rate", "steps_discount")
        for key in (*shares, *learning, "steps_epsilon", "linear_retention"):
            if not 0 <= getattr(self, key) <= 1:
                raise InputError(f"baseline.{key} must be from 0 to 1, not {getattr(self, key)}.")
