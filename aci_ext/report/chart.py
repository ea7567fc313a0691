"""A figure with its data, and the forms that it is saved in."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from aci_ext.report import ink
from aci_ext.report.plot import Plot
from aci_ext.report.tables import Row
from aci_ext.spreadsheet import write_csv

WIDE = 8.6  # inches


@dataclass(frozen=True)
class Chart:
    name: str  # of its files
    title: str
    caption: str
    rows: Sequence[Row]
    plot: Plot
    simulator: str
    size: tuple[float, float] = (5.6, 3.1)  # inches

    def render(self, file_format: str) -> bytes:
        size = 72 * self.size[0], 72 * self.size[1]
        marks = self.plot.laid_out(size, self.title, f"simulator: {self.simulator}")
        return {"svg": ink.svg, "pdf": ink.pdf}[file_format](marks, size)

    def export(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for file_format in ("svg", "pdf"):
            (folder / f"{self.name}.{file_format}").write_bytes(self.render(file_format))
        rows = [{**row, "simulator": row.get("simulator", self.simulator)} for row in self.rows]
        write_csv(folder / f"{self.name}.csv", rows)


def column(rows: Sequence[Row], key: str) -> list[Any]:
    return [row[key] for row in rows]


def room_for(lanes: int) -> tuple[float, float]:
    return WIDE, 1.15 + 0.29 * lanes
