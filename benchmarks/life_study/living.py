"""One run of a scenario, with what the study needs beside its rows."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from time import process_time
from typing import Any

import yaml

from aci_ext.config import compose
from aci_ext.mind.agent import Agent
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


def live(scenario: dict[str, Any] | Path, seed: int, overrides: Sequence[str] = ()) -> Lived:
    lived = Lived()
    with tempfile.TemporaryDirectory() as folder:
        if not isinstance(scenario, Path):
            text, scenario = yaml.safe_dump(scenario), Path(folder, "trial.yaml")
            scenario.write_text(text)
        keys = [f"scenario={scenario}", f"seed={seed}", f"out={folder}/run"]
        plan = prepare(compose(["sim=abstract", "outputs.trace=false", *keys, *overrides]))
        session = Session(plan, report=False)
        if isinstance(session.mind, Agent):
            # Writing the rules out after each episode is a third of the time, and changes nothing.
            vars(session.mind.parts.world_model)["state"] = dict
        try:
            for episode in range(1, plan.episodes + 1):
                session.begin_episode()
                lived.thinking.append(_drive(session))
                lived.rows.append(session.end_episode())
                lived.episodes.append(draw_episode(plan.scenario, seed, episode, episode))
            lived.knowledge = session.mind.describe()
        finally:
            session.close()
    return lived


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
