"""Author lists, however they were joined, as names in the order "Ana Diaz", each once."""

import re
from functools import lru_cache

from trackrecord.corpus.cleaning.markup import is_placeholder, plain
from trackrecord.corpus.formats.sheet import Value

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
_NOBODY = re.compile(r"others|et\.? al\.?|anonymous|anon\.?", re.I)


def clean_authors(value: Value, *, latex: bool = False) -> tuple[str, ...]:
    if isinstance(value, str):
        value = _bibtex_names(value) if latex else _split(value)
    names = [_name(each) for item in value for each in item.split(";" if _is_list(item) else "\0")]
    return tuple(dict.fromkeys(filter(None, names)))


def _is_list(item: str) -> bool:
    return ";" in item and "&" not in item and "(" not in item


def _bibtex_names(text: str) -> list[str]:
    """Split at each `and` outside braces, which keep a group's name whole."""
    names: list[str] = []
    depth = 0
    for piece in re.split(r"\s+(?:and|AND)\s+", " ".join(text.split())):
        if depth > 0:
            names[-1] += f" and {piece}"
        else:
            names.append(piece)
        depth += piece.count("{") - piece.count("}")
    if len(names) == 1 and not text.strip().startswith("{"):
        return _split(plain(text, latex=True))
    return [plain(name, latex=True) for name in names]


def _split(text: str) -> list[str]:
    if "\n" in text.strip() and ";" not in text and not re.search(r",\s*\n|\band\b", text):
        lines = [line for line in text.split("\n") if line.strip()]
        if all(len(line.split()) > 1 and not _run_together(line)[1:] for line in lines):
            text = ";".join(lines)
    text = plain(text)
    if text.startswith(("['", '["')) and text.endswith("]"):  # a list, as Python prints it
        return re.split(r"""['"], ?['"]""", text[2:-2])
    text = _without_asides(text)
    if ";" in text or "|" in text:
        *names, last = re.split(r"[;|]", text)
        return [*names, *_AND.split(last)]
    return [name for group in _AND.split(text) for name in _split_at_commas(group)]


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
    if len(parts) == 1:
        return _run_together(parts[0])
    surnames, given = parts[::2], parts[1::2]
    if len(surnames) == len(given) and all(map(_is_one_person, surnames, given)):
        return [f"{surname}, {first}" for surname, first in zip(surnames, given, strict=True)]
    names: list[str] = []
    for part in parts:
        if names and "," not in names[-1] and _INITIALS.fullmatch(part):
            names[-1] += f", {part}"
        else:
            names += _run_together(part)
    return names


def _is_one_person(surname: str, given: str) -> bool:
    if _INITIALS.fullmatch(given):
        return True
    if _TRAILING_INITIALS.fullmatch(surname):
        return False
    words = [word for word in surname.split() if word.lower() not in _PARTICLES]
    first_is_particle = surname.split()[0].lower() in _PARTICLES and len(words) == 1
    return " " not in surname or first_is_particle or " " not in given


def _run_together(text: str) -> list[str]:
    """Springer leaves out the separators: `Ana DiazCho Wong`."""
    names: list[list[str]] = [[]]
    words = text.split()
    for position, word in enumerate(words):
        if names[-1] and position < len(words) - 1 and (cut := _seam(word)):
            names[-1].append(word[:cut])
            names.append([word[cut:]])
        else:
            names[-1].append(word)
    return [" ".join(name) for name in names]


def _seam(word: str) -> int:
    start = 0
    for index in range(1, len(word)):
        before = word[index - 1]
        if before == "-":
            start = index
        elif word[index].isupper() and (before.islower() or word[start:index] in ("Jr.", "Sr.")):
            prefix = word[start:index].lower()
            # Le and Du are surnames too, but no given name is an initial and a surname at once.
            if prefix not in _PREFIXES or word[index + 1 : index + 2] == ".":
                return index
            start = index
    return 0


@lru_cache(maxsize=2**17)
def _name(text: str) -> str:
    name = _without_asides(plain(text)).replace(";", " ").replace("|", " ")
    name = re.sub(r"[*†‡]| \d+(?= *(?:,|$))", "", name).strip(" ,")
    name = name.removeprefix("and ").removesuffix(" et al.")
    if "," in name:
        surname, *rest = filter(None, map(str.strip, name.split(",")))
        suffixes = [part for part in rest if _SUFFIX.fullmatch(part)]
        name = " ".join([*(part for part in rest if part not in suffixes), surname, *suffixes])
    name = " ".join(name.split())
    inverted = _TRAILING_INITIALS.fullmatch(name) if len(name) < 100 else None
    if inverted and "." in inverted[2] and "." not in inverted[1].split()[0]:
        name = f"{inverted[2].strip()} {inverted[1]}"
    return "" if is_placeholder(name) or _NOBODY.fullmatch(name) else name
