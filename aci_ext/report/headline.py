"""The table that opens a study: ACI against each task's best rival, and against its own parts."""

from collections.abc import Sequence

from aci_ext.report.tables import Row

HEADLINE = (
    "A gain is paired by seed, and signed so that more is better. ACI is ahead or behind only if "
    "the whole 95% interval says so. A trade-off is a gain that lowers the score."
)

_SHORT = {"sim_seconds": "seconds", "failed_actions": "failures", "hard_violations": "violations"}


def headline_table(lines: Sequence[Row]) -> list[Row]:
    """The rivals come first, and the modules last. Studies of release 0.1 have no headline."""
    shown = [line for line in lines if line.get("headline") and line["verdict"] and line["means"]]
    shown.sort(key=lambda line: (line["section"] == "modules", not line["rival"]))
    return [
        {
            "against": line["rival"] or "no " * (line["section"] == "modules") + line["name"],
            "task": _task(line),
            "ACI": _rounded(line["means"][0]),
            "other": _rounded(line["means"][1]),
            "gain [95%]": _gain(line),
            "outcome": _standing(line),
        }
        for line in shown
    ]


def rivals_table(lines: Sequence[Row]) -> list[Row]:
    """Each agent's mean score on each task."""
    scores: dict[str, dict[str, str]] = {}
    for line in lines:
        contest = line["section"] in ("baselines", "life") and line["measure"] == "score"
        if contest and len(line["means"]) == 1:
            scores.setdefault(line["scenario"], {})[line["name"]] = _rounded(line["means"][0])
    agents = dict.fromkeys(agent for row in scores.values() for agent in row)
    return [{"task": task} | {a: row.get(a, "") for a in agents} for task, row in scores.items()]


def figure(value: float | None) -> str:
    if value is None:
        return "no data"
    value = round(value, 9)  # what is left of a sum that is 0
    if value and abs(value) < 0.01:
        return f"{value:.2g}"
    return f"{value + 0.0:.3f}" if abs(value) < 100 else f"{value:,.0f}"


def _task(line: Row) -> str:
    measure = _SHORT.get(line["measure"], line["measure"])
    episodes = line["episodes"] and f" {line['episodes']}"
    return str(line["scenario"] + episodes + f", {measure}" * (measure != "score"))


def _gain(line: Row) -> str:
    if line["low"] is None:
        return "no data"
    value, low, high = (line[key] for key in ("value", "low", "high"))
    digits = 3 if max(abs(low), abs(high)) < 0.1 or 0 < min(abs(low), abs(high)) < 0.005 else 2
    value, low, high = (round(each, digits) + 0.0 for each in (value, low, high))
    return f"{value:+.{digits}f} [{low:.{digits}f}, {high:.{digits}f}]"


def _standing(line: Row) -> str:
    if line["verdict"] == "met":
        return "trade-off" if line.get("costs_score") else "ahead"
    if line["low"] == line["high"] == 0:
        return "level"
    return "behind" if (line["high"] or 0) < 0 else "unclear"


def _rounded(value: float) -> str:
    value = round(value, 9)  # so that one mean, summed in two ways, is shown alike
    return f"{value + 0.0:.2f}" if abs(value) < 10 else f"{value:,.1f}"
