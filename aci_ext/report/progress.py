"""Whether a run learned, and when, in words. They describe one run, and prove nothing."""

from collections.abc import Sequence
from statistics import fmean, variance

from aci_ext.report.chart import column
from aci_ext.report.tables import Row

_MASTERED, _LOST = 3, 2  # episodes in a row that are fully right, and that are not
_TOLD = 3  # spells


def span(rows: Sequence[Row]) -> int:
    """How many episodes stand for a run's beginning and for its end."""
    return len(rows) if len(rows) < 4 else max(2, len(rows) // 4)


def did_it_learn(rows: Sequence[Row], *, by_return: bool) -> str:
    if len(rows) < 4:
        return "That is too few episodes to tell whether it learned."
    name, values = (
        ("return", column(rows, "reward")) if by_return else ("score", column(rows, "score"))
    )
    count = span(rows)
    early, late = values[:count], values[-count:]
    change = (
        f"mean {name} was {fmean(early):.2f} over the first {count} episodes and "
        f"{fmean(late):.2f} over the last {count}."
    )
    spells = [] if by_return else mastery(column(rows, "success"))
    if spells == [(1, len(rows))]:
        return f"It was right from the start: {_right(rows)}.{_fumbles(rows)}"
    if spells and spells[-1][1] == len(rows):
        start = spells[-1][0]
        if start <= len(rows) - count + 1 or fmean(late) > fmean(early):
            since = f"by episode {start}: from then on, {_right(rows[start - 1 :])}."
            return f"It learned the task {since}{_earlier(spells[:-1])} Its {change}"
    gain = fmean(late) - fmean(early)
    if gain > 2 * ((variance(early) + variance(late)) / count) ** 0.5 + 1e-9:
        goal = fmean(early) + 0.9 * gain
        when = next(n for n in range(len(rows)) if fmean(values[n : n + count]) >= goal) + 1
        return f"It improved, mostly by episode {when}: its {change}{_earlier(spells)}"
    return f"It shows no lasting gain: its {change}{_earlier(spells)}"


def mastery(successes: Sequence[int]) -> list[tuple[int, int]]:
    """The first and last episode of each spell in which it had the task."""
    spells, start = [], None
    for index in range(len(successes)):
        if start is None and sum(successes[index : index + _MASTERED]) == _MASTERED:
            start = index + 1
        elif start and list(successes[index : index + _LOST]) == [0] * _LOST:
            spells.append((start, index))
            start = None
    return spells + ([(start, len(successes))] if start else [])


def _right(rows: Sequence[Row]) -> str:
    return f"{sum(column(rows, 'success'))} of {len(rows)} episodes were fully right"


def _earlier(spells: Sequence[tuple[int, int]]) -> str:
    listed = ", ".join(f"{first} to {last}" for first, last in spells[:_TOLD])
    more = f" and in {len(spells) - _TOLD} more spells" * (len(spells) > _TOLD)
    return f" It also did well in episodes {listed}{more}, until its score fell." if spells else ""


def _fumbles(rows: Sequence[Row]) -> str:
    failures, count = column(rows, "failed_actions"), span(rows)
    early, late = fmean(failures[:count]), fmean(failures[-count:])
    if early <= late:
        return ""
    return (
        f" What it learned shows in its failed actions, which fell from {early:.1f} an episode "
        f"over the first {count} to {late:.1f} over the last {count}."
    )
