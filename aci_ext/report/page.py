"""The report of one run. It answers in order: did it learn, what, and why did it do that?"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from aci_ext.report import pictures
from aci_ext.report.beliefs import LIKELY, gist, worth_telling
from aci_ext.report.chart import column
from aci_ext.report.curves import judged_by_return, return_curve, run_curve, steps_curve
from aci_ext.report.dashboard import dashboard
from aci_ext.report.digest import Digest, digest
from aci_ext.report.document import Document, Section
from aci_ext.report.folder import REPORT, RunFolder
from aci_ext.report.forest import beliefs_chart
from aci_ext.report.graph import memory_graph
from aci_ext.report.history import contexts_chart, rules_chart
from aci_ext.report.life import life_sections
from aci_ext.report.progress import did_it_learn, span, takes_plans
from aci_ext.report.tables import Row
from aci_ext.report.terms import glossary, meanings

MAX_TABLE_ROWS = 300
MAX_STATED = 5
_LEAST_SCHEMA = 0.05  # one with less weight is all but ruled out, yet would read as a claim

_BELIEF_COLUMNS = ("text", "mean", "low", "high", "standing")
_EPISODE_COLUMNS = (
    "episode", "score", "best_possible", "reward", "actions", "failed_actions", "hard_violations",
    "sim_seconds",
)  # fmt: skip


def write_run_report(folder: Path) -> Path:
    return run_document(folder).write(folder / REPORT)


def run_document(folder: Path) -> Document:
    damaged: set[Path] = set()
    run = RunFolder(folder, damaged)
    rows, summary = run.rows, run.summary
    simulator, knowledge = summary["simulator"], summary["knowledge"]
    traced = digest(run.trace())
    beliefs, graph = knowledge.get("beliefs") or [], knowledge.get("graph") or {}
    curves = [return_curve, run_curve] if judged_by_return(simulator) else [run_curve]
    curves += [steps_curve] * takes_plans(rows)
    regulated = any(tick["levels"] for tick in traced.ticks)
    rules = [
        beliefs_chart(beliefs, simulator),
        rules_chart(traced.learned, simulator),
        contexts_chart(traced.learned, simulator),
    ]
    sections = [
        Section(
            "Learning",
            charts=[curve(rows, simulator) for curve in curves] if rows else [],
            photos=pictures.photos(run.photos, damaged),
        ),
        *life_sections(rows, summary),
        Section(
            "Beliefs",
            charts=[chart for chart in rules if chart.rows],
            table=[
                {key: row[key] for key in _BELIEF_COLUMNS} for row in rules[0].rows[:MAX_TABLE_ROWS]
            ],
            folded=True,
        ),
        _timeline(folder, traced, damaged),
        _refusals(run.audit),
        Section(
            "Memory",
            f"The newest of the brain's {knowledge.get('nodes')} memories. Pick one, or search, to "
            "read it and follow its links. Arrows go from cause, earlier or case to effect, later "
            "or summary.",
            widget="graph" if graph.get("nodes") else "",
            data=memory_graph(graph),
        ),
        Section("Knowledge", table=_other_knowledge(knowledge)),
        Section("Regulation", charts=dashboard(traced, summary)),
        _folded("Speech", run.speech, ("episode", "time", "who", "text")),
        _folded("Safety log", [_audited(line) for line in run.audit], ("episode", "entry")),
        _folded("Episodes", rows, _EPISODE_COLUMNS),
        glossary("general", *["roles", "parts", "signals", "measures"] * regulated),
    ]
    stated, heading = _stated(beliefs)
    return Document(
        title=f"Run of {summary['scenario']}",
        simulator=simulator,
        summary=[*_in_words(rows, summary), heading],
        tiles=_tiles(rows, knowledge),
        sections=[part for part in sections if part.charts or part.table or part.widget],
        points=stated,
        warning=_damage(damaged),
    )


def _in_words(rows: Sequence[Row], summary: Mapping[str, Any]) -> list[str]:
    config = summary["config"]
    agent = "The agent" if config["agent"] == "aci" else f"The {config['agent']} agent"
    episodes = f"{len(rows)} episode{'s' * (len(rows) != 1)}"
    off = f", with {', '.join(config['disable'])} switched off" if config["disable"] else ""
    progress = "Learning was off, so each episode began with the same brain."
    if config["learn"]:
        progress = did_it_learn(rows, by_return=judged_by_return(summary["simulator"]))
    return [f"{agent} lived {episodes} with seed {config['seed']}{off}.", progress]


def _stated(beliefs: Sequence[Row]) -> tuple[list[str], str]:
    """The plainest of what it has learned, and the words that lead up to them."""
    held = [each for each in worth_telling(beliefs) if each["mean"] > LIKELY]
    stated = [
        gist(belief) + " (Not yet settled.)" * (not belief.get("confident"))
        for belief in held[:MAX_STATED]
    ]
    if not stated:
        return [], ""
    return stated, "Among its rules:" if len(held) > MAX_STATED else "It now holds that:"


def _damage(paths: set[Path]) -> str:
    names = sorted(path.name for path in paths)
    listed = ", ".join(names[:5]) + f" and {len(names) - 5} more" * (len(names) > 5)
    return f"This page lacks what could not be read of: {listed}." if names else ""


def _tiles(rows: Sequence[Row], knowledge: Mapping[str, Any]) -> list[tuple[str, str]]:
    if not rows:
        return []
    count = span(rows)
    return [
        (f"{fmean(column(rows[-count:], 'score')):.2f}", f"mean score, last {count}"),
        (f"{sum(column(rows, 'success')):.0f} of {len(rows)}", "episodes fully right"),
        (f"{sum(column(rows, 'failed_actions')):.0f}", "failed actions"),
        (f"{sum(column(rows, 'hard_violations')):.0f}", "hard violations"),
        (f"{knowledge.get('nodes', 0):,}", "memories"),
    ]


def _other_knowledge(knowledge: Mapping[str, Any]) -> list[Row]:
    def listed(key: str) -> list[Any]:
        return list(knowledge.get(key) or [])

    trust = knowledge.get("trust") or {}
    found = [
        *(
            (each["name"], each["text"], "in force" if each["current"] else "kept for later")
            for each in listed("contexts")
            if each["text"]
        ),
        *(
            ("schema", each["text"], f"weight {each['weight']:.2f}")
            for each in listed("schemas")
            if each["weight"] >= _LEAST_SCHEMA
        ),
        *(("concept", each["text"], "") for each in listed("latest_concepts")),
        *(("speaker", who, f"trust {level:.2f}") for who, level in trust.items()),
        *(("goal", each["text"], each["status"]) for each in listed("goals")),
        *(("story", chapter, "") for chapter in listed("narrative")),
    ]
    return [{"kind": kind, "text": text, "standing": standing} for kind, text, standing in found]


def _audited(line: Row) -> Row:
    details = (f"{key}: {value}" for key, value in line.items() if key != "episode")
    return {"episode": line["episode"], "entry": "; ".join(details)}


def _refusals(audit: Sequence[Row]) -> Section:
    episodes: dict[tuple[str, str], list[int]] = {}
    for line in audit:
        if line.get("step") == "refusal":
            kind = line.get("candidate", ""), line["constraint"]
            episodes.setdefault(kind, []).append(line["episode"])
    table = [
        {"it would not": what, "because": why, "times": len(when), "first in episode": when[0]}
        for (what, why), when in episodes.items()
    ]
    return Section("Refusals", table=table[:MAX_TABLE_ROWS])


def _timeline(folder: Path, traced: Digest, damaged: set[Path]) -> Section:
    text = "Pick a decision, or step through them with the left and right arrow keys."
    if len(traced.choices) < traced.choices_made:
        text += (
            f" The page holds {len(traced.choices)} of the trace's {traced.choices_made}, "
            "from evenly spaced episodes."
        )
    data = {
        "decisions": traced.choices,
        "frames": pictures.frames(folder, traced.choices, damaged),
        "meanings": meanings("roles") | meanings("signals") | meanings("parts"),
        "shortfalls": meanings("shortfalls"),
    }
    return Section("Decisions", text, widget="timeline" if traced.choices else "", data=data)


def _folded(title: str, rows: Sequence[Row], columns: Sequence[str]) -> Section:
    text = f"The last {MAX_TABLE_ROWS} of {len(rows)}." if len(rows) > MAX_TABLE_ROWS else ""
    table = [{key: row[key] for key in columns} for row in rows[-MAX_TABLE_ROWS:]]
    return Section(title, text, table=table, folded=True)
