"""What findings are drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.analysis.subjects.records import Subject
from trackrecord.analysis.submissions.limits import OutsideLimit
from trackrecord.analysis.submissions.records import VenueSubmissions
from trackrecord.analysis.tracks.records import Placement, TrackProfile
from trackrecord.corpus.records import Corpus


@dataclass(frozen=True)
class Sources:
    corpus: Corpus
    proceedings: Sequence[ProceedingsProfile]
    concepts: Sequence[Concept]
    subjects: Sequence[Subject]
    tracks: Sequence[TrackProfile]
    placements: Sequence[Placement]
    intakes: Sequence[VenueSubmissions]
    outside_limits: Sequence[OutsideLimit]

    @cached_property
    def in_track(self) -> dict[str, list[str]]:
        """By a track's name, the papers whose first track it is."""
        papers: dict[str, list[str]] = {}
        for each in self.placements:
            if each.rank == 1 and each.track:
                papers.setdefault(each.track, []).append(each.paper)
        return papers
