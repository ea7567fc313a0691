"""The real agent with brains of several sizes: open, tick, sleep, save and resident memory."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from aci_ext.lab.bench import brains, recall
from aci_ext.lab.bench.job import Figures, Job, apart, fresh_process, milliseconds, peak_megabytes
from aci_ext.lab.bench.memory_rig import MemoryRig
from aci_ext.lab.bench.timed import TimedRun, Times
from aci_ext.mind.brain.store import BrainStore

_runs: list[TimedRun] = []  # in a size's process, the run in progress


def measure(job: Job) -> Figures:
    config, sizes = job.config, job.config.memories
    run = job.run_config("unused")
    for size in sizes:
        apart(brains.generate, _brain(job, size), size, run.memory, run.seed)
    by_size = {size: apart(recall.measure, job, _brain(job, size)) for size in sizes}

    # Each size has a process to itself. They take turns, an episode each, so that a change in the
    # machine's speed hits them all.
    with ExitStack() as stack:
        processes = {size: stack.enter_context(fresh_process()) for size in sizes}

        def each(function: Callable[..., Any], *more: object) -> dict[int, Any]:
            return {n: processes[n].submit(function, job, n, *more).result() for n in sizes}

        def timed(sim: str, episodes: int) -> dict[int, Times]:
            each(_begin, sim, episodes)
            for _ in range(episodes):
                each(_live)
            return each(_finish)

        physics = timed("mujoco", config.physics_episodes)
        abstract = timed("abstract", config.abstract_episodes)
        for size, opened in each(_open).items():
            by_size[size] |= opened | _summary(physics[size], abstract[size])
    return {name: {str(size): by_size[size][name] for size in sizes} for name in by_size[sizes[0]]}


def _summary(physics: Times, abstract: Times) -> Figures:
    choices = physics.get("choice", []) + abstract.get("choice", [])
    return {
        "ticks": len(physics["tick"]),
        "tick_p50_ms": milliseconds(physics["tick"]),
        "tick_p99_ms": milliseconds(physics["tick"], 99),
        "choices": len(choices),
        "choice_p50_ms": milliseconds(choices) if choices else None,
        "choice_p99_ms": milliseconds(choices, 99) if choices else None,
        "longest_tick_ms": milliseconds(physics["tick"] + abstract["tick"], 100),
        **{f"{call}_ms": milliseconds(abstract[call]) for call in ("wake", "sleep", "save")},
    }


def _brain(job: Job, size: int) -> Path:
    return job.scratch / f"brain-{size}.db"


def _begin(job: Job, size: int, sim: str, episodes: int) -> None:
    config = job.run_config(f"{sim}-{size}", f"sim={sim}", f"episodes={episodes}")
    config.brain_from = str(_brain(job, size))
    _runs.append(TimedRun(config, job.config.timer))


def _live(job: Job, size: int) -> None:
    _runs[-1].live()


def _finish(job: Job, size: int) -> Times:
    return _runs.pop().finish()


def _open(job: Job, size: int) -> Figures:
    """Opening checks every row, and builds the index."""
    path, memory, timer = _brain(job, size), job.run_config("unused").memory, job.config.timer
    began = timer()
    with BrainStore.open(path, write=True) as store:
        MemoryRig(memory, store).wake()
        seconds = timer() - began
    return {
        "open_ms": 1000 * seconds,
        "brain_mb": path.stat().st_size / 1e6,
        "resident_mb": peak_megabytes(),
    }
