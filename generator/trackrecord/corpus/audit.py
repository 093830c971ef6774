"""Doubts about the papers and calls as a whole, each with its remedy."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import median

from trackrecord.corpus.pooling import MOST_VENUES
from trackrecord.corpus.records import Corpus, Paper, Proceedings, Track
from trackrecord.corpus.venue_choice import may_be_one_venue
from trackrecord.prose import some

# Whether a call matches its papers:
_FEWEST_PAPERS = 50  # fewer use too few words to judge by
_SAMPLE = 500  # papers: enough to know a share to within a few points
_IN_USE = 0.01  # a word counts as used if this share of the titles has it
# The calls of ACL, IJCAI and Interspeech fit their own papers by 0.34 to 0.58, a call from an
# unrelated field by at most 0.07, and the headings of a call's policies by at most 0.19.
_LEAST_FIT = 0.2
_STEM = re.compile(r"\b([a-zß-ÿ]{4,6})\w*")
_COMMON = frozenset({"with", "from", "that", "their", "based", "using", "other", "toward"})


def audit(corpus: Corpus) -> list[str]:
    return [*_unmatched_calls(corpus), *_missing_abstracts(corpus), *_likely_aliases(corpus)]


def thin_years(corpus: Corpus, min_papers: int) -> list[str]:
    """Warnings of missing years, and of years too small to model or far smaller than usual."""
    small = [each for each in corpus.proceedings if len(each.papers) < min_papers]
    thin, gaps = [], []
    for venue, series in _by_venue(corpus).items():
        for index, each in enumerate(series):
            around = [*series[max(0, index - 2) : index], *series[index + 1 : index + 3]]
            usual = median(len(other.papers) for other in around) if around else 0
            if len(each.papers) < usual / 3 and usual >= min_papers:
                thin.append(f"{each.name} ({len(each.papers):,} against about {usual:,.0f})")
        years = {each.year for each in series if len(each.papers) >= min_papers}
        absent = set(range(min(years, default=0), max(years, default=0)))
        absent -= {each.year for each in series}
        if len(absent) < len(years) - 1:  # otherwise it meets every other year
            gaps += [f"{venue} {year}" for year in sorted(absent)]
    warnings = []
    if thin:
        warnings.append(
            f"Thin years, with far fewer papers than those around them: {some(thin)}. "
            "See whether the export was cut short, and export the year again."
        )
    if small:
        warnings.append(
            f"Too few papers to find topics (under {min_papers}) in "
            f"{some([each.name for each in small])}. Add the rest, join venues with aliases, "
            "or leave them out with --venue and --years."
        )
    if gaps:
        warnings.append(f"No papers in {some(gaps)}. If it met then, add that year's file.")
    return warnings


def _by_venue(corpus: Corpus) -> dict[str, list[Proceedings]]:
    series = defaultdict(list)
    for each in corpus.proceedings:
        series[each.venue].append(each)
    return series


def _missing_abstracts(corpus: Corpus) -> Iterator[str]:
    lacking = []
    for each in corpus.proceedings:
        count = sum(not (paper.abstract or paper.full_text) for paper in each.papers)
        if count > len(each.papers) / 5:
            lacking.append(f"{each.name} ({count:,} of {len(each.papers):,})")
    if lacking:
        everywhere = not any(paper.abstract or paper.full_text for paper in corpus.papers)
        where = "for every paper" if everywhere else f"in {some(lacking)}"
        yield (
            f"Abstracts are missing {where}, and titles alone make weaker topics. "
            "Export again with abstracts, or name their column with columns.abstract."
        )


def venues_alike(corpus: Corpus) -> list[tuple[str, str]]:
    """Pairs of venues that may be one, with the shorter name first."""
    series, sizes = _by_venue(corpus), Counter(paper.venue for paper in corpus.papers)
    years = {venue: {each.year for each in series[venue]} for venue, _ in sizes.most_common(60)}
    return [
        (one, other) if len(one) <= len(other) else (other, one)
        for one, other in combinations(years, 2)
        if may_be_one_venue(one, other, apart=years[one].isdisjoint(years[other]))
    ]


def _likely_aliases(corpus: Corpus) -> Iterator[str]:
    if pairs := [f"“{name}” and “{alias}”" for name, alias in venues_alike(corpus)]:
        yield f"Venues that may be one: {some(pairs, 3)}. `trackrecord suggest` prints aliases."
    if len(corpus.venues) > MOST_VENUES + 1:
        yield (
            f"{len(corpus.venues):,} venues are kept apart, and only the {MOST_VENUES} largest are "
            "on the matrix of likeness. To analyse the small ones as one field, set "
            "papers.venues_apart to how many of the largest to keep apart."
        )


def _unmatched_calls(corpus: Corpus) -> Iterator[str]:
    for call in corpus.calls:
        under = (p for p in corpus.proceedings if corpus.call_for(p.venue, p.year) is call)
        papers = [paper for each in under for paper in each.papers]
        if len(papers) >= _FEWEST_PAPERS and (share := fit(call.tracks, papers)) < _LEAST_FIT:
            yield (
                f"The call of {call.venue} {call.year} hardly matches the papers: their titles "
                f"use {share:.0%} of the words of an average track. See in `trackrecord check` "
                "that it is the right call, and that its tracks were read rightly."
            )


def fit(tracks: Sequence[Track], papers: Sequence[Paper]) -> float:
    """The share of a track's words that papers use, as a mean over the tracks."""
    sample = papers[:: 1 + len(papers) // _SAMPLE]
    counts = Counter(stem for paper in sample for stem in word_stems(paper.title, *paper.keywords))
    used = {stem for stem, count in counts.items() if count >= _IN_USE * len(sample)}
    words = [stems for track in tracks if (stems := word_stems(track.name, *track.sub_tracks))]
    shares = [len(stems & used) / len(stems) for stems in words]
    return sum(shares) / len(shares) if shares else 1


def word_stems(*texts: str) -> set[str]:
    return {stem.removesuffix("s") for stem in _STEM.findall(" ".join(texts).casefold())} - _COMMON
