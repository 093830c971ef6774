"""The first papers on the concepts that later took off."""

from collections.abc import Mapping, Sequence

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.top_papers.records import TopPaper
from trackrecord.corpus.records import Paper
from trackrecord.prose import percent
from trackrecord.statistics.comparability import VenueYear
from trackrecord.statistics.shapes import HANDFUL
from trackrecord.statistics.shares import ALL_VENUES
from trackrecord.text.tokens import needs_capitals, spelling

_YEARS_WITHOUT = 2  # a rare concept is often missing from one year by chance
_GROWTH = 3  # times its first year's share, for a concept to have taken off
# Of a year's papers. Below this, ACL's first papers often used the word in another sense.
_TAKEN_OFF = 0.01


def first_papers(
    concept: Concept, papers: Mapping[str, Paper], cells: Sequence[VenueYear]
) -> list[TopPaper]:
    """All of its first year, since papers have no finer date, unless it arrived in a crowd."""
    if concept.shape.kind not in ("new", "rising", "peaked"):
        return []
    year = papers[concept.papers[-1]].year
    line = [each for each in concept.shares if each.venue == ALL_VENUES] or concept.shares
    start = next(each for each in line if each.year == year)
    peak = max(concept.shape.quoted(line), key=lambda each: each.value)
    first = [papers[each] for each in concept.papers if papers[each].year == year]
    took_off = peak.year > year and peak.value >= max(_TAKEN_OFF, _GROWTH * start.value)
    if len(first) > HANDFUL or not took_off:
        return []
    own = [cell for cell in cells if cell.year == year and cell.venue in {p.venue for p in first}]
    if not all(_would_have_shown(cell, cells, peak.value) for cell in own):
        return []
    place = f"One of the first {len(first)}" if first[1:] else "The first"
    reason = (
        f"{place} here on “{concept.label}”, which reached {percent(peak.value)} of papers "
        f"in {peak.when}"
    )
    return [
        TopPaper("first", paper.id, year, 0, reason, concept=concept.id)
        for paper in sorted(first, key=lambda paper: paper.title)
        if _spells_out(paper, concept)
    ]


def _spells_out(paper: Paper, concept: Concept) -> bool:
    """Before a concept took off, its acronym often stood for something else."""
    written_out = [spelling(each) for each in concept.wordings if not needs_capitals(each)]
    text = spelling(f"{paper.title} {paper.abstract}")
    return not written_out or any(each in text for each in written_out)


def _would_have_shown(cell: VenueYear, cells: Sequence[VenueYear], share: float) -> bool:
    """Whether the venue's earlier years have enough papers, with as much text, to lack it."""
    before = (each for each in cells if each.venue == cell.venue and each.year < cell.year)
    sizes = [each.size for each in before if each.is_fair and each.basis >= cell.basis]
    return len(sizes) >= _YEARS_WITHOUT and sum(sizes) * share >= HANDFUL
