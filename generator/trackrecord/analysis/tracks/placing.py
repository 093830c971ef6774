"""How well each paper fits each track: by the call's text, and by papers that declare a track.

All the years are placed by one measure, made from their papers together. A measure for each year
would drift as words grow common, and the drift would pass for a trend.

The weights were tuned on IJCAI's published areas: see benchmarks/tracks.py.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax

from trackrecord.analysis.tracks.lines import lines_of
from trackrecord.analysis.tracks.meanings import CallMeaning
from trackrecord.analysis.tracks.names import acronym
from trackrecord.analysis.tracks.pervasive import field_vectors, name_weights
from trackrecord.corpus.records import Track
from trackrecord.text.embedding import Phrases, Vectors, with_meaning
from trackrecord.text.similarity import nearest, unit_rows
from trackrecord.text.vectors import Sentences, TextVectors
from trackrecord.text.wording import Wording

_LENGTH_POWER = 0.85  # below 1, a track with a long description draws somewhat more papers
_LATENT_WEIGHT = 0.5  # the weight of likeness along the latent axes, against 1 for shared terms
_NEIGHBOURS = 30  # the nearest papers, which have a say in a paper's track
_PAPERS_PER_NEIGHBOUR = 15  # a small corpus gets fewer neighbours, since thirty would not be near
_NEIGHBOURS_PART = 0.7  # the part of a paper's likeness to a track that comes from its neighbours
_SHARPNESS = 2.0  # the log odds that one standard deviation of likeness is worth
_CLASSIFIER_WEIGHT = 6.0  # the log odds that a classifier's score of 1 is worth
_TEXT_WEIGHT = 0.5  # the weight of the call's text, among tracks that the classifier knows
_LEAST_CLASSIFIED = 0.02  # a paper with no classifier score above this is given no track by it
_LEAST_CLOSENESS = 0.01  # a paper with no cosine above this fits no track
_LEAST_OF_USUAL = 0.25  # nor does one whose best cosine is below this part of the median paper's

# With a sentence model, tuned on 2020 and 2021 alone. A classifier over its vectors added nothing.
_MEANING_PART = 0.8  # the part of a paper's likeness to a track that comes from the model
_LEAST_MEANT = 0.25  # a paper with this cosine fits a track whatever its words; nine in ten have it


@dataclass(frozen=True)
class Fit:
    """Matrices are papers × tracks."""

    scores: NDArray[np.float32]  # each row sums to 1, or to 0 if the paper fits no track
    by_text: NDArray[np.float32]  # the same, from the call's text alone

    def best_two(self, tracks: Sequence[Track]) -> list[list[tuple[str, float]]]:
        """Each paper's first and second track with their scores, or none if it fits none."""
        best = np.argsort(-self.scores, axis=1, kind="stable")[:, :2]
        scores = np.take_along_axis(self.scores, best, axis=1).tolist()
        return [
            [(tracks[place].name, score) for place, score in zip(places, own, strict=True)]
            if own[0]
            else []
            for places, own in zip(best.tolist(), scores, strict=True)
        ]


@dataclass(frozen=True)
class Scoring:
    """The numbers that turn likeness into scores, for a browser to use the same."""

    neighbours: int
    least_closeness: float
    neighbours_part: float = _NEIGHBOURS_PART
    sharpness: float = _SHARPNESS
    classifier_weight: float = _CLASSIFIER_WEIGHT
    text_weight: float = _TEXT_WEIGHT
    least_classified: float = _LEAST_CLASSIFIED


@dataclass(frozen=True)
class TrackClassifier:
    """A linear classifier over terms, for the tracks that enough papers declare."""

    tracks: tuple[str, ...]
    terms: tuple[str, ...]
    weights: NDArray[np.float32]  # terms × tracks
    intercepts: NDArray[np.float32]

    def over(
        self, terms: Sequence[str], tracks: Sequence[str]
    ) -> tuple[list[int], NDArray[np.float32], NDArray[np.float32]]:
        """The places of those tracks that it knows, `terms` × them, and their intercepts."""
        known = [place for place, name in enumerate(tracks) if name in self.tracks]
        columns = [self.tracks.index(tracks[place]) for place in known]
        row_of = {term: row for row, term in enumerate(self.terms)}
        weights = np.pad(self.weights[:, columns], ((0, 1), (0, 0)))  # for the terms it lacks
        return known, weights[[row_of.get(term, -1) for term in terms]], self.intercepts[columns]


def fit_classifier(text: Sentences, declared: tuple[str, ...]) -> TrackClassifier | None:
    """From some papers and the track of each. None if they have no term in common."""
    from sklearn.linear_model import Ridge  # slow to import

    vectors = TextVectors.fit(text, dimensions=0)
    papers = vectors.transform(text)
    common = np.flatnonzero(np.bincount(papers.indices, minlength=len(vectors.terms)) > 1)
    if not len(common):
        return None
    names = sorted(set(declared))
    targets = np.array(declared)[:, None] == np.array(names)
    # Unweighted, the largest track would take every doubtful paper.
    weights = targets @ targets.sum(axis=0) ** -0.5
    model = Ridge(solver="sparse_cg").fit(
        papers[:, common], targets.astype(np.float64), weights / weights.mean()
    )
    return TrackClassifier(
        tuple(names),
        tuple(vectors.terms[column] for column in common),
        model.coef_.T.astype(np.float32),
        model.intercept_.astype(np.float32),
    )


def describe(track: Track, vectors: TextVectors, wording: Wording) -> NDArray[np.float64]:
    """A track's vector. Its name counts twice, and so does its acronym: "LLM"."""
    texts = (track.name, acronym(track.name), acronym(track.name), *lines_of(track))
    return vectors.embed(wording.lemmas(text, general=True) for text in texts)


@dataclass(frozen=True)
class CallModel:
    """The tracks of one call, as directions among the papers."""

    tracks: tuple[str, ...]
    units: NDArray[np.float64]  # terms × tracks, with unit length
    by_terms: NDArray[np.float64]  # terms × tracks, scaled to give likeness
    by_axes: NDArray[np.float64]  # dimensions × tracks, likewise
    around: NDArray[np.float64]  # the likeness and closeness of the papers that it was fitted to
    meaning: CallMeaning | None = None

    @classmethod
    def fit(
        cls,
        tracks: Sequence[Track],
        vectors: TextVectors,
        papers: csr_array,
        latent: NDArray[np.float64],
        wording: Wording,
    ) -> Self:
        described = np.array([describe(track, vectors, wording) for track in tracks])
        names = (describe(Track(track.name), vectors, wording) for track in tracks)
        described *= [name_weights(name, vectors) for name in names]
        # In rows, or every product with some papers would begin by copying them.
        units = np.ascontiguousarray(unit_rows(described).T)
        by_terms = np.ascontiguousarray(_scaled(described, papers))
        by_axes = _scaled(described @ vectors.axes, latent) * _LATENT_WEIGHT
        around = np.hstack([papers @ by_terms + latent @ by_axes, papers @ units])
        return cls(tuple(track.name for track in tracks), units, by_terms, by_axes, around)

    def transform(
        self, papers: csr_array, latent: NDArray[np.float64], near: csr_array, meant: Vectors | None
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Scores by the call's text, and who fits any track. `near` weighs their neighbours."""
        direct = np.hstack([papers @ self.by_terms + latent @ self.by_axes, papers @ self.units])
        pull = _NEIGHBOURS_PART * near.sum(axis=1)[:, None]
        likeness, closeness = np.hsplit((1 - pull) * direct + pull * (near @ self.around), 2)
        fits = closeness.max(axis=1) >= self.least_closeness
        if self.meaning and meant is not None:
            cosines = (1 - pull) * self.meaning.transform(meant)
            cosines += pull * (near @ self.meaning.around)
            alike = cosines / self.meaning.spread * (1 + _LATENT_WEIGHT)  # on the scale of words
            likeness += _MEANING_PART * (alike - likeness)
            fits |= cosines.max(axis=1) >= _LEAST_MEANT
        return softmax(_SHARPNESS * likeness, axis=1).astype(np.float32), fits

    @property
    def least_closeness(self) -> float:
        usual = float(np.median(self.around[:, len(self.tracks) :].max(axis=1)))
        return max(_LEAST_CLOSENESS, _LEAST_OF_USUAL * usual)


@dataclass(frozen=True)
class TrackModel:
    """Places any papers in the tracks of some calls."""

    vectors: TextVectors
    latent: NDArray[np.float32]  # the papers that it was fitted to, where neighbours are sought
    calls: tuple[CallModel, ...]
    classifier: TrackClassifier | None
    meaning: Vectors | None = None  # of those papers, with a sentence model

    @classmethod
    def fit(
        cls,
        texts: Sequence[Sentences],
        calls: Sequence[Sequence[Track]],
        wording: Wording,
        classifier: TrackClassifier | None = None,
        years: Sequence[int] = (),
        lines: Phrases | None = None,
    ) -> Self:
        """`years` are those of the texts. By default each has its own.

        With a sentence model, the texts have their `meaning`, and `lines` has that of the calls.
        """
        sample = Sentences.sampled(texts)
        vectors = field_vectors(sample, texts, years or range(len(texts)))
        papers = vectors.transform(sample)
        latent, models = vectors.latent(papers), []
        for tracks in calls:
            model = CallModel.fit(tracks, vectors, papers, latent, wording)
            if lines and sample.meaning is not None:
                model = replace(model, meaning=CallMeaning.fit(tracks, sample.meaning, lines))
            models.append(model)
        return cls(vectors, latent.astype(np.float32), tuple(models), classifier, sample.meaning)

    def transform(self, text: Sentences, calls: Sequence[int]) -> tuple[Fit, ...]:
        """The papers' fit to each of the calls at these places."""
        return self.place(self.vectors.transform(text), text.meaning, calls)

    def place(
        self, papers: csr_array, meaning: Vectors | None, calls: Iterable[int]
    ) -> tuple[Fit, ...]:
        """The same, for papers that `vectors` has transformed."""
        latent = self.vectors.latent(papers)
        near, found = self._neighbours(latent, meaning), []
        for call in (self.calls[place] for place in calls):
            scores, fits = call.transform(papers, latent, near, meaning)
            by_text = scores * fits[:, None]
            if self.classifier and not set(self.classifier.tracks).isdisjoint(call.tracks):
                # It divides the scores of the tracks that it knows. A new track keeps its own.
                known, weights, intercepts = self.classifier.over(self.vectors.terms, call.tracks)
                classified, given = papers @ weights, scores[:, known]
                odds = _CLASSIFIER_WEIGHT * (classified + intercepts)
                shared = softmax(odds + _TEXT_WEIGHT * np.log(given + 1e-12), axis=1)
                scores[:, known] = shared * given.sum(axis=1, keepdims=True)
                fits |= classified.max(axis=1) >= _LEAST_CLASSIFIED
            found.append(Fit(scores * fits[:, None], by_text))
        return tuple(found)

    def scoring(self, which: int) -> Scoring:
        """Of the call at this place."""
        call, known = self.calls[which], int(self.latent.any(axis=1).sum())
        return Scoring(_neighbours_among(known), call.least_closeness)

    def _neighbours(self, latent: NDArray[np.float64], meaning: Vectors | None) -> csr_array:
        """Weights on each paper's nearest among the model's own, summing to 1 if it has any."""
        fitted = self.latent.astype(np.float64)
        if self.meaning is not None and meaning is not None:
            centre = self.meaning.mean(axis=0)
            fitted = with_meaning(fitted, self.meaning, centre)
            latent = with_meaning(latent, meaning, centre)
        places, cosines = nearest(latent, _neighbours_among(fitted.any(axis=1).sum()), fitted)
        weights = np.where(cosines > 1 - 1e-5, 0, np.maximum(cosines - 1e-5, 0))  # not itself
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
        entries = weights.ravel(), places.ravel(), np.arange(len(latent) + 1) * places.shape[1]
        return csr_array(entries, shape=(len(latent), len(fitted)))


def _neighbours_among(papers: int) -> int:
    """How many to look for: one more than are wanted, since a paper may find itself."""
    return min(papers, 1 + max(1, min(_NEIGHBOURS, papers // _PAPERS_PER_NEIGHBOUR)))


def _scaled(
    tracks: NDArray[np.float64], papers: csr_array | NDArray[np.float64]
) -> NDArray[np.float64]:
    """The tracks as columns, whose products with the papers have a standard deviation of 1."""
    columns: NDArray[np.float64] = (
        tracks.T / np.maximum(np.linalg.norm(tracks, axis=1), 1e-9) ** _LENGTH_POWER
    )
    return columns / max(float((papers @ columns).std()), 1e-9)
