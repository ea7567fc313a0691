"""One run of a scenario, with what the study needs beside its rows."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from time import process_time
from typing import Any
from unittest.mock import patch

import yaml

from aci_ext.config import compose
from aci_ext.interfaces.mind import Mind
from aci_ext.mind.agent import Agent
from aci_ext.mind.brain.store import BrainStore
from aci_ext.report.folder import Row
from aci_ext.run.session import Session, prepare
from aci_ext.world.scenario.draw import draw_episode
from aci_ext.world.scenario.episode import Episode


@dataclass
class Lived:
    rows: list[Row] = field(default_factory=list)
    episodes: list[Episode] = field(default_factory=list)
    thinking: list[tuple[float, int]] = field(default_factory=list)  # CPU seconds, and decisions
    knowledge: dict[str, Any] = field(default_factory=dict)

    @property
    def scores(self) -> list[float]:
        return [row["score"] for row in self.rows]


def live(
    scenario: dict[str, Any] | Path,
    seed: int,
    overrides: Sequence[str] = (),
    *,
    skipping: int = 0,
    until: Callable[[Sequence[float]], bool] = lambda scores: False,
    copy_at: tuple[int, Path] | None = None,
) -> Lived:
    """`skipping` gives a blank brain the things that one of that age meets.

    `until` ends the run early. `copy_at` is an episode, and where to keep the brain after it.
    """
    lived = Lived()
    with tempfile.TemporaryDirectory() as folder:
        if not isinstance(scenario, Path):
            text, scenario = yaml.safe_dump(scenario), Path(folder, "trial.yaml")
            scenario.write_text(text)
        keys = [f"scenario={scenario}", f"seed={seed}", f"out={folder}/run"]
        plan = prepare(compose(["sim=abstract", "outputs.trace=false", *keys, *overrides]))
        with closing(Session(plan, report=False)) as session:
            begin, mind = session.arena.begin, session.mind

            def lay_out(episode: int, life_episode: int) -> None:
                drawn = life_episode + skipping
                lived.episodes.append(draw_episode(plan.scenario, seed, episode, drawn))
                begin(episode, drawn)

            vars(session.arena)["begin"] = lay_out
            for episode in range(1, plan.episodes + 1):
                session.begin_episode()
                lived.thinking.append(_drive(session))
                copying = copy_at is not None and episode == copy_at[0]
                with nullcontext() if copying else _unwritten(mind):
                    lived.rows.append(session.end_episode())
                if copy_at and copying:
                    BrainStore.copy(plan.brain, copy_at[1])
                if until(lived.scores):
                    break
            lived.knowledge = mind.describe()
    return lived


@contextmanager
def _unwritten(mind: Mind) -> Iterator[None]:
    """Writing the rules out after each episode is a third of the time, and changes nothing."""
    if not isinstance(mind, Agent):
        yield
        return
    with (
        patch.object(mind.parts.world_model, "state", dict),
        patch.object(mind, "learned_so_far", dict),
    ):
        yield


def _drive(session: Session) -> tuple[float, int]:
    """Counts the ticks that are spent on a choice."""
    seconds, decisions = 0.0, 0

    def step() -> bool:
        nonlocal seconds, decisions
        began, before = process_time(), session.last_trace
        going, trace = session.on_step(), session.last_trace
        if trace is not before and trace.get("stage") in ("think", "deliberate"):
            seconds += process_time() - began
            decisions += trace["stage"] == "deliberate"
        return going

    session.drive(step)
    return seconds, decisions
