"""Reads a monologue reply, trusting none of its fields."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from math import isfinite
from typing import Any

_MAX_CHARACTERS = 400
_MAX_CLAIMS = 8


@dataclass(frozen=True)
class Claim:
    text: str
    memory: str | None  # None: no real memory backs it, so it is speculation
    relevance: float  # 0 to 1


@dataclass(frozen=True)
class Said:
    thought: str
    valence: float
    claims: tuple[Claim, ...]
    next_step: int  # from 1; 0 for none

    @property
    def endorsed(self) -> tuple[str, ...]:
        return tuple(c.memory for c in self.claims if c.memory and c.relevance > 0.5)


def read_reply(data: Mapping[str, Any], memories: Container[str], steps: int) -> Said | None:
    """None if it holds no thought."""
    thought = text_of(data.get("thought"))
    if not thought:
        return None
    listed = data.get("claims")
    items = [item for item in listed if isinstance(item, dict)] if isinstance(listed, list) else []
    claims = tuple(
        Claim(
            text_of(item.get("text")),
            cited if (cited := text_of(item.get("memory"))) in memories else None,
            max(0.0, _tenths(item.get("relevance"))),
        )
        for item in items[:_MAX_CLAIMS]
    )
    step = data.get("next_step")
    valid = type(step) is int and 0 <= step <= steps
    return Said(thought, _tenths(data.get("valence")), claims, step if valid and step else 0)


def text_of(value: object) -> str:
    if not isinstance(value, str):
        return ""
    # A lone surrogate is legal in JSON, and cannot be written to a file.
    return " ".join(value.encode(errors="replace").decode().split())[:_MAX_CHARACTERS]


def _tenths(value: object) -> float:
    usable = isinstance(value, int) or (isinstance(value, float) and isfinite(value))
    return max(-10, min(10, value)) / 10 if usable and isinstance(value, int | float) else 0.0
