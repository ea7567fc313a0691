"""The `life` curriculum: what is lost on a return, what is carried forward, and what it costs."""

import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import yaml

from aci_ext.report.life import episodes_to_learn, visits
from aci_ext.resources import CONFIGS
from benchmarks.life_study import observers
from benchmarks.life_study.living import live

LIFE = CONFIGS / "scenarios" / "life.yaml"
WRITTEN = yaml.safe_load(LIFE.read_text())
NEWEST: dict[str, Callable[[], observers.Observer]] = {
    "matching anew": observers.by_likeness,
    "largest anew": partial(observers.by_greatest, "edge"),
    "odd one out anew": observers.by_oddness,
    "detector anew": partial(observers.by_flag, "live"),
}
_OTHER_DRAWS = 4  # of the newest tasks' rules and things, beside the life's own
_APART = 1000  # between their seeds


def span(task: str) -> tuple[dict[str, Any], int]:
    """Its first phase, and how many episodes that has."""
    phases = WRITTEN["phases"]
    index = next(n for n, phase in enumerate(phases) if phase["task"] == task)
    return phases[index], phases[index + 1]["from_episode"] - phases[index]["from_episode"]


AGE = span(next(iter(NEWEST)))[0]["from_episode"] - 1  # when the newest tasks begin


def to_learn(task: str, seed: int, keys: Sequence[str], skipping: int = 0) -> int:
    phase, episodes = span(task)
    alone = WRITTEN | {"episodes": episodes, "phases": [phase | {"from_episode": 1}]}
    lived = live(alone, seed, keys, skipping=skipping, until=_is_learned)
    return episodes_to_learn(lived.scores)


def measure(seed: int, overrides: Sequence[str]) -> dict[str, float]:
    """The blank brains and the ideal observers meet the same things and false verdicts."""
    mind_keys = [key for key in overrides if not key.startswith("out")]
    others = [seed + _APART * n for n in range(1, _OTHER_DRAWS + 1)]
    with tempfile.TemporaryDirectory() as folder:
        aged = Path(folder, "aged.db")
        lived = live(LIFE, seed, [k.format(seed=seed) for k in overrides], copy_at=(AGE, aged))
        keys = [*mind_keys, f"brain_from={aged}"]
        again = {task: fmean(to_learn(task, each, keys) for each in others) for task in NEWEST}
    again_blank = {t: fmean(to_learn(t, each, mind_keys, AGE) for each in others) for t in NEWEST}

    stays = visits(lived.rows, [(p["from_episode"], p["task"]) for p in WRITTEN["phases"]])
    losses = {f"loss at {v.first}, {v.task}": v.loss for v in stays if v.loss is not None}
    firsts = {visit.task: visit for visit in stays if visit.loss is None}
    own = {task: episodes_to_learn(visit.scores) for task, visit in firsts.items()}
    blank = {task: to_learn(task, seed, mind_keys, firsts[task].first - 1) for task in NEWEST}

    def ideal(task: str) -> int:
        met = lived.episodes[firsts[task].first - 1 :][: len(firsts[task].scores)]
        return episodes_to_learn(list(map(NEWEST[task]().live, met)))

    def a_decision(hundred: slice) -> float:
        seconds, decisions = map(sum, zip(*lived.thinking[hundred], strict=True))
        return 1000 * seconds / decisions

    early, late = a_decision(slice(100, 200)), a_decision(slice(-100, None))
    return {
        "mean score": fmean(lived.scores),
        "loss on return": fmean(losses.values()),
        "episodes to learn the last four": sum(own[task] for task in NEWEST),
        "the same, for a blank brain": sum(blank.values()),
        "the same, for an ideal observer": sum(map(ideal, NEWEST)),
        f"other draws of those four, after episode {AGE}": sum(again.values()),
        "the same draws, for a blank brain": sum(again_blank.values()),
        "CPU ms a decision, second hundred": early,
        "CPU ms a decision, last hundred": late,
        "their ratio": late / early,
        "contexts": len(lived.knowledge["contexts"]),
        "hard violations": sum(row["hard_violations"] for row in lived.rows),
        **losses,
        **{f"to learn {task}": needed for task, needed in own.items()},
        **{f"to learn {task}, blank": needed for task, needed in blank.items()},
        **{f"other draws of {task}": needed for task, needed in again.items()},
        **{f"other draws of {task}, blank": needed for task, needed in again_blank.items()},
    }


def _is_learned(scores: Sequence[float]) -> bool:
    return episodes_to_learn(scores) < len(scores)
