"""A fitted model places papers that it has not seen, and does the same once saved and loaded."""

import io

import numpy as np
import pytest

from tests.support.planted import THEMES, prepared_papers, proceedings
from trackrecord import saving
from trackrecord.analysis.subjects.model import SubjectModel
from trackrecord.analysis.subjects.terms import pool_keyphrases, subject_terms
from trackrecord.analysis.topics import lda
from trackrecord.analysis.tracks.placing import TrackModel, fit_classifier
from trackrecord.corpus.records import Corpus, Track
from trackrecord.statistics.comparability import cells_of
from trackrecord.text.vectors import Sentences
from trackrecord.text.wording import Wording

SEEN, UNSEEN = proceedings("V", 2020, [20] * 4), proceedings("V", 2021, [3] * 4)
SEEN_THEMES, UNSEEN_THEMES = np.repeat(range(4), 20), np.repeat(range(4), 3)
CALL = [Track(theme, tuple(nouns.split(", "))) for theme, nouns in THEMES.items()][:4]


@pytest.fixture(scope="module")
def seen():
    return prepared_papers(SEEN.papers)


@pytest.fixture(scope="module")
def unseen():
    return prepared_papers(UNSEEN.papers)


@pytest.fixture(scope="module")
def subjects(seen):
    terms = subject_terms(pool_keyphrases([seen], cells_of(Corpus((SEEN,)))))
    return SubjectModel.fit(terms, lda.Problem(terms.counts, 4, 100, 0.6, seed=1))


@pytest.fixture(scope="module", params=["from the call", "from declared papers"])
def tracks(request, seen):
    text, classifier = Sentences.of(seen), None
    if request.param == "from declared papers":
        classifier = fit_classifier(text, tuple(CALL[theme].name for theme in SEEN_THEMES))
    return TrackModel.fit([text], [CALL, CALL[::-1]], Wording(), classifier)


def subjects_of(model, text):
    return model.transform([text.keyphrases], np.ones(text.counts.shape[0], dtype=bool))


def test_transforming_the_fitted_papers_gives_their_fitted_subjects(subjects, seen):
    model, fitted = subjects
    tokens = subjects_of(model, seen)
    assert tokens.sum(axis=1) == pytest.approx(fitted.sum(axis=1), rel=1e-4)
    assert lda.proportions(tokens) == pytest.approx(lda.proportions(fitted), abs=0.1)


def test_new_papers_get_the_subject_of_their_theme(subjects, unseen):
    model, fitted = subjects
    of_theme = fitted.reshape(4, 20, 4).sum(axis=1).argmax(axis=1)
    assert sorted(of_theme) == [0, 1, 2, 3]
    assert subjects_of(model, unseen).argmax(axis=1).tolist() == of_theme[UNSEEN_THEMES].tolist()


def test_saved_subjects_transform_alike(subjects, unseen):
    model, _ = subjects
    loaded = saving.load(SubjectModel, saving.save(model))
    np.testing.assert_array_equal(subjects_of(loaded, unseen), subjects_of(model, unseen))


def test_new_papers_get_the_track_of_their_theme_in_each_call(tracks, unseen):
    forwards, backwards = tracks.transform(Sentences.of(unseen), [0, 1])
    assert forwards.scores.argmax(axis=1).tolist() == UNSEEN_THEMES.tolist()
    assert backwards.scores[:, ::-1] == pytest.approx(forwards.scores, abs=1e-5)


def test_a_papers_track_does_not_depend_on_the_papers_beside_it(tracks, unseen):
    text = Sentences.of(unseen)
    (together,), (alone,) = (tracks.transform(t, [0]) for t in (text, text.pooled([(text, [4])])))
    assert alone.scores[0] == pytest.approx(together.scores[4], abs=1e-4)


def test_saved_tracks_transform_alike_and_are_only_arrays_and_json(tracks, unseen):
    saved, text = saving.save(tracks), Sentences.of(unseen)
    loaded = saving.load(TrackModel, saved)
    np.testing.assert_array_equal(*(m.transform(text, [0])[0].scores for m in (loaded, tracks)))
    assert saving.save(loaded) == saved
    assert {name.rpartition(".")[2] for name in saved} == {"json", "npy"}


def test_an_array_of_objects_is_never_unpickled():
    np.save(array := io.BytesIO(), np.array([print], dtype=object))
    files = {"model.json": b'{"tokens": "0.npy"}', "0.npy": array.getvalue()}
    with pytest.raises(ValueError, match="allow_pickle"):
        saving.load(SubjectModel, files)
