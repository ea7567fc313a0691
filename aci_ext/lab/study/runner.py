"""Runs a study's arms, judges its lines and writes its files."""

import os
import platform
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import orjson

from aci_ext.config import compose
from aci_ext.lab.config import AblateConfig, Arguments
from aci_ext.lab.jobs import Job, JobBook, JobMaker, Result
from aci_ext.lab.launch import Launcher
from aci_ext.lab.study.design import Arm, Line
from aci_ext.lab.study.judge import Judged, Runs, judge, judge_control, mark_best_rivals
from aci_ext.lab.study.life import LIFE
from aci_ext.lab.study.measures import MEASURES, measure
from aci_ext.lab.study.modules import NEED_LLM
from aci_ext.lab.study.protocol import SECTIONS, protocol
from aci_ext.report.curves import mean_curve
from aci_ext.report.folder import REPORT
from aci_ext.report.study import STUDY_FILE, study_document, study_markdown
from aci_ext.spreadsheet import write_csv

TABLES = "results.md"
LINES = "lines.csv"

# Hydra takes about as long to start a job as an abstract run takes to live a few episodes.
_ABSTRACT_BUNDLE = 4

Protocol = Mapping[str, Sequence[Line]]


def run_study(arguments: Arguments[AblateConfig], command: str) -> tuple[Path, dict[str, Any]]:
    """The study's folder, and the content of its `ablation.json`."""
    config = arguments.config
    launcher = Launcher(arguments.launcher, config.workers)
    llm = compose(arguments.run).llm
    has_llm = llm.provider != "none"
    lines = protocol(config, llm=has_llm)
    book = JobBook(config.out)
    arms = _jobs(JobMaker(book), lines, arguments, idle=() if has_llm else NEED_LLM)
    jobs = list({job.name: job for batch in arms.values() for job in batch}.values())
    book.open(config, jobs, (STUDY_FILE, TABLES, LINES))
    short = config.sim == "abstract" and LIFE not in arms
    bundle = _ABSTRACT_BUNDLE if short and len(jobs) > 200 else 1
    launcher.run(book, jobs, partial(_live, keep=config.keep_runs), bundle)

    results = {job.name: book.result(job.name) for job in jobs}
    runs = {arm: [results[job.name] for job in batch] for arm, batch in arms.items()}
    judged = _judged(lines, runs, config)
    study = {
        "command": command,
        "simulator": config.simulator,
        "seeds": config.seeds,
        "machine": f"{os.cpu_count()} {platform.machine()} cores",
        "llm": llm.model if has_llm else None,
        "runs": sum(result is not None for result in results.values()),
        "episodes": sum(result["episodes"] for result in results.values() if result),
        "failed": [
            {"run": name, "error": book.error(name)}
            for name, result in results.items()
            if result is None
        ],
        "modules": {
            line["name"]: {
                **line,
                "effect": line["value"],
                "also_off": sorted({*line["also_off"], *config.disable}),
            }
            for line in judged
            if line["section"] == "modules"
        },
        "sections": {line["section"]: asdict(SECTIONS[line["section"]]) for line in judged},
        "lines": judged,
        "curves": _curves(lines, runs, config.seeds),
    }
    (book.path / STUDY_FILE).write_bytes(orjson.dumps(study, option=orjson.OPT_INDENT_2))
    (book.path / TABLES).write_text(study_markdown(study), encoding="utf-8")
    write_csv(book.path / LINES, [{**line, "simulator": config.simulator} for line in judged])
    study_document(study).write(book.path / REPORT)
    return book.path, study


def _live(book: JobBook, job: Job, *, keep: bool) -> Result:
    result = measure(book.live(job), job.extras)
    if not keep:
        book.discard_runs(job)
    return result


def _seeds(section: str, line: Line, config: AblateConfig) -> int:
    return (
        2 * config.seeds if section == "control" else min(config.seeds, line.seeds or config.seeds)
    )


def _jobs(
    maker: JobMaker, lines: Protocol, arguments: Arguments[AblateConfig], idle: Sequence[str]
) -> dict[Arm, list[Job]]:
    """Each arm's job for each seed, the longest arms first so that no core idles at the end.

    Switching off an `idle` module changes nothing, so that arm shares the runs of the whole agent.
    """
    config = arguments.config
    seeds: dict[Arm, int] = defaultdict(int)
    costly: dict[Arm, set[str]] = defaultdict(set)
    for section, members in lines.items():
        for line in members:
            for reading in line.readings:
                seeds[reading.arm] = max(seeds[reading.arm], _seeds(section, line, config))
                costly[reading.arm] |= {MEASURES[reading.measure].extra} - {""}
    jobs = {}
    for arm in sorted(
        seeds, key=lambda arm: (arm.scenario != LIFE.scenario, -(arm.episodes or 20))
    ):
        off = sorted({*arm.off, *config.disable} - {*idle})
        settings = [f"sim={config.sim}", *arguments.run, *arm.settings]
        settings += [f"scenario={arm.scenario}", f"disable=[{','.join(off)}]"]
        lengths = [config.episodes or arm.episodes or "null", *[arm.then] * bool(arm.then)]
        hint = " ".join([Path(arm.scenario).stem, *["no"] * bool(off), *off, *arm.settings])
        jobs[arm] = [
            maker.make(
                f"{hint[:50]} {seed}",
                [[*settings, f"episodes={length}", f"seed={seed}"] for length in lengths],
                sorted(costly[arm]),
            )
            for seed in range(config.seed, config.seed + seeds[arm])
        ]
    return jobs


def _judged(lines: Protocol, runs: Mapping[Arm, Runs], config: AblateConfig) -> list[Judged]:
    judged = []
    for section, members in lines.items():
        for line in members:
            found = [runs[each.arm][: _seeds(section, line, config)] for each in line.readings]
            rows = judge_control(line, found[0]) if section == "control" else [judge(line, found)]
            judged += [{"section": section, **row} for row in rows]
    mark_best_rivals(judged)
    return judged


def _curves(lines: Protocol, runs: Mapping[Arm, Runs], seeds: int) -> dict[str, Any]:
    """Section -> figure's title -> group -> learning curve."""
    curves: dict[str, Any] = defaultdict(lambda: defaultdict(dict))
    for section, title, group, arm in _plotted(lines):
        if results := [result for result in runs[arm][:seeds] if result]:
            scores = [[total for total, _ in result["series"]["score"]] for result in results]
            curves[section][title][group] = mean_curve(scores)
    return curves


def _plotted(lines: Protocol) -> Iterator[tuple[str, str, str, Arm]]:
    for section in ("modules", "targets", "baselines", "life"):
        for line in lines.get(section, ()):
            arm, scenario = line.reading.arm, Path(line.reading.arm.scenario).stem
            if line.reading.measure != "score":
                continue
            if section == "modules" and line.against and line.target:
                yield section, f"{line.name} ({scenario})", "on", arm
                yield section, f"{line.name} ({scenario})", "off", line.against.arm
            elif section == "targets" and not line.against:
                yield section, scenario, f"without {', '.join(arm.off)}" if arm.off else "aci", arm
            elif not line.against:
                yield section, scenario, line.name, arm
