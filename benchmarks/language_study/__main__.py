"""Prints the figures of docs/language.md."""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy import stats

from aci_ext.config import compose
from benchmarks.language_study import orders
from benchmarks.language_study.promises import errands

_SETS = {"first set": "orders.yaml", "second set": "second.yaml"}
_SECTIONS = ("orders", "typos", "outside", "errands")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.language_study", description=__doc__)
    parser.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help="as for `aci run`")
    parser.add_argument("--data", type=Path, help="the folder of outside data: see the docs")
    parser.add_argument("--only", nargs="+", choices=_SECTIONS, default=_SECTIONS)
    parser.add_argument("--seeds", type=int, default=20, help="runs of `errands`")
    parser.add_argument("--draws", type=int, default=3, help="misspelt versions of each order")
    parser.add_argument("--misses", action="store_true", help="list what went wrong")
    arguments = parser.parse_args()
    if arguments.seeds < 1:
        parser.error("--seeds must be at least 1.")
    if arguments.data and not (arguments.data / "misspellings.tsv").is_file():
        parser.error(f"--data: there is no misspellings.tsv in {arguments.data}.")
    if not arguments.data:
        print("With no --data, human misspellings and out-of-scope orders are left out.")
    _orders(arguments)
    if "errands" in arguments.only:
        _errands(arguments)


def _orders(arguments: argparse.Namespace) -> None:
    config, data = compose(["device=cpu", *arguments.overrides]), arguments.data

    def report(title: str, found: Iterable[orders.Result]) -> None:
        results = list(found)
        strayed = sum(result.strayed for result in results)
        print(f"{title}: {share([r.passed for r in results])}; wrong motion in {strayed}")
        for miss in (r for r in results if arguments.misses and not r.passed):
            print(f"  {'MOVED ' * miss.strayed}{miss.said}  ->  {' '.join(miss.replies)}")

    typos: dict[str, Callable[[str, np.random.Generator], str | None]] = {}
    if "typos" in arguments.only:
        typos["key slips"] = orders.key_slip
    if data and typos:
        typos["human misspellings"] = orders.human_typos(data / "misspellings.tsv")
    for title, name in _SETS.items():
        path = Path(__file__).with_name(name)
        if "orders" in arguments.only:
            report(title, orders.in_scope(config, path))
        for kind, typo in typos.items():
            report(f"{title}, {kind}", orders.in_scope(config, path, typo, arguments.draws))
    if data and "outside" in arguments.only:
        report("out of scope, answered with no motion", orders.out_of_scope(config, data))
        report("SVAMP equations", orders.sums(data))


def _errands(arguments: argparse.Namespace) -> None:
    keys = ["sim=abstract", "device=cpu", "outputs.trace=false", *arguments.overrides]
    with TemporaryDirectory() as folder:
        results = [errands(Path(folder, str(n)), n, keys) for n in range(arguments.seeds)]
    print(f"errands, kept when due: {share([x for kept, _ in results for x in kept])}")
    print(f"errands, still when not: {share([x for _, still in results for x in still])}")


def share(passed: list[bool]) -> str:
    low, high = stats.binomtest(sum(passed), len(passed)).proportion_ci(method="wilson")
    return f"{sum(passed)}/{len(passed)} = {np.mean(passed):.1%} ({low:.1%} to {high:.1%})"


if __name__ == "__main__":
    main()
