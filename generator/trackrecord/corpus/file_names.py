"""The year and venue in a file's name, such as `aistats2012.json`."""

import re
from collections.abc import Collection
from pathlib import Path

from trackrecord.corpus.cleaning.decisions import QUALIFYING, implied_by_name
from trackrecord.corpus.cleaning.venues import venue_key

YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"
_DAY = re.compile(rf"{YEAR}[-_.]\d\d[-_.]\d\d|\d\d[-_.]\d\d[-_.]{YEAR}")  # when it was saved
_NO_VENUES = QUALIFYING | frozenset(
    """abstracts all articles backup bib bibliography camera citations cmt copy corpus crossref data
    dblp decisions easychair export exported file final hotcrp items library list meta metadata my
    new notes of old openalex openreview oral orals poster posters program programme publications
    pubmed ready records references refs results reviews savedrecs schedule scopus sheet softconf
    submission submissions talks test titles workshop wos year zotero""".split()  # noqa: SIM905
)


def _stem(path: Path) -> str:
    return re.sub(r"(?:\.[A-Za-z]\w{0,5}){1,2}$", "", path.name)


def year_in_name(path: Path) -> int | None:
    years = set(re.findall(YEAR, _DAY.sub("", _stem(path))))
    return int(years.pop()) if len(years) == 1 else None


def venue_in_name(path: Path, known: Collection[str]) -> str:
    """One of the `known` venues, or else the one word beside a year that could be an acronym."""
    words: list[str] = re.findall(r"[^\W\d_]+", _stem(path))
    keys = set(map(venue_key, (*words, "".join(words))))
    if len(named := {venue for venue in known if venue_key(venue) in keys}) == 1:
        return named.pop()
    words = [word for word in words if not (word.lower() in _NO_VENUES or implied_by_name(word))]
    if len(words) != 1 or not 2 < len(words[0]) <= 12 or not year_in_name(path):
        return ""
    return words[0].upper() if words[0].islower() else words[0]
