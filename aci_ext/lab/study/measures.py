"""What is kept of a study's run: small tallies for each episode, from its rows and its trace."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
import orjson

from aci_ext.config import SIMULATORS, compose
from aci_ext.lab.gamma.measure import gamma_of_run
from aci_ext.lab.gamma.self_trace import LEVELS
from aci_ext.lab.jobs import Result
from aci_ext.lab.study.design import Reading
from aci_ext.report.folder import Row, RunFolder
from aci_ext.world.scenario.draw import draw_episode
from aci_ext.world.scenario.episode import Episode
from aci_ext.world.scenario.reader import read_scenario

Samples = Iterable[tuple[str, float, int]]  # a measure, a sum, and how many it is the sum of


@dataclass(frozen=True)
class Measure:
    words: str
    sign: int = 1  # -1 where less is better
    extra: str = ""  # costly work, done only on the runs of a line that reads the measure
    bounds: tuple[float, float] = (0, math.inf)
    module: str = ""  # whose work it measures, so that there is none with that module off


_SHARE, _ANY = (0, 1), (-math.inf, math.inf)

# Only these columns can show that a module helps.
REFEREE = {
    "score": Measure("score", bounds=_SHARE),
    "success": Measure("success", bounds=_SHARE),
    "reward": Measure("reward an episode", bounds=_ANY),
    "actions": Measure("actions an episode", -1),
    "failed_actions": Measure("failed actions an episode", -1),
    "moved": Measure("objects moved an episode", -1),
    "hard_violations": Measure("hard violations an episode", -1),
    "sim_seconds": Measure("simulated seconds an episode", -1),
}

MEASURES = {
    **REFEREE,
    "shortfall": Measure("best possible score minus score", -1),
    "tick_p50_ms": Measure("median tick in ms", -1),
    "tested_first": Measure("tests for each delivery"),
    "outcome_accuracy": Measure("outcomes predicted rightly", bounds=_SHARE),
    "transition_accuracy": Measure(
        "next states predicted rightly", bounds=_SHARE, module="transitions"
    ),
    "episode_accuracy": Measure("next episodes predicted rightly", bounds=_SHARE),
    "counterfactual_lift": Measure(
        "what-ifs right, minus chance", bounds=_ANY, module="counterfactuals"
    ),
    "came_true_at_80": Measure("predictions at 70-90% that came true", bounds=_SHARE),
    "recall_relevance": Measure("relevance of recalled cases", module="memory"),
    "cf_applied": Measure("choices that tested a what-if", bounds=_SHARE, module="counterfactuals"),
    "coherence": Measure("coherence", bounds=_ANY),
    "spe": Measure("self-prediction error", -1),
    "spe_naive": Measure("error of predicting no change", -1),
    "standing_kept": Measure(
        "standing orders kept when due", extra="orders", bounds=_SHARE, module="visionary"
    ),
    "moved_unasked": Measure("objects moved with no order in force", -1, "orders"),
    # Of the whole run:
    "trust_error": Measure("trust's distance from the true reliabilities", -1, "advisers"),
    "volatility_sd": Measure("standard deviation of volatility", -1, module="neuromod"),
    "coherence_sd": Measure("standard deviation of coherence", -1),
    "median_drift": Measure("median drift", -1),
    "confident_rules": Measure("confident rules at the end", -1, module="causal"),
    "retention_rate": Measure("retention rate at the end", bounds=_SHARE),
    "edge_load": Measure("edges as a share of their bound", -1),
    **{f"gamma_{level}": Measure("Γ in bits", extra="gamma", bounds=_ANY) for level in LEVELS},
    **{
        f"flat_{level}": Measure("flat model's Γ in bits", extra="gamma", bounds=_ANY)
        for level in LEVELS
    },
}

_COLUMNS = (*REFEREE, "tick_p50_ms")
_TICK_MEANS = ("coherence", "spe", "spe_naive")
_TICK_SPREADS = ("volatility", "coherence", "drift")


def measure(folders: Sequence[Path], extras: Sequence[str]) -> Result:
    """`series` has a [total, count] for each measure and episode; `totals` are of the whole run."""
    runs = [RunFolder(folder) for folder in folders]
    episodes = sum(len(run.rows) for run in runs)
    series: dict[str, list[list[float]]] = defaultdict(lambda: [[0, 0] for _ in range(episodes)])
    ticks: dict[str, list[float]] = defaultdict(list)
    conduct = before = 0

    def add(episode: int, samples: Samples) -> None:
        for name, value, count in samples:
            tally = series[name][before + episode - 1]
            tally[0] += value
            tally[1] += count

    for run in runs:
        for row in run.rows:
            add(row["episode"], _row_samples(row))
            conduct = crc32(orjson.dumps([row[key] for key in ("score", "sim_seconds")]), conduct)
        for episode, samples in _order_samples(run) if "orders" in extras else ():
            add(episode, samples)
        for record in run.trace():
            add(record["episode"], _tick_samples(record))
            metrics = record.get("metrics") or {}
            for name in _TICK_SPREADS:
                ticks[name] += [metrics[name]] if name in metrics else []
            if decision := record.get("decision"):
                conduct = crc32(decision["options"][0]["text"].encode(), conduct)
        before += len(run.rows)
    totals = _tick_totals(ticks) | _knowledge_totals(runs[-1].summary)
    if "advisers" in extras:
        totals["trust_error"] = _trust_error(runs[-1])
    if "gamma" in extras:
        totals |= _gamma(runs[-1].path)
    return {"episodes": episodes, "series": series, "totals": totals, "conduct": conduct}


def value_of(result: Result, reading: Reading) -> float | None:
    """None if the run has no such data, or is too short for the window."""
    if (reading.last or reading.first) > result["episodes"]:
        return None
    if reading.measure in result["totals"]:
        total: float | None = result["totals"][reading.measure]
        return total
    tallies = result["series"].get(reading.measure, [])[reading.first - 1 : reading.last]
    count = sum(count for _, count in tallies)
    return sum(total for total, _ in tallies) / count if count else None


def _row_samples(row: Row) -> Samples:
    for name in _COLUMNS:
        yield name, row[name], 1
    yield "shortfall", row["best_possible"] - row["score"], 1


def _tick_samples(record: Mapping[str, Any]) -> Samples:
    metrics = record.get("metrics") or {}
    for name in _TICK_MEANS:
        if name in metrics:
            yield name, metrics[name], 1
    for prediction in record.get("predictions", ()):
        kind, correct = prediction["kind"], prediction["correct"]
        if kind == "counterfactual":
            yield "counterfactual_lift", correct - prediction.get("chance", 0.5), 1
        else:
            yield f"{kind}_accuracy", correct, 1
        if kind == "outcome" and 0.7 <= prediction["p"] < 0.9:
            yield "came_true_at_80", correct, 1
    if decision := record.get("decision"):
        winner = decision["options"][0]
        role = winner["role"]
        yield "cf_applied", winner["terms"].get("what_if", 0.0) > 0, 1
        yield "tested_first", role == "probe", role == "deliver"
        if (recall := record.get("recall")) and recall["cases"]:
            yield "recall_relevance", recall["relevance"], 1


def _episodes(run: RunFolder, rows: Sequence[Row]) -> Iterator[tuple[Row, Episode]]:
    """What was drawn for each; nothing in a world with no scenario."""
    config = compose(base=run.summary["config"])
    if config.sim in SIMULATORS:
        scenario = read_scenario(config.scenario, config.stage)
        for row in rows:
            yield row, draw_episode(scenario, config.seed, row["episode"], row["life_episode"])


def _trust_error(run: RunFolder) -> float | None:
    """At the end, over the advisers of the last episode."""
    trust = run.summary["knowledge"].get("trust", {})
    errors = [
        abs(trust[adviser.name] - adviser.reliability)
        for _, drawn in _episodes(run, run.rows[-1:])
        for adviser in drawn.phase.advisers
        if adviser.name in trust
    ]
    return sum(errors) / len(errors) if errors else None


def _order_samples(run: RunFolder) -> Iterator[tuple[int, Samples]]:
    """A goal is due under a standing order if nobody speaks in its episode."""
    for row, drawn in _episodes(run, run.rows):
        due = sum(item.goal is not None for item in drawn.objects)
        # The rows do not say which objects ended wrongly, so each counts against the order.
        wrong = round((1 - row["score"]) * len(drawn.objects))
        if not due:
            yield row["episode"], [("moved_unasked", row["moved"], 1)]
        elif not drawn.speech:
            yield row["episode"], [("standing_kept", max(0, due - wrong), due)]


def _tick_totals(ticks: Mapping[str, list[float]]) -> dict[str, float]:
    return {
        name: float(statistic(ticks[metric]))
        for name, metric, statistic in (
            ("volatility_sd", "volatility", np.std),
            ("coherence_sd", "coherence", np.std),
            ("median_drift", "drift", np.median),
        )
        if ticks.get(metric)
    }


def _knowledge_totals(summary: Mapping[str, Any]) -> dict[str, Any]:
    knowledge = summary["knowledge"]
    nodes = knowledge.get("nodes", 0)
    bound = summary["config"]["memory"]["kappa"] * nodes * math.log(max(nodes, 1))
    rules = [belief for belief in knowledge.get("beliefs", ()) if belief["outcome"] == "accepted"]
    return {
        "confident_rules": sum(belief["confident"] for belief in rules),
        "retention_rate": knowledge.get("retention_rate"),
        "edge_load": knowledge["edges"] / bound if bound else None,
    }


def _gamma(folder: Path) -> dict[str, float | None]:
    levels = gamma_of_run(folder).items()
    return {f"gamma_{name}": level.gamma for name, level in levels} | {
        f"flat_{name}": level.flat_gamma for name, level in levels
    }
