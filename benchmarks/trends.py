"""Do the trends and comparisons find what is there, and nothing else?

Usage: python benchmarks/trends.py [paper] [flagship] [long] [robotics] [chance] [shuffles]
"""

import sys
from dataclasses import replace

import numpy as np
from corpora import ROBOTICS, anthology, read
from scipy.stats import spearmanr
from topics import prepared

from trackrecord.analyse import analyse
from trackrecord.analysis.report import Report
from trackrecord.analysis.subjects.model import fit_subjects
from trackrecord.analysis.subjects.terms import pool_keyphrases, subject_terms
from trackrecord.analysis.topics.lda import Problem, proportions
from trackrecord.corpus.records import Corpus, Paper, Proceedings
from trackrecord.settings import Settings, TrendSettings
from trackrecord.statistics.comparability import cells_of, data_changes
from trackrecord.statistics.shares import ALL_VENUES
from trackrecord.statistics.telling import shape_clause
from trackrecord.statistics.trends import PaperParts, find_trends
from trackrecord.work.cache import default_folder
from trackrecord.work.pool import Pool

RUNS = 20
SHUFFLES = 400
DEALT_PAPERS = 2400


def analysed(corpus: Corpus, **settings: object) -> Report:
    with Pool(cache=default_folder()) as pool:
        return analyse(corpus, Settings.model_validate(settings), pool).report


def paper() -> None:
    """ACL and EMNLP 1996–2014, to set beside Gollapalli and Li."""
    report = analysed(replace(anthology(1996, 2014), calls=()))
    between = [each for each in report.divergences if "venues" in each.kinds]
    years = [each.year_a for each in between]
    print(f"{len(report.subjects)} subjects; {report.convergences}")
    print(f"Spearman with the year: cosine {spearmanr(years, [d.cosine for d in between])[0]:.2f}")
    for venue in report.corpus.venues:
        steps = [d for d in report.divergences if "successive" in d.kinds and d.venue_a == venue]
        for name, late in (("to 2008", False), ("after 2008", True)):
            own = [(d.jsd, d.chance) for d in steps if (d.year_b > 2008) == late]
            print(f"{venue}, year on year {name}: JSD, chance = {np.mean(own, axis=0).round(3)}")
    labels = {subject.id: subject.label for subject in report.subjects}
    for each in report.proceedings:
        if each.year == 2014:
            print(each.id, [labels[subject] for subject, _ in each.top_subjects[:3]])


def flagship() -> None:
    report = analysed(anthology(2017, 2024))
    labels = {subject.id: subject.label for subject in report.subjects}
    trends = [t for s in report.subjects for t in s.trends if t.venue == ALL_VENUES]
    whole = sorted((t for t in trends if t.span == "whole"), key=lambda t: -t.change)
    for trend in (*whole[:3], *whole[-4:]):
        print(f"{labels[trend.of]}: {trend.shape.kind}, {shape_clause(trend.shape, trend.shares)}")
    for name, things in (("subjects", report.subjects), ("topics", report.topics)):
        stability = np.mean([each.stability for each in things])
        shaky = np.mean([each.shaky for each in things])
        print(f"{len(things)} {name}: stability {stability:.2f}, shaky {shaky:.0%}")
    earlier = {subject.id for subject in analysed(anthology(2017, 2023)).subjects}
    kept = len(earlier & labels.keys())
    print(f"Without an edition, {kept} of 2023's {len(earlier)} subjects keep their address")


def long() -> None:
    """The arrival of abstracts must be flagged, and make no finding."""
    report = analysed(anthology(1996, 2024))
    print([(change.venue, change.year, change.kind) for change in report.data_changes])
    tested = {(t.first_year, t.last_year) for s in report.subjects for t in s.trends}
    print(f"Spans tested: {sorted(tested)}")
    for finding in report.findings:
        print(f"{finding.headline}. {finding.sentence}")


def robotics() -> None:
    corpus = read(ROBOTICS)
    for change in data_changes(corpus, cells_of(corpus)):
        print(change.note)


def dealt(papers: list[Paper], years: list[int], random: np.random.Generator) -> Corpus:
    """The papers, each in its given year and in one of two venues at random."""
    groups: dict[tuple[str, int], list[Paper]] = {}
    for each, year in zip(papers, years, strict=True):
        venue = "AB"[random.integers(2)]
        groups.setdefault((venue, year), []).append(replace(each, venue=venue, year=year))
    return Corpus(tuple(Proceedings(*key, tuple(groups[key])) for key in sorted(groups)))


def chance() -> None:
    """Whole analyses of flagship papers whose years and venues are dealt at random."""
    everything = anthology(2017, 2024).papers
    # Topics play no part in these tests, so little is spent on them.
    cheap = {"topics": {"count": 4, "iterations": 20, "resamples": 1}}
    with_trend = with_shape = 0
    p_values: list[float] = []
    for run in range(RUNS):
        random = np.random.default_rng(run)
        papers = [
            everything[row] for row in np.sort(random.permutation(len(everything))[:DEALT_PAPERS])
        ]
        years = random.integers(2019, 2025, len(papers)).tolist()
        report = analysed(dealt(papers, years, random), seed=run, **cheap)
        with_trend += any(t.shape.kind != "steady" for s in report.subjects for t in s.trends)
        with_shape += any(each.shape.kind != "steady" for each in report.concepts)
        p_values += [each.p for each in report.divergences]
    print(
        f"Of {RUNS} runs, {with_trend} had a subject trend and {with_shape} a concept with a shape"
    )
    print(f"p < 0.05 in {np.mean(np.array(p_values) < 0.05):.1%} of {len(p_values)} divergences")

    for factor in (3, 5):  # how much likelier dialogue is in the last year than the first
        odds = np.linspace(1, factor, 6)
        for row, each in enumerate(papers):
            if "dialog" in f"{each.title} {each.abstract}".lower():
                years[row] = int(random.choice(np.arange(2019, 2025), p=odds / odds.sum()))
        report = analysed(dealt(papers, years, random), **cheap)
        trends = ((s.label, t.shape.kind) for s in report.subjects for t in s.trends)
        moved = sorted({pair for pair in trends if pair[1] != "steady"})
        print(f"With a {factor}-fold rise of dialogue planted: {moved}")


def shuffles() -> None:
    """The same question many more times: one fit of the flagship's subjects, dealt again."""
    corpus, settings = anthology(2017, 2024), Settings()
    cells = cells_of(corpus)
    terms = subject_terms(pool_keyphrases([prepared(p.papers) for p in corpus.proceedings], cells))
    count, iterations = analysed(corpus).subject_search.chosen, settings.subjects.iterations
    problem = Problem(terms.counts, count, iterations, settings.topics.relevance, settings.seed)
    fit = fit_subjects(terms, problem)
    parts, names = proportions(fit.paper_subjects), fit.names.whole
    quick, with_trend = TrendSettings(resamples=99), 0
    for run in range(SHUFFLES):
        shuffled = np.random.default_rng(run).permutation(parts)
        trends = find_trends(PaperParts(names, shuffled, cells, quick, run))
        with_trend += any(each.shape.kind != "steady" for each in trends)
    print(f"Of {SHUFFLES} shuffles, {with_trend} had a subject trend")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (paper, flagship, long, robotics, chance, shuffles)}
    for name in sys.argv[1:] or parts:
        print(f"\n== {name}")
        parts[name]()
