"""Settings of the language model. The defaults are in `configs/llm/`."""

from dataclasses import dataclass


@dataclass
class LlmConfig:
    provider: str
    model: str
    host: str
