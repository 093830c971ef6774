"""The geometry of the small charts that templates draw.

Across, positions are percentages, so a sketch fits any width while its text keeps its size.
Down, they are pixels.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from trackrecord.prose import percent
from trackrecord.render import wording
from trackrecord.render.drawing.charts import Chart, Line, Point, spread, x_ticks, y_ticks
from trackrecord.statistics.shares import Share


@dataclass(frozen=True)
class Frame:
    """A drawing's height, and the pixels that its labels need on either side."""

    height: int
    left: int
    right: int


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    low: float
    high: float
    point: Point


@dataclass(frozen=True)
class Stroke:
    line: Line
    dots: tuple[Dot, ...]
    label: str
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
    x_ticks: tuple[tuple[float, int], ...]
    y_ticks: tuple[tuple[float, str], ...]
    marks: tuple[float, ...]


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


@dataclass(frozen=True)
class Sparkline:
    """In a box of 100 by 28, from zero up to its own peak."""

    path: str
    area: str
    end: tuple[float, float]
    marks: tuple[float, ...]
    description: str


def sketch(chart: Chart, height: int) -> Sketch:
    ticks, xs = y_ticks(chart, 4), chart.xs
    low, high = ticks[0][0], ticks[-1][0]
    top, floor = 14, height - 24

    def down(value: float) -> float:
        return round(floor - (floor - top) * min(1, max(0, (value - low) / (high - low))), 1)

    labels = [_end_label(chart, line) for line in chart.lines]
    ends = spread([down(line.points[-1].y) for line in chart.lines], 14, 8, floor)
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
    inner = [x for x in x_ticks(xs, 5) if 22 <= _across(x, xs) <= 78]
    left = 14 + 7 * max(len(label) for _, label in ticks)
    return Sketch(
        Frame(height, left, 16 + 8 * max(map(wording.breadth, labels))),
        floor,
        strokes,
        tuple((_across(x, xs), x) for x in sorted({xs[0], *inner, xs[-1]})),
        tuple((down(value), label) for value, label in ticks),
        tuple(_across(mark.x, xs) for mark in chart.marks),
    )


def ranking(rows: Sequence[tuple[str, str, Share]]) -> Ranking:
    """Each row is a label, a colour and a share."""
    longest = max(share.high for *_, share in rows) or 1
    ranked = tuple(
        RankedShare(
            wording.shorten(label, 50),
            percent(share.value),
            colour,
            *(round(100 * max(x, 0) / longest, 1) for x in (share.value, share.low, share.high)),
        )
        for label, colour, share in rows
    )
    return Ranking(Frame(38 * len(rows) + 2, 0, 52), ranked)


def sparkline(shares: Sequence[Share], years: Sequence[int], marked: Sequence[int]) -> Sparkline:
    """`years` are the whole report's, so that the sparklines of a table line up."""
    peak = max(shares, key=lambda share: share.value)
    dots = [
        (_across(share.year, years), round(26 - 23 * share.value / (peak.value or 1), 1))
        for share in shares
    ]
    path = " ".join(f"{x},{y}" for x, y in dots)
    told = sorted({shares[0], peak, shares[-1]}, key=lambda share: share.year)
    return Sparkline(
        path,
        f"{dots[0][0]},26 {path} {dots[-1][0]},26",
        dots[-1],
        tuple(_across(year, years) for year in marked),
        ", ".join(f"{percent(share.value)} in {share.year}" for share in told),
    )


def _across(x: int, xs: Sequence[int]) -> float:
    return round(100 * (x - xs[0]) / (xs[-1] - xs[0]), 1) if len(xs) > 1 else 50.0


def _end_label(chart: Chart, line: Line) -> str:
    """A lone line needs no name, and gives its last value instead."""
    if len(chart.lines) == 1 and chart.percent:
        last = line.points[-1].y
        return f"{last:.0%}" if last >= 0.0995 else percent(last)  # as findings round
    if len(chart.lines) == 1:
        return wording.decimal(line.points[-1].y)
    return wording.shorten(line.label, 11)
