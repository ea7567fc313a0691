"""Lays out one pair of axes. Matplotlib takes a third of a second for each, and this far less."""

import math
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from aci_ext.report.ink import Dot, Mark, Point, Stroke, Words
from aci_ext.text import printable

# Distinguishable with the common forms of colour blindness.
PALETTE = ("#0b63b6", "#d9730d", "#0f8f6b", "#b8508f", "#56a9dd", "#8a6d00", "#6b5bd2", "#c43d3d")
MUTED = "#8a94a3"
SHARES = (-0.04, 1.04)

_GRID = "#e9ecf1"
_LETTER = 0.56  # the mean width of a letter, over the font's size
Range = tuple[float, float]
Values = Iterable[float | None]


@dataclass
class Plot:
    """Marks are given in the data's own units. A missing value is left out."""

    x_label: str
    y_label: str = ""
    x_range: Range | None = None
    y_range: Range | None = None
    counted: bool = False  # x takes whole numbers only
    lanes: Sequence[str] = ()  # in place of a y axis: the names of y = 0, 1, ..., from the top
    key: Mapping[str, str] = field(default_factory=dict)  # name -> colour
    _marks: list[Stroke | Dot] = field(default_factory=list)

    def line(
        self, xs: Values, ys: Values, colour: str, width: float = 1.5, opacity: float = 1.0
    ) -> None:
        if len(points := _points(xs, ys)) > 1:
            self._marks.append(Stroke(points, colour, width, opacity))
        elif points:
            self._marks.append(Dot(points[0], colour, 2.5))

    def guide(self, xs: Values, ys: Values) -> None:
        self._marks.append(Stroke(_points(xs, ys), MUTED, 1.2, dashed=True))

    def dots(self, xs: Values, ys: Values, colour: str, radius: float = 2.2) -> None:
        self._marks += [Dot(point, colour, radius) for point in _points(xs, ys)]

    def band(
        self, xs: Sequence[float], low: Values, high: Values, colour: str, opacity: float = 0.14
    ) -> None:
        if outline := _points(xs, low) + _points(xs, high)[::-1]:
            self._marks.append(Stroke(outline, colour, 0, opacity))

    def laid_out(self, size: Point, title: str, footnote: str) -> list[Mark]:
        width, height = size
        key, top = self._key(width)
        names = [label(name, 58, 2).split("\n") for name in self.lanes]
        longest = max((len(line) for name in names for line in name), default=0)
        left, right, bottom = max(46, 14 + longest * 8.5 * _LETTER), width - 14, height - 36
        points = [p for m in self._marks for p in ([m.at] if isinstance(m, Dot) else m.points)]
        x_range = self.x_range or _spanning([x for x, _ in points])
        y_range = self.y_range or _spanning([y for _, y in points])
        y_range = (len(names) - 0.4, -0.6) if names else y_range
        across, up = _scale(x_range, left, right), _scale(y_range, bottom, top)

        marks: list[Mark] = [
            Words((6, 14), label(title), 10, bold=True),
            Words((width - 4, height - 4), label(footnote), 7, "end", MUTED),
            Words(((left + right) / 2, height - 10), self.x_label, anchor="middle"),
            Words((12, (top + bottom) / 2), self.y_label, anchor="middle", upright=True),
            *key,
        ]
        for x in _ticks(x_range, whole=self.counted):
            marks.append(Stroke([(across(x), top), (across(x), bottom)], _GRID, 0.8))
            marks.append(Words((across(x), bottom + 12), f"{x:,.10g}", anchor="middle"))
        rows = enumerate(names) if names else ((y, [f"{y:.6g}"]) for y in _ticks(y_range))
        for y, lines in rows:
            marks.append(Stroke([(left, up(y)), (right, up(y))], _GRID, 0.8))
            for number, line in enumerate(lines):
                baseline = up(y) + 3 + 9.5 * (number - (len(lines) - 1) / 2)
                marks.append(Words((left - 5, baseline), line, 8.5, "end"))
        marks.append(Stroke([(left, top), (left, bottom), (right, bottom)], MUTED, 0.8))
        for mark in self._marks:
            if isinstance(mark, Dot):
                marks.append(replace(mark, at=(across(mark.at[0]), up(mark.at[1]))))
            else:
                marks.append(replace(mark, points=[(across(x), up(y)) for x, y in mark.points]))
        return marks

    def _key(self, width: float) -> tuple[list[Mark], float]:
        """Its marks, and where they end."""
        marks: list[Mark] = []
        x, y = 8.0, 28.0
        for name, colour in self.key.items():
            text = label(name, 76)
            length = 28 + len(text) * 8 * _LETTER
            x, y = (8, y + 11) if x > 8 and x + length > width else (x, y)
            marks += [Stroke([(x, y - 3), (x + 10, y - 3)], colour, 4), Words((x + 14, y), text, 8)]
            x += length
        return marks, y + 8 if marks else y - 4


def label(text: object, width: int = 60, lines: int = 1) -> str:
    """Text that fits a figure, without the control characters that SVG forbids."""
    return textwrap.fill(printable(str(text)), width, max_lines=lines, placeholder=" …")


def _points(xs: Values, ys: Values) -> list[Point]:
    pairs = zip(xs, ys, strict=True)
    return [(x, y) for x, y in pairs if x is not None and y is not None and math.isfinite(x + y)]


def _spanning(values: Sequence[float]) -> Range:
    low, high = min(values, default=0), max(values, default=1)
    margin = 0.04 * (high - low) if high - low > 1e-9 * (1 + abs(high)) else 0.5 + abs(high) / 100
    return low - margin, high + margin


def _scale(domain: Range, start: float, end: float) -> Callable[[float], float]:
    low, high = domain
    return lambda value: start + (value - low) * (end - start) / (high - low)


def _ticks(domain: Range, *, whole: bool = False) -> Iterator[float]:
    """At most eight round numbers."""
    low, high = domain
    power = 10.0 ** math.floor(math.log10((high - low) / 7))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= (high - low) / 7)
    step = max(step, 1) if whole else step
    return (n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1))
