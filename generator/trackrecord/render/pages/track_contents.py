"""What a track's page lists of its concepts, and of what is new in it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.tracks.records import TopicTrack, TrackConcept, TrackProfile, TrackSize
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.pages.charts import Row
from trackrecord.render.search import PaperList
from trackrecord.statistics.shares import ALL_VENUES, Share

# Rows of each list, chosen by eye. track_concepts.csv has all.
_LEADING = 12
_CHANGING = 10
_NEW = 8


@dataclass(frozen=True)
class ConceptRow(Row):
    concept: Concept
    within: TrackConcept

    def share_in(self, year: int) -> Share:
        return next(share for share in self.within.shares if share.year == year)


@dataclass(frozen=True)
class Contents:
    leading: list[ConceptRow]
    changing: list[ConceptRow]  # others, whose share of the track changed beyond chance
    risen: list[ConceptRow]  # in the latest year, beyond chance
    debuts: list[ConceptRow]  # others, with their first papers in the track in that year
    records: list[ConceptRow]  # others, on a longer rise and at their highest in that year
    new_topics: list[TopicTrack]  # new topics that have most papers in this track

    @property
    def has_news(self) -> bool:
        return bool(self.risen or self.debuts or self.records or self.new_topics)

    @property
    def lists(self) -> list[PaperList]:
        rows = *self.leading, *self.changing, *self.risen, *self.debuts, *self.records
        return [row.papers for row in rows]


def latest_size(catalogue: Catalogue, track: TrackProfile) -> TrackSize | None:
    """Its size in the last whole year, over all its venues where they have been added up."""
    ordered = sorted(track.sizes, key=lambda s: (s.share.year, s.share.venue == ALL_VENUES))
    by_year = {size.share.year: size for size in ordered}
    line = catalogue.whole([size.share for size in by_year.values()])
    return by_year[line[-1].year] if line else None


def declared_part(catalogue: Catalogue, track: TrackProfile, years: Collection[int]) -> float:
    """The part of the track's papers of those years that declare it. The rest are inferred."""
    sources = {size.source for size in track.sizes if size.share.year in years}
    if sources in ({"declared"}, {"inferred"}):
        return float(sources == {"declared"})
    # A size is "mixed" if any paper of its proceedings is, so look at this track's own.
    own = [
        each.source
        for each in catalogue.placement_of.values()
        if each.track == track.name and catalogue.papers[each.paper].year in years
    ]
    return own.count("declared") / len(own) if own else float("inferred" not in sources)


def concept_row(catalogue: Catalogue, track: TrackProfile, within: TrackConcept) -> ConceptRow:
    concept = catalogue.concepts[within.concept]
    title = f"Papers on “{concept.label}” in {track.name}"
    papers = PaperList(f"track-{track.id}.on-{concept.id}", title, within.papers)
    return ConceptRow(papers, concept, within)


def contents_of(catalogue: Catalogue, track: TrackProfile, year: int | None) -> Contents:
    """`year` is the last whole one that has the track."""

    def rows(concepts: Sequence[TrackConcept]) -> list[ConceptRow]:
        return [concept_row(catalogue, track, each) for each in concepts]

    why = {c.concept: _news(c, catalogue.whole(c.shares), year) for c in track.concepts}
    news = _narrowest(catalogue, [each for each in track.concepts if why[each.concept]])
    risen, debuts, records = (
        rows([each for each in news if why[each.concept] == kind][:_NEW])
        for kind in ("risen", "debut", "record")
    )
    leading, others = track.concepts[:_LEADING], track.concepts[_LEADING:]
    changing = [each for each in others if each.shape.kind != "steady"][:_CHANGING]
    new_topics = [
        each
        for history in track.histories
        for each in history.holding
        if each.tied and catalogue.tracks_of[each.topic][0] == each
        if (topic := catalogue.topics[each.topic]).year == year and catalogue.is_new(topic)
    ]
    return Contents(rows(leading), rows(changing), risen, debuts, records, new_topics)


def _news(concept: TrackConcept, whole: Sequence[Share], year: int | None) -> str:
    """Why a concept is news in that year, if it is the last of its whole years, or ""."""
    *before, last = whole
    if last.year != year:
        return ""
    if concept.latest and concept.latest.rose and concept.latest.year == year:
        return "risen"
    if concept.debut:
        return "debut"
    rising = concept.shape.kind in ("new", "rising") and concept.shape.years[-1] == last.year
    return "record" if rising and all(last.value > share.value for share in before) else ""


def _narrowest(catalogue: Catalogue, concepts: list[TrackConcept]) -> list[TrackConcept]:
    """The largest first, less any broad one of which a narrower has most of the latest papers."""
    latest = {each.concept: catalogue.latest(each.shares).value for each in concepts}
    told = {
        broader
        for concept, share in latest.items()
        if (broader := catalogue.concepts[concept].broader) in latest
        and 2 * share > latest[broader]
    }
    return sorted((c for c in concepts if c.concept not in told), key=lambda c: -latest[c.concept])
