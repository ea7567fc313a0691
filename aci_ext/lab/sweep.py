"""One run, or one curriculum, for each combination of values."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, product
from math import prod
from pathlib import Path

import orjson
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.errors import HydraException

from aci_ext.config import compose
from aci_ext.errors import InputError
from aci_ext.lab.config import Arguments, SweepConfig
from aci_ext.lab.jobs import Job, JobBook, JobMaker, Result
from aci_ext.lab.launch import Launcher
from aci_ext.overrides import split
from aci_ext.report.comparison import SWEEP_FILE, comparison_document, from_sweep
from aci_ext.report.folder import REPORT, RunFolder
from aci_ext.report.tables import Row
from aci_ext.spreadsheet import write_csv

RESULTS = "results.csv"
MAX_RUNS = 100_000


@dataclass(frozen=True)
class Swept:
    folder: Path
    finished: int
    failed: Sequence[Row]


def sweep(arguments: Arguments[SweepConfig]) -> Swept:
    config = arguments.config
    launcher = Launcher(arguments.launcher, config.workers)
    book = JobBook(config.out)
    points = _points(JobMaker(book), arguments.run, config.curriculum)
    jobs = [job for job, _ in points]
    book.open(config, jobs, (RESULTS, SWEEP_FILE))
    launcher.run(book, jobs, _live)

    rows, finished, failed = [], [], []
    for job, values in points:
        result = book.result(job.name)
        if result is None:
            settings = " ".join(f"{key}={value}" for key, value in values.items())
            failed.append({"run": settings or job.name, "error": book.error(job.name)})
            continue
        finished += [str(folder.relative_to(book.path)) for folder in book.folders(job)]
        for index, episodes in enumerate(result["stages"]):
            stage: Row = {}
            if config.curriculum:
                stage = {"stage": index + 1, "scenario": config.curriculum[index]}
            rows += [{**values, **stage, **row, "run": job.name} for row in episodes]
    write_csv(book.path / RESULTS, rows)
    record = {"overrides": arguments.run, "finished": finished, "failed": failed}
    (book.path / SWEEP_FILE).write_bytes(orjson.dumps(record, option=orjson.OPT_INDENT_2))
    comparison_document(*from_sweep(book.path)).write(book.path / REPORT)
    return Swept(book.path, len(jobs) - len(failed), failed)


def _live(book: JobBook, job: Job) -> Result:
    return {"stages": [RunFolder(folder).rows for folder in book.live(job)]}


def _points(
    maker: JobMaker, overrides: Sequence[str], curriculum: Sequence[str]
) -> list[tuple[Job, dict[str, str]]]:
    """Each distinct job, with its values of the swept keys."""
    typed = dict(map(split, overrides))
    axes = {key: _values(key, text) for key, text in typed.items()}
    if curriculum and "scenario" in axes:
        raise InputError("curriculum names the scenarios, so leave scenario out.")
    if prod(map(len, axes.values())) > MAX_RUNS:
        raise InputError(f"Sweeping {', '.join(axes)} like this is over {MAX_RUNS:,} runs.")
    # A range of one seed is still a column that the user's script expects.
    swept = [key for key, text in typed.items() if axes[key] != [text]]
    points: dict[str, tuple[Job, dict[str, str]]] = {}
    for combination in product(*axes.values()):
        chosen = dict(zip(axes, combination, strict=True))
        settings = [f"{key}={value}" for key, value in chosen.items()]
        config = compose(settings)
        if curriculum and not config.learn:
            raise InputError("A curriculum needs learn=true: its stages learn in one brain.")
        values = {key: chosen[key] for key in swept}
        hint = " ".join(f"{key.split('.')[-1]} {Path(text).name}" for key, text in values.items())
        job = maker.make(hint, [[*settings, f"scenario={s}"] for s in curriculum] or [settings])
        task = config.env or config.domain or config.scenario
        values = {"scenario": task, "seed": str(config.seed), **values}
        points.setdefault(job.name, (job, values))
    return list(points.values())


def _values(key: str, text: str) -> list[str]:
    """The values that Hydra's sweep syntax names, each as `aci run` would be given it."""
    try:
        override = OverridesParser.create().parse_override(f"value={text}")
    except HydraException as error:
        if text.startswith(("range(", "choice(")):
            raise InputError(f"{key}: cannot read '{text}'. Write a,b,c or range(0,5).") from error
        # Hydra's grammar has no room for accents, which are common in paths.
        return [text] if text.startswith(("[", "{", "'", '"')) else text.split(",")
    if not override.is_sweep_override():
        return [text]
    if not (override.is_choice_sweep() or override.is_range_sweep()) or "glob(" in text:
        raise InputError(f"{key}: '{text}' does not list its values. Write a,b,c or range(0,5).")
    try:
        pairs = zip(override.sweep_iterator(), override.sweep_string_iterator(), strict=False)
        values = [
            value if isinstance(value, str) else getattr(value, "text", encoded)
            for value, encoded in islice(pairs, MAX_RUNS + 1)
        ]
    except ValueError as error:
        raise InputError(f"{key}: cannot read '{text}': {error}.") from error
    if not values:
        raise InputError(f"{key}: '{text}' has no values.")
    return values
