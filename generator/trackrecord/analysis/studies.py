"""Each proceedings with its text prepared, which is where every analysis begins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from trackrecord.analysis.slugs import slugs
from trackrecord.corpus.records import Corpus, Proceedings
from trackrecord.statistics.comparability import VenueYear
from trackrecord.text.embedding import Vectors
from trackrecord.text.lexicon import Lexicon
from trackrecord.text.prepare import Prepared
from trackrecord.text.vectors import Sentences


@dataclass(frozen=True)
class Study:
    id: str  # such as "acl-2023": safe as a file name
    proceedings: Proceedings
    cell: VenueYear
    text: Sentences
    forms: tuple[str, ...]  # how the text's words are written
    lexicon: Lexicon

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
    studies = []
    for proceedings, cell, own in zip(corpus.proceedings, cells, prepared, strict=True):
        text = Sentences.of(own, None if meaning is None else meaning[cell.rows])
        id_ = f"{venues[cell.venue]}-{cell.year}"
        studies.append(Study(id_, proceedings, cell, text, own.forms, own.lexicon))
    return studies


def shown_forms(studies: Iterable[Study]) -> dict[str, str]:
    """How each lemma is written, by the last of these proceedings that has it."""
    return dict(chain.from_iterable(zip(s.text.words, s.forms, strict=True) for s in studies))
