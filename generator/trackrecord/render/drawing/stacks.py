"""The geometry of the stacked chart of the whole field, in pixels."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from trackrecord.render import wording
from trackrecord.render.drawing.charts import Mark, x_ticks

_PAGE, _COLUMN, _PHONE = 1080, 760, 350
_BETWEEN = 480  # the least width between the margins in a download
_TOP, _BOTTOM = 24, 28
_LETTER, _LINE = 5.9, 13.5  # the mean width of a label's letter, and a label's height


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


class Label(NamedTuple):
    text: str
    x: float
    y: float
    anchor: str
    layer: int


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    top: int
    floor: int
    edges: list[list[str]]  # the points between the layers, from the floor up
    labels: list[Label]
    x_ticks: list[tuple[float, int]]
    marks: list[tuple[float, str]]


@dataclass(frozen=True)
class Plot:
    wide: Picture
    narrow: Picture
    widest: Picture
    uncut: Picture  # for downloads: as wide as its labels need


def plot(stack: Stack) -> Plot:
    longest = max(wording.breadth(layer.label) for layer in stack.layers)
    whole = round(_LETTER * (longest + 4))
    narrow, wide, widest = (min(n, whole) for n in (178, 204, 268))
    return Plot(
        _picture(stack, _COLUMN, wide, wide),
        _picture(stack, _PHONE, 16, narrow),
        _picture(stack, _PAGE, widest, widest),
        _picture(stack, max(_COLUMN, _BETWEEN + 2 * whole), whole, whole),
    )


def _picture(stack: Stack, width: int, left: int, right: int) -> Picture:
    """`left` and `right` are the margins that hold the labels."""
    years, is_wide = stack.years, width >= _COLUMN
    floor = _TOP + min(760, 260 + 12 * len(stack.layers))
    piled = np.cumsum([np.zeros(len(years)), *(layer.values for layer in stack.layers)], axis=0)
    ys = floor - (floor - _TOP) * piled

    def across(year: int) -> float:
        return round(float(np.interp(year, (years[0], years[-1]), (left, width - right))), 1)

    def mark_label(mark: Mark) -> str:
        gaps = (abs(other.x - mark.x) for other in stack.marks if other is not mark)
        has_room = is_wide and all(gap > (years[-1] - years[0]) / 4 for gap in gaps)
        return f"† {mark.label}" if has_room else "†"

    # Each layer is named at the end where it is thicker; a phone has room for one end only.
    labels: list[Label] = []
    gap = round(0.02 * (width - left - right))
    for n, layer in sorted(enumerate(stack.layers), key=lambda each: -max(each[1].values)):
        at_first = is_wide and layer.values[0] > layer.values[-1]
        end, x, anchor = (0, left - gap, "end") if at_first else (-1, width - right + gap, "start")
        y = round(float(ys[n : n + 2, end].mean()), 1)
        if all(abs(y - other.y) >= _LINE for other in labels if other.x == x):
            text = wording.shorten(layer.label, int(right / _LETTER) - 2)
            labels.append(Label(text, x, y, anchor, n))

    xs = list(map(across, years))
    return Picture(
        width,
        floor + _BOTTOM,
        _TOP,
        floor,
        [[f"{x},{y:.1f}" for x, y in zip(xs, edge, strict=True)] for edge in ys],
        labels,
        [(across(year), year) for year in x_ticks(years, 8 if is_wide else 3)],
        [(across(mark.x), mark_label(mark)) for mark in stack.marks],
    )
