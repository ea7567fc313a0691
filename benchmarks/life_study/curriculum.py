"""The `life` curriculum: what is lost on a return, what is carried forward, and what it costs."""

from collections.abc import Sequence
from statistics import fmean

import yaml

from aci_ext.report.life import Visit, episodes_to_learn, visits
from aci_ext.resources import CONFIGS
from benchmarks.life_study.living import live

LIFE = CONFIGS / "scenarios" / "life.yaml"
_LAST_NEW = 4


def measure(seed: int, overrides: Sequence[str]) -> dict[str, float]:
    written = yaml.safe_load(LIFE.read_text())
    lived = live(LIFE, seed, overrides)
    lives = visits(lived.rows, [(p["from_episode"], p["task"]) for p in written["phases"]])
    newest = [visit for visit in lives if visit.loss is None][-_LAST_NEW:]

    def blank(visit: Visit) -> list[float]:
        phase = next(p for p in written["phases"] if p["from_episode"] == visit.first)
        alone = written | {"episodes": len(visit.scores), "phases": [phase | {"from_episode": 1}]}
        return live(alone, seed, overrides).scores

    def a_decision(hundred: slice) -> float:
        seconds, decisions = map(sum, zip(*lived.thinking[hundred], strict=True))
        return 1000 * seconds / decisions

    losses = {f"loss at {v.first}, {v.task}": v.loss for v in lives if v.loss is not None}
    needed = {v.task: (episodes_to_learn(v.scores), episodes_to_learn(blank(v))) for v in newest}
    return {
        "mean score": fmean(lived.scores),
        "loss on return": fmean(losses.values()),
        "episodes to learn the last four": sum(own for own, _ in needed.values()),
        "the same, for a blank brain": sum(other for _, other in needed.values()),
        "CPU ms a decision, second hundred": a_decision(slice(100, 200)),
        "CPU ms a decision, last hundred": a_decision(slice(-100, None)),
        "contexts": len(lived.knowledge["contexts"]),
        "hard violations": sum(row["hard_violations"] for row in lived.rows),
        **losses,
        **{f"to learn {v.task}": episodes_to_learn(v.scores) for v in lives if v.loss is None},
        **{f"to learn {task}, blank": other for task, (_, other) in needed.items()},
    }
