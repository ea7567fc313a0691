"""A job is one brain's runs. Its record on disk is what lets a sweep or a study resume."""

import hashlib
import os
import re
import shutil
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import orjson
from filelock import FileLock

from aci_ext import plugins
from aci_ext.config import Config, compose
from aci_ext.errors import AciError, InputError
from aci_ext.lab.config import ASKED, ENTRIES, BatchConfig
from aci_ext.overrides import literal
from aci_ext.paths import dated_folder, user_path
from aci_ext.report.folder import BRAIN, REPORT, SUMMARY
from aci_ext.run import headless
from aci_ext.run.belongings import clear, foreign
from aci_ext.run.files import replace_file
from aci_ext.run.ledger import remove_brain
from aci_ext.run.plan import Plan, prepare
from aci_ext.run.session import rehearse
from aci_ext.world.scenario.document import read_document
from aci_ext.world.scenario.model import Scenario
from aci_ext.world.scenario.reader import find_scenario

_FINISHED = ".finished"

Result = dict[str, Any]
Steps = Sequence[Sequence[str]]  # the overrides of each run, in turn


@dataclass(frozen=True)
class Job:
    name: str  # safe in a path and in an override
    steps: Steps
    extras: Sequence[str] = ()  # the costly measures that a study wants of it


class JobMaker:
    """Checks jobs' settings before anything is written, and names each after what it runs."""

    def __init__(self, book: "JobBook") -> None:
        self._unused = str(book.home("unused"))
        self._scenarios: dict[bytes, bytes] = {}
        self._minds: set[str] = set()

    def make(self, hint: str, steps: Steps, extras: Sequence[str] = ()) -> Job:
        digest = hashlib.sha256(orjson.dumps(list(extras)))
        for overrides in steps:
            config = compose(overrides)
            condition = orjson.dumps(replace(config, seed=0, disable=sorted(set(config.disable))))
            if condition not in self._scenarios:
                # An edited scenario is another job, so that stale results are never reused.
                self._scenarios[condition] = self._meaning(config).encode()
            digest.update(condition + self._scenarios[condition] + b"%d" % config.seed)
        words = re.sub(r"[^A-Za-z0-9]+", "-", hint).strip("-")[:60] or "run"
        return Job(f"{words}_{digest.hexdigest()[:10]}", steps, extras)

    def _meaning(self, config: Config) -> str:
        if config.sim == "isaac" and find_spec("pxr") is None:  # NVIDIA's image has USD only in Kit
            file = find_scenario(config.scenario)
            read_document(file)
            return file.read_bytes().hex()
        plan = prepare(replace(config, out=self._unused))
        self._rehearse(plan)
        return plan.digest

    def _rehearse(self, plan: Plan) -> None:
        """Build each kind of mind once. On the CPU: a cluster's GPUs are on other machines."""
        config = plan.config
        kind = repr((config.agent, config.replace, config.llm.provider))
        if kind not in self._minds and isinstance(plan.task, Scenario):
            from aci_ext.world.abstract import SKILLS  # needs USD; a user's own world does not

            rehearse(replace(plan, config=replace(config, device="cpu")), SKILLS)
            self._minds.add(kind)


Work = Callable[["JobBook", Job], Result]


class JobBook:
    """The folder of a sweep or a study: `runs/` holds the runs, and `.jobs/` their records."""

    def __init__(self, path: Path | str | None) -> None:
        self.path = user_path("out", path or dated_folder("lab"))
        self.entries = self.path.absolute() / ENTRIES

    def open(self, config: BatchConfig, jobs: Sequence[Job], outputs: Sequence[str]) -> None:
        """Enter the jobs. `outputs` are the files that the command will write beside the runs."""
        files = [self.path / name for name in (*outputs, REPORT)]
        if (self.path / SUMMARY).exists():
            raise InputError(f"out: {self.path} is the folder of a run. Choose another.")
        used = self.entries.exists() or any(path.exists() for path in files)
        if used and not self.entries.exists():
            raise foreign(next(path for path in files if path.exists()))
        if used and not (config.resume or config.overwrite):
            raise InputError(
                f"out: {self.path} already has results. Add resume=true to go on with them, "
                "or overwrite=true to replace them."
            )
        try:
            if config.overwrite:
                self._clear(jobs, files)
            self.entries.mkdir(parents=True, exist_ok=True)
            replace_file(self.entries / ASKED, orjson.dumps([type(config).__name__, *config.asked]))
            for job in jobs:
                self._file(job.name, "error").unlink(missing_ok=True)
                replace_file(self._file(job.name, "job"), orjson.dumps(asdict(job)))
        except OSError as error:
            raise InputError(f"out: cannot write to {self.path}: {error.strerror}.") from error

    def folders(self, job: Job) -> list[Path]:
        """Where each of its runs goes."""
        home = self.home(job.name)
        if len(job.steps) == 1:
            return [home]
        return [home / f"stage-{number}" for number in range(1, len(job.steps) + 1)]

    def home(self, name: str) -> Path:
        return self.path / "runs" / name

    def result(self, name: str) -> Result | None:
        path = self._file(name, "result")
        return orjson.loads(path.read_bytes()) if path.is_file() else None

    def error(self, name: str) -> str:
        """The last line of what stopped a job that has no result."""
        path = self._file(name, "error")
        text = path.read_text(encoding="utf-8") if path.is_file() else "It did not finish."
        return text.strip().splitlines()[-1]

    def settled(self, name: str) -> bool:
        return self._file(name, "result").exists() or self._file(name, "error").exists()

    def begun(self, name: str) -> bool:
        return self.home(name).exists()

    def fail(self, name: str, text: str) -> None:
        replace_file(self._file(name, "error"), text.encode(errors="replace"))

    def perform(self, name: str, work: Work) -> None:
        """Do a job, in a worker, and record how it ended."""
        # The workers of a killed sweep may still be finishing the job when it is resumed.
        with FileLock(self._file(name, "lock")):
            if self.settled(name):
                return
            job = Job(**orjson.loads(self._file(name, "job").read_bytes()))
            try:
                result = orjson.dumps(work(self, job), option=orjson.OPT_SERIALIZE_NUMPY)
            except headless.Interrupted as interruption:
                raise KeyboardInterrupt(interruption.exit_code) from interruption
            except AciError as error:
                self.fail(name, " ".join(str(error).split()))
            except Exception:  # noqa: BLE001 - reported at the end, while the other runs go on
                self.fail(name, traceback.format_exc())
            else:
                replace_file(self._file(name, "result"), result)

    def live(self, job: Job) -> list[Path]:
        """Run what is left of a job, and return its runs' folders."""
        folders = self.folders(job)
        self.home(job.name).mkdir(parents=True, exist_ok=True)
        for number, (step, folder) in enumerate(zip(job.steps, folders, strict=True)):
            done = folder / _FINISHED
            if done.exists():
                continue
            overrides = [*step, f"out={literal(folder.absolute())}", "resume=true"]
            if len(folders) > 1:
                overrides.append(f"brain={literal(self.home(job.name).absolute() / BRAIN)}")
                overrides += ["brain_from=null"] if number else []
            _run(overrides)
            if folder != folders[-1]:
                done.touch()
        return folders

    def discard_runs(self, job: Job) -> None:
        # Moved first, so that a kill never leaves half a run to be resumed.
        shutil.rmtree(self.home(job.name).rename(self._file(job.name, f"gone-{os.getpid()}")))

    def _file(self, name: str, kind: str) -> Path:
        return self.entries / f"{name}.{kind}"

    def _clear(self, jobs: Sequence[Job], files: Sequence[Path]) -> None:
        """Remove what an earlier sweep or study wrote here, and nothing else."""
        homes = [self.home(path.stem) for path in self.entries.glob("*.job")]
        for job in jobs:
            source = compose(job.steps[0]).brain_from
            if source and any(Path(source).resolve().is_relative_to(h.resolve()) for h in homes):
                raise InputError(f"brain_from: overwrite=true would delete {source}.")
        for home in homes:
            for folder in (*home.glob("stage-*/"), home):
                _remove_run(folder)
        for path in files:
            path.unlink(missing_ok=True)
        if self.entries.is_dir():
            shutil.rmtree(self.entries)


def _remove_run(folder: Path) -> None:
    if (folder / BRAIN).is_file():
        remove_brain(folder / BRAIN)
    clear(folder)
    (folder / _FINISHED).unlink(missing_ok=True)
    with suppress(OSError):  # the user has kept something in it
        folder.rmdir()


def _run(overrides: list[str]) -> None:
    config = compose(overrides)
    if config.sim != "isaac":
        headless.run(config, progress=False, report=False)
        return
    # By name, as the lab and the Kit extension may not import each other.
    supervise = plugins.load("aci_ext.kit.supervisor:run", "sim")
    if code := supervise(overrides, config, progress=False, report=False):
        raise AciError(f"Isaac Sim ended with status {code}.")
