"""What is expected of one thing, before it is acted on."""

from collections.abc import Mapping
from dataclasses import dataclass

from aci_ext.interfaces.geometry import Array


@dataclass(frozen=True)
class Probe:
    """A way to find something out: a probing skill, or a trip to a place that is not final."""

    skill: str
    place: str | None = None

    @property
    def key(self) -> str:
        return f"{self.skill} {self.place}" if self.place else self.skill


@dataclass(frozen=True)
class ProbeForecast:
    likelihood: Array  # (readings, places + 1): P(reading | which place is right)
    promise: float  # what its reading will add to the chance of being right, once rules are known


@dataclass(frozen=True)
class Forecast:
    right: Array  # (places + 1,) that each place is the right one; last, that none is
    accepted: Array  # (places,) that each would accept it
    evidence: tuple[tuple[str, ...], ...]  # ids, for each place
    probes: Mapping[Probe, ProbeForecast]
    information: Array | None = None  # (places,) nats that each verdict would tell about the rules


@dataclass(frozen=True)
class SkillForecast:
    p_success: float
    information: float = 0.0  # nats
    evidence: tuple[str, ...] = ()
