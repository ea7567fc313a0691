"""Strokes and words at fixed spots, and the two kinds of file that they become.

Units are points, from the top left corner.
"""

import io
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

Point = tuple[float, float]
INK = "#1c2430"


@dataclass(frozen=True)
class Stroke:
    points: Sequence[Point]
    colour: str
    width: float = 1.5  # with 0, the outline is filled instead
    opacity: float = 1.0
    dashed: bool = False


@dataclass(frozen=True)
class Dot:
    at: Point
    colour: str
    radius: float


@dataclass(frozen=True)
class Words:
    at: Point  # of the baseline
    text: str
    size: float = 9
    anchor: str = "start"  # or "middle", "end"
    colour: str = INK
    bold: bool = False
    upright: bool = False  # reads from below


Mark = Stroke | Dot | Words


def svg(marks: Sequence[Mark], size: Point) -> bytes:
    width, height = (f"{side:.0f}" for side in size)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif" '
        f'stroke-linejoin="round">{"".join(map(_element, marks))}</svg>'
    ).encode(errors="replace")


def _element(mark: Mark) -> str:
    if isinstance(mark, Stroke):
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in mark.points)
        paint = f'fill="none" stroke="{mark.colour}" stroke-width="{mark.width}"'
        paint = paint if mark.width else f'fill="{mark.colour}"'
        dashes = ' stroke-dasharray="2 3"' * mark.dashed
        return f'<polyline points="{points}" {paint} opacity="{mark.opacity}"{dashes}/>'
    x, y = (f"{value:.1f}" for value in mark.at)
    if isinstance(mark, Dot):
        return f'<circle cx="{x}" cy="{y}" r="{mark.radius}" fill="{mark.colour}"/>'
    style = ' font-weight="bold"' * mark.bold + f' transform="rotate(-90 {x} {y})"' * mark.upright
    return (
        f'<text x="{x}" y="{y}" font-size="{mark.size}" text-anchor="{mark.anchor}" '
        f'fill="{mark.colour}"{style}>{escape(mark.text)}</text>'
    )


def pdf(marks: Sequence[Mark], size: Point) -> bytes:
    import matplotlib  # a second to import, which a run's own report is spared
    from matplotlib.figure import Figure

    style = {"pdf.fonttype": 42, "text.parse_math": False, "text.usetex": False}
    with matplotlib.rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        # A name in a script that the font lacks is drawn as boxes; the CSV has it whole.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Figure(figsize=(size[0] / 72, size[1] / 72))
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, size[0]), ylim=(size[1], 0))
        axes.set_axis_off()
        for mark in marks:
            if isinstance(mark, Dot):
                axes.plot(*mark.at, "o", color=mark.colour, ms=2 * mark.radius, mew=0)
            elif isinstance(mark, Words):
                axes.text(
                    *mark.at, mark.text, size=mark.size, color=mark.colour, family="DejaVu Sans",
                    ha={"start": "left", "middle": "center", "end": "right"}[mark.anchor],
                    weight="bold" if mark.bold else "normal",
                    rotation=90 * mark.upright, rotation_mode="anchor",
                )  # fmt: skip
            else:
                ends: dict[str, Any] = {"solid_capstyle": "butt"} if mark.width else {}
                (axes.plot if mark.width else axes.fill)(
                    *zip(*mark.points, strict=True), color=mark.colour, lw=mark.width,
                    alpha=mark.opacity, ls=":" if mark.dashed else "-", **ends,
                )  # fmt: skip
        buffer = io.BytesIO()
        figure.savefig(buffer, format="pdf", metadata={"CreationDate": None})
    return buffer.getvalue()
