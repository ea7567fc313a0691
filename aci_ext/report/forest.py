"""Figures that list estimates with their intervals, one to a line."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from aci_ext.report.chart import MUTED, PALETTE, Chart, column, label
from aci_ext.report.tables import Row

MAX_BELIEFS = 14


def beliefs_chart(beliefs: Sequence[Row], simulator: str) -> Chart:
    keys = ("text", "mean", "low", "high", "observations", "confident")
    rows = [{key: belief.get(key) for key in keys} for belief in beliefs]
    shown = rows[:MAX_BELIEFS]

    def draw(axes: Axes) -> None:
        colours = [PALETTE[0] if row["confident"] else MUTED for row in shown]
        _forest(axes, column(shown, "text"), column(shown, "mean"), shown, colours)
        axes.set(xlim=(-0.02, 1.02), xlabel="probability")

    caption = "Each belief's mean and 95% interval. Blue ones are held with confidence."
    if len(rows) > len(shown):
        caption += f" These are the first {len(shown)} of {len(rows)}; aci inspect lists them all."
    return Chart("beliefs", "What it believes", caption, rows, draw, simulator, _size(shown))


def effects_chart(lines: Sequence[Row], simulator: str) -> Chart:
    """Lines of a study that share one unit: the gain in score."""
    keys = ("name", "scenario", "metric", "value", "low", "high", "verdict")
    rows = [{key: line[key] for key in keys} for line in lines]
    rows.sort(key=lambda row: -row["value"])

    def draw(axes: Axes) -> None:
        names = [f"{row['name']} ({row['scenario']})" for row in rows]
        colours = [
            PALETTE[2] if row["low"] > 0 else PALETTE[7] if row["high"] < 0 else MUTED
            for row in rows
        ]
        axes.axvline(0, color=MUTED, lw=1)
        _forest(axes, names, column(rows, "value"), rows, colours)
        axes.set_xlabel("score with the module, minus score without")

    caption = "Paired differences with 95% intervals. Green helps, red harms, grey is undecided."
    return Chart("ablation", "What each module adds", caption, rows, draw, simulator, _size(rows))


def _forest(
    axes: Axes,
    names: Sequence[str],
    values: Sequence[float],
    rows: Sequence[Row],
    colours: Sequence[str],
) -> None:
    positions = range(len(rows))
    low, high = column(rows, "low"), column(rows, "high")
    axes.hlines(positions, low, high, colors=list(colours), lw=3, alpha=0.45)
    axes.scatter(values, positions, c=list(colours), s=26, zorder=3)
    axes.set_yticks(positions, [label(name, 62, 2) for name in names], size=8.5)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)


def _size(rows: Sequence[Row]) -> tuple[float, float]:
    return 8.6, 1.15 + 0.29 * len(rows)
