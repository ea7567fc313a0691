"""Runs each headless job in an Isaac Sim process of its own, and stops one that hangs."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from aci_ext.checks.conformance_report import Report
from aci_ext.config import Config, compose
from aci_ext.errors import AciError
from aci_ext.kit.gpus import free_gpu
from aci_ext.kit.job import Job, Order, Result
from aci_ext.kit.machine import isaac_python
from aci_ext.run.headless import Interrupted, stop_requests
from aci_ext.run.isaac_config import IsaacConfig
from aci_ext.run.plan import check_folder
from aci_ext.world.scenario.document import read_document
from aci_ext.world.scenario.reader import find_scenario

GRACE_SECONDS = 30.0  # to save and close, once asked to stop or once finished
_POLL_SECONDS = 0.1


def run(
    overrides: Sequence[str], config: Config, *, progress: bool = True, report: bool = True
) -> int:
    """`aci run sim=isaac`. A failure is an AciError with the exit code of the run itself."""
    python = isaac_python()
    # Isaac Sim takes minutes to start, so what needs no USD is refused now.
    read_document(find_scenario(config.scenario))
    if config.out:
        check_folder(config, Path(config.out).expanduser().absolute())
    return _exit_code(_execute(python, overrides, config, None, progress=progress, report=report))


def doctor(overrides: Sequence[str]) -> int:
    """`aci doctor sim=isaac`: the conformance suite, in Isaac Sim."""
    config, python = compose(overrides), isaac_python()
    read_document(find_scenario(config.scenario))
    report = Report.start(config, list(overrides))
    result = _execute(python, overrides, config, report.path, progress=True, report=False)
    if result.message:
        report.section("The checks were cut short", result.message)
    print(f"Report: {report.path}")
    return _exit_code(result)


def _exit_code(result: Result) -> int:
    if result.message:
        # A sweep stops at an interruption, and goes on after a failure.
        error = (Interrupted if result.exit_code > 128 else AciError)(result.message)
        error.exit_code = result.exit_code
        raise error
    return result.exit_code


def _execute(
    python: Path,
    overrides: Sequence[str],
    config: Config,
    doctor_report: Path | None,
    *,
    progress: bool,
    report: bool,
) -> Result:
    with free_gpu(config.isaac.gpus) as gpu, tempfile.TemporaryDirectory(prefix="aci-") as folder:
        job = Job(Path(folder))
        job.post(
            Order(
                overrides=list(overrides),
                gpu=gpu,
                kit_args=config.isaac.kit_args,
                window=config.viewer,
                supervisor_pid=os.getpid(),
                doctor_report=str(doctor_report) if doctor_report else None,
                progress=progress,
                report=report,
            )
        )
        with stop_requests() as requests:
            # A group of its own, because python.sh leaves Python running when it is killed.
            process = subprocess.Popen([python, job.launcher], start_new_session=True)
            try:
                return _watch(process, job, config.isaac, requests)
            finally:
                _signal(process, signal.SIGKILL)
                process.wait()


def _watch(
    process: subprocess.Popen[bytes], job: Job, limits: IsaacConfig, requests: list[int]
) -> Result:
    beat, deadline = None, time.monotonic() + limits.startup_seconds
    while process.poll() is None and not requests and not job.result():
        if (latest := job.last_beat()) != beat:
            beat, deadline = latest, time.monotonic() + limits.hang_seconds
        if time.monotonic() > deadline:
            key = "startup_seconds" if beat is None else "hang_seconds"
            return Result(
                1,
                f"Isaac Sim showed no sign of life for {getattr(limits, key):g} s (isaac.{key}), "
                "and was stopped. Finished episodes are saved, and resume=true goes on from them.",
            )
        time.sleep(_POLL_SECONDS)
    if requests:
        _signal(process, signal.SIGINT)  # unlike SIGTERM, this leaves python.sh waiting for Python
    with suppress(subprocess.TimeoutExpired):
        process.wait(GRACE_SECONDS)
    result = job.result()
    if requests and (result is None or result.exit_code == 128 + signal.SIGINT):
        return Result(128 + requests[0], result.message if result else "interrupted.")
    return result or Result(
        1,
        f"Isaac Sim ended early, with exit code {process.returncode}; its own output says why. "
        "Finished episodes are saved, and resume=true goes on from them.",
    )


def _signal(process: subprocess.Popen[bytes], number: int) -> None:
    with suppress(ProcessLookupError):  # the whole group has ended already
        os.killpg(process.pid, number)
