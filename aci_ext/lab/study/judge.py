"""From the runs of a line to its estimate and its verdict."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from aci_ext.lab.jobs import Result
from aci_ext.lab.study.control import FALSE_CLAIMS, SPLITS, false_claim_rate, group_sizes
from aci_ext.lab.study.design import Line, Reading, Target
from aci_ext.lab.study.measures import MEASURES, value_of
from aci_ext.report.intervals import Estimate, mean_interval, ratio_interval, wilson_interval

_ROUNDING = 1e-6  # of the figures in a run's files

Judged = dict[str, Any]
Runs = Sequence[Result | None]  # one for each seed; None where the run failed


def judge(line: Line, runs: Sequence[Runs]) -> Judged:
    """`runs` has the runs of each of the line's readings. A seed counts only if all have data."""
    table = np.array(
        [
            [value_of(result, reading) if result else None for result in results]
            for reading, results in zip(line.readings, runs, strict=True)
        ],
        dtype=float,
    )
    seeds = table.shape[1]
    table = table[:, np.isfinite(table).all(axis=0)]
    estimate = _estimate(line, table)
    judged = _row(line, estimate, line.target)
    judged["means"] = table.mean(axis=1).tolist() if table.size else []
    judged["seeds"] = table.shape[1]
    notes = [line.note] if line.note else []
    if table.shape[1] < seeds or line.seeds:
        notes.append(f"{table.shape[1]} seeds" + " with data" * (table.shape[1] < seeds))
    if line.reading.measure == "hard_violations" and not line.against and not table.any():
        episodes = sum(result["episodes"] for result in runs[0] if result)
        bound = wilson_interval(0, max(episodes, 1)).high
        notes.append(f"none in {episodes} episodes, so at most {bound:.1%} (Wilson)")
    if line.against:
        pairs = [(a, b) for a, b in zip(*runs, strict=True) if a and b]
        judged["changed"] = sum(a["conduct"] != b["conduct"] for a, b in pairs)
        judged["also_off"] = sorted({*line.reading.arm.off} & {*line.against.arm.off})
    if line.against and line.headline and line.reading.measure not in ("score", "hard_violations"):
        # Time or failures are easily saved by doing less. To refuse the forbidden is no such loss.
        own, other = (replace(each, measure="score") for each in line.readings)
        score = judge(Line(line.name, own, against=other), runs)
        judged["costs_score"] = (score["high"] or 0) < 0
        notes += ["score {:.3f} vs {:.3f}".format(*score["means"])] if score["means"] else []
    judged["note"] = "; ".join(notes)
    return judged


def mark_best_rivals(rows: Sequence[Judged]) -> None:
    """On each task, the rival that leaves ACI the least lead makes the headline."""
    contests = [row for row in rows if row["rival"] and row["value"] is not None]
    for task in {row["scenario"] for row in contests}:
        own = (row for row in contests if row["scenario"] == task)
        min(own, key=lambda row: row["value"])["headline"] = True


def judge_control(line: Line, runs: Runs) -> list[Judged]:
    values = [value_of(result, line.reading) for result in runs if result]
    pool = [value for value in values if value is not None]
    rows = []
    for size in group_sizes(len(pool) // 2) if len(pool) >= 4 else ():
        row = _row(line, false_claim_rate(pool, size), FALSE_CLAIMS)
        row["name"] = f"{size} seeds against {size}"
        row["metric"] = f"splits that claim an effect on {row['metric']}"
        row["note"] = f"{SPLITS:,} splits of {len(pool)} seeds"
        rows.append(row)
    return rows


def _estimate(line: Line, table: Any) -> Estimate | None:
    if table.shape[1] < 2:
        return None
    measure = MEASURES[line.reading.measure]
    if not line.against:
        return mean_interval(table[0]).within(*measure.bounds)
    gains = measure.sign * (table[0] - table[1])
    gains[np.abs(gains) < _ROUNDING] = 0.0
    if not line.relative:
        return mean_interval(gains)
    return ratio_interval(gains, table[1]) if table[1].mean() > 0 else None


def _row(line: Line, estimate: Estimate | None, target: Target | None) -> Judged:
    metric = MEASURES[line.reading.measure].words + _window(line.reading)
    if line.against and _window(line.against) != _window(line.reading):
        metric += f", against{_window(line.against)[1:]}"
    if line.against:
        better = "rise" if MEASURES[line.reading.measure].sign > 0 else "fall"
        metric = f"{'relative ' * line.relative}{better} in {metric}"
    verdict = None
    if target:
        verdict = target.verdict(estimate.low, estimate.high) if estimate else "inconclusive"
    return {
        "name": line.name,
        "scenario": Path(line.reading.arm.scenario).stem,
        "measure": line.reading.measure,
        "metric": metric,
        "episodes": _span(line.reading),
        "means": [],
        "rival": line.rival,
        "headline": line.headline,
        **{key: estimate and getattr(estimate, key) + 0.0 for key in ("value", "low", "high")},
        "target": str(target or ""),
        "verdict": verdict,
        "mean_meets_target": target.admits(estimate.value) if target and estimate else None,
    }


def _span(reading: Reading) -> str:
    """Blank for the whole of a scenario."""
    last = reading.last or reading.arm.episodes
    return f"{reading.first}–{last}" if last else f"{reading.first}+" * (reading.first > 1)


def _window(reading: Reading) -> str:
    if reading.last:
        return f", episodes {reading.first}–{reading.last}"
    return f", from episode {reading.first}" if reading.first > 1 else ""
