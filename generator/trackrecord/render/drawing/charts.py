"""What a line chart shows, and its axes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Point:
    x: int
    y: float
    low: float
    high: float
    hollow: bool = False  # less certain: a thin year, a shaky topic, a gap within chance
    ringed: bool = False  # the one that the page is about


@dataclass(frozen=True)
class Line:
    """`colour` names a CSS variable. A `baseline` is dashed, and has no dots."""

    label: str
    colour: str
    points: tuple[Point, ...]
    baseline: bool = False

    @property
    def banded(self) -> bool:
        return any(point.high > point.low for point in self.points)


@dataclass(frozen=True)
class Mark:
    """A change in the data itself."""

    x: int
    label: str
    note: str


@dataclass(frozen=True)
class Chart:
    lines: tuple[Line, ...]
    marks: tuple[Mark, ...] = ()
    percent: bool = True
    from_zero: bool = True
    bounds: tuple[float, ...] = ()  # the axis's two ends, where several charts share a scale
    span: tuple[int, ...] = ()  # and the same for the years
    x_label: str = ""  # empty for years
    x_names: tuple[tuple[int, str], ...] = ()  # of the points that stand for several years

    @property
    def xs(self) -> list[int]:
        return sorted({point.x for line in self.lines for point in line.points} | {*self.span})


def y_ticks(chart: Chart, most: int) -> list[tuple[float, str]]:
    """Round values with their labels, the first and last of which bound the chart."""
    low, high = y_extent(chart)
    rough = (high - low) / most
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999)
    scale = 100 if chart.percent else 1
    places = max(0, -math.floor(math.log10(step * scale) + 1e-9))
    steps = range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)
    unit = "%" if chart.percent else ""
    return [(n * step, f"{n * step * scale:.{places}f}{unit}".replace("-", "−")) for n in steps]


def y_extent(chart: Chart) -> tuple[float, float]:
    points = [point for line in chart.lines for point in line.points]
    low = 0.0 if chart.from_zero else min(point.low for point in points)
    high = max(max(point.high, point.y) for point in points)
    if chart.from_zero:
        # Intervals are cut off at 1.5 times the highest value (chosen by eye), so that the wide
        # one of a tiny year does not flatten the chart.
        high = min(high, 1.5 * max(point.y for point in points))
    if chart.bounds:
        low, high = chart.bounds
    return (low, high) if high - low > 1e-9 else (low, low + 0.01)


def on_one_scale(charts: Sequence[Chart]) -> list[Chart]:
    """Charts that stand side by side, given the same two axes."""
    reach = max((y_extent(chart)[1] for chart in charts), default=0.0)
    floor = min((y_extent(chart)[0] for chart in charts), default=0.0)
    span = tuple(sorted({x for chart in charts for x in chart.xs}))
    return [replace(chart, bounds=(floor, reach), span=span) for chart in charts]


def x_ticks(xs: Sequence[int], most: int) -> list[int]:
    """Evenly spaced values that end on the last."""
    first, last = xs[0], xs[-1]
    gap = math.gcd(*(x - first for x in xs)) or 1
    step = gap * math.ceil(((last - first) // gap + 1) / most)
    return list(range(last, first - 1, -step))[::-1]


def spread(positions: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Labels' positions, moved apart so that no two are nearer than `gap`."""
    order = sorted(range(len(positions)), key=lambda n: positions[n])
    moved = list(positions)
    floor = low
    for n in order:
        moved[n] = max(moved[n], floor)
        floor = moved[n] + gap
    ceiling = high
    for n in reversed(order):
        moved[n] = min(moved[n], ceiling)
        ceiling = moved[n] - gap
    return moved
