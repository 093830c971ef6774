"""What findings are drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass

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
