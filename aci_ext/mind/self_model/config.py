"""Settings of the self-model and of what it feeds. Defaults: `configs/self_model.yaml`."""

from dataclasses import dataclass, field

from aci_ext.errors import InputError
from aci_ext.mind.bounds import require


@dataclass
class CalibrationConfig:
    rate: float
    overconfidence: float
    inflation: float
    min_deviation: float
    tolerance: float
    prior_count: float
    trusted_count: float

    def __post_init__(self) -> None:
        key = "self_model.calibration"
        require(key, self, 1e-6, 1, "rate", "inflation", "min_deviation", "tolerance")
        require(key, self, 0.01, 1e6, "overconfidence", "prior_count", "trusted_count")


@dataclass
class StabilityConfig:
    volatility_weight: float
    band_weight: float
    low: float
    high: float
    rise: float
    history: int
    patience: int
    window_ticks: int
    mitigation_ticks: int

    def __post_init__(self) -> None:
        key = "self_model.stability"
        require(key, self, 1e-6, 10, "volatility_weight", "band_weight", "low", "high", "rise")
        require(key, self, 1, 10_000, "history", "patience", "window_ticks", "mitigation_ticks")
        if self.low >= self.high:
            raise InputError(f"{key}.low must be below high, {self.high}.")


@dataclass
class RewardTerms:
    coherence: float
    drift: float
    calibration_loss: float
    volatility: float
    band: float
    cf_adv: float


@dataclass
class RewardConfig:
    weights: RewardTerms
    targets: RewardTerms
    scale: float
    safety_weight: float
    energy_weight: float
    adapt_ticks: int
    adapt_exponent: float
    min_weight: float
    max_weight: float
    performance_rate: float
    performance_window: int
    sparse_below: float

    def __post_init__(self) -> None:
        key = "self_model.reward"
        require(f"{key}.weights", self.weights, 0, 10, *vars(self.weights))
        require(f"{key}.targets", self.targets, 1e-6, 10, *vars(self.targets))
        require(key, self, 0, 100, "scale", "safety_weight", "energy_weight", "max_weight")
        require(key, self, 0, self.max_weight, "min_weight")
        require(key, self, 0, 1, "adapt_exponent", "performance_rate", "sparse_below")
        require(key, self, 1, 10_000, "adapt_ticks", "performance_window")


@dataclass
class LearningConfig:
    tick_share: float
    operations_per_ms: float
    habit_scale: float
    habit_batch: int
    habit_rate: float

    def __post_init__(self) -> None:
        key = "self_model.learning"
        require(key, self, 0, 1, "tick_share", "habit_scale", "habit_rate")
        require(key, self, 1, 1e12, "operations_per_ms")
        require(key, self, 1, 1000, "habit_batch")


@dataclass
class WanderingConfig:
    step_seconds: float
    unsure_above: float
    savour_above: float
    max_steps: int
    max_savours: int
    max_negative: int
    max_visits: int
    rest_seconds: float

    def __post_init__(self) -> None:
        key = "self_model.wandering"
        require(key, self, 0, 3600, "step_seconds", "rest_seconds")
        require(key, self, 0, 1, "unsure_above", "savour_above")
        require(key, self, 1, 1000, "max_steps", "max_savours", "max_negative", "max_visits")


@dataclass
class CompetenceConfig:
    turn_seconds: float = 40.0
    hopeless_seconds: float = 120.0
    give_up_seconds: float | None = None

    def __post_init__(self) -> None:
        require("self_model.competence", self, 0.1, 1e9, *vars(self))


@dataclass
class SelfModelConfig:
    drift_ticks: int
    drift_target: float
    max_steadying: float
    predictor_ticks: int
    predictor_rate: float
    retention: float
    coherence_weight: float
    alignment_weight: float
    drift_weight: float
    life_episodes: int
    calibration: CalibrationConfig
    stability: StabilityConfig
    reward: RewardConfig
    learning: LearningConfig
    wandering: WanderingConfig
    competence: CompetenceConfig = field(default_factory=CompetenceConfig)

    def __post_init__(self) -> None:
        key = "self_model"
        require(key, self, 1, 1000, "drift_ticks", "predictor_ticks", "life_episodes")
        require(key, self, 1e-6, 1, "drift_target")
        require(key, self, 0, 0.9, "max_steadying")
        require(key, self, 0, 1, "predictor_rate", "retention")
        require(key, self, 0, 10, "coherence_weight", "alignment_weight", "drift_weight")
