"""The figures that show how the mind regulated itself during a run."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import cycle
from typing import Any

import numpy as np

from aci_ext.report.chart import Chart, column
from aci_ext.report.digest import MAX_TICKS, Z_EDGES, Digest
from aci_ext.report.intervals import wilson_interval
from aci_ext.report.plot import MUTED, PALETTE, SHARES, Plot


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
_WEIGHTS = (
    "How much each measure of its own state counts in the reward that it gives itself. A weight "
    "rises while its measure misses the target."
)


def _lines(digest: Digest, key: str, simulator: str, name: str, title: str, caption: str) -> Chart:
    ticks = [tick for tick in digest.ticks if tick[key]]
    rows = [{"tick": tick["step"], "episode": tick["episode"], **tick[key]} for tick in ticks]
    plot = Plot("tick", key=dict(zip(ticks[0][key] if ticks else (), cycle(PALETTE))), counted=True)
    for series, colour in plot.key.items():
        plot.line(column(rows, "tick"), [row.get(series) for row in rows], colour, 1)
    return Chart(name, title, caption, rows, plot, simulator)


def _calibration(digest: Digest, simulator: str) -> Chart:
    rows = [
        {"confidence": total / count, "predictions": int(count)}
        | asdict(wilson_interval(hits, count))
        for count, total, hits in digest.calibration.tolist()
        if count
    ]
    plot = Plot("confidence", "share that came true", (0.47, 1.02), SHARES)
    plot.guide((0.5, 1), (0.5, 1))
    for row in rows:
        plot.line([row["confidence"]] * 2, (row["low"], row["high"]), PALETTE[0], opacity=0.4)
    plot.dots(column(rows, "confidence"), column(rows, "value"), PALETTE[0], 3)
    caption = "Predictions of outcomes, with 95% intervals. Calibrated ones lie on the dotted line."
    return Chart("calibration", "Calibration of predictions", caption, rows, plot, simulator)


def _reliability(digest: Digest, simulator: str) -> Chart:
    width = float(Z_EDGES[1] - Z_EDGES[0])
    total = int(digest.z_counts.sum())
    rows = [
        {"z": edge + width / 2, "count": count, "density": count / total / width}
        for edge, count in zip(Z_EDGES.tolist(), digest.z_counts.tolist(), strict=False)
        if total
    ]
    key = {"errors": PALETTE[4], "if calibrated": PALETTE[1]}
    plot = Plot("error, in predicted standard deviations", "density", key=key)
    edges = [row["z"] + side * width / 2 for row in rows for side in (-1, 1)]
    tops = np.repeat(column(rows, "density"), 2).tolist()
    plot.band(edges, [0] * len(edges), tops, PALETTE[4], 1)
    z = np.linspace(-4, 4, 81)
    plot.line(z.tolist(), (np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)).tolist(), PALETTE[1])
    caption = "The self-model's errors against the spread it predicted. End bins hold the tails."
    return Chart("reliability", "Reliability of self-prediction", caption, rows, plot, simulator)


def _retention(summary: Mapping[str, Any]) -> Chart:
    knowledge = summary["knowledge"]
    history: Sequence[Sequence[float]] = knowledge.get("retention_history") or []
    if not history and knowledge.get("retention_rate") is not None:
        history = [(knowledge["episodes_lived"], knowledge["retention_rate"])]
    rows = [{"life_episode": episode, "retention_rate": rate} for episode, rate in history]
    target = summary["config"]["memory"]["retention"]["target"]
    key, episodes = {"kept": PALETTE[2], "target": MUTED}, column(rows, "life_episode")
    plot = Plot("episode of the brain's life", "share kept", None, SHARES, counted=True, key=key)
    plot.guide(episodes, [target] * len(rows))
    plot.line(episodes, column(rows, "retention_rate"), PALETTE[2])
    caption = "The share of new experiences that went into long-term memory."
    return Chart("retention", "Retention rate", caption, rows, plot, summary["simulator"])


def _stability(digest: Digest, simulator: str) -> Chart:
    values = {tick["step"]: tick["lyapunov"] for tick in digest.ticks}
    flagged = dict(digest.excursions[:: 1 + len(digest.excursions) // MAX_TICKS])
    rows = [
        {"tick": step, "V": value, "excursion": int(step in flagged)}
        for step, value in sorted((values | flagged).items())
        if value is not None
    ]
    plot = Plot("tick", "V", counted=True)
    plot.line(column(rows, "tick"), column(rows, "V"), PALETTE[0], 0.9)
    plot.dots(flagged, flagged.values(), PALETTE[7], 1.5)
    caption = (
        "V adds up drift, volatility and band violation; lower is steadier. "
        f"Red dots mark the {len(digest.excursions)} ticks in which V had kept rising."
    )
    return Chart("stability", "Stability monitor", caption, rows, plot, simulator)
