"""Settings of the language model. The defaults are in `configs/llm/`."""

from dataclasses import dataclass

from aci_ext.errors import InputError
from aci_ext.mind.bounds import require


@dataclass
class TokenCaps:
    condensed: int
    expanded: int
    dialogic: int

    def __post_init__(self) -> None:
        require("llm.tokens", self, 1, 100_000, *vars(self))


@dataclass
class LlmConfig:
    provider: str
    model: str
    host: str
    fallback_model: str | None
    fallback_host: str | None
    timeout: float
    threads: int | None
    temperature: float
    lockstep: bool
    due_ticks: int
    sleep_wait: float
    stale_after: float
    max_failures: int
    rest_episodes: int
    log: str | None
    replay: bool
    tokens: TokenCaps
    calm_below: float
    aroused_above: float
    adversarial_every: int
    buffer_size: int
    affect_gain: float

    def __post_init__(self) -> None:
        if self.provider not in ("none", "ollama"):
            raise InputError(f"llm.provider is '{self.provider}'; use llm=none or llm=ollama.")
        if self.replay and not self.log:
            raise InputError("llm.replay=true needs llm.log, the file of replies.")
        require("llm", self, 0.01, 1e6, "timeout", "stale_after")
        require("llm", self, 0, 1, "calm_below", "aroused_above", "affect_gain")
        require("llm", self, 0, 1000, "temperature", "rest_episodes", "sleep_wait")
        counts = ("due_ticks", "max_failures", "adversarial_every", "buffer_size")
        require("llm", self, 1, 1e6, *counts)
