"""The tables of authors, institutions and countries."""

from collections.abc import Iterator

from trackrecord.analysis.report import Report
from trackrecord.render.tables.table import Rows, Table, table


def community_tables(report: Report) -> Iterator[Table]:
    community = report.community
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
    yield table("community", "The authors of one proceedings", columns, rows)

    rows = ((*s.venues, s.year, *s.authors, s.shared) for s in community.authors.shared)
    about = "The authors that two venues share in a year, or in all the years that both have"
    yield table("shared_authors", about, "venue_a venue_b year authors_a authors_b shared", rows)

    for name, noun, about, origins in (
        ("countries", "country", "A country's papers in one proceedings", countries),
        ("institutions", "institution", "An institution's papers in one proceedings", institutions),
    ):
        rows = (
            (own, s.venue, s.year, s.papers, s.total, s.value, s.low, s.high)
            for own, s in origins.counts
        )
        yield table(name, about, f"{noun} venue year papers total share low high", rows)

    rows = (
        (c.name, each.concept, len(each.papers), len(c.papers), each.share, each.others, leans)
        for c in countries.leading
        for each in dict.fromkeys((*c.leanings, *c.commonest))
        for leans in [each in c.leanings]
    )
    about = "A concept that a country works on most, or more than others do"
    columns = "country concept papers total share others beyond_chance"
    yield table("country_concepts", about, columns, rows)
