"""A life of several tasks: what was kept, what was lost, and what was carried forward."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from aci_ext.report.chart import column
from aci_ext.report.document import Section
from aci_ext.report.tables import Row

START, END = 5, 10  # episodes that stand for the beginning of a visit, and for its end
_WINDOW, _LEARNED = 4, 0.9
_LOST = 0.1  # of the score


@dataclass(frozen=True)
class Visit:
    task: str
    first: int  # episode
    scores: Sequence[float]
    loss: float | None  # from the end of the task's last visit; None on the first


def episodes_to_learn(scores: Sequence[float]) -> int:
    """Those before the first four in a row with a mean of 0.9; all, if there are no such four."""
    starts = range(len(scores) - _WINDOW + 1)
    return next((n for n in starts if fmean(scores[n : n + _WINDOW]) >= _LEARNED), len(scores))


def visits(rows: Sequence[Row], tasks: Sequence[Sequence[Any]]) -> list[Visit]:
    """`tasks` has each phase's first episode and its task."""
    turns = [turn for n, turn in enumerate(tasks) if not n or turn[1] != tasks[n - 1][1]]
    scores, found, left_at = column(rows, "score"), [], dict[str, float]()
    for (first, task), (end, _) in zip(turns, [*turns[1:], (len(rows) + 1, "")], strict=False):
        if task and (own := scores[first - 1 : end - 1]):
            loss = left_at[task] - fmean(own[:START]) if task in left_at else None
            found.append(Visit(task, first, own, loss))
            left_at[task] = fmean(own[-END:])
    return found


def life_sections(rows: Sequence[Row], summary: Mapping[str, Any]) -> list[Section]:
    """None unless the scenario names its tasks, and more than one was met."""
    lived = visits(rows, summary.get("tasks", ()))
    if len(lived) < 2:
        return []
    losses = [visit.loss for visit in lived if visit.loss is not None]
    text = f"It met {len(lived) - len(losses)} tasks"
    if losses:
        text += (
            f", and came back to one {len(losses)} times. The mean loss, from the last {END} "
            f"episodes of a visit to the first {START} of the next, was {fmean(losses):.3f}"
        )
    text += f". A task is learned once {_WINDOW} episodes in a row average {_LEARNED}."
    schemas = summary["knowledge"].get("carried", ())
    return [
        Section("Kept and lost", text, table=list(map(_row, lived))),
        Section(
            "Carried forward",
            "The forms that its rules have taken, which it now expects first of a new task.",
            table=[{"rules go by": each["text"], "contexts": each["count"]} for each in schemas],
        ),
    ]


def _row(visit: Visit) -> Row:
    needed = episodes_to_learn(visit.scores)
    if visit.loss is not None:
        verdict = f"lost {visit.loss:.2f}" if visit.loss > _LOST else "kept"
    else:
        verdict = f"learned after {needed}" if needed < len(visit.scores) else "not learned"
    return {
        "task": visit.task,
        "episodes": f"{visit.first} to {visit.first + len(visit.scores) - 1}",
        f"first {START}": f"{fmean(visit.scores[:START]):.2f}",
        f"last {END}": f"{fmean(visit.scores[-END:]):.2f}",
        "verdict": verdict,
    }
