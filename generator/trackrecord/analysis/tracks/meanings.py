"""What a sentence model adds to the placing of papers: each is set against the lines of a call.

The numbers were tuned on IJCAI 2020 and 2021 alone: see benchmarks/tracks.py.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.tracks.lines import lines_of
from trackrecord.corpus.records import Track
from trackrecord.text.embedding import Phrases, Vectors, centred

_NEAREST_LINES = 2  # a paper is on few of its track's lines, so the mean of all did far worse


@dataclass(frozen=True)
class CallMeaning:
    """Papers and lines are each taken less their own mean, since their styles differ."""

    centre: Vectors  # of the papers that it was fitted to
    lines: Vectors
    starts: tuple[int, ...]  # of each track's lines, and the end of the last's
    around: NDArray[np.float64]  # the cosines of those papers

    @classmethod
    def fit(cls, tracks: Iterable[Track], papers: Vectors, phrases: Phrases) -> Self:
        by_track = [phrases.of(lines_of(track)) for track in tracks]
        lines, starts = np.vstack(by_track), np.cumsum([0, *map(len, by_track)]).tolist()
        lines = centred(lines, lines.mean(axis=0))
        model = cls(papers.mean(axis=0), lines, tuple(starts), np.zeros(0))
        return replace(model, around=model.transform(papers))

    def transform(self, papers: Vectors) -> NDArray[np.float64]:
        """Papers × tracks: the mean cosine to a track's nearest lines."""
        cosines = (centred(papers, self.centre) @ self.lines.T).astype(np.float64)
        by_track = (np.sort(cosines[:, start:stop]) for start, stop in pairwise(self.starts))
        return np.column_stack([cosines[:, -_NEAREST_LINES:].mean(axis=1) for cosines in by_track])

    @property
    def spread(self) -> float:
        return max(float(self.around.std()), 1e-9)
