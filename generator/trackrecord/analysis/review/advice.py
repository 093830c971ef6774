"""The review of each latest call: its suggestions, the owner's decisions, and the draft."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.review.changes import call_changes
from trackrecord.analysis.review.decisions import Decisions
from trackrecord.analysis.review.draft import draft
from trackrecord.analysis.review.drops import drops
from trackrecord.analysis.review.gaps import gaps_and_additions
from trackrecord.analysis.review.outside import outside_tracks
from trackrecord.analysis.review.overlaps import overlaps
from trackrecord.analysis.review.records import CallChange, Review, Suggestion, Unsplit
from trackrecord.analysis.review.requests import ReviewRequests
from trackrecord.analysis.review.space import ReviewInput, ReviewSpace, recent
from trackrecord.analysis.review.splits import large_tracks, splits
from trackrecord.analysis.tracks.placements import PlacedProceedings
from trackrecord.analysis.tracks.rosters import Programme

_MOST_SHOWN = {"gap": 8, "add": 12, "drop": 6, "overlap": 3}  # as many as a meeting can weigh


@dataclass(frozen=True)
class Advice:
    venues: tuple[str, ...]
    suggestions: tuple[Suggestion, ...] = ()  # all that hold, and not only those that are shown
    unsplit: tuple[Unsplit, ...] = ()
    oversized: tuple[str, ...] = ()
    limited: bool = False

    def without_waning(self, concepts: Sequence[Concept]) -> "Advice":
        """Without the concepts whose own page says that they are past their peak."""
        barred = {c.label.casefold() for c in concepts if c.shape.kind in ("fading", "peaked")}

        def allowed(names: Sequence[str]) -> tuple[str, ...]:
            return tuple(name for name in names if name.casefold() not in barred)

        kept = (
            replace(
                suggestion,
                terms=allowed(suggestion.terms),
                new_tracks=tuple(
                    replace(t, sub_tracks=allowed(t.sub_tracks)) for t in suggestion.new_tracks
                ),
            )
            if suggestion.wordings
            else suggestion
            for suggestion in self.suggestions
            if not suggestion.wordings or allowed(suggestion.terms[:1])
        )
        return replace(self, suggestions=tuple(kept))


def advise(papers: ReviewInput) -> Advice:
    space, request, outside = ReviewSpace(papers), papers.request, papers.request.outside
    oversized = [limit.track for limit in outside or () if limit.over]
    found: list[Suggestion] = []
    if not request.from_topics:
        oversized = large_tracks(space) if outside is None else oversized
        found += [*gaps_and_additions(space), *drops(space), *overlaps(space)]
    verdicts = splits(space, dict.fromkeys((*oversized, *request.divide)))
    clean = [verdict for verdict in verdicts if isinstance(verdict, Suggestion)]
    found += [*clean, *outside_tracks(space, outside or (), clean)]
    return Advice(
        venues=papers.venues,
        suggestions=tuple({suggestion.id: suggestion for suggestion in found}.values()),
        unsplit=tuple(verdict for verdict in verdicts if isinstance(verdict, Unsplit)),
        oversized=tuple(dict.fromkeys(oversized)),
        limited=outside is not None,
    )


@dataclass(frozen=True)
class Reviews:
    reviews: tuple[Review, ...] = ()
    call_changes: tuple[CallChange, ...] = ()
    warnings: tuple[str, ...] = ()


def reviews_of(
    programme: Programme,
    placed: Sequence[PlacedProceedings],
    requests: ReviewRequests,
    advice: Sequence[Advice],
    concepts: Sequence[Concept],
    decisions: Decisions,
    signed: Mapping[str, Sequence[str]],
) -> Reviews:
    """One for each latest call. `signed` has the terms of an edition's suggestions, by id."""
    if not requests.of:
        return Reviews()
    advised = {venues: Advice(venues) for venues in requests.of}
    advised |= {given.venues: given.without_waning(concepts) for given in advice}
    made = [suggestion for given in advised.values() for suggestion in given.suggestions]
    answers = decisions.following(made, signed)
    return Reviews(
        tuple(_review(programme, placed, given, answers) for given in advised.values()),
        call_changes(programme.names),
        (*requests.warnings, *answers.unmatched(sorted({suggestion.id for suggestion in made}))),
    )


def _review(
    programme: Programme, placed: Sequence[PlacedProceedings], advice: Advice, decisions: Decisions
) -> Review:
    venues = advice.venues
    placed = [proceedings for proceedings in placed if proceedings.venue in venues]
    call = max((call for call in programme.calls if call.venue in venues), key=lambda c: c.year)
    made = list(_best(advice.suggestions, {*decisions.accept, *decisions.wording}))
    kept = decisions.applied(made)
    cells = [proceedings.cell for proceedings in recent(placed)]
    return Review(
        venues=venues,
        origin=programme.origin(call),
        recent_years=tuple(sorted({cell.year for cell in cells})),
        recent_papers=sum(cell.size for cell in cells),
        suggestions=tuple(suggestion for suggestion in kept if not suggestion.venues),
        unsplit=advice.unsplit,
        dismissed=len(made) - len(kept),
        next_year=max(call.year, *(proceedings.year for proceedings in placed)) + 1,
        draft=draft(call.tracks, kept, decisions.only_accepted),
        outside=tuple(suggestion for suggestion in kept if suggestion.venues),
        oversized=advice.oversized,
        limited=advice.limited,
        only_accepted=decisions.only_accepted,
    )


def _best(suggestions: Sequence[Suggestion], wanted: Collection[str]) -> Iterator[Suggestion]:
    """The first of each kind, and any later one that the owner has taken up."""
    ranks: Counter[str] = Counter()
    for suggestion in suggestions:
        ranks[suggestion.kind] += 1
        if (
            ranks[suggestion.kind] <= _MOST_SHOWN.get(suggestion.kind, len(suggestions))
            or suggestion.id in wanted
        ):
            yield suggestion
