"""The ids that tell authors apart, as `scheme:id`. An e-mail address is never one."""

import re

from trackrecord.corpus.cleaning.authors import clean_authors
from trackrecord.corpus.cleaning.markup import is_placeholder
from trackrecord.corpus.records import Value

_ORCID = r"\d{4}-\d{4}-\d{4}-\d{3}[\dX]"
_SCHEMES = (
    ("orcid", re.compile(rf"(?:\S*orcid\.org/)?({_ORCID})")),
    ("openalex", re.compile(r"https://openalex\.org/(A\d+)")),
    ("openreview", re.compile(r"(~[\w.'-]{1,100})")),
)
_PLAIN = re.compile(r"(?:[a-z]{1,20}:)?[\w~/.'-]{1,100}")
_NAMED = re.compile(rf"([^/]+)/\s*(?:ORCID: )?(?:\S*orcid\.org/)?({_ORCID})")
_NOBODY = "openalex:A9999999999"


def clean_author_ids(given: Value, names: Value, authors: tuple[str, ...]) -> tuple[str, ...]:
    """An id for each of the `authors`, or nothing. `names` is the authors before cleaning.

    Ids are matched by position, or by a name before them, as in `Diaz, Ana/0000-0001-8584-1041`.
    """
    items = list(map(str.strip, re.split("[;|]", given) if isinstance(given, str) else given))
    if not any(items):
        return ()
    if len(items) == len(authors) + 1 and not items[-1] and isinstance(given, str):
        items.pop()
    parts = (each.strip() for item in items if "/" in item for each in item.split(";"))
    named = [found.groups() for each in parts if "," in each and (found := _NAMED.fullmatch(each))]
    if not named and len(items) == len(authors):
        ids = tuple(map(_id, items))
    else:
        if not named and isinstance(names, list) and len(names) == len(items):
            named = list(zip(names, items, strict=True))
        own = {name: _id(id_) for written, id_ in named for name in clean_authors([written])}
        ids = tuple(own.get(name, "") for name in authors)
    return ids if any(ids) else ()


def _id(text: str) -> str:
    if not text or is_placeholder(text):
        return ""
    for scheme, pattern in _SCHEMES:
        if found := pattern.fullmatch(text):
            text = f"{scheme}:{found[1]}"
    return text if _PLAIN.fullmatch(text) and text != _NOBODY else ""
