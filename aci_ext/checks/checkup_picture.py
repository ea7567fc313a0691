"""Draws a checked scenario: the scene, the robot's view, and a plan of reach and sight."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from aci_ext.checks.checkup import Checkup
from aci_ext.interfaces.geometry import Box
from aci_ext.world.scenario.model import Scenario

_MARGIN = 0.12
_NARROW = 0.07


def draw(scenario: Scenario, checkup: Checkup) -> Figure:
    figure = Figure(figsize=(15, 4.6), dpi=110, layout="compressed")
    scene, view, plan = figure.subplots(1, 3)
    for axes, image, title in (
        (scene, checkup.photograph, f"{scenario.name}, episode 1"),
        (view, checkup.frame.rgb, "What the robot's camera sees"),
    ):
        axes.imshow(image)
        axes.set_title(title, parse_math=False)
        axes.set_axis_off()
    _plan(plan, scenario, checkup)
    return figure


def _plan(axes: Axes, scenario: Scenario, checkup: Checkup) -> None:
    """X runs down the page and Y across it, as a camera that faces the robot has them."""
    x, y = scenario.scene.robot.base_pose[:2, 3]
    axes.add_patch(Circle((y, x), 0.08, color="0.85"))
    axes.text(y, x, "robot", ha="center", va="center", fontsize=8)
    for region in checkup.regions:
        _box(axes, region.extent, fill=False, edgecolor="0.3")
        _label(axes, region.name, region.extent)
    for number, box in enumerate(scenario.scene.obstacles):
        _box(axes, box, color="0.35", label=None if number else "obstacle")
    zones = dict.fromkeys(box for phase in scenario.phases for box in phase.keep_out)
    for number, box in enumerate(zones):
        _box(
            axes,
            box,
            fill=False,
            hatch="///",
            color="#b2182b",
            label=None if number else "keep out",
        )

    spots, reachable, visible = (
        np.concatenate([getattr(region, field) for region in checkup.regions])
        for field in ("spots", "reachable", "visible")
    )
    for chosen, label, colour, marker in (
        (reachable & visible, "in reach and sight", "#4393c3", "."),
        (~reachable, "out of reach", "#b2182b", "x"),
        (~visible, "out of sight", "#e08214", "+"),
    ):
        if chosen.any():
            axes.scatter(
                spots[chosen, 1], spots[chosen, 0], s=14, c=colour, marker=marker, label=label
            )
    points = np.vstack([spots[:, :2], (x, y)])
    low, high = points.min(axis=0) - _MARGIN, points.max(axis=0) + _MARGIN
    axes.set(xlim=(low[1], high[1]), ylim=(high[0], low[0]), aspect="equal")
    axes.set(xlabel="y (m)", ylabel="x (m)", title="From above")
    axes.figure.legend(loc="outside lower right", ncols=5, fontsize=8, frameon=False)


def _label(axes: Axes, name: str, box: Box) -> None:
    """In the box, or beside one that is too small for it."""
    x, y, _ = box.centre
    style: dict[str, object] = {}
    backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1}
    if box.high[1] - box.low[1] < _NARROW:
        x, style = box.high[0] + 0.015, {"va": "top", "rotation": 90}
    elif box.high[0] - box.low[0] < _NARROW:
        y, style = box.low[1] - 0.015, {"ha": "right"}
    axes.text(y, x, name, ha="center", va="center", fontsize=8, bbox=backing).update(style)


def _box(axes: Axes, box: Box, **style: object) -> None:
    (x0, y0, _), (x1, y1, _) = box.low, box.high
    axes.add_patch(Rectangle((y0, x0), y1 - y0, x1 - x0)).update(style)
