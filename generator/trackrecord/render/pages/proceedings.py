"""The pages of proceedings: their topics by track, and the list of their papers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.corpus.records import Paper
from trackrecord.prose import counted
from trackrecord.render import addresses, wording
from trackrecord.render.catalogue import Catalogue, grouped
from trackrecord.render.pages import submissions
from trackrecord.render.pages.page import NavItem, Page
from trackrecord.render.search import PaperList

PROCEEDINGS = NavItem("Proceedings", addresses.PROCEEDINGS)


class SourceRow(NamedTuple):
    name: str
    years: Sequence[int]
    papers: PaperList


class PaperRow(NamedTuple):
    """Worked out here, as a template would be slower."""

    paper: Paper
    anchor: str
    address: str  # where it can be read, or else its own anchor
    position: int
    labels: str  # its track and topic, until a script puts links in their place


def proceedings_pages(catalogue: Catalogue) -> Iterator[Page]:
    about = "Every proceedings in the report, with its topics and its papers."
    sources = sorted(_sources(catalogue), key=lambda each: -len(each.papers.papers))
    page = addresses.PROCEEDINGS, "proceedings-index.html", "Proceedings", about
    yield Page(*page, {"sources": sources}, lists=[each.papers for each in sources])

    submitted = grouped(submissions.rows(catalogue), lambda row: (row.venue, row.year))
    for each in catalogue.report.corpus.proceedings:
        profile = catalogue.proceedings[each.venue, each.year]
        siblings = catalogue.proceedings_of[each.venue]
        about = f"The topics of {each.name}, and its {counted(profile.papers, 'paper')}."
        context = {
            "proceedings": profile,
            "topics": [catalogue.topics[topic] for topic in profile.topics],
            "crosstable": _crosstable(catalogue, profile),
            "before": next((p for p in reversed(siblings) if p.year < each.year), None),
            "after": next((p for p in siblings if p.year > each.year), None),
            "submissions": submitted.get((each.venue, each.year), []),
        }
        path, late = addresses.page_of(profile), partial(_listing, catalogue, each.papers)
        yield Page(path, "proceedings.html", each.name, about, context, (PROCEEDINGS,), late=late)


def _sources(catalogue: Catalogue) -> Iterator[SourceRow]:
    for number, (name, papers) in enumerate(sorted(catalogue.sources.items()), start=1):
        found = PaperList(f"source-{number}", f"Papers from {name}", [each.id for each in papers])
        yield SourceRow(name, sorted({each.year for each in papers}), found)


def _crosstable(catalogue: Catalogue, proceedings: ProceedingsProfile) -> dict[str, object] | None:
    """The largest tracks first, and each topic by its main one, so that they form a diagonal."""
    tracks_of = catalogue.tracks_of
    held = {topic: tracks_of[topic] for topic in proceedings.topics if topic in tracks_of}
    sizes: Counter[str] = Counter()
    for own in held.values():
        sizes.update({each.track: each.papers for each in own})
    if not any(sizes):
        return None
    names = sorted(sizes, key=lambda name: (not name, -sizes[name], name))
    order = sorted(held, key=lambda t: (names.index(held[t][0].track), -held[t][0].papers))
    cells = {topic: {each.track: each for each in own} for topic, own in held.items()}
    return {
        "tracks": [catalogue.tracks.get(name) for name in names],  # None for those that fit none
        "rows": [(catalogue.topics[t], [cells[t].get(name) for name in names]) for t in order],
    }


def _listing(catalogue: Catalogue, papers: Sequence[Paper]) -> dict[str, object]:
    papers = sorted(papers, key=lambda paper: (paper.title.casefold(), paper.id))
    subjects = (catalogue.subject_of.get(paper.id) for paper in papers)
    return {
        "papers": papers,
        "rows": [_row(catalogue, paper) for paper in papers],
        "cited": any(paper.citations for paper in papers),
        "awarded": any(paper.award for paper in papers),
        "track_counts": Counter(map(catalogue.track_id_of, papers)),
        "subject_counts": Counter(subject.id for subject in subjects if subject),
    }


def _row(catalogue: Catalogue, paper: Paper) -> PaperRow:
    anchor, labels = addresses.paper_anchor(paper), []
    if (placed := catalogue.placement_of.get(paper.id)) and catalogue.track_id_of(paper):
        inferred = " (inferred)" if placed.track and placed.source == "inferred" else ""
        labels.append(f"Track: {wording.heading(placed.track) or 'none fits'}{inferred}")
    if topic := catalogue.topic_of.get(paper.id):
        labels.append(f"Topic: {wording.heading(topic.label)}")
    address = addresses.published_at(paper) or f"#{anchor}"
    return PaperRow(paper, anchor, address, catalogue.positions[paper.id], ". ".join(labels))
