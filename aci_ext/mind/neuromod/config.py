"""Settings of the neuromodulators. Defaults: `configs/neuromod.yaml` and `temperament/`."""

from dataclasses import dataclass

from aci_ext.errors import InputError
from aci_ext.mind.bounds import require

# In the order of modulation.TRANSMITTERS. Spelled out, because an override cannot name "5HT".
NAMES = (
    "dopamine", "serotonin", "norepinephrine", "oxytocin", "testosterone", "histamine", "orexin",
)  # fmt: skip


@dataclass
class Levels:
    dopamine: float
    serotonin: float
    norepinephrine: float
    oxytocin: float
    testosterone: float
    histamine: float
    orexin: float


@dataclass
class Clamp:
    dopamine: float | None
    serotonin: float | None
    norepinephrine: float | None
    oxytocin: float | None
    testosterone: float | None
    histamine: float | None
    orexin: float | None

    def __post_init__(self) -> None:
        require("neuromod.clamp", self, 0, 1, *NAMES)


@dataclass
class Temperament:
    baseline: Levels
    reward_sensitivity: float
    threat_sensitivity: float

    def __post_init__(self) -> None:
        require("temperament.baseline", self.baseline, 0.05, 0.95, *NAMES)
        require("temperament", self, 0, 3, "reward_sensitivity", "threat_sensitivity")


@dataclass
class HomeostasisConfig:
    band_low: float
    band_high: float
    comfort: float
    window_ticks: int
    volatility_weight: float
    band_weight: float
    performance_weight: float
    exploration: float
    learning_rate: float
    edge_trigger: float
    fixed_setbacks: float = 0.15

    def __post_init__(self) -> None:
        key = "neuromod.homeostasis"
        require(key, self, 0, 1, "band_low", "band_high", "comfort", "learning_rate")
        require(key, self, 0, 1, "fixed_setbacks")
        require(key, self, 0, 2, "exploration", "edge_trigger")
        require(key, self, 0, 100, "volatility_weight", "band_weight", "performance_weight")
        require(key, self, 2, 1000, "window_ticks")
        if self.band_low >= self.band_high:
            raise InputError(f"{key}.band_low must be below band_high, {self.band_high}.")


@dataclass
class NeuromodConfig:
    clamp: Clamp
    decay_seconds: Levels
    affect_seconds: float
    binding_seconds: float
    tolerance_seconds: float
    tolerance: float
    energy_cost: float
    waking_seconds: float
    sleep_below: float
    wake_hold_seconds: float
    wander_above: float
    beam_width: int
    beam_depth: int
    attention_threshold: float
    homeostasis: HomeostasisConfig
    resting_haste: float = 0.0

    def __post_init__(self) -> None:
        key = "neuromod"
        require(f"{key}.decay_seconds", self.decay_seconds, 0.01, 1e6, *NAMES)
        require(key, self, 0.01, 1e6, "affect_seconds", "binding_seconds", "tolerance_seconds")
        require(key, self, 0.1, 1e9, "waking_seconds", "wake_hold_seconds")
        require(key, self, 0, 1, "tolerance", "energy_cost", "sleep_below", "wander_above")
        require(key, self, 0, 1, "resting_haste")
        require(key, self, 0, 0.5, "attention_threshold")
        require(key, self, 1, 24, "beam_width", "beam_depth")
