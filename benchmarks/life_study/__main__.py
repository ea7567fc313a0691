"""Each claim about a long life, beside an ideal observer where there is one.

    python -m benchmarks.life_study [--only turns cue] [--seeds 200 220] [--set KEY=VALUE ...]

Seeds below 200 were used in development, and so was 200 of `life`.
`life` takes minutes a seed. `--set out=runs/{seed}` keeps its folder, with no rules in the brain.
Its baselines are run by `aci ablate`.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

from aci_ext.report.intervals import mean_interval
from aci_ext.resources import CONFIGS
from benchmarks.life_study import curriculum
from benchmarks.life_study.living import live
from benchmarks.life_study.trials import TRIALS, Trial

Figures = dict[str, float]  # of one seed
IDEAL = "ideal"


def trial(given: Trial, seed: int, keys: Sequence[str]) -> Figures:
    lived = live(given.scenario(seed), seed, keys)
    figures = {given.what: given.measure(lived.scores)}
    if given.observer:
        figures[IDEAL] = given.measure(list(map(given.observer().live, lived.episodes)))
    return figures


def heavy(seed: int, keys: Sequence[str]) -> Figures:
    rows = live(CONFIGS / "scenarios" / "heavy.yaml", seed, keys).rows[10:]
    return {"`heavy`: failures an episode, 11 to 20": fmean(r["failed_actions"] for r in rows)}


def noise(seed: int, keys: Sequence[str]) -> Figures:
    known = live(CONFIGS / "study" / "noise.yaml", seed, keys).knowledge
    sure = sum(bool(belief["confident"] and belief["place"]) for belief in known["beliefs"])
    return {"Noise: confident rules": sure, "Noise: contexts": len(known["contexts"])}


LINES: dict[str, Callable[[int, Sequence[str]], Figures]] = {
    **{name: partial(trial, given) for name, given in TRIALS.items()},
    "heavy": heavy,
    "noise": noise,
    "life": curriculum.measure,
}


def shown(values: Sequence[float]) -> str:
    if len(values) < 2:
        return f"{values[0]:.3f}"
    mean = mean_interval(values)
    return f"{mean.value:.3f} ({mean.low:.3f} to {mean.high:.3f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=LINES, help="these lines")
    parser.add_argument("--seeds", nargs=2, type=int, default=(200, 220), metavar=("FIRST", "END"))
    parser.add_argument("--set", nargs="+", default=(), help="keys of `aci run`, as sim=mujoco")
    parser.add_argument("--keep", type=Path, help="a file of each seed's figures, to go on from")
    given = parser.parse_args()
    kept = json.loads(given.keep.read_text()) if given.keep and given.keep.exists() else {}
    print("| Measure | Seeds | Mean (95%) | Ideal observer | Target |")
    print("| --- | ---: | ---: | ---: | --- |")
    for name in given.only or LINES:
        runs = {" ".join([name, str(seed), *given.set]): seed for seed in range(*given.seeds)}
        for key in (key for key in runs if key not in kept):
            kept[key] = LINES[name](runs[key], given.set)
            if given.keep:
                given.keep.write_text(json.dumps(kept, indent=1))
        seeds = [kept[key] for key in runs]
        ideal = f"{fmean(each[IDEAL] for each in seeds):.3f}" if IDEAL in seeds[0] else ""
        target = TRIALS[name].target if name in TRIALS else ""
        for what in (what for what in seeds[0] if what != IDEAL):
            ours = shown([each[what] for each in seeds])
            print(f"| {what} | {len(seeds)} | {ours} | {ideal} | {target} |", flush=True)


if __name__ == "__main__":
    main()
