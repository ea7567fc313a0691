"""Learning curves with bands."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import cycle
from statistics import fmean

from aci_ext.report.chart import WIDE, Chart, column
from aci_ext.report.intervals import mean_interval, wilson_interval
from aci_ext.report.plot import MUTED, PALETTE, SHARES, Plot
from aci_ext.report.tables import Row

MAX_POINTS = 200


def judged_by_return(simulator: str) -> bool:
    """There the score says little: CliffWalking's is always 0."""
    return simulator == "gymnasium"


def return_curve(rows: Sequence[Row], simulator: str) -> Chart:
    curve = {"this run": mean_curve([column(rows, "reward")], shares=False)}
    return curves_chart("return_curve", "Return", curve, simulator, "return")


def steps_curve(rows: Sequence[Row], simulator: str) -> Chart:
    keys = ("episode", "steps", "failed_actions", "fewest_steps")
    data = [{key: row[key] for key in keys} for row in rows]
    key = {"steps": PALETTE[0], "of which failed": PALETTE[7], "fewest possible": MUTED}
    plot, episodes = _axes("steps", key), column(data, "episode")
    plot.guide(episodes, column(data, "fewest_steps"))
    plot.line(episodes, column(data, "failed_actions"), PALETTE[7])
    plot.line(episodes, column(data, "steps"), PALETTE[0])
    caption = "A step is any action but looking and speaking. Experiments and mistakes add to them."
    return Chart("steps_curve", "Steps taken", caption, data, plot, simulator, (WIDE, 2.6))


def run_curve(rows: Sequence[Row], simulator: str) -> Chart:
    scores = column(rows, "score")
    window = max(3, len(rows) // 10) | 1  # odd, so that it is centred
    data = [
        {"episode": row["episode"], "score": row["score"], "best_possible": row["best_possible"]}
        | _moving_mean(scores, index, window)
        for index, row in enumerate(rows)
    ]
    shown = data[:: 1 + len(data) // (2 * MAX_POINTS)]

    key = {"episode": PALETTE[1], f"mean of {window}": PALETTE[0], "best possible": MUTED}
    plot, episodes = _axes("score", key), column(shown, "episode")
    plot.guide(episodes, column(shown, "best_possible"))
    _band(plot, shown, PALETTE[0])
    plot.dots(episodes, column(shown, "score"), PALETTE[1])
    caption = (
        "The score is the share of the task that was done. The line is the mean of "
        f"the {window} episodes around each, with its 95% Wilson interval."
    )
    return Chart("learning_curve", "Learning curve", caption, data, plot, simulator, (WIDE, 3.1))


def mean_curve(runs: Sequence[Sequence[float]], *, shares: bool = True) -> list[dict[str, float]]:
    """Each episode's mean over runs. Long runs are averaged in blocks of episodes."""
    longest = max(map(len, runs))
    block = 1 + (longest - 1) // MAX_POINTS
    points = []
    for start in range(0, longest, block):
        scores = [fmean(run[start : start + block]) for run in runs if len(run) > start]
        point = {"episode": start + 1, "runs": len(scores), "value": scores[0]}
        if len(scores) > 1:
            estimate = mean_interval(scores)
            point |= asdict(estimate.within(0, 1) if shares else estimate)
        points.append(point)
    return points


def curves_chart(
    name: str,
    title: str,
    curves: Mapping[str, Sequence[Row]],
    simulator: str,
    measure: str = "score",
) -> Chart:
    """`curves` maps a group's name to its `mean_curve`."""
    plot = _axes(measure, dict(zip(curves, cycle(PALETTE))))
    for group, points in curves.items():
        _band(plot, points, plot.key[group])
    rows = [{"group": group, **point} for group, points in curves.items() for point in points]
    caption = f"Mean {measure} in each episode. Bands are 95% intervals over runs."
    return Chart(name, title, caption, rows, plot, simulator)


def _moving_mean(scores: Sequence[float], index: int, window: int) -> dict[str, float]:
    """As far ahead as behind, even at the ends, so that it neither leads nor lags."""
    reach = min(window // 2, index, len(scores) - 1 - index)
    near = scores[index - reach : index + reach + 1]
    return asdict(wilson_interval(sum(near), len(near)))


def _band(plot: Plot, points: Sequence[Row], colour: str) -> None:
    banded = [point for point in points if "low" in point]
    plot.band(column(banded, "episode"), column(banded, "low"), column(banded, "high"), colour)
    plot.line(column(points, "episode"), column(points, "value"), colour)


def _axes(measure: str, key: Mapping[str, str]) -> Plot:
    y_range = SHARES if measure == "score" else None
    return Plot("episode", measure, y_range=y_range, counted=True, key=key)
