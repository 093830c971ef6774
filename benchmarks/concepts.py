"""Are the concepts the field's, do they count rightly, and do their shapes hold up?

Usage: python benchmarks/concepts.py [PART...], where a part is one of the functions in PARTS
"""

import csv
import re
import runpy
import sys
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from corpora import CORPORA, ROBOTICS, anthology, ijcai, read
from scipy.sparse import csr_array
from trends import analysed, dealt

from trackrecord.analysis.concepts.discovery import discover
from trackrecord.analysis.concepts.families import Families
from trackrecord.analysis.concepts.hierarchy import broader
from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.concepts.rules import count
from trackrecord.analysis.report import Report
from trackrecord.corpus.records import Paper
from trackrecord.statistics.comparability import cells_of
from trackrecord.statistics.table import PaperTable
from trackrecord.text.mentions import counted_text, passages
from trackrecord.text.tokens import spelling

SOURCES = {
    "flagship": lambda: anthology(2017, 2024),
    "IJCAI": ijcai,
    "AISTATS": lambda: read(CORPORA / "aistats.csv"),
    "ICRA and IROS": lambda: read(ROBOTICS),
}
LABELLED = {"corl": "en", "dh": "en", "dhd-de": "de"}  # "dh" was not used in tuning
WATCHED = (
    *("large language model", "contrastive learning", "pre-trained language model"),
    *("reinforcement learning", "agent", "retrieval-augmented generation"),
)
SHUFFLES, PLANTINGS, PLANTED_AMONG = 200, 10, 2400
PLANTED = {  # the phrase, the shapes that count as finding it, and its share in each year
    "rise": ("zeppelin routing", {"rising", "new"}, (0.02, 0.032, 0.044, 0.056, 0.068, 0.08)),
    "hump": ("lantern folding", {"peaked"}, (0.02, 0.04, 0.08, 0.06, 0.04, 0.02)),
}


@cache
def report(name: str) -> Report:
    return analysed(SOURCES[name]())


def uses_name(concept: Concept, papers: Sequence[Paper]) -> float:
    """The part of papers with its name or an acronym, by a pattern and not the product's code."""
    name = re.sub(r"(?:y|us|ix|is)$", "", re.sub(r"\W", "", concept.wordings[0]))
    acronyms = [each for each in concept.wordings if sum(map(str.isupper, each)) > 1]
    spelt = re.compile(r"\W*".join(name), re.IGNORECASE)
    texts = [f"{paper.title} {paper.abstract}" for paper in papers]
    return np.mean([bool(spelt.search(t)) or any(a in t for a in acronyms) for t in texts])


def reports() -> None:
    for name in SOURCES:
        found = report(name)
        papers = {paper.id: paper for paper in found.corpus.papers}
        covered, by_phrases = (
            len({paper for each in concepts for paper in each.papers}) / len(papers)
            for concepts in (
                found.concepts,
                [c for c in found.concepts if " " in c.label or not c.wordings[0].islower()],
            )
        )
        named = [uses_name(each, [papers[p] for p in each.papers]) for each in found.concepts]
        print(
            f"{name}: {len(found.concepts)} concepts on {covered:.0%} of papers ({by_phrases:.0%} "
            f"without lone words); the name is used by a median {np.median(named):.0%} "
            f"(mean {np.mean(named):.0%})"
        )
        print("  " + "; ".join(each.label for each in found.concepts[:40]))
        for each in found.findings:
            print(f"  {each.headline}. {each.sentence}")


def keywords() -> None:
    """Concepts found without the authors' keywords, scored against them by the corpora's script."""
    scorer = runpy.run_path(str(CORPORA.parent / "score_concepts.py"))
    for name, language in LABELLED.items():
        rows = scorer["rows"](CORPORA / "labelled" / f"{name}.csv.gz")
        texts = [passages([row["title"] for row in rows], [row["abstract"] for row in rows])]
        years = np.array([int(row["year"]) for row in rows])
        counted = count(discover(texts, (), years == years.max(), language), texts)
        with TemporaryDirectory() as site:
            Path(site, "data").mkdir()
            pd.DataFrame(
                {
                    "label": [rule.name for rule in counted.rules],
                    "wordings": ["; ".join(rule.wordings) for rule in counted.rules],
                    "papers": counted.tally.on.sum(axis=0),
                }
            ).to_csv(Path(site, "data", "concepts.csv"))
            found, real, missed = scorer["score"](rows, site)
        print(f"{name}: found {found} of 50, and {real:.2f} are real. Missed: {'; '.join(missed)}")


def sampled() -> None:
    """Concepts are sought in 40,000 papers at most. What is lost if only a third are read?"""
    papers = anthology(2017, 2024).papers
    text, latest = passages(*counted_text(papers)), np.array([p.year == 2024 for p in papers])
    read = np.random.default_rng(0).permutation(len(papers)) < len(papers) // 3
    whole = count(discover([text], (), latest, "en"), [text]).rules
    third = discover([text.among(read)], (), latest[read], "en")
    found = {spelling(wording) for rule in third for wording in rule.wordings}
    kept = [not found.isdisjoint(map(spelling, rule.wordings)) for rule in whole]
    print(f"Still found: {sum(kept[:100])} of the largest 100, and {sum(kept)} of all {len(kept)}")


def histories() -> None:
    for wording in WATCHED:
        concept = next(c for c in report("flagship").concepts if c.wordings[0] == wording)
        line = [round(100 * share.value, 1) for share in concept.shares if not share.venue]
        print(f"{concept.label} {concept.wordings[1:]}: {line}, {concept.shape.kind}")


def areas() -> None:
    """Each sub-area of 30 papers or more has its best F1 among some groups, and those a mean."""
    found, chosen = report("IJCAI"), defaultdict(set)
    known = {paper.id for paper in found.corpus.papers}
    with (CORPORA / "ijcai-more.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            for area in filter(None, row["sub_areas"].split("; ")):
                chosen[area] |= {row["id"]} & known
    large = [papers for papers in chosen.values() if len(papers) >= 30]

    def score(groups: Sequence[Collection[str]]) -> str:
        best = [max(2 * len(a.intersection(g)) / (len(a) + len(g)) for g in groups) for a in large]
        return f"{np.mean(best):.3f} with {len(groups)}"

    concepts = [each.papers for each in found.concepts]
    subjects = [[member.paper for member in each.members] for each in found.subjects]
    print(
        f"{len(large)} sub-areas. Concepts: {score(concepts[:120])}, {score(concepts)}, "
        f"{score(concepts[: len(subjects)])}. Subjects: {score(subjects)}"
    )


def shuffles() -> None:
    """Papers are dealt among a report's proceedings at random. No count depends on where one is."""
    for name in SOURCES:
        found = report(name)
        row_of = {paper.id: row for row, paper in enumerate(found.corpus.papers)}
        pairs = [(row_of[p], n) for n, each in enumerate(found.concepts) for p in each.papers]
        size = len(row_of), len(found.concepts)
        on = csr_array((np.ones(len(pairs)), tuple(np.array(pairs).T)), shape=size)
        cells, rate = cells_of(found.corpus), found.settings.trends.false_discovery_rate
        parents = broader([each.wordings for each in found.concepts])
        families, shaped, stepped = Families(on.sum(axis=0), parents, (), rate), 0, 0
        for run in range(SHUFFLES):
            shuffled = PaperTable.of(on[np.random.default_rng(run).permutation(len(row_of))], cells)
            shaped += any(
                each.kind != "steady" for each in shuffled.shapes(rate, families.q_values)
            )
            stepped += any(shuffled.latest_changes(rate))
        print(
            f"{name}: of {SHUFFLES} shuffles, {shaped} have a shape and {stepped} a latest change"
        )


def planted() -> None:
    """Whole analyses of flagship papers dealt among six years, some with a phrase added.

    It is added to the abstract too: a phrase that only titles have is not taken for a theme.
    """
    everything, hits = anthology(2017, 2024).papers, dict.fromkeys(PLANTED, 0)
    cheap = {"topics": {"count": 4, "iterations": 20, "resamples": 1}}
    for run in range(PLANTINGS):
        random = np.random.default_rng(run)
        papers = [everything[row] for row in random.permutation(len(everything))[:PLANTED_AMONG]]
        steps = random.integers(6, size=len(papers))
        for phrase, _, shares in PLANTED.values():
            for row in np.flatnonzero(random.random(len(papers)) < np.array(shares)[steps]):
                title, abstract = papers[row].title, f"{papers[row].abstract} We use {phrase}."
                papers[row] = replace(
                    papers[row], title=f"{title} with {phrase}", abstract=abstract
                )
        found = analysed(dealt(papers, (2019 + steps).tolist(), random), **cheap)
        shapes = {each.wordings[0].lower(): each.shape.kind for each in found.concepts}
        for kind, (phrase, wanted, _) in PLANTED.items():
            hits[kind] += shapes.get(phrase) in wanted
        print({phrase: shapes.get(phrase) for phrase, _, _ in PLANTED.values()})
    print(f"Found, of {PLANTINGS}: {hits}")


PARTS = keywords, sampled, reports, histories, areas, shuffles, planted

if __name__ == "__main__":
    parts = {part.__name__: part for part in PARTS}
    for name in sys.argv[1:] or parts:
        parts[name]()
