"""Whether a run learned, and when, in words. They describe one run, and prove nothing."""

from collections.abc import Sequence
from statistics import fmean, variance

from aci_ext.report.chart import column
from aci_ext.report.tables import Row

_MASTERED, _LOST = 3, 2  # episodes in a row that are fully right, and that are not
_TOLD = 5  # recoveries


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
        return f"It reached the goal from the start: {_right(rows)}.{_economy(rows)}"
    if sum(last + 1 - first for first, last in spells) >= max(_MASTERED, len(rows) / 5):  # not luck
        (first, last), *later = spells
        opening = f"It learned the task by episode {first}" if first > 1 else "It began rightly"
        until = "from then on" if last == len(rows) else f"from then to episode {last}"
        story = f"{opening}: {until}, {_right(rows[first - 1 : last])}."
        return f"{story}{_recoveries(later, spells[-1][1], len(rows))} Its {change}{_economy(rows)}"
    gain = fmean(late) - fmean(early)
    if gain > 2 * ((variance(early) + variance(late)) / count) ** 0.5 + 1e-9:
        goal = fmean(early) + 0.9 * gain
        when = next(n for n in range(len(rows)) if fmean(values[n : n + count]) >= goal) + 1
        return f"It improved, mostly by episode {when}: its {change}"
    return f"It shows no clear gain: its {change}"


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


def _recoveries(later: Sequence[tuple[int, int]], last: int, episodes: int) -> str:
    text = ""
    if later:
        starts = ", ".join(str(first) for first, _ in later[:_TOLD]) + ", …" * (len(later) > _TOLD)
        times, by = (f" {len(later)} times", "episodes") if later[1:] else ("", "episode")
        text = f" Its score then fell{times}, and it had recovered by {by} {starts}."
    if last < episodes:
        text += f" After episode {last} its score fell, and did not recover."
    return text


def _economy(rows: Sequence[Row]) -> str:
    """Where it experiments until it succeeds, what it learns shows in the number of steps."""
    count = span(rows)
    if not takes_plans(rows):
        return ""
    fewest = column(rows[-count:], "fewest_steps")
    # With no known fewest, episodes may differ in size, and only the failures can be compared.
    key = "failed_actions" if None in fewest else "steps"
    early, late = (fmean(column(part, key)) for part in (rows[:count], rows[-count:]))
    floor = "" if None in fewest else f", where {fmean(fewest):.1f} would do"
    return (
        f" It had {early:.1f} {key.replace('_', ' ')} an episode over the first {count}, and "
        f"{late:.1f} over the last {count}{floor}."
    )


def takes_plans(rows: Sequence[Row]) -> bool:
    """Whether its episodes need more steps than there are things to move."""
    if not rows or any(row.get("steps") is None for row in rows):
        return False
    return rows[0]["simulator"] == "pddl" or any(
        (row["fewest_steps"] or 0) > row["moved"] for row in rows if row["success"]
    )
