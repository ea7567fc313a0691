"""Settings of the world model. The defaults are in `configs/world_model.yaml`."""

from dataclasses import dataclass

from aci_ext.mind.bounds import require


@dataclass
class FormPriors:
    constant: float
    attribute: float
    one_value: float
    conjunction: float
    decision_list: float
    pair: float
    everything: float
    hidden: float

    def __post_init__(self) -> None:
        require("world_model.forms", self, 1e-9, 1e3, *vars(self))


@dataclass
class WorldModelConfig:
    half_life: float
    max_kinds: int
    reliability: float
    reliability_weight: float
    no_place_prior: float
    no_pattern_prior: float
    failure_prior: float
    forms: FormPriors
    surprise_threshold: float
    change_prior: float
    max_eras: int
    new_reading_weight: float
    schema_rate: float
    schema_gain: float
    counterfactual_life: int
    max_cases: int
    rivals: int
    relation_prior: float
    slip_prior: float
    sure_above: float
    max_contexts: int = 32
    new_scene_prior: float = 0.5
    retry_gap: float = 1.0

    def __post_init__(self) -> None:
        priors = ("no_place_prior", "no_pattern_prior", "failure_prior", "change_prior")
        require("world_model", self, 1e-9, 0.49, "relation_prior", "slip_prior")
        require("world_model", self, 2, 1_000_000, "max_cases", "rivals")
        require("world_model", self, 1e-9, 0.49, *priors)
        require("world_model", self, 0.51, 0.999, "reliability")
        require("world_model", self, 0, 1, "surprise_threshold", "schema_rate", "sure_above")
        require("world_model", self, 2, 10_000, "max_kinds", "max_eras", "max_contexts")
        require("world_model", self, 1e-9, 0.99, "new_scene_prior")
        require("world_model", self, 0, 1e6, "schema_gain", "counterfactual_life", "retry_gap")
        weights = ("half_life", "reliability_weight", "new_reading_weight")
        require("world_model", self, 0.01, 1e9, *weights)
