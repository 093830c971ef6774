"""The one copy of the papers that search, the long lists and fit.html draw on (static/papers.js).

It is cut into shards, so no file grows with the corpus, and into parts, so a page loads only what
it shows. A paper is known by its position in the corpus.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.weighted import WORDS_SHOWN, Term
from trackrecord.corpus.records import Paper
from trackrecord.prose import counted
from trackrecord.render import addresses, wording
from trackrecord.render.catalogue import Catalogue, together
from trackrecord.render.palette import ON_PAPER, VENUE_COLOURS
from trackrecord.render.scripts import data_script
from trackrecord.statistics.telling import shape_clause

PAPERS_PER_SHARD = 8000  # more files are slower to search, and larger ones to label a short list
ABSTRACTS_PER_SHARD = 250


@dataclass(frozen=True)
class PaperList:
    """Papers that no filter picks out. The search page lists them by the list's name."""

    name: str
    title: str
    papers: Sequence[str]

    @property
    def address(self) -> str:
        return addresses.search(list=self.name)


def search_files(catalogue: Catalogue, lists: Iterable[PaperList]) -> Iterator[tuple[str, str]]:
    report = catalogue.report
    papers = list(catalogue.papers.values())
    proceedings = {key: n for n, key in enumerate(catalogue.proceedings)}
    topics = {member.paper: n for n, each in enumerate(report.topics) for member in each.members}
    subjects = {m.paper: n for n, each in enumerate(report.subjects) for m in each.members}
    tracks = {track.id: n for n, track in enumerate(report.tracks)} | {addresses.NO_TRACK: -2}

    concepts = {concept.id: n for n, concept in enumerate(report.concepts)}

    def labels(paper: Paper) -> tuple[int, ...]:
        placement = catalogue.placement_of.get(paper.id)
        return (
            proceedings[paper.venue, paper.year],
            topics.get(paper.id, -1),
            subjects.get(paper.id, -1),
            tracks.get(catalogue.track_id_of(paper), -1),
            int(placement is not None and placement.source == "inferred"),
            int(bool(catalogue.abstract_of(paper))),
            *(concepts[each.id] for each in catalogue.concepts_of.get(paper.id, ())),
        )

    for n, start in enumerate(range(0, len(papers), PAPERS_PER_SHARD)):
        own = papers[start : start + PAPERS_PER_SHARD]
        columns = {
            "titles": [paper.title for paper in own],
            "urls": [*map(addresses.published_at, own)],
            "sources": {at: paper.source for at, paper in enumerate(own) if paper.source},
            "anchors": [*map(addresses.paper_anchor, own)],
        }
        yield data_script(f"papers-{n}", columns)
        yield data_script(f"authors-{n}", [", ".join(paper.authors) for paper in own])
        yield data_script(f"labels-{n}", [*map(labels, own)])

    lines = {f"line-{n}": light for n, (light, _) in enumerate(VENUE_COLOURS[:5], start=1)}
    abstracts = [catalogue.abstract_of(paper) for paper in papers]
    shards = {}  # their sizes
    for n, start in enumerate(range(0, len(abstracts), ABSTRACTS_PER_SHARD)):
        if any(shard := abstracts[start : start + ABSTRACTS_PER_SHARD]):
            path, script = data_script(f"abstracts-{n}", shard)
            shards[n] = len(script)
            yield path, script

    listed = {
        each.name: {"title": each.title, "gaps": gaps(catalogue, each.papers)} for each in lists
    }
    yield data_script("lists", listed)
    yield data_script(
        "index",
        {
            "papers": len(papers),
            "papersPerShard": PAPERS_PER_SHARD,
            "abstractShards": [*shards],
            "abstractDownload": sum(shards.values()),
            "abstractBytes": sum(map(len, abstracts)),
            "colours": {venue: catalogue.palette.of(venue) for venue in catalogue.venues},
            "venueIds": catalogue.venue_slugs,
            "onPaper": ON_PAPER | catalogue.palette.light | lines,
            "source": f"{catalogue.title}. {report.settings.site.notice}".strip(),
            "coverage": catalogue.coverage_note,
            "proceedings": [
                {"venue": p.venue, "year": p.year, "papers": p.papers, "page": addresses.page_of(p)}
                for p in report.proceedings
            ],
            "spellings": [
                {"names": each.names, "gaps": gaps(catalogue, each.papers)}
                for each in report.community.authors.spellings
            ],
            "changes": [
                {"venue": each.venue, "year": each.year, "note": each.note}
                for each in report.data_changes
            ],
            **_entries(catalogue),
        },
    )


def _entries(catalogue: Catalogue) -> dict[str, list[dict[str, Any]]]:
    def entry(record: addresses.Paged, label: str, words: str, where: str = "") -> dict[str, Any]:
        page = addresses.page_of(record)
        label = wording.heading(label)
        return {"id": record.id, "label": label, "words": words, "where": where, "page": page}

    def shown(terms: Sequence[Term]) -> list[str]:
        return [term.text for term in terms[:WORDS_SHOWN]]

    def concept(each: Concept) -> dict[str, Any]:
        about = f"A concept with {counted(len(each.papers), 'paper')}."
        if each.shape.years:
            about += f" Its share {shape_clause(each.shape, together(each.shares))}."
        more = {"wordings": each.wordings, "papers": len(each.papers), "about": about}
        return entry(each, each.label, ", ".join(each.wordings)) | more

    report = catalogue.report
    return {
        "concepts": [*map(concept, report.concepts)],
        "tracks": [
            entry(each, each.name, " ".join([each.description, "; ".join(each.sub_tracks)]).strip())
            for each in report.tracks
        ],
        "subjects": [
            entry(
                s, s.label, ", ".join(dict.fromkeys([*shown(s.phrases), *dict(s.latest_phrases)]))
            )
            for s in report.subjects
        ],
        "topics": [
            entry(each, each.label, ", ".join(shown(each.words)), f"{each.venue} {each.year}")
            for each in report.topics
        ],
    }


def gaps(catalogue: Catalogue, papers: Iterable[str]) -> list[int]:
    """A list of papers as the steps between their positions, which is far shorter than ids."""
    positions = sorted({catalogue.positions[paper] for paper in papers})
    return [b - a for a, b in pairwise([0, *positions])]
