"""How much thinking fits in a tick. Pressure cuts depth, then candidates, and never a check."""

from dataclasses import dataclass

from aci_ext.mind.cycle.config import CycleConfig
from aci_ext.mind.modulation import Modulation

_MAX_PRESSURE = 0.5


@dataclass(frozen=True)
class Allowance:
    pressure: float
    candidates: int
    width: int
    depth: int
    latency_ms: float  # predicted


def allowance(
    config: CycleConfig, modulation: Modulation, tick_hz: float, wanted: int, observed_ms: float
) -> Allowance:
    """`wanted` is the number of candidates in view; `observed_ms` is 0 outside real time."""
    budget_ms = 1000 / tick_hz * config.latency_share
    width = max(1, min(modulation.beam_width, config.max_paths))
    depth = max(1, min(modulation.beam_depth, config.max_paths // width))

    def predicted_ms(levels: int) -> float:
        counted = min(wanted, config.max_candidates) * config.candidate_ms
        return max(counted + width * levels * config.path_ms, observed_ms)

    while depth > 1 and predicted_ms(depth) > budget_ms:
        depth -= 1
    pressure = min(max(predicted_ms(depth) / budget_ms - 1, 0.0), _MAX_PRESSURE)
    candidates = max(1, int(config.max_candidates * (1 - pressure)))
    return Allowance(pressure, candidates, width, depth, predicted_ms(depth))
