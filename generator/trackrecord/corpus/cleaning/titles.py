"""Titles, degrees and footnote marks, which are no part of a name.

The words are nameparser's. Its parser is not used: it takes Lama, Doyen and Same from people who
bear those names, and it reads one name at a time, where only the whole list shows whether "MD" is
a degree or initials.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from trackrecord.corpus.cleaning.values import comparable

PARTICLES = frozenset(
    {"al", "bin", "da", "de", "del", "della", "den", "der", "di", "dos", "du", "el", "la", "le"}
    | {"ten", "ter", "van", "von"}
)
INITIALS = re.compile(r"(?:[^\W\d_a-zà-ÿ](?:\.-?|-| )? ?){1,4}")
SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV)\.?")

# Numbers, then the letters that may follow them, as in "Varga1,2,a".
_NUMBERS = re.compile(
    r"(?:(?<=[^\W\d_]{2}) ?|(?<=[^\W\d_]\.))\d\d?(?:[,–-] ?\d\d?)*(?:,[a-z]\b)*(?=[,;|. ]|$)"
)
_LETTERS = re.compile(r"(\b[A-Z]\S+ [A-Z][^\s,]+) [a-h](?:,[a-h])*(?= *[,;]| and |$)")
_MARKS = re.compile(r"[*∗⋆★†‡§¶✉♠♣♦♢♥♡◇⁰¹²³⁴-⁹˒ᵃᵇᶜᵈᵉᶠ#]+(?:,?\d\d?\b)*")
_LEADING_NUMBER = re.compile(r"(?:^|(?<=[,;] ))\d\d?(?:,\d\d?)*[.)]? ?(?=[A-ZÀ-Þ][a-zß-ž])")
_SEPARATOR = re.compile(r"([,;|；、，]| (?:and|AND|&|[/·•]) )")
_MAY_HAVE_DEGREE = re.compile(r"[A-Z][a-z]*+(?:\.-?)?[A-Z]|Ph\. D|\b(?i:phd|[mb]sc)\b")
_MEMBER = re.compile(r", (?:(?:Life|Senior|Student|Graduate) )*(?:Member|Fellow),? (?:IEEE|ACM)\b")
_LEADING_WORD = re.compile(r"([^\W\d_]+)(\.-?\s*|-|\s+)")
_USUAL_TITLES = frozenset({"dr", "dra", "prof", "professor", "mr", "mrs", "ms", "mx", "sir"})
# Two letters are far more often initials than a degree, but for these.
_USUAL_DEGREES = frozenset({"MD", "RN"})


def without_marks(text: str) -> str:
    text = _NUMBERS.sub("", _MARKS.sub("", text))
    return _LEADING_NUMBER.sub("", _LETTERS.sub(r"\1", text))


def without_titles(name: str) -> str:
    """ "Assoc. Prof. Dr. rer. nat. Ana Diaz" is Ana Diaz, but "MS Diaz" and "Md. Islam" stay."""
    start, at = 0, 0
    while (found := _LEADING_WORD.match(name, at)) and found.end() < len(name):
        word, at, has_stop = found[1], found.end(), "." in found[2]
        is_last = " " not in name[at:]  # only a surname would be left
        if found[2] == "-" or (
            word.isupper() and len(word) < 3 and (is_last or not name.isupper())
        ):
            break
        is_faculty = start and has_stop and (word.islower() or word.lower() == "ing")  # "Dr. med."
        if is_faculty or _is_title(word, has_stop, is_last):
            start = at
        elif not ("modifier" in _kinds(word) or (has_stop and len(word) > 2)):
            break  # "Associate" and "Univ.-" go only if a title follows
    return name[start:]


def _is_title(word: str, has_stop: bool, is_last: bool) -> bool:
    """Without a full stop, the likes of Me, Ra and Goodman are taken for names."""
    kinds = _kinds(word)
    if word.lower() in _USUAL_TITLES:
        return True
    may_be_name = is_last or len(word) < 4 or kinds & {"given", "family"}
    return bool(kinds & {"academic", "salutation"}) and (has_stop or not may_be_name)


def without_degrees(entries: Sequence[str]) -> list[str]:
    """The entries are one paper's authors, each entry being one name or several.

    Letters that may be initials, as in "Ortega Salas, MD", stay if other authors end in initials.
    """
    if not _MAY_HAVE_DEGREE.search(";".join(entries)):
        return list(entries)
    texts = [_MEMBER.sub("", each).replace("Ph. D", "Ph.D") for each in entries]
    parts = [_SEPARATOR.split(text) for text in texts]
    endings = [[*_endings(entry)] for entry in parts]
    kinds = {each.kind for own in endings for each in own}
    for entry, own in zip(parts, endings, strict=True):
        for at, place, kind in own:
            if kind == "degree" or (
                kind in ("likely degree", "either")
                and "initials" not in kinds
                and kinds & {"degree", "likely degree"}
            ):
                entry[at] = " ".join(entry[at].split()[:place])
    return [_rejoined(entry) for entry in parts]


class _Ending(NamedTuple):
    """Letters after a name: the part that they are in, their place in it, and what they are."""

    at: int
    place: int
    kind: Literal["degree", "likely degree", "either", "initials"]


def _endings(parts: list[str]) -> Iterator[_Ending]:
    """`parts` has the separators at its odd places."""
    name: list[str] = []  # the words since the last ending or semicolon
    last = None
    for at in range(0, len(parts), 2):
        if at and parts[at - 1] != ",":
            name, last = [], None
        words = parts[at].split()
        if last and last.kind != "initials" and re.fullmatch(r" ?[A-Z][A-Z.-]+ ?", parts[at]):
            yield _Ending(at, 0, last.kind)  # it may be a degree that nameparser does not know
            continue
        end = len(words)
        while end and _is_degree(words[end - 1]):
            end -= 1
        name += words[:end]
        before, last = last, None
        for place, word in enumerate(words[end:], end):
            letters = word.replace(".", "")
            is_whole = sum(each.lower() not in PARTICLES for each in name) > 1
            if not letters.isupper() or (before and not name and "family" not in _kinds(word)):
                yield (last := _Ending(at, place, "degree"))
            elif not name or (place and is_whole and _may_be_surname(word, name[0])):
                name.append(word)
            elif not is_whole:
                yield (last := _Ending(at, place, "initials"))  # or a surname: "Wei MENG"
            elif len(letters) > 3:
                yield (last := _Ending(at, place, "degree"))
            else:
                is_usual = letters in _USUAL_DEGREES or (len(letters) > 2 and not place)
                is_likely = is_usual or is_given_name(name[0]) or any(map(_are_initials, name[1:]))
                yield (last := _Ending(at, place, "likely degree" if is_likely else "either"))
        follows_surname = len(name) > 1 and len(words) in (1, len(name))  # unlike "Roe, Ana B."
        if end == len(words) and follows_surname and _are_initials(words[-1]):
            yield (last := _Ending(at, end, "initials"))
        if last:
            name = []


def _rejoined(parts: list[str]) -> str:
    """Without the commas before the parts that were emptied."""
    pairs = zip(parts[1::2], parts[2::2], strict=True)
    return parts[0] + "".join(
        mark + (" " + part.strip()) for mark, part in pairs if part.strip() or mark != ","
    )


def _may_be_surname(word: str, first: str) -> bool:
    """Some write the surname in capitals, or the whole name: "Wei Li MA"."""
    return "." not in word and ("family" in _kinds(word) or (len(word) > 3 and first.isupper()))


def _are_initials(word: str) -> bool:
    letters = re.sub(r"[.-]", "", word)
    return letters.isupper() and len(letters) < 4 and not SUFFIX.fullmatch(word)


def _is_degree(word: str) -> bool:
    """Written as one, which Ma, Do, Md. and Meng are not."""
    is_cased = sum(map(str.isupper, word)) > 1 or word.lower().strip(".") in ("phd", "msc", "bsc")
    return is_cased and "credential" in _kinds(word.replace(".", ""))


def is_iberian_surname(word: str) -> bool:
    """No given name, and at least half as common in Spanish or Portuguese as in English."""
    from wordfreq import word_frequency  # slow to load, and seldom needed

    if len(word) < 4 or is_given_name(word):
        return False
    most = max(word_frequency(word, language) for language in ("es", "pt"))
    return most > max(word_frequency(word, "en") / 2, 1e-6)  # rarer words are counted by chance


def is_given_name(word: str) -> bool:
    """Whether it is mostly a given name in Spain or Brazil, where people have two surnames."""
    return comparable(word) in _given_names()


@cache
def _given_names() -> frozenset[str]:
    from nameparser import locales  # slow to import

    return locales.get("es_ar").lexicon.given_names | locales.get("pt_br").lexicon.given_names


@lru_cache(maxsize=2**16)
def _kinds(word: str) -> frozenset[str]:
    from nameparser import Lexicon

    return frozenset(reading.kind for reading in Lexicon.default().readings_of(word))
