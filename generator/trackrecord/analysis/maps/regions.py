"""Names parts of the map by the concepts that most of their papers are on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.analysis.concepts.rules import Counted
from trackrecord.analysis.maps.layout import Layout

_SIZES = (4, 6, 9, 14, 20, 30, 45, 70, 100, 150)  # of the patches that are tried, in papers
_FEWEST = 3  # papers of a patch on its concept
_PERVASIVE = 1 / 3  # a concept of more of the papers than this lies everywhere
_LEAST_GATHERED = 0.15  # of a concept's papers must lie in its patch


@dataclass(frozen=True)
class Region:
    """The `total` papers nearest to a point. More than half of them are on the concept."""

    concept: str
    x: float
    y: float
    papers: int
    total: int


@dataclass(frozen=True)
class PaperMap:
    year: int
    total: int  # the year's papers, drawn or not
    papers: tuple[str, ...]  # those that are drawn
    layout: Layout
    regions: tuple[Region, ...]  # the clearest first


def paper_map(
    year: int, papers: Sequence[str], rows: NDArray[np.intp], layout: Layout, concepts: Counted
) -> PaperMap:
    """`papers` are the ids of the whole corpus, and `rows` are those of this year's."""
    drawn = rows[layout.rows]
    regions = name_regions(layout.points, concepts.ids, concepts.tally.on[drawn])
    return PaperMap(year, len(rows), tuple(papers[row] for row in drawn), layout, regions)


def name_regions(
    points: NDArray[np.float64], concepts: Sequence[str], on: csr_array
) -> tuple[Region, ...]:
    """`on` is papers × concepts. Each concept names its best patch, if it has one."""
    from scipy.spatial import KDTree  # slow to import

    sizes = np.array([size for size in _SIZES if size <= len(points)])
    if not len(sizes):
        return ()
    tree = KDTree(points)
    _, near = tree.query(points, sizes[-1])
    ranked, columns = [], on.tocsc()
    for column, concept in enumerate(concepts):
        member = columns[:, [column]].toarray()[:, 0] > 0
        rows = np.flatnonzero(member)
        if not _FEWEST <= len(rows) <= _PERVASIVE * len(points):
            continue
        held = member[near[rows]].cumsum(axis=1)[:, sizes - 1]  # its papers × patches
        fair = (2 * held > sizes) & (held >= max(_FEWEST, _LEAST_GATHERED * len(rows)))
        # The papers held, less as they are a small part of the patch or of the concept.
        merits = fair * held * (held / sizes) * np.sqrt(held / len(rows))
        if merits.any():
            row, size = np.unravel_index(merits.argmax(), merits.shape)
            total = int(sizes[size])
            patch = near[rows[row], :total]
            # The name moves to the middle of its papers, if it is true there too.
            for place in (points[patch[member[patch]]].mean(axis=0), points[rows[row]]):
                if 2 * (papers := int(member[tree.query(place, total)[1]].sum())) > total:
                    break
            region = Region(concept, float(place[0]), float(place[1]), papers, total)
            ranked.append((merits.max(), region))
    return tuple(region for _, region in sorted(ranked, key=lambda pair: -pair[0]))
