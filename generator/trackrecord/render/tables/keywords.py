"""The table of keywords."""

from trackrecord.analysis.report import Report
from trackrecord.render.tables.table import Table, table


def keyword_table(report: Report) -> Table:
    rows = (
        (name, s.venue, s.year, s.papers, s.total, s.value, s.low, s.high, compared)
        for each in (report.keywords.years if report.keywords else ())
        for compared in [each.standing == "compared"]
        for name, s in each.shares
    )
    columns = "keyword venue year papers total share low high compared"
    return table("keyword_shares", "A keyword's papers in one proceedings", columns, rows)
