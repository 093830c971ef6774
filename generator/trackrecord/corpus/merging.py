"""From cleaned records to papers: each once, under an id that lasts."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import replace

from trackrecord.corpus.cleaning.values import slug
from trackrecord.corpus.entries import Origins, PaperCandidate, Skipped, identity
from trackrecord.corpus.records import COMMUNITY_FIELDS, Paper

_TITLES_FOR_A_DOI = 2
"""A DOI on more titles than this is their volume's, and does not make them one paper.
Two allows for one title that was revised or is spelled in two ways.
"""


def merge_repeats(candidates: list[PaperCandidate]) -> tuple[list[PaperCandidate], list[Skipped]]:
    """One paper for each DOI, and for each title, venue and year: the fullest, filled out."""
    kept, skipped = [], []
    for group in _groups(candidates):
        best, *others = sorted(group, key=_fullest_first) if len(group) > 1 else group
        skipped += [each.entry.skipped("a repeat", f"of {best.entry.place}") for each in others]
        kept.append(_filled(best, others) if others else best)
    return kept, skipped


def _groups(candidates: list[PaperCandidate]) -> Iterable[list[PaperCandidate]]:
    titles: dict[tuple[str, int, str], list[PaperCandidate]] = defaultdict(list)
    by_doi: dict[str, set[tuple[str, int, str]]] = defaultdict(set)
    for each in candidates:
        titles[key := identity(each.paper)].append(each)
        by_doi[each.paper.doi].add(key)
    for doi, keys in by_doi.items():
        if doi and len(keys) > 1 and len({title for *_, title in keys}) <= _TITLES_FOR_A_DOI:
            joined = list({id(each): each for key in keys for each in titles[key]}.values())
            titles.update((identity(each.paper), joined) for each in joined)
    return {id(group): group for group in titles.values()}.values()


def _fullest_first(candidate: PaperCandidate) -> tuple[bool, int, int, str, str]:
    """Ties are broken by content, so that the order of files and rows never matters.

    Affiliations and countries only break ties: adding them must not change a paper's text.
    """
    paper = candidate.paper
    values = tuple(value for name, value in vars(paper).items() if name not in COMMUNITY_FIELDS)
    filled = sum(value not in ("", (), None) for value in values)
    content = repr((values, candidate.number))
    return not paper.abstract, -filled, -len(repr(values)), content, repr(paper)


def _filled(best: PaperCandidate, others: list[PaperCandidate]) -> PaperCandidate:
    paper = best.paper
    for other in others:
        gaps = [name for name, value in vars(paper).items() if value in ("", (), None)]
        paper = replace(paper, **{name: getattr(other.paper, name) for name in gaps})
        if "author_ids" in gaps:  # another file may list the authors otherwise
            ids = dict(zip(other.paper.authors, other.paper.author_ids, strict=False))
            own = tuple(ids.get(name, "") for name in paper.authors)
            paper = replace(paper, author_ids=own if any(own) else ())
        if other.entry.path == best.entry.path:  # it may have a row for each author
            paper = with_origins(paper, other.paper)
    number = next((each.number for each in (best, *others) if each.number), "")
    return replace(best, paper=paper, number=number, repeats=tuple(others))


def with_origins(paper: Paper, more: Paper | Origins) -> Paper:
    return replace(
        paper,
        affiliations=tuple(dict.fromkeys(paper.affiliations + more.affiliations)),
        countries=tuple(dict.fromkeys(paper.countries + more.countries)),
        institution_ids=tuple(dict.fromkeys(paper.institution_ids + more.institution_ids)),
    )


def assign_ids(candidates: list[PaperCandidate]) -> list[Paper]:
    """The file's own id; else the venue, year and number; else the year and a hash of the title.

    Papers that would share an id all get a longer one, so that none depends on being read first.
    """
    papers = [each.paper if each.paper.id else _with_id(each) for each in candidates]
    counts = Counter(paper.id for paper in papers)
    papers = [replace(p, id=f"{_proceedings(p)}-{p.id}") if counts[p.id] > 1 else p for p in papers]
    counts = Counter(paper.id for paper in papers)
    return [
        replace(p, id=f"{p.id}-{_digest(identity(p))}") if counts[p.id] > 1 else p for p in papers
    ]


def _with_id(candidate: PaperCandidate) -> Paper:
    paper = candidate.paper
    if candidate.number:
        return replace(paper, id=f"{_proceedings(paper)}-{candidate.number}")
    return replace(paper, id=f"{paper.year}-{_digest(identity(paper)[2])}")


def _proceedings(paper: Paper) -> str:
    return f"{slug(paper.venue)[:40]}-{paper.year}"


def _digest(content: Hashable) -> str:
    return hashlib.sha256(str(content).encode()).hexdigest()[:10]
