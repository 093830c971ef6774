"""What the columns of a row say about whom a paper or a reviewer is tied to."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from trackrecord.corpus.cleaning.affiliation_cells import bracketed
from trackrecord.corpus.cleaning.authors import clean_authors
from trackrecord.corpus.cleaning.markup import is_placeholder
from trackrecord.corpus.cleaning.values import is_yes, split_outside
from trackrecord.corpus.people import in_order
from trackrecord.corpus.records import Value, as_list
from trackrecord.matching.records import Statement, Ties

EMAIL = re.compile(r"[\w.%+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
PROFILE = re.compile(r"~[\w.'-]{1,100}\d")
MARK = re.compile(r"y(?:es)?|true|x|-?1(?:\.0)?|[✓✔☑]\ufe0f?|conflict(?:ed)?|coi|c", re.I)
"""A cell that says that there is a conflict, and not with whom."""
CONFLICTS = re.compile(
    r"conflict\w*|conflit\w*|\w*konflikt\w*|befangen\w*|\bcois?\b|competing|recus\w*"
    r"|(?:exclu|oppos|avoid|block|barred|non ?preferred|\b(?:can)?not\b).*(?:review|referee)\w*"
    r"|(?:exclu|avoid)\w* (?:papers|submissions)|(?:papers|submissions) to (?:exclude|avoid)"
    r"|not assign"
    r"|(?:review|referee).*(?:exclu|oppos|avoid|\bnot\b)\w*"
)
"""In a heading, or the name of a sheet, as `words_of` gives it."""

_COLLABORATORS = re.compile(r"collaborat|advis[oe][re]|supervis[oe][re]|\bstudents\b|relations")
_AUTHORS = re.compile(
    r"author(?!i[zs])|auteur|autor|contact|presenter|speaker|submitter|submitted by|correspond"
    r"|investigator|applicant"
)
_COMMITTEE = re.compile(r"review|referee|chair|editor|\bpc\b|member|shepherd")
_PLACE = re.compile(r"affiliat|institut|organi[sz]ation|employer|company|university")
_ADDRESS = re.compile(r"mail|\bdomains?\b|profile|openreview")
_NO_NAME = re.compile(
    r"keyword|ids?\b|orcid|countr|comment|note|bio|count|number|contribut|statement|response|"
    r"agree|consent|gender|title|phone|address|url|page|student|\bis\b|\bcontacts\b.*\bcontacts\b"
)
_PART = re.compile(r"\b(?:(first|given|fore) ?name|(last|family|sur) ?name|^(first)$|^(last)$)")
_DOMAIN = re.compile(r"(?<![\w@.-])@?((?:[\w-]+\.)+[a-z]{2,})(?![\w@])")
_ORCID = re.compile(r"(?:\d{4}-){3}\d{3}[\dX]")
_REMARKS = re.compile(r"\b(?:comment|note|remark|message)s?\b")
_OTHER_NAME = re.compile(r"(?:former|previous|maiden|other|alternat\w+) names?|alias|known as")
_PAPER_FACTS = re.compile(r"\b(?:count|number of|type|checked|date)\b")


@lru_cache(maxsize=2**14)
def words_of(heading: str) -> str:
    """`pcConflicts` and `PC_conflicts` are both "pc conflicts"."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", heading[:300])
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def names_conflicts(name: str) -> bool:
    """Whether a file or sheet is called so. "Conflict and Peace" is a track."""
    words = words_of(name)
    return bool(CONFLICTS.search(words)) and not re.search(r"\bconflict (?!of|list|\d)", words)


def ties_in(row: Iterable[tuple[str, Value]], place: str, *, of_person: bool = False) -> Ties:
    """From its headings and cells. A row `of_person` is an author's or a reviewer's own."""
    names, contacts, places = list[str](), list[str](), list[str]()
    conflicts, collaborators = list[Statement](), list[Statement]()
    parts: dict[str, list[str]] = {}
    for heading, value in row:
        kind = _kind(heading, of_person)
        texts = [text for text in map(str.strip, as_list(value)) if is_yes(text)] if kind else []
        if not texts:
            continue
        where = f'{place}, "{heading.strip()[:60]}"'
        if kind == "conflicts":
            conflicts += [Statement(_named_by(heading, text) or text, where) for text in texts]
        elif kind == "collaborators":
            collaborators += [Statement(text, where) for text in texts]
        elif kind == "remarks":
            for text in (each for each in texts if CONFLICTS.search(each[:2000].casefold())):
                collaborators.append(Statement(text, where))
                numbers = re.findall(
                    r"(?i)(?:papers? |submissions? |#)(\d+(?:(?:,| and) \d+)*)", text
                )
                conflicts += [Statement(each, where) for each in numbers if of_person]
        else:
            text = "; ".join(texts)
            contacts += addresses_in(text) + [f"orcid:{each}" for each in _ORCID.findall(text)]
            if kind == "address":
                contacts += [f"@{each}" for each in _DOMAIN.findall(text.casefold())]
            elif kind == "place":
                places += [line for each in texts for line in re.split(r"\s*[;\n|]\s*", each)]
            elif kind == "names":
                names += clean_authors(value)
                places += bracketed(value)
            elif kind == "part":
                is_last = bool(re.search("last|family|sur", words_of(heading)))
                own = parts.setdefault(_PART.sub("", words_of(heading)), ["", ""])
                own[is_last] = text
    for first, last in parts.values():
        pairs = zip(first.split(";"), last.split(";"), strict=False)
        names += clean_authors([f"{given} {surname}".strip() for given, surname in pairs])
    return Ties(
        tuple(name for name in names if " " in name or not name.isascii()),
        tuple(contacts),
        tuple(each for each in places if each and not is_placeholder(each)),
        tuple(conflicts),
        tuple(collaborators),
    )


@lru_cache(maxsize=2**14)
def _kind(heading: str, of_person: bool) -> str:
    words = words_of(heading)
    if words.startswith("topic"):  # HotCRP has a column for each, and one may be on conflict
        return ""
    if CONFLICTS.search(words):
        return "conflicts" if "@" in heading or not _PAPER_FACTS.search(words) else ""
    if _COLLABORATORS.search(words) or (of_person and re.search("co ?authors", words)):
        return "collaborators"
    if _REMARKS.search(words):
        return "remarks"
    if _COMMITTEE.search(words) and not of_person:
        return "collaborators" if _AUTHORS.search(words) else ""  # "PC members among the authors"
    if of_person and _OTHER_NAME.search(words):
        return "names"
    if _ADDRESS.search(words) or heading.endswith(".contacts"):
        return "address"
    if _PLACE.search(words):
        return "place"
    if _PART.search(words):
        return "part"
    if _AUTHORS.search(words) or (of_person and words in ("name", "full name")):
        return "other" if _NO_NAME.search(words) else "names"
    return ""


def _named_by(heading: str, text: str) -> str:
    """Whom a column is about: HotCRP's `pc_conflicts.ana@x.org`, a form's `COI [Ana Diaz]`."""
    found = re.fullmatch(r"[^.:\[(]+?(?:[.:\[(]| with | [-–] ) *(.+?)[\])?]*", heading.strip())
    if not found or CONFLICTS.search(words_of(found[1])):
        return ""
    is_keyed = "@" not in text and re.fullmatch(r"pc_conflicts\..*|\w+\.[A-Z]\S* .*", heading)
    return found[1] if is_keyed or MARK.fullmatch(text) else ""


def addresses_in(text: str) -> list[str]:
    """E-mail addresses and OpenReview profiles, in lower case."""
    if "@" not in text and "~" not in text:
        return []
    return [each.casefold().strip("'") for each in (*EMAIL.findall(text), *PROFILE.findall(text))]


def name_in(entry: str) -> str:
    """That of `Diaz, Ana <ana@example.org>` is "Ana Diaz"."""
    return in_order(EMAIL.sub("", entry).strip(" <>")[:200])


def domain_in(entry: str) -> str:
    """The domain, if the entry is only that: `uio.no`, `@uio.no` or `*.uio.no`."""
    found = _DOMAIN.fullmatch(entry.lstrip("*.").casefold())
    return found[1] if found else ""


def entries_in(text: str, is_known: Callable[[str], object]) -> Iterator[str]:
    """The people, bodies or ids in a cell. Only `is_known` tells `Diaz, Ana` from two entries."""
    for whole in text.splitlines():
        for line in split_outside(whole.replace("|", ";"), ";", "(", ")"):
            parts = (
                re.split(r"(?<=[\w>)]) +(?=\S+@)", line)
                if line.count("@") > 1 and "," not in line
                else [line]
            )
            for mark in (",", " and ", " & ", " / "):
                parts = [own for part in parts for own in split_outside(part, mark, "(", ")")]
            parts = [own for part in parts if is_yes(own := part.strip(" \"'[]•*-"))]
            while parts:
                part, after = parts.pop(0), parts[0] if parts else ""
                if after and not re.search(r"[\d@~]", part) and not is_known(part):
                    given, rest = re.split(r"(?= *[(<]|$)", after, maxsplit=1)
                    is_surname = " " not in part and not domain_in(part) and not is_known(after)
                    if is_known(f"{given} {part}") or (is_surname and "@" not in given):
                        part = f"{given} {part}{rest}"
                        del parts[0]
                yield part
