"""The papers that `papers.exclude` names."""

from collections import defaultdict
from collections.abc import Sequence

from trackrecord.corpus.cleaning.values import comparable, doi_in
from trackrecord.corpus.records import Paper


def excluded_by(entries: Sequence[str], papers: Sequence[Paper]) -> dict[str, set[str]]:
    """For each entry, the ids of the papers that have it as their id, DOI or title."""
    ids: dict[tuple[str, str], set[str]] = defaultdict(set)
    for paper in papers if entries else ():
        for key in (("id", paper.id), ("doi", paper.doi), ("title", comparable(paper.title))):
            if key[1]:
                ids[key].add(paper.id)
    return {
        entry: ids["id", entry.strip()]
        or ids["doi", doi_in(entry)]
        or ids["title", comparable(entry)]
        for entry in entries
    }
