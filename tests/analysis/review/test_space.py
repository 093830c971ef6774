"""Papers as vectors, against hand-worked values."""

from math import log

import numpy as np
import pytest

from trackrecord.analysis.review.space import Sentences, Space, largest
from trackrecord.text.prepare import BREAK


def sentences(*papers):
    words = sorted({word for paper in papers for word in paper.split()} - {"."})
    rows = [[BREAK if w == "." else words.index(w) for w in f"{p} .".split()] for p in papers]
    starts = np.cumsum([0, *map(len, rows)])
    return Sentences(tuple(words), np.concatenate(rows).astype(np.int32), starts)


def unit(*weights):
    return pytest.approx(np.array(weights) / np.linalg.norm(weights))


@pytest.fixture
def space():
    return Space(sentences("box kite . box", "box kite tail", "wind", ""))


# Among four papers, a term in two weighs ln(5/2) and one in a single paper ln 5.
COMMON, RARE = log(5 / 2), log(5)


def test_terms_are_all_words_and_the_pairs_of_several_papers(space):
    assert space.terms == ["box", "kite", "tail", "wind", "box kite"]
    first, second, third, empty = space.vectors.toarray()
    assert first == unit((1 + log(2)) * COMMON, COMMON, 0, 0, 0.8 * COMMON)
    assert second == unit(COMMON, COMMON, RARE, 0, 0.8 * COMMON)
    assert third == unit(0, 0, 0, 1, 0)
    assert not empty.any()


def test_other_papers_have_no_pair_across_a_stop_or_an_unknown_word(space):
    vectors = space.vectors_of(sentences("box . kite", "box zither kite", "zither", "box kite"))
    apart, parted, unknown, together = vectors.toarray()
    assert apart == unit(1, 1, 0, 0, 0)
    assert parted == unit(1, 1, 0, 0, 0)
    assert not unknown.any()
    assert together == unit(1, 1, 0, 0, 0.8)


def test_a_passage_is_weighed_as_a_paper_is(space):
    vector = space.embed([["box", "kite"], ["box"], ["zither"]])
    assert vector == pytest.approx([(1 + log(2)) * COMMON, COMMON, 0, 0, 0.8 * COMMON])
    assert space.project(["wind"]) == pytest.approx(RARE * space.axes[3])
    assert not space.project([]).any()


def test_the_axes_keep_the_cosines_of_a_few_papers(space):
    cosines = (space.vectors @ space.vectors.T).toarray()
    assert space.axes.shape == (5, 3)
    assert space.latent @ space.latent.T == pytest.approx(cosines, abs=1e-5)


@pytest.mark.parametrize(("width", "count"), [(1, 1), (7, 7), (31, 2), (997, 30), (6000, 30)])
def test_the_largest_are_those_that_sorting_gives(width, count):
    matrix = np.random.default_rng(width).random((20, width), dtype=np.float32)
    matrix[0] = np.arange(width)  # all in the last columns
    matrix[1] = matrix[1] > 0.5  # all tied
    columns = largest(matrix, count)
    assert all(len(set(row)) == count for row in columns.tolist())
    found = np.sort(np.take_along_axis(matrix, columns, axis=1))
    np.testing.assert_array_equal(found, np.sort(matrix)[:, -count:])
