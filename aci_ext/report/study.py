"""The report of an ablation study, as a page and as Markdown, from its `ablation.json`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from aci_ext.report.curves import curves_chart
from aci_ext.report.document import Document, Section
from aci_ext.report.forest import effects_chart
from aci_ext.report.headline import HEADLINE, figure, headline_table, rivals_table
from aci_ext.report.tables import Row, markdown_table
from aci_ext.report.terms import glossary, meanings

STUDY_FILE = "ablation.json"
_RESULT = "result [95% interval]"

Study = Mapping[str, Any]


def study_document(study: Study) -> Document:
    simulator = study["simulator"]
    verdicts = Counter(line["verdict"] for line in study["lines"])
    modules = [line for line in study["lines"] if line["section"] == "modules"]
    sections = [_section(study, key) for key in study["sections"]]
    if rows := headline_table(study["lines"]):
        sections.insert(0, Section("At a glance", HEADLINE, table=rows))
    if study["failed"]:
        sections.insert(0, Section("Failed runs", table=study["failed"]))
    sections.append(glossary("modules", "study", only={line["name"] for line in modules}))
    summary = []
    for opening, names in (
        ("These modules help", [line["name"] for line in modules if line["verdict"] == "met"]),
        ("These show no clear effect", [line["name"] for line in modules if _undecided(line)]),
        ("These do harm", [line["name"] for line in modules if (line["high"] or 0) < 0]),
    ):
        summary += [f"{opening}: {', '.join(map(_spelt_out, names))}."] if names else []
    summary.append(_extent(study))
    tiles = [(str(verdicts[name]), name) for name in ("met", "inconclusive", "missed")]
    return Document("Ablation study", simulator, summary, tiles, sections)


def _section(study: Study, key: str) -> Section:
    simulator, heading = study["simulator"], study["sections"][key]
    curves = [
        curves_chart(f"{key}_{number}", title, groups, simulator)
        for number, (title, groups) in enumerate(study["curves"].get(key, {}).items(), 1)
    ]
    lines = [line for line in study["lines"] if line["section"] == key]
    section = Section(heading["title"], heading["text"], table=_table(lines))
    if key in ("baselines", "life"):
        section.charts = curves
    else:
        section.details = curves
    scored = [
        line
        for line in lines
        if key == "modules"
        if line["measure"] == "score" and line["verdict"] and line["low"] is not None
    ]
    if scored:
        section.charts = [effects_chart(scored, simulator)]
    return section


def study_markdown(study: Study, *, brief: bool = False) -> str:
    """`brief` leaves out what the headline says, and counts the other lines that are met."""
    opening = headline_table(study["lines"])
    parts = [markdown_table(opening), HEADLINE] if opening else []
    parts += [f"```sh\n{study['command']}\n```", _extent(study)]
    if study["failed"]:
        parts += ["### Failed runs", markdown_table(study["failed"])]
    if brief and (rivals := rivals_table(study["lines"])):
        parts += ["### Every rival's score", markdown_table(rivals)]
    for key, section in study["sections"].items():
        lines = [line for line in study["lines"] if line["section"] == key]
        body = _in_short(key, lines) if brief else [section["text"], _markdown(lines)]
        parts += [f"### {section['title']}", *body] if body else []
    return "\n\n".join(parts) + "\n"


def _in_short(section: str, lines: Sequence[Row]) -> list[str]:
    lines = [line for line in lines if line["verdict"] and not (line["headline"] or line["rival"])]
    if section == "gamma":
        rows = _narrow(_table(lines))
        return [markdown_table([{"line": r["line"], "bits [95%]": r[_RESULT]} for r in rows])]
    if section in ("life", "llm"):
        return [_markdown(lines)] if lines else []
    others = [line for line in lines if line["verdict"] != "met"]
    count = f"{len(lines) - len(others)} of {len(lines)} lines are met."
    return [f"{count} The rest:", _markdown(others)] if others else [count] * bool(lines)


def _markdown(lines: Sequence[Row]) -> str:
    return markdown_table(_narrow(_table(lines)))


def study_in_brief(study: Study) -> str:
    """For the terminal: a line for each verdict."""
    lines = [
        f"{line['verdict'] or 'no verdict':<13}{_spelt_out(line['name'])} on {line['scenario']}: "
        f"{line['metric']} {figure(line['value'])} [{_interval(line)}]"
        + (f"; {line['note']}" if line["note"] else "")
        for line in study["lines"]
        if line["verdict"] or line["section"] == "modules"
    ]
    return "\n".join([*lines, _extent(study)])


def _spelt_out(name: str) -> str:
    """A module whose name is only letters."""
    if name not in ("efe", "ilo"):
        return name
    return f"{name} ({meanings('modules')[name].partition(',')[0].lower()})"


def _undecided(line: Row) -> bool:
    return line["verdict"] in ("inconclusive", "missed") and (line["high"] or 0) >= 0


def _extent(study: Study) -> str:
    llm = f" LLM: {study['llm']}." if study["llm"] else ""
    return (
        f"{study['runs']:,} runs and {study['episodes']:,} episodes on the {study['simulator']} "
        f"simulator, with {study['seeds']} paired seeds. Machine: {study['machine']}.{llm}"
    )


def _table(lines: Sequence[Row]) -> list[Row]:
    rows = [
        {
            "line": _spelt_out(line["name"]),
            "scenario": line["scenario"],
            "metric": line["metric"],
            "compared": " vs ".join(map(figure, line["means"])) if len(line["means"]) > 1 else "",
            "result": figure(line["value"]),
            "95% interval": _interval(line),
            "target": line["target"],
            "verdict": _verdict(line),
            "changed": f"{line['changed']} of {line['seeds']}"
            if line["section"] == "modules"
            else "",
            "note": line["note"],
        }
        for line in lines
    ]
    used = [key for key in rows[0] if any(row[key] for row in rows)]
    return [{key: row[key] for key in used} for row in rows]


def _narrow(rows: Sequence[Row]) -> list[Row]:
    """The same in fewer columns, since Markdown is also read as plain text."""

    def joined(row: Row, *parts: tuple[str, str]) -> str:
        return "".join(form.format(row[key]) for key, form in parts if row.get(key)).lstrip(" ;")

    merged = {
        "line": (("line", "{}"),),
        "measure": (("scenario", "{}:"), ("metric", " {}")),
        _RESULT: (("compared", "{}:"), ("result", " {}"), ("interval", " [{}]")),
        "verdict (target)": (
            ("verdict", "{}"), ("target", " ({})"), ("changed", "; changed {}"), ("note", "; {}"),
        ),
    }  # fmt: skip
    rows = [{**row, "interval": row.get("95% interval", "").replace(" to ", ", ")} for row in rows]
    return [{name: joined(row, *parts) for name, parts in merged.items()} for row in rows]


def _verdict(line: Row) -> str:
    if line["verdict"] == "inconclusive" and line["mean_meets_target"] is not None:
        return f"inconclusive, mean {'meets' if line['mean_meets_target'] else 'misses'}"
    return line["verdict"] or ""


def _interval(line: Row) -> str:
    return "" if line["low"] is None else f"{figure(line['low'])} to {figure(line['high'])}"
