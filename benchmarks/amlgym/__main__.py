"""Learn each of AMLGym's domains by acting, then solve its other problems.

    pip install --no-deps --target DATA amlgym==1.0.13
    python -m venv PEERS && PEERS/bin/pip install pyperplan==2.1 olam==1.0.3
    python -m benchmarks.amlgym DATA WORK [KEY=VALUE ...] --peers PEERS/bin/python

WORK keeps the scrambled domains and each finished part, so a second run does only what is missing.
results.csv and results_beside_olam.csv, beside this file, have the published run (seed 0).

Names are scrambled, as is the order of objects, facts, predicates and actions. Every third domain
is for tuning. The wheel has no problems for driverlog, grid, hanoi and zenotravel, so they are
generated. Seven of visitall's learning problems are empty files. One solving problem each of
grippers and matchingbw is also a learning problem, here with other names. Limits are in CPU time,
so counts vary a little between runs.

pyperplan   Greedy best-first search with the FF heuristic, for 2 s a problem, grounding included.
true        ACI is given the true operators, designs no experiments, and must reach the goal by
            acting, within 500 actions and 6 s. It may think for 2 s: every tick counts but those
            that go straight from one action to the next. "With acting timed" counts those too.
learned     A blank brain takes the learning problems in order, and repeats those that taught it.
            It stops at 1,000 actions, after three episodes with no experiment or failure, or after
            75 s (30 s an episode). Then it tries each problem that the true operators solved,
            under the same limits. It may go on learning within a problem, but keeps nothing.
            "With no mistake" counts those with no failed action and no experiment.
slipping    The same, when one action in ten fails at random, in learning and in solving.
olam        OLAM at its defaults on the learning problems, for 30 s a domain. It finishes none in
            seven domains, and in childsnack it stops on an assertion.
olam-needs  Both learners' models are recorded after each action, and judged frozen: ACI's search
            makes one plan in 2 s, which must work. "Needs" is the actions, failed ones included,
            after which a model solves every problem that OLAM's last one solves. OLAM only
            explores, while ACI also pursues each problem's goal.
"""

import argparse
import multiprocessing
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmarks.amlgym import agent, frugality, peers
from benchmarks.amlgym.suite import Entry, open_suite
from benchmarks.amlgym.tables import tables

PARTS = ("pyperplan", "olam", "true", "olam-needs", "learned", "slipping")  # in the order needed
SLIPS = 0.1


def work_of(part: str, entry: Entry, given: argparse.Namespace) -> Callable[[], Any] | None:
    """None if the part cannot be run."""
    trial = agent.Trial(entry, given.seconds, given.overrides, SLIPS * (part == "slipping"))
    match part:
        case "pyperplan" if given.peers:
            return partial(peers.pyperplan, entry, given.peers, given.seconds)
        case "olam" if given.peers:
            return partial(peers.olam, entry, given.peers, given.olam_seconds)
        case "true":
            return partial(agent.given_truth, trial)
        case "olam-needs" if (entry.result("olam") or {}).get("problems_finished"):
            return partial(frugality.olam_needs, trial)
        case "learned":
            return partial(frugality.learned, trial)
        case "slipping":
            return partial(frugality.learned, trial)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("overrides", nargs="*", metavar="KEY=VALUE")
    parser.add_argument("--peers", type=lambda text: Path(text).absolute(), metavar="PYTHON")
    parser.add_argument("--only", nargs="+", metavar="DOMAIN", help="or `tuning`, or `held-out`")
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=PARTS)
    parser.add_argument("--again", action="store_true", help="repeat those parts")
    parser.add_argument("--seconds", type=float, default=2.0, help="of CPU, for each problem")
    parser.add_argument("--olam-seconds", type=float, default=30.0, help="for each domain")
    given = parser.parse_args()
    entries = [
        entry
        for entry in open_suite(given.data, given.work)
        if not given.only or {entry.name, "tuning" if entry.tuning else "held-out"} & {*given.only}
    ]
    import_module("torch")  # once, and not in the first tick of each process
    for entry in entries:
        for part in (part for part in PARTS if part in given.parts):
            if (given.again or entry.result(part) is None) and (
                work := work_of(part, entry, given)
            ):
                print(entry.name, part, file=sys.stderr)
                # A process for each, so that its peak memory is its own.
                with multiprocessing.get_context("fork").Pool(1) as pool:
                    entry.keep(part, pool.apply(work))
    print(*tables(entries, given.seconds), sep="\n")


if __name__ == "__main__":
    main()
