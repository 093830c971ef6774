import tracemalloc

import numpy as np
import pytest
from scipy.sparse import csr_array, random_array

from tests.support.planted import prepared
from trackrecord.text.expandrank import Occurrences, word_scores
from trackrecord.text.lexicon import lexicon
from trackrecord.text.prepare import Texts, prepare
from trackrecord.text.similarity import nearest, tfidf


def scores_of(paper, position, word, neighbours, cosines):
    found = Occurrences(np.array(paper), np.array(position), np.array(word, np.int32))
    return word_scores(found, np.array(neighbours), np.array(cosines))


def keyphrases_of(text, paper):
    row = text.keyphrases.ranks[[paper]]
    return [text.keyphrases.forms[column] for column in row.indices[np.argsort(row.data)]]


def test_words_are_joined_within_a_window_of_ten():
    scores = scores_of([0, 0, 0, 1], [0, 9, 19, 20], [7, 8, 9, 7], [[1], [0]], [[0], [0]])
    assert scores == pytest.approx([1, 1, 0.15, 0.15])


def test_expandrank_by_hand():
    # Paper 0 has a–b, and its neighbour adds b–c at half the weight. With d = 0.85:
    # b = 0.15 + d(a + c), a = 0.15 + d·(2/3)b, c = 0.15 + d·(1/3)b, so b = 0.405 / 0.2775.
    scores = scores_of([0, 0, 1, 1], range(4), [0, 1, 1, 2], [[1], [0]], [[0.5], [0]])
    b = 0.405 / 0.2775
    assert scores[:2] == pytest.approx([0.15 + 0.85 * 2 / 3 * b, b], abs=0.005)
    assert scores[2:] == pytest.approx([1, 1])


def test_tfidf_by_hand():
    # Of two papers, one has term 0 (idf ln 3) and both have term 1 (idf ln 1.5).
    first = np.array([(1 + np.log(2)) * np.log(3), np.log(1.5)])
    expected = np.array([first / np.linalg.norm(first), [0, 1]])
    assert tfidf(csr_array([[2, 1], [0, 3]])).toarray() == pytest.approx(expected)


def test_nearest_papers_leave_out_the_paper_itself():
    places, cosines = nearest(csr_array([[1, 0], [0.8, 0.6], [0, 1]]), 5)
    assert places.tolist() == [[1, 2], [0, 2], [1, 0]]
    assert cosines[1] == pytest.approx([0.8, 0.6])


def test_neighbours_never_hold_every_pair_in_memory():
    papers = 8000
    vectors = random_array((papers, 3000), density=0.002, format="csr", rng=1)
    tracemalloc.start()
    nearest(vectors, 5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < papers**2  # a quarter of what the whole matrix would take


def test_terms_are_shown_as_people_write_them():
    abstract = "We use hidden Markov models and LSTMs on social media, with federated learning."
    text = prepared(["Hidden Markov Models For Social Media"], [abstract])
    expected = {"hidden Markov models", "social media", "federated learning", "LSTM"}
    assert set(keyphrases_of(text, 0)) == expected
    assert {"hidden", "Markov", "media", "federated", "LSTM"} <= set(text.forms)


def test_keyphrases_come_from_the_full_text_where_there_is_one():
    text = prepare(Texts(("On reefs",), ("A short abstract on tides.",), ("The coral polyp.",)))
    assert set(keyphrases_of(text, 0)) == {"reefs", "coral polyp"}
    assert "tide" in text.words


def test_only_the_best_keyphrases_are_kept():
    abstract = "A coral reef, a reef fish, a reef lagoon and a deep coral reef. " + "So it is. " * 5
    text = prepared([""], [abstract + "A piano."], keyphrases=4)
    assert keyphrases_of(text, 0)[0] == "deep coral reef"
    assert "piano" not in keyphrases_of(text, 0)


def test_a_fragment_is_not_an_established_phrase():
    titles = ["Neural machine translation"] * 20 + ["A neural machine"] * 2
    text = prepared(titles + ["Machine translation"] * 10)
    found = lexicon([text.keyphrases], {}, least=2)
    phrases = {form for form in found.forms if " " in form}
    assert phrases == {"neural machine translation", "machine translation"}
    assert found.holds[:, [found.forms.index("machine translation")]].nnz == 30
    assert not found.stands_alone[found.terms.index("neural")]


def test_a_large_proceedings_is_ranked_in_parts(monkeypatch):
    monkeypatch.setattr("trackrecord.text.prepare._COMPARED_PAPERS", 2)
    titles = ["Box kites", "Canvas sails", "Signal flags", "Box kites", "Wind socks"]
    text = prepared(titles)
    assert [keyphrases_of(text, n)[0].lower() for n in range(5)] == [*map(str.lower, titles)]
