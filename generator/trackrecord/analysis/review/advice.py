"""The review of each latest call: its suggestions, the owner's decisions, and the draft."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.review.changes import call_changes
from trackrecord.analysis.review.decisions import Decisions
from trackrecord.analysis.review.draft import draft
from trackrecord.analysis.review.drops import drops
from trackrecord.analysis.review.gaps import gaps_and_additions
from trackrecord.analysis.review.outside import outside_tracks
from trackrecord.analysis.review.overlaps import overlaps
from trackrecord.analysis.review.records import CallChange, Review, Suggestion, Unsplit
from trackrecord.analysis.review.space import ReviewSpace
from trackrecord.analysis.review.splits import large_tracks, splits
from trackrecord.analysis.tracks.rosters import Programme

_MOST_SHOWN = {"gap": 8, "add": 12, "drop": 6, "overlap": 3}  # as many as a meeting can weigh


@dataclass(frozen=True)
class Reviews:
    reviews: tuple[Review, ...] = ()
    call_changes: tuple[CallChange, ...] = ()
    warnings: tuple[str, ...] = ()


def advise(space: ReviewSpace) -> Review:
    """With every suggestion that holds, and no draft yet: `reviews_of` finishes it."""
    request, outside = space.request, space.request.outside
    oversized = [limit.track for limit in outside or () if limit.over]
    found: list[Suggestion] = []
    if request.origin != "proposed":  # a call made from the topics is reviewed only for its sizes
        oversized = large_tracks(space) if outside is None else oversized
        found += [*gaps_and_additions(space), *drops(space), *overlaps(space)]
    verdicts = splits(space, dict.fromkeys((*oversized, *request.divide)))
    clean = [verdict for verdict in verdicts if isinstance(verdict, Suggestion)]
    found += [*clean, *(outside_tracks(space, outside, clean) if outside else ())]
    return Review(
        venues=request.venues,
        origin=request.origin,
        recent_years=space.recent_years,
        recent_papers=space.size,
        suggestions=tuple({suggestion.id: suggestion for suggestion in found}.values()),
        unsplit=tuple(verdict for verdict in verdicts if isinstance(verdict, Unsplit)),
        dismissed=0,
        next_year=max(request.year, *(cell.year for cell in space.cells)) + 1,
        draft=(),
        oversized=tuple(dict.fromkeys(oversized)),
        limited=outside is not None,
    )


def reviews_of(
    programme: Programme,
    advice: Sequence[Review],
    concepts: Sequence[Concept],
    decisions: Decisions,
    signed: Mapping[str, Sequence[str]],
    warnings: Sequence[str],
) -> Reviews:
    """One for each latest call. `signed` has the terms of an edition's suggestions, by id."""
    waning = {c.label.casefold() for c in concepts if c.shape.kind in ("fading", "peaked")}
    holding = [list(_without(waning, review.suggestions)) for review in advice]
    answers, reviews = decisions.following(list(chain(*holding)), signed), []
    for tracks, review, suggestions in zip(programme.sharing(), advice, holding, strict=True):
        made = list(_best(suggestions, {*answers.accept, *answers.wording}))
        kept = answers.applied(made)
        decided = replace(
            review,
            suggestions=tuple(suggestion for suggestion in kept if not suggestion.venues),
            outside=tuple(suggestion for suggestion in kept if suggestion.venues),
            dismissed=len(made) - len(kept),
            draft=draft(tracks, kept, answers.only_accepted),
            only_accepted=answers.only_accepted,
        )
        reviews.append(decided)
    unmatched = answers.unmatched(sorted({suggestion.id for suggestion in chain(*holding)}))
    return Reviews(tuple(reviews), call_changes(programme.names), (*warnings, *unmatched))


def _without(waning: Collection[str], suggestions: Sequence[Suggestion]) -> Iterator[Suggestion]:
    """No concept is proposed if its own page says that it is past its peak."""

    def allowed(names: Sequence[str]) -> tuple[str, ...]:
        return tuple(name for name in names if name.casefold() not in waning)

    for suggestion in suggestions:
        if not suggestion.wordings:  # it is of no concept
            yield suggestion
        elif allowed(suggestion.terms[:1]):
            new = tuple(replace(t, sub_tracks=allowed(t.sub_tracks)) for t in suggestion.new_tracks)
            yield replace(suggestion, terms=allowed(suggestion.terms), new_tracks=new)


def _best(suggestions: Sequence[Suggestion], wanted: Collection[str]) -> Iterator[Suggestion]:
    """The first of each kind, and any later one that the owner has taken up."""
    ranks: Counter[str] = Counter()
    for each in suggestions:
        ranks[each.kind] += 1
        if ranks[each.kind] <= _MOST_SHOWN.get(each.kind, len(suggestions)) or each.id in wanted:
            yield each
