"""The papers that a committee singled out."""

import re
from collections import Counter

from trackrecord.analysis.top_papers.records import TopPaper
from trackrecord.corpus.distinctions import PRESENTATIONS, is_minority
from trackrecord.corpus.records import Corpus


def awarded(corpus: Corpus) -> list[TopPaper]:
    """Prizes before orals, the latest year first: best papers, then the rarest, then most cited."""
    found = []
    for proceedings in corpus.proceedings:
        size = len(proceedings.papers)
        held = [(paper, paper.award.split("; ")) for paper in proceedings.papers if paper.award]
        holders = Counter(name for _, names in held for name in set(names))
        for paper, given in held:
            if names := [n for n in given if holders[n] == 1 or is_minority(holders[n], size)]:
                height, count, name = min((_height(n), holders[n], n) for n in names)
                is_shared = count > 1 and len(names) == 1
                among = f": one of {count:,} among {size:,} papers" if is_shared else ""
                standing = name in PRESENTATIONS, -paper.year, height, count, name
                order = *standing, -(paper.citations or 0), paper.title
                reason = "; ".join(names) + among
                found.append((order, TopPaper("award", paper.id, paper.year, 0, reason)))
    return [each for _, each in sorted(found, key=lambda pair: pair[0])]


def _height(name: str) -> int:
    """0 for the best paper of all, 1 for the best of a kind, and 2 for any other distinction."""
    if re.fullmatch(r"(?i)best (?:overall |long |full )?paper(?: award| prize)?", name):
        return 0
    return 1 if name.casefold().startswith("best") else 2
