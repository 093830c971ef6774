"""What findings are drawn from, and how a few are chosen from many of several kinds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.analysis.submissions.limits import OutsideLimit
from trackrecord.analysis.submissions.records import VenueSubmissions
from trackrecord.analysis.tracks.records import Placement, TrackProfile
from trackrecord.corpus.records import Corpus

Candidate = TypeVar("Candidate")


@dataclass(frozen=True)
class Sources:
    corpus: Corpus
    proceedings: Sequence[ProceedingsProfile]
    concepts: Sequence[Concept]
    tracks: Sequence[TrackProfile]
    placements: Sequence[Placement]
    intakes: Sequence[VenueSubmissions]
    outside_limits: Sequence[OutsideLimit]


def in_rounds(
    kinds: Sequence[tuple[Sequence[int], Iterable[Candidate]]],
    most: int,
    admits: Callable[[Candidate, Sequence[Candidate]], bool] = lambda candidate, chosen: True,
) -> list[Candidate]:
    """Each kind has its candidates, best first, and the rounds in which it may have one chosen.

    `admits` says whether a candidate may join those chosen so far. The result is kind by kind.
    """
    waiting, chosen = [iter(candidates) for _, candidates in kinds], list[Candidate]()
    places = []
    for _, place in sorted((turn, n) for n, (turns, _) in enumerate(kinds) for turn in turns):
        found = next((each for each in waiting[place] if admits(each, chosen)), None)
        if found is not None and len(chosen) < most:
            chosen.append(found)
            places.append(place)
    return [chosen[n] for n in sorted(range(len(chosen)), key=places.__getitem__)]
