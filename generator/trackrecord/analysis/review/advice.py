"""The review of each latest call: its suggestions, the owner's decisions, and the draft."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.review.briefs import ReviewRequests
from trackrecord.analysis.review.changes import call_changes
from trackrecord.analysis.review.decisions import Decisions
from trackrecord.analysis.review.draft import draft
from trackrecord.analysis.review.drops import drops
from trackrecord.analysis.review.gaps import gaps_and_additions
from trackrecord.analysis.review.outside import outside_tracks
from trackrecord.analysis.review.overlaps import overlaps
from trackrecord.analysis.review.records import CallChange, Review, Suggestion, Unsplit
from trackrecord.analysis.review.space import ReviewInput, ReviewSpace, recent
from trackrecord.analysis.review.splits import large_tracks, splits
from trackrecord.analysis.tracks.placements import PlacedProceedings
from trackrecord.analysis.tracks.rosters import Programme

_MOST = {"gap": 8, "add": 12, "drop": 6, "overlap": 3}  # as many as a meeting can weigh


@dataclass(frozen=True)
class Advice:
    venues: tuple[str, ...]
    suggestions: tuple[Suggestion, ...] = ()  # all that hold, and not only those that are shown
    unsplit: tuple[Unsplit, ...] = ()
    oversized: tuple[str, ...] = ()
    limited: bool = False

    def without_waning(self, concepts: Sequence[Concept]) -> "Advice":
        """Less the concepts whose own page says that they are past their peak."""
        barred = {c.label.casefold() for c in concepts if c.shape.kind in ("fading", "peaked")}

        def allowed(names: Sequence[str]) -> tuple[str, ...]:
            return tuple(name for name in names if name.casefold() not in barred)

        kept = (
            replace(
                each,
                terms=allowed(each.terms),
                new_tracks=tuple(
                    replace(t, sub_tracks=allowed(t.sub_tracks)) for t in each.new_tracks
                ),
            )
            if each.wordings
            else each
            for each in self.suggestions
            if not each.wordings or allowed(each.terms[:1])
        )
        return replace(self, suggestions=tuple(kept))


def advise(papers: ReviewInput) -> Advice:
    space, request, outside = ReviewSpace(papers), papers.request, papers.request.outside
    oversized = [each.track for each in outside or () if each.over]
    found: list[Suggestion] = []
    if not request.only_those:
        oversized = large_tracks(space) if outside is None else oversized
        found += [*gaps_and_additions(space), *drops(space), *overlaps(space)]
    verdicts = splits(space, dict.fromkeys((*oversized, *request.divide)))
    clean = [each for each in verdicts if isinstance(each, Suggestion)]
    found += [*clean, *outside_tracks(space, outside or (), clean)]
    return Advice(
        venues=papers.venues,
        suggestions=tuple({each.id: each for each in found}.values()),
        unsplit=tuple(each for each in verdicts if isinstance(each, Unsplit)),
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
    advised |= {each.venues: each.without_waning(concepts) for each in advice}
    made = [suggestion for each in advised.values() for suggestion in each.suggestions]
    answers = decisions.following(made, signed)
    return Reviews(
        tuple(_review(programme, placed, each, answers) for each in advised.values()),
        call_changes(programme.names),
        (*requests.warnings, *answers.unmatched(sorted({each.id for each in made}))),
    )


def _review(
    programme: Programme, placed: Sequence[PlacedProceedings], advice: Advice, decisions: Decisions
) -> Review:
    venues = advice.venues
    placed = [each for each in placed if each.venue in venues]
    call = max((each for each in programme.calls if each.venue in venues), key=lambda c: c.year)
    made = list(_best(advice.suggestions, {*decisions.accept, *decisions.wording}))
    kept = decisions.applied(made)
    cells = [each.cell for each in recent(placed)]
    return Review(
        venues=venues,
        origin=programme.origin(call),
        recent_years=tuple(sorted({cell.year for cell in cells})),
        recent_papers=sum(cell.size for cell in cells),
        suggestions=tuple(each for each in kept if not each.venues),
        unsplit=advice.unsplit,
        dismissed=len(made) - len(kept),
        next_year=max(call.year, *(each.year for each in placed)) + 1,
        draft=draft(call.tracks, kept, decisions.only_accepted),
        outside=tuple(each for each in kept if each.venues),
        oversized=advice.oversized,
        limited=advice.limited,
        only_accepted=decisions.only_accepted,
    )


def _best(suggestions: Sequence[Suggestion], wanted: Collection[str]) -> Iterator[Suggestion]:
    """The first of each kind, and any later one that the owner has taken up."""
    ranks: Counter[str] = Counter()
    for each in suggestions:
        ranks[each.kind] += 1
        if ranks[each.kind] <= _MOST.get(each.kind, len(suggestions)) or each.id in wanted:
            yield each
