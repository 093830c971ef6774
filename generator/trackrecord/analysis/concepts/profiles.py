"""The records of the concepts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from trackrecord.analysis.concepts.families import Families, carriers
from trackrecord.analysis.concepts.hierarchy import broader
from trackrecord.analysis.concepts.records import Concept, Overlap
from trackrecord.analysis.concepts.rules import Counted
from trackrecord.analysis.concepts.venues import venue_leads
from trackrecord.analysis.subjects.records import Subject
from trackrecord.analysis.topics.records import Topic
from trackrecord.analysis.weighted import TOP_PAPERS
from trackrecord.prose import sentence_case
from trackrecord.statistics.comparability import VenueYear
from trackrecord.statistics.shares import change_weight
from trackrecord.statistics.table import PaperTable

# Chosen by eye, for what a page lists as going with a concept.
_LISTED = 6
_LEAST_SHARED = 3  # papers
_LEAST_LIFT = 2  # times what chance would give


def concept_profiles(
    counted: Counted,
    paper_ids: Sequence[str],
    cells: Sequence[VenueYear],
    changed: NDArray[np.float64],
    rate: float,
    language: str,
) -> tuple[Concept, ...]:
    """Largest first, as yet without their subjects, topics and tracks.

    `changed` has each paper's part in the subjects that changed.
    """
    ids, rules, tally, on = counted.ids, counted.rules, counted.tally, counted.tally.on
    if not rules:
        return ()
    table = PaperTable.of(on, cells)
    parents = broader([rule.wordings for rule in rules], language)
    families = Families(table.sizes, parents, carriers(on, changed), rate)
    shapes, steps = table.shapes(rate, families.q_values), table.latest_changes(rate)
    apart, pooled = table.venue_shares(), table.yearly_shares()
    leads = venue_leads(on, cells, rate)
    related = _related(on, ids, parents)
    columns = [each.tocsc() for each in (tally.headed, tally.in_abstract, tally.wording)]
    mentions_by_year, concepts = PaperTable.of(tally.uses, cells).yearly_shares(), []
    for n, (rule, rows) in enumerate(zip(rules, table.newest_first(), strict=True)):
        headed, mentions, wording = (_column(each, n)[rows] for each in columns)
        merits = -mentions, headed == 0
        concepts.append(
            Concept(
                id=ids[n],
                label=rule.name if rule.source == "owner" else sentence_case(rule.name),
                wordings=rule.wordings,
                source=rule.source,
                shape=shapes[n],
                weight=change_weight(shapes[n].quoted(pooled[n])),
                latest=steps[n],
                shares=(*apart[n], *pooled[n]),
                lead=leads[n],
                papers=tuple(paper_ids[row] for row in rows.tolist()),
                counted_by=tuple(counted.wordings[each - 1] for each in wording.tolist()),
                top_papers=tuple(paper_ids[row] for row in rows[np.lexsort(merits)[:TOP_PAPERS]]),
                broader=None if (parent := parents[n]) is None else ids[parent],
                related=related[n],
                number=rule.number,
                mentions=mentions_by_year[n],
            )
        )
    return tuple(concepts)


def _column(matrix: csc_array, column: int) -> NDArray[np.int32]:
    """scipy's own indexing takes longer over hundreds of columns than all else here."""
    stored = slice(*matrix.indptr[column : column + 2])
    values = np.zeros(matrix.shape[0], dtype=matrix.dtype)
    values[matrix.indices[stored]] = matrix.data[stored]
    return values


def _related(
    on: csr_array, ids: Sequence[str], parents: Sequence[int | None]
) -> list[tuple[Overlap, ...]]:
    """The concepts that share most papers with each, less those above and below it."""
    counts = on.astype(np.int64)
    both = (counts.T @ counts).toarray()
    sizes = both.diagonal().copy()
    both[both * on.shape[0] < _LEAST_LIFT * np.outer(sizes, sizes)] = 0
    for n in range(len(ids)):
        above: int | None = n
        while above is not None:
            both[n, above] = both[above, n] = 0
            above = parents[above]
    order = np.argsort(-both / np.sqrt(sizes), axis=1, kind="stable")[:, :_LISTED].tolist()
    return [
        tuple(Overlap(ids[m], int(both[n, m])) for m in best if both[n, m] >= _LEAST_SHARED)
        for n, best in enumerate(order)
    ]


def with_ties(
    concepts: Sequence[Concept],
    subjects: Sequence[Subject],
    topics: Sequence[Topic],
    first_tracks: Mapping[str, str],
) -> tuple[Concept, ...]:
    """Each with the subject, topics and tracks that hold its papers."""
    by_subject = _Holders({member.paper: each.id for each in subjects for member in each.members})
    by_topic = _Holders({member.paper: each.id for each in topics for member in each.members})
    by_track = _Holders(first_tracks)
    return tuple(
        replace(
            concept,
            subject=next((found.id for found in by_subject.of(concept.papers, least=1)), None),
            topics=by_topic.of(concept.papers),
            tracks=tuple(sorted(by_track.of(concept.papers), key=lambda found: -found.papers)),
        )
        for concept in concepts
    )


class _Holders:
    """Things that each hold some papers, and never the same one."""

    def __init__(self, holder_of: Mapping[str, str]) -> None:
        self._holder_of, self._sizes = holder_of, Counter(holder_of.values())

    def of(self, papers: Iterable[str], least: int = _LEAST_SHARED) -> tuple[Overlap, ...]:
        """Those that hold most of these papers, for their size."""
        counts = Counter(filter(None, map(self._holder_of.get, papers)))
        ranked = sorted(counts, key=lambda each: -(counts[each] ** 2) / self._sizes[each])
        best = [each for each in ranked if counts[each] >= least][:_LISTED]
        return tuple(Overlap(each, counts[each]) for each in best)
