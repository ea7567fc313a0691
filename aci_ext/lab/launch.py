"""Jobs on this machine's cores or on a cluster, through Hydra's launchers."""

import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import submitit
from hydra import compose, initialize_config_dir
from hydra._internal.callbacks import Callbacks
from hydra.core.global_hydra import GlobalHydra
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.core.plugins import Plugins
from hydra.errors import HydraException
from hydra.types import HydraContext
from joblib.externals.loky.process_executor import TerminatedWorkerError
from omegaconf import DictConfig
from submitit.core.utils import UncompletedJobError
from tqdm import tqdm

from aci_ext.errors import AciError, InputError, require_known
from aci_ext.lab.jobs import Job, JobBook, Work
from aci_ext.overrides import literal
from aci_ext.resources import CONFIGS
from aci_ext.run.headless import Interrupted

LAUNCHERS = ("joblib", "basic", "submitit_slurm", "submitit_local")


class Launcher:
    def __init__(self, overrides: Sequence[str], workers: int | None) -> None:
        """Checks the launcher's settings, and starts nothing."""
        choices = [item.partition("=")[2] for item in overrides if "hydra/launcher=" in item]
        self._kind = choices[-1] if choices else "joblib"
        require_known("hydra/launcher", self._kind, LAUNCHERS)
        if self._kind == "submitit_slurm" and submitit.SlurmExecutor.affinity() < 0:
            raise InputError("hydra/launcher=submitit_slurm needs Slurm, and srun is not on PATH.")
        limit = {"joblib": "n_jobs", "submitit_slurm": "array_parallelism"}.get(self._kind)
        if workers and not limit:
            raise InputError(f"workers: hydra/launcher={self._kind} has no such limit.")
        self._overrides = [f"hydra.launcher.{limit}={workers}"] if workers else []
        self._overrides += ["hydra.launcher.batch_size=1"] if self._kind == "joblib" else []
        self._overrides += overrides
        settings = self._compose()[0].hydra.launcher
        if self._kind == "joblib" and settings.n_jobs == 0:
            raise InputError("hydra.launcher.n_jobs cannot be 0; -1 uses every core.")

    def run(self, book: JobBook, jobs: Sequence[Job], work: Work, bundle: int = 1) -> None:
        """Do the jobs that have no result yet, `bundle` of them to each of Hydra's jobs."""
        names = [job.name for job in jobs]
        with _stopping_cleanly(book, names), _progress(book, names):
            while pending := [name for name in names if not book.settled(name)]:
                bundles = [pending[at : at + bundle] for at in range(0, len(pending), bundle)]
                if self._launch(book, bundles, work):
                    return
                # A worker's death takes the pool with it. Alone, only the guilty job fails.
                suspects = [n for n in pending if book.begun(n) and not book.settled(n)]
                for name in suspects or pending[:1]:
                    if not self._launch(book, [[name]], work):
                        book.fail(name, "Its process died: it crashed, or was killed.")

    def _launch(self, book: JobBook, bundles: Sequence[Sequence[str]], work: Work) -> bool:
        """False if a local worker died."""
        # As an override, since each worker composes the config again and makes this folder.
        books = QuotedString(literal(book.entries), Quote.single).with_quotes()
        config, context = self._compose(f"hydra.sweep.dir={books}")
        launcher = Plugins.instance().instantiate_launcher(
            hydra_context=context,
            task_function=partial(_perform, book.path.absolute(), work),
            config=config,
        )
        earlier = _submitted(book)
        try:
            overrides = [[f"jobs=[{','.join(map(repr, names))}]"] for names in bundles]
            for returned in launcher.launch(overrides, initial_job_idx=0):
                _ = returned.return_value  # raises what went wrong outside any run
        except TerminatedWorkerError:
            return False
        except UncompletedJobError as error:
            # The launcher gives up at the first job that was lost, while the others still run.
            submitted = _submitted(book) - earlier
            if not submitted:
                raise AciError(f"The jobs could not be submitted: {error}") from error
            kind = submitit.SlurmJob if self._kind == "submitit_slurm" else submitit.LocalJob
            for folder in submitted:
                kind(folder.parent / "%j", folder.name).wait()
        return True

    def _compose(self, *more: str) -> tuple[DictConfig, HydraContext]:
        try:
            with initialize_config_dir(str(CONFIGS), job_name="aci", version_base="1.3"):
                config = compose("launcher", [*self._overrides, *more], return_hydra_config=True)
                return config, HydraContext(GlobalHydra.instance().config_loader(), Callbacks())
        except HydraException as error:
            cause = str(error).splitlines()[0].rstrip(".")
            raise InputError(f"{cause}. docs/lab.md lists the launchers' settings.") from error


def _perform(folder: Path, work: Work, config: DictConfig) -> None:
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a stopped worker would leak
    for name in config.jobs:
        JobBook(folder).perform(name, work)


def _submitted(book: JobBook) -> set[Path]:
    return {path.parent for path in book.entries.glob(".submitit/*/*_submitted.pkl")}


@contextmanager
def _progress(book: JobBook, names: Sequence[str]) -> Iterator[None]:
    """Read from the disk, so that it works wherever the jobs run."""
    pending = {name for name in names if not book.settled(name)}
    stop = threading.Event()
    bar = tqdm(total=len(names), initial=len(names) - len(pending), unit="run", smoothing=0)

    def watch() -> None:
        stopping = False
        while not stopping:
            stopping = stop.wait(1.0)
            if settled := set(filter(book.settled, pending)):
                pending.difference_update(settled)
                bar.update(len(settled))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join()
        bar.close()


@contextmanager
def _stopping_cleanly(book: JobBook, names: Sequence[str]) -> Iterator[None]:
    """SIGTERM acts as Ctrl-C, or it would end this process and leave its workers running."""

    def terminate(number: int, frame: object) -> None:
        raise KeyboardInterrupt(128 + number)

    previous = signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    except KeyboardInterrupt as stop:
        done = f"{sum(map(book.settled, names))} of {len(names)} runs"
        raise Interrupted.after(done, book.path, *stop.args) from stop
    finally:
        signal.signal(signal.SIGTERM, previous)
