"""The stacked chart of the whole field, drawn by matplotlib for a page, a column and a phone.

matplotlib is imported only to draw, so a build whose chart is cached never loads it.
"""

import io
import re
import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from trackrecord.render import wording
from trackrecord.render.drawing.charts import Mark, x_ticks

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# In pixels, each of which is one of matplotlib's points.
_PAGE, _COLUMN, _PHONE = 1080, 760, 350
_BETWEEN = 480  # the least width between the margins in a download
_TOP, _BOTTOM = 24, 28
_LETTER, _LINE = 5.9, 13.5  # the mean width of a label's letter, and a label's height
# The page's CSS variables. matplotlib is given a stand-in for each, which is swapped back after.
_VARIABLES = ("paper", "muted", "faint", "accent")
_INKS = {name: f"#fe00{n:02x}" for n, name in enumerate(_VARIABLES)}
_STYLE: dict[Any, Any] = {"svg.fonttype": "none", "text.parse_math": False, "font.size": 13}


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
    widest: Picture
    uncut: Picture  # for downloads: as wide as its labels need


@dataclass(frozen=True)
class Layer:
    label: str
    values: tuple[float, ...]


@dataclass(frozen=True)
class Stack:
    """Shares that are piled up, the first at the bottom. It has at least two years."""

    years: tuple[int, ...]
    layers: tuple[Layer, ...]
    marks: tuple[Mark, ...]


def plot_stack(stack: Stack) -> Plot:
    import matplotlib.style

    longest = max(wording.breadth(layer.label) for layer in stack.layers)
    whole = round(_LETTER * (longest + 4))
    narrow, wide, widest = (min(n, whole) for n in (178, 204, 268))
    # "default" shuts out the user's own matplotlibrc.
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # The browser sets the text, so it does not matter if matplotlib's font lacks a script.
        warnings.filterwarnings("ignore", message="Glyph .* missing|Matplotlib currently does not")
        return Plot(
            _picture(stack, _COLUMN, wide, wide),
            _picture(stack, _PHONE, 16, narrow),
            _picture(stack, _PAGE, widest, widest),
            _picture(stack, max(_COLUMN, _BETWEEN + 2 * whole), whole, whole),
        )


def _picture(stack: Stack, width: int, left: int, right: int) -> Picture:
    """`left` and `right` are the margins that hold the labels."""
    from matplotlib.figure import Figure

    inner, years = min(760, 260 + 12 * len(stack.layers)), stack.years
    height = _BOTTOM + inner + _TOP
    figure = Figure(figsize=(width / 72, height / 72), frameon=False)
    box = left / width, _BOTTOM / height, 1 - (left + right) / width, inner / height
    axes = figure.add_axes(box, xlim=(years[0], years[-1]), ylim=(0, 1))
    axes.set_axis_off()
    edges = np.cumsum([np.zeros(len(years)), *(layer.values for layer in stack.layers)], axis=0)
    inks = [_INKS["muted" if n % 2 else "accent"] for n in range(len(stack.layers))]
    for n, ink in enumerate(inks):
        shade = (0.75, 0.25, 0.45, 0.4)[n % 4]
        outline = (*years, *years[::-1]), (*edges[n], *edges[n + 1][::-1])
        axes.fill(*outline, fc=ink, alpha=shade, clip_on=False)
        axes.plot(years, edges[n + 1], color=_INKS["paper"], lw=0.8, clip_on=False)
    _year_axis(axes, stack, inner, wide=width >= _COLUMN)

    # Each layer is named at the end where it is thicker; a phone has room for one end only.
    taken: dict[int, list[float]] = {0: [], -1: []}
    for n, layer in sorted(enumerate(stack.layers), key=lambda each: -max(each[1].values)):
        end = 0 if width >= _COLUMN and layer.values[0] > layer.values[-1] else -1
        y = (edges[n][end] + edges[n + 1][end]) / 2
        if all(abs(y - other) >= _LINE / inner for other in taken[end]):
            taken[end].append(y)
            label = wording.printable(wording.shorten(layer.label, int(right / _LETTER) - 2))
            x, align = (1.02, "left") if end else (-0.02, "right")
            style: dict[str, Any] = {"ha": align, "va": "center_baseline", "size": 12.5}
            axes.text(x, y, label, color=inks[n], transform=axes.transAxes, **style)

    figure.savefig(stream := io.StringIO(), format="svg")
    svg = stream.getvalue()
    body = svg[svg.index('<g id="figure_1"') : svg.rindex("</svg>")]
    return Picture(re.sub(r"\s*(<[^>]*>)\s*", lambda tag: _for_page(tag[1]), body), width, height)


def _year_axis(axes: "Axes", stack: Stack, height: int, *, wide: bool) -> None:
    years, marks, muted = stack.years, stack.marks, _INKS["muted"]
    for year in x_ticks(years, 8 if wide else 3):
        axes.text(year, -8 / height, str(year), color=muted, ha="center", va="top")
    axes.axhline(0, color=_INKS["faint"], lw=0.8, clip_on=False)
    for mark in marks:
        gaps = (abs(other.x - mark.x) for other in marks if other is not mark)
        has_room = wide and all(gap > (years[-1] - years[0]) / 4 for gap in gaps)
        axes.axvline(mark.x, color=muted, lw=1, dashes=(1, 3), clip_on=False)
        label = f"† {mark.label}" if has_room else "†"
        axes.text(mark.x, 1.015, label, color=muted, ha="center", va="bottom", size=12)


def _for_page(tag: str) -> str:
    """A tag with the page's font and colours, two decimals, and no id to clash with another."""
    tag = re.sub(r' id="[^"]*"|font-family: [^;"]*;? ?| transform="rotate\(-0 [^"]*"', "", tag)
    tag = re.sub(
        r"(font: [^;\"]*?px) [^;\"]*", r"\1 'Report Sans', Helvetica, Arial, sans-serif", tag
    )
    for variable, code in _INKS.items():
        tag = tag.replace(code, f"var(--{variable})")
    return re.sub(r"\s+", " ", re.sub(r"(\.\d\d)\d+", r"\1", tag))
