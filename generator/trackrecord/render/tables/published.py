"""Which tables a site has."""

from trackrecord.render.catalogue import Catalogue
from trackrecord.render.tables import community, field, submissions, tracks
from trackrecord.render.tables.table import Table


def published_tables(catalogue: Catalogue) -> list[Table]:
    """Every table, even one without rows, so that a reader's script never meets a missing file."""
    report = catalogue.report
    return [
        *field.paper_tables(catalogue),
        *field.top_paper_tables(catalogue),
        *field.concept_tables(report),
        field.keyword_table(report),
        *field.topic_tables(report),
        *field.subject_tables(catalogue),
        *field.comparison_tables(report),
        *tracks.track_tables(report),
        *tracks.call_tables(catalogue),
        *submissions.submission_tables(report),
        *community.community_tables(report),
    ]
