"""Holds the figures against the project's targets."""

from collections.abc import Iterator
from dataclasses import dataclass

from aci_ext.lab.bench.job import Figures

_TICK_MS = 50.0  # at 20 Hz, the fastest rate


@dataclass(frozen=True)
class Verdict:
    measure: str
    value: float
    limit: float
    at_least: bool = False

    @property
    def met(self) -> bool:
        return self.value >= self.limit if self.at_least else self.value <= self.limit


def judge(figures: Figures) -> Iterator[Verdict]:
    """A verdict for each target that was measured."""
    if speed := figures.get("speed_vs_bare_physics"):
        yield Verdict("A whole run's speed ÷ bare physics", speed, 0.5, at_least=True)
    if "tick_p99_ms" in figures:
        yield from _scale(figures)
    if "endurance" in figures:
        yield from _endurance(**figures["endurance"])


def _scale(figures: Figures) -> Iterator[Verdict]:
    *smaller, largest = figures["tick_p99_ms"]
    at = f"at {int(largest):,} memories"

    def growth(name: str, key: str, bases: list[str], limit: float) -> Iterator[Verdict]:
        for base in bases:
            ratio = figures[key][largest] / figures[key][base]
            yield Verdict(f"{name} {at} ÷ at {int(base):,}", ratio, limit)

    yield from growth("Tick p99", "tick_p99_ms", smaller[:1], 1.5)
    yield Verdict(f"Tick p99 {at}, ms", figures["tick_p99_ms"][largest], _TICK_MS / 5)
    if all(figures["choices"].values()):
        yield from growth("Choosing tick p99", "choice_p99_ms", smaller[:1], 1.5)
        yield Verdict(f"Choosing tick p99 {at}, ms", figures["choice_p99_ms"][largest], _TICK_MS)
    if soar := figures["soar_ms"][largest]:
        yield Verdict(f"Recall's time ÷ Soar's {at}", figures["recall_ms"][largest] / soar, 1)
    share = figures["recall_exact_share"][largest]
    yield Verdict(f"Share of the exact top ten {at}", share, 0.95, at_least=True)
    yield from growth("Sleep", "sleep_ms", smaller[-1:], 2)
    yield from growth("Save", "save_ms", smaller[-1:], 2)
    yield Verdict(f"Resident memory {at}, MB", figures["resident_mb"][largest], 2000)


def _endurance(
    short: Figures, long: Figures, trace_limit_mb: float, scored_episodes: int
) -> Iterator[Verdict]:
    span = f"{long['episodes']:,} episodes"
    pace = (long["seconds"] / long["episodes"]) / (short["seconds"] / short["episodes"])
    yield Verdict(f"Time an episode over {span} ÷ over {short['episodes']:,}", pace, 1.2)
    resident = long["resident_mb"] / short["resident_mb"]
    yield Verdict(f"Resident memory after {span} ÷ after {short['episodes']:,}", resident, 1.1)
    yield Verdict(f"Trace after {span}, MB", long["trace_mb"], trace_limit_mb)
    yield Verdict(f"Edges after {span}", long["edges"], long["edge_bound"])
    change = long["score"] - short["score"]
    name = f"Change in the score of the latest {scored_episodes} episodes"
    yield Verdict(name, change, -0.02, at_least=True)
