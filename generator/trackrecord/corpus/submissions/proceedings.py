"""Which proceedings a row of submissions was sent to."""

from collections.abc import Iterator, Sequence, Set
from pathlib import Path

from trackrecord.corpus.cleaning.markup import plain
from trackrecord.corpus.cleaning.venues import name_venues, venue_key
from trackrecord.corpus.entries import PaperEntry
from trackrecord.corpus.file_names import venue_in_name, year_in_name
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.sources import SUBMISSIONS_FOLDER
from trackrecord.corpus.venue_choice import ONLY_VENUE
from trackrecord.errors import InputError
from trackrecord.prose import listed
from trackrecord.settings import Settings


def venues_of(
    entries: Sequence[PaperEntry], known: Set[str], settings: Settings, selection: Selection
) -> Iterator[str]:
    """`known` are the venues of all papers, selected or not. A row's venue is never made up."""
    possible = known | settings.venue_aliases()
    in_name = {path: _venue_in(path, possible) for path in {entry.path for entry in entries}}
    default = (selection.default_venue or "").strip()
    spellings = {*map(_written, entries), *in_name.values(), default, *known}
    names = name_venues(dict.fromkeys(spellings, 1), settings.venues)
    own = {venue_key(names[venue]): venue for venue in sorted(known)}
    names = {each: own.get(venue_key(name), name) for each, name in names.items()}
    sole = min(known) if len(known) == 1 else ""
    for entry in entries:
        venue = names[_written(entry)] or names[in_name[entry.path]] or names[default] or sole
        if not venue:
            raise InputError(
                f"{entry.place}: no venue is given, and the papers are of "
                f"{listed(sorted(known)[:9])}. Add a Venue column, or put the venue in the file's "
                "name."
            )
        yield sole if sole == ONLY_VENUE else venue  # the papers name none


def year_of(entry: PaperEntry, known: Set[int | None], selection: Selection) -> int:
    """`known` are the years of all papers, selected or not."""
    year, is_given = entry.own_year()
    if not is_given:
        names = [*map(Path, entry.record.under), *names_of(entry.path)]
        sole = next(iter(known)) if len(known) == 1 else None
        year = next(filter(None, map(year_in_name, names)), selection.default_year or sole)
    if year:
        return year
    raise InputError(
        f"{entry.place}: no year of four digits is given. Add a Year column, or put the year "
        "of the conference in the file's name."
    )


def _written(entry: PaperEntry) -> str:
    return entry.layout.source.venue or plain(entry.text("venue"))


def names_of(path: Path) -> list[Path]:
    """The file's name, then those of its folders below submissions/."""
    parts = path.parts[::-1]
    depth = parts.index(SUBMISSIONS_FOLDER) if SUBMISSIONS_FOLDER in parts else 1
    return [Path(part) for part in parts[:depth]]


def _venue_in(path: Path, known: Set[str]) -> str:
    found = (venue_in_name(name, known) for name in names_of(path))
    return next((venue for venue in found if venue in known), "")
