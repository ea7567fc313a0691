"""pyperplan and OLAM, each run by another environment's Python. pyperplan is GPL."""

import json
import os
import resource
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from aci_ext.world.outside.pddl_model import Change, Domain, Junction, Literal, Operator, Problem
from benchmarks.amlgym.suite import Entry

# Timed as ACI is: from when the files have been read, with grounding included.
_PYPERPLAN = """
import signal, sys
from pyperplan import planner
problem = planner._parse(sys.argv[1], sys.argv[2])
signal.setitimer(signal.ITIMER_PROF, float(sys.argv[3]))
task = planner._ground(problem)
plan = planner._search(task, planner.SEARCHES["gbf"], planner.HEURISTICS["hff"](task))
print(*(step.name for step in plan or ()), sep="\\n")
"""


def pyperplan(entry: Entry, python: Path, seconds: float) -> list[dict[str, Any]]:
    domain, problems = entry.tasks["solving"]
    results = []
    for path, problem in zip(entry.files("solving"), problems, strict=True):
        before = _children_seconds()
        command = [str(python), "-c", _PYPERPLAN, str(entry.domain_file), str(path), str(seconds)]
        environment = os.environ | {"PYTHONHASHSEED": "0"}
        done = subprocess.run(command, capture_output=True, text=True, env=environment)
        if done.returncode > 0:
            raise RuntimeError(f"pyperplan failed on {path}:\n{done.stderr}")
        plan = [line.strip("()").split() for line in done.stdout.splitlines() if line]
        solved = reaches_goal(domain, problem, plan)
        if plan and not solved:
            raise RuntimeError(f"pyperplan's plan for {path} does not work in ACI's simulator.")
        spent = _children_seconds() - before
        results.append({"solved": solved, "actions": len(plan), "seconds": spent})
    return results


def olam(entry: Entry, python: Path, seconds: float) -> dict[str, Any]:
    """Its model after each change, and how far it had come when it stopped."""
    script = Path(__file__).with_name("olam_script.py").resolve()
    files = [path.resolve() for path in (entry.domain_file, *entry.files("learning"))]
    with tempfile.TemporaryDirectory() as scratch:  # Fast Downward writes where it is run
        record = Path(scratch, "record.json")
        command = [str(part) for part in (python, script, record, seconds, *files)]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
        if not record.exists():
            raise RuntimeError(f"OLAM did not start:\n{done.stderr}")
        error = done.stderr.strip().splitlines()[-1] if done.returncode else ""
        return {**json.loads(record.read_text()), "error": error}


def olam_operators(domain: Domain, model: dict[str, Any]) -> tuple[Operator, ...]:
    """One of OLAM's recorded models, which names each parameter by its position."""

    def literals(operator: Operator, part: str) -> list[Literal]:
        names = [name for name, _ in operator.parameters]
        return [
            Literal((name, *(names[at] for at in positions)), positive=part != "deletes")
            for name, *positions in model[operator.name][part]
        ]

    return tuple(
        Operator(
            each.name,
            each.parameters,
            Junction(True, tuple(literals(each, "needs"))),
            tuple(map(Change, literals(each, "adds") + literals(each, "deletes"))),
        )
        for each in domain.operators
    )


def reaches_goal(domain: Domain, problem: Problem, plan: list[list[str]]) -> bool:
    operators = {operator.name: operator for operator in domain.operators}
    state = problem.start
    for name, *args in plan:
        if (after := problem.after(state, operators[name], tuple(args))) is None:
            return False
        state = after
    return problem.solved(state)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
