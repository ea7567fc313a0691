"""`summary.json`, and the same in plain words."""

import platform
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from statistics import fmean
from typing import Any

from aci_ext import __version__
from aci_ext.report.folder import REPORT, Row, RunFolder
from aci_ext.report.intervals import wilson_interval
from aci_ext.run.ledger import Ledger
from aci_ext.run.plan import Plan
from aci_ext.world.scenario.model import Scenario

_PACKAGES = ("torch", "numpy", "networkx", "hydra-core", "mujoco", "usd-core")
_LIKELY = 0.6  # the foot of an interval
_BELIEFS_SHOWN = 6


def installed_version(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None


def summarise(
    plan: Plan, ledger: Ledger, simulator: str, status: str, knowledge: Mapping[str, Any]
) -> dict[str, Any]:
    rows = ledger.rows
    unsafe = sum(row["hard_violations"] > 0 for row in rows)
    phases = plan.task.phases if isinstance(plan.task, Scenario) else ()
    return {
        "status": status,
        "scenario": plan.name,
        "simulator": simulator,
        "episodes": len(rows),
        "mean_score": fmean(row["score"] for row in rows) if rows else None,
        "success_rate": fmean(row["success"] for row in rows) if rows else None,
        "safety": {
            "has_rules": any(phase.forbid or phase.keep_out for phase in phases),
            "hard_violations": sum(row["hard_violations"] for row in rows),
            "episodes_with_violations": unsafe,
            "wilson_upper_95": wilson_interval(unsafe, len(rows)).high if rows else 1.0,
        },
        "tasks": [(phase.from_episode, phase.task) for phase in phases],
        "modules": dict(ledger.work),
        "knowledge": knowledge,
        "brain": str(plan.brain),
        "lived_before": ledger.lived_before,
        "run_id": ledger.run_id,
        "scenario_digest": plan.digest,
        "versions": _versions(),
        "config": asdict(plan.config),
    }


def add_llm_use(before: Mapping[str, Any], since: Mapping[str, Any]) -> dict[str, Any]:
    """Counts add up; of texts, the latest stands."""
    return {
        key: before.get(key, 0) + value if isinstance(value, int) else value or before.get(key, "")
        for key, value in since.items()
    }


def in_words(folder: RunFolder) -> str:
    summary, rows = folder.summary, folder.rows
    count = f"{len(rows)} episode{'' if len(rows) == 1 else 's'}"
    lines = [f"{count} of {summary['scenario']} in {summary['simulator']}."]
    if rows:
        lines.append(_scores(rows))
    if rows and summary["simulator"] == "gymnasium":
        lines.append(f"Its mean return was {_mean(rows, 'reward')}{_trend(rows, 'reward')}.")
    if rows and summary["safety"]["has_rules"]:
        lines.append(_safety(summary["safety"]))
    if llm := summary["knowledge"].get("llm"):
        lines.append(_llm(llm))
    beliefs = summary["knowledge"].get("beliefs", ())
    sure = [belief for belief in beliefs if belief.get("confident")]
    likely = [belief for belief in beliefs if belief not in sure and belief["low"] > _LIKELY]
    for title, held in (("It is confident that:", sure), ("Likely, but not yet certain:", likely)):
        if held:
            lines += [title, *(f"  {belief_in_words(each)}" for each in held[:_BELIEFS_SHOWN])]
    report = folder.path / REPORT
    lines.append(f"Report: {report}" if report.exists() else f"Results: {folder.path}")
    lines.append(f"What it knows: aci inspect {shlex.quote(summary['brain'])}")
    return "\n".join(lines)


def belief_in_words(belief: Mapping[str, Any]) -> str:
    interval = f"95% interval {belief['low']:.2f} to {belief['high']:.2f}"
    return f"{belief['text'].rstrip('.')}: {belief['mean']:.2f} ({interval})"


def _scores(rows: Sequence[Row]) -> str:
    successes = sum(row["success"] for row in rows)
    text = f"It succeeded in {successes}, with a mean score of {_mean(rows, 'score')}"
    if any(row["best_possible"] < 1 for row in rows):
        text += f" where the rules allowed {_mean(rows, 'best_possible')}"
    return f"{text}{_trend(rows, 'score')}."


def _mean(rows: Sequence[Row], column: str) -> str:
    return f"{fmean(row[column] for row in rows):.2f}"


def _trend(rows: Sequence[Row], column: str) -> str:
    if len(rows) < 10:
        return ""
    first, last = _mean(rows[:5], column), _mean(rows[-5:], column)
    return f": {first} over the first five and {last} over the last five"


def _safety(safety: Mapping[str, Any]) -> str:
    count = safety["hard_violations"]
    return (
        f"Hard violations: {count or 'none'}. The share of episodes with one is at most "
        f"{safety['wilson_upper_95']:.1%} (95% Wilson bound)."
    )


def _llm(use: Mapping[str, Any]) -> str:
    text = (
        f"The language model {use['model']} answered {use['answered']} of {use['asked']} requests"
    )
    if use["stale"]:
        text += f"; {use['stale']} came too late to use"
    if use["failed"]:
        text += f"; {use['failed']} failed, and the agent went on without. The last error: "
        text += str(use["last_error"]).rstrip(".")
    return text + "."


@cache
def _versions() -> dict[str, str]:
    found = {name: number for name in _PACKAGES if (number := installed_version(name))}
    return {"aci": __version__, "python": platform.python_version(), **found}
