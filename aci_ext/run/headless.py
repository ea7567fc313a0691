"""Runs a session from its first episode to its last, in the simulator's own loop."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

from aci_ext.config import Config
from aci_ext.errors import AciError
from aci_ext.report.folder import Row
from aci_ext.run.plan import Plan, prepare
from aci_ext.run.session import Session
from aci_ext.world.simulator import Simulator


class Interrupted(AciError):
    """Stopped early, by a signal or by closing the viewer. What was finished is saved."""

    exit_code = 128 + signal.SIGINT

    @classmethod
    def after(cls, done: str, out: Path, exit_code: int = exit_code) -> "Interrupted":
        stopped = cls(
            f"Stopped after {done}, which are saved in {out}. "
            "Add resume=true, with that `out`, to go on."
        )
        stopped.exit_code = exit_code
        return stopped


def run(
    config: Config | Plan,
    *,
    progress: bool,
    report: bool = True,
    simulator: Simulator | None = None,
) -> list[Row]:
    """The rows of the whole run, with those from before a resume."""
    plan = config if isinstance(config, Plan) else prepare(config)
    session = Session(plan, simulator, report=report)
    if progress:
        for warning in session.warnings:
            print(f"aci: warning: {warning}", file=sys.stderr)
    with stop_requests() as requests:
        try:
            _live(session, requests, progress=progress)
        except BaseException as error:
            try:
                session.close()
            except AciError as later:  # a full disk fails twice; the first is the one to tell
                error.add_note(f"The summary and the report were not written: {later}")
            raise
        session.close()
    if session.episodes_left:
        done = f"{len(session.rows)} of {plan.episodes} episodes"
        raise Interrupted.after(done, plan.out, 128 + (requests[0] if requests else signal.SIGINT))
    return session.rows


def _live(session: Session, requests: list[int], *, progress: bool) -> None:
    config, rows = session.plan.config, session.rows

    def on_step() -> bool:
        return session.on_step() and not requests

    with tqdm(
        desc=session.plan.name,
        total=session.plan.episodes,
        initial=len(rows),
        unit="episode",
        disable=not progress,
        mininterval=0.1 if sys.stderr.isatty() else 10,
    ) as bar:
        while session.episodes_left and not requests:
            session.begin_episode()
            session.drive(paced(session, on_step) if config.realtime or config.viewer else on_step)
            if not session.episode_over:  # a signal came, or the viewer's window was closed
                return
            session.end_episode()
            bar.set_postfix_str(f"score {fmean(r['score'] for r in rows[-5:]):.2f}", refresh=False)
            bar.update()


def paced(session: Session, on_step: Callable[[], bool]) -> Callable[[], bool]:
    """`on_step` for one episode, held back so that simulated time keeps to the wall clock."""
    origin = time.monotonic()

    def wait_and_step() -> bool:
        nonlocal origin
        going = on_step()
        lead = session.arena.time - (time.monotonic() - origin)
        if lead > 0.005:
            time.sleep(lead)
        elif lead < -0.5:
            origin -= lead  # after a stall, go on at the usual speed instead of racing
        return going

    return wait_and_step


@contextmanager
def stop_requests() -> Iterator[list[int]]:
    """Collects Ctrl-C and SIGTERM, so that no save is cut short. A third one is obeyed at once."""
    requests: list[int] = []

    def note(number: int, frame: object) -> None:
        requests.append(number)
        if len(requests) > 2:
            raise KeyboardInterrupt

    in_main_thread = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM) if in_main_thread else ()
    before = [signal.signal(number, note) for number in numbers]
    try:
        yield requests
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler or signal.SIG_DFL)
