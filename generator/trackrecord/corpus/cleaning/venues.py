"""One name for each venue, whatever number, year and place each proceedings adds to it."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from trackrecord.corpus.cleaning.markup import is_placeholder, plain
from trackrecord.corpus.cleaning.values import comparable, without_serials
from trackrecord.errors import InputError
from trackrecord.settings import VenueSettings

_YEAR = r"(?:(?:19|20)\d\d|['’]\d\d)"
_UNITS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_ORDINAL = (
    rf"\d{{1,3}} ?(?:st|nd|rd|th)|(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[- ])?(?:{_UNITS})"
    r"|tenth|eleventh|twelfth|[a-z]{3,5}teenth|[a-z]{3,6}tieth"
)
_EDITION = re.compile(
    rf"(?<![\w/])(?:{_ORDINAL})\b(?! (?:language|monday|world\b))"
    rf"|(?<![\d/]){_YEAR}(?![\d/])(?:[-–/]\d{{2,4}}\b)?",
    re.I,
)
_NUMBERED = re.compile(
    rf"(?:{_ORDINAL})\b|{_YEAR}|.*\b(?:conference|symposium|workshop|meeting)", re.I
)
_PROCEEDINGS = re.compile(r"(?:in )?proc(?:eedings|\.)(?: of| on| ?[-–:.,])? (?:the )?", re.I)
_VOLUME = re.compile(
    r"[ ,:(–-]+(?:vol(?:ume|s?\.|s)? ?(?:\d|[IVX]+\b)|part [\dIVX]+\b|cat\. ?no|ieee cat"
    r"|(?:long|short) papers|system demonstrations|tutorial abstracts|industry track"
    r"|(?:january|february|march|april|may|june|july|august|september|october|november|december)"
    r" \d|student research workshop).*|[ ,.:–-]+(?:conference )?proceedings\.?$",
    re.I,
)
_PRESENTATION = re.compile(r"(?<=\d\d) (?:poster|oral|spotlight|conference|main)$", re.I)
_ACRONYM = r"(\d?[A-Z][A-Za-z\d&/+-]{0,10}[A-Z][a-z]{0,6}(?: Workshops| Companion)?)"
_ACRONYMS = (
    re.compile(rf"(?P<name>.{{12,}}?) ?\({_ACRONYM}(?:[ -]?{_YEAR})?\)(?:,.*)?"),
    re.compile(rf"(?P<name>.{{12,}}?)(?:,| [-–]|, \d{{4}}\.) {_ACRONYM}[ -]?{_YEAR}\b.*"),
    re.compile(rf"{_ACRONYM} ?{_YEAR} ?[:–-] (?P<name>.{{12,}})"),
    re.compile(rf"(?P<name>.*(?:Conference|Symposium|Workshop).*), {_ACRONYM}"),
    re.compile(rf"(?:Proceedings - )?{_ACRONYM}, (?P<name>.*(?:Conference|Symposium).*)"),
)
_PUBLISHERS = frozenset({"IEEE", "ACM", "IEEE/ACM", "ACM/IEEE", "USA", "UK"})


def split_venue(text: str) -> tuple[str, str]:
    """A venue's name without what changes from year to year, and its acronym if it gives one."""
    text = plain(text)[:500]
    if (bare := without_serials(text)) != text:
        text = re.sub(r" ?[(\[]\W*[)\]]", "", bare).strip(" ,;:–-") or text
    if is_placeholder(text):
        return "", ""
    for pattern in _ACRONYMS:
        if found := pattern.fullmatch(text):
            acronym = next(group for group in found.groups() if group != found["name"])
            if acronym not in _PUBLISHERS:
                return _without_edition(found["name"]), acronym
    return _without_edition(text), ""


def _without_edition(text: str) -> str:
    name = text
    for _ in range(5):
        before = name
        name = _VOLUME.sub("", _PRESENTATION.sub("", name))
        # "Proceedings of the IEEE" is a journal's whole name.
        opening = _PROCEEDINGS.match(name)
        if opening and (_NUMBERED.match(name, opening.end()) or re.search(_YEAR, name)):
            name = name[opening.end() :]
        name = _EDITION.sub(" ", name)
        if name != before:
            name = re.sub(r"\(\W*\)|^[Tt]he (?= )", "", name)
            name = re.sub(r" (?=[,:)])", "", " ".join(name.split())).strip(" ,.:;–-_")
        if name == before:
            break
    return name if any(map(str.isalpha, name)) and not is_placeholder(name) else text


def name_venues(
    spellings: Mapping[str, int], declared: Mapping[str, VenueSettings]
) -> dict[str, str]:
    """The name to show for each spelling, given how many records have it. "" is no venue."""
    owners = _declared_names(declared)
    parts = {spelling: split_venue(spelling) for spelling in spellings}
    # A year that gives the acronym beside the long name settles it for the years that do not.
    acronyms: dict[str, set[str]] = defaultdict(set)
    for name, acronym in parts.values():
        if acronym:
            acronyms[venue_key(name)].add(acronym)
            if owner := owners.get(venue_key(name)):
                owners.setdefault(venue_key(acronym), owner)
    chosen = {}
    for spelling, (name, acronym) in parts.items():
        known = acronyms.get(venue_key(name), set())
        short = acronym or (min(known) if len(set(map(venue_key, known))) == 1 else name)
        keys = map(venue_key, (plain(spelling), name, short))
        chosen[spelling] = next((owners[key] for key in keys if key in owners), short)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for spelling, name in chosen.items():
        votes[venue_key(name)][name] += spellings[spelling]
    best = {key: min(each, key=lambda name: _rank(name, each[name])) for key, each in votes.items()}
    return {spelling: best[venue_key(name)] for spelling, name in chosen.items()}


def _rank(name: str, count: int) -> tuple[bool, bool, int, str]:
    shouted = name.isupper() and len(name.split()) > 2
    return name.islower(), shouted, -count, name


def _declared_names(declared: Mapping[str, VenueSettings]) -> dict[str, str]:
    owners: dict[str, str] = {}
    for name, venue in declared.items():
        for alias in (name, *venue.aliases):
            other = owners.setdefault(venue_key(alias), name.strip())
            if other != name.strip():
                raise InputError(
                    f'report.toml: "{alias}" stands for both {other} and {name} under [venues]. '
                    "Keep it under one of them."
                )
    for name, venue in declared.items():
        for alias in venue.aliases:
            for part in split_venue(alias):
                owners.setdefault(venue_key(part), name.strip())
    owners.pop("", None)
    return owners


def venue_key(name: str) -> str:
    return comparable(re.sub(r"^the ", "", name.replace("&", "and"), flags=re.I)) or name.strip()
