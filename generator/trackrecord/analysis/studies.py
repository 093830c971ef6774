"""Each proceedings with its text prepared, which is where every analysis begins."""

from collections.abc import Sequence
from dataclasses import dataclass

from trackrecord.analysis.slugs import slugs
from trackrecord.corpus.records import Corpus, Proceedings
from trackrecord.statistics.comparability import VenueYear
from trackrecord.text.embedding import Vectors
from trackrecord.text.prepare import Prepared
from trackrecord.text.vectors import Sentences


@dataclass(frozen=True)
class Study:
    id: str  # such as "acl-2023": safe as a file name
    proceedings: Proceedings
    cell: VenueYear
    prepared: Prepared
    text: Sentences

    @property
    def venue(self) -> str:
        return self.cell.venue

    @property
    def year(self) -> int:
        return self.cell.year

    @property
    def papers(self) -> list[str]:
        return [paper.id for paper in self.proceedings.papers]


def studies_of(
    corpus: Corpus,
    cells: Sequence[VenueYear],
    prepared: Sequence[Prepared],
    meaning: Vectors | None,
) -> list[Study]:
    """`meaning` has a row for every paper of the corpus, if there is a sentence model."""
    venues = slugs(corpus.venues)
    return [
        Study(f"{venues[cell.venue]}-{cell.year}", proceedings, cell, text, Sentences.of(text, own))
        for proceedings, cell, text in zip(corpus.proceedings, cells, prepared, strict=True)
        for own in [None if meaning is None else meaning[cell.rows]]
    ]
