"""The rows of the tables that publish the review of the call."""

from collections import Counter
from collections.abc import Iterator, Sequence

from trackrecord.render.catalogue import Catalogue
from trackrecord.render.sheets import Value

Rows = Iterator[Sequence[Value]]


def suggestion_rows(find: Catalogue) -> Rows:
    """Venues that share a call share its suggestions, and each has its own papers counted."""
    for review in find.report.reviews:
        for venue in review.venues:
            ranks: Counter[str] = Counter()
            for each in review.suggestions:
                ranks[each.kind] += 1
                papers = (find.papers[paper] for paper in each.papers)
                count = sum(p.venue == venue and p.year in review.recent_years for p in papers)
                about = each.track, "; ".join(each.terms), count
                status = "accepted" if each.accepted else "open"
                yield venue, each.kind, ranks[each.kind], *about, each.id, status, each.sentence


def change_rows(find: Catalogue) -> Rows:
    for change in find.report.call_changes:
        for track in change.tracks:
            where = change.venue, change.year
            if track.kind != "reworded" or not (track.added or track.removed):
                yield *where, track.kind, track.track, "", track.was
            for kind, lines in (("added", track.added), ("removed", track.removed)):
                yield from ((*where, kind, track.track, line, "") for line in lines)
