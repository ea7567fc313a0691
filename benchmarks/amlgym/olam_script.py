"""Run by the peers' Python: olam_script.py RECORD SECONDS DOMAIN PROBLEM...

OLAM, at its defaults, learns in each problem in turn, until its CPU time (its planner's included)
is used up.
"""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from olam.modeling.PDDLenv import PDDLEnv
from olam.OLAM import OLAM
from unified_planning.io import PDDLReader, PDDLWriter
from unified_planning.shortcuts import SequentialSimulator, get_environment

BUDGET = 1000  # actions


def model_of(learner: Any) -> dict[str, Any]:
    def facts(nodes: Any) -> list[list[Any]]:
        return sorted(
            [node.fluent().name, *(int(str(arg).removeprefix("param_")) - 1 for arg in node.args)]
            for node in nodes
        )

    return {
        action.name: {
            "needs": facts(action.preconditions),
            "adds": facts(each.fluent for each in action.effects if each.value.is_true()),
            "deletes": facts(each.fluent for each in action.effects if each.value.is_false()),
        }
        for action in learner.domain.actions
    }


def signatures(domain: str) -> str:
    parsed = PDDLReader().parse_problem(domain)
    for action in parsed.actions:
        action.clear_preconditions()
        action.clear_effects()
    Path("signatures.pddl").write_text(PDDLWriter(parsed).get_domain())
    return "signatures.pddl"


def seconds_used() -> float:
    total = 0.0
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def stop_at(limit: float) -> None:
    while seconds_used() < limit:
        time.sleep(0.5)
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.kill()
    os._exit(0)


def main(path: Path, seconds: float, domain: str, problems: list[str]) -> None:
    get_environment().credits_stream = None
    learner, step = OLAM(signatures(domain)), PDDLEnv.step
    record: dict[str, Any] = {"actions": 0, "problems_finished": 0, "models": []}
    began = seconds_used()

    def note() -> None:
        model = model_of(learner)
        if not record["models"] or model != record["models"][-1]["model"]:
            record["models"].append({"actions": record["actions"], "model": model})
        path.with_suffix(".part").write_text(json.dumps(record))
        path.with_suffix(".part").replace(path)

    def counted(env: Any, action: Any) -> Any:
        note()
        record["actions"] += 1
        return step(env, action)

    PDDLEnv.step = counted
    note()
    threading.Thread(target=stop_at, args=(began + seconds,), daemon=True).start()
    for problem in problems:
        simulator = SequentialSimulator(problem=PDDLReader().parse_problem(domain, problem))
        learner.run(simulator, max_steps=BUDGET - record["actions"])
        record["problems_finished"] += 1
        record["seconds"] = seconds_used() - began
        note()


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]), sys.argv[3], sys.argv[4:])
