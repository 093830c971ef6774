"""Each record's venue, and whether it is among those asked for."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from trackrecord.corpus.cleaning.decisions import stated_outright
from trackrecord.corpus.cleaning.markup import plain
from trackrecord.corpus.cleaning.venues import name_venues, venue_key
from trackrecord.corpus.entries import PaperEntry
from trackrecord.corpus.file_names import venue_in_name
from trackrecord.corpus.layouts import SheetLayout
from trackrecord.corpus.records import as_list
from trackrecord.corpus.selection import Selection
from trackrecord.settings import Settings

ONLY_VENUE = "Conference"
UNKNOWN_VENUE = "Unknown venue"
_GENERIC_WORDS = frozenset(
    {"the", "of", "on", "for", "and", "in", "annual", "international", "conference", "meeting"}
    | {"ieee", "acm", "proceedings", "symposium", "joint", "int", "conf", "intl"}
)


class Filing(NamedTuple):
    """The venue that a record is filed under."""

    venue: str
    is_selected: bool
    certain: tuple[str, ...]  # its sure venues: not "Submitted to ICLR", nor a guess from a name
    is_from_name: bool  # the record gives none, and its file's name does
    is_assumed: bool  # neither gives one, nor does the owner


def _spellings(entry: PaperEntry) -> tuple[str, ...]:
    """The venues under which a record may be selected. By default it goes under the first."""
    return tuple(as_list(entry.layout.source.venue or entry.value("venue")))


def file_by_venue(
    entries: Sequence[PaperEntry], settings: Settings, selection: Selection
) -> tuple[list[Filing], list[str]]:
    """Each record's venue, and the venues asked for that none has.

    All are named together, since one spelling can settle another. A record that gives no venue
    has the owner's default, or else the one in its file's name, or else one that is assumed.
    """
    written = [(entry.layout, _spellings(entry)) for entry in entries]
    counts = Counter(written)
    latex = {each for layout, spellings in counts if layout.latex for each in spellings}
    plain_form = {each: plain(each, latex=each in latex) for _, own in counts for each in own}
    default = (selection.default_venue or "").strip()
    votes = Counter(dict.fromkeys(selection.venues, 0) | {default: 1})
    for (_, spellings), count in counts.items():
        for each in spellings:
            votes[plain_form[each]] += count
    names = name_venues(votes, settings.venues)
    known = {*names.values(), *settings.venues} - {""}
    any_given = any(names[each] for each in plain_form.values())
    sole = next(iter(settings.venues)) if len(settings.venues) == 1 else ""
    has_default = default or (sole and not any_given)
    paths = () if has_default else {layout.source.path for layout, _ in counts}
    guesses = {path: venue_in_name(path, known | settings.venue_aliases()) for path in paths}
    votes.update(dict.fromkeys(guesses.values(), 0))
    names = name_venues(votes, settings.venues)
    by_file = {path: names[each] for path, each in guesses.items() if each}
    fallback = names[default] or (UNKNOWN_VENUE if any_given else sole or ONLY_VENUE)
    asked = {venue_key(names[each]): each for each in selection.venues}

    def filing(layout: SheetLayout, spellings: tuple[str, ...]) -> Filing:
        given = [name for each in spellings if (name := names[plain_form[each]])]
        guess = by_file.get(layout.source.path)
        own = given or [fallback if guess is None else guess]
        selected = [name for name in own if not asked or venue_key(name) in asked]
        venue = (selected or own)[0]
        is_decision = any(stated_outright(each[:300]) for each in spellings)
        certain = () if is_decision else tuple(given or known & {guess})
        is_assumed = venue == fallback and not (given or has_default)
        return Filing(venue, bool(selected), certain, guess is not None and not given, is_assumed)

    filings = {each: filing(*each) for each in counts}
    present = {*(names[each] for each in plain_form.values()), *by_file.values(), fallback}
    missing = asked.keys() - set(map(venue_key, present))
    return [filings[each] for each in written], [asked[key] for key in asked if key in missing]


def may_be_one_venue(one: str, other: str, *, apart: bool) -> bool:
    """`apart` says that the two share no year, as a venue and its old name would not."""
    short, long = sorted((one, other), key=len)
    few, many = (re.findall(r"[^\W_]+", name.lower()) for name in (short, long))
    specific = [[word for word in words if word not in _GENERIC_WORDS] for words in (few, many)]
    if not all(specific):
        return False
    if len(few) == 1 and len(many) > 2:
        minor = ("the", "of", "on", "for", "and", "in")
        initials = "".join(word[0] for word in many if word not in minor)
        initials += " " + "".join(word[0] for word in specific[1])
        if len(few[0]) > 2 and few[0] in initials:
            return True
    if len(specific[0]) == len(specific[1]) and all(
        a == b or (min(len(a), len(b)) > 2 and len(few) > 1 and (a in b or b in a))
        for a, b in zip(*specific, strict=True)
    ):
        return True
    if set(specific[0]) < set(specific[1]):
        return apart and len(specific[1]) <= 2 * len(specific[0]) + 1
    spelling = SequenceMatcher(None, " ".join(specific[0]), " ".join(specific[1]))
    return len(short) > 6 and spelling.real_quick_ratio() > 0.9 and spelling.ratio() > 0.9
