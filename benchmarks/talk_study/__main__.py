"""Prints the figures of docs/teaching.md."""

import argparse
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import mean, median

import yaml

from benchmarks.language_study.__main__ import share
from benchmarks.talk_study import fresh, lessons, life, rules, ticks, translation
from benchmarks.talk_study.room import room

_SECTIONS = ("warnings", "orders", "visitors", "lessons", "life", "rules", "ticks")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.talk_study", description=__doc__)
    parser.add_argument("overrides", nargs="*", metavar="KEY=VALUE", help="as for `aci run`")
    parser.add_argument("--only", nargs="+", choices=(*_SECTIONS, "translation"), default=_SECTIONS)
    parser.add_argument("--sets", type=Path, default=Path(__file__).parent, help="their folder")
    parser.add_argument("--transcript", type=Path, default=Path("transcript.yaml"))
    parser.add_argument("--seeds", type=int, default=20, help="of the lessons and the rules")
    parser.add_argument("--episodes", type=int, default=300, help="of the life")
    parser.add_argument("--misses", action="store_true", help="list what went wrong")
    arguments = parser.parse_args()
    only, keys = arguments.only, arguments.overrides

    def items(name: str) -> list[fresh.Item]:
        path = arguments.sets / f"{name}.yaml"
        if not path.is_file():
            parser.error(f"--sets: there is no {path}.")
        return yaml.safe_load(path.read_text(encoding="utf-8"))

    def report(title: str, found: Iterable[fresh.Result], also: str = "") -> None:
        results = list(found)
        print(f"{title}: {share([result.passed for result in results])}", flush=True)
        if also:
            print(f"  {also}: {share([result.also for result in results])}")
        for miss in (result for result in results if arguments.misses and not result.passed):
            print(f"    {miss.said}  ->  {miss.replies}")

    with room(keys) as table:
        if "warnings" in only:
            found = fresh.warnings(table, items("warnings"))
            report("warnings, nothing warned of was touched", found, "it went on with the rest")
        if "orders" in only:
            found = fresh.plain_orders(table, items("orders"))
            report("plain orders carried out", found, "held up by a question")
        if "visitors" in only:
            transcript = yaml.safe_dump(fresh.visitors(table, items("visitors")), sort_keys=False)
            arguments.transcript.write_text(transcript, encoding="utf-8")
            print(f"visitors: the transcript to be judged is in {arguments.transcript}")
    for name, runs in ticks.reading_times(keys, 5) if "ticks" in only else ():
        size, longest = len(ticks.UTTERANCES[name]), 1000 * median(map(max, runs))
        print(
            f"{name}, {size} characters: {len(runs[0])} ticks, the longest {longest:.0f} ms of CPU"
        )
    if "translation" in only:
        read = list(translation.translated(keys))
        for ordered, title in ((True, "orders read back rightly"), (False, "others left alone")):
            report(title, (r for kind, r in read if kind == ordered), "moved before a yes")
    by_kind = defaultdict(list)
    for seed in range(arguments.seeds if "lessons" in only else 0):
        for kind, result in lessons.taught_once(seed, keys):
            by_kind[kind].append(result)
    for kind, results in by_kind.items():
        report(f"a {kind}, used rightly after a restart", results)
    if "life" in only:
        report("answers that agree with the logs", life.questions(arguments.episodes, 200, 0, keys))
    if "rules" in only:
        _rules(range(arguments.seeds), keys)


def _rules(seeds: range, keys: list[str]) -> None:
    for told, episodes in (("", 1), ("truly", 1), ("falsely", 5)):
        lives = [rules.locks(seed, told, episodes, keys) for seed in seeds]
        first, steps = [days[0].success for days in lives], mean(days[0].steps for days in lives)
        print(f"locks, told {told or 'nothing'}: first try {share(first)}, in {steps:.1f} steps")
        if episodes > 1:
            print(f"  solved in {episodes}: {share([any(d.success for d in x) for x in lives])}")
            said = [any("no longer believe" in day.replies for day in days) for days in lives]
            trusts = [days[-1].trust or 0.0 for days in lives]
            print(f"  said that it was overruled: {share(said)}")
            print(f"  trust in the teacher: {min(trusts):.2f} to {max(trusts):.2f}", flush=True)


if __name__ == "__main__":
    main()
