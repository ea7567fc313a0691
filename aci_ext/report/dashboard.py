"""The figures that show how the mind regulated itself during a run."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from aci_ext.report.chart import MUTED, PALETTE, Chart, column, label
from aci_ext.report.digest import MAX_TICKS, Z_EDGES, Digest
from aci_ext.report.intervals import wilson_interval


def dashboard(digest: Digest, summary: Mapping[str, Any]) -> list[Chart]:
    """Those figures for which the run has data: a baseline agent has none."""
    simulator = summary["simulator"]
    charts = [
        _lines(digest, "levels", simulator, "neuromodulators", "Neuromodulators", _LEVELS),
        _lines(digest, "alpha", simulator, "adaptive_weights", "Adaptive weights", _WEIGHTS),
        _calibration(digest, simulator),
        _reliability(digest, simulator),
        _retention(summary),
        _stability(digest, simulator),
    ]
    return [chart for chart in charts if chart.rows]


_LEVELS = "Each transmitter's level. Histamine (HA) and orexin (ORX) fall to gate sleep."
_WEIGHTS = "The weights of the self-reward's terms, which adapt to hold each metric at its target."


def _lines(digest: Digest, key: str, simulator: str, name: str, title: str, caption: str) -> Chart:
    ticks = [tick for tick in digest.ticks if tick[key]]
    rows = [{"tick": tick["step"], "episode": tick["episode"], **tick[key]} for tick in ticks]

    def draw(axes: Axes) -> None:
        for series, colour in zip(ticks[0][key], cycle(PALETTE)):
            values = [row.get(series) for row in rows]
            axes.plot(column(rows, "tick"), np.array(values, float), color=colour, lw=1)
        names = [label(series) for series in ticks[0][key]]
        axes.legend(names, loc="center left", bbox_to_anchor=(1, 0.5), handlelength=1)
        axes.set_xlabel("tick")

    return Chart(name, title, caption, rows, draw, simulator)


def _calibration(digest: Digest, simulator: str) -> Chart:
    rows = [
        {"confidence": total / count, "predictions": int(count)}
        | asdict(wilson_interval(hits, count))
        for count, total, hits in digest.calibration.tolist()
        if count
    ]

    def draw(axes: Axes) -> None:
        confidence = column(rows, "confidence")
        axes.plot([0, 1], [0, 1], ":", color=MUTED)
        axes.vlines(confidence, column(rows, "low"), column(rows, "high"), PALETTE[0], alpha=0.4)
        axes.plot(confidence, column(rows, "value"), "o", color=PALETTE[0])
        axes.set(xlabel="confidence", ylabel="share that came true", ylim=(-0.04, 1.04))
        axes.set_xlim(min(0.5, *confidence) - 0.03, 1.02)

    caption = "Predictions of outcomes, with 95% intervals. Calibrated ones lie on the dotted line."
    return Chart("calibration", "Calibration of predictions", caption, rows, draw, simulator)


def _reliability(digest: Digest, simulator: str) -> Chart:
    width = float(Z_EDGES[1] - Z_EDGES[0])
    total = int(digest.z_counts.sum())
    rows = [
        {"z": edge + width / 2, "count": count, "density": count / total / width}
        for edge, count in zip(Z_EDGES.tolist(), digest.z_counts.tolist(), strict=False)
        if total
    ]

    def draw(axes: Axes) -> None:
        axes.stairs(column(rows, "density"), Z_EDGES, fill=True, color=PALETTE[4], label="errors")
        z = np.linspace(-4, 4, 81)
        axes.plot(z, np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi), color=PALETTE[1], label="N(0, 1)")
        axes.set(xlabel="error, in predicted standard deviations", ylabel="density")
        axes.legend(loc="upper right")

    caption = "The self-model's errors against the spread it predicted. End bins hold the tails."
    return Chart("reliability", "Reliability of self-prediction", caption, rows, draw, simulator)


def _retention(summary: Mapping[str, Any]) -> Chart:
    knowledge = summary["knowledge"]
    history: Sequence[Sequence[float]] = knowledge.get("retention_history") or []
    if not history and knowledge.get("retention_rate") is not None:
        history = [(knowledge["episodes_lived"], knowledge["retention_rate"])]
    rows = [{"life_episode": episode, "retention_rate": rate} for episode, rate in history]
    target = summary["config"]["memory"]["retention"]["target"]

    def draw(axes: Axes) -> None:
        axes.axhline(target, ls=":", color=MUTED, label="target")
        episodes, rates = column(rows, "life_episode"), column(rows, "retention_rate")
        axes.plot(episodes, rates, marker="o" if len(rows) < 50 else "", ms=3, color=PALETTE[2])
        axes.set(xlabel="episode of the brain's life", ylabel="share kept", ylim=(-0.04, 1.04))
        axes.locator_params(axis="x", integer=True, min_n_ticks=1)
        axes.legend(loc="lower right")

    caption = "The share of new experiences that went into long-term memory."
    return Chart("retention", "Retention rate", caption, rows, draw, summary["simulator"])


def _stability(digest: Digest, simulator: str) -> Chart:
    values = {tick["step"]: tick["lyapunov"] for tick in digest.ticks}
    flagged = dict(digest.excursions[:: 1 + len(digest.excursions) // MAX_TICKS])
    rows = [
        {"tick": step, "V": value, "excursion": int(step in flagged)}
        for step, value in sorted((values | flagged).items())
        if value is not None
    ]

    def draw(axes: Axes) -> None:
        axes.plot(column(rows, "tick"), column(rows, "V"), color=PALETTE[0], lw=0.9)
        axes.plot(list(flagged), list(flagged.values()), "o", ms=2.5, color=PALETTE[7])
        axes.set(xlabel="tick", ylabel="V")

    caption = (
        "V adds up drift, volatility and band violation; lower is steadier. "
        f"Red dots are flagged excursions ({len(digest.excursions)} in all)."
    )
    return Chart("stability", "Stability monitor", caption, rows, draw, simulator)
