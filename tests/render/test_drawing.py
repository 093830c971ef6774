"""Axes and clouds."""

import re
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from trackrecord.analysis.weighted import Term
from trackrecord.render import fonts
from trackrecord.render.drawing import clouds, sketches, stacks
from trackrecord.render.drawing.charts import Chart, Line, Point, spread, x_ticks, y_ticks
from trackrecord.render.drawing.sketches import _end_label
from trackrecord.statistics.shares import Share


def cloud_of(terms):
    return clouds.lay_out(clouds.Vocabularies((tuple(terms),)))[0]


def chart_of(*values, **options):
    points = tuple(Point(2020 + n, y, y, y) for n, y in enumerate(values))
    return Chart((Line("A", "ink", points),), **options)


@pytest.mark.parametrize(
    ("chart", "labels"),
    [
        (chart_of(0.02, 0.17), "0% 5% 10% 15% 20%"),
        (chart_of(0.0031), "0.0% 0.1% 0.2% 0.3% 0.4%"),
        (chart_of(0, 0), "0.0% 0.2% 0.4% 0.6% 0.8% 1.0%"),
        (chart_of(0.01, bounds=(0, 0.3)), "0% 10% 20% 30%"),
        (chart_of(-7.31, -7.05, percent=False, from_zero=False), "−7.4 −7.3 −7.2 −7.1 −7.0"),
    ],
)
def test_axes_have_round_ticks_that_hold_the_values(chart, labels):
    assert [label for _, label in y_ticks(chart, 5)] == labels.split()


def test_one_huge_interval_does_not_flatten_the_chart():
    chart = Chart((Line("A", "ink", (Point(2020, 0.02, 0, 0.9), Point(2021, 0.1, 0.09, 0.11))),))
    assert y_ticks(chart, 5)[-1][1] == "15%"


def test_ticks_end_on_the_last_year_and_follow_a_venue_that_skips_years():
    assert x_ticks(range(1996, 2025), 5) == [2000, 2006, 2012, 2018, 2024]
    assert x_ticks([2018, 2020, 2022], 5) == [2018, 2020, 2022]
    assert x_ticks([2024], 5) == [2024]


def test_labels_are_moved_apart_within_their_bounds():
    assert spread([100, 20, 98], 10, 0, 100) == [100, 20, 90]


def test_a_sketch_puts_values_where_its_axis_says():
    shape = sketches.sketch(chart_of(0, 0.1, 0.2), 138)
    assert [(dot.x, dot.y) for dot in shape.strokes[0].dots] == [(0, 114), (50, 64), (100, 14)]
    assert (64.0, "10%") in shape.y_ticks


def test_a_cloud_keeps_its_words_inside_and_the_weightiest_largest():
    texts = [
        "translation",
        "神经机器翻译",
        "神经网络模型",
        "ترجمة",
        *(f"word{n}" for n in range(20)),
    ]
    cloud = cloud_of(Term(text, 1 / (n + 2)) for n, text in enumerate(texts))
    assert [word.text for word in cloud.words] == texts
    assert all(a.size >= b.size for a, b in pairwise(cloud.words))
    assert all(w.x + w.length <= cloud.width and 0 < w.y <= cloud.height for w in cloud.words)


def test_no_two_words_of_a_full_cloud_touch():
    terms = tuple(Term(f"{'typography'[: 3 + n % 8]}{n}", 1 / (n + 9)) for n in range(30))
    cloud, inks = cloud_of(terms), []
    for word in cloud.words:
        ink = Image.new("1", (cloud.width, cloud.height))
        font = ImageFont.truetype(fonts.BOLD.path, word.size)
        ImageDraw.Draw(ink).text((word.x, word.y), word.text, 1, font, anchor="ls")
        inks.append(np.asarray(ink))
    assert len(inks) > 12 and all(ink.any() for ink in inks)
    assert not any((a & b).any() for a, b in combinations(inks, 2))


def test_a_stack_puts_values_where_its_axis_says():
    """Two layers make it 284 pixels tall, from 24 at the top to 308 at the bottom."""
    low, high = stacks.Layer("A", (0.5, 0.25)), stacks.Layer("B", (0.5, 0.75))
    body = stacks.plot_stack(stacks.Stack((2020, 2021), (low, high), ())).wide.body
    outline = re.search(r'<path d="([^"]*)" style="fill: var\(--accent\)', body)[1]
    assert re.findall(r"[\d.]+", outline)[1::2] == ["308", "308", "237", "166"]
    assert ">2021</text>" in body and "#fe00" not in body and " id=" not in body


def test_a_tall_chart_gives_a_long_name_two_lines():
    line = replace(chart_of(0.1).lines[0], label="Journal of Box Kites")
    labels = [sketches.sketch(Chart((line, line)), tall).strokes[0].label for tall in (170, 300)]
    assert labels == [["Journal of…"], ["Journal of", "Box Kites"]]


def test_a_cloud_survives_no_words_and_a_word_too_long_for_it():
    empty, cloud = cloud_of([]), cloud_of([Term("x" * 300, 0.5), Term("kite", 0.1)])
    assert empty.words == () and "kite" in [word.text for word in cloud.words]


def test_a_ranking_keeps_whole_labels_for_its_download():
    label, share = "Long words " * 9 + "end", Share("A", 2020, 0.2, 0.1, 0.3, 10, 2)
    shape = sketches.ranking([(label, "ink", share)])
    assert shape.rows[0].label.endswith("…") and shape.uncut.rows[0].label == label
    assert sketches.ranking([("Short", "ink", share)]).uncut is None


@pytest.mark.parametrize(("top", "label"), [(0.02, "0.004"), (0.5, "0.00")])
def test_a_lines_last_value_has_the_digits_that_its_scale_needs(top, label):
    line = Line("Gap", "accent", (Point(2023, top, top, top), Point(2024, 0.004, 0.004, 0.004)))
    assert _end_label(Chart((line,), percent=False), line) == label
