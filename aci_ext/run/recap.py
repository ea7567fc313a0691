"""A finished run in plain words, for the terminal and the window."""

import shlex
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from aci_ext.report.beliefs import worth_telling
from aci_ext.report.folder import REPORT, Row, RunFolder

_BELIEFS_SHOWN = 6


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
    beliefs = worth_telling(summary["knowledge"].get("beliefs", ()))
    sure = [belief for belief in beliefs if belief.get("confident")]
    likely = [belief for belief in beliefs if belief not in sure]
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
