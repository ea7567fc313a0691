"""The report over several runs, from a sweep or named one by one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from statistics import fmean
from typing import Any

import orjson

from aci_ext.report.chart import Chart, column
from aci_ext.report.curves import curves_chart, judged_by_return, mean_curve
from aci_ext.report.document import Document, Section
from aci_ext.report.folder import RunFolder
from aci_ext.report.intervals import mean_interval
from aci_ext.report.plot import PALETTE
from aci_ext.report.tables import Row
from aci_ext.report.terms import glossary

SWEEP_FILE = "sweep.json"
MAX_CHARTS = 12

# Settings that differ between runs of one condition.
_INCIDENTAL = ("seed", "out", "brain", "resume", "overwrite")
_TERMS = ("episode", "score", "return", "hard violation", "95% interval")


@dataclass(frozen=True)
class Compared:
    """One run's rows, and the settings that may set it apart from the others."""

    rows: Sequence[Row]
    settings: Mapping[str, str]

    @property
    def measure(self) -> str:
        return "return" if judged_by_return(self.rows[0]["simulator"]) else "score"

    @property
    def values(self) -> list[float]:
        """Of that measure, in each episode."""
        return column(self.rows, "reward" if self.measure == "return" else "score")


def from_run(folder: Path) -> Compared:
    run = RunFolder(folder)
    config = run.summary["config"]
    task = config.get("env") or config.get("domain") or config["scenario"]
    return Compared(run.rows, _flatten(config | {"scenario": task}))


def from_sweep(folder: Path) -> tuple[list[Compared], list[Row]]:
    """The sweep's finished runs, and its failed ones."""
    sweep = orjson.loads((folder / SWEEP_FILE).read_bytes())
    return [from_run(folder / name) for name in sweep["finished"]], sweep["failed"]


def comparison_document(runs: Sequence[Compared], failed: Sequence[Row] = ()) -> Document:
    runs = [run for run in runs if run.rows]
    simulator = ", ".join(sorted({run.rows[0]["simulator"] for run in runs})) or "none ran"
    groups = _grouped(runs)
    table = [
        _outcome(scenario, condition, members)
        for scenario, conditions in groups.items()
        for condition, members in conditions.items()
    ]
    differences = [row for pair in groups.items() for row in _differences(*pair)]
    summary = [f"{len(runs)} runs in {len(table)} condition{'s' * (len(table) != 1)}."]
    for scenario, conditions in groups.items():
        if len(conditions) > 1:
            rivals = (row for row in table if row["scenario"] == scenario)
            mean = f"mean {next(iter(conditions.values()))[0].measure}"
            best = max(rivals, key=itemgetter(mean))
            summary.append(
                f"In {scenario}, the highest {mean} is {best[mean]:.2f}, with {best['condition']}."
            )
    charts = [
        _chart(number, scenario, conditions)
        for number, (scenario, conditions) in enumerate(list(groups.items())[:MAX_CHARTS], 1)
    ]
    sections = [
        Section("Failed runs", table=failed),
        Section("Learning", charts=charts),
        Section("Conditions", "Runs that differ only in their seed are pooled.", table=table),
        Section("Differences", "Each condition against the best, seed by seed.", table=differences),
        glossary("general", "comparison", only=_TERMS),
    ]
    return Document(
        title="Runs compared",
        simulator=simulator,
        summary=summary,
        tiles=[
            (f"{len(runs)}", "finished runs"),
            (f"{len(failed)}", "failed runs"),
            (f"{sum(len(run.rows) for run in runs):,}", "episodes"),
            (f"{sum(row['hard violations'] for row in table)}", "hard violations"),
        ],
        sections=[section for section in sections if section.charts or section.table],
    )


def _grouped(runs: Sequence[Compared]) -> dict[str, dict[str, list[Compared]]]:
    """Scenario -> condition -> runs. A condition is named by the settings that vary."""
    scenarios: dict[str, list[Compared]] = defaultdict(list)
    for run in runs:
        # The same scenario met later in a brain's life, as in a curriculum, is another task.
        lived = run.rows[0]["life_episode"] - 1
        name = run.settings["scenario"]
        scenarios[f"{name} after {lived} episodes" if lived else name].append(run)
    groups: dict[str, dict[str, list[Compared]]] = {}
    for scenario, members in scenarios.items():
        varying = [
            key
            for key in dict.fromkeys(key for run in members for key in run.settings)
            if key not in _INCIDENTAL and len({run.settings.get(key) for run in members}) > 1
        ]
        groups[scenario] = defaultdict(list)
        for run in members:
            keys = varying or ["agent"]
            groups[scenario][" ".join(f"{k}={run.settings.get(k)}" for k in keys)].append(run)
    return groups


def _chart(number: int, scenario: str, conditions: Mapping[str, Sequence[Compared]]) -> Chart:
    """The table lists every condition; a figure can tell only so many apart."""
    best = sorted(conditions, key=lambda name: -fmean(_means(conditions[name])))[: len(PALETTE)]
    measure = conditions[best[0]][0].measure
    curves = {
        name: mean_curve([run.values for run in members], shares=measure == "score")
        for name, members in conditions.items()
        if name in best
    }
    title = Path(scenario).name + (f" (best {len(best)})" if len(best) < len(conditions) else "")
    simulators = {run.rows[0]["simulator"] for name in best for run in conditions[name]}
    where = ", ".join(sorted(simulators))
    return curves_chart(f"learning_curves_{number}", title, curves, where, measure)


def _outcome(scenario: str, condition: str, runs: Sequence[Compared]) -> dict[str, Any]:
    means, measure = _means(runs), runs[0].measure
    estimate = mean_interval(means) if len(runs) > 1 else None
    if estimate and measure == "score":
        estimate = estimate.within(0, 1)
    late = [fmean(run.values[len(run.rows) // 2 :]) for run in runs]
    return {
        "scenario": scenario,
        "condition": condition,
        "runs": len(runs),
        f"mean {measure}": fmean(means),
        "95% interval": (f"{estimate.low:.3f} to {estimate.high:.3f}" if estimate else ""),
        "second half": fmean(late),
        "hard violations": int(sum(row["hard_violations"] for run in runs for row in run.rows)),
    }


def _differences(scenario: str, conditions: Mapping[str, Sequence[Compared]]) -> Iterator[Row]:
    by_seed = {
        name: {run.settings["seed"]: fmean(run.values) for run in runs}
        for name, runs in conditions.items()
    }
    best = max(conditions, key=lambda name: fmean(_means(conditions[name])))
    for name, means in by_seed.items():
        gaps = [mean - by_seed[best][seed] for seed, mean in means.items() if seed in by_seed[best]]
        if name != best and gaps:
            gap = mean_interval(gaps) if len(gaps) > 1 else None
            yield {
                "scenario": scenario,
                "condition": name,
                "against": best,
                "seeds": len(gaps),
                "paired difference": fmean(gaps),
                "95% interval": f"{gap.low:.3f} to {gap.high:.3f}" if gap else "",
                "reading": "worse" if gap and gap.high < 0 else "no clear difference",
            }


def _means(runs: Sequence[Compared]) -> list[float]:
    return [fmean(run.values) for run in runs]


def _flatten(config: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in config.items():
        if isinstance(value, Mapping):
            flat |= _flatten(value, f"{prefix}{key}.")
        elif isinstance(value, list):
            flat[prefix + key] = f"[{','.join(map(str, value))}]"
        else:
            flat[prefix + key] = str(value)
    return flat
