"""How few actions each learner needs. Both learners' models are frozen, and go to one planner."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from benchmarks.amlgym import frozen
from benchmarks.amlgym.agent import BUDGET, History, Result, Trial, learn
from benchmarks.amlgym.peers import olam_operators

CURVE = (10, 30, 100, BUDGET)  # actions

Judge = Callable[[frozen.Model, int], bool]


def olam_needs(trial: Trial) -> Result:
    """The problems that its last model solves, and the actions after which it first could."""
    domain, _ = trial.entry.tasks["solving"]
    history = [
        (each["actions"], frozen.as_model(olam_operators(domain, each["model"])))
        for each in trial.entry.result("olam")["models"]
    ]
    solves = _judge(trial)
    solved = [index for index in trial.solvable if solves(history[-1][1], index)]
    return {"solved": solved, "actions": _first_to_solve(history, solved, solves)}


def learned(trial: Trial) -> Result:
    """`learn`, with the curve of its frozen models, and the actions that it needs to match OLAM."""
    result, history = learn(trial)
    if trial.failure_rate:
        return result
    solves = _judge(trial)
    held = [next(model for at, model in reversed(history) if at <= point) for point in CURVE]
    result["curve"] = [sum(solves(model, index) for index in trial.solvable) for model in held]
    if olam := trial.entry.result("olam-needs"):
        result["to_match_olam"] = _first_to_solve(history, olam["solved"], solves)
    return result


def _judge(trial: Trial) -> Judge:
    task, most = trial.entry.tasks["solving"], trial.config.planning.max_actions
    return cache(lambda model, index: frozen.solves(model, task, index, trial.seconds, most))


def _first_to_solve(history: History, problems: list[int], solves: Judge) -> int | None:
    """By bisection, so an earlier model that was right by luck and then lost may be missed."""
    first = bisect_left(history, True, key=lambda held: all(solves(held[1], at) for at in problems))
    return history[first][0] if first < len(history) else None
