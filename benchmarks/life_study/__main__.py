"""Each claim about a long life, beside an ideal observer where there is one.

    python -m benchmarks.life_study [--only turns cue] [--seeds 100 120] [--set KEY=VALUE ...]

Seeds below 100 were used in development. `life` takes minutes a seed, and so does a baseline's.
"""

import argparse
from collections.abc import Iterator, Sequence
from statistics import fmean

from aci_ext.report.intervals import mean_interval
from aci_ext.resources import CONFIGS
from benchmarks.life_study import curriculum
from benchmarks.life_study.living import live
from benchmarks.life_study.trials import TRIALS, Trial

Line = tuple[str, Sequence[float], Sequence[float], str]  # what, ours, the observer's, the target
BASELINES = ("random", "tabular", "pymdp", "ideal")


def trial(given: Trial, seeds: range, keys: Sequence[str]) -> Iterator[Line]:
    ours, ideal = [], []
    for seed in seeds:
        lived = live(given.scenario(seed), seed, keys)
        ours.append(given.measure(lived.scores))
        if given.observer:
            ideal.append(given.measure(list(map(given.observer().live, lived.episodes))))
    yield given.what, ours, ideal, given.target


def heavy(seeds: range, keys: Sequence[str]) -> Iterator[Line]:
    runs = [live(CONFIGS / "scenarios" / "heavy.yaml", seed, keys).rows[10:] for seed in seeds]
    failures = [fmean(row["failed_actions"] for row in rows) for rows in runs]
    yield "`heavy`: failures an episode, 11 to 20", failures, (), "at most 0.2"


def noise(seeds: range, keys: Sequence[str]) -> Iterator[Line]:
    known = [live(CONFIGS / "study" / "noise.yaml", seed, keys).knowledge for seed in seeds]
    sure = [sum(bool(b["confident"] and b["place"]) for b in each["beliefs"]) for each in known]
    yield "Noise: confident rules", sure, (), "none"
    yield "Noise: contexts", [len(each["contexts"]) for each in known], (), "no heap"


def life(seeds: range, keys: Sequence[str]) -> Iterator[Line]:
    lives = []
    for seed in seeds:
        lives.append(curriculum.measure(seed, keys))
        print(f"<!-- seed {seed}: {lives[-1]} -->", flush=True)
    for name in lives[0]:
        yield f"`life`: {name}", [each[name] for each in lives], (), ""


def baselines(seeds: range, keys: Sequence[str]) -> Iterator[Line]:
    for agent in BASELINES:
        lives = [live(curriculum.LIFE, seed, [*keys, f"agent={agent}"]) for seed in seeds]
        yield f"`life`: mean score of `{agent}`", [fmean(each.scores) for each in lives], (), ""


def shown(values: Sequence[float]) -> str:
    if len(values) < 2:
        return "".join(f"{value:.3f}" for value in values)
    mean = mean_interval(values)
    return f"{mean.value:.3f} ({mean.low:.3f} to {mean.high:.3f})"


def main() -> None:
    others = {each.__name__: each for each in (heavy, noise, life, baselines)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*TRIALS, *others], help="these lines")
    parser.add_argument("--seeds", nargs=2, type=int, default=(100, 120), metavar=("FIRST", "END"))
    parser.add_argument("--set", nargs="+", default=(), help="keys of `aci run`, as sim=mujoco")
    given = parser.parse_args()
    seeds = range(*given.seeds)
    print("| Measure | ACI (95%) | Ideal observer | Target |\n| --- | ---: | ---: | --- |")
    for name in given.only or [*TRIALS, *others]:
        study = others.get(name)
        lines = study(seeds, given.set) if study else trial(TRIALS[name], seeds, given.set)
        for what, ours, ideal, target in lines:
            observer = f"{fmean(ideal):.3f}" if ideal else ""
            print(f"| {what} | {shown(ours)} | {observer} | {target} |", flush=True)


if __name__ == "__main__":
    main()
