"""Words and papers with weights, as topics, subjects and tracks list them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

WORDS_SHOWN = 15


TOP_PAPERS = 8


@dataclass(frozen=True, slots=True)
class Term:
    """A word or phrase as it is shown, with its probability in a topic or subject."""

    text: str
    weight: float
    lemma: str = ""  # as the model knows it


@dataclass(frozen=True, slots=True)
class Member:
    """A paper, with the part of it that belongs to a topic or subject, or its score for a track."""

    paper: str
    weight: float


def members(
    papers: Sequence[str], rows: NDArray[np.intp], weights: NDArray[np.float64]
) -> tuple[Member, ...]:
    return tuple(map(Member, (papers[row] for row in rows.tolist()), weights[rows].tolist()))
