"""The report of one run."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from aci_ext.report import explorer
from aci_ext.report.chart import column
from aci_ext.report.curves import judged_by_return, return_curve, run_curve
from aci_ext.report.dashboard import dashboard
from aci_ext.report.digest import Digest, digest
from aci_ext.report.document import Document, Section
from aci_ext.report.folder import RunFolder
from aci_ext.report.forest import beliefs_chart
from aci_ext.report.life import life_sections
from aci_ext.report.tables import Row

MAX_TABLE_ROWS = 300

_EPISODE_COLUMNS = (
    "episode", "score", "best_possible", "reward", "actions", "failed_actions", "hard_violations",
    "sim_seconds",
)  # fmt: skip


def write_run_report(folder: Path) -> Path:
    return run_document(folder).write(folder / "report.html")


def run_document(folder: Path) -> Document:
    run = RunFolder(folder)
    rows, summary = run.rows, run.summary
    simulator, knowledge = summary["simulator"], summary["knowledge"]
    traced = digest(run.trace())
    beliefs = knowledge.get("beliefs") or []
    graph = knowledge.get("graph") or {}
    curves = [return_curve, run_curve] if judged_by_return(simulator) else [run_curve]
    sections = [
        Section(
            "Learning",
            charts=[curve(rows, simulator) for curve in curves] if rows else [],
            photos=explorer.photos(run.photos),
        ),
        *life_sections(rows, summary),
        Section("Beliefs", charts=[beliefs_chart(beliefs, simulator)] if beliefs else []),
        _timeline(folder, traced),
        Section(
            "Memory",
            f"A sample of the brain's {knowledge.get('nodes')} memories. Pick one to read it and "
            "follow its links.",
            widget="graph" if graph.get("nodes") else "",
            data=explorer.memory_graph(graph),
        ),
        Section("Knowledge", table=_other_knowledge(knowledge)),
        Section("Regulation", charts=dashboard(traced, summary)),
        _folded("Speech", run.speech, ("episode", "time", "who", "text")),
        _folded("Safety log", [_audited(line) for line in run.audit], ("episode", "entry")),
        _folded("Episodes", rows, _EPISODE_COLUMNS),
    ]
    return Document(
        title=f"Run of {summary['scenario']}",
        simulator=simulator,
        summary=_in_words(rows, summary),
        tiles=_tiles(rows, knowledge),
        sections=[part for part in sections if part.charts or part.table or part.widget],
    )


def _in_words(rows: Sequence[Row], summary: Mapping[str, Any]) -> list[str]:
    config = summary["config"]
    agent = "The agent" if config["agent"] == "aci" else f"The {config['agent']} agent"
    episodes = f"{len(rows)} episode{'s' * (len(rows) != 1)}"
    off = f", with {', '.join(config['disable'])} switched off" if config["disable"] else ""
    sentences = [f"{agent} lived {episodes} with seed {config['seed']}{off}."]
    span = _span(rows)
    if len(rows) >= 4:
        returns = judged_by_return(summary["simulator"])
        scores = column(rows, "reward" if returns else "score")
        sentences.append(
            f"Its mean {'return' if returns else 'score'} was {fmean(scores[:span]):.2f} over the "
            f"first {span} and {fmean(scores[-span:]):.2f} over the last {span}."
        )
    beliefs = summary["knowledge"].get("beliefs") or []
    sure = [belief for belief in beliefs if belief.get("confident")]
    sure.sort(key=lambda belief: (belief.get("outcome") != "accepted", -belief["mean"]))
    if sure:
        count = "one belief:" if len(sure) == 1 else f"{len(sure)} beliefs, such as"
        sentences.append(f"It is confident of {count} “{sure[0]['text'].rstrip('.')}”.")
    elif beliefs:
        sentences.append("It is not confident of any rule.")
    return sentences


def _tiles(rows: Sequence[Row], knowledge: Mapping[str, Any]) -> list[tuple[str, str]]:
    if not rows:
        return []
    span = _span(rows)
    return [
        (f"{fmean(column(rows[-span:], 'score')):.2f}", f"mean score, last {span}"),
        (f"{sum(column(rows, 'success')):.0f} of {len(rows)}", "episodes fully right"),
        (f"{sum(column(rows, 'failed_actions')):.0f}", "failed actions"),
        (f"{sum(column(rows, 'hard_violations')):.0f}", "hard violations"),
        (f"{knowledge.get('nodes', 0):,}", "memories"),
    ]


def _span(rows: Sequence[Row]) -> int:
    """How many episodes stand for a run's beginning and for its end."""
    return len(rows) if len(rows) < 4 else max(2, len(rows) // 4)


def _other_knowledge(knowledge: Mapping[str, Any]) -> list[Row]:
    def listed(key: str) -> list[Any]:
        return list(knowledge.get(key) or [])

    trust = knowledge.get("trust") or {}
    found = [
        *(("schema", each["text"], f"weight {each['weight']:.2f}") for each in listed("schemas")),
        *(("concept", each["text"], "") for each in listed("latest_concepts")),
        *(("speaker", who, f"trust {level:.2f}") for who, level in trust.items()),
        *(("goal", each["text"], each["status"]) for each in listed("goals")),
        *(("story", chapter, "") for chapter in listed("narrative")),
    ]
    return [{"kind": kind, "text": text, "standing": standing} for kind, text, standing in found]


def _audited(line: Row) -> Row:
    details = (f"{key}: {value}" for key, value in line.items() if key != "episode")
    return {"episode": line["episode"], "entry": "; ".join(details)}


def _timeline(folder: Path, traced: Digest) -> Section:
    text = "Pick a decision, or step through them with the arrow keys."
    if len(traced.decisions) < traced.decisions_made:
        text += (
            f" The page holds {len(traced.decisions)} of the trace's {traced.decisions_made}, "
            "from evenly spaced episodes."
        )
    widget = "timeline" if traced.decisions else ""
    return Section(
        "Decisions", text, widget=widget, data=explorer.timeline(folder, traced.decisions)
    )


def _folded(title: str, rows: Sequence[Row], columns: Sequence[str]) -> Section:
    text = f"The last {MAX_TABLE_ROWS} of {len(rows)}." if len(rows) > MAX_TABLE_ROWS else ""
    table = [{key: row[key] for key in columns} for row in rows[-MAX_TABLE_ROWS:]]
    return Section(title, text, table=table, folded=True)
