"""`summary.json`: what a run was, and how it went."""

import platform
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from statistics import fmean
from typing import Any

from aci_ext import __version__
from aci_ext.report.intervals import wilson_interval
from aci_ext.run.ledger import Ledger
from aci_ext.run.plan import Plan
from aci_ext.versions import installed_versions
from aci_ext.world.scenario.model import Scenario

_PACKAGES = ("torch", "numpy", "networkx", "hydra-core", "mujoco", "usd-core")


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


@cache
def _versions() -> dict[str, str]:
    found = installed_versions(_PACKAGES)
    return {"aci": __version__, "python": platform.python_version(), **found}
