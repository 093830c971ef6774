"""Next year's call: this year's, with the suggestions applied."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from trackrecord.analysis.review.records import DraftLine, DraftTrack, Suggestion
from trackrecord.analysis.tracks.names import name_key
from trackrecord.corpus.records import Track
from trackrecord.prose import sentence_case

_PROPOSED = ("gap", "add", "drop")


def draft(
    tracks: Sequence[Track], suggestions: Sequence[Suggestion], only_accepted: bool
) -> tuple[DraftTrack, ...]:
    """Merging or splitting a track is a committee's choice, so those wait to be accepted."""
    drafted = [
        DraftTrack(t.name, t.number, t.description, tuple(map(DraftLine, t.sub_tracks)))
        for t in tracks
    ]
    for suggestion in sorted(suggestions, key=lambda s: s.kind not in _PROPOSED):
        if suggestion.accepted or (suggestion.kind in _PROPOSED and not only_accepted):
            _apply(suggestion, drafted)
    verbatim = {line for track in tracks for line in track.sub_tracks}
    capitalise = 2 * sum(line[0].islower() for line in verbatim) <= len(verbatim)
    verbatim |= {suggestion.name for suggestion in suggestions}
    return tuple(
        replace(track, lines=_written(track.lines, capitalise, verbatim)) for track in drafted
    )


def _apply(suggestion: Suggestion, drafted: list[DraftTrack]) -> None:
    cause, proposed = suggestion.id, not suggestion.accepted
    if suggestion.kind == "gap" and suggestion.new_tracks:
        (new,) = suggestion.new_tracks
        name = suggestion.name or sentence_case(new.name)
        added = tuple(DraftLine(text, "added") for text in new.sub_tracks)
        drafted.append(replace(_new(name, added, cause, drafted), proposed=proposed))
        return
    place = _place(suggestion.track, drafted)
    if place is None:
        return
    track = drafted[place]
    if suggestion.kind in ("gap", "add"):
        line = DraftLine(suggestion.wording, "added", cause, proposed)
        drafted[place] = replace(track, lines=(*track.lines, line))
    elif suggestion.kind == "drop":
        gone = DraftLine(suggestion.terms[0], "removed", cause, proposed)
        lines = tuple(gone if line.text == gone.text else line for line in track.lines)
        drafted[place] = replace(track, lines=lines)
    elif suggestion.kind == "overlap":
        _merge(_place(suggestion.other, drafted), place, cause, drafted)
    elif suggestion.kind == "undersized":
        _merge(place, _place(suggestion.other, drafted), cause, drafted)
    elif suggestion.kind == "split" and track.name == suggestion.track:  # and was not merged
        drafted[place] = replace(track, change="removed", cause=cause)
        second = {*suggestion.new_tracks[1].sub_tracks, *suggestion.parts[1].concepts}
        for n, part in enumerate(suggestion.new_tracks):
            moved = [line for line in _moved(track, "") if (line.text in second) == bool(n)]
            moved = moved or [DraftLine(text, "added") for text in suggestion.parts[n].concepts]
            drafted.insert(place + n + 1, _new(part.name, moved, cause, drafted))


def _merge(one: int | None, into: int | None, cause: str, drafted: list[DraftTrack]) -> None:
    if one is not None and into is not None and one != into:
        moved = DraftLine(drafted[one].name, "added", cause), *_moved(drafted[one], cause)
        drafted[into] = replace(drafted[into], lines=(*drafted[into].lines, *moved))
        drafted[one] = replace(drafted[one], change="removed", cause=cause)


def _moved(track: DraftTrack, cause: str) -> list[DraftLine]:
    """Its lines as they stand in another track. A proposal goes along, and stays one."""
    return [
        line if line.proposed else DraftLine(line.text, "added", line.cause or cause)
        for line in track.lines
        if line.proposed or line.change != "removed"
    ]


def _place(name: str, drafted: Sequence[DraftTrack]) -> int | None:
    """Where a track stands, or the one that it was merged into, or its first part."""
    standing = [(place, track) for place, track in enumerate(drafted) if track.change != "removed"]
    found = [place for place, track in standing if track.name == name]
    found += [place for place, track in standing if name in (line.text for line in track.lines)]
    found += [place + 1 for place, track in enumerate(drafted) if track.name == name]
    return next(iter(found), None)


def _new(
    name: str, lines: Iterable[DraftLine], cause: str, drafted: Sequence[DraftTrack]
) -> DraftTrack:
    """With a name of its own, and the next number if the call has numbers."""
    taken = {name_key(track.name) for track in drafted if track.change != "removed"}
    while name_key(name) in taken:
        name += " (new)"
    numbers = [int(track.number) for track in drafted if track.number.isdecimal()]
    number = str(max(numbers) + 1) if numbers else ""
    return DraftTrack(name, number, "", tuple(lines), "added", cause)


def _written(
    lines: Sequence[DraftLine], capitalise: bool, verbatim: Collection[str]
) -> tuple[DraftLine, ...]:
    """Each line once. Those that are `verbatim` were typed by people, and stay as they are."""
    found: dict[str, DraftLine] = {}
    for line in lines:
        text = sentence_case(line.text) if capitalise and line.text not in verbatim else line.text
        if text not in found or found[text].change == "removed":
            found[text] = replace(line, text=text)
    return tuple(found.values())
