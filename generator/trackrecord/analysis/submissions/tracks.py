"""Each track's submissions: whether they grow, and whether it is harder to get into."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import erfc, sqrt

import numpy as np
from scipy.special import bdtr

from trackrecord.analysis.submissions.cells import pooled
from trackrecord.analysis.submissions.records import (
    NO_TRACK,
    Count,
    Growth,
    RateGap,
    Series,
    VenueSubmissions,
)
from trackrecord.analysis.tracks.declaring import TrackNames
from trackrecord.analysis.tracks.names import is_format, name_key
from trackrecord.corpus.records import Submission
from trackrecord.statistics.comparability import DataChange
from trackrecord.statistics.significance import Moments, association, fisher, q_values

_CHANCE = 0.05
_DECLARING = 0.8  # a year in which fewer declare a track would look like a fall in every one

_Pair = tuple[Count, Count]  # a track's and the other tracks', in one year


def intakes_of(
    submissions: Sequence[Submission],
    names: TrackNames,
    breaks: Mapping[str, Sequence[DataChange]],
    rate: float,
    private: bool = False,
) -> tuple[VenueSubmissions, ...]:
    """One for each venue. `breaks` are by track, and `rate` is the false discovery rate."""
    named, found = under_their_tracks(submissions, names), []
    for venue in sorted({each.venue for each in named}):
        own = [each for each in named if each.venue == venue]
        if not (counts := _by_track(own, private)):
            continue
        since = {
            name: change.year  # the last is the latest
            for name, changes in breaks.items()
            for change in changes
            if (change.venue, change.kind) == (venue, "call-changes")
        }
        sent, guessed = Counter(e.year for e in own), Counter(e.year for e in own if e.inferred)
        shown = sorted(guessed.keys() & {each.year for row in counts.values() for each in row})
        many = tuple(y for y in shown if sent[y] - guessed[y] < _DECLARING * sent[y])
        counted = intake(venue, _with_empty_tracks(venue, counts, names), since, rate, many)
        found.append(replace(counted, inferred=tuple(shown), many_inferred=many, private=private))
    return tuple(found)


def under_their_tracks(submissions: Sequence[Submission], names: TrackNames) -> list[Submission]:
    """With the report's names for the tracks."""
    named = {
        key: names.track_of(*key) or (key[2] if is_format(key[2]) else NO_TRACK)
        for key in {(each.venue, each.year, each.track) for each in submissions}
    }
    return [replace(each, track=named[each.venue, each.year, each.track]) for each in submissions]


def _by_track(submissions: Sequence[Submission], private: bool) -> dict[str, list[Count]]:
    """The counts that may be shown."""
    sent = Counter((each.year, each.track) for each in submissions)
    accepted = Counter((each.year, each.track) for each in submissions if each.accepted)
    counts: dict[str, list[Count]] = defaultdict(list)
    for year in sorted({year for year, _ in sent}):
        cells = {key[1]: Count(year, sent[key], accepted[key]) for key in sent if key[0] == year}
        for name, count in (cells if private else pooled(cells)).items():
            counts[name].append(replace(count, year=year))
    return counts


def _with_empty_tracks(
    venue: str, counts: Mapping[str, list[Count]], names: TrackNames
) -> dict[str, list[Count]]:
    """A track of the latest call that got nothing. That shows only if its other tracks got all."""
    year = max(each[-1].year or 0 for each in counts.values())
    call = names.call_for(venue, year)
    called = {name_key(track.name): track.name for track in call.tracks} if call else {}
    used = {name_key(name) for name, own in counts.items() if own[-1].year == year}
    if not (call and call.year == year and used and used <= called.keys()):
        return dict(counts)
    empty = (name for key, name in called.items() if key not in used)
    return {**counts, **{name: [*counts.get(name, ()), Count(year, 0, 0)] for name in empty}}


def intake(
    venue: str,
    counts: Mapping[str, Sequence[Count]],
    since: Mapping[str, int],
    rate: float,
    inferred: Collection[int] = (),
) -> VenueSubmissions:
    """`since` is the year in which a change of the call last moved papers in or out of a track.

    The `inferred` years are never compared with declared ones. Nor are their rates tested: the
    model has learnt from accepted papers, and so places those better than the rejected.
    """
    tracks = {name: tuple(own) for name, own in counts.items() if name != NO_TRACK}
    years = sorted({each.year or 0 for own in counts.values() for each in own})
    whole, declared = (_added(each, years) for each in (counts, tracks))
    whole_years = [y for y in years if declared[y].submitted >= _DECLARING * whole[y].submitted]
    whole_years = [y for y in whole_years if (y in inferred) == (years[-1] in inferred)]
    spans = {
        name: [each for each in own if each.year in whole_years and each.year >= since.get(name, 0)]
        for name, own in tracks.items()
    }
    current = {name: own for name, own in spans.items() if own and own[-1].year == years[-1]}
    growths = _growths(spans, declared, rate)
    steps = _growths({name: own[-2:] for name, own in current.items() if own[2:]}, declared, rate)
    others = {
        name: tuple(declared[each.year or 0].less(each) for each in own)
        for name, own in tracks.items()
    }
    gaps = _gaps(tracks, others, rate, inferred)
    series = []
    for name, own in counts.items():
        tested = growths.get(name), steps.get(name), gaps.get(name)
        series.append(Series(name, tuple(own), *tested, others.get(name, ())))
    series.sort(
        key=lambda s: (not s.name, -(s.counts[-1].year or 0), -s.counts[-1].submitted, s.name)
    )
    every = tuple(whole.values())
    growth = _growths({venue: every}, whole, rate).get(venue)
    step = _growths({venue: every[-2:]}, whole, rate)[venue] if every[2:] else None
    return VenueSubmissions(venue, tuple(years), Series(venue, every, growth, step), tuple(series))


def _added(counts: Mapping[str, Sequence[Count]], years: Sequence[int]) -> dict[int, Count]:
    every = [each for own in counts.values() for each in own]
    return {
        year: replace(Count.summed(each for each in every if each.year == year), year=year)
        for year in years
    }


def count_p(before: int, after: int) -> float:
    """The exact two-sided test that two counts have the same mean."""
    return min(1.0, 2 * float(bdtr(min(before, after), before + after, 0.5)))


def slope_p(counts: Sequence[Count]) -> float:
    """Two-sided, against each submission being as likely to fall in any of these years."""
    years = np.array([each.year for each in counts], dtype=float)
    sizes, centred = np.array([each.submitted for each in counts]), years - years.mean()
    return erfc(abs(sizes @ centred) / sqrt(2 * sizes.sum() * (centred**2).mean()))


def _growths(
    spans: Mapping[str, Sequence[Count]], venue: Mapping[int, Count], rate: float
) -> dict[str, Growth]:
    """The slope is tested. The two ends are what is quoted, so they must differ as well."""
    tested = {name: own for name, own in spans.items() if own[1:]}
    ends = [count_p(own[0].submitted, own[-1].submitted) for own in tested.values()]
    slopes = [slope_p(own) if own[2:] else p for own, p in zip(tested.values(), ends, strict=True)]
    found = {}
    for (name, own), end, q in zip(tested.items(), ends, q_values(slopes).tolist(), strict=True):
        before, after = own[0], own[-1]
        found[name] = Growth(before, after, q, "steady")
        if q <= rate and end <= _CHANCE:
            then, now = (venue[each.year or 0].submitted for each in (before, after))
            rose = after.submitted > before.submitted
            same_way = rose == (after.submitted * then > before.submitted * now)
            p = fisher(after.submitted, now, before.submitted + after.submitted, then + now)
            of_its_own = same_way and p <= _CHANCE
            found[name] = Growth(before, after, q, "rising" if rose else "fading", of_its_own)
    return found


def _gaps(
    tracks: Mapping[str, Sequence[Count]],
    others: Mapping[str, Sequence[Count]],
    rate: float,
    inferred: Collection[int],
) -> dict[str, RateGap]:
    """Over all years, unless only the latest is beyond chance."""
    pairs: dict[str, list[_Pair]] = defaultdict(list)
    for name, own in tracks.items():
        for ours, theirs in zip(own, others[name], strict=True):
            if ours.submitted and theirs.submitted and ours.year not in inferred:
                pairs[name].append((ours, theirs))
    whole = _tested_gaps(pairs, rate)
    latest = _tested_gaps({name: own[-1:] for name, own in pairs.items() if own[1:]}, rate)
    return whole | {
        name: gap for name, gap in latest.items() if whole[name].verdict == "alike" != gap.verdict
    }


def _tested_gaps(pairs: Mapping[str, Sequence[_Pair]], rate: float) -> dict[str, RateGap]:
    results = list(map(rate_test, pairs.values()))
    qs, found = q_values([p for _, p in results]).tolist(), {}
    for (name, own), (higher, _), q in zip(pairs.items(), results, qs, strict=True):
        a, b = (Count.summed(side) for side in zip(*own, strict=True))
        gap = RateGap(tuple(each.year or 0 for each, _ in own), a, b, q, "alike")
        # Summed over the years, a gap can point the other way. It is then not told.
        clear = q <= rate and higher == (a.accepted * b.submitted > b.accepted * a.submitted)
        found[name] = replace(gap, verdict="higher" if higher else "lower") if clear else gap
    return found


def rate_test(pairs: Sequence[_Pair]) -> tuple[bool, float]:
    """Whether a track's rate is higher than the others', and p. Each year is compared in itself.

    p is the larger of that test's and Fisher's on the sums, which is the safer for few papers.
    """
    counts = [each for pair in pairs for each in pair]
    sizes = np.array([each.submitted for each in counts], dtype=float)
    accepted = np.array([[[each.accepted] for each in counts]] * 3, dtype=float)
    years = [each.year for each in counts]
    z, p = association(Moments(sizes, accepted), [1, 0] * len(pairs), years)
    own, every = Count.summed(counts[::2]), Count.summed(counts)
    exact = fisher(own.accepted, own.submitted, every.accepted, every.submitted)
    return bool(z[0] > 0), max(float(p[0]), exact)
