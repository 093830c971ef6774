"""The rows of a proceedings' list of papers, worked out here as a template would be slower."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from trackrecord.corpus.records import Paper, Proceedings
from trackrecord.render import addresses, labels, wording
from trackrecord.render.catalogue import Catalogue


class PaperRow(NamedTuple):
    paper: Paper
    anchor: str
    address: str  # where it can be read, or else its own anchor
    authors: str
    filters: Markup  # the attributes that the list's menus filter by, and its place in the corpus
    topic: str
    topic_page: str
    track: str
    position: int | None  # by which its abstract is loaded, if it has one to show


def context(catalogue: Catalogue, proceedings: Proceedings) -> dict[str, Any]:
    papers = sorted(proceedings.papers, key=lambda paper: (paper.title.casefold(), paper.id))
    subjects = (catalogue.subject_of.get(paper.id) for paper in papers)
    return {
        "papers": papers,
        "rows": list(_rows(catalogue, papers)),
        "cited": any(paper.citations for paper in papers),
        "awarded": any(paper.award for paper in papers),
        "track_counts": Counter(map(catalogue.track_id_of, proceedings.papers)),
        "subject_counts": Counter(subject.id for subject in subjects if subject),
    }


def _rows(catalogue: Catalogue, papers: Iterable[Paper]) -> Iterator[PaperRow]:
    @cache
    def attribute(name: str, value: str | int | None) -> str:
        return f' data-{name}="{escape(value)}"' if value else ""

    root, tracks = addresses.root_from(addresses.PROCEEDINGS), dict[tuple[str, str], Markup]()

    def placed(paper: Paper) -> Markup:
        placement = catalogue.placement_of[paper.id]
        if (key := (placement.track, placement.source)) not in tracks:
            tracks[key] = labels.placed(catalogue, placement, root)
        return tracks[key]

    for paper in papers:
        anchor, track = addresses.paper_anchor(paper), catalogue.track_id_of(paper)
        topic, subject = catalogue.topic_of.get(paper.id), catalogue.subject_of.get(paper.id)
        filters = (
            f' data-paper="{catalogue.positions[paper.id]}"'
            + attribute("topic", topic.id if topic else "")
            + attribute("subject", subject.id if subject else "")
            + attribute("track", track)
            + attribute("citations", paper.citations)
        )
        yield PaperRow(
            paper,
            anchor,
            addresses.published_at(paper) or f"#{anchor}",
            ", ".join(paper.authors),
            Markup(filters),
            wording.heading(topic.label) if topic else "",
            addresses.page_of(topic) if topic else "",
            placed(paper) if track else "",
            catalogue.positions[paper.id] if catalogue.abstract_of(paper) else None,
        )
