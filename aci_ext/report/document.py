"""A report as data, and the one offline page that it becomes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from aci_ext.report.chart import Chart
from aci_ext.report.pictures import data_uri
from aci_ext.report.tables import Row


@dataclass
class Section:
    title: str
    text: str = ""
    charts: Sequence[Chart] = ()
    table: Sequence[Row] = ()
    folded: bool = False  # the table starts closed
    details: Sequence[Chart] = ()  # under the table, closed at first
    photos: Sequence[tuple[str, str]] = ()  # data URI, caption
    widget: str = ""  # "timeline" or "graph"
    data: Any = None  # the widget's


@dataclass
class Document:
    title: str
    simulator: str
    summary: Sequence[str]  # sentences
    tiles: Sequence[tuple[str, str]]  # a figure, and what it is
    sections: list[Section] = field(default_factory=list)
    points: Sequence[str] = ()  # listed under the summary
    warning: str = ""

    def write(self, path: Path) -> Path:
        environment = Environment(
            loader=FileSystemLoader(Path(__file__).parent / "assets"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        environment.policies["json.dumps_kwargs"] = {"sort_keys": False}
        environment.filters["svg"] = lambda chart: data_uri(chart.render("svg"), "image/svg+xml")
        page = environment.get_template("page.html").render(document=self)
        path.write_text(page, encoding="utf-8", errors="replace")
        return path

    def export_figures(self, folder: Path) -> None:
        """Each figure as SVG and PDF, with its data as CSV."""
        for section in self.sections:
            for chart in (*section.charts, *section.details):
                chart.export(folder)
