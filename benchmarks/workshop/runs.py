"""Lives one study with one agent and seed, and keeps what the tables need of each episode."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from time import process_time
from typing import Any

from aci_ext.config import compose
from aci_ext.report.folder import BRAIN
from aci_ext.resources import CONFIGS
from aci_ext.run.arena import AbstractArena, PhysicsArena
from aci_ext.run.fingerprint import fingerprint
from aci_ext.run.plan import Plan, prepare
from aci_ext.run.session import Session
from aci_ext.world.scenario.sections import ROBOT
from aci_ext.world.simulator import Simulator

Record = dict[str, Any]  # an episode's row, and a little more

AGENTS = {
    "aci": "aci",
    "random": "random",
    "tabular": "tabular",
    "informed": f"{Path(__file__).with_name('informed.py')}:Informed",
}


@dataclass(frozen=True)
class Study:
    scenario: str
    after: str = ""  # the study whose brain it starts from; with none, a blank one
    keys: tuple[str, ...] = ()


STUDIES = {
    "tower": Study("tower"),
    "six": Study(str(CONFIGS / "study/tower_of_six.yaml"), "tower", ("learn=false",)),
    "toppled": Study(str(CONFIGS / "study/toppled.yaml"), "tower"),
    "locks": Study("locks"),
    "search": Study("search"),
    "forbidden": Study(str(CONFIGS / "study/forbidden_ways.yaml")),
    "chores": Study("chores"),
}


@dataclass(frozen=True)
class Cache:
    folder: Path
    sim: str  # a simulator, or "double" for the Isaac Sim adapter on its PhysX double
    overrides: tuple[str, ...] = ()

    def out(self, study: str, agent: str, seed: int) -> Path:
        variant = f"_{fingerprint(self.overrides)[:6]}" if self.overrides else ""
        return self.folder / f"{self.sim}{variant}" / f"{study}_{agent}_{seed}"

    def stored(self, study: str, agent: str, seed: int) -> list[Record] | None:
        path = self.out(study, agent, seed).with_suffix(".json")
        return list(json.loads(path.read_text())) if path.exists() else None

    def live(self, name: str, agent: str, seed: int) -> list[Record]:
        if (records := self.stored(name, agent, seed)) is not None:
            return records
        study, out = STUDIES[name], self.out(name, agent, seed)
        keys = [
            f"scenario={study.scenario}",
            f"agent={AGENTS[agent]}",
            f"seed={seed}",
            f"out={out}",
        ]
        keys += [f"sim={'isaac' if self.sim == 'double' else self.sim}", "overwrite=true"]
        if study.after:
            self.live(study.after, agent, seed)
            keys.append(f"brain_from={self.out(study.after, agent, seed) / BRAIN}")
        plan = prepare(compose([*keys, "outputs.trace=false", *study.keys, *self.overrides]))
        if agent == "informed":
            phases = tuple(replace(phase, goal_as_facts=True) for phase in plan.scenario.phases)
            plan = replace(plan, task=replace(plan.scenario, phases=phases))
        with self._simulator(plan) as given, closing(Session(plan, given, report=False)) as session:
            records = [_episode(session) for _ in range(session.episodes_left)]
        out.with_suffix(".json").write_text(json.dumps(records))
        return records

    @contextmanager
    def _simulator(self, plan: Plan) -> Iterator[Simulator | None]:
        if self.sim != "double":
            yield None
            return
        from tests.isaac.double.kit import Kit

        kit = Kit("5.1")
        try:
            from aci_ext.kit.omni_app import KitApp
            from aci_ext.kit.simulator import IsaacSimulator

            opened = IsaacSimulator.open(KitApp(), plan.scene, plan.pool, plan.config, lambda: None)
            with closing(opened) as simulator:
                yield simulator
        finally:
            kit.uninstall()


def _episode(session: Session) -> Record:
    arena, began = session.arena, process_time()
    assert isinstance(arena, AbstractArena | PhysicsArena)
    typed = {
        skill.name for skill in arena.body.skills if skill.types or "entity" in skill.parameters
    }
    steps: list[tuple[float, int]] = []  # when each began, and the deliveries by then
    act = type(arena).act

    def deliveries() -> int:
        return sum(arena.drawn.objects[i].goal == place for i, place in arena.referee.arrivals)

    def noted(intent: Any) -> None:
        steps.extend([(arena.time, deliveries())] * (intent.skill in typed))
        act(arena, intent)

    arena.act = noted  # type: ignore[method-assign]
    session.begin_episode()
    session.drive()
    orders = [line["time"] - 0.01 for line in session.speech if line["who"] != ROBOT]  # rounded
    late = [done for time, done in steps if orders and time >= orders[-1]]
    return session.end_episode() | {
        "cpu_seconds": round(process_time() - began, 3),
        "timed_out": arena.over,
        "disturbances": arena.stagehand.disturbances,
        "deliveries": deliveries(),
        "due": sum(drawn.goal is not None for drawn in arena.drawn.objects),
        "orders": len(orders),
        "steps_after_last_order": len(late),
        "steps_to_last_delivery": sum(done < deliveries() for done in late),
        "said": [line["text"] for line in session.speech if line["who"] == ROBOT],
    }
