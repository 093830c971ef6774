"""Author lists, however they were joined, as names in the order "Ana Diaz", each once."""

import re
from functools import lru_cache
from itertools import takewhile

from trackrecord.corpus.cleaning.markup import is_placeholder, plain
from trackrecord.corpus.cleaning.values import printed_list, split_outside
from trackrecord.corpus.records import Value

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_AND = re.compile(r",? (?:and|AND|&) ")
_INITIALS = re.compile(r"(?:[^\W\d_a-zà-ÿ](?:\.-?|-| )? ?){1,4}")
_SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV)\.?")
_TRAILING_INITIALS = re.compile(r"(.*[a-zß-ž].*?) ((?:[^\W\d_a-z]\.[- ]?){1,5}|[A-Z]{1,2})")
_PARTICLES = frozenset(
    {"al", "bin", "da", "de", "del", "della", "den", "der", "di", "dos", "du", "el", "la", "le"}
    | {"ten", "ter", "van", "von"}
)
# A capital follows these within one name: McDonald, LeCun, DiCaprio.
_PREFIXES = _PARTICLES | {"mc", "mac", "fitz", "st", "des", "vander", "vanden", "dela"}
_SIMPLE_NAME = re.compile(r"(?:[A-Z][A-Za-z-]*+\.? )+[A-Z][a-z]+")
_FOOTNOTE = re.compile(
    r"(?<=[a-zß-ž]{2})(?:\d\d?(?:,\d\d?)*|[¹²³⁴-⁹][¹²³⁴-⁹,]*?)(?=[,;*]? |[,;*]|$)"
)
_DEGREE = re.compile(r", (?:Ph\.?D|M\.?Sc|B\.?Sc)\b\.?")
_INSTITUTION = re.compile(r"\b(?:Universi|Institut|College\b|Laborator|Polytechn)")
_NO_PERSON = re.compile(
    rf"{_INSTITUTION.pattern}|\b(?:Group|Team|Consortium|Collaboration|Committee|for|of)\b"
)
_NOBODY = re.compile(r"others|et\.? al\.?|anonymous|anon\.?", re.I)


def clean_authors(value: Value, *, latex: bool = False) -> tuple[str, ...]:
    if isinstance(value, str):
        value = _bibtex_names(value) if latex else _split(value)
    elif any(";" in item for item in value):
        value = [name for item in value for name in _without_asides(plain(item)).split(";")]
    return tuple(dict.fromkeys(filter(None, map(_name, value))))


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
    text = _DEGREE.sub("", _FOOTNOTE.sub("", _without_asides(text)))
    if len(parts := re.split(r"[;|；、，]| [/·•] ", text)) > 1:
        if _are_groups(parts, affiliated):
            return [name for part in parts for name in _split_group(part)]
        *names, last = parts
        return [*names, *_AND.split(last)]
    if "," not in text and not _AND.search(text):
        return _run_together(text)
    return _split_group(text)


def _split_group(text: str) -> list[str]:
    return [name for group in _AND.split(text) for name in _split_at_commas(group)]


def _are_groups(parts: list[str], affiliated: bool) -> bool:
    """HotCRP groups by affiliation: `Ana Diaz, Cho Wong (MIT); Bo Li (CMU)`.

    `Diaz Ruiz, Ana Maria` alone could be either, so the other parts must show the order of names.
    """
    commas = {part.count(",") for part in parts if part.strip()}
    if not affiliated and commas in ({0}, {1}, set()):
        return False
    return not any(
        "," in name or _NO_PERSON.search(name) or not (affiliated or " " in name)
        for part in parts
        for name in _split_group(part)
    )


def _without_asides(text: str) -> str:
    for _ in range(4):  # an affiliation may have brackets of its own
        if "(" not in text and "[" not in text:
            break
        text = _ASIDE.sub(" ", text)
    return text


def _split_at_commas(text: str) -> list[str]:
    """Tell `Diaz, A.B., Wong, C.` and `Diaz, Ana` from `Ana Diaz, Cho Wong`."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if parts and _SUFFIX.fullmatch(part):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    surnames, given = parts[::2], parts[1::2]
    if len(surnames) == len(given) and all(map(_is_one_person, surnames, given)):
        return [f"{surname}, {first}" for surname, first in zip(surnames, given, strict=True)]
    names: list[str] = []
    for part in parts:
        if names and "," not in names[-1] and _INITIALS.fullmatch(part):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names


def _is_one_person(surname: str, given: str) -> bool:
    if _INITIALS.fullmatch(given):
        return True
    if _TRAILING_INITIALS.fullmatch(surname):
        return False
    # A particle counts only in lower case, since Di Wu and Le Song are whole names.
    return " " not in surname or " " not in given or surname.split()[0] in _PARTICLES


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
        return text
    name = _without_asides(plain(text)).replace(";", " ").replace("|", " ")
    name = re.sub(r"[*†‡]| \d+(?= *(?:,|$))", "", name).strip(" ,")
    name = name.removeprefix("and ").removesuffix(" et al.")
    if "," in name:
        surname, *rest = filter(None, map(str.strip, name.split(",")))
        if " " in surname:  # a whole name, and then its affiliation
            rest = list(takewhile(lambda part: not _INSTITUTION.search(part), rest))
        suffixes = [part for part in rest if _SUFFIX.fullmatch(part)]
        name = " ".join([*(part for part in rest if part not in suffixes), surname, *suffixes])
    name = " ".join(name.split())
    inverted = _TRAILING_INITIALS.fullmatch(name) if len(name) < 100 else None
    if inverted and "." in inverted[2] and "." not in inverted[1].split()[0]:
        name = f"{inverted[2].strip()} {inverted[1]}"
    return "" if is_placeholder(name) or _NOBODY.fullmatch(name) else name
