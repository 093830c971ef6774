"""Keeps a concept that runs through the whole field from deciding every paper's track.

"Large language model" is rare over eight years of papers, and so weighs much, yet half the papers
of the last year have it. Among those it tells no track from another. So a common term weighs what
it does in the year that uses it most, and does so in every year, so that sizes do not drift.
"""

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
    peak = np.full(len(plain.codes), 1e-9)  # each term's largest share of a year's papers
    for year in set(years):
        of_year = [text for text, own in zip(texts, years, strict=True) if own == year]
        using = sum(np.bincount(plain.transform(t).indices, minlength=len(peak)) for t in of_year)
        surely = using - 2 * np.sqrt(using)  # less two standard errors, for a small year
        peak = np.maximum(peak, surely / sum(text.size for text in of_year))
    gain = np.maximum(0, plain.rarity + np.log(peak))
    return plain.reweighted(sample, plain.rarity - gain * np.clip(peak / _COMMON - 1, 0, 1))


def name_weights(name: NDArray[np.float64], vectors: TextVectors) -> NDArray[np.float64]:
    """Factors for a track's terms, given its name's vector.

    A track named for what pervades the field still holds the papers that are about nothing else.
    So its name weighs no less than one that has only just become common.
    """
    rarest = vectors.rarity[name > 0].max(initial=0)
    return np.where(name > 0, max(1, -np.log(_COMMON) / max(rarest, 0.1)), 1)
