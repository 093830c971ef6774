"""Keeps a concept that runs through the whole field from deciding every paper's track.

"Large language model" is rare over eight years of papers, and so weighs much, yet half the papers
of the last year have it. Among those it tells no track from another. So a common term weighs what
it does in the year that uses it most, and does so in every year, so that sizes do not drift.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from trackrecord.text.vectors import Sentences, TextVectors

# A term's weight begins to change when this share of a year's papers have it, and has changed in
# full at twice this share. It was chosen on ACL and EMNLP.
_COMMON = 0.1


def field_vectors(
    sample: Sentences, texts: Sequence[Sentences], years: Sequence[int]
) -> TextVectors:
    """Fitted to a sample of some proceedings, of these years."""
    plain = TextVectors.fit(sample, dimensions=0)
    peak = peak_shares(plain, texts, years)
    gain = np.maximum(0, plain.rarity + np.log(np.maximum(peak, 1e-9)))
    rarity = plain.rarity - gain * np.clip(peak / _COMMON - 1, 0, 1)
    return plain.reweighted(sample, rarity)


def peak_shares(
    vectors: TextVectors, texts: Sequence[Sentences], years: Sequence[int]
) -> NDArray[np.float64]:
    """Each term's largest share of a year's papers, less two standard errors for a small year."""
    by_year = defaultdict(list)
    for text, year in zip(texts, years, strict=True):
        by_year[year].append(text)
    peak = np.zeros(len(vectors.codes))
    for of_year in by_year.values():
        sample = Sentences.sampled(of_year)
        papers = np.bincount(vectors.transform(sample).indices, minlength=len(peak))
        peak = np.maximum(peak, (papers - 2 * np.sqrt(papers)) / sample.size)
    return peak


def name_weights(name: NDArray[np.float64], vectors: TextVectors) -> NDArray[np.float64]:
    """Factors for a track's terms, given its name's vector.

    A track named for what pervades the field still holds the papers that are about nothing else.
    So its name weighs no less than one that has only just become common.
    """
    rarest = vectors.rarity[name > 0].max(initial=0)
    return np.where(name > 0, max(1, -np.log(_COMMON) / max(rarest, 0.1)), 1)
