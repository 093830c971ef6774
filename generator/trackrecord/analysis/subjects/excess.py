"""How two venues' divergence went over the years, once what chance gives is taken out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr

from trackrecord.analysis.subjects import measures
from trackrecord.analysis.subjects.records import Convergence, Divergence
from trackrecord.statistics.reading import History, Places, ShapeKind
from trackrecord.statistics.shapes import (
    LEAST_MOVE,
    Shape,
    p_of_any_change,
    shape_of,
)
from trackrecord.statistics.shares import generator
from trackrecord.statistics.significance import drawn_p, q_values
from trackrecord.statistics.trends import PaperParts

_VERDICTS: dict[ShapeKind, Literal["converging", "diverging"]] = {
    "fading": "converging",
    "rising": "diverging",
}


def excess_error(resampled: NDArray[np.float64], by_chance: NDArray[np.float64]) -> float:
    """The standard error of a divergence, from its values in resamples and in random deals.

    A divergence is nearly a noncentral chi-squared, with variance 2k + 4λ. Resampling takes the
    sample's noise for a real difference, which adds 4k: twice the variance by chance.
    """
    return float(np.sqrt(max(resampled.var() - 2 * by_chance.var(), by_chance.var())))


def convergences(
    attention: PaperParts, divergences: Sequence[Divergence]
) -> tuple[Convergence, ...]:
    """For each two venues, over the years in which they have one kind of text."""
    basis = {(cell.venue, cell.year): cell.basis for cell in attention.cells}
    series: defaultdict[tuple[str, str, int], list[Divergence]] = defaultdict(list)
    for each in divergences:
        if "venues" in each.kinds and each.comparable:
            series[each.venue_a, each.venue_b, basis[each.venue_a, each.year_a]].append(each)
    runs = [run for run in series.values() if len(run) > 1]
    qs = q_values([p_of_unequal_excess(run) for run in runs]).tolist()
    rate = attention.settings.false_discovery_rate
    return tuple(
        _convergence(run, _shape(run, q, rate), attention.seed)
        for run, q in zip(runs, qs, strict=True)
    )


def p_of_unequal_excess(run: Sequence[Divergence]) -> float:
    """Venues that never differ beyond chance have no excess that could change."""
    if not any(each.beyond_chance for each in run):
        return 1.0
    years = [each.year_a for each in run]
    return float(p_of_any_change(years, lambda x: 2 * ndtr(-np.abs(_z(run, x)))))


def _z(run: Sequence[Divergence], x: ArrayLike) -> float:
    """The slope of the excess on `x`, weighted by inverse variance, over its standard error.

    The variance goes as chance + 2 × excess, so a year that is low by luck looks more exact than
    it is. Its variance is raised to what the mean excess would give.
    """
    jsd, chance, error = np.maximum([(d.jsd, d.chance, d.error) for d in run], 1e-12).T
    excess = jsd - chance
    mean = max(np.average(excess, weights=chance**-2), 0)
    raised = np.maximum((chance + 2 * mean) / (chance + 2 * np.maximum(excess, 0)), 1)
    weights = 1 / (error**2 * raised)
    centred = np.asarray(x) - weights @ np.asarray(x) / weights.sum()
    return float((weights * centred) @ excess / np.sqrt(weights @ centred**2))


def _p_of_move(run: Sequence[Divergence], places: Places, up: bool) -> float:
    """The smaller p of the slope between two years and of the two alone, doubled."""
    parts = [run[place] for place in places], (run[places[0]], run[places[-1]])
    z = max(_z(part, [each.year_a for each in part]) * (1 if up else -1) for part in parts)
    return float(2 * ndtr(-z))


def _shape(run: Sequence[Divergence], q: float, rate: float) -> Shape:
    def shows(one: int, other: int) -> bool:
        a, b = run[one].excess, run[other].excess
        return abs(a - b) >= LEAST_MOVE * max(a, b) and round(a, 3) != round(b, 3)

    years, line = [each.year_a for each in run], [each.excess for each in run]
    shape = shape_of(History(years, line, partial(_p_of_move, run), shows, rate), q)
    return replace(shape, kind="rising") if shape.kind == "new" else shape


def _convergence(run: Sequence[Divergence], shape: Shape, seed: int) -> Convergence:
    a, b = run[0].venue_a, run[0].venue_b
    raw, chance = np.array([(each.jsd, each.chance) for each in run]).T
    excess = float(_spearman(raw - chance))
    shuffled = generator(seed, a, b).permuted(np.tile(raw - chance, (9999, 1)), axis=1)
    return Convergence(
        venue_a=a,
        venue_b=b,
        first_year=run[0].year_a,
        last_year=run[-1].year_a,
        raw=float(_spearman(raw)),
        chance=float(_spearman(chance)),
        excess=excess,
        excess_p=drawn_p(np.abs(_spearman(shuffled)), abs(excess)),
        chance_part=min(1.0, float(chance.sum() / max(raw.sum(), 1e-12))),
        verdict=_VERDICTS.get(shape.kind, "steady"),
        shape=shape,
    )


def _spearman(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """The rank correlation of the last axis with its own order."""
    from scipy.stats import rankdata  # slow to import

    ranks = rankdata(values, axis=-1) - (values.shape[-1] + 1) / 2
    order = np.arange(values.shape[-1]) - (values.shape[-1] - 1) / 2
    return measures.cosine(ranks, order)
