"""A matplotlib figure whose SVG can stand inside a page, in the page's colours and font.

It holds plain lines, polygons and text. An `Axes` would cost several times as much as all of
them, mostly in ticks, which `charts` has already chosen.
"""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import matplotlib.style
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Bbox, BboxTransform, BboxTransformTo, blended_transform_factory

_TOP = 24
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 13,
    "lines.solid_capstyle": "round",
}


@contextmanager
def house_style() -> Iterator[None]:
    """What canvases are drawn in. "default" shuts out the user's own matplotlibrc."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # The browser sets the text, so it is no matter that matplotlib's font lacks a script.
        warnings.filterwarnings("ignore", message="Glyph .* missing|Matplotlib currently does not")
        yield


class Canvas:
    """One point of the figure is one pixel of the page. Colours are names of CSS variables.

    `margins` are left, right and bottom. Within them lies `box`, which shows the ranges `xs` and
    `ys`. Whatever is drawn is placed by `data`, unless it is given another `transform`.
    """

    def __init__(
        self,
        width: int,
        height: int,
        margins: tuple[int, int, int],
        xs: tuple[float, float],
        ys: tuple[float, float],
    ) -> None:
        left, right, bottom = margins
        self.width, self.height = width, height
        self.box = Bbox.from_extents(left, bottom, width - right, height - _TOP)
        self.data = BboxTransform(Bbox.from_extents(xs[0], ys[0], xs[1], ys[1]), self.box)
        self.fractions = BboxTransformTo(self.box)
        self.x_data = blended_transform_factory(self.data, self.fractions)
        self.y_data = blended_transform_factory(self.fractions, self.data)
        self._figure = Figure(figsize=(width / 72, height / 72), dpi=72, frameon=False)
        self._inks: dict[str, str] = {}

    def ink(self, variable: str) -> str:
        """A stand-in colour for matplotlib, exchanged for the variable in what it writes."""
        return self._inks.setdefault(variable, f"#fe00{len(self._inks) + 1:02x}")

    def line(self, xs: Sequence[float], ys: Sequence[float], colour: str, **style: Any) -> None:
        style = {"transform": self.data, **style}
        self._figure.add_artist(Line2D(xs, ys, color=self.ink(colour), **style))

    def band(
        self,
        xs: Sequence[float],
        lows: Sequence[float],
        highs: Sequence[float],
        colour: str,
        alpha: float,
    ) -> None:
        outline = [*zip(xs, lows, strict=True), *reversed([*zip(xs, highs, strict=True)])]
        fill = self.ink(colour)
        self._figure.add_artist(Polygon(outline, fc=fill, alpha=alpha, lw=0, transform=self.data))

    def text(self, x: float, y: float, text: str, colour: str, **style: Any) -> None:
        style = {"transform": self.fractions, "va": "center_baseline", **style}
        self._figure.add_artist(Text(x, y, text, color=self.ink(colour), **style))

    def svg(self, name: str) -> str:
        """The inside of an SVG element. `name` keeps its ids apart from those of others."""
        matplotlib.rcParams["svg.hashsalt"] = f"{name} {self.width}"
        stream = io.StringIO()
        renderer = _Renderer(self.width, self.height, stream)  # type: ignore[no-untyped-call]
        self._figure.draw(renderer)
        renderer.finalize()  # type: ignore[no-untyped-call]
        svg = stream.getvalue()
        body = svg[svg.index('<g id="figure_1"') : svg.rindex("</svg>")]
        inks = tuple(self._inks.items())
        tidied = re.sub(r"<[^>]*>", lambda found: _tidy(found[0], inks), body)
        return re.sub(r">\s+<", "><", tidied).strip()


class _Renderer(RendererSVG):
    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        return _measure(s, prop.copy())


@lru_cache(maxsize=4096)  # the same years and shares label every chart
def _measure(text: str, font: FontProperties) -> tuple[float, float, float]:
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)


@lru_cache(maxsize=4096)
def _tidy(tag: str, inks: tuple[tuple[str, str], ...]) -> str:
    tag = re.sub(r'<g id="[^"]*"', "<g", tag).replace("xlink:href", "href")
    tag = re.sub(r"font-family: [^;\"]*;? ?| transform=\"rotate\(-0 [^\"]*\"", "", tag)
    tag = re.sub(r"(font: [^;\"]*?px) [^;\"]*", r"\1 'Report Sans', sans-serif", tag)
    for variable, code in inks:
        tag = tag.replace(code, f"var(--{variable})")
    return re.sub(r"\s+", " ", re.sub(r"(\.\d\d)\d+", r"\1", tag))
