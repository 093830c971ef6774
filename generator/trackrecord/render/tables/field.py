"""The tables of papers, concepts, keywords, topics and subjects, and of how venues compare."""

from collections import Counter
from collections.abc import Iterable, Iterator
from operator import attrgetter

from trackrecord.analysis.report import Report
from trackrecord.analysis.topics.records import HIDDEN, ON_A_LINE, Link
from trackrecord.render import addresses
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.tables.table import Rows, Table, joined, joined_terms, table, trend_tables
from trackrecord.statistics.shares import ALL_VENUES


def paper_tables(catalogue: Catalogue) -> Iterator[Table]:
    rows: Rows = (
        (
            *(p.id, p.venue, p.year, p.title, joined(p.authors), addresses.published_at(p)),
            catalogue.topic_of[p.id].id if p.id in catalogue.topic_of else "",
            catalogue.subject_of[p.id].id if p.id in catalogue.subject_of else "",
            catalogue.paper_address(p),
            catalogue.foreign[p.id].language if p.id in catalogue.foreign else "",
            *([p.published_in] if catalogue.sources else []),
        )
        for p in catalogue.report.corpus.listed
    )
    columns = "id venue year title authors url topic subject page other_language"
    columns += " source" if catalogue.sources else ""
    yield table("papers", "A paper", columns, rows)

    pooled = Counter((p.source, p.venue, p.year) for p in catalogue.papers.values() if p.source)
    if pooled:
        rows = ((*key, papers) for key, papers in sorted(pooled.items()))
        yield table("sources", "A source of a field, in one year", "source venue year papers", rows)

    rows = (
        (p.venue, p.year, p.papers, p.abstracts, len(p.topics), p.entropy, addresses.page_of(p))
        for p in catalogue.report.proceedings
    )
    columns = "venue year papers abstracts topics entropy page"
    yield table("proceedings", "The papers of one venue in one year", columns, rows)


def top_paper_tables(catalogue: Catalogue) -> list[Table]:
    report = catalogue.report
    papers = (
        (top.list, top.paper, top.year, top.rank, top.concept, top.track, top.topic, top.reason)
        for top in report.top_papers
    )
    rates = (
        (each.kind, name, s.papers, s.total, s.value, s.low, s.high, *test)
        for each in report.reading.citation_rates
        for name in [catalogue.track_with_id[each.id].name if each.kind == "track" else each.id]
        for s, *test in [(each.share, each.expected, each.q, each.verdict)]
    )
    of_papers = "list paper year rank concept track topic reason"
    of_rates = "kind name papers total share low high expected q verdict"
    return [
        table("top_papers", "A paper's place on a list of top papers", of_papers, papers),
        table("citation_rates", "A concept's or track's well-cited papers", of_rates, rates),
    ]


def concept_tables(report: Report) -> Iterator[Table]:
    concepts = report.concepts
    rows: Rows = (
        (
            *(c.id, c.label, joined(c.wordings), c.subject or "", c.source, c.shape.kind),
            *(c.shape.peak_year, addresses.page_of(c), len(c.papers), c.broader or "", c.shape.q),
        )
        for c in concepts
    )
    columns = "id label wordings subject source shape peak_year page papers broader q"
    yield table("concepts", "A concept", columns, rows)

    rows = (
        (c.id, s.venue, s.year, s.papers, s.total, s.value, s.low, s.high)
        for c in concepts
        for s in c.shares
    )
    about = "A concept's papers in one proceedings, or in one year of all venues"
    yield table("concept_shares", about, "concept venue year papers total share low high", rows)

    rows = (
        (paper, c.id, wording)
        for c in concepts
        for paper, wording in zip(c.papers, c.counted_by, strict=True)
    )
    yield table("paper_concepts", "A paper on a concept", "paper concept wording", rows)


def keyword_table(report: Report) -> Table:
    rows = (
        (name, s.venue, s.year, s.papers, s.total, s.value, s.low, s.high, compared)
        for each in (report.keywords.years if report.keywords else ())
        for compared in [each.standing == "compared"]
        for name, s in each.shares
    )
    columns = "keyword venue year papers total share low high compared"
    return table("keyword_shares", "A keyword's papers in one proceedings", columns, rows)


def topic_tables(report: Report) -> Iterator[Table]:
    rows: Rows = (
        (
            *(t.id, t.venue, t.year, t.label, t.share.value, joined_terms(t.words), t.coherence),
            *(t.stability, addresses.page_of(t), t.share.low, t.share.high, t.shaky),
            *(t.subject or "", t.support, t.mixed, len(t.members), joined(t.twins)),
        )
        for t in report.topics
    )
    columns = "id venue year label share words coherence stability page low high shaky subject "
    columns += "support mixed papers twins"
    yield table("topics", "A topic of one proceedings", columns, rows)

    held = report.topic_tracks
    tied = {(each.topic, each.track) for each in held if each.tied}
    rows = (
        (*pair, m.rank, m.score, m.precision, m.recall, joined(m.words), pair in tied)
        for m in report.matches
        for pair in [(m.topic, m.track)]
    )
    columns = "topic track rank score precision recall words borne_out"
    yield table("topic_tracks", "One of a topic's best tracks, by shared words", columns, rows)

    rows = ((each.topic, each.track, each.papers, each.tied) for each in held)
    about = "The papers of a topic that are in one track"
    yield table("topic_track_papers", about, "topic track papers tied", rows)

    about = "A topic's nearest topic in the venue's previous proceedings, and where it came from"
    columns = "topic parent hellinger kl kind gained lost new_above source source_hellinger merged "
    columns += "papers merged_papers scattered scattered_papers"
    yield table("links", about, columns, _link_rows(report.links))


def _link_rows(links: Iterable[Link]) -> Rows:
    """`parent` is the nearest earlier topic. `source` is the one that the topic came from."""
    for link in links:
        nearest = link.nearest or link
        if HIDDEN not in (nearest.topic, nearest.parent):
            descends = link.kind in ON_A_LINE
            kind = "returns" if link.returns else "follows" if link.nearest else link.kind
            has_source = descends and link.parent != HIDDEN
            merged = [each for each in link.merged if each.kind == "merges"]
            scattered = [each for each in link.merged if each.kind == "scatters"]
            yield (
                *(link.topic, nearest.parent, nearest.hellinger, nearest.kl),
                kind if descends else link.kind,
                *(joined(nearest.gained), joined(nearest.lost), link.new_above),
                *((link.parent, link.hellinger) if has_source else ("", None)),
                joined([each.parent for each in merged]),
                link.papers if has_source else nearest.papers,
                joined([str(each.papers) for each in merged]),
                joined([each.parent for each in scattered]),
                joined([str(each.papers) for each in scattered]),
            )


def subject_tables(catalogue: Catalogue) -> Iterator[Table]:
    subjects = catalogue.report.subjects
    rows: Rows = (
        (
            *(s.id, s.label, joined_terms(s.phrases), s.icp, page),
            *(s.coherence, s.stability, s.shaky, s.support, s.mixed, s.since),
        )
        for s in subjects
        for page in [addresses.page_of(s)]
    )
    columns = "id label phrases icp page coherence stability shaky support mixed since"
    yield table("subjects", "A subject", columns, rows)
    shares = [(subject.id, share) for subject in subjects for share in subject.shares]
    tp_icp = {key: dict(each.top_subjects) for key, each in catalogue.proceedings.items()}
    rows = (
        (id_, s.venue, s.year, s.value, s.low, s.high, tp_icp[s.venue, s.year].get(id_))
        for id_, s in shares
        if s.venue != ALL_VENUES
    )
    columns = "subject venue year share low high tp_icp"
    yield table("subject_shares", "A subject's share of the text in one proceedings", columns, rows)

    rows = ((id_, s.year, s.value, s.low, s.high, s.total) for id_, s in shares if not s.venue)
    about = "A subject's share of the text in one year, over all venues together"
    yield table("field_shares", about, "subject year share low high total", rows)

    yield from trend_tables("", "subject", [(each.id, t) for each in subjects for t in each.trends])


def comparison_tables(report: Report) -> Iterator[Table]:
    rows: Rows = (
        (
            *(d.venue_a, d.year_a, d.venue_b, d.year_b, d.jsd, d.cosine),
            *(d.chance, d.chance_high, d.p, d.beyond_chance, d.comparable, joined(d.kinds)),
            *(d.cosine_chance, d.cosine_chance_low, joined(each.subject for each in d.drivers)),
            *(d.excess, d.error, d.overlap, d.overlap_chance),
        )
        for d in report.divergences
    )
    columns = (
        "venue_a year_a venue_b year_b jsd cosine chance chance_high p beyond_chance comparable "
        "kinds cosine_chance cosine_chance_low drivers excess error overlap overlap_chance"
    )
    yield table("divergence", "Two proceedings compared, beside what chance gives", columns, rows)

    # These columns have the names of the records' fields.
    columns = "venue_a venue_b first_year last_year raw chance excess excess_p chance_part verdict"
    rows = map(attrgetter(*columns.split(), "shape.kind", "shape.peak_year"), report.convergences)
    about = "Whether two venues grow alike over the years"
    yield table("convergence", about, f"{columns} shape peak_year", rows)

    if report.likeness:
        columns = "likeness overlap overlap_chance p beyond_chance"
        figures = attrgetter(*columns.split())
        rows = ((e.venue, e.other, e.years[0], e.years[-1], *figures(e)) for e in report.likeness)
        columns = f"venue_a venue_b first_year last_year {columns}"
        yield table("venue_likeness", "Two of many venues, or one and the rest", columns, rows)

    rows = ((each.venue, each.year, each.kind, each.note) for each in report.data_changes)
    about = "A change in the data, not in the field"
    yield table("data_changes", about, "venue year kind note", rows)
