"""Warnings where declared tracks, calls and aliases disagree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from trackrecord.analysis.tracks.declaring import TrackColumn, TrackNames
from trackrecord.analysis.tracks.names import by_initials, is_format, name_key, near_match
from trackrecord.prose import listed, some


@dataclass(frozen=True)
class Mismatch:
    """A track column that has names which it should not."""

    venue: str
    year: int
    lacking: tuple[str, ...]  # those names, the most declared first
    unused: tuple[str, ...]  # the tracks that it should have, and has not


def misleading(names: TrackNames) -> tuple[Mismatch, ...]:
    """For readers: each venue's latest proceedings whose call may seem to have empty tracks."""
    latest = {}
    for (venue, year), column in sorted(names.papers.items()):
        call, found = names.call_for(venue, year), _mismatch(column, names)
        if call and call.year <= year and found.lacking and found.unused:
            latest[venue] = found
    return tuple(latest.values())


def mismatches(names: TrackNames) -> list[str]:
    """For `check` and `build` alike."""
    warnings = [warning for column in names.columns for warning in _set_aside(column)]
    for column in names.columns:
        call, found = names.call_for(column.venue, column.year), _mismatch(column, names)
        if found.lacking and _expected(column, names):
            source = f"the call of {call.year} lacks" if call else "no paper declares"
            warnings.append(
                f"{column.name}: {column.of} declare {_some(found.lacking, column.sizes)}, "
                f"which {source}. Each is kept as a track of its own"
                + (f", while none declares {_some(found.unused)}" if found.unused else "")
                + ". If it is a code or a former name, list it under [tracks.aliases] in "
                f"report.toml. Otherwise add it to the call of {column.year}."
            )
    if guessed_tracks(names):
        warnings.append("`trackrecord suggest` prints likely aliases of these tracks, to paste.")
    return [*warnings, *_doubtful_aliases(names)]


def guessed_tracks(names: TrackNames) -> dict[str, str]:
    """For declared names that are no track, the track that initials or a near match point to."""
    guesses: dict[str, str] = {}
    for column in names.columns:
        known, found = _expected(column, names), _mismatch(column, names)
        for name in found.lacking:
            guess = by_initials(name, known) or near_match(name, found.unused)
            if guess and not names.aliases.track(name):
                guesses.setdefault(name, guess)
    return guesses


def _mismatch(column: TrackColumn, names: TrackNames) -> Mismatch:
    known, sizes = _expected(column, names), column.sizes
    lacking = tuple(name for name, _ in sizes.most_common() if name not in known)
    return Mismatch(column.venue, column.year, lacking, tuple(n for n in known if n not in sizes))


def _expected(column: TrackColumn, names: TrackNames) -> list[str]:
    """The call's tracks. Without a call, submissions are held against the papers."""
    if call := names.call_for(column.venue, column.year):
        return [track.name for track in call.tracks]
    of_venue = (other for other in names.papers.values() if other.venue == column.venue)
    return sorted({name for other in of_venue for name in other.sizes})


def _set_aside(column: TrackColumn) -> Iterator[str]:
    aside = [value for value, tracks in column.tracks.items() if not tracks]
    outcome = "those submissions count in no track"
    if column.of == "papers":
        outcome = "those papers' tracks are inferred"
    if formats := list(filter(is_format, aside)):
        yield (
            f"{column.name}: the track column has {_some(formats, column.counts)}, which is no "
            f"subject, so {outcome}. To keep such a track, add it to the call."
        )
    if unknown := len(aside) - len(formats):
        yield (
            f"{column.name}: the track column has {unknown:,} names that no call has, too many "
            f"to be tracks, so {outcome}. Name the right column under [columns] in report.toml."
        )


def _doubtful_aliases(names: TrackNames) -> Iterator[str]:
    called = sorted({track.name for call in names.as_written for track in call.tracks})
    kept = {name_key(name) for name in called}
    for name in names.aliases.table:
        # Otherwise it is a new name for a call's track, or one that only the papers have.
        stray = not any(names.aliases.track(alias) == name for alias in called)
        if stray and name_key(name) not in kept and (close := get_close_matches(name, called, 1)):
            yield f"tracks.aliases: no call has “{name}”. Did you mean “{close[0]}”?"
    for call in {call.venue: call for call in names.as_written}.values():
        for track, places in names.aliases.groups(call.tracks).items():
            if len(places) > 1:
                parts = listed(f"“{call.tracks[place].name}”" for place in places)
                yield (
                    f"tracks.aliases makes one track, “{track.name}”, of {parts}, which the call "
                    f"of {call.venue} {call.year} keeps apart. If they are two, remove the alias."
                )


def _some(names: Sequence[str], counts: Counter[str] | None = None) -> str:
    return some([f"“{name}”" + (f" ({counts[name]:,})" if counts else "") for name in names])
