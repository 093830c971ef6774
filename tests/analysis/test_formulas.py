"""Each formula against a value worked by hand."""

from itertools import permutations
from math import log, log2, sqrt

import numpy as np
import pytest
from pytest import approx
from scipy.sparse import csr_array

from trackrecord.analysis.slugs import slug, slugs
from trackrecord.analysis.subjects import measures
from trackrecord.analysis.topics import lda
from trackrecord.analysis.topics.gibbs import log_evidence
from trackrecord.analysis.topics.lineage import hellinger, kl_divergence
from trackrecord.analysis.topics.quality import by_relevance, coherence, overlap
from trackrecord.analysis.tracks.matching import scores
from trackrecord.statistics.shares import counted_share, mean_shares
from trackrecord.statistics.significance import Moments, association, fisher, q_values
from trackrecord.statistics.trends import fitted_ends
from trackrecord.text.similarity import tfidf

TOPIC = {"deep": 0.4, "neural": 0.2, "layer": 0.1, "gate": 0.1}
TRACK = {"deep", "neural", "speech", "noise", "accent"}


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("weighted-f", (2 * 0.4 * 0.75 / 1.15, 2 / 5, 0.6 / 0.8)),
        ("equation-4", (2 / 4.5, 2 / 5, 2 / 4)),
        ("jaccard", (2 / 7, 2 / 5, 2 / 4)),
    ],
)
def test_matching(formula, expected):
    assert scores(TOPIC, TRACK, formula) == approx(expected)
    assert scores(TOPIC, {"prosody"}, formula) == (0, 0, 0)


def test_hellinger_and_kl():
    p, q = np.array([[0.36, 0.64]]), np.array([[0.64, 0.36], [0.36, 0.64], [0.5, 0.5]])
    assert hellinger(p, q)[0, :2] == approx([sqrt((0.2**2 + 0.2**2) / 2), 0], abs=1e-7)
    assert kl_divergence(p, q)[0, 1:] == approx([0, 0.36 * log(0.72) + 0.64 * log(1.28)])


def test_tp_is_the_mean_over_papers_and_not_over_tokens():
    parts = lda.proportions(np.array([[90, 10], [1, 1], [0, 0]], np.float32))
    assert parts.mean(axis=0) == approx([0.7, 0.3])


def test_icp_counts_proceedings_and_takes_the_logarithm():
    assert measures.icp(np.array([[0.5, 0.5], [0.1, 0.9]])) == approx([log(2 / 0.6), log(2 / 1.4)])


def test_jsd_is_in_bits_and_not_a_square_root():
    half, all_in = np.array([0.5, 0.5]), np.array([1.0, 0.0])
    by_hand = (log2(1 / 0.75) + 0.5 * log2(0.5 / 0.75) + 0.5 * log2(0.5 / 0.25)) / 2
    assert measures.jsd(all_in, half) == approx(by_hand)
    assert measures.jsd(all_in, all_in[::-1]) == approx(1)
    assert measures.jsd(half, half) == 0


def test_cosine_and_entropy():
    assert measures.cosine(np.array([3.0, 4.0]), np.array([4.0, 3.0])) == approx(24 / 25)
    assert measures.entropy(np.array([0.5, 0.25, 0.25, 0])) == approx(1.5)


def test_npmi():
    counts = csr_array([[1, 5, 0], [1, 1, 0], [1, 0, 0], [0, 0, 1]])
    together = log(0.5 / (0.75 * 0.5)) / -log(0.5)
    assert coherence(counts, np.array([[0, 1], [0, 2]])) == approx([together, -1])


def test_relevance_lifts_a_topics_own_words():
    tokens = np.array([[10, 8], [90, 0]], np.float32)
    assert by_relevance(tokens, 1.0, 2)[0].tolist() == [0, 1]
    assert by_relevance(tokens, 0.8, 2)[0].tolist() == [1, 0]  # 10 / 100^0.2 < 8 / 8^0.2


def test_partners_are_one_to_one():
    assert overlap(np.array([[1, 2], [1, 3]]), np.array([[1, 2]])).tolist() == [1, 0]


def test_a_short_text_is_not_the_most_typical():
    tokens = np.array([[2, 0], [45, 5], [5, 45], [0, 50]], np.float32)
    assert lda.most_typical(tokens, 8)[0].tolist() == [1, 0, 2]


def test_factors_recover_overlapping_parts():
    parts = np.array([[1, 1, 1, 0, 0], [0, 0, 1, 1, 1]])
    counts = csr_array(parts[[0, 0, 0, 1, 1]])
    found = lda.word_priors(counts, 2, 90)
    assert found.sum(axis=1) == approx([lda.PRIOR_PART * 15 / 2] * 2, abs=0.002)
    weighted = tfidf(counts).toarray()[[0, -1]]
    found = sorted((found / found.sum(axis=1, keepdims=True)).tolist(), reverse=True)
    assert np.array(found) == approx(weighted / weighted.sum(axis=1, keepdims=True), abs=0.01)


def test_wilsons_interval():
    share = counted_share("V", 2020, 10, 100)
    assert (share.value, share.low, share.high) == approx((0.1, 0.0552, 0.1744), abs=1e-4)


def test_bootstrap_interval_is_as_wide_as_the_standard_error_says():
    parts = np.array([[1.0, 0], [0, 0]] * 200)
    half, unseen = mean_shares("V", 2020, parts, 1999, seed=1)
    assert (half.low, half.high) == approx((0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.005)
    assert (unseen.value, unseen.high) == approx((0, 3 / 400), abs=1e-4)


def test_benjamini_hochberg():
    assert q_values([0.01, 0.04, 0.03, 0.5]) == approx([0.04, 0.16 / 3, 0.16 / 3, 0.5])


def test_fishers_test():
    assert fisher(4, 4, 4, 8) == approx(2 / 70)
    assert fisher(1, 4, 4, 8) == approx(2 * 17 / 70)


def test_association_has_the_variance_of_every_possible_dealing():
    values, x = np.array([0.0, 0.1, 0.2, 0.0, 0.9, 1.0]), np.array([1, 1, 2, 2, 5, 5])
    dealt = np.array([x @ order for order in permutations(values)])
    moments = Moments.of(values[:, None], [np.array(rows) for rows in ([0, 1], [2, 3], [4, 5])])
    z, _ = association(moments, [1, 2, 5], "aaa")
    assert z[0] == approx((x @ values - dealt.mean()) / dealt.std())


def test_association_follows_the_skewed_tail_of_a_rare_subject():
    values = np.zeros(400)
    values[:3] = values[-7:] = 1  # 3 of the first 30 papers, and 7 of the other 370
    moments = Moments.of(values[:, None], [np.arange(30), np.arange(30, 400)])
    _, p = association(moments, [1, 0], "aa")
    exact_mid_p = (fisher(3, 30, 10, 400) + fisher(4, 30, 10, 400)) / 2
    assert p[0] == approx(exact_mid_p, rel=0.2)  # the normal curve would give a fifth of it


def test_the_fitted_curve_recovers_odds_that_double_each_year():
    odds = np.array([0.125, 0.25, 0.5, 1.0])
    means = (odds / (1 + odds)).reshape(4, 1, 1)
    ends = fitted_ends(means, np.array([10.0, 20, 30, 40]), [1, 2, 3, 4], "VVVV")
    assert np.ravel(ends) == approx([1 / 9, 1 / 2], abs=1e-4)


def test_ids_are_distinct_and_safe():
    names = ["C", "C++", "c", "Index", "机器翻译", "语音", "../Élan vital!", "x" * 300]
    ids = slugs(names)
    assert [ids[name] for name in names[:4]] == ["c", "c-plus-plus", "c-2", "index-1"]
    assert ids["../Élan vital!"] == "elan-vital"
    assert len(set(ids.values())) == len(names)
    assert all(slug(each) == each and len(each) < 80 for each in ids.values())


def test_the_evidence_of_counts_under_a_dirichlet_prior():
    # Polya's urn from (1, 1): a, a, b has 1/2 × 2/3 × 1/4, and a lone b has 1/2.
    counts = np.array([[2, 1], [0, 1], [0, 0]], dtype=np.float32)
    assert log_evidence(counts, np.ones(2)) == pytest.approx(np.log(1 / 12 * 1 / 2))
