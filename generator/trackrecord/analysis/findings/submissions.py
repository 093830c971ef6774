"""What a committee asks first: tracks outside their limits, growth, and acceptance rates."""

from collections.abc import Iterator
from math import log

from trackrecord.analysis.findings.records import Cited, Finding, Submitted
from trackrecord.analysis.findings.sources import Sources
from trackrecord.analysis.submissions.limits import OutsideLimit
from trackrecord.analysis.submissions.records import Count, Growth, Series, VenueSubmissions
from trackrecord.prose import counted, listed, percent, some, span

MOST = 5


def submission_findings(sources: Sources) -> list[Finding]:
    """The first of each kind, and then the second, as far as there is room."""
    over = [each for each in sources.outside_limits if each.over]
    under = [each for each in sources.outside_limits if not each.over]
    limits = [_outside(sources, *side) for side in (over, under) if side]
    told = {each.submitted for each in limits}
    growing = [each for each in _growing(sources) if each.submitted not in told]
    kinds = [limits, growing, list(_venues(sources)), list(_rates(sources))]
    places = [(n, turn) for turn in (0, 1) for n, kind in enumerate(kinds) if turn < len(kind)]
    return [kinds[n][turn] for n, turn in sorted(places[:MOST])]


def _at(sources: Sources, venue: str) -> str:
    return f" at {venue}" if len(sources.corpus.venues) > 1 else ""


def _finding(sources: Sources, headline: str, sentence: str, about: Submitted) -> Finding:
    target = next((each.id for each in sources.tracks if each.name == about.track), "")
    return Finding("track", headline, sentence, "track", target, (), submitted=about)


def _outside(sources: Sources, first: OutsideLimit, *others: OutsideLimit) -> Finding:
    """The tracks beyond one of the limits, led by the furthest out."""
    side, bound = ("over", "most") if first.over else ("under", "least")
    headline = f"The track “{first.track}” is {side} its limit{_at(sources, first.venue)}"
    size = f"{counted(first.count, first.counted[:-1])} in {first.year}"
    opening = f"Going by the {first.counted}' wording, it" if first.inferred else "It"
    sentence = f"{opening} had {size}, and should have at {bound} {first.limit:,}."
    intake = next((each for each in sources.intakes if each.venue == first.venue), None)
    series = intake.of(first.track) if intake else None
    if series and (change := series.change) and change.verdict != "steady":
        sentence += f" They {_went(change)}."
    if others:
        names = [f"“{each.track}”{_at(sources, each.venue)} ({each.count:,})" for each in others]
        sentence += f" Also {side} it: {listed(names) if len(names) < 5 else some(names, 3)}."
    if series:
        about = Submitted(first.venue, first.track, "count", side)
        return _finding(sources, headline, sentence, about)
    track = next(each for each in sources.tracks if each.name == first.track)
    shares = tuple(share for share in track.shares if share.venue == first.venue)
    cited = (Cited(size, first.venue, (first.year,)),)
    return Finding("track", headline, sentence, "track", track.id, shares, cited)


def _went(change: Growth) -> str:
    before, after = change.before, change.after
    return (
        f"{'rose' if change.verdict == 'rising' else 'fell'} from {before.submitted:,} in "
        f"{before.year} to {after.submitted:,} in {after.year}"
    )


def _changed(change: Growth, whole: Growth | None) -> str:
    when = f"after {change.before.year}" if change is whole else f"in {change.after.year}"
    return f"{'grew' if change.verdict == 'rising' else 'fell'} {when}"


def _weight(change: Growth) -> float:
    before, after = change.before.submitted + 1, change.after.submitted + 1
    return (after - before) * log(after / before)


def _current(sources: Sources) -> Iterator[tuple[VenueSubmissions, Series]]:
    for intake in sources.intakes:
        for series in intake.tracks:
            is_part = series.name and series.counts != intake.whole.counts
            if is_part and series.in_year(intake.years[-1]):
                yield intake, series


def _growing(sources: Sources) -> Iterator[Finding]:
    """A track that only went along with its venue is told with the venue."""
    moved = [
        (change, intake, series)
        for intake, series in _current(sources)
        if (change := series.change) and change.verdict != "steady"
        if change.own or not intake.whole.change or intake.whole.change.verdict != change.verdict
    ]
    for change, intake, series in sorted(moved, key=lambda each: -_weight(each[0])):
        where = f"“{series.name}”{_at(sources, intake.venue)}"
        others = {each.year: each.submitted for each in series.others}
        sentence = (
            f"They {_went(change)}. The other tracks had {others[change.before.year]:,}, and then "
            f"{others[change.after.year]:,}."
        )
        if {change.before.year, change.after.year} & {*intake.inferred}:
            sentence += " Tracks that were not declared are inferred from the text."
        headline = f"Submissions to {where} {_changed(change, series.growth)}"
        about = Submitted(intake.venue, series.name, "count", change.verdict)
        yield _finding(sources, headline, sentence, about)


def _venues(sources: Sources) -> Iterator[Finding]:
    moved = [
        (c, each) for each in sources.intakes if (c := each.whole.change) and c.verdict != "steady"
    ]
    for change, intake in sorted(moved, key=lambda each: -_weight(each[0])):
        headline = f"Submissions to {intake.venue} {_changed(change, intake.whole.growth)}"
        sentence = (
            f"They {_went(change)}. The acceptance rate was {_rate(change.before)}, and then "
            f"{_rate(change.after)}."
        )
        about = Submitted(intake.venue, None, "count", change.verdict)
        yield _finding(sources, headline, sentence, about)


def _rate(count: Count) -> str:
    rate = percent(count.accepted / count.submitted)
    return f"{rate} ({count.accepted:,} of {count.submitted:,})"


def _rates(sources: Sources) -> Iterator[Finding]:
    """For each venue, its clearest gap alone: one such track makes the others seem to differ."""
    gaps = [(s.gap, s.name, i.venue) for i, s in _current(sources) if s.gap]
    told = set()
    for gap, track, venue in sorted(gaps, key=lambda each: (each[0].q, each[0].verdict != "lower")):
        if gap.verdict == "alike" or venue in told:
            continue
        told.add(venue)
        headline = f"The track “{track}” has a {gap.verdict} acceptance rate{_at(sources, venue)}"
        sentence = (
            f"In {span(gap.years)} it accepted {_rate(gap.own)}, "
            f"and the other tracks {_rate(gap.others)}. That does not say why."
        )
        yield _finding(sources, headline, sentence, Submitted(venue, track, "rate", gap.verdict))
