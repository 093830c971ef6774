"""What an edition's papers, venues, concepts and tracks are called today."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from difflib import SequenceMatcher
from functools import cached_property
from operator import itemgetter

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.tracks.records import TrackProfile
from trackrecord.corpus.cleaning.values import comparable
from trackrecord.corpus.records import Paper
from trackrecord.render import addresses
from trackrecord.render.catalogue import Catalogue, grouped
from trackrecord.render.editions.info import EditionInfo
from trackrecord.text.tokens import spelling

Row = Mapping[str, str]

_MOST = 0.6  # a track counts as renamed if this share of its papers is now in one new track
_CORRECTED_TITLE = 0.8  # difflib's ratio, from which one title is a correction of another


def same_papers(edition: EditionInfo, papers: Iterable[Paper]) -> dict[str, Paper]:
    """Today's record of each of an edition's papers that still has one, by its id there.

    A paper is known by its title. If that was corrected, it takes two of its id, its link, its
    authors and a similar title: an id alone may have passed to another paper.
    """
    today = {paper.id: paper for paper in papers if paper.year <= edition.year}
    rows = {row["id"]: row for row in edition.table("papers")}
    unpaired = {id_: _as_row(paper) for id_, paper in today.items()}
    paired: dict[str, Paper] = {}

    def pair_by(key: Callable[[Row], Hashable], confirms: Callable[[Row, Row], bool]) -> None:
        waiting = grouped(unpaired.values(), key)
        for id_, row in rows.items():
            if id_ not in paired and key(row):
                free = (other for other in waiting.get(key(row), ()) if other["id"] in unpaired)
                if found := next((other for other in free if confirms(row, other)), None):
                    paired[id_] = today[unpaired.pop(found["id"])["id"]]

    def by_title(*columns: str) -> Callable[[Row], Hashable]:
        return lambda row: (comparable(row["title"]), *(row[column] for column in columns))

    for columns in (("year", "venue", "id"), ("year", "venue"), ("year",), ()):
        pair_by(by_title(*columns), lambda then, now: True)
    for column in ("id", "url", "authors"):
        pair_by(itemgetter(column), _agree_twice)
    return paired


def _as_row(paper: Paper) -> Row:
    return {
        "id": paper.id,
        "venue": paper.venue,
        "year": str(paper.year),
        "title": paper.title,
        "authors": "; ".join(paper.authors),
        "url": addresses.published_at(paper),
    }


def _agree_twice(then: Row, now: Row) -> bool:
    agreeing = sum(then[column] == now[column] != "" for column in ("id", "url", "authors"))
    titles = SequenceMatcher(None, comparable(then["title"]), comparable(now["title"]))
    return agreeing + (titles.ratio() >= _CORRECTED_TITLE) >= 2


class Successors:
    """Each mapping is keyed by the edition's name or id, and lacks what has no successor."""

    def __init__(self, edition: EditionInfo, catalogue: Catalogue) -> None:
        self.edition, self.catalogue = edition, catalogue

    @cached_property
    def papers(self) -> dict[str, Paper]:
        return same_papers(self.edition, self.catalogue.report.corpus.listed)

    @cached_property
    def first_tracks(self) -> dict[str, str]:
        """Where the edition put each paper."""
        rows = self.edition.table("paper_tracks")
        return {row["paper"]: row["track"] for row in rows if row["rank"] == "1"}

    @cached_property
    def venues(self) -> dict[str, str]:
        """A venue that is gone was renamed to the one that has most of its papers."""
        moves = Counter(
            (row["venue"], self.papers[row["id"]].venue)
            for row in self.edition.table("papers")
            if row["id"] in self.papers
        )
        renamed = {was: now for (was, now), _ in reversed(moves.most_common())}
        return renamed | {venue: venue for venue in self.catalogue.venues}

    @cached_property
    def concepts(self) -> dict[str, Concept]:
        """A concept that was renamed or joined to another still has one of its wordings."""
        concepts = self.catalogue.report.concepts
        by_wording = {spelling(each): concept for concept in concepts for each in concept.wordings}
        found = dict(self.catalogue.concepts)
        for row in self.edition.table("concepts"):
            spellings = map(spelling, row["wordings"].split("; "))
            if heirs := [by_wording[each] for each in spellings if each in by_wording]:
                found.setdefault(row["id"], heirs[0])
        return found

    @cached_property
    def renamed_tracks(self) -> dict[str, TrackProfile]:
        """Found from the aliases, from the changes between calls, or from where the papers went."""
        catalogue = self.catalogue
        before = {row["name"] for row in self.edition.summary.get("tracks", ())}
        renamed = {
            each.was: catalogue.tracks[each.track]
            for change in catalogue.report.call_changes
            if change.year > self.edition.year
            for each in change.tracks
            if each.kind == "renamed" and each.track in catalogue.tracks
        }
        aliased = {was: now for was, now in by_former_name(catalogue).items() if was in before}
        if gone := before - catalogue.tracks.keys() - aliased.keys():
            placed = [(was, paper) for paper, was in self.first_tracks.items() if was in gone]
            sizes = Counter(was for was, _ in placed)
            moves = Counter((was, self.track_today(paper)) for was, paper in placed)
            for (was, now), papers in moves.items():
                if now and now not in before and papers >= _MOST * sizes[was]:
                    renamed[was] = catalogue.tracks[now]
        return renamed | aliased

    def track_today(self, paper: str) -> str:
        placement = paper in self.papers and self.catalogue.placement_of.get(self.papers[paper].id)
        return placement.track if placement else ""

    def track_name(self, was: str) -> str:
        return self.renamed_tracks[was].name if was in self.renamed_tracks else was

    def proceedings_key(self, row: Row) -> tuple[str, int]:
        """The venue and year of one of the edition's rows."""
        return self.venues.get(row["venue"], row["venue"]), int(row["year"])

    def topic_id(self, id_: str) -> str:
        """A topic's id begins with that of its proceedings, and so with its venue's name."""
        for was, now in self._renamed_proceedings.items():
            if id_ == was or id_.startswith(f"{was}-"):
                return now + id_.removeprefix(was)
        return id_

    @cached_property
    def _renamed_proceedings(self) -> dict[str, str]:
        return {
            addresses.id_in(row["page"]): now.id
            for row in self.edition.table("proceedings")
            if (now := self.catalogue.proceedings.get(self.proceedings_key(row)))
            if now.venue != row["venue"]
        }

    def pages(self) -> dict[str, addresses.Paged]:
        """The record whose page takes the place of each of the edition's."""
        edition, catalogue = self.edition, self.catalogue
        heirs: dict[str, addresses.Paged | None] = {}
        for row in edition.table("concepts"):
            heirs[row["page"]] = self.concepts.get(row["id"])
        for row in edition.table("topics"):
            heirs[row["page"]] = catalogue.topics.get(self.topic_id(row["id"]))
        for row in edition.table("proceedings"):
            heirs[row["page"]] = catalogue.proceedings.get(self.proceedings_key(row))
        for row in edition.summary.get("tracks", ()):
            heirs[row["page"]] = self.renamed_tracks.get(row["name"])
        return {page: heir for page, heir in heirs.items() if heir}


def by_former_name(catalogue: Catalogue) -> dict[str, TrackProfile]:
    return {
        was: catalogue.tracks[name]
        for name, former in catalogue.report.former_names.items()
        for was in former
        if name in catalogue.tracks and was not in catalogue.tracks
    }
