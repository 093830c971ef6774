"""The tables of submissions and acceptance."""

from collections.abc import Iterator

from trackrecord.analysis.report import Report
from trackrecord.render.pages import submissions
from trackrecord.render.tables.table import Rows, Table, table


def submission_tables(report: Report) -> Iterator[Table]:
    """These alone are absent, and not empty, where there is nothing that may be published."""
    if not (intakes := report.intakes):
        return
    counts = "submitted accepted rate low high"
    tracks = [(each.venue, series) for each in intakes for series in each.tracks if series.name]
    inferred = {(each.venue, year) for each in intakes for year in each.inferred}
    about = "The papers that a track received and accepted in a proceedings"
    own: Rows = sorted(
        (venue, c.year, series.name, *submissions.cells(c)[1:], (venue, c.year) in inferred)
        for venue, series in tracks
        for c in series.counts
    )
    yield table("submissions", about, f"venue year track {counts} inferred", own)

    own = ((each.venue, *submissions.cells(c)) for each in intakes for c in each.whole.counts)
    about = "All the papers that a proceedings received and accepted"
    yield table("submission_totals", about, f"venue year {counts}", own)

    every = [(v, s.name, s) for v, s in tracks] + [(each.venue, "", each.whole) for each in intakes]
    own = (
        (
            *(venue, name, span, g.before.year, g.after.year),
            *(g.before.submitted, g.after.submitted, g.q, g.verdict),
        )
        for venue, name, series in every
        for span, g in (("whole", series.growth), ("latest", series.step))
        if g
    )
    columns = "venue track span first_year last_year before after q verdict"
    yield table("submission_trends", "A tested change in the number of submissions", columns, own)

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
    yield table("acceptance_gaps", about, f"{columns} q verdict", own)

    for noun in ("keyword", "concept"):
        own = (
            (each.venue, count.year, term.name, count.submitted, count.accepted)
            for each in intakes
            for term in (each.keywords if noun == "keyword" else each.concepts)
            for count in filter(None, (*term.counts, term.total))
        )
        about = f"A {noun}'s submissions in a proceedings, or in all years, if they may be shown"
        yield table(f"{noun}_submissions", about, f"venue year {noun} submitted accepted", own)

    own = (
        (each.venue, c.year, part.track, decision, part.name, c.submitted)
        for each in intakes
        for part in each.kinds
        for c, decision in [(part.count, "accepted" if part.count.accepted else "rejected")]
    )
    about = "The decisions of one kind in a proceedings, or in one of its tracks"
    yield table("decision_kinds", about, "venue year track decision kind submitted", own)

    own = (
        (each.venue, c.year, part.track, part.name, c.submitted, c.accepted)
        for each in intakes
        for part in each.keyword_tracks
        for c in [part.count]
    )
    about = "A listed keyword's submissions in one track of a proceedings"
    columns = "venue year track keyword submitted accepted"
    yield table("keyword_track_submissions", about, columns, own)
