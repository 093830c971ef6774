"""The published tables. Their names and columns are a contract: add to them, never rename."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING

from trackrecord.analysis.topics.records import HIDDEN, Link
from trackrecord.analysis.weighted import WORDS_SHOWN, Term
from trackrecord.prose import listed
from trackrecord.render import addresses
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.pages import submissions
from trackrecord.render.sheets import Column, Sheet, Value
from trackrecord.statistics.shares import ALL_VENUES
from trackrecord.statistics.trends import Trend

if TYPE_CHECKING:
    from pandas import DataFrame

Rows = Iterable[Sequence[Value]]

LARGEST_FILE = 25 * 2**20  # bytes: Cloudflare Pages refuses a larger one


@dataclass(frozen=True)
class Table:
    name: str
    about: str  # what one row is
    sheet: Sheet

    @cached_property
    def files(self) -> dict[str, str]:
        """Its text by path: one file, unless that would be too large to host."""
        parts = self.sheet.csv_parts(LARGEST_FILE)
        return {addresses.table(self.name, n): part for n, part in enumerate(parts, start=1)}

    def frame(self) -> "DataFrame":
        from pandas import DataFrame

        return DataFrame(self.sheet.rows, columns=[column.name for column in self.sheet.columns])


def published_tables(find: Catalogue) -> list[Table]:
    """Every table, even one without rows, so that a reader's script never meets a missing file."""
    groups = (_papers, _concepts, _topics, _subjects, _changes, _tracks, _calls, _submissions)
    return [table for group in (*groups, _community) for table in group(find)]


def continued(tables: Iterable[Table]) -> list[str]:
    """A warning for each table whose first file does not hold all its rows."""
    return [
        f"{first} would be over {LARGEST_FILE // 2**20} MiB, which some hosts refuse, so its rows "
        f"continue in {listed(rest)}. A script that reads it must read those too."
        for first, *rest in (table.files for table in tables)
        if rest
    ]


def _table(name: str, about: str, columns: str, rows: Rows) -> Table:
    """`columns` are the columns' names, with spaces between."""
    return Table(name, about, Sheet(tuple(Column(c, c) for c in columns.split()), list(rows)))


def _joined(items: Iterable[str]) -> str:
    return "; ".join(items)


def _terms(terms: Sequence[Term]) -> str:
    return _joined(term.text for term in terms[:WORDS_SHOWN])


def _papers(find: Catalogue) -> Iterator[Table]:
    rows: Rows = (
        (
            *(p.id, p.venue, p.year, p.title, _joined(p.authors), addresses.published_at(p)),
            find.topic_of[p.id].id if p.id in find.topic_of else "",
            find.subject_of[p.id].id if p.id in find.subject_of else "",
            find.paper_address(p),
        )
        for p in find.papers.values()
    )
    yield _table("papers", "A paper", "id venue year title authors url topic subject page", rows)

    rows = (
        (p.venue, p.year, p.papers, p.abstracts, len(p.topics), p.entropy, addresses.page_of(p))
        for p in find.report.proceedings
    )
    columns = "venue year papers abstracts topics entropy page"
    yield _table("proceedings", "The papers of one venue in one year", columns, rows)


def _concepts(find: Catalogue) -> Iterator[Table]:
    concepts = find.report.concepts
    rows: Rows = (
        (
            *(c.id, c.label, _joined(c.wordings), c.subject or "", c.source, c.shape.kind),
            *(c.shape.peak_year, addresses.page_of(c), len(c.papers), c.broader or "", c.shape.q),
        )
        for c in concepts
    )
    columns = "id label wordings subject source shape peak_year page papers broader q"
    yield _table("concepts", "A concept", columns, rows)

    rows = (
        (c.id, s.venue, s.year, s.papers, s.total, s.value, s.low, s.high)
        for c in concepts
        for s in c.shares
    )
    about = "A concept's papers in one proceedings, or in one year of all venues"
    yield _table("concept_shares", about, "concept venue year papers total share low high", rows)

    rows = (
        (paper, c.id, wording)
        for c in concepts
        for paper, wording in zip(c.papers, c.counted_by, strict=True)
    )
    yield _table("paper_concepts", "A paper on a concept", "paper concept wording", rows)


def _topics(find: Catalogue) -> Iterator[Table]:
    rows: Rows = (
        (
            *(t.id, t.venue, t.year, t.label, t.share.value, _terms(t.words), t.coherence),
            *(t.stability, addresses.page_of(t), t.share.low, t.share.high, t.shaky),
            *(t.subject or "", t.support, t.mixed),
        )
        for t in find.report.topics
    )
    columns = "id venue year label share words coherence stability page low high shaky subject "
    columns += "support mixed"
    yield _table("topics", "A topic of one proceedings", columns, rows)

    held = find.report.topic_tracks
    tied = {(each.topic, each.track) for each in held if each.tied}
    rows = (
        (*pair, m.rank, m.score, m.precision, m.recall, _joined(m.words), pair in tied)
        for m in find.report.matches
        for pair in [(m.topic, m.track)]
    )
    columns = "topic track rank score precision recall words borne_out"
    yield _table("topic_tracks", "One of a topic's best tracks, by shared words", columns, rows)

    rows = ((each.topic, each.track, each.papers, each.tied) for each in held)
    about = "The papers of a topic that are in one track"
    yield _table("topic_track_papers", about, "topic track papers tied", rows)

    about = "A topic's nearest topic in the venue's previous proceedings, and where it came from"
    columns = "topic parent hellinger kl kind gained lost new_above source source_hellinger merged"
    yield _table("links", about, columns, _link_rows(find.report.links))


def _link_rows(links: Iterable[Link]) -> Rows:
    """The first columns speak of the nearest topic, as do the kinds `continues` and `branches`."""
    for link in links:
        nearest = link.nearest or link
        if HIDDEN not in (nearest.topic, nearest.parent):
            kind = "returns" if link.returns else "follows" if link.nearest else link.kind
            has_source = link.kind != "new" and link.parent != HIDDEN
            yield (
                *(link.topic, nearest.parent, nearest.hellinger, nearest.kl, kind),
                *(_joined(nearest.gained), _joined(nearest.lost), link.new_above),
                *((link.parent, link.hellinger) if has_source else ("", None)),
                _joined([each.parent for each in link.merged]),
            )


def _subjects(find: Catalogue) -> Iterator[Table]:
    subjects = find.report.subjects
    rows: Rows = (
        (
            *(s.id, s.label, _terms(s.phrases), s.icp, page),
            *(s.coherence, s.stability, s.shaky, s.support, s.mixed, s.since),
        )
        for s in subjects
        for page in [addresses.page_of(s)]
    )
    yield _table(
        "subjects",
        "A subject",
        "id label phrases icp page coherence stability shaky support mixed since",
        rows,
    )

    shares = [(subject.id, share) for subject in subjects for share in subject.shares]
    tp_icp = {key: dict(each.top_subjects) for key, each in find.proceedings.items()}
    rows = (
        (id_, s.venue, s.year, s.value, s.low, s.high, tp_icp[s.venue, s.year].get(id_))
        for id_, s in shares
        if s.venue != ALL_VENUES
    )
    columns = "subject venue year share low high tp_icp"
    yield _table(
        "subject_shares", "A subject's share of attention in one proceedings", columns, rows
    )

    rows = ((id_, s.year, s.value, s.low, s.high, s.total) for id_, s in shares if not s.venue)
    about = "A subject's share of attention in one year, over all venues together"
    yield _table("field_shares", about, "subject year share low high total", rows)

    yield from _trends("", "subject", [(each.id, t) for each in subjects for t in each.trends])


def _trends(prefix: str, noun: str, trends: Sequence[tuple[str, Trend]]) -> Iterator[Table]:
    columns = f"{noun} venue change low high q verdict first_year last_year before after shape"
    for span, name, about in (
        ("whole", "trends", "shape and trend over the whole span"),
        ("latest", "latest_changes", "change in the latest year"),
    ):
        rows = (
            (
                *(key, t.venue, t.change, t.low, t.high, t.q, t.verdict),
                *(t.first_year, t.last_year, t.before, t.after, t.shape.kind),
            )
            for key, t in trends
            if t.span == span
        )
        yield _table(prefix + name, f"A {noun}'s {about}", columns, rows)


def _changes(find: Catalogue) -> Iterator[Table]:
    report = find.report
    rows: Rows = (
        (
            *(d.venue_a, d.year_a, d.venue_b, d.year_b, d.jsd, d.cosine),
            *(d.chance, d.chance_high, d.p, d.beyond_chance, d.comparable, _joined(d.kinds)),
            *(d.cosine_chance, d.cosine_chance_low, _joined(each.subject for each in d.drivers)),
            *(d.excess, d.error, d.overlap, d.overlap_chance),
        )
        for d in report.divergences
    )
    columns = (
        "venue_a year_a venue_b year_b jsd cosine chance chance_high p beyond_chance comparable "
        "kinds cosine_chance cosine_chance_low drivers excess error overlap overlap_chance"
    )
    yield _table("divergence", "Two proceedings compared, beside what chance gives", columns, rows)

    # These columns have the names of the records' fields.
    columns = "venue_a venue_b first_year last_year raw chance excess excess_p chance_part verdict"
    rows = map(attrgetter(*columns.split(), "shape.kind", "shape.peak_year"), report.convergences)
    about = "Whether two venues grow alike over the years"
    yield _table("convergence", about, f"{columns} shape peak_year", rows)

    rows = ((each.venue, each.year, each.kind, each.note) for each in report.data_changes)
    about = "A change in the data, not in the field"
    yield _table("data_changes", about, "venue year kind note", rows)


def _tracks(find: Catalogue) -> Iterator[Table]:
    tracks = find.report.tracks
    rows: Rows = (
        (
            *(t.name, t.number, t.description, _joined(t.sub_tracks), t.current, t.proposed),
            *(addresses.page_of(t), t.called),
        )
        for t in tracks
    )
    columns = "track number description sub_tracks current proposed page called"
    yield _table("tracks", "A track", columns, rows)

    rows = ((t.name, b.venue, b.year, b.kind, b.note) for t in tracks for b in t.breaks)
    about = "A year in which a track's size stops being comparable"
    yield _table("track_breaks", about, "track venue year kind note", rows)

    rows = ((p.paper, p.track, p.rank, p.score, p.source) for p in find.report.placements)
    about = "A paper's first or second track"
    yield _table("paper_tracks", about, "paper track rank score source", rows)

    rows = (
        (t.name, s.venue, s.year, s.papers, s.value, s.low, s.high, s.total, size.source)
        for t in tracks
        for size in t.sizes
        if (s := size.share).venue != ALL_VENUES
    )
    columns = "track venue year papers share low high total source"
    yield _table("track_shares", "A track's size in one proceedings", columns, rows)

    yield from _trends("track_", "track", [(each.name, t) for each in tracks for t in each.trends])

    rows = (
        (t.name, s.venue, s.year, s.value, drawn.value)
        for t in tracks
        for each in t.histories
        for s, drawn in zip((each.by_words or each).accumulated, each.accumulated, strict=True)
    )
    about = "A track's accumulated topic probability in one proceedings"
    yield _table("track_history", about, "track venue year accumulated borne_out", rows)

    rows = (
        (t.name, each.sub_track, s.year, s.papers, s.value, s.low, s.high, each.arrived, others)
        for t in tracks
        for each in t.footprints
        for s, others in zip(each.shares, each.elsewhere, strict=True)
    )
    about = "A track's papers of one year that use a sub-track's wording"
    columns = "track sub_track year papers share low high arrived elsewhere"
    yield _table("sub_tracks", about, columns, rows)

    rows = (
        (t.name, each.concept, s.year, s.papers, s.total, s.value, each.shape.kind)
        for t in tracks
        for each in t.concepts
        for s in each.shares
    )
    about = "A track's papers of one year that are on a concept"
    yield _table("track_concepts", about, "track concept year papers total share shape", rows)


def _community(find: Catalogue) -> Iterator[Table]:
    community = find.report.community
    countries, institutions = community.countries, community.institutions
    given = community.authors.proceedings, institutions.coverage, countries.coverage
    rows: Rows = (
        (
            *(a.venue, a.year, a.papers, a.authors, a.team[0] if a.team else None, a.newcomers),
            *(a.returning, a.stayed, a.signed, institution.giving, country.giving),
        )
        for a, institution, country in zip(*given, strict=True)
    )
    columns = "venue year papers authors mean_authors newcomers returning stayed "
    columns += "with_authors with_institution with_country"
    yield _table("community", "The authors of one proceedings", columns, rows)

    rows = ((*s.venues, s.year, *s.authors, s.shared) for s in community.authors.shared)
    about = "The authors that two venues share in a year, or in all the years that both have"
    yield _table("shared_authors", about, "venue_a venue_b year authors_a authors_b shared", rows)

    for name, noun, about, origins in (
        ("countries", "country", "A country's papers in one proceedings", countries),
        ("institutions", "institution", "An institution's papers in one proceedings", institutions),
    ):
        rows = (
            (own, s.venue, s.year, s.papers, s.total, s.value, s.low, s.high)
            for own, s in origins.counts
        )
        yield _table(name, about, f"{noun} venue year papers total share low high", rows)

    rows = (
        (c.name, each.concept, len(each.papers), len(c.papers), each.share, each.others, leans)
        for c in countries.leading
        for each in dict.fromkeys((*c.leanings, *c.commonest))
        for leans in [each in c.leanings]
    )
    about = "A concept that a country works on most, or more than others do"
    columns = "country concept papers total share others beyond_chance"
    yield _table("country_concepts", about, columns, rows)


def _calls(find: Catalogue) -> Iterator[Table]:
    about = "A suggested change to a venue's call"
    columns = "venue kind rank track terms papers id status sentence"
    yield _table("suggestions", about, columns, _suggestions(find))

    about = "A difference between a venue's call and its previous one"
    yield _table("call_changes", about, "venue year kind track sub_track was", _call_changes(find))


def _submissions(find: Catalogue) -> Iterator[Table]:
    """These alone are absent, and not empty, where there is nothing that may be published."""
    if not (intakes := find.report.intakes):
        return
    counts = "submitted accepted rate low high"
    tracks = [(each.venue, series) for each in intakes for series in each.tracks if series.name]
    about = "The papers that a declared track received and accepted in a proceedings"
    own: Rows = sorted(
        (venue, count.year, series.name, *submissions.cells(count)[1:])
        for venue, series in tracks
        for count in series.counts
    )
    yield _table("submissions", about, f"venue year track {counts}", own)

    own = ((each.venue, *submissions.cells(c)) for each in intakes for c in each.whole.counts)
    about = "All the papers that a proceedings received and accepted"
    yield _table("submission_totals", about, f"venue year {counts}", own)

    every = [(v, s.name, s) for v, s in tracks] + [(each.venue, "", each.whole) for each in intakes]
    own = (
        (
            venue,
            name,
            span,
            g.before.year,
            g.after.year,
            g.before.submitted,
            g.after.submitted,
            g.q,
            g.verdict,
        )
        for venue, name, series in every
        for span, g in (("whole", series.growth), ("latest", series.step))
        if g
    )
    columns = "venue track span first_year last_year before after q verdict"
    yield _table("submission_trends", "A tested change in the number of submissions", columns, own)

    own = (
        (
            *(venue, series.name, g.years[0], g.years[-1], g.own.submitted, g.own.accepted),
            *(g.others.submitted, g.others.accepted, g.q, g.verdict),
        )
        for venue, series in tracks
        if (g := series.gap)
    )
    columns = "venue track first_year last_year submitted accepted others_submitted others_accepted"
    about = "A track's acceptance rate against the other tracks'"
    yield _table("acceptance_gaps", about, f"{columns} q verdict", own)

    for noun in ("keyword", "concept"):
        own = (
            (each.venue, count.year, term.name, count.submitted, count.accepted)
            for each in intakes
            for term in (each.keywords if noun == "keyword" else each.concepts)
            for count in filter(None, (*term.counts, term.total))
        )
        about = f"A {noun}'s submissions in a proceedings, or in all years, if they may be shown"
        yield _table(f"{noun}_submissions", about, f"venue year {noun} submitted accepted", own)


def _suggestions(find: Catalogue) -> Rows:
    """Venues that share a call share its suggestions, and each has its own papers counted."""
    for review in find.report.reviews:
        for venue in review.venues:
            ranks: Counter[str] = Counter()
            for each in review.every_suggestion:
                if each.venues and venue not in each.venues:
                    continue
                ranks[each.kind] += 1
                papers = (find.papers[paper] for paper in each.papers)
                count = sum(p.venue == venue and p.year in review.recent_years for p in papers)
                about = each.track, "; ".join(each.terms), count
                status = "accepted" if each.accepted else "open"
                yield venue, each.kind, ranks[each.kind], *about, each.id, status, each.sentence


def _call_changes(find: Catalogue) -> Rows:
    for change in find.report.call_changes:
        for track in change.tracks:
            where = change.venue, change.year
            if track.kind != "reworded" or not (track.added or track.removed):
                yield *where, track.kind, track.track, "", track.was
            for kind, lines in (("added", track.added), ("removed", track.removed)):
                yield from ((*where, kind, track.track, line, "") for line in lines)
