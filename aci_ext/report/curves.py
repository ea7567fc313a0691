"""Learning curves with bands."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import cycle
from statistics import fmean

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from aci_ext.report.chart import MUTED, PALETTE, Chart, column, label
from aci_ext.report.intervals import mean_interval, wilson_interval
from aci_ext.report.tables import Row

MAX_POINTS = 200


def judged_by_return(simulator: str) -> bool:
    """There the score says little: CliffWalking's is always 0."""
    return simulator == "gymnasium"


def return_curve(rows: Sequence[Row], simulator: str) -> Chart:
    curve = {"this run": mean_curve([column(rows, "reward")], shares=False)}
    return curves_chart("return_curve", "Return", curve, simulator, "return")


def run_curve(rows: Sequence[Row], simulator: str) -> Chart:
    scores = column(rows, "score")
    window = max(5, len(rows) // 10)
    data = [
        {"episode": row["episode"], "score": row["score"], "best_possible": row["best_possible"]}
        | _moving_mean(scores, index, window)
        for index, row in enumerate(rows)
    ]
    shown = data[:: 1 + len(data) // (2 * MAX_POINTS)]

    def draw(axes: Axes) -> None:
        episodes = column(shown, "episode")
        best = column(shown, "best_possible")
        axes.plot(episodes, best, ":", color=MUTED, label="best possible")
        axes.plot(episodes, column(shown, "score"), "o", ms=3, color=PALETTE[1], label="episode")
        _band(axes, shown, PALETTE[0], f"mean of {window}")
        axes.legend(loc="best")
        _label_axes(axes, "score")

    caption = (
        "The score is the share of the task that was done. The line is the mean of "
        f"the {window} nearest episodes, with its 95% Wilson interval."
    )
    return Chart("learning_curve", "Learning curve", caption, data, draw, simulator, (8.6, 3.1))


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

    def draw(axes: Axes) -> None:
        lines = [
            _band(axes, points, colour, group)
            for (group, points), colour in zip(curves.items(), cycle(PALETTE))
        ]
        # Explicit labels, as matplotlib would hide those that start with an underscore.
        axes.legend(lines, [label(group, 44, 2) for group in curves], loc="best")
        _label_axes(axes, measure)

    rows = [{"group": group, **point} for group, points in curves.items() for point in points]
    caption = f"Mean {measure} in each episode. Bands are 95% intervals over runs."
    return Chart(name, title, caption, rows, draw, simulator)


def _moving_mean(scores: Sequence[float], index: int, window: int) -> dict[str, float]:
    near = scores[max(0, index - window // 2) : index + (window + 1) // 2]
    return asdict(wilson_interval(sum(near), len(near)))


def _band(axes: Axes, points: Sequence[Row], colour: str, name: str) -> Line2D:
    banded = [point for point in points if "low" in point]
    low, high = column(banded, "low"), column(banded, "high")
    axes.fill_between(column(banded, "episode"), low, high, color=colour, alpha=0.14, lw=0)
    (line,) = axes.plot(
        column(points, "episode"),
        column(points, "value"),
        marker="o" if len(points) == 1 else "",
        color=colour,
        label=name,
    )
    return line


def _label_axes(axes: Axes, measure: str) -> None:
    axes.set(xlabel="episode", ylabel=measure)
    if measure == "score":
        axes.set_ylim(-0.04, 1.04)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
