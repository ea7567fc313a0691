"""Learn each of AMLGym's domains by acting, then solve its other problems.

    pip install --no-deps --target DATA amlgym==1.0.13
    python -m venv PEERS && PEERS/bin/pip install pyperplan==2.1 olam==1.0.3
    python -m benchmarks.amlgym DATA WORK [KEY=VALUE ...] --peers PEERS/bin/python

WORK keeps the scrambled domains and each finished part, so a second run does only what is missing.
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
