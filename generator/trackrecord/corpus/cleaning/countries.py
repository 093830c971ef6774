"""Countries and territories, however they are written, under their common names in ISO 3166."""

import gettext
import re
from functools import cache, lru_cache

from trackrecord.corpus.cleaning.markup import is_placeholder
from trackrecord.corpus.cleaning.values import comparable, items_in
from trackrecord.corpus.records import Value

# What addresses and bibliographic services write, and the standard does not.
_INFORMAL = {
    "AE": "UAE, U Arab Emirates",
    "BA": "Bosnia & Herceg",
    "BN": "Brunei",
    "CD": "DR Congo, Democratic Republic of the Congo, Dem Rep Congo",
    "CI": "Ivory Coast",
    "CN": "PR China, Peoples R China, PRC, Mainland China",
    "GB": "UK, Great Britain, England, Scotland, Wales, Northern Ireland, North Ireland",
    "HK": "Hong Kong SAR, HKSAR, Hong Kong SAR China",
    "KR": "Korea, Republic of Korea, Korea South, S Korea",
    "MK": "Macedonia",
    "MO": "Macau, Macau SAR, Macao SAR",
    "NL": "Holland",
    "PS": "Palestine",
    "RU": "Russia",
    "TR": "Turkey",
    "TW": "ROC, Taiwan ROC, Republic of China, Chinese Taipei",
    "US": "USA, US",
}
_LANGUAGES = ("de", "es", "fr", "it", "ja", "ko", "nl", "pl", "pt", "ru", "zh_CN")
_POSTCODE = re.compile(r"\S*\d\S*")
_STATE_BEFORE = re.compile(r"^[A-Z]{2} (?=USA$)")
_LONGEST = 60


def _key(name: str) -> str:
    return comparable(re.sub(r"(?i)^the ", "", name.strip()))


@cache
def _by_code() -> dict[str, str]:
    import pycountry

    return {
        code: getattr(each, "common_name", each.name)
        for each in pycountry.countries
        for code in (each.alpha_2, each.alpha_3)
    }


@cache
def _by_name() -> dict[str, str]:
    import pycountry

    english = {
        name: _by_code()[each.alpha_2]
        for each in pycountry.countries
        for kind in ("name", "official_name", "common_name")
        if (name := getattr(each, kind, ""))
    }
    names: dict[str, str] = {}
    for language in _LANGUAGES:
        words = gettext.translation("iso3166-1", pycountry.LOCALES_DIR, [language], fallback=True)
        names |= {words.gettext(name): country for name, country in english.items()}
    names |= english
    names |= {
        name: _by_code()[code] for code, all_ in _INFORMAL.items() for name in all_.split(",")
    }
    return {_key(name): country for name, country in names.items()}


@cache
def _states() -> frozenset[str]:
    """The names and codes of US states, with which many addresses end."""
    import pycountry

    states = [each for each in pycountry.subdivisions if each.code.startswith("US-")]
    return frozenset(name for each in states for name in (each.name, each.code[3:]))


def country_named(text: str) -> str:
    """The country that a name or a code stands for, or ""."""
    return _by_name().get(_key(text)) or _by_code().get(text.strip(" .").upper(), "")


@lru_cache(maxsize=2**14)
def country_in(part: str) -> str:
    """The country that a part of an address names. Codes are not read: CA may be California."""
    name = _STATE_BEFORE.sub("", " ".join(_POSTCODE.sub("", part).split()).strip(" ."))
    return _by_name().get(_key(name), "")


def country_of(parts: list[str]) -> str:
    """The country in which an address ends. Nothing is guessed from a town or an institution."""
    worded = [part for part in parts if _POSTCODE.sub("", part).strip(" .")]
    if not worded:
        return ""
    last = " ".join(_POSTCODE.sub("", worded[-1]).split()).strip(" .")
    found = country_in(worded[-1]) or _by_name().get(_key(" ".join(worded[-2:])), "")
    if len(worded) == 1 or last not in _states():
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
    if known := country_named(text) or country_named(re.sub(r"\(.*\)", "", text)):
        return (known,)
    parts = [part for each in re.split(r"[,/]", text) if (part := each.strip())]
    if not parts[1:]:
        parts = re.split(r" (?:and|&) ", text)
    if all(named := tuple(map(country_named, parts))):
        return named
    if known := country_of(parts):
        return (known,)
    is_name = len(text) <= _LONGEST and not re.search(r"[\d,@]", text)
    return (text,) if is_name else ()
