"""Are papers put in the right track, and are faults planted in a call found?

IJCAI publishes each paper's area, so that is hidden and used as the answer.
Usage: python benchmarks/tracks.py [placing] [pervasive] [planted] [deleted] [mapped] [MODEL]
MODEL is a sentence model. Reports quote the accuracy of Xenova/all-MiniLM-L6-v2.
"""

import re
import sys
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from corpora import anthology, ijcai

from trackrecord.analyse import analyse
from trackrecord.analysis.report import Report
from trackrecord.analysis.review.records import Suggestion
from trackrecord.analysis.tracks.accuracy import BENCHMARK, BENCHMARK_WITH_MODEL, Score
from trackrecord.analysis.tracks.lines import all_lines
from trackrecord.analysis.tracks.names import name_key
from trackrecord.analysis.tracks.placing import TrackModel
from trackrecord.corpus.records import Call, Corpus, Track
from trackrecord.meaning import embedded
from trackrecord.settings import Settings
from trackrecord.text.embedding import Phrases, paper_text
from trackrecord.text.prepare import Texts, prepare
from trackrecord.text.sentence_model import find_model
from trackrecord.text.vectors import Sentences
from trackrecord.text.wording import Wording
from trackrecord.work.cache import default_folder
from trackrecord.work.pool import Pool

IJCAI = ijcai()
TRUTH = {paper.id: paper for paper in IJCAI.papers}
# Subjects play no part here, so little is spent on them.
SETTINGS = Settings.model_validate({"subjects": {"count": 4, "iterations": 20}})
LARGE = 30  # papers
TOO_BROAD = ("Machine Learning", "Multidisciplinary")  # these have no wording of their own


def analysed(years: Collection[int], hidden: Collection[int], calls: Sequence[Call]) -> Report:
    kept = tuple(
        replace(each, papers=tuple(replace(paper, track="") for paper in each.papers))
        if each.year in hidden
        else each
        for each in IJCAI.proceedings
        if each.year in years
    )
    return analyse(Corpus(kept, tuple(calls)), SETTINGS, POOL, model=MODEL).report


def call_of(year: int) -> Call:
    return next(call for call in IJCAI.calls if call.year == year)


def scores(choices: dict[str, list[str]], year: int) -> str:
    truth = {key: name_key(paper.track) for key, paper in TRUTH.items() if paper.year == year}
    found = {key: [*map(name_key, choices.get(key, [])), ""] for key in truth}
    top = [sum(truth[key] in found[key][:n] for key in truth) / len(truth) for n in (1, 2)]
    sizes = Counter(truth.values())
    sizes.subtract(each[0] for each in found.values())
    error = sum(map(abs, sizes.values())) / 2 / len(truth)
    return f"top-1 {top[0]:.3f}, top-2 {top[1]:.3f}, error in shares {error:.3f}"


def placed(report: Report) -> dict[str, list[str]]:
    choices: dict[str, list[str]] = {}
    for each in report.placements:
        choices.setdefault(each.paper, []).append(each.track)
    return choices


def through_topics(report: Report) -> dict[str, list[str]]:
    """The route of Liu et al.: a paper goes to the best tracks of its largest topic."""
    return {
        member.paper: [match.track for match in report.matches if match.topic == topic.id]
        for topic in report.topics
        for member in topic.members
    }


def placing() -> None:
    """Fails if the accuracy that reports quote is not the one found."""
    together = analysed(IJCAI.years, IJCAI.years, IJCAI.calls)
    for year in IJCAI.years:
        alone = analysed([year], [year], [call_of(year)])
        print(f"{year}, from the call:    {scores(placed(alone), year)}")
        print(f"{year}, through topics:   {scores(through_topics(alone), year)}")
        print(f"{year}, among four years: {scores(placed(together), year)}")
        taught = analysed(IJCAI.years, [year], IJCAI.calls)
        print(f"{year}, others declared:  {scores(placed(taught), year)}")
        if taught.accuracy and (own := taught.accuracy.own):
            print(f"{year}, as that report estimates it: top-1 {own.share.value:.3f}")
    ranked = [
        (name_key(TRUTH[key].track), [*map(name_key, own)]) for key, own in placed(together).items()
    ]
    right = (sum(truth in own[:n] for truth, own in ranked) for n in (1, 2))
    quoted = BENCHMARK_WITH_MODEL if MODEL else BENCHMARK
    found = Score(len(ranked), *right)
    print(f"Among four years: {found}")
    if not found.agrees_with(quoted):
        sys.exit(f"Reports quote {quoted}: correct it in analysis/tracks/accuracy.py.")


def first_tracks(corpus: Corpus) -> dict[str, str]:
    """Under its one call, without the rest of the analysis."""
    tracks, wording = corpus.calls[0].tracks, Wording()
    prepared = (prepare(Texts.of(p, wording, SETTINGS.subjects)) for p in corpus.proceedings)
    texts, years = [*map(Sentences.of, prepared)], [each.year for each in corpus.proceedings]
    lines = None
    if MODEL:
        for at, each in enumerate(corpus.proceedings):
            own = [paper_text(paper.title, paper.abstract) for paper in each.papers]
            texts[at] = replace(texts[at], meaning=embedded(MODEL, own, POOL))
        own = sorted(all_lines(tracks))
        lines = Phrases(tuple(own), embedded(MODEL, own, POOL))
    model = TrackModel.fit(texts, [tracks], wording, years=years, lines=lines)
    rows = (row for text in texts for row in model.transform(text, [0])[0].scores)
    return {
        paper.id: tracks[row.argmax()].name if row.any() else ""
        for paper, row in zip(corpus.papers, rows, strict=True)
    }


def pervasive() -> None:
    """A track named for what half of the latest papers mention: planted, and then real."""
    aside = " We use large language models (LLMs), and prompt an LLM."
    *earlier, last = (
        replace(p, papers=tuple(replace(x, track="") for x in p.papers)) for p in IJCAI.proceedings
    )
    papers = (replace(x, abstract=x.abstract + aside * (n % 2)) for n, x in enumerate(last.papers))
    track = Track("Large Language Models", ("prompting", "scaling", "fine-tuning"))
    call = replace(call_of(last.year), tracks=(*call_of(last.year).tracks, track))
    corpus = Corpus((*earlier, replace(last, papers=tuple(papers))), (call,))
    choices = placed(analyse(corpus, SETTINGS, POOL, model=MODEL).report)
    taken = sum(choices[paper.id][0] == track.name for paper in last.papers) / len(last.papers)
    print(f"IJCAI {last.year}: it takes {taken:.1%}; {scores(choices, last.year)}")

    corpus = anthology(2017, 2024)
    firsts = first_tracks(corpus)
    latest = [paper for paper in corpus.papers if paper.year == 2024]
    using = [p for p in latest if re.search("(?i)large language model|LLM", p.title + p.abstract)]
    translating = [paper for paper in using if "translat" in paper.title.lower()]
    for name, own in (("all", latest), ("on translating with LLMs", translating)):
        sizes = Counter(firsts[paper.id] for paper in own)
        print(f"ACL and EMNLP 2024, {name}, {len(own)} papers: {sizes.most_common(8)}")


def suggested(kind: str, years: Sequence[int], tracks: Sequence[Track]) -> list[Suggestion]:
    report = analysed(years, years, [Call("IJCAI", years[-1], tuple(tracks))])
    return [each for each in report.reviews[0].suggestions if each.kind == kind]


def rank_of_deleted(track: Track, years: Sequence[int]) -> int | None:
    """The first gap of whose latest papers a third or more were published under the track."""
    others = [each for each in call_of(years[-1]).tracks if each != track]
    for rank, gap in enumerate(suggested("gap", years, others), 1):
        areas = [TRUTH[key].track for key in gap.papers if TRUTH[key].year == years[-1]]
        if areas and 3 * areas.count(track.name) >= len(areas):
            return rank
    return None


def planted() -> None:
    tracks = call_of(2023).tracks
    for years in ([2023], IJCAI.years):
        print(f"With the papers of {years}:")
        for track in tracks:
            if track.name.startswith(("Natural Language", "Computer Vision", "Game Theory")):
                print(f"  without {track.name}: gap number {rank_of_deleted(track, years)}")
        for line in ("Punched card tabulation", "Medieval falconry", "Quantum basket weaving"):
            first = replace(tracks[0], sub_tracks=(*tracks[0].sub_tracks, line))
            drops = [each.terms[0] for each in suggested("drop", years, [first, *tracks[1:]])]
            print(f"  {line}: drop number {drops.index(line) + 1 if line in drops else None}")
        on_top = 0
        for track in tracks:
            twice = [*tracks, replace(track, name="Further Studies")]
            tops = [{each.track, each.other} for each in suggested("overlap", years, twice)[:1]]
            on_top += tops == [{track.name, "Further Studies"}]
        print(f"  entered twice, {on_top} of {len(tracks)} tracks are the top overlap")


def deleted() -> None:
    """The same as for three tracks of 2023, for every large track of every year."""
    ranks = {}
    for year in IJCAI.years:
        sizes = Counter(paper.track for paper in TRUTH.values() if paper.year == year)
        for track in call_of(year).tracks:
            if sizes[track.name] >= LARGE and not track.name.startswith(TOO_BROAD):
                years = [each for each in IJCAI.years if each <= year]
                ranks[year, track.name] = rank_of_deleted(track, years)
    missed = {key: rank for key, rank in ranks.items() if not rank or rank > 3}
    print(f"{len(ranks) - len(missed)} of {len(ranks)} are among the top three gaps. Not: {missed}")


def mapped() -> None:
    """How many of a paper's ten nearest on the map were published in its track."""
    for year in IJCAI.years:
        drawn = analysed([year], [year], [call_of(year)]).paper_map
        points, tracks = drawn.layout.points, np.array([TRUTH[key].track for key in drawn.papers])
        nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort(axis=1)[:, 1:11]
        print(f"{year}: {(tracks[nearest] == tracks[:, None]).mean():.1%}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (placing, pervasive, planted, deleted, mapped)}
    MODEL = next((find_model(each, Path(), print) for each in sys.argv[1:] if "/" in each), None)
    with Pool(cache=default_folder()) as POOL:
        for name in [each for each in sys.argv[1:] if "/" not in each] or parts:
            print(f"\n== {name}")
            parts[name]()
