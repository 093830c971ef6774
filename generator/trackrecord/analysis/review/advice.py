"""The review of each latest call: its suggestions, the owner's decisions, and the draft."""

from collections.abc import Sequence
from dataclasses import dataclass

from trackrecord.analysis.review.additions import additions
from trackrecord.analysis.review.decisions import Decisions
from trackrecord.analysis.review.dossier import Bench, Dossier, dossier, recent
from trackrecord.analysis.review.draft import draft
from trackrecord.analysis.review.drops import drops
from trackrecord.analysis.review.gaps import gaps
from trackrecord.analysis.review.overlaps import overlaps
from trackrecord.analysis.review.placements import Placed
from trackrecord.analysis.review.records import Origin, Review, Suggestion, Unsplit
from trackrecord.analysis.review.rosters import Programme
from trackrecord.analysis.review.splits import splits
from trackrecord.corpus.records import Call
from trackrecord.settings import Settings
from trackrecord.text.wording import Wording
from trackrecord.work.runner import Pending, Runner


@dataclass(frozen=True)
class Advice:
    suggestions: tuple[Suggestion, ...] = ()
    unsplit: tuple[Unsplit, ...] = ()


def advise(papers: Dossier) -> Advice:
    bench = Bench(papers)
    missing = list(gaps(bench))
    clean, unsplit = splits(bench)
    taken = [
        text
        for gap in missing
        for text in (gap.terms[0], *(line for new in gap.new_tracks for line in new.sub_tracks))
    ]
    found = (*missing, *additions(bench, taken), *drops(bench), *overlaps(bench), *clean)
    return Advice(tuple({each.id: each for each in found}.values()), tuple(unsplit))


class Reviewing:
    """Starts a review for each latest call. Venues that share one are reviewed together."""

    def __init__(
        self,
        programme: Programme,
        placed: Sequence[Placed],
        wording: Wording,
        settings: Settings,
        runner: Runner,
    ) -> None:
        self._started: list[tuple[Call, Origin, list[Placed], Pending[Advice] | None]] = []
        for tracks, venues in programme.sharing().items() if settings.publish.review else ():
            own = [each for each in placed if each.study.cell.venue in venues]
            call = max((c for c in programme.calls if c.venue in venues), key=lambda c: c.year)
            origin = programme.origin(call)
            advising = None
            if origin != "proposed":  # a call made from the topics has nothing to learn from them
                papers = dossier(tracks, own, wording, settings.trends.false_discovery_rate)
                advising = runner.submit(advise, papers, stage="review", name=", ".join(venues))
            self._started.append((call, origin, own, advising))

    def finish(self, decisions: Decisions) -> tuple[tuple[Review, ...], list[str]]:
        """The reviews, and warnings of decisions that apply to nothing."""
        reviews, known = [], set()
        for call, origin, own, advising in self._started:
            advice = advising.result() if advising else Advice()
            known |= {each.id for each in advice.suggestions}
            kept = decisions.applied(advice.suggestions)
            cells = [each.study.cell for each in recent(own)]
            reviews.append(
                Review(
                    venues=tuple(dict.fromkeys(each.study.cell.venue for each in own)),
                    origin=origin,
                    recent_years=tuple(sorted({cell.year for cell in cells})),
                    recent_papers=sum(cell.size for cell in cells),
                    suggestions=kept,
                    unsplit=advice.unsplit,
                    dismissed=len(advice.suggestions) - len(kept),
                    next_year=max(call.year, *(each.study.cell.year for each in own)) + 1,
                    draft=draft(call.tracks, kept, decisions.only_accepted),
                )
            )
        return tuple(reviews), list(decisions.unmatched(sorted(known))) if reviews else []
