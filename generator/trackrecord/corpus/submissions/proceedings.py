"""Which proceedings a row of submissions was sent to."""

from collections.abc import Collection, Sequence
from pathlib import Path

from trackrecord.corpus.cleaning.markup import plain
from trackrecord.corpus.cleaning.values import year_in
from trackrecord.corpus.cleaning.venues import name_venues, venue_key
from trackrecord.corpus.entries import PaperEntry
from trackrecord.corpus.file_names import venue_in_name, year_in_name
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.sources import SUBMISSIONS_FOLDER
from trackrecord.corpus.venue_choice import ONLY_VENUE
from trackrecord.errors import InputError
from trackrecord.prose import listed
from trackrecord.settings import Settings


class ProceedingsFinder:
    """The report's venues are those of its papers, so a row's venue is never made up.

    `known` are the venues and years of all papers, selected or not.
    """

    def __init__(
        self,
        entries: Sequence[PaperEntry],
        known: Collection[tuple[str, int | None]],
        settings: Settings,
        selection: Selection,
    ) -> None:
        self._venues = sorted({venue for venue, _ in known})
        self._years = {year for _, year in known}
        self._selection = selection
        aliases = settings.venue_aliases()
        places = {entry.path for entry in entries}
        self._in_name = {
            path: _venue_in(names_of(path), {*self._venues, *aliases}) for path in places
        }
        default = (selection.default_venue or "").strip()
        spellings = {*map(_written, entries), *self._in_name.values(), default, *self._venues}
        names = name_venues(dict.fromkeys(spellings, 1), settings.venues)
        own = {venue_key(names[venue]): venue for venue in self._venues}
        self._names = {each: own.get(venue_key(name), name) for each, name in names.items()}
        self._default = self._names[default]

    def venue(self, entry: PaperEntry) -> str:
        if self._venues == [ONLY_VENUE]:  # the papers name none
            return ONLY_VENUE
        sole = self._venues[0] if len(self._venues) == 1 else ""
        found = self._names[_written(entry)] or self._names[self._in_name[entry.path]]
        if found := found or self._default or sole:
            return found
        raise InputError(
            f"{entry.place}: no venue is given, and the papers are of {listed(self._venues[:9])}. "
            "Add a Venue column, or put the venue in the file's name."
        )

    def year(self, entry: PaperEntry) -> int:
        if year := entry.year():
            return year
        names = [*map(Path, entry.record.under), *names_of(entry.path)]
        named = year_in(entry.text("venue")) or next(filter(None, map(year_in_name, names)), None)
        sole = next(iter(self._years)) if len(self._years) == 1 else None
        year = named or self._selection.default_year or sole
        if year and not any(map(str.isdigit, entry.text("year"))):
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


def _venue_in(names: Sequence[Path], known: Collection[str]) -> str:
    return next((found for name in names if (found := venue_in_name(name, known)) in known), "")
