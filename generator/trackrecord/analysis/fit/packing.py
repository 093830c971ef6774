"""The model that places papers in tracks, made small enough for a page to load.

No part grows with the corpus. static/fit-model.js does with it what `TrackModel.transform` does
without a sentence model.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.analysis.tracks.placements import CallGroup, Fits
from trackrecord.analysis.tracks.placing import Scoring, TrackClassifier, TrackModel
from trackrecord.text.embedding import Phrases
from trackrecord.text.wording import Wording

MOST_PAPERS = 15_000  # the newest, among which the nearest are sought
_MOST_TERMS = 120_000  # the commonest are kept
_MOST_WEIGHED = 24_000  # of those have latent axes and a classifier's weights
_TERMS_OF_A_PAPER = 32  # its heaviest
# Coarser steps compress better. A rare term's axes are all small, and need few of them.
_AXIS_STEP = 1 / 8  # of the axes' root mean square: it moves a paper's latent vector by about 1%
_WEIGHT_STEP = 0.01  # of a term in a paper, whose vector has length 1


@dataclass(frozen=True)
class Rounded:
    """A matrix in a byte for each entry."""

    steps: NDArray[np.int8]
    scales: NDArray[np.float32]  # of each row

    @classmethod
    def of(cls, matrix: NDArray[np.float32] | NDArray[np.float64], step: float = 0) -> Self:
        """`step` is the finest that is worth keeping."""
        scales = (np.abs(matrix).max(axis=1, initial=1e-20) / 127).clip(step).astype(np.float32)
        return cls(np.rint(matrix / scales[:, None]).astype(np.int8), scales)


@dataclass(frozen=True)
class Packed:
    """Terms are numbered from the commonest. `axes` and `classifier` have only the first ones."""

    tracks: tuple[str, ...]
    terms: tuple[str, ...]
    idf: NDArray[np.float32]
    axes: Rounded  # terms × dimensions
    called: NDArray[np.int32]  # the terms that the call uses
    by_terms: Rounded  # those × tracks; this and the next three are as in CallModel
    units: Rounded
    by_axes: Rounded
    around: Rounded
    latent: Rounded  # the papers of `around` × dimensions
    scoring: Scoring
    classified: tuple[int, ...]  # the tracks that the classifier knows
    classifier: Rounded  # terms × those
    intercepts: tuple[float, ...]
    rows: NDArray[np.intp]  # the papers that may be named as nearest, among all that were given
    heaviest: NDArray[np.int32]  # those × the gaps between the numbers of their heaviest terms
    weights: Rounded  # of those terms


@dataclass(frozen=True)
class Placing:
    fits: dict[str, Fits]  # by the id of each proceedings
    packed: Packed


def place_and_pack(
    group: CallGroup, wording: Wording, classifier: TrackClassifier | None, lines: Phrases | None
) -> Placing:
    """Both in one step, since the model is too large to be worth handing on."""
    calls = list(dict.fromkeys(chain(*group.wanted.values())))
    model = TrackModel.fit(group.texts, calls, wording, classifier, group.years, lines)
    papers, fits = list(map(model.vectors.transform, group.texts)), dict[str, Fits]()
    for own, text, (id_, wanted) in zip(papers, group.texts, group.wanted.items(), strict=True):
        placed = model.place(own, text.meaning, map(calls.index, wanted))
        fits[id_] = dict(zip(wanted, placed, strict=True))
    return Placing(fits, pack(model, calls.index(group.call), papers, group.years))


def pack(
    model: TrackModel, which: int, papers: Sequence[csr_array], years: Sequence[int]
) -> Packed:
    """For the model's call at this place. `papers` are its proceedings, as its vectors."""
    vectors, call = model.vectors, model.calls[which]
    order = np.argsort(vectors.rarity.round(9), kind="stable")
    in_call = call.units[order].any(axis=1)
    kept = order[in_call | (np.arange(len(order)) < _MOST_TERMS)]
    terms = tuple(vectors.terms[column] for column in kept)
    called = np.flatnonzero(call.units[kept].any(axis=1)).astype(np.int32)
    ages = -np.repeat(years, [own.shape[0] for own in papers])
    rows = np.sort(np.argsort(ages, kind="stable")[:MOST_PAPERS])
    axes = vectors.axes[kept[:_MOST_WEIGHED]]
    starts = np.cumsum([0, *(own.shape[0] for own in papers)])
    chosen = zip(papers, np.split(rows, np.searchsorted(rows, starts[1:-1])), starts, strict=False)
    heaviest = (_heaviest(own[some - start][:, kept]) for own, some, start in chosen)
    gaps, weights = zip(*heaviest, strict=True)
    return Packed(
        call.tracks,
        terms,
        vectors.idf[kept].astype(np.float32),
        Rounded.of(axes, _AXIS_STEP * float(np.linalg.norm(axes)) / max(axes.size, 1) ** 0.5),
        called,
        Rounded.of(call.by_terms[kept[called]]),
        Rounded.of(call.units[kept[called]]),
        Rounded.of(call.by_axes),
        Rounded.of(call.around),
        Rounded.of(model.latent),
        model.scoring(which),
        *_classifier(model.classifier, call.tracks, terms[:_MOST_WEIGHED]),
        rows,
        np.vstack(gaps),
        Rounded.of(np.vstack(weights), _WEIGHT_STEP),
    )


def _classifier(
    classifier: TrackClassifier | None, tracks: Sequence[str], terms: Sequence[str]
) -> tuple[tuple[int, ...], Rounded, tuple[float, ...]]:
    if not classifier or set(classifier.tracks).isdisjoint(tracks):
        return (), Rounded.of(np.zeros((0, 0))), ()
    known, weights, intercepts = classifier.over(terms, tracks)
    return tuple(known), Rounded.of(weights), tuple(intercepts.tolist())


def _heaviest(papers: csr_array) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
    """A paper with too few terms is padded with weights of 0."""
    row = np.repeat(np.arange(papers.shape[0]), np.diff(papers.indptr))
    order = np.argsort(row - papers.data.round(6) / 2, kind="stable")  # weights are at most 1
    rank = np.arange(papers.nnz) - papers.indptr[row]
    some = rank < _TERMS_OF_A_PAPER
    terms = np.zeros((papers.shape[0], _TERMS_OF_A_PAPER), dtype=np.int32)
    weights = np.zeros(terms.shape)
    terms[row[some], rank[some]] = papers.indices[order[some]]
    weights[row[some], rank[some]] = papers.data[order[some]]
    rising = np.argsort(terms, axis=1, kind="stable")
    gaps = np.diff(np.take_along_axis(terms, rising, 1), prepend=0).astype(np.int32)
    return gaps, np.take_along_axis(weights, rising, 1)
