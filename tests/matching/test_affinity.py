"""Scores against values worked by hand. Papers are unit vectors over three words."""

import numpy as np
from scipy.sparse import csr_array

from trackrecord.matching.affinity import Affinity, Points

KITE, WIND, BEE = np.eye(3, dtype=np.float32)
MOSTLY_KITE, MOSTLY_WIND = 0.8 * KITE + 0.6 * WIND, 0.6 * KITE + 0.8 * WIND


def points(*words, meaning=None):
    return Points(csr_array(np.array(words)), None if meaning is None else np.array(meaning))


def test_scores_and_the_papers_that_speak_for_a_reviewer():
    papers = points(BEE, MOSTLY_WIND, KITE, WIND, MOSTLY_KITE)
    own = [np.arange(5), np.array([2]), np.array([0, 1])]
    affinity = Affinity(points(KITE, BEE), papers, own)
    # To the first submission, the first reviewer's three nearest average 0.8 and all five 0.48.
    # To the second, they average 0.3333 and 0.2.
    assert affinity.scores().tolist() == [[6400, 10000, 3000], [2667, 0, 5000]]
    assert affinity.nearest([[0, 2], [0, 1]], 2) == [[[2, 4], [1]], [[0], []]]


def test_a_model_credits_the_same_meaning_in_other_words():
    papers = points(BEE, KITE, MOSTLY_WIND, meaning=[MOSTLY_KITE, WIND, KITE])
    affinity = Affinity(points(KITE, meaning=[KITE]), papers, list(np.arange(3)[:, None]))
    assert affinity.scores().tolist() == [[4000, 5000, 8000]]


def test_the_standard_is_what_three_in_four_authors_reach_on_their_own_papers():
    # Each reviewer has two papers, and scores their cosine: 0 twice, 0.6 twice, and 0.8 six times.
    papers = points(KITE, BEE, MOSTLY_WIND, MOSTLY_KITE)
    own = [np.array([0, other]) for other in (1, 1, 2, 2, 3, 3, 3, 3, 3, 3)]
    assert Affinity(points(KITE), papers, own).standard() == 6000
    assert Affinity(points(KITE), papers, own[1:]).standard() is None  # too few papers to tell
