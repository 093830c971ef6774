"""The large charts, drawn by matplotlib: once for a page's full width and once for a phone's.

matplotlib is imported inside the steps, so a build whose charts are cached never loads it.
"""

import io
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from trackrecord.render import wording
from trackrecord.render.drawing.charts import Chart, Line, Mark, spread, x_ticks, y_ticks

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WIDEST, WIDE, NARROW = 1080, 760, 350
LETTER = 6.6  # the mean width of a label's letter, in pixels
_SMALL_LETTER = 5.9

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 13,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.major.pad": 8,
    "ytick.major.pad": 6,
    "lines.solid_capstyle": "round",
}


@dataclass(frozen=True)
class Picture:
    """The inside of an SVG element, with the size of its view box."""

    body: str
    width: int
    height: int


@dataclass(frozen=True)
class Plot:
    wide: Picture
    narrow: Picture
    widest: Picture | None = None  # for a chart that is given the whole page


@dataclass(frozen=True)
class Layer:
    label: str
    colour: str
    values: tuple[float, ...]


@dataclass(frozen=True)
class Stack:
    """Shares that are piled up, the first at the bottom."""

    years: tuple[int, ...]
    layers: tuple[Layer, ...]
    marks: tuple[Mark, ...]
    name: str = ""


class _Inks:
    """Stand-in colours for matplotlib, to be exchanged for CSS variables in what it writes."""

    def __init__(self) -> None:
        self._codes: dict[str, str] = {}

    def __call__(self, variable: str) -> str:
        return self._codes.setdefault(variable, f"#fe00{len(self._codes) + 1:02x}")

    def restore(self, tag: str) -> str:
        for variable, code in self._codes.items():
            tag = tag.replace(code, f"var(--{variable})")
        return tag


def plot_lines(chart: Chart) -> Plot:
    def draw(axes: "Axes", ink: _Inks, wide: bool) -> None:
        ticks = y_ticks(chart, 5)
        low, high = ticks[0][0], ticks[-1][0]
        axes.set_yticks([value for value, _ in ticks], [label for _, label in ticks])
        axes.set_ylim(low, high)
        axes.grid(axis="y", color=ink("rule"), linewidth=1)
        _x_axis(axes, ink, chart.xs, chart.marks, wide, margin=0.02)
        if chart.x_label:
            axes.set_xlabel(chart.x_label, color=ink("muted"), labelpad=6)
        for line in chart.lines:
            _line(axes, ink, line, low, high)
        ends = [(line.points[-1].y - low) / (high - low) for line in chart.lines]
        for line, y in zip(chart.lines, spread(ends, 0.065, 0.02, 1), strict=True):
            label = wording.shorten(line.label, 24 if wide else 11)
            _label(axes, 1.015, y, label, ink(line.colour), weight="bold")

    longest = max(wording.breadth(line.label) for line in chart.lines)
    left = round(14 + LETTER * max(len(label) for _, label in y_ticks(chart, 5)))
    bottom = 50 if chart.x_label else 28
    return Plot(
        _picture(chart.name, draw, WIDE, 330, (left, 20 + 8 * min(longest, 24), bottom)),
        _picture(chart.name, draw, NARROW, 280, (left, 12 + 8 * min(longest, 11), bottom)),
    )


def plot_stack(stack: Stack) -> Plot:
    columns = zip(*(layer.values for layer in stack.layers), strict=True)
    edges = list(zip(*(accumulate(column, initial=0.0) for column in columns), strict=True))

    def draw(axes: "Axes", ink: _Inks, wide: bool) -> None:
        margin = axes.figure.bbox.x1 - axes.bbox.x1
        letters = int(margin * 72 / axes.figure.dpi / _SMALL_LETTER) - 2
        axes.set_yticks([])
        axes.set_ylim(0, 1)
        _x_axis(axes, ink, list(stack.years), stack.marks, wide, margin=0, crowded=True)
        for n, layer in enumerate(stack.layers):
            shade = (0.8, 0.55, 0.68, 0.42)[n % 4] * (0.6 if layer.colour == "steady" else 1)
            axes.fill_between(
                stack.years, edges[n], edges[n + 1], color=ink(layer.colour), alpha=shade, lw=0
            )
            axes.plot(stack.years, edges[n + 1], color=ink("paper"), linewidth=0.8)
        # Each layer is named at the end where it is thicker; a phone has room for one end only.
        at_start = [wide and layer.values[0] > layer.values[-1] for layer in stack.layers]
        for end, x, align in ((0, -0.02, "right"), (-1, 1.02, "left")):
            named = [n for n, start in enumerate(at_start) if start == (end == 0)]
            named.sort(key=lambda n: -max(stack.layers[n].values))
            taken: list[float] = []
            for n in named:
                y = (edges[n][end] + edges[n + 1][end]) / 2
                if all(abs(y - other) >= 13.5 / height for other in taken):
                    taken.append(y)
                    layer = stack.layers[n]
                    colour = ink("muted" if layer.colour == "steady" else layer.colour)
                    label = wording.shorten(layer.label, letters)
                    _label(axes, x, y, label, colour, ha=align, fontsize=12.5)

    height = min(760, 260 + 12 * len(stack.layers))
    longest = max(wording.breadth(layer.label) for layer in stack.layers)
    narrow, wide, widest = (min(n, round(_SMALL_LETTER * (longest + 4))) for n in (178, 204, 268))
    return Plot(
        _picture(stack.name, draw, WIDE, height + 52, (wide, wide, 28)),
        _picture(stack.name, draw, NARROW, height + 52, (16, narrow, 28)),
        _picture(stack.name, draw, WIDEST, height + 52, (widest, widest, 28)),
    )


def _line(axes: "Axes", ink: _Inks, line: Line, low: float, high: float) -> None:
    colour = ink(line.colour)
    xs = [point.x for point in line.points]
    ys = [point.y for point in line.points]
    lows = [max(point.low, low) for point in line.points]
    highs = [min(point.high, high) for point in line.points]
    if line.banded and len(xs) > 1:
        axes.fill_between(xs, lows, highs, color=colour, alpha=0.15, linewidth=0)
    elif line.banded:
        axes.vlines(xs, lows, highs, color=colour, alpha=0.25, linewidth=14)
    if line.baseline:
        marker = "_" if len(xs) == 1 else ""
        axes.plot(xs, ys, color=colour, linewidth=1.3, dashes=(3, 3), marker=marker, ms=14)
        return
    axes.plot(xs, ys, color=colour, linewidth=2.2, clip_on=False)
    size = 6 if len(xs) < 16 else 4.5
    dots = (
        ([p for p in line.points if not p.hollow], colour, size),
        ([p for p in line.points if p.hollow], ink("paper"), size),
        ([p for p in line.points if p.ringed], "none", 15),
    )
    for chosen, face, diameter in dots:
        if chosen:
            x, y = [p.x for p in chosen], [p.y for p in chosen]
            axes.plot(x, y, "o", mec=colour, mfc=face, ms=diameter, mew=1.5, clip_on=False)


def _x_axis(
    axes: "Axes",
    ink: _Inks,
    xs: list[int],
    marks: tuple[Mark, ...],
    wide: bool,
    margin: float,
    crowded: bool = False,
) -> None:
    ticks = x_ticks(xs, (10 if wide else 5) - 2 * crowded)
    axes.set_xticks(ticks, [str(tick) for tick in ticks])
    room = margin * (xs[-1] - xs[0]) if len(xs) > 1 else 1
    axes.set_xlim(xs[0] - room, xs[-1] + room)
    axes.tick_params(colors=ink("muted"))
    axes.spines["bottom"].set_color(ink("faint"))
    for mark in marks:
        alone = all(
            other is mark or abs(other.x - mark.x) > (xs[-1] - xs[0]) / 4 for other in marks
        )
        axes.axvline(mark.x, color=ink("muted"), linewidth=1, dashes=(1, 3), zorder=3)
        axes.text(
            mark.x,
            1.015,
            f"† {mark.label}" if wide and alone else "†",
            transform=axes.get_xaxis_transform(),
            color=ink("muted"),
            ha="center",
            va="bottom",
            fontsize=12,
        )


def _label(axes: "Axes", x: float, y: float, text: str, colour: str, **style: Any) -> None:
    text = wording.printable(text)
    axes.text(x, y, text, transform=axes.transAxes, color=colour, va="center_baseline", **style)


def _picture(
    name: str,
    draw: Callable[["Axes", _Inks, bool], None],
    width: int,
    height: int,
    margins: tuple[int, int, int],
) -> Picture:
    """`margins` are left, right and bottom. One point of the figure is one pixel of the page."""
    import matplotlib.style
    from matplotlib.figure import Figure

    left, right, bottom = margins
    box = (left / width, bottom / height, 1 - (left + right) / width, 1 - (bottom + 24) / height)
    salt = f"{name} {width}"
    ink, stream = _Inks(), io.StringIO()
    # "default" shuts out the user's own matplotlibrc.
    style = matplotlib.style.context(["default", _STYLE | {"svg.hashsalt": salt}])
    with style, warnings.catch_warnings():
        # The browser sets the text, so it is no matter that matplotlib's font lacks a script.
        warnings.filterwarnings("ignore", message="Glyph .* missing|Matplotlib currently does not")
        figure = Figure(figsize=(width / 72, height / 72), frameon=False)
        draw(figure.add_axes(box, facecolor="none"), ink, width >= WIDE)
        figure.savefig(stream, format="svg", metadata={"Date": None})
    return Picture(_inline(stream.getvalue(), ink), width, height)


def _inline(svg: str, ink: _Inks) -> str:
    """What matplotlib wrote, made fit to stand inside a page."""

    def tidy(found: re.Match[str]) -> str:
        tag = re.sub(r'<g id="[^"]*"', "<g", found[0]).replace("xlink:href", "href")
        tag = re.sub(r"font-family: [^;\"]*;? ?| transform=\"rotate\(-0 [^\"]*\"", "", tag)
        tag = re.sub(r"(font: [^;\"]*?px) [^;\"]*", r"\1 'Report Sans', sans-serif", tag)
        return re.sub(r"\s+", " ", re.sub(r"(\.\d\d)\d+", r"\1", ink.restore(tag)))

    body = svg[svg.index('<g id="figure_1"') : svg.rindex("</svg>")]
    return re.sub(r">\s+<", "><", re.sub(r"<[^>]*>", tidy, body)).strip()
