"""From an affiliation as it is written to its institution and its country.

`Dept. of Physics, Stanford University, 382 Via Pueblo, Stanford, CA 94305, USA` is Stanford
University, in the United States. The rest, which may say where someone sits, is not kept.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import filterfalse

from trackrecord.corpus.cleaning.affiliation_cells import addresses_in
from trackrecord.corpus.cleaning.countries import country_in, country_of
from trackrecord.corpus.cleaning.markup import is_placeholder
from trackrecord.corpus.records import Value, as_list

_LONGEST = 150  # characters in a name; anything longer is prose
_LONGEST_ADDRESS = 1000

_UNIVERSITY_WORDS = (
    r"univ\b|universi|univerz|uniwersy|üniversi|polyt[eé]c|polit[eé]c|hochschule|yliopisto|"
    r"inst(?:itute?)?\.? (?:of )?(?:science and )?technol|(?-i:(?:TU|ETH|UC) [A-Z])"
)
_UNIVERSITY = re.compile(rf"\b(?:{_UNIVERSITY_WORDS})|universit|大学", re.I)
_LEGAL_FORM = r"(?:inc|ltd|llc|co|corp|gmbh|ag|plc|limited|pte|pty|s\.?a|b\.?v)\b\.?"
_LEGAL = re.compile(rf"(?:{_LEGAL_FORM} ?)+", re.I)
_BODY = re.compile(
    rf"\b(?:acad(?:emy|emia)?\b|college$|college london|corporation|company|council|agency|"
    rf"nat(?:iona)?l lab|(?<= ){_LEGAL_FORM}$)",
    re.I,
)
_INSTITUTE = re.compile(
    r"\b(?:i[n]?stitut|inst\b|lab(?:s|orat\w+)?\b|cent(?:er|re|ro)\b|ctr\b|hosp|h[oô]pital|"
    r"[ck]lini[ck]|school\b|college\b(?! park| station)|coll\b|research\b|foundation|"
    r"museum|ministry|observator)",
    re.I,
)
_UNIT = re.compile(
    r"(?:the )?(?:dep(?:t|\b|art[ae]?ment)|départ|dipartim|div(?:ision)?\b|fac(?:ult|\b)|fakult|"
    r"(?:graduate )?(?:school|college) of|sch\b|chair\b|lehrstuhl|section\b|unit\b|program)"
    r"|.*\b(?:department|dept\.?|div(?:ision)?|sect(?:ion)?|unit|team|program(?:me)?)$"
    r"|(?:computer|electrical) (?:science|engineering)",
    re.I,
)
_DISCIPLINE = re.compile(
    r"scien|\bsci\b|engin|comput|inform|medic|\bmed\b|\barts?\b|olog|ics\b|\blaw\b|business|"
    r"educat|health|nursing|pharm|manage|studies|intelligence|software|language|humanities",
    re.I,
)
_STREET_WORDS = (
    r"street|st\.?$|road|rd\b|avenue|ave\b|avda|av\.|boulevard|blvd|lane|drive|way|square|plaza|"
    r"room|suite|floor|building|bldg|box|cedex|apt|apartment|flat"
)
_STREET = re.compile(
    rf" (?:{_STREET_WORDS})\W*$|^(?:rue|via|viale|calle|avenida|avenue|avda|rua|ul|piazza|room|"
    r"suite|p\.? ?o\.? box|c/o|phone|fax)\b|(?:stra(?:ss|ß)e|str\.|weg|gasse|laan|straat|gatan)$",
    re.I,
)
# A number is a house's or a postcode, unless it is short and inside a name: Lyon 1, AI2, 3M.
_NUMBER = re.compile(
    r"(?<![^\W\d])\d{3,}(?![^\W\d]{2})|\b\d{1,2}[a-z]?\b|\b[A-Z]\d\w? ?\d[A-Z]\w\b"
)
_ADDRESS_AFTER = re.compile(
    rf"\W(?:no\.? ?|#|p\.? ?o\.? box |room )?\d+[a-z]?(?: \S+){{0,4}}? (?:{_STREET_WORDS})(?!\w).*"
    r"|\W(?:p\.? ?o\.? box |room |tel\W+|phone\W+)?\+?\d{3,}(?!\w).*"
    r"|\W(?:\d+ (?:rue|avenue|boulevard)\b|(?:via|calle|rua) (?:\S+ ){1,4}\d"
    r"|\S+(?:stra(?:ss|ß)e|str\.|weg|gasse|laan|straat|gatan) \d).*",
    re.I,
)
# Universities whose name alone does not say which is meant.
_SYSTEM = re.compile(
    r"(?:the )?(?:univ(?:ersity of|\.)? (?:calif(?:ornia)?|colorado|illinois|maryland|"
    r"massachusetts|north carolina|texas|wisconsin)|california state university|"
    r"state university of new york|national university of ireland|"
    r"(?:indian|national|international) institute of (?:information )?technology)",
    re.I,
)
_ASIDE = re.compile(
    r"\((?-i:[A-Z]\.[A-Za-z.,\s-]*)\)|https?://\S+|\bwww\.\S+|^from the "
    r"|\b(?:electronic address|e-?mail)\b:?",
    re.I,
)
# Some publishers leave out the commas: `Department of Botany University of Maine Orono ME USA`.
_RUN_ON = re.compile(
    r"(?<=[a-z]) (?=(?:[A-Z]{2} )?(?:USA|UK)\.?$)"
    r"|(?<!of)(?<!the)(?<!and)(?<!The) (?=University of )(?=.* (?:[A-Z]{2}|USA)\.?$)"
)
_COMMA = re.compile(r"[,，](?![^()]*\))")
_AND = re.compile(r" (?:and|&|/|\+) ")
# Words that together name no institution: Research, Unknown Institution, AI Lab, PhD student.
_NOWHERE = re.compile(
    r"\W*(?:(?:independent|freelancer?|private|individual)(?: (?!univ)\w+)?\W*|(?:(?:"
    r"un(?:affiliated|known|specified|employed)|no[nt]?|none|self|employed|retired|anonymous|other|"
    r"home|affiliat(?:ion|ed)s?|given|provided|specified|applicable|available|missing|currently|"
    r"student|researcher|scholar|scientist|professor|postdoc|ph\.?d|graduate|research|ai|nlp|r&d|"
    r"labs?|laboratory|cent(?:er|re)|group|institut(?:e|ion)|organi[sz]ation|university|college|"
    r"school|company|industry|the|and|of)\b\W*)+)",
    re.I,
)
# Web of Science lists the body that governs a campus beside the campus.
_PARENT = re.compile(
    r"(?!.*\bHealth)(?=.*\bUniversit).*\bSystem(?: of .*| \(\w+\))?"
    r"|.*\bSystem of Higher Education.*|.* Institutes of Technology Domain|.*\(IIT System\)"
    r"|Egyptian Knowledge Bank.*"
)
_COUNTRY_AFTER = re.compile(r"(.+) \(([^()]+)\)")


class _Rank(IntEnum):
    """How surely a part of an address names the whole institution."""

    NONE = 0
    COLLEGE = 1
    BARE_NAME = 2
    LABORATORY = 3
    INSTITUTE = 4
    BODY = 5
    UNIVERSITY = 6


def clean_affiliations(value: Value, *, latex: bool = False) -> tuple[str, ...]:
    """The institutions, each once. Cleaning them again changes nothing."""
    names = dict.fromkeys(name for text in as_list(value) for name in _in_cell(text, latex))
    campuses = tuple(filterfalse(_PARENT.fullmatch, names)) if len(names) > 1 else ()
    return campuses or tuple(names)


def countries_of(value: Value, *, latex: bool = False) -> tuple[str, ...]:
    addresses = (each for text in as_list(value) for each in addresses_in(text, latex))
    return tuple(dict.fromkeys(filter(None, map(_country, addresses))))


@lru_cache(maxsize=2**15)
def _in_cell(text: str, latex: bool) -> tuple[str, ...]:
    addresses = addresses_in(text, latex)
    return tuple(name for each in addresses for name in _settled(each[:_LONGEST_ADDRESS], 4))


@lru_cache(maxsize=2**15)
def _country(address: str) -> str:
    return country_of(_parts(address[:_LONGEST_ADDRESS]))


@lru_cache(maxsize=2**15)
def _settled(text: str, rounds: int) -> tuple[str, ...]:
    """The institutions in the text, cleaned again until cleaning changes them no more."""
    names = [name for each in addresses_in(text, False) for name in _institutions(each)]
    if names == [text]:
        return (text,)
    return tuple(own for name in names if rounds for own in _settled(name, rounds - 1))


@lru_cache(maxsize=2**15)
def _parts(text: str) -> tuple[str, ...]:
    text = _RUN_ON.sub(", ", _ASIDE.sub(" ", text).strip())
    parts = (" ".join(part.split()).lstrip(".:*-– ") for part in _COMMA.split(text))
    return tuple(filter(None, parts))


def _institutions(text: str) -> list[str]:
    found = []
    for each in _joint(text):
        named = [(_rank(part), part) for part in _names(_parts(each))]
        best = max((rank for rank, _ in named), default=0)
        names = [part for rank, part in named if rank == best > 0]
        if best == _Rank.UNIVERSITY:
            found += names
        else:  # an institute follows its own laboratory, but a company comes before its town
            found += names[-1:] if best in (_Rank.INSTITUTE, _Rank.LABORATORY) else names[:1]
    return [_without_country(name) for name in found if len(name) <= _LONGEST]


def _without_country(name: str) -> str:
    """Registries write `Google (Switzerland)`. But each country has its own Ministry of Health."""
    found = _COUNTRY_AFTER.fullmatch(name)
    is_company = found and not re.search(" (?:of|for) ", name) and not _names_a_body(found[1])
    return found[1] if found and is_company and country_in(found[2]) else name


def _joint(text: str) -> Iterator[str]:
    """`Amazon and Yale University` could be one name; `Amazon and University of Oslo` is two."""
    start = 0
    for found in _AND.finditer(text):
        left = text[start : found.start()].rpartition(",")[2].strip()
        right = _AND.split(text[found.end() :].partition(",")[0])[0].strip()
        if _UNIT.match(left) or right.startswith("State Univ") or left.count("(") > left.count(")"):
            continue
        if (
            left.lower().endswith(" university")
            or right.lower().startswith(("university of ", "the university of "))
            or (_UNIVERSITY.search(left) and _UNIVERSITY.search(right))
        ):
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]


def _names(parts: Sequence[str]) -> list[str]:
    """The parts that may name a body, with the commas that belong to a name put back."""
    names: list[str] = []
    follows = False  # whether the part before this one was kept
    in_address = False
    for part in parts:
        marked = _names_a_body(part)
        if marked and re.search(r"\d", part):
            part = _ADDRESS_AFTER.sub("", part).strip(" -–(")
        if follows and (_LEGAL.fullmatch(part) or _continues(names[-1], part)):
            names[-1] += f", {part}"
            continue
        is_place = bool(_STREET.search(part)) or (not _names_a_body(part) and _is_place(part))
        is_place |= marked and bool(re.match(r"\d+ ", part))
        in_address |= is_place
        follows = not is_place and (_names_a_body(part) or not in_address)
        if follows:
            names.append(part)
    return [_without_stop(name) for name in names]


@lru_cache(maxsize=2**15)
def _names_a_body(part: str) -> bool:
    return any(kind.search(part) for kind in (_UNIVERSITY, _BODY, _INSTITUTE))


def _is_place(part: str) -> bool:
    return bool(_NUMBER.search(part) or country_in(part))


def _continues(name: str, part: str) -> bool:
    """A campus, or the rest of `Agency for Science, Technology and Research`."""
    if _is_place(part) or _STREET.search(part) or _UNIT.match(part) or _UNIVERSITY.search(part):
        return False
    if _SYSTEM.fullmatch(name):
        return not _names_a_body(part) and len(part) > 2
    is_open = re.search(r" (?:of|for) \w+(?: \w+)?$", name) and not _UNIVERSITY.search(name)
    return bool(is_open and re.fullmatch(r"(?:\w+ ){1,2}and \w+(?: \(.*\))?", part))


@lru_cache(maxsize=2**15)
def _rank(name: str) -> _Rank:
    is_worded = re.search(r"[^\W\d_]{2}|\d[A-Z]", name)
    if not is_worded or is_placeholder(name) or _NOWHERE.fullmatch(name):
        return _Rank.NONE
    if _UNIVERSITY.search(name):
        return _Rank.UNIVERSITY
    if _UNIT.match(name):  # a department names no institution, but the College of Wooster is one
        is_college = name.lower().startswith("college of") and not _DISCIPLINE.search(name)
        return _Rank.COLLEGE if is_college else _Rank.NONE
    if _BODY.search(name):
        return _Rank.BODY
    if not (kinds := _INSTITUTE.findall(name)):
        return _Rank.BARE_NAME
    return _Rank.LABORATORY if all(k.lower().startswith("lab") for k in kinds) else _Rank.INSTITUTE


def _without_stop(name: str) -> str:
    """The full stop that ends an address, and not that of `Inc.`"""
    return name if re.search(rf"(?i)\b{_LEGAL_FORM}$|\.\w\.$", name) else name.rstrip(". ")
