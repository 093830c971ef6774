"""The models that the page loads."""

from collections.abc import Sequence
from dataclasses import dataclass

from trackrecord.analysis.fit.glossary import Glossary
from trackrecord.analysis.fit.packing import Packed
from trackrecord.analysis.tracks.rosters import Programme
from trackrecord.corpus.records import Corpus


@dataclass(frozen=True)
class CallFinder:
    """For the venues that share a latest call."""

    venues: tuple[str, ...]
    model: Packed
    papers: tuple[str, ...]  # those of the model's `rows`
    total: int  # the venues' papers


@dataclass(frozen=True)
class TrackFinder:
    glossary: Glossary
    calls: tuple[CallFinder, ...]
    titles_only: bool  # whether it is made without the abstracts, and so may be published alone


def track_finder(
    corpus: Corpus,
    programme: Programme,
    models: Sequence[Packed],
    glossary: Glossary,
    titles_only: bool,
) -> TrackFinder | None:
    """`models` has one for each latest call."""
    calls = []
    for venues, model in zip(programme.sharing().values(), models, strict=True):
        ids = [paper.id for paper in corpus.papers if paper.venue in venues]
        newest = tuple(ids[row] for row in model.rows.tolist())
        calls.append(CallFinder(venues, model, newest, len(ids)))
    return TrackFinder(glossary, tuple(calls), titles_only) if calls else None
