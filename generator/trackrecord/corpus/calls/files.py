"""Which call is for which venue and year, going by the names of the files."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from pathlib import Path

from trackrecord.content import Content
from trackrecord.corpus.calls.choice import CallEvidence
from trackrecord.corpus.calls.reading import CallReading, understand_file
from trackrecord.corpus.cleaning.venues import venue_key
from trackrecord.corpus.file_names import YEAR
from trackrecord.corpus.records import Call, Corpus, Track
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.sources import files_in
from trackrecord.errors import InputError
from trackrecord.prose import some

TRACKS_FOLDER = "tracks"
_GENERAL = re.compile(r"(?i)\b(?:calls?(?: for papers)?|cfp|tracks?|topics|areas|all|default)\b")


SignedTracks = Mapping[tuple[str, int], Sequence[Track]]
"""The tracks that editions published, by venue and year."""


def find_calls(
    content: Content, selection: Selection, corpus: Corpus, left_out: Set[str], signed: SignedTracks
) -> tuple[dict[Call, CallReading], list[str]]:
    """The calls, and warnings. The venues in `left_out` are not selected."""
    latest = {each.venue: each.year for each in corpus.proceedings}
    paths, warnings = _files(content, selection, latest, left_out)
    unread = replace(corpus, calls=tuple(Call(venue, year, ()) for venue, year in paths))
    read = {}
    for path in sorted(set(paths.values())):
        calls = [call for call in unread.calls if paths[call.venue, call.year] == path]
        of_venue = [each for each in corpus.proceedings if each.venue in {c.venue for c in calls}]
        under = [each for each in of_venue if unread.call_for(each.venue, each.year) in calls]
        papers = [paper for each in under or of_venue for paper in each.papers]
        keys = sorted((each.year, each.venue) for each in under)
        tracks = [signed[venue, year] for year, venue in keys if (venue, year) in signed]
        evidence = CallEvidence(content.settings.tracks.heading, papers, *tracks[-1:])
        read[path] = understood = understand_file(path, evidence)
        if understood.overruled_by:
            names = some([f"“{track.name[:60]}”" for track in understood.tracks], 3)
            warnings.append(
                f"{path}: the tracks are read as {names}, since {understood.overruled_by}. "
                "Set tracks.heading to confirm that list, or to choose another."
            )
    if read and not left_out:
        refuse_unused_heading(content.settings.tracks.heading, list(read.values()))
    return {Call(*key, read[path].tracks): read[path] for key, path in paths.items()}, warnings


def refuse_unused_heading(headings: Sequence[str], calls: Sequence[CallReading]) -> None:
    if headings and not any(call.heading for call in calls):
        raise InputError(
            f"tracks.heading is {some([f'“{each}”' for each in headings])}, but no list has such a "
            f"heading in {some([str(call.path) for call in calls])}. Correct it, or remove it."
        )


def _files(
    content: Content, selection: Selection, latest: Mapping[str, int], left_out: Set[str]
) -> tuple[dict[tuple[str, int], Path], list[str]]:
    if selection.tracks and not selection.tracks.is_dir():
        return dict.fromkeys(sorted(latest.items()), selection.tracks), []
    files = _named_files(content, selection, (*left_out, *latest))
    files = {path: named for path, named in files.items() if path.stem.lower() != "readme"}
    leaves_no_doubt = len(files) == len({*latest, *left_out}) == 1
    claims: dict[tuple[str, int], dict[int, Path]] = defaultdict(dict)
    warnings = []
    for path, (named, year) in files.items():
        if named is None and not leaves_no_doubt:
            warnings.append(
                f"{path} is passed over, as its name is not that of a venue "
                f"({', '.join(list(latest)[:10])}). Name it VENUE.md or VENUE-YEAR.md, "
                "or call.md for every venue."
            )
            continue
        for venue in latest.keys() & {named} if named else latest:
            of_year, precision = year or latest[venue], 2 * bool(named) + bool(year)
            if (other := claims[venue, of_year].setdefault(precision, path)) != path:
                raise InputError(
                    f"{other} and {path} are both the call of {venue} {of_year}. "
                    "Remove one, or put a venue or year in its name."
                )
    chosen = {key: claim[max(claim)] for key, claim in sorted(claims.items())}
    claimed = {path for claim in claims.values() for path in claim.values()}
    warnings += [
        f"{path} is not used, as a file with a more exact name is the call of the same year. "
        "If it is an earlier year's call, put that year in its name."
        for path in sorted(claimed - set(chosen.values()))
    ]
    return chosen, warnings


def venues_with_calls(content: Content, selection: Selection, venues: Sequence[str]) -> set[str]:
    """Those that the name of a call's file gives."""
    return {venue or "" for venue, _ in _named_files(content, selection, venues).values()}


def _named_files(
    content: Content, selection: Selection, names: Sequence[str]
) -> dict[Path, tuple[str | None, int | None]]:
    """The files in the folder of calls, with the venue and year in the name of each."""
    folder = selection.tracks or (content.folder and content.folder / TRACKS_FOLDER)
    if not folder or not folder.is_dir():
        return {}
    venues = {venue_key(name): name for name in names}
    for name, declared in content.settings.venues.items():
        venues |= {venue_key(alias): name for alias in (name, *declared.aliases)}
    return {path: _venue_and_year(path.relative_to(folder), venues) for path in files_in(folder)}


def _venue_and_year(path: Path, venues: Mapping[str, str]) -> tuple[str | None, int | None]:
    """The venue is "" for every venue, and None if the name holds something else."""
    name = " ".join(re.findall(r"[^\W_]+", str(path.with_suffix(""))))
    year = re.search(YEAR, name)
    name = re.sub(YEAR, " ", name)
    rest = _GENERAL.sub("", name).strip()
    venue = venues.get(venue_key(name)) or (venues.get(venue_key(rest)) if rest else "")
    return venue, int(year[0]) if year else None
