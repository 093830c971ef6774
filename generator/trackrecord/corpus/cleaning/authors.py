"""Author lists, however they were joined, as names in the order "Ana Diaz", each once."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

from trackrecord.corpus.cleaning.markup import is_placeholder, plain
from trackrecord.corpus.cleaning.titles import (
    INITIALS,
    PARTICLES,
    SUFFIX,
    is_given_name,
    is_iberian_surname,
    without_degrees,
    without_marks,
    without_titles,
)
from trackrecord.corpus.cleaning.values import IN_BRACKETS, printed_list, split_outside
from trackrecord.corpus.records import Value

_AND = re.compile(r",? (?:and|AND|&) ")
_TRAILING_INITIALS = re.compile(r"(.*[a-zß-ž].*?) ((?:[^\W\d_a-z]\.[- ]?){1,5}|[A-Z]{1,2})")
# A capital follows these within one name: McDonald, LeCun, DiCaprio.
_PREFIXES = PARTICLES | {"mc", "mac", "fitz", "st", "des", "vander", "vanden", "dela"}
_LINKS = PARTICLES | {"y", "e", "i", "do", "das", "los", "las"}  # within a compound name
_MIDDLE_NAMES = frozenset({"Ann", "Mae", "May"})  # usual in English, and not on nameparser's lists
_INVERTED = re.compile(r"[^,;|\n]+,[^,;|\n]+(?:;[^,;|\n]+)*")  # one name, and any groups
_LONGEST_NAME = 200  # characters, for a group's
_SIMPLE_NAME = re.compile(r"(?:[A-Z][A-Za-z-]*+\.? )+[A-Z][a-z]+")
_INSTITUTION = re.compile(r"\b(?:Universi|Institut|College\b|Laborator|Polytechn)")
_GROUP = re.compile(
    r"\b(?:Group|Team|Consortium|Collaborat\w+|Committee|Investigators|Network|Initiative|Study"
    r"|Trial(?:ists)?|Project|Society|Association|Task Force|Working Party)\b",
    re.I,
)
_NO_PERSON = re.compile(rf"{_INSTITUTION.pattern}|\b(?:for|of)\b")
_ON_BEHALF = re.compile(r"(?:^|[,;]? )(?:(?:and )?on behalf of(?: the)?|for the) ", re.I)
_NOBODY = re.compile(r"others|et\.? al\.?|anonymous|anon\.?", re.I)


def clean_authors(
    value: Value, *, latex: bool = False, surname_first: bool = False
) -> tuple[str, ...]:
    if surname_first and not latex and isinstance(value, str) and _INVERTED.fullmatch(value):
        value = value if _AND.search(value) or _GROUP.search(value.partition(";")[0]) else [value]
    if isinstance(value, str):
        value = _bibtex_names(value) if latex else _split(value)
    elif any(";" in item for item in value):
        value = [name for item in value for name in _without_asides(plain(item)).split(";")]
    names = without_degrees([*map(_bare, value)])
    return tuple(dict.fromkeys(filter(None, map(_name, names))))


@lru_cache(maxsize=2**17)
def _bare(text: str) -> str:
    return text if _SIMPLE_NAME.fullmatch(text) else _unmarked(_without_asides(plain(text)))


def _bibtex_names(text: str) -> list[str]:
    """Split at each `and` outside braces, which keep a group's name whole."""
    names = split_outside(" ".join(text.split()).replace(" AND ", " and "), " and ", "{", "}")
    if len(names) == 1 and not text.strip().startswith("{"):
        return _split(plain(text, latex=True))
    return [plain(name, latex=True) for name in names]


def _split(text: str) -> list[str]:
    if "\n" in text.strip() and ";" not in text and not re.search(r",\s*\n|\band\b", text):
        lines = [line for line in text.split("\n") if line.strip()]
        if all(len(line.split()) > 1 and not _run_together(line)[1:] for line in lines):
            text = ";".join(lines)
    text = plain(text)
    if names := printed_list(text):
        return names
    affiliated = re.search(r"\([^\W\d][^()]*[()]", text) is not None
    text = _ON_BEHALF.sub(_before_group, _without_asides(text))
    text = re.sub(r"[^,;]+(?:,\w\b|, ?\d\d?\b)*", lambda part: _unmarked(part[0]), text)
    [text] = without_degrees([text])
    if len(parts := re.split(r"[;|；、，]| [/·•] ", text)) == 1:
        return _split_people(text)
    people = [part for part in parts if part.strip() and not _GROUP.search(part)]
    if _are_lists(people, affiliated):
        return [name for part in parts for name in _split_people(part)]
    *names, last = parts
    return [*names, *([last] if _GROUP.search(last) else _AND.split(last))]


def _before_group(found: re.Match[str]) -> str:
    """ "Ana Diaz for the Tide Group" is two authors, and "Society for the Sea" is one."""
    text, start, end = found.string, found.start(), found.end()
    before = re.split("[,;]", text[max(start - _LONGEST_NAME, 0) : start + 1])[-1]
    is_inside = found[0].endswith("for the ") and (
        _GROUP.search(before) or not _GROUP.search(text, end, end + _LONGEST_NAME)
    )
    return found[0] if is_inside else "; "


def _unmarked(text: str) -> str:
    """A group keeps its numbers, as in "COVID19 Study Group"."""
    return text if _GROUP.search(text) else without_marks(text)


def _split_people(text: str) -> list[str]:
    if "," not in text and not _AND.search(text):
        return [text] if _GROUP.search(text) else _run_together(text)
    return _split_list(text)


def _split_list(text: str) -> list[str]:
    """A group's name may have an "and" of its own: `Ana Diaz, Heart and Lung Study Group`."""
    parts: list[str] = []
    for part in _AND.split(text):
        last = parts[-1].rpartition(",")[2].strip() if parts else ""
        is_word = last.isalpha() and not (INITIALS.fullmatch(last) or is_given_name(last))
        is_paired = bool(parts) and parts[-1].count(",") == 1 and " " not in parts[-1].split(",")[0]
        if is_word and not is_paired and _GROUP.search(part.partition(",")[0]):
            parts[-1] += f" and {part}"
        else:
            parts.append(part)
    # In "Roe Orr, Ida May and Lund, Eva", the second name shows how to read the first.
    pairs = [part.split(",") for part in parts if not _GROUP.search(part)]
    are_pairs = len(pairs) > 1 and all(len(pair) == 2 for pair in pairs)
    if are_pairs and any(len(_split_at_commas(",".join(pair))) == 1 for pair in pairs):
        return parts
    return [name for part in parts for name in _split_at_commas(part)]


def _are_lists(parts: list[str], affiliated: bool) -> bool:
    """HotCRP groups by affiliation: `Ana Diaz, Cho Wong (MIT); Bo Li (CMU)`.

    `Diaz Ruiz, Ana Maria` could be either, so the other parts must show the order of names.
    """
    commas = {part.count(",") for part in parts}
    if len(parts) == 1 and not affiliated:  # beside a study group
        first, _, second = parts[0].strip().partition(",")
        if _are_given_names(second.split()) and not is_given_name(first.partition(" ")[0]):
            return False
    elif not affiliated and commas in ({0}, {1}, set()):
        return False
    return not any(
        ("," in name and len(parts) > 1)
        or _NO_PERSON.search(name)
        or not (affiliated or " " in name)
        for part in parts
        for name in _split_list(part)
    )


def _without_asides(text: str) -> str:
    for _ in range(4):  # an affiliation may have brackets of its own
        if "(" not in text and "[" not in text:
            break
        text = IN_BRACKETS.sub(" ", text)
    return text


def _split_at_commas(text: str) -> list[str]:
    """Tell `Diaz, A.B., Wong, C.` and `Diaz, Ana` from `Ana Diaz, Cho Wong`."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if parts and SUFFIX.fullmatch(part):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    groups = [*takewhile(_GROUP.search, reversed(parts))][::-1]
    parts = parts[: len(parts) - len(groups)]
    surnames, given = parts[::2], parts[1::2]
    if len(surnames) == len(given) and all(map(_is_one_person, surnames, given)):
        return [*map(", ".join, zip(surnames, given, strict=True)), *groups]
    names: list[str] = []
    for part in parts:
        if names and "," not in names[-1] and INITIALS.fullmatch(part):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names + groups


def _is_one_person(surname: str, given: str) -> bool:
    if INITIALS.fullmatch(given):
        return True
    if _TRAILING_INITIALS.fullmatch(surname) or _GROUP.search(surname):
        return False
    surnames, names = without_titles(surname).split(), without_titles(given).split()
    # A particle counts only in lower case, since Di Wu and Le Song are whole names.
    if len(surnames) == 1 or len(names) == 1 or surnames[0] in PARTICLES:
        return True
    # "Ortega Salas, Maria Elena" has the form of two people, and only its words show otherwise.
    return _are_given_names(names) and all(
        is_iberian_surname(word) for word in surnames if word not in _LINKS
    )


def _are_given_names(words: list[str]) -> bool:
    known = (
        is_given_name(word) or word in _LINKS | _MIDDLE_NAMES or INITIALS.fullmatch(word)
        for word in words
    )
    return bool(words) and is_given_name(words[0]) and all(known)


def lists_surnames_first(cells: Iterable[str]) -> bool:
    """Whether a column's cells are like `Diaz, Ana; Wong, Cho`, so that a comma parts no people."""
    lists = [_without_asides(cell).split(";") for cell in cells]
    written = [name.split(",") for names in lists for name in names if "," in name]
    inverted = sum(
        len(each) == 2 and min(len(half.split()) for half in each) == 1 for each in written
    )
    return 2 * inverted > len(written) + 1  # one alone may be "Ana Diaz, Mausam"


def _run_together(text: str) -> list[str]:
    """Springer leaves out the separators: `Ana DiazCho Wong`."""
    names: list[list[str]] = [[]]
    words = text.split()
    for position, word in enumerate(words):
        if names[-1] and position < len(words) - 1 and (cut := _start_of_next_name(word)):
            names[-1].append(word[:cut])
            names.append([word[cut:]])
        else:
            names[-1].append(word)
    return [" ".join(name) for name in names]


def _start_of_next_name(word: str) -> int:
    start = 0
    for index in range(1, len(word)):
        before = word[index - 1]
        ends_a_name = before.isalpha() and not before.isupper()
        if before == "-":
            start = index
        elif word[index].isupper() and (ends_a_name or word[start:index] in ("Jr.", "Sr.")):
            prefix = word[start:index].lower()
            # Le and Du are surnames too, as an initial after them shows.
            if prefix not in _PREFIXES or word[index + 1 : index + 2] == ".":
                return index
            start = index
    return 0


@lru_cache(maxsize=2**17)
def _name(text: str) -> str:
    if _SIMPLE_NAME.fullmatch(text) and not is_placeholder(text):
        return without_titles(text)
    name = re.sub(r" \d+(?= *(?:,|$))", "", text.replace(";", " ").replace("|", " ")).strip(" ,")
    name = name.removeprefix("and ").removesuffix(" et al.")
    if _GROUP.search(name.partition(",")[0]):
        return " ".join(name.removeprefix("the ").removesuffix(".").split())
    if "," in name:
        surname, *rest = filter(None, map(str.strip, name.split(",")))
        surname = without_titles(surname)
        rest = [part for part in rest if without_titles(f"{part} A B") != "A B"]
        if " " in surname:  # a whole name, and then its affiliation
            rest = list(takewhile(lambda part: not _INSTITUTION.search(part), rest))
        suffixes = [part for part in rest if SUFFIX.fullmatch(part)]
        name = " ".join([*(part for part in rest if part not in suffixes), surname, *suffixes])
    name = without_titles(" ".join(name.split()))
    name = re.sub(r"(?<=[a-zß-ž]{3})\.$", "", name)  # the full stop that ended the list
    inverted = _TRAILING_INITIALS.fullmatch(name) if len(name) < 100 else None
    if inverted and "." in inverted[2] and "." not in inverted[1].split()[0]:
        name = f"{inverted[2].strip()} {inverted[1]}"
    return "" if is_placeholder(name) or _NOBODY.fullmatch(name) else name
