"""Figures that list estimates with their intervals, one to a line."""

from collections.abc import Sequence

from aci_ext.report.beliefs import STANDINGS, by_interest, gist, standing
from aci_ext.report.chart import Chart, room_for
from aci_ext.report.plot import MUTED, PALETTE, SHARES, Plot
from aci_ext.report.tables import Row

MAX_BELIEFS = 14


def beliefs_chart(beliefs: Sequence[Row], simulator: str) -> Chart:
    keys = ("text", "mean", "low", "high", "observations", "confident")
    rows: list[Row] = [
        {key: belief.get(key) for key in keys} | {"standing": standing(belief)}
        for belief in by_interest(beliefs)
    ]
    shown = rows[:MAX_BELIEFS]
    plot = Plot(
        "chance that it is true", x_range=SHARES, lanes=list(map(gist, shown)), key=STANDINGS
    )
    _estimates(plot, shown, "mean", [STANDINGS[row["standing"]] for row in shown])
    caption = (
        "Each belief's mean and 95% interval, from its own counts; near 0, it believes the "
        "opposite. It is confident only once no rival rule explains those counts as well."
    )
    if len(rows) > len(shown):
        caption += f" These are {len(shown)} of {len(rows)}; the table below has more."
    return Chart(
        "beliefs", "What it believes", caption, rows, plot, simulator, room_for(len(shown))
    )


def effects_chart(lines: Sequence[Row], simulator: str) -> Chart:
    """Lines of a study that share one unit: the gain in score."""
    keys = ("name", "scenario", "metric", "value", "low", "high", "verdict")
    rows = [{key: line[key] for key in keys} for line in lines]
    rows.sort(key=lambda row: -row["value"])
    names = [f"{row['name']} ({row['scenario']})" for row in rows]
    plot = Plot("score with the module, minus score without", lanes=names)
    plot.line((0, 0), (-0.6, len(rows) - 0.4), MUTED, 1)
    colours = [PALETTE[2] if r["low"] > 0 else PALETTE[7] if r["high"] < 0 else MUTED for r in rows]
    _estimates(plot, rows, "value", colours)
    caption = "Paired differences with 95% intervals. Green helps, red harms, grey is undecided."
    size = room_for(len(rows))
    return Chart("ablation", "What each module adds", caption, rows, plot, simulator, size)


def _estimates(plot: Plot, rows: Sequence[Row], key: str, colours: Sequence[str]) -> None:
    for lane, (row, colour) in enumerate(zip(rows, colours, strict=True)):
        plot.line((row["low"], row["high"]), (lane, lane), colour, 3, 0.45)
        plot.dots([row[key]], [lane], colour, 3)
