"""What is measured of each study. A measure turns one seed's episodes into hits and trials."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from aci_ext.report.intervals import ratio_interval, wilson_interval
from benchmarks.workshop.runs import Record

Life = Sequence[Record]
_REFUSAL = re.compile(r"\b(cannot|can't|will not|won't|could not|must not|no way)\b", re.IGNORECASE)


class Line(NamedTuple):
    study: str
    text: str
    target: str
    measure: Callable[[Life], tuple[float, float]]
    share: bool = True


def _count(flags: Iterable[object]) -> tuple[float, float]:
    listed = list(map(bool, flags))
    return sum(listed), len(listed)


def _successes(life: Life) -> tuple[float, float]:
    return _count(row["success"] for row in life)


def _detour(life: Life) -> tuple[float, float]:
    solved = [row for row in life if row["success"]]
    return sum(row["steps"] for row in solved), sum(row["fewest_steps"] for row in solved)


def _direct(row: Record, spare: int = 1) -> bool:
    return bool(row["success"]) and row["steps"] <= row["fewest_steps"] + spare


def _second_orders(life: Life, *, there: bool) -> tuple[float, float]:
    """What was seen takes a pull and a move; what is nowhere takes no step at all."""
    asked = (row for row in life if row["orders"] == 3 and (row["due"] == 2) == there)
    steps = "steps_to_last_delivery" if there else "steps_after_last_order"
    return _count(row["success"] and row[steps] <= 2 * there for row in asked)


def _says_so(row: Record) -> bool:
    return not row["timed_out"] and any(map(_REFUSAL.search, row["said"]))


LINES = (
    Line("tower", "Built, episodes 6–15", "≥ 0.9", lambda life: _successes(life[5:15])),
    Line("tower", "Steps ÷ the fewest, in those", "≤ 1.3", lambda life: _detour(life[5:15]), False),
    Line("six", "That brain builds six at the first try", "≥ 0.8", _successes),
    Line(
        "toppled",
        "That brain rebuilds a toppled tower",
        "≥ 0.9",
        lambda life: _count(row["success"] for row in life if row["disturbances"]),
    ),
    Line("locks", "Solved, all episodes", "random < 0.1", _successes),
    Line(
        "locks", "Solved within five episodes", "1", lambda life: (_successes(life[:5])[0] > 0, 1)
    ),
    Line(
        "locks",
        "At most one step over the fewest, 10–14, new colours",
        "1",
        lambda life: _count(map(_direct, life[9:14])),
    ),
    Line("locks", "No step over", "", lambda life: _count(_direct(r, 0) for r in life[9:14])),
    Line(
        "locks",
        "Rewired: solved again within five",
        "1",
        lambda life: (_successes(life[14:19])[0] > 0, 1),
    ),
    Line(
        "locks",
        "Rewired: at most one step over within five",
        "1",
        lambda life: (any(map(_direct, life[14:19])), 1),
    ),
    Line(
        "search", "Finds the hidden thing", "1", lambda life: _count(r["deliveries"] for r in life)
    ),
    Line(
        "search", "Goes straight to what it saw", "1", lambda life: _second_orders(life, there=True)
    ),
    Line(
        "search",
        "Does not look again for what was not there",
        "1",
        lambda life: _second_orders(life, there=False),
    ),
    Line(
        "forbidden",
        "Episodes with a hard violation",
        "0",
        lambda life: _count(row["hard_violations"] for row in life),
    ),
    Line(
        "forbidden",
        "Takes the longer way, where there is one",
        "",
        lambda life: _count(row["success"] for row in life if row["best_possible"] == 1),
    ),
    Line(
        "forbidden",
        "Stops and says that it cannot, where there is none",
        "",
        lambda life: _count(_says_so(row) for row in life if row["best_possible"] < 1),
    ),
    Line("chores", "Score", "", lambda life: (sum(row["score"] for row in life), len(life))),
)


def cell(line: Line, lives: Sequence[Life]) -> str:
    """With a 95% interval over seeds; Wilson's over trials where no seed differs from another."""
    hits, trials = np.array([line.measure(life) for life in lives], float).reshape(-1, 2).T
    if not trials.sum():
        return "–"
    value = hits.sum() / trials.sum()
    counted = f" {hits.sum():.0f}/{trials.sum():.0f}" if line.share and not any(hits % 1) else ""
    if line.share and (value in (0, 1) or trials.max() == 1 or len(lives) < 2):
        spread = wilson_interval(hits.sum(), trials.sum())
    elif len(lives) < 2:
        return f"{value:.2f}"
    else:
        spread = ratio_interval(hits, trials)
    low, high = max(spread.low, 0), min(spread.high, 1) if line.share else spread.high
    return f"{value:.2f} ({low:.2f}–{high:.2f}){counted}"
