"""Each built-in scenario's score without physics, paired by seed with an earlier version's.

    python -m benchmarks.scenario_scores [--only sorting heavy] [--seeds 0 20] [KEY=VALUE ...]

To record a version, run this file with that version's Python and `--record FILE`.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from aci_ext.config import compose
from aci_ext.report.intervals import mean_interval
from aci_ext.resources import CONFIGS
from aci_ext.run import headless

Scores = dict[str, dict[str, list[float]]]  # scenario -> seed -> each episode's score

RELEASE = Path(__file__).with_name("release_scores.json")
MARGIN = 0.02
SCENARIOS = {
    path.stem: path
    for folder in ("scenarios", "study")
    for path in sorted((CONFIGS / folder).glob("*.yaml"))
}


def live(scenario: str, seed: int, overrides: Sequence[str]) -> list[float]:
    with tempfile.TemporaryDirectory() as out:
        keys = [f"scenario={SCENARIOS[scenario]}", f"seed={seed}", f"out={out}"]
        config = compose(["sim=abstract", "outputs.trace=false", *keys, *overrides])
        return [row["score"] for row in headless.run(config, progress=False, report=False)]


def compare(scenario: str, now: dict[str, list[float]], before: dict[str, list[float]]) -> str:
    pairs = [(fmean(before[seed]), fmean(now[seed])) for seed in now]
    change = mean_interval([new - old for old, new in pairs])
    old, new = map(fmean, zip(*pairs, strict=True))
    verdict = "yes" if change.value >= -MARGIN else "**no**"
    spread = f"{change.value:+.3f} ({change.low:+.3f} to {change.high:+.3f})"
    return f"| `{scenario}` | {old:.3f} | {new:.3f} | {spread} | {verdict} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("overrides", nargs="*", help="keys of `aci run`")
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, help="these scenarios")
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 20), metavar=("FIRST", "END"))
    parser.add_argument("--against", type=Path, default=RELEASE, help="the recorded scores")
    parser.add_argument("--record", type=Path, help="add the scores to this file; compare nothing")
    parser.add_argument("--curves", action="store_true", help="print each episode's mean too")
    given = parser.parse_args()
    seeds = [str(seed) for seed in range(*given.seeds)]
    if given.record:
        scores: Scores = json.loads(given.record.read_text()) if given.record.exists() else {}
        for name in given.only or SCENARIOS:
            lived = {seed: live(name, int(seed), given.overrides) for seed in seeds}
            scores[name] = scores.get(name, {}) | lived
            given.record.write_text(json.dumps(scores, separators=(",", ":")) + "\n")
        return
    before: Scores = json.loads(given.against.read_text())
    names = given.only or list(before)
    if missing := [name for name in names if not set(seeds) <= before.get(name, {}).keys()]:
        sys.exit(f"{given.against} lacks those seeds of {', '.join(missing)}.")
    print(f"| Scenario | Before | Now | Difference (95%) | Within {MARGIN}, or better |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for name in names:
        now = {seed: live(name, int(seed), given.overrides) for seed in seeds}
        print(compare(name, now, before[name]), flush=True)
        for label, side in (("before", before[name]), ("now", now)) if given.curves else ():
            episodes = zip(*(side[seed] for seed in seeds), strict=True)
            print(f"{label:>8}", *(f"{fmean(each):.2f}" for each in episodes))


if __name__ == "__main__":
    main()
