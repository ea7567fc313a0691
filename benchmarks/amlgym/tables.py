"""The study's results, as Markdown. The domains that tuned nothing are summed apart."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from benchmarks.amlgym.frugality import CURVE
from benchmarks.amlgym.suite import Entry

Cell = int | None  # None: not run, or never reached


def tables(entries: Sequence[Entry], seconds: float) -> Iterator[str]:
    def quick(episode: dict[str, Any]) -> bool:
        return bool(episode["seconds"] <= seconds)

    yield from _table(
        entries,
        {
            "pyperplan": _of("pyperplan", _solved),
            "True operators": _of("true", lambda r: _solved(r["solving"])),
            "With acting timed": _of("true", lambda r: _solved(filter(quick, r["solving"]))),
            "Learned": _of("learned", lambda r: _solved(r["solving"])),
            "With no mistake": _of("learned", lambda r: _solved(filter(_flawless, r["solving"]))),
            "Actions learning": _of("learned", lambda r: _total(r["learning"], "actions")),
            "Failed solving": _of("learned", lambda r: _total(r["solving"], "failed")),
            "Learned with slips": _of("slipping", lambda r: _solved(r["solving"])),
            "Actions with slips": _of("slipping", lambda r: _total(r["learning"], "actions")),
        },
    )
    yield from _table(
        [entry for entry in entries if (entry.result("olam-needs") or {}).get("solved")],
        {
            "Problems that OLAM finished": _of("olam", lambda r: r["problems_finished"]),
            "Its actions in all": _of("olam", lambda r: r["actions"]),
            "Its model solves": _of("olam-needs", lambda r: len(r["solved"])),
            "OLAM needs": _of("olam-needs", lambda r: r["actions"]),
            "ACI needs": _of("learned", lambda r: r.get("to_match_olam")),
        },
    )
    curve = {
        f"After {n}": _of("learned", lambda r, at=at: r["curve"][at]) for at, n in enumerate(CURVE)
    }
    yield from _table(entries, curve, each=False)
    yield from _limits(entries)


def _of(part: str, read: Callable[..., Cell]) -> Callable[[Entry], Cell]:
    return lambda entry: None if (result := entry.result(part)) is None else read(result)


def _total(episodes: Iterable[dict[str, Any]], key: str) -> int:
    return sum(episode[key] for episode in episodes)


def _solved(episodes: Iterable[dict[str, Any]]) -> int:
    return _total(episodes, "solved")


def _flawless(episode: dict[str, Any]) -> bool:
    return not (episode["failed"] or episode["experiments"])


def _table(
    entries: Sequence[Entry], columns: dict[str, Callable[[Entry], Cell]], *, each: bool = True
) -> Iterator[str]:
    yield f"\n| Domain | {' | '.join(columns)} |\n| --- |{' ---: |' * len(columns)}"
    for title, tuning in (("Tuning", True), ("Held out", False)):
        rows = {
            e.name: [read(e) for read in columns.values()] for e in entries if e.tuning == tuning
        }
        for name, cells in rows.items() if each else ():
            yield f"| {name} | {' | '.join('–' if c is None else str(c) for c in cells)} |"
        if rows:
            sums = (
                "–" if None in column else f"**{sum(column)}**"
                for column in zip(*rows.values(), strict=True)
            )
            yield f"| **{title}, {len(rows)} domains** | {' | '.join(sums)} |"


def _limits(entries: Sequence[Entry]) -> Iterator[str]:
    parts = ("true", "learned", "slipping")
    memory = [(r["megabytes"], e.name) for e in entries for p in parts if (r := e.result(p))]
    if not any(entry.result("learned") for entry in entries):
        return
    yield "\n| Ticks, in CPU ms | p99 of all | Highest p99 of a domain | Longest |"
    yield "| --- | ---: | ---: | ---: |"
    for title, part, phase, first in (
        ("Learning", "learned", "learning", 0),
        ("Each domain's largest problem, with true operators", "true", "solving", -1),
        ("The largest that those solve, with learned rules", "learned", "solving", -1),
    ):
        ticks = {
            entry.name: [t for episode in result[phase][first:] for t in episode["ticks_ms"]]
            for entry in entries
            if (result := entry.result(part))
        }
        every = np.concatenate(list(ticks.values()))
        worst, name = max((np.percentile(each, 99), name) for name, each in ticks.items())
        usual = np.percentile(every, 99)
        yield f"| {title} | {usual:.0f} | {worst:.0f} ({name}) | {every.max():.0f} |"
    most, name = max(memory)
    yield f"\nThe most memory was {most:.0f} MB, in {name}."
