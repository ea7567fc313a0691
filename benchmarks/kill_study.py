"""Kills runs at random moments, and checks what they leave.

    python -m benchmarks.kill_study [--kills 100] [KEY=VALUE ...]

A killed run is resumed and killed again until it ends, so that the kills spread over a long life.
Each run is forked from this process, after the imports, so that the kills fall in the run itself.
"""

import argparse
import json
import multiprocessing
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from aci_ext.config import compose
from aci_ext.mind.brain.store import BrainStore
from aci_ext.report.folder import BRAIN, SUMMARY, RunFolder
from aci_ext.run import headless
from aci_ext.run.plan import prepare
from aci_ext.run.session import Session

MOMENTS = ("start-up", "episode", "sleep", "save", "logs", "closing")
WALL_TIMES = ("wall_seconds", "tick_p50_ms", "tick_p99_ms")
_IN_START_UP = 0.1  # the share of kills that do not wait for the first episode
_SPREAD = 1.8  # so that all the kills together take a little less than one life
_FORK = multiprocessing.get_context("fork")


def outcome_of(out: Path) -> dict[str, Any]:
    """All of a run's results that must not depend on whether it was stopped."""
    folder = RunFolder(out)
    return {
        "rows": [{k: v for k, v in row.items() if k not in WALL_TIMES} for row in folder.rows],
        "speech": folder.speech,
        "audit": folder.audit,
        "trace": list(folder.trace()),
        "modules": folder.summary["modules"],
        "knowledge": folder.summary["knowledge"],
    }


def study(overrides: Sequence[str], kills: int, scratch: Path) -> dict[str, Any]:
    def run(out: Path, *more: str) -> None:
        config = compose([*overrides, f"out={out}", *more])
        headless.run(config, progress=False, report=False)

    run(scratch / "imports", "episodes=1")
    seconds, _, _ = _kill_after(None, [*overrides, f"out={scratch / 'unbroken'}"])
    expected = outcome_of(scratch / "unbroken")
    longest = seconds * min(1, _SPREAD / kills)
    rng, out = np.random.default_rng(0), scratch / "killed"
    moments: Counter[str] = Counter()
    intact, saved, lives = 0, 0, []
    while moments.total() < kills:
        keys = [*overrides, f"out={out}", "resume=true"]
        _, moment, finished = _kill_after(
            rng.uniform(0, longest), keys, started=rng.random() > _IN_START_UP
        )
        if moment and (out / BRAIN).exists():  # or else there was nothing to lose
            moments[moment] += 1
            rows = len(RunFolder(out).rows) if (out / SUMMARY).exists() else 0
            least, saved = max(saved + finished, rows), _episodes_in(out / BRAIN)
            intact += saved >= least
        if moment is None or moments.total() == kills:
            run(out, "resume=true")
            lives.append(outcome_of(out) == expected)
            shutil.rmtree(out)
            saved = 0
    return {
        "kills": kills,
        "killed_during": {moment: moments[moment] for moment in MOMENTS},
        "brains_with_every_finished_episode": intact,
        "resumed_runs_equal_to_the_unbroken_one": lives,
    }


def _episodes_in(brain: Path) -> int:
    with closing(BrainStore.open(brain, write=False)) as store:
        return store.episodes_lived


def _kill_after(
    delay: float | None, overrides: list[str], *, started: bool = False
) -> tuple[float, str | None, int]:
    """How long the run lasted, what it was doing (None if it ended first), and its saves."""
    progress = _FORK.RawArray("i", 2)
    child = _FORK.Process(target=_live, args=(overrides, progress))
    began = time.perf_counter()
    child.start()
    while started and MOMENTS[progress[0]] == "start-up" and child.is_alive():
        time.sleep(0.005)
    child.join(delay)
    child.kill()
    child.join()
    if child.exitcode and child.exitcode > 0:
        raise RuntimeError("A run failed by itself, as it says above.")
    moment = MOMENTS[progress[0]] if child.exitcode else None
    return time.perf_counter() - began, moment, progress[1]


def _live(overrides: list[str], progress: Any) -> None:
    def now(moment: str) -> None:
        progress[0] = MOMENTS.index(moment)

    def marked(moment: str, method: Callable[..., None]) -> Callable[..., None]:
        def call(*arguments: object) -> None:
            now(moment)
            method(*arguments)
            progress[1] += moment == "save"
            now("logs")

        return call

    session = Session(prepare(compose(overrides)), report=False)
    for moment in ("sleep", "save"):
        setattr(session.mind, moment, marked(moment, getattr(session.mind, moment)))
    while session.episodes_left:
        now("episode")
        session.begin_episode()
        session.drive()
        session.end_episode()
    now("closing")
    session.close()


def main() -> int:
    parser = argparse.ArgumentParser(description="Kill runs at random moments, and resume them.")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("overrides", nargs="*", metavar="KEY=VALUE")
    arguments = parser.parse_args()
    overrides = ["sim=abstract", "episodes=10", "device=cpu", *arguments.overrides]
    with tempfile.TemporaryDirectory() as scratch:
        result = study(overrides, arguments.kills, Path(scratch))
    print(json.dumps(result, indent=2))
    whole = result["brains_with_every_finished_episode"] == arguments.kills
    return 0 if whole and all(result["resumed_runs_equal_to_the_unbroken_one"]) else 1


if __name__ == "__main__":
    raise SystemExit(main())
