"""Testing families of concepts before their members, so that hundreds of tests bury no change."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.statistics.significance import q_values
from trackrecord.statistics.trends import PaperParts, Trend, overall_shape

_SIZEABLE = 30  # papers: a smaller concept can hardly change, and gets less of the error rate
_MEMBER = 0.25  # and a narrower one gets this much, until its family is seen to change
_CARRIES = 3  # times its usual part: what a subject has of the papers of a concept that carries it
_SECOND_LOOK = 2  # what q is multiplied by within a family, whose own test used the same papers


@dataclass(frozen=True)
class Families:
    """Concepts are numbered from the largest."""

    sizes: NDArray[np.intp]
    parents: Sequence[int | None]
    carriers: Sequence[int]  # of the subjects that changed beyond chance
    rate: float

    def q_values(self, p_values: Sequence[float]) -> NDArray[np.float64]:
        """Benjamini–Hochberg with weights, and again within each family that has changed.

        The weights do not depend on the papers' years. Where nothing changed, no family is opened.
        """
        p, parents = np.array(p_values), np.array([-1 if n is None else n for n in self.parents])
        weights = np.minimum(self.sizes / _SIZEABLE, 1) ** 3 * np.where(parents < 0, 1, _MEMBER)
        q = q_values(np.minimum(1, p * weights.mean() / weights))

        def open_family(members: NDArray[np.intp]) -> None:
            q[members] = np.minimum(q[members], _SECOND_LOOK * q_values(p[members]))

        open_family(np.array(self.carriers, dtype=np.intp))
        for parent in np.unique(parents[parents >= 0]):
            if q[parent] <= self.rate:
                open_family(np.flatnonzero(parents == parent))
        return q


def changed_parts(attention: PaperParts, trends: Sequence[Trend]) -> NDArray[np.float64]:
    """Each paper's part in each subject that changed beyond chance."""
    shapes = (overall_shape(t for t in trends if t.of == name) for name in attention.names)
    return attention.parts[:, [n for n, shape in enumerate(shapes) if shape.kind != "steady"]]


def carriers(on: csr_array, parts: NDArray[np.float64]) -> list[int]:
    """For each subject, the concept that holds most of it, among those that are about it."""
    held = on.T.astype(float) @ parts
    is_about = held >= _CARRIES * np.outer(on.sum(axis=0), parts.mean(axis=0))
    return sorted(set((held * is_about).argmax(axis=0)[is_about.any(axis=0)].tolist()))
