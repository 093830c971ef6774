"""The owner's word that several names are one track: `[tracks.aliases]`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from trackrecord.analysis.tracks.names import name_key
from trackrecord.corpus.records import Track


class Aliases:
    def __init__(self, table: Mapping[str, Sequence[str]]) -> None:
        self.table = {name: tuple(others) for name, others in table.items()}
        self._exact = {
            alias.casefold(): name for name, others in table.items() for alias in (name, *others)
        }
        self._alike: dict[str, str] = {}
        for alias, name in self._exact.items():
            if self._alike.setdefault(name_key(alias), name) != name:  # "P&S" is not "PS"
                self._alike[name_key(alias)] = ""

    def track(self, name: str) -> str:
        """The table's name for this track, however it is spelt. Empty if it is not in the table."""
        return self._exact.get(name.strip().casefold()) or self._alike.get(name_key(name), "")

    def groups(self, tracks: Sequence[Track]) -> dict[Track, list[int]]:
        """A call's tracks under their current names, each with the places of those it joins."""
        places: dict[str | int, list[int]] = {}
        for place, track in enumerate(tracks):
            places.setdefault(self.track(track.name) or place, []).append(place)
        return {
            self._joined([tracks[place] for place in joined]): joined for joined in places.values()
        }

    def _joined(self, parts: Sequence[Track]) -> Track:
        name = parts[0].name
        if (current := self.track(name)) and name_key(current) != name_key(name):
            name = current
        if len(parts) == 1:
            return replace(parts[0], name=name)
        lines = (line for part in parts for line in part.sub_tracks or [part.name] if line != name)
        description = " ".join(part.description for part in parts if part.description)
        return Track(name, tuple(dict.fromkeys(lines)), description, parts[0].number)
