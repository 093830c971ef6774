"""The tables of tracks, and of the review of the call."""

from collections import Counter
from collections.abc import Iterator

from trackrecord.analysis.report import Report
from trackrecord.render import addresses
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.tables.table import Rows, Table, joined, table, trend_tables
from trackrecord.statistics.shares import ALL_VENUES


def track_tables(report: Report) -> Iterator[Table]:
    tracks = report.tracks
    rows: Rows = (
        (
            *(t.name, t.number, t.description, joined(t.sub_tracks), t.current, t.proposed),
            *(addresses.page_of(t), t.called),
        )
        for t in tracks
    )
    columns = "track number description sub_tracks current proposed page called"
    yield table("tracks", "A track", columns, rows)

    rows = ((t.name, b.venue, b.year, b.kind, b.note) for t in tracks for b in t.breaks)
    about = "A year in which a track's size stops being comparable"
    yield table("track_breaks", about, "track venue year kind note", rows)

    rows = ((p.paper, p.track, p.rank, p.score, p.source) for p in report.placements)
    about = "A paper's first or second track"
    yield table("paper_tracks", about, "paper track rank score source", rows)

    rows = (
        (t.name, s.venue, s.year, s.papers, s.value, s.low, s.high, s.total, size.source)
        for t in tracks
        for size in t.sizes
        if (s := size.share).venue != ALL_VENUES
    )
    columns = "track venue year papers share low high total source"
    yield table("track_shares", "A track's size in one proceedings", columns, rows)

    trends = [(track.name, trend) for track in tracks for trend in track.trends]
    yield from trend_tables("track_", "track", trends)

    rows = (
        (t.name, s.venue, s.year, s.value, tied.value, papers.get(s.year))
        for t in tracks
        for each in t.histories
        for papers in [{share.year: share.papers for share in each.in_track}]
        for s, tied in zip((each.by_words or each).accumulated, each.accumulated, strict=True)
    )
    about = "A track's accumulated topic probability in one proceedings"
    yield table("track_history", about, "track venue year accumulated borne_out papers", rows)

    rows = (
        (t.name, each.sub_track, s.year, s.papers, s.value, s.low, s.high, each.arrived, others)
        for t in tracks
        for each in t.footprints
        for s, others in zip(each.shares, each.elsewhere, strict=True)
    )
    about = "A track's papers of one year that use a sub-track's wording"
    columns = "track sub_track year papers share low high arrived elsewhere"
    yield table("sub_tracks", about, columns, rows)

    rows = (
        (t.name, each.concept, s.year, s.papers, s.total, s.value, each.shape.kind)
        for t in tracks
        for each in t.concepts
        for s in each.shares
    )
    about = "A track's papers of one year that are on a concept"
    yield table("track_concepts", about, "track concept year papers total share shape", rows)


def call_tables(catalogue: Catalogue) -> Iterator[Table]:
    about = "A suggested change to a venue's call"
    columns = "venue kind rank track terms papers id status sentence"
    yield table("suggestions", about, columns, _suggestions(catalogue))

    about = "A difference between a venue's call and its previous one"
    columns = "venue year kind track sub_track was"
    yield table("call_changes", about, columns, _call_changes(catalogue.report))


def _suggestions(catalogue: Catalogue) -> Rows:
    """Venues that share a call share its suggestions, and each has its own papers counted."""
    for review in catalogue.report.reviews:
        for venue in review.venues:
            ranks: Counter[str] = Counter()
            for each in review.every_suggestion:
                if each.venues and venue not in each.venues:
                    continue
                ranks[each.kind] += 1
                papers = (catalogue.papers[paper] for paper in each.papers)
                count = sum(p.venue == venue and p.year in review.recent_years for p in papers)
                about = each.track, "; ".join(each.terms), count
                status = "accepted" if each.accepted else "open"
                yield venue, each.kind, ranks[each.kind], *about, each.id, status, each.sentence


def _call_changes(report: Report) -> Rows:
    for change in report.call_changes:
        for track in change.tracks:
            where = change.venue, change.year
            if track.kind != "reworded" or not (track.added or track.removed):
                yield *where, track.kind, track.track, "", track.was
            for kind, lines in (("added", track.added), ("removed", track.removed)):
                yield from ((*where, kind, track.track, line, "") for line in lines)
