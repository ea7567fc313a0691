"""Steps until the frozen policy's exact return is within 10% of the optimum, and stays there.

    python -m benchmarks.rewards WORK [--only lake cliff taxi] [--seeds 0 5] [KEY=VALUE ...]

WORK keeps each finished part. --again repeats ACI's; --seeds 0 0 runs Q-learning alone.

Episodes are capped at 200 steps, and the optimum is from value iteration on the true model. At
checkpoints 20% apart, a learner is frozen and stops exploring. "Steps" is the first of three in a
row that are near enough. The online return is what it earned, still exploring, over those three.
Q-learning's rate, discount, epsilon and initial value are tuned by this measure, on other seeds.

Published: the lake with `--seeds 10 14 --limit 0.5`, since earlier seeds chose the discount of
0.995; the cliff and the taxi from seed 0, with `planning.discount=0.99`.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from aci_ext.report.intervals import mean_interval
from benchmarks.rewards import q_learning
from benchmarks.rewards.agent import Aci
from benchmarks.rewards.truth import GROWTH, STAYS, TASKS, Race, Truth, race

Result = dict[str, Any]
Q_SEEDS = range(20)


def summed_up(result: Race) -> Result:
    """The online return is over the span of the last checkpoints."""
    ends = np.cumsum([steps for steps, _ in result.episodes])
    late = [
        each
        for end, (_, each) in zip(ends, result.episodes, strict=True)
        if end > ends[-1] / GROWTH ** (STAYS - 1)
    ]
    return asdict(result) | {"episodes": len(ends), "lived": int(ends[-1]), "online": fmean(late)}


def tuned_q(truth: Truth) -> Result:
    setting = q_learning.tune(truth)
    learners = (q_learning.QLearning(truth, setting, seed) for seed in Q_SEEDS)
    runs = [summed_up(race(truth, learner, q_learning.LIMIT)) for learner in learners]
    return {"setting": setting, "runs": runs}


def run_aci(truth: Truth, seed: int, limit: float, overrides: Sequence[str]) -> Result:
    learner = Aci(truth, seed, overrides)
    result = summed_up(race(truth, learner, limit))
    return result | {"gave_up": learner.gave_up, "p99": float(np.percentile(learner.ticks, 99))}


def kept(path: Path, work: Callable[[], Result], *, again: bool) -> Result:
    if again or not path.exists():
        path.write_text(json.dumps(work()))
    result: Result = json.loads(path.read_text())
    return result


def steps_of(runs: Sequence[Result]) -> list[int]:
    """A run that never came near counts the steps that it lived, which is too few."""
    return [run["steps"] or run["lived"] for run in runs]


def cells(runs: Sequence[Result], seeds: int) -> str:
    steps, reached = steps_of(runs), sum(run["steps"] is not None for run in runs)
    text = f"{'over ' * (reached < len(runs))}{fmean(steps):,.0f}"
    if len(runs) > 1:
        spread = mean_interval(steps)
        text += f" ({max(0, spread.low):,.0f} to {spread.high:,.0f})"
    return f"{text} | {reached} of {seeds} | {fmean(run['online'] for run in runs):.3g}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("work", type=Path)
    parser.add_argument("overrides", nargs="*", metavar="KEY=VALUE")
    parser.add_argument("--only", nargs="+", choices=TASKS, default=list(TASKS))
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 5), metavar=("FIRST", "END"))
    parser.add_argument("--again", action="store_true")
    parser.add_argument("--limit", type=float, default=1.0, help="ACI's steps ÷ Q-learning's mean")
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    print("| Task | Optimum | Learner | Steps (95%) | Seeds there | Online return | Ratio |")
    print("| --- | ---: | --- | ---: | ---: | ---: | ---: |")
    for task in given.only:
        truth = Truth(task)
        peer = kept(given.work / f"{task}-q.json", partial(tuned_q, truth), again=False)
        setting = ", ".join(f"{value:.3g}" for value in peer["setting"])
        reached = [run for run in peer["runs"] if run["steps"]]  # a stuck seed would flatter ACI
        theirs, row = fmean(steps_of(reached)), cells(reached, len(Q_SEEDS))
        print(f"| `{task}` | {truth.optimal:.3g} | Q ({setting}) | {row} | |")
        runs = [
            kept(
                given.work / f"{task}-aci-{seed}{''.join(given.overrides)}.json",
                partial(run_aci, truth, seed, given.limit * theirs, given.overrides),
                again=given.again,
            )
            for seed in range(*given.seeds)
        ]
        if runs:
            ratio = fmean(steps_of(runs)) / theirs
            print(f"| | | ACI | {cells(runs, len(runs))} | {ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main()
