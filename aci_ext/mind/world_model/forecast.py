"""What is expected of one thing, before it is acted on."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import entr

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
    promise: float  # 0 to 1: that it varies, and explains what nothing else does


@dataclass(frozen=True)
class Forecast:
    right: Array  # (places + 1,) that each place is the right one; last, that none is
    accepted: Array  # (places,) that each would accept it
    evidence: tuple[tuple[str, ...], ...]  # ids, for each place
    probes: Mapping[Probe, ProbeForecast]


@dataclass(frozen=True)
class SkillForecast:
    p_success: float
    information: float = 0.0  # nats
    evidence: tuple[str, ...] = ()


def uncertainty(belief: Array) -> float:
    """Entropy over the places and "none", as a share of a blind guess among the places."""
    return min(1.0, float(entr(belief).sum() / np.log(max(len(belief) - 1, 2))))
