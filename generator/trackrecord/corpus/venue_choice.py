"""Each record's venue, and whether it is among those asked for."""

from collections import Counter

from trackrecord.corpus.cleaning.markup import plain
from trackrecord.corpus.cleaning.venues import name_venues, venue_key
from trackrecord.corpus.entries import Entry
from trackrecord.corpus.selection import Selection
from trackrecord.settings import Settings

ONLY_VENUE = "Conference"
UNKNOWN_VENUE = "Unknown venue"


def _spellings(entry: Entry) -> list[str]:
    """The names under which a record may be selected. The first is its venue otherwise."""
    if entry.layout.source.venue:
        return [entry.layout.source.venue]
    value = entry.value("venue")
    return [value] if isinstance(value, str) else value


class VenueChooser:
    """Names the venues of all records together, since one spelling can settle another.

    `fallback` is the venue of records that name none, and is `assumed` unless the owner gave it.
    """

    def __init__(self, entries: list[Entry], settings: Settings, selection: Selection) -> None:
        counts = Counter(spelling for entry in entries for spelling in _spellings(entry))
        default = (selection.default_venue or "").strip()
        self.asked = selection.venues or settings.papers.venues
        latex = {each for entry in entries if entry.layout.latex for each in _spellings(entry)}
        plain_form = {each: plain(each, latex=each in latex) for each in counts}
        votes = Counter(dict.fromkeys((default, *self.asked), 0))
        for spelling, count in counts.items():
            votes[plain_form[spelling]] += count
        votes[default] += 1
        names = name_venues(votes, settings.venues)
        self._names = {each: names[plain_form[each]] for each in counts}
        self._wanted = {venue_key(names[each]): each for each in self.asked}
        named = any(self._names.values())
        sole = next(iter(settings.venues)) if len(settings.venues) == 1 else ""
        self.assumed = not (default or (sole and not named))
        self.fallback = names[default] or (UNKNOWN_VENUE if named else sole or ONLY_VENUE)
        self._chosen = {
            name
            for name in (*self._names.values(), self.fallback)
            if not self.asked or venue_key(name) in self._wanted
        }

    def of(self, entry: Entry) -> tuple[str, bool]:
        """The venue, "" if the record names none, and whether it is selected."""
        names = [name for each in _spellings(entry) if (name := self._names[each])]
        for name in names:
            if name in self._chosen:
                return name, True
        return (names[0], False) if names else ("", self.fallback in self._chosen)

    def not_found(self) -> list[str]:
        found = set(map(venue_key, self._chosen))
        return [asked for key, asked in self._wanted.items() if key not in found]
