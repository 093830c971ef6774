"""Places papers on a plane, near those like them: t-SNE of their latent semantic vectors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from trackrecord.statistics.shares import generator
from trackrecord.text.embedding import with_meaning
from trackrecord.text.similarity import nearest, unit_rows
from trackrecord.text.vectors import Sentences, TextVectors

MOST_PAPERS = 3000  # of more, a sample is drawn, so that time and size are bounded
FEWEST_PAPERS = 10

_DIMENSIONS = 50
_PAPERS_PER_DIMENSION = 4  # with as many axes as papers, none would be like another
_PERPLEXITY = 15
# Any gradient is below this, so each of t-SNE's two phases ends at its first check, after 50 steps.
# Without exaggeration, 400 steps keep no more of a paper's neighbours beside it.
_SETTLED = 1e9
_ALIKE = 5
_SPACING = 0.38  # between two papers, of what it would be on an even grid
_NUDGES = 30


@dataclass(frozen=True)
class Layout:
    rows: NDArray[np.intp]  # the papers that are drawn, among all that were given
    points: NDArray[np.float64]  # papers × 2, each from 0 to 1
    alike: NDArray[np.int32]  # for each, the places of those most like it
    apart: int  # papers left out, as they share no word with another


def lay_out(texts: Sequence[Sentences], seed: int, most: int = MOST_PAPERS) -> Layout:
    """No paper is drawn if there are too few."""
    starts = np.cumsum([0, *(text.size for text in texts)])
    rows = np.sort(generator(seed, "map").permutation(starts[-1])[:most])
    each = zip(texts, np.split(rows, np.searchsorted(rows, starts[1:-1])), starts, strict=False)
    sample = Sentences.pooled([(text, (own - start).tolist()) for text, own, start in each])
    vectors = TextVectors.fit(sample, min(_DIMENSIONS, len(rows) // _PAPERS_PER_DIMENSION))
    papers = vectors.transform(sample)
    shared = np.bincount(papers.indices, minlength=papers.shape[1]) > 1
    drawn = np.flatnonzero(papers @ shared)
    apart = len(rows) - len(drawn)
    if len(drawn) < FEWEST_PAPERS:
        return Layout(rows[:0], np.zeros((0, 2)), np.zeros((0, 0), dtype=np.int32), apart)
    latent = vectors.latent(papers[drawn])
    if sample.meaning is not None:
        latent = with_meaning(latent, sample.meaning[drawn], sample.meaning.mean(axis=0))
    alike = nearest(latent, _ALIKE)[0]
    return Layout(rows[drawn], _spread(_embedded(latent, seed)), alike, apart)


def _embedded(latent: NDArray[np.float64], seed: int) -> NDArray[np.float64]:
    from sklearn.manifold import TSNE  # slow to import

    # Papers of the same words would lie on one spot, from which nothing could part them.
    draw = generator(seed, "the map's ties")
    latent = unit_rows(latent + draw.normal(0, 1e-3, latent.shape))
    points = TSNE(
        perplexity=min(_PERPLEXITY, (len(latent) - 1) / 3),
        early_exaggeration=1,
        learning_rate=len(latent) / 2,
        min_grad_norm=_SETTLED,
        angle=1.0,
        random_state=int(draw.integers(2**32)),
    ).fit_transform(latent)
    return _filling(points.astype(np.float64))


def _spread(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Nudges apart the papers that would hide each other."""
    from scipy.spatial import KDTree  # slow to import

    points, room = points.copy(), _SPACING / len(points) ** 0.5
    for _ in range(_NUDGES):
        one, other = KDTree(points).query_pairs(room, output_type="ndarray").T
        between = points[one] - points[other]
        lengths = np.linalg.norm(between, axis=1, keepdims=True)
        nudges = between / np.maximum(lengths, 1e-12) * (room - lengths) / 3
        np.add.at(points, one, nudges)
        np.subtract.at(points, other, nudges)
    return _filling(points)


def _filling(points: NDArray[np.float64]) -> NDArray[np.float64]:
    scaled: NDArray[np.float64] = (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(1e-9)
    return scaled
