"""A call with the papers that it is reviewed against, and the measures that all advice shares."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from trackrecord.analysis.concepts.rules import Counted, Rule
from trackrecord.analysis.names import Vocabulary
from trackrecord.analysis.review.requests import ReviewRequest
from trackrecord.analysis.studies import shown_forms
from trackrecord.analysis.tracks.placements import PlacedProceedings
from trackrecord.corpus.records import Track
from trackrecord.prose import listed
from trackrecord.statistics.comparability import VenueYear
from trackrecord.statistics.shares import Share
from trackrecord.statistics.table import PaperTable
from trackrecord.text.embedding import Phrases
from trackrecord.text.similarity import unit_rows
from trackrecord.text.stems import stem
from trackrecord.text.vectors import Sentences, TextVectors, respelt
from trackrecord.text.wording import Wording

_RECENT_YEARS = 2

Rows = NDArray[np.bool_]
Stems = frozenset[str]


@dataclass(frozen=True)
class ReviewSpace:
    """Rows are the papers of `cells`, of which the recent proceedings come last.

    The vectors are fitted to the recent papers, when they are first needed.
    """

    request: ReviewRequest
    wording: Wording
    false_discovery_rate: float
    cells: tuple[VenueYear, ...]
    first_recent: int  # the place of the first recent cell
    texts: tuple[Sentences, ...]
    papers: tuple[str, ...]
    declared: NDArray[np.str_]  # each paper's declared track, or ""
    firsts: NDArray[np.int32]  # each paper's first track, as a place in `tracks`, or -1
    by_text: NDArray[np.float32]  # papers × tracks, from the call's wording alone
    forms: dict[str, str]  # how the recent papers' lemmas are shown
    concepts: tuple[Rule, ...]
    vocabulary: Vocabulary  # the papers × those concepts
    phrases: Phrases | None  # with a sentence model: the call's lines, and those concepts' names

    @property
    def tracks(self) -> tuple[Track, ...]:
        return self.request.tracks

    @property
    def recent(self) -> slice:
        return slice(self.cells[self.first_recent].start, len(self.papers))

    @property
    def size(self) -> int:
        """The number of recent papers."""
        return len(self.papers) - self.cells[self.first_recent].start

    @property
    def recent_years(self) -> tuple[int, ...]:
        return tuple(sorted({cell.year for cell in self.cells[self.first_recent :]}))

    @property
    def when(self) -> str:
        return listed(self.recent_years)

    @property
    def recent_texts(self) -> tuple[Sentences, ...]:
        return self.texts[self.first_recent :]

    @cached_property
    def model(self) -> TextVectors:
        return TextVectors.fit(Sentences.sampled(self.recent_texts))

    @cached_property
    def vectors(self) -> csr_array:
        """The recent papers × terms."""
        return vstack([self.model.transform(text) for text in self.recent_texts], format="csr")

    @cached_property
    def latent(self) -> NDArray[np.float64]:
        """All papers as unit vectors, less what the recent ones have in common."""
        parts = chain(map(self.model.transform, self.texts[: self.first_recent]), [self.vectors])
        latent = np.vstack([self.model.latent(part) for part in parts])
        return unit_rows(latent - latent[self.recent].mean(axis=0))

    def centre(self, rows: Rows) -> NDArray[np.float64]:
        """Where some of the recent papers point."""
        centre: NDArray[np.float64] = unit_rows(self.latent[self.recent][rows].sum(axis=0)[None])[0]
        return centre

    def stems(self, lemmas: Iterable[str]) -> Stems:
        """Of some lemmas of the call, in the papers' spelling."""
        return frozenset(stem(respelt(lemma, self.forms)) for lemma in lemmas)

    def words(self, text: str) -> Stems:
        return self.stems(self.wording.lemmas(text, general=True))

    def table(self, rows: Rows) -> PaperTable:
        """With these papers as its one item."""
        return PaperTable.of(csr_array(rows[:, None]), self.cells)

    def evidence(
        self, rows: Rows, merit: NDArray[np.float64] | None = None
    ) -> tuple[tuple[Share, ...], tuple[str, ...]]:
        """The share of some papers by year, and their ids: the newest first, then by merit."""
        years = np.repeat([cell.year for cell in self.cells], [cell.size for cell in self.cells])
        own = np.flatnonzero(rows)
        order = np.lexsort((np.zeros(len(own)) if merit is None else -merit[own], -years[own]))
        return self.table(rows).yearly_shares()[0], tuple(self.papers[row] for row in own[order])


def review_spaces(
    requests: Sequence[ReviewRequest],
    placed: Sequence[PlacedProceedings],
    concepts: Counted,
    wording: Wording,
    rate: float,
    phrases: Phrases | None,
) -> list[ReviewSpace]:
    spaces, vocabulary = [], concepts.vocabulary
    for request in requests:
        earlier, recent = _divided([each for each in placed if each.venue in request.venues])
        ordered = earlier + recent
        starts = accumulate((each.cell.size for each in ordered), initial=0)
        declared = [name for each in ordered for name in each.roster.firsts]
        fits = [each.fits[request.tracks] for each in ordered]
        scores = np.vstack([fit.scores for fit in fits])
        inferred = np.where(scores.any(axis=1), scores.argmax(axis=1), -1).tolist()
        place_of = {track.name: place for place, track in enumerate(request.tracks)}
        space = ReviewSpace(
            request=request,
            wording=wording,
            false_discovery_rate=rate,
            cells=tuple(replace(each.cell, start=next(starts)) for each in ordered),
            first_recent=len(earlier),
            texts=tuple(each.study.text for each in ordered),
            papers=tuple(paper for each in ordered for paper in each.study.papers),
            declared=np.array(declared),
            firsts=np.array(list(map(place_of.get, declared, inferred)), dtype=np.int32),
            by_text=np.vstack([fit.by_text for fit in fits]),
            forms=shown_forms(each.study for each in recent),
            concepts=concepts.rules,
            vocabulary=Vocabulary.stacked([vocabulary.among(each.cell.rows) for each in ordered]),
            phrases=phrases,
        )
        spaces.append(space)
    return spaces


def _divided(
    placed: Sequence[PlacedProceedings],
) -> tuple[list[PlacedProceedings], list[PlacedProceedings]]:
    """The others, and those of the last years. One that is mostly missing is not recent."""
    sound = [each for each in placed if not each.cell.thin] or placed
    years = sorted({each.year for each in sound})[-_RECENT_YEARS:]
    recent = {each.study.id: each for each in sound if each.year in years}
    return [each for each in placed if each.study.id not in recent], list(recent.values())
