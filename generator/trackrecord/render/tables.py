"""The published tables. Their names and columns are a contract: add to them, never rename."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from trackrecord.analysis.results import ALL_VENUES, WORDS_SHOWN, Subject, TrackProfile, Trend
from trackrecord.render import addresses
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.review_tables import change_rows, suggestion_rows
from trackrecord.render.sheets import Column, Sheet, Value

if TYPE_CHECKING:
    from pandas import DataFrame

Rows = Iterator[Sequence[Value]]


@dataclass(frozen=True)
class Table:
    name: str
    about: str  # what one row is
    sheet: Sheet

    def frame(self) -> "DataFrame":
        from pandas import DataFrame

        return DataFrame(self.sheet.rows, columns=[column.name for column in self.sheet.columns])


def table(name: str, about: str, columns: str, rows: Iterable[Sequence[Value]]) -> Table:
    """`columns` are the columns' names, with spaces between."""
    return Table(name, about, Sheet(tuple(Column(c, c) for c in columns.split()), list(rows)))


def joined(items: Iterable[str]) -> str:
    return "; ".join(items)


def published_tables(find: Catalogue) -> list[Table]:
    """Every table, even one without rows, so that a reader's script never meets a missing file."""
    report = find.report
    return [table(name, about, columns, rows(find)) for name, about, columns, rows in _TABLES] + (
        [
            table(
                "submissions",
                "The papers that a declared track received and accepted in a proceedings",
                "venue year track submitted accepted",
                (
                    (row.venue, row.year, row.track, row.submitted, row.accepted)
                    for row in report.corpus.submissions
                ),
            )
        ]
        if report.corpus.submissions
        else []
    )


def _papers(find: Catalogue) -> Rows:
    for paper in find.papers.values():
        topic, subject = find.topic_of.get(paper.id), find.subject_of.get(paper.id)
        yield (
            *(paper.id, paper.venue, paper.year, paper.title, joined(paper.authors)),
            addresses.published_at(paper),
            topic.id if topic else "",
            subject.id if subject else "",
            find.paper_address(paper),
        )


def _proceedings(find: Catalogue) -> Rows:
    for each in find.report.proceedings:
        counts = (each.papers, each.abstracts, len(each.topics))
        yield each.venue, each.year, *counts, each.entropy, addresses.page_of(each)


def _topics(find: Catalogue) -> Rows:
    for topic in find.report.topics:
        yield (
            *(topic.id, topic.venue, topic.year, topic.label, topic.share.value),
            joined(word.text for word in topic.words[:WORDS_SHOWN]),
            *(topic.coherence, topic.stability, addresses.page_of(topic)),
            *(topic.share.low, topic.share.high, topic.shaky, topic.subject or ""),
        )


def _topic_tracks(find: Catalogue) -> Rows:
    for m in find.report.matches:
        yield m.topic, m.track, m.rank, m.score, m.precision, m.recall, joined(m.words)


def _links(find: Catalogue) -> Rows:
    for link in find.report.links:
        words = joined(link.gained), joined(link.lost)
        yield link.topic, link.parent, link.hellinger, link.kl, link.kind, *words, link.new_above


def _subjects(find: Catalogue) -> Rows:
    for each in find.report.subjects:
        phrases = joined(phrase.text for phrase in each.phrases[:WORDS_SHOWN])
        quality = each.coherence, each.stability, each.shaky
        yield each.id, each.label, phrases, each.icp, addresses.page_of(each), *quality


def _subject_shares(find: Catalogue) -> Rows:
    weighted = {key: dict(each.top_subjects) for key, each in find.proceedings.items()}
    for subject in find.report.subjects:
        for s in subject.shares:
            if s.venue != ALL_VENUES:
                tp_icp = weighted[s.venue, s.year].get(subject.id)
                yield subject.id, s.venue, s.year, s.value, s.low, s.high, tp_icp


def _field_shares(find: Catalogue) -> Rows:
    for subject in find.report.subjects:
        for s in subject.shares:
            if s.venue == ALL_VENUES:
                yield subject.id, s.year, s.value, s.low, s.high, s.total


def _trend(trend: Trend) -> Sequence[Value]:
    tested = trend.change, trend.low, trend.high, trend.q, trend.verdict
    return trend.venue, *tested, trend.first_year, trend.last_year, trend.before, trend.after


def _trends(tracks: bool, span: str) -> Callable[[Catalogue], Rows]:
    def rows(find: Catalogue) -> Rows:
        records: Sequence[Subject | TrackProfile]
        records = find.report.tracks if tracks else find.report.subjects
        for each in records:
            name = each.name if isinstance(each, TrackProfile) else each.id
            yield from ((name, *_trend(trend)) for trend in each.trends if trend.span == span)

    return rows


def _divergence(find: Catalogue) -> Rows:
    for d in find.report.divergences:
        yield (
            *(d.venue_a, d.year_a, d.venue_b, d.year_b, d.jsd, d.cosine),
            *(d.chance, d.chance_high, d.p, d.beyond_chance, d.comparable, joined(d.kinds)),
            *(d.cosine_chance, d.cosine_chance_low, joined(each.subject for each in d.drivers)),
        )


def _convergence(find: Catalogue) -> Rows:
    for c in find.report.convergences:
        correlations = c.raw, c.chance, c.excess, c.excess_p
        yield (
            c.venue_a,
            c.venue_b,
            c.first_year,
            c.last_year,
            *correlations,
            c.chance_part,
            c.verdict,
        )


def _phrases(find: Catalogue) -> Rows:
    for each in find.report.phrases:
        yield each.phrase, each.kind, each.year, each.before, each.after, each.q, len(each.papers)


def _data_changes(find: Catalogue) -> Rows:
    return ((each.venue, each.year, each.kind, each.note) for each in find.report.data_changes)


def _tracks(find: Catalogue) -> Rows:
    for each in find.report.tracks:
        about = each.description, joined(each.sub_tracks)
        standing = each.current, each.proposed
        yield each.name, each.number, *about, *standing, addresses.page_of(each), each.called


def _track_breaks(find: Catalogue) -> Rows:
    for track in find.report.tracks:
        yield from ((track.name, b.venue, b.year, b.kind, b.note) for b in track.breaks)


def _paper_tracks(find: Catalogue) -> Rows:
    return ((p.paper, p.track, p.rank, p.score, p.source) for p in find.report.placements)


def _track_shares(find: Catalogue) -> Rows:
    for track in find.report.tracks:
        for size in track.sizes:
            if (s := size.share).venue != ALL_VENUES:
                share = s.papers, s.value, s.low, s.high
                yield track.name, s.venue, s.year, *share, s.total, size.source


def _track_history(find: Catalogue) -> Rows:
    for track in find.report.tracks:
        for history in track.histories:
            yield from ((track.name, s.venue, s.year, s.value) for s in history.accumulated)


def _sub_tracks(find: Catalogue) -> Rows:
    for track in find.report.tracks:
        for each in track.footprints:
            for s in each.shares:
                share = s.papers, s.value, s.low, s.high
                yield track.name, each.sub_track, s.year, *share, each.arrived


_TREND = "venue change low high q verdict first_year last_year before after"
_TABLES: tuple[tuple[str, str, str, Callable[[Catalogue], Rows]], ...] = (
    ("papers", "A paper", "id venue year title authors url topic subject page", _papers),
    (
        "proceedings",
        "The papers of one venue in one year",
        "venue year papers abstracts topics entropy page",
        _proceedings,
    ),
    (
        "topics",
        "A topic of one proceedings",
        "id venue year label share words coherence stability page low high shaky subject",
        _topics,
    ),
    (
        "topic_tracks",
        "One of a topic's best tracks",
        "topic track rank score precision recall words",
        _topic_tracks,
    ),
    (
        "links",
        "A topic's nearest topic in the venue's previous proceedings",
        "topic parent hellinger kl kind gained lost new_above",
        _links,
    ),
    ("subjects", "A subject", "id label phrases icp page coherence stability shaky", _subjects),
    (
        "subject_shares",
        "A subject's share of one proceedings",
        "subject venue year share low high tp_icp",
        _subject_shares,
    ),
    (
        "field_shares",
        "A subject's share of one year, over all venues together",
        "subject year share low high total",
        _field_shares,
    ),
    (
        "trends",
        "A subject's trend over the whole span",
        f"subject {_TREND}",
        _trends(False, "whole"),
    ),
    (
        "latest_changes",
        "A subject's change in the latest year",
        f"subject {_TREND}",
        _trends(False, "latest"),
    ),
    (
        "divergence",
        "Two proceedings compared, beside what chance gives",
        "venue_a year_a venue_b year_b jsd cosine chance chance_high p beyond_chance comparable "
        "kinds cosine_chance cosine_chance_low drivers",
        _divergence,
    ),
    (
        "convergence",
        "Whether two venues grow alike over the years",
        "venue_a venue_b first_year last_year raw chance excess excess_p chance_part verdict",
        _convergence,
    ),
    (
        "phrases",
        "A phrase that is emerging or vanishing",
        "phrase kind year before after q papers",
        _phrases,
    ),
    (
        "data_changes",
        "A change in the data, not in the field",
        "venue year kind note",
        _data_changes,
    ),
    (
        "tracks",
        "A track",
        "track number description sub_tracks current proposed page called",
        _tracks,
    ),
    (
        "track_breaks",
        "A year in which a track's size stops being comparable",
        "track venue year kind note",
        _track_breaks,
    ),
    (
        "paper_tracks",
        "A paper's first or second track",
        "paper track rank score source",
        _paper_tracks,
    ),
    (
        "track_shares",
        "A track's size in one proceedings",
        "track venue year papers share low high total source",
        _track_shares,
    ),
    (
        "track_trends",
        "A track's trend over the whole span",
        f"track {_TREND}",
        _trends(True, "whole"),
    ),
    (
        "track_latest_changes",
        "A track's change in the latest year",
        f"track {_TREND}",
        _trends(True, "latest"),
    ),
    (
        "track_history",
        "A track's accumulated topic probability in one proceedings",
        "track venue year accumulated",
        _track_history,
    ),
    (
        "sub_tracks",
        "The papers of one year that use a sub-track's wording",
        "track sub_track year papers share low high arrived",
        _sub_tracks,
    ),
    (
        "suggestions",
        "A suggested change to a venue's call",
        "venue kind rank track terms papers id status sentence",
        suggestion_rows,
    ),
    (
        "call_changes",
        "A difference between a venue's call and its previous one",
        "venue year kind track sub_track was",
        change_rows,
    ),
)
