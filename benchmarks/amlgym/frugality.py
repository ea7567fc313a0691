"""How few actions each learner needs. Both learners' models are frozen, and go to one planner."""

from bisect import bisect_left
from collections.abc import Callable

from benchmarks.amlgym.agent import BUDGET, History, Model, Result, Trial, as_model, learn
from benchmarks.amlgym.peers import olam_operators

CURVE = (10, 30, 100, 300, BUDGET)  # actions

Solver = Callable[[Model, int], bool]


def olam_needs(trial: Trial) -> Result:
    """The problems that its last model solves, and the actions after which it first could."""
    domain, _ = trial.entry.tasks["solving"]
    history = [
        (each["actions"], as_model(olam_operators(domain, each["model"])))
        for each in trial.entry.result("olam")["models"]
    ]
    life, solves = trial.newborn(), trial.solver()
    solved = [at for at in _solvable(trial) if trial.attempt(life, at, history[-1][1]).score]
    return {"solved": solved, "actions": _first_to_solve(history, solved, solves)}


def learned(trial: Trial) -> Result:
    """`learn`, with the curve of its frozen models, and the actions that it needs to match OLAM."""
    result, history = learn(trial)
    if trial.failure_rate:
        return result
    solves, solvable = trial.solver(), _solvable(trial)
    held = [next(model for at, model in reversed(history) if at <= point) for point in CURVE]
    result["curve"] = [sum(solves(model, at) for at in solvable) for model in held]
    if olam := trial.entry.result("olam-needs"):
        result["to_match_olam"] = _first_to_solve(history, olam["solved"], solves)
    return result


def _solvable(trial: Trial) -> list[int]:
    """With the true operators, in the time."""
    return [at for at, each in enumerate(trial.entry.result("true")["solving"]) if each["solved"]]


def _first_to_solve(history: History, problems: list[int], solves: Solver) -> int | None:
    """By bisection, so an earlier model that was right by luck and then lost may be missed."""
    first = bisect_left(history, True, key=lambda held: all(solves(held[1], at) for at in problems))
    return history[first][0] if first < len(history) else None
