"""Where the report's figures for an edition's years differ from that edition's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.tracks.records import TrackProfile
from trackrecord.render.catalogue import grouped
from trackrecord.render.editions.successors import Successors
from trackrecord.statistics.shares import ALL_VENUES, Share


@dataclass(frozen=True)
class Recount:
    """The largest change in a concept's or track's past counts."""

    record: Concept | TrackProfile
    label: str
    share: Share
    was: int


@dataclass(frozen=True)
class Revisions:
    papers: dict[str, int]  # how many were added or removed, or are in another topic and so on
    recounts: tuple[Recount, ...]  # the largest first

    def __bool__(self) -> bool:
        return bool(self.papers or self.recounts)


def revisions_of(today: Successors) -> Revisions:
    """Another name or id for the same thing is no revision, and nor is hiding it."""
    return Revisions(_moved_papers(today), tuple(sorted(_recounts(today), key=_size)))


def _moved_papers(today: Successors) -> dict[str, int]:
    edition, catalogue = today.edition, today.catalogue
    if not (rows := edition.table("papers")):
        return {}
    in_its_years = sum(paper.year <= edition.year for paper in catalogue.report.corpus.listed)
    moved = Counter(added=in_its_years - len(today.papers), removed=len(rows) - len(today.papers))
    for row in rows:
        if (paper := today.papers.get(row["id"])) is None:
            continue
        was_foreign, is_foreign = bool(row.get("other_language")), paper.id in catalogue.foreign
        if was_foreign or is_foreign:
            moved["foreign" if is_foreign else "analysed"] += was_foreign != is_foreign
            continue
        if row["topic"] and (topic := catalogue.topic_of.get(paper.id)):
            moved["topic"] += topic.id != today.topic_id(row["topic"])
        if row["subject"] and (subject := catalogue.subject_of.get(paper.id)):
            moved["subject"] += subject.id != row["subject"]
        was = today.first_tracks.get(row["id"], "")
        moved["track"] += today.track_today(row["id"]) not in (was, today.track_name(was))
    return dict(+moved)


def _recounts(today: Successors) -> Iterator[Recount]:
    for kind, records in (("concept", today.concepts), ("track", today.catalogue.tracks)):
        largest: dict[str, Recount] = {}
        rows = today.edition.table(f"{kind}_shares")
        for key, own in grouped(rows, itemgetter(kind)).items():
            if not (record := records.get(key)):
                continue
            label = record.label if isinstance(record, Concept) else record.name
            was = {today.proceedings_key(row): int(row["papers"]) for row in own}
            changed = [
                Recount(record, label, share, was[share.venue, share.year])
                for share in record.shares
                if share.venue != ALL_VENUES
                if was.get((share.venue, share.year), share.papers) != share.papers
            ]
            if changed:
                largest.setdefault(record.id, min(changed, key=_size))
        yield from largest.values()


def _size(recount: Recount) -> int:
    return -abs((recount.share.papers or 0) - recount.was)
