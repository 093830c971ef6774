"""How well each paper fits each track: by the call's text, and by papers that declare a track.

All the years are placed by one measure, made from their papers together. A measure for each year
would drift as words grow common, and the drift would pass for a trend.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax

from trackrecord.analysis.review.names import acronym
from trackrecord.analysis.review.space import Sentences, Space, unit_rows
from trackrecord.corpus.records import Track
from trackrecord.text.wording import Wording

_LENGTH_POWER = 0.85  # below 1, a track with a long description draws somewhat more papers
_LATENT_WEIGHT = 0.5
_NEIGHBOURS_PART = 0.7
_HANDICAP = 0.2  # of a track's mean likeness, lest one in general words take every doubtful paper
_SHARPNESS = 2.0
_LESSON_WEIGHT = 6.0
_TEXT_WEIGHT = 0.5  # of the call's text, among tracks that declared papers have taught
_LEAST_LEARNED = 0.02
_LEAST_CLOSENESS = 0.01
_LEAST_OF_USUAL = 0.25  # a paper this much less close than the median paper fits no track


@dataclass(frozen=True)
class Examples:
    text: Sentences
    tracks: tuple[str, ...]  # each paper's declared track


@dataclass(frozen=True)
class Lesson:
    """A linear classifier over terms, for the tracks that enough papers declare."""

    tracks: tuple[str, ...]
    terms: tuple[str, ...]
    weights: NDArray[np.float32]  # terms × tracks
    intercepts: NDArray[np.float32]


@dataclass(frozen=True)
class Placing:
    """Some proceedings, and for each the places in `calls` of those to fit it to."""

    texts: tuple[Sentences, ...]
    calls: tuple[tuple[Track, ...], ...]
    wanted: tuple[tuple[int, ...], ...]
    wording: Wording
    lesson: Lesson | None = None


@dataclass(frozen=True)
class Fit:
    """Matrices are papers × tracks."""

    scores: NDArray[np.float32]  # each row sums to 1, or to 0 if the paper fits no track
    by_text: NDArray[np.float32]  # the same, from the call's text alone
    closeness: NDArray[np.float32]  # the cosine of the paper and its neighbours to the track


def learn(examples: Examples) -> Lesson | None:
    """None if the examples have no term in common."""
    from sklearn.linear_model import Ridge  # slow to import

    space = Space(examples.text)
    common = np.flatnonzero(np.bincount(space.vectors.indices, minlength=len(space.terms)) > 1)
    if not len(common):
        return None
    names = sorted(set(examples.tracks))
    targets = np.array(examples.tracks)[:, None] == np.array(names)
    # Unweighted, the largest track would take every doubtful paper.
    weights = targets @ targets.sum(axis=0) ** -0.5
    model = Ridge(solver="sparse_cg").fit(
        space.vectors[:, common], targets.astype(np.float64), weights / weights.mean()
    )
    return Lesson(
        tuple(names),
        tuple(space.terms[column] for column in common),
        model.coef_.T.astype(np.float32),
        model.intercept_.astype(np.float32),
    )


def place(placing: Placing) -> tuple[tuple[Fit, ...], ...]:
    space = Space(Sentences.sampled(placing.texts))
    gauges = [_Gauge(space, tracks, placing.wording, placing.lesson) for tracks in placing.calls]
    fits = []
    for text, wanted in zip(placing.texts, placing.wanted, strict=True):
        vectors = space.vectors_of(text)
        latent = unit_rows(vectors @ space.axes)
        neighbours = space.neighbours(latent)
        fits.append(tuple(gauges[call].fit(vectors, latent, neighbours) for call in wanted))
    return tuple(fits)


def describe(track: Track, space: Space, wording: Wording) -> NDArray[np.float64]:
    """A track's vector. Its name counts twice, and so does its acronym: "LLM"."""
    names = (track.name, acronym(track.name)) * 2
    texts = (*names, *track.description.split(". "), *track.sub_tracks)
    return space.embed(wording.lemmas(text, general=True) for text in texts)


class _Gauge:
    """The tracks of one call in a space."""

    def __init__(
        self, space: Space, tracks: Sequence[Track], wording: Wording, lesson: Lesson | None
    ) -> None:
        described = np.array([describe(track, space, wording) for track in tracks])
        self._units = unit_rows(described).T
        self._by_terms = _scaled(described, space.vectors)
        self._by_axes = _scaled(described @ space.axes, space.latent) * _LATENT_WEIGHT
        self._around = self._measures(space.vectors, space.latent)
        likeness, closeness = np.hsplit(self._around, 2)
        self._handicap = _HANDICAP * likeness.mean(axis=0)
        usual = float(np.median(closeness.max(axis=1)))
        self._least = max(_LEAST_CLOSENESS, _LEAST_OF_USUAL * usual)

        taught = lesson.tracks if lesson else ()
        self._taught = [place for place, track in enumerate(tracks) if track.name in taught]
        if lesson and self._taught:
            columns = [taught.index(tracks[place].name) for place in self._taught]
            rows = [row for row, term in enumerate(lesson.terms) if term in space.column]
            self._weights = np.zeros((len(space.terms), len(columns)))
            known = [space.column[lesson.terms[row]] for row in rows]
            self._weights[known] = lesson.weights[np.ix_(rows, columns)]
            self._intercepts = lesson.intercepts[columns]

    def fit(self, vectors: csr_array, latent: NDArray[np.float64], neighbours: csr_array) -> Fit:
        own = self._measures(vectors, latent)
        pull = _NEIGHBOURS_PART * neighbours.sum(axis=1)[:, None]
        smooth = (1 - pull) * own + pull * (neighbours @ self._around)
        likeness, closeness = np.hsplit(smooth, 2)
        by_text = softmax(_SHARPNESS * (likeness - self._handicap), axis=1)
        fits = closeness.max(axis=1, keepdims=True) >= self._least
        scores = by_text * fits
        if self._taught:
            # Declared papers share out anew what the text gave their tracks. A new track keeps
            # what it had.
            learned = vectors @ self._weights
            given = by_text[:, self._taught]
            evidence = _LESSON_WEIGHT * (learned + self._intercepts)
            shared = softmax(evidence + _TEXT_WEIGHT * np.log(given + 1e-12), axis=1)
            scores = by_text.copy()
            scores[:, self._taught] = shared * given.sum(axis=1, keepdims=True)
            scores *= fits | (learned.max(axis=1, keepdims=True) >= _LEAST_LEARNED)
        return Fit(*(each.astype(np.float32) for each in (scores, by_text * fits, closeness)))

    def _measures(self, vectors: csr_array, latent: NDArray[np.float64]) -> NDArray[np.float64]:
        """The likeness that ranks the tracks, and beside it the plain cosines."""
        likeness = vectors @ self._by_terms + latent @ self._by_axes
        return np.hstack([likeness, vectors @ self._units])


def _scaled(
    tracks: NDArray[np.float64], papers: csr_array | NDArray[np.float64]
) -> NDArray[np.float64]:
    """The tracks as columns, whose products with the papers have a standard deviation of 1."""
    columns: NDArray[np.float64] = (
        tracks.T / np.maximum(np.linalg.norm(tracks, axis=1), 1e-9) ** _LENGTH_POWER
    )
    return columns / max(float((papers @ columns).std()), 1e-9)
