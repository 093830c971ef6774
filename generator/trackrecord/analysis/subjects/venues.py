"""Comparing proceedings and venues, each comparison beside what chance alone would give."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.subjects import measures
from trackrecord.analysis.subjects.excess import convergences, excess_error
from trackrecord.analysis.subjects.records import Contrast, Convergence, Divergence, VenueProfile
from trackrecord.statistics.comparability import VenueYear, comparable
from trackrecord.statistics.shares import batches, generator, interval, resampled_means
from trackrecord.statistics.significance import association, drawn_p, q_values
from trackrecord.statistics.trends import PaperParts

DRIVERS = 5
_CHOSEN_YEARS = 5

Kind = Literal["venues", "successive", "chosen"]


@dataclass(frozen=True)
class Comparisons:
    divergences: tuple[Divergence, ...] = ()
    convergences: tuple[Convergence, ...] = ()
    profiles: tuple[VenueProfile, ...] = ()


def compare_venues(attention: PaperParts, icp: NDArray[np.float64]) -> Comparisons:
    if not attention.names:
        return Comparisons()
    divergences = find_divergences(attention, icp)
    return Comparisons(divergences, convergences(attention, divergences), _profiles(attention))


def chosen_years(years: Sequence[int], wanted: Sequence[int]) -> list[int]:
    """The owner's years, or five that split the span evenly, as in the paper's figure 2."""
    if wanted:
        return [year for year in years if year in wanted]
    places = np.linspace(0, len(years) - 1, min(_CHOSEN_YEARS, len(years)))
    return [years[round(place)] for place in places]


def find_divergences(attention: PaperParts, icp: NDArray[np.float64]) -> tuple[Divergence, ...]:
    cells, times = attention.cells, attention.settings.resamples
    draws = [
        resampled_means(attention.parts[c.rows], times, generator(attention.seed, c.venue, c.year))
        for c in cells
    ]
    found = [
        _divergence(attention, cells[a], cells[b], tuple(kinds), icp, draws[a], draws[b])
        for (a, b), kinds in _pairs(cells, attention.settings.years).items()
    ]
    # Each kind is a family of its own: the near certain differences between distant years would
    # otherwise lower the bar for those between venues.
    for kind in ("venues", "successive", "chosen"):
        family = [i for i, each in enumerate(found) if each.kinds[0] == kind and each.comparable]
        for place, q in zip(family, q_values([found[i].p for i in family]), strict=True):
            beyond = bool(q <= attention.settings.false_discovery_rate)
            found[place] = replace(found[place], beyond_chance=beyond)
    return tuple(found)


def _pairs(cells: Sequence[VenueYear], wanted: Sequence[int]) -> dict[tuple[int, int], list[Kind]]:
    pairs: defaultdict[tuple[int, int], list[Kind]] = defaultdict(list)
    for a, b in combinations(range(len(cells)), 2):
        if cells[a].year == cells[b].year:
            pairs[a, b].append("venues")
    for venue in dict.fromkeys(cell.venue for cell in cells):
        own = {cell.year: place for place, cell in enumerate(cells) if cell.venue == venue}
        for pair in pairwise(own.values()):
            pairs[pair].append("successive")
        sound = [year for year, place in own.items() if wanted or not cells[place].thin]
        for earlier, later in combinations(chosen_years(sound, wanted), 2):
            pairs[own[earlier], own[later]].append("chosen")
    return pairs


def _divergence(
    attention: PaperParts,
    a: VenueYear,
    b: VenueYear,
    kinds: tuple[Kind, ...],
    icp: NDArray[np.float64],
    resampled_a: NDArray[np.float64],
    resampled_b: NDArray[np.float64],
) -> Divergence:
    p, q = attention.parts[a.rows].mean(axis=0), attention.parts[b.rows].mean(axis=0)
    random = generator(attention.seed, a.venue, a.year, b.venue, b.year)
    pooled = np.vstack([attention.parts[a.rows], attention.parts[b.rows]])
    dealt_p, dealt_q = dealt_means(pooled, a.size, attention.settings.resamples, random)
    observed, by_chance = float(measures.jsd(p, q)), measures.jsd(dealt_p, dealt_q)
    cosines = measures.cosine(dealt_p * icp, dealt_q * icp)
    driving = np.argsort(-measures.jsd_terms(p, q), kind="stable")[:DRIVERS]
    lows, highs = interval((resampled_a - resampled_b)[:, driving])
    return Divergence(
        kinds=kinds,
        venue_a=a.venue,
        year_a=a.year,
        venue_b=b.venue,
        year_b=b.year,
        jsd=observed,
        cosine=float(measures.cosine(p * icp, q * icp)),
        chance=float(by_chance.mean()),
        chance_high=float(np.quantile(by_chance, 0.95)),
        cosine_chance=float(cosines.mean()),
        cosine_chance_low=float(np.quantile(cosines, 0.05)),
        p=drawn_p(by_chance, observed),
        beyond_chance=False,
        comparable=comparable(a, b),
        drivers=tuple(
            Contrast(attention.names[i], float(p[i]), float(q[i]), float(low), float(high))
            for i, low, high in zip(driving, lows, highs, strict=True)
        ),
        error=excess_error(measures.jsd(resampled_a, resampled_b), by_chance),
        overlap=float(measures.overlap(p, q)),
        overlap_chance=float(measures.overlap(dealt_p, dealt_q).mean()),
    )


def dealt_means(
    parts: NDArray[np.float64], size: int, times: int, random: np.random.Generator
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The means of two hands, when `size` papers are dealt to one and the rest to the other."""
    sums = []
    for batch in batches(times, len(parts)):
        keys = random.integers(2**32, size=(batch, len(parts)), dtype=np.uint32)
        cut = np.partition(keys, size - 1, axis=1)[:, size - 1 : size]
        sums.append((keys <= cut).astype(np.float64) @ parts)
    first = np.concatenate(sums)
    return first / size, np.maximum(parts.sum(axis=0) - first, 0) / (len(parts) - size)


def _profiles(attention: PaperParts) -> tuple[VenueProfile, ...]:
    """Each venue against the others, within years, so that their spans make no difference."""
    draws = {cell.start: attention.draws(cell) for cell in attention.cells}
    venues = list(dict.fromkeys(cell.venue for cell in attention.cells))
    years: dict[str, tuple[int, ...]] = {}
    tests: list[tuple[str, Contrast]] = []
    p_values: list[float] = []
    for venue in venues:
        meetings = _meetings(attention.cells, venue)
        years[venue] = tuple(meeting[0].year for meeting in meetings)
        if not meetings:
            continue
        cells = [cell for meeting in meetings for cell in meeting]
        is_own = [cell.venue == venue for cell in cells]
        _, p = association(attention.moments(cells), is_own, [cell.year for cell in cells])
        own, others, weights = [], [], []
        for meeting in meetings:  # weighted as the test weighs the years
            size, *sizes = (len(cell.tested_rows) for cell in meeting)
            own.append(draws[meeting[0].start])
            others.append(np.average([draws[c.start] for c in meeting[1:]], axis=0, weights=sizes))
            weights.append(size * sum(sizes) / (size + sum(sizes)))
        share, other = (np.average(side, axis=0, weights=weights) for side in (own, others))
        figures = np.array([share[0], other[0], *interval((share - other)[1:])]).T.tolist()
        tests += [
            (venue, Contrast(n, *row)) for n, row in zip(attention.names, figures, strict=True)
        ]
        p_values += p.tolist()

    real = q_values(p_values) <= attention.settings.false_discovery_rate
    kept = [test for test, keep in zip(tests, real, strict=True) if keep]
    kept.sort(key=lambda test: -abs(test[1].share - test[1].other))
    return tuple(
        VenueProfile(
            venue=venue,
            years=years[venue],
            more=tuple(contrast for of, contrast in kept if of == venue and contrast.low > 0),
            less=tuple(contrast for of, contrast in kept if of == venue and contrast.high < 0),
        )
        for venue in venues
    )


def _meetings(cells: Sequence[VenueYear], venue: str) -> list[list[VenueYear]]:
    """Each of the venue's proceedings, followed by the others of its year that are like it.

    Only one kind of text is used, whichever has the most papers, so that the shares mean one thing.
    """
    sound = [cell for cell in cells if not cell.thin]
    by_basis: defaultdict[int, list[list[VenueYear]]] = defaultdict(list)
    for own in sound:
        alike = [c for c in sound if (c.year, c.basis) == (own.year, own.basis) and c is not own]
        if own.venue == venue and alike:
            by_basis[own.basis].append([own, *alike])
    return max(by_basis.values(), key=lambda found: sum(m[0].size for m in found), default=[])
