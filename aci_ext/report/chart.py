"""A figure with its data, and the forms that it is saved in."""

import io
import textwrap
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from aci_ext.report.tables import Row
from aci_ext.spreadsheet import write_csv
from aci_ext.text import printable

# Distinguishable with the common forms of colour blindness.
PALETTE = ("#0b63b6", "#d9730d", "#0f8f6b", "#b8508f", "#56a9dd", "#8a6d00", "#6b5bd2", "#c43d3d")
MUTED = "#8a94a3"

_STYLE: Any = {
    "axes.edgecolor": MUTED,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans"],
    "grid.color": "#e9ecf1",
    "legend.fontsize": 8,
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "svg.hashsalt": "aci",
    "text.parse_math": False,  # a dollar sign in a name is a dollar sign
    "text.usetex": False,
}


@dataclass(frozen=True)
class Chart:
    name: str  # of its files
    title: str
    caption: str
    rows: Sequence[Row]
    draw: Callable[[Axes], None]
    simulator: str
    size: tuple[float, float] = (5.6, 3.1)  # inches

    def render(self, file_format: str) -> bytes:
        with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
            # A name in a script that the font lacks is drawn as boxes; the CSV has it whole.
            warnings.filterwarnings("ignore", "Glyph .* missing from")
            figure = Figure(figsize=self.size, layout="tight")
            axes = figure.add_subplot()
            self.draw(axes)
            figure.suptitle(label(self.title), x=0.012, ha="left", size=10, weight="bold")
            figure.text(
                0.99, 0.012, label(f"simulator: {self.simulator}"), ha="right", size=7, color=MUTED
            )
            buffer = io.BytesIO()
            undated = {"svg": "Date", "pdf": "CreationDate"}[file_format]
            figure.savefig(buffer, format=file_format, metadata={undated: None})
        return buffer.getvalue()

    def export(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for file_format in ("svg", "pdf"):
            (folder / f"{self.name}.{file_format}").write_bytes(self.render(file_format))
        rows = [{**row, "simulator": row.get("simulator", self.simulator)} for row in self.rows]
        write_csv(folder / f"{self.name}.csv", rows)


def label(text: object, width: int = 60, lines: int = 1) -> str:
    """Text that fits a figure, without the control characters that SVG forbids."""
    return textwrap.fill(printable(str(text)), width, max_lines=lines, placeholder=" …")


def column(rows: Sequence[Row], key: str) -> list[Any]:
    return [row[key] for row in rows]
