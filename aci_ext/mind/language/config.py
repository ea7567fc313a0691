"""Settings of language, goals and trust. The defaults are in `configs/language.yaml`."""

from dataclasses import dataclass

from aci_ext.errors import InputError, suggest

EPV_FEATURES = (
    "utility", "feasibility", "risk", "alignment", "novelty", "violation", "effort", "time",
)  # fmt: skip


@dataclass
class LanguageConfig:
    max_characters: int
    min_confidence: float
    prior_trust: float
    trust_drift: float
    inquiry_episodes: int
    epv_weights: dict[str, float]
    embedding_model: str | None
    recall_candidates: int

    def __post_init__(self) -> None:
        for key, low, high in (
            ("max_characters", 20, 2000),
            ("min_confidence", 0, 1),
            ("prior_trust", 0.05, 0.95),
            ("trust_drift", 0, 0.5),
            ("inquiry_episodes", 1, 10_000),
            ("recall_candidates", 1, 100_000),
        ):
            if not low <= (value := getattr(self, key)) <= high:
                raise InputError(f"language.{key} is {value}; it must be from {low} to {high}.")
        for name, weight in self.epv_weights.items():
            if name not in EPV_FEATURES:
                raise InputError(
                    f"language.epv_weights has no '{name}'. {suggest(name, EPV_FEATURES)}"
                )
            if not 0 <= weight <= 1:
                raise InputError(f"language.epv_weights.{name} is {weight}; it must be 0 to 1.")
