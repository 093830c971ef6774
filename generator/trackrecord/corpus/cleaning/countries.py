"""Countries and territories, however they are written, under the names that people use."""

import gettext
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from trackrecord.corpus.cleaning.markup import is_placeholder
from trackrecord.corpus.cleaning.values import comparable, items_in
from trackrecord.corpus.records import Value

# Where ISO 3166 has only a formal name, or none.
_USUAL = {
    "BN": "Brunei",
    "CD": "DR Congo",
    "CG": "Republic of the Congo",
    "FK": "Falkland Islands",
    "FM": "Micronesia",
    "MF": "Saint Martin",
    "PS": "Palestine",
    "RU": "Russia",
    "SX": "Sint Maarten",
    "VA": "Vatican City",
    "VG": "British Virgin Islands",
    "VI": "US Virgin Islands",
    "XK": "Kosovo",
}
# What addresses and bibliographic services write, and the standard does not.
_INFORMAL = {
    "AE": "UAE",
    "BA": "Bosnia & Herceg",
    "CD": "DRC, Congo DRC, Congo Kinshasa, Zaire",
    "CG": "Congo Brazzaville",
    "CI": "Ivory Coast",
    "CN": "PR China, PRC, Mainland China",
    "CV": "Cape Verde",
    "GB": "UK, Great Britain, England, Scotland, Wales, Northern Ireland",
    "HK": "Hong Kong SAR, HKSAR, Hong Kong SAR China, Hong Kong China",
    "KP": "DPRK, DPR Korea",
    "KR": "Korea, Republic of Korea",
    "MK": "Macedonia",
    "MM": "Burma",
    "MO": "Macau, Macau SAR, Macao SAR, Macao SAR China, Macau SAR China",
    "NL": "Holland",
    "PS": "Palestinian Territory, Palestinian Territories",
    "SZ": "Swaziland",
    "TL": "East Timor",
    "TR": "Turkey",
    "TW": "ROC, Taiwan ROC, Republic of China, Chinese Taipei",
    "US": "USA, US",
    "VA": "Vatican",
}
# These have codes of their own, and count as themselves whatever their addresses end in.
_TERRITORIES = {"China": ("Hong Kong", "Macao", "Taiwan"), "United States": ("Puerto Rico", "Guam")}
_IN_GEORGIA = re.compile(r"\b(?:Tbilisi|Batumi|Kutaisi|Telavi)\b", re.I)
_LANGUAGES = ("de", "es", "fr", "it", "ja", "ko", "nl", "pl", "pt", "ru", "zh_CN")
_DIGIT = re.compile(r"\d")
_STATE_BEFORE = re.compile(r"^[A-Z]{2} (?=USA$)")
_LONGEST = 60


def _key(name: str) -> str:
    return comparable(re.sub(r"(?i)^the ", "", name.strip()))


def _words(name: str) -> tuple[str, ...]:
    """In no order, since `Korea (North)` is North Korea."""
    words = map(comparable, re.findall(r"\w+(?:['’]s\b)?", re.sub(r"\bSt\b", "Saint", name)))
    return tuple(sorted(word for word in words if word not in ("the", "of", "and", "d")))


@cache
def _by_code() -> dict[str, str]:
    import pycountry

    return _USUAL | {
        code: _USUAL.get(each.alpha_2) or getattr(each, "common_name", each.name)
        for each in pycountry.countries
        for code in (each.alpha_2, each.alpha_3)
    }


@cache
def _english() -> dict[str, str]:
    import pycountry

    kinds = ("name", "official_name", "common_name")
    names = [(c.alpha_2, getattr(c, kind, "")) for c in pycountry.countries for kind in kinds]
    names += [(code, name) for code, all_ in _INFORMAL.items() for name in all_.split(", ")]
    return {name: _by_code()[code] for code, name in (*names, *_USUAL.items()) if name}


@cache
def _by_name() -> dict[str, str]:
    import pycountry

    names: dict[str, str] = {}
    for language in _LANGUAGES:
        words = gettext.translation("iso3166-1", pycountry.LOCALES_DIR, [language], fallback=True)
        names |= {words.gettext(name): country for name, country in _english().items()}
    return {_key(name): country for name, country in (names | _english()).items()}


@cache
def _by_initials() -> dict[str, list[tuple[tuple[str, ...], str]]]:
    found = defaultdict(list)
    for name, country in _english().items():
        words = _words(name)
        found["".join(word[0] for word in words)].append((words, country))
    return dict(found)


@lru_cache(maxsize=2**14)
def _spelt(name: str) -> str:
    """In full, or with its words cut or in another order: `Papua N Guinea`, `Congo, Dem. Rep.`"""
    if known := _by_name().get(_key(name)):
        return known
    words = tuple(filter(None, _words(name)))
    if len(words) < 2 or max(map(len, words)) < 4:
        return ""
    fits = {
        country
        for full, country in _by_initials().get("".join(word[0] for word in words), ())
        if all(map(str.startswith, full, words))
    }
    return fits.pop() if len(fits) == 1 else ""


@cache
def _states() -> frozenset[str]:
    """The names and codes of US states, with which many addresses end."""
    import pycountry

    states = [each for each in pycountry.subdivisions if each.code.startswith("US-")]
    return frozenset(name for each in states for name in (each.name, each.code[3:]))


def country_named(text: str) -> str:
    """The country that a name or a code stands for, or ""."""
    return _spelt(text) or _by_code().get(text.strip(" .").upper(), "")


@lru_cache(maxsize=2**14)
def country_in(part: str) -> str:
    """The country that a part of an address names. Codes are not read: CA may be California."""
    return _spelt(_STATE_BEFORE.sub("", _without_postcode(part)))


def _without_postcode(part: str) -> str:
    return " ".join(word for word in part.split() if not _DIGIT.search(word)).strip(" .")


def country_of(parts: Sequence[str]) -> str:
    """The country in which an address ends. Nothing is guessed from a town or an institution."""
    worded = list(filter(_without_postcode, parts))
    if not worded:
        return ""
    last = _without_postcode(worded[-1])
    found = country_in(" ".join(worded[-2:])) or country_in(worded[-1])
    if re.fullmatch(r"PR(?: USA)?", last) and re.search(r"\b00[679]\d\d\b", " ".join(parts)):
        return _by_code()["PR"]
    within = (each for each in map(country_in, worded[-3:]) if each in _TERRITORIES.get(found, ()))
    if len(worded) == 1 or last not in _states() or found in _TERRITORIES["United States"]:
        return next(within, found)
    if found and _IN_GEORGIA.search(" ".join(parts)):
        return found
    if re.search(r"\b\d{5}\b", " ".join(parts[parts.index(worded[-1]) :])) and not found:
        return _by_code()["US"]
    # Georgia, CA and IN may each be a state or a country.
    return "" if found or last in _by_code() else _by_code()["US"]


def clean_countries(value: Value, *, latex: bool = False) -> tuple[str, ...]:
    """Each once. A name that is not known stays as it is written."""
    found = (name for item in items_in(value, latex=latex) for name in _countries(item))
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=2**12)
def _countries(text: str) -> tuple[str, ...]:
    text = text[:1000]
    if is_placeholder(text):
        return ()
    if known := country_named(text):
        return (known,)
    parts = [part for each in re.split(r"[,/()]", text) if (part := each.strip())]
    if not parts[1:]:
        parts = re.split(r" (?:and|&) ", text)
    named = tuple(map(country_named, parts))
    if "(" in text and named and named[0] and not named[-1]:  # a remark
        return named[:1]
    if named and all(named):
        inner = [each for each in named if each in _TERRITORIES["China"]]
        is_one_place = len(named) == 2 and "China" in named and not re.search(r"/| and |&", text)
        return tuple(inner) if is_one_place and inner else named
    if known := country_of(parts):
        return (known,)
    is_name = len(text) <= _LONGEST and not re.search(r"[\d,@]", text)
    return (text,) if is_name else ()
