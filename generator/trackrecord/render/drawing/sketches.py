"""The geometry of the line charts and bars that templates draw.

Across, positions are percentages, so a sketch fits any width while its text keeps its size.
Down, they are pixels.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from trackrecord.prose import counted, percent
from trackrecord.render import wording
from trackrecord.render.drawing.charts import Chart, Line, Mark, Point, spread, x_ticks, y_ticks
from trackrecord.statistics.periods import middle
from trackrecord.statistics.shares import Share

_TALL = 260  # pixels, from which a chart has more ticks and fuller labels
_FILE_DRAWING = 520  # the least width between the margins in a download, as figures.html has it
_Row = tuple[str, str, str, tuple[float, float, float]]  # label, text, colour, value and interval


@dataclass(frozen=True)
class Frame:
    """A drawing's height, and the pixels that its labels need on either side."""

    height: int
    left: int
    right: int


class Dot(NamedTuple):
    x: float
    y: float
    low: float
    high: float
    point: Point


@dataclass(frozen=True)
class Stroke:
    line: Line
    dots: tuple[Dot, ...]
    label: Sequence[str]  # its lines of text
    label_x: float
    label_y: float

    @property
    def path(self) -> str:
        return " ".join(f"{dot.x},{dot.y}" for dot in self.dots)

    @property
    def band(self) -> str:
        upper = [f"{dot.x},{dot.high}" for dot in self.dots]
        return " ".join(upper + [f"{dot.x},{dot.low}" for dot in reversed(self.dots)])


@dataclass(frozen=True)
class Sketch:
    frame: Frame
    floor: int
    strokes: tuple[Stroke, ...]
    x_ticks: tuple[tuple[float, str], ...]
    y_ticks: tuple[tuple[float, str], ...]
    marks: tuple[tuple[float, str], ...]
    x_label: str
    uncut: "Sketch | None" = None  # for downloads, where a page has no room for whole labels


@dataclass(frozen=True)
class Bar:
    """A value in front of a band from zero. Lengths are percentages of the drawing's width."""

    label: str
    text: str
    colour: str
    length: float
    band: float
    hollow: bool


@dataclass(frozen=True)
class Bars:
    frame: Frame
    bars: tuple[Bar, ...]


@dataclass(frozen=True)
class RankedShare:
    """A share as a bar with its interval, all three in percent of the drawing's width."""

    label: str
    text: str
    colour: str
    length: float
    low: float
    high: float


@dataclass(frozen=True)
class Ranking:
    frame: Frame
    rows: tuple[RankedShare, ...]
    limits: tuple[tuple[float, str], ...] = ()  # dashed lines across the bars, labelled below
    uncut: "Ranking | None" = None


@dataclass(frozen=True)
class Sparkline:
    """In a box of 100 by 28, from zero up to its own peak."""

    path: str
    area: str
    end: tuple[float, float]
    marks: tuple[float, ...]
    description: str


def sketch(chart: Chart, height: int, letters: int = 12) -> Sketch:
    """`letters` is the room for a line's label, across."""
    ticks, xs = y_ticks(chart, 4 if height < _TALL else 5), chart.xs
    low, high = ticks[0][0], ticks[-1][0]
    top, floor = 14, height - (44 if chart.x_label else 24)

    def down(value: float) -> float:
        return round(floor - (floor - top) * min(1, max(0, (value - low) / (high - low))), 1)

    def mark_label(mark: Mark) -> str:
        """On a phone, a label takes up to 40% of the chart's width."""
        gaps = (abs(other.x - mark.x) for other in chart.marks if other is not mark)
        has_room = height >= _TALL and all(gap > 0.4 * (xs[-1] - xs[0]) for gap in gaps)
        return f"† {mark.label}" if has_room else "†"

    rows = 2 if height >= max(_TALL, 28 * len(chart.lines) + 40) else 1
    whole = [_end_label(chart, line) for line in chart.lines]
    labels = [wording.wrap(text, letters, rows) for text in whole]
    cut = any(" ".join(a).split() != b.split() for a, b in zip(labels, whole, strict=True))
    wider = sketch(chart, height, letters * 3 // 2) if cut else None
    room = 14 * max(map(len, labels))
    ends = spread([down(line.points[-1].y) for line in chart.lines], room, 8, floor)
    last = max(line.points[-1].x for line in chart.lines)
    strokes = tuple(
        Stroke(
            line,
            tuple(
                Dot(_across(p.x, xs), down(p.y), down(p.low), down(p.high), p) for p in line.points
            ),
            label,
            _across(last, xs),
            round(end, 1),
        )
        for line, label, end in zip(chart.lines, labels, ends, strict=True)
    )
    # Ticks within 22% of an end (chosen by eye) would touch the end's label on a phone.
    inner, names = [x for x in x_ticks(xs, 5) if 22 <= _across(x, xs) <= 78], dict(chart.x_names)
    if names:  # which are twice as wide as a year
        inner = [x for x in xs if 40 <= _across(x, xs) <= 60][:1]
    left = 14 + 7 * max(len(label) for _, label in ticks)
    return Sketch(
        Frame(height, left, 16 + 8 * max(wording.breadth(row) for each in labels for row in each)),
        floor,
        strokes,
        tuple((_across(x, xs), names.get(x, str(x))) for x in sorted({xs[0], *inner, xs[-1]})),
        tuple((down(value), label) for value, label in ticks),
        tuple((_across(each.x, xs), mark_label(each)) for each in chart.marks),
        chart.x_label,
        wider and (wider.uncut or wider),
    )


def ranking(rows: Sequence[tuple[str, str, Share]]) -> Ranking:
    """Each row is a label, a colour and a share."""
    bars = [(name, percent(s.value), colour, (s.value, s.low, s.high)) for name, colour, s in rows]
    return _ranking(bars, max(share.high for *_, share in rows) or 1, (), 52)


def counts(rows: Sequence[_Row], limits: Sequence[int]) -> Ranking:
    longest = max(1, *limits, *(values[2] for *_, values in rows))
    return _ranking(rows, longest, limits, 14 + 7 * max(len(text) for _, text, *_ in rows))


def _ranking(rows: Sequence[_Row], longest: float, limits: Sequence[int], right: int) -> Ranking:
    """With labels that fit a phone, and the whole ones kept for its download."""
    whole = tuple(
        RankedShare(label, text, colour, *(round(100 * max(x, 0) / longest, 1) for x in values))
        for label, text, colour, values in rows
    )
    short = tuple(replace(row, label=wording.shorten(row.label, 50)) for row in whole)
    lines = tuple((round(100 * limit / longest, 1), f"{limit:,}") for limit in limits if limit)
    frame = Frame(38 * len(rows) + (20 if lines else 2), 0, right)
    overhang = 7 * max(wording.breadth(row.label) for row in whole) - _FILE_DRAWING
    uncut = Ranking(replace(frame, right=max(right, overhang)), whole, lines)
    return Ranking(frame, short, lines, None if short == whole else uncut)


def sparkline(shares: Sequence[Share], years: Sequence[int], marked: Sequence[int]) -> Sparkline:
    """`years` are the whole report's, so that the sparklines of a table line up."""
    peak = max(shares, key=lambda share: share.value)
    dots = [
        (_across(middle(share.years), years), round(26 - 23 * share.value / (peak.value or 1), 1))
        for share in shares
    ]
    path = " ".join(f"{x},{y}" for x, y in dots)
    told = sorted({shares[0], peak, shares[-1]}, key=lambda share: share.year)
    return Sparkline(
        path,
        f"{dots[0][0]},26 {path} {dots[-1][0]},26",
        dots[-1],
        tuple(_across(year, years) for year in marked),
        ", ".join(f"{percent(share.value)} in {share.when}" for share in told),
    )


def _across(x: int, xs: Sequence[int]) -> float:
    return round(100 * (x - xs[0]) / (xs[-1] - xs[0]), 1) if len(xs) > 1 else 50.0


def _end_label(chart: Chart, line: Line) -> str:
    """A chart's only line is labelled with its last value, since it needs no name."""
    last = line.points[-1].y
    if len(chart.lines) > 1:
        return line.label
    if chart.percent:
        return f"{last:.0%}" if last >= 0.0995 else percent(last)  # as findings round
    places = 3 if max(abs(point.y) for point in line.points) < 0.1 else 2
    return counted(last) if isinstance(last, int) else wording.decimal(last, places)
