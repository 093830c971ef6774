"""Does fit.html, in Chromium, put a paper in the track that the build infers for it?

IJCAI's areas are hidden, and each paper's title and abstract are given to the page's own scripts.
Usage: python benchmarks/fit.py
"""

import tempfile
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

from corpora import chromium, ijcai
from playwright.sync_api import sync_playwright

from trackrecord.analyse import analyse
from trackrecord.analysis.report import Report
from trackrecord.analysis.tracks.names import name_key
from trackrecord.build import starter
from trackrecord.corpus.records import Call, Corpus, Paper
from trackrecord.render.site import OpenSite, plan_site
from trackrecord.settings import Settings
from trackrecord.work.cache import default_folder
from trackrecord.work.pool import Pool

IJCAI = ijcai()
LATEST = IJCAI.calls[-1:]
AREAS = {paper.id: name_key(paper.track) for paper in IJCAI.papers}
# Subjects and topics play no part here, so little is spent on them.
QUICK = {"subjects": {"count": 4, "iterations": 20}, "topics": {"count": 4, "iterations": 20}}

# A paper's row is its place among the neighbours, as IJCAI has too few papers to be sampled.
ASK = """async ([papers, without]) => {
    const [shared, data] = await Promise.all(["fit", "fit-model-0"].map(trackrecord.load));
    const model = await trackrecord.fitModel(data, shared);
    const conceptsOf = trackrecord.fitText.conceptReader(shared.concepts);
    return papers.map(([title, abstract, row]) => [
        model.place(model.vectorOf(title, abstract), without ? row : -1)[0]?.name ?? "",
        conceptsOf(title, abstract).filter((each) => each.on).map((each) => each.concept.page),
    ]);
}"""


def analysed(
    hidden: Collection[int],
    calls: Sequence[Call],
    keep: Callable[[Paper], bool] = lambda _: True,
    **publish: bool,
) -> Report:
    proceedings = tuple(
        replace(
            each,
            papers=tuple(
                replace(paper, track="") if each.year in hidden else paper
                for paper in filter(keep, each.papers)
            ),
        )
        for each in IJCAI.proceedings
    )
    settings = Settings.model_validate({**QUICK, "publish": publish})
    return analyse(Corpus(proceedings, tuple(calls)), settings, POOL).report


def asked(
    report: Report, papers: Sequence[Paper], without: bool = False
) -> list[tuple[str, list[str]]]:
    """The page's first track and concepts for each paper, `without` itself as a neighbour."""
    plan, rows = plan_site(report), {p.id: row for row, p in enumerate(report.corpus.papers)}
    files = OpenSite(plan, starter(POOL)).files
    with tempfile.TemporaryDirectory() as folder, BROWSER.new_page() as page:
        for path in files:
            if path == "fit.html" or path.endswith(".js"):
                Path(folder, path).parent.mkdir(exist_ok=True)
                Path(folder, path).write_bytes(files[path])
        page.goto(Path(folder, "fit.html").as_uri())
        texts = [(paper.title, paper.abstract, rows.get(paper.id, -1)) for paper in papers]
        return [(track, concepts) for track, concepts in page.evaluate(ASK, [texts, without])]


def compare(
    name: str, built: Report, papers: Sequence[Paper], answers: Sequence[tuple[str, list[str]]]
) -> None:
    firsts = {each.paper: each.track for each in built.placements if each.rank == 1}
    pairs = [(paper, track) for paper, (track, _) in zip(papers, answers, strict=True)]
    same = sum(track == firsts[paper.id] for paper, track in pairs) / len(pairs)
    latest = [(paper.id, track) for paper, track in pairs if paper.year == IJCAI.years[-1]]
    page = sum(name_key(track) == AREAS[paper] for paper, track in latest) / len(latest)
    build = sum(name_key(firsts[paper]) == AREAS[paper] for paper, _ in latest) / len(latest)
    print(f"{name}: {same:.1%} of {len(pairs)} agree with the build.", end=" ")
    print(f"Of the latest year's {len(latest)}, it is right for {page:.1%}, the build {build:.1%}.")


def measure(name: str, hidden: Collection[int], calls: Sequence[Call]) -> None:
    print(f"\n== {name}")
    built = analysed(hidden, calls)
    papers = [paper for paper in built.corpus.papers if paper.year in hidden]
    answers = asked(built, papers)
    compare("As published", built, papers, answers)
    on = {f"concepts/{each.id}.html": set(each.papers) for each in built.concepts}
    same = sum(
        set(found) == {page for page, own in on.items() if paper.id in own}
        for paper, (_, found) in zip(papers, answers, strict=True)
    )
    print(f"  The concepts are the build's for {same} of {len(papers)}.")
    compare("Left out of its neighbours", built, papers, asked(built, papers, without=True))
    unseen = papers[::5]
    ids = {paper.id for paper in unseen}
    for label, abstracts in (("", True), (", with publish.abstracts = false", False)):
        other = analysed(hidden, calls, lambda paper: paper.id not in ids, abstracts=abstracts)
        compare(f"A fifth left out of the whole build{label}", built, unseen, asked(other, unseen))


if __name__ == "__main__":
    with Pool(cache=default_folder()) as POOL, sync_playwright() as playwright:
        BROWSER = playwright.chromium.launch(executable_path=chromium())
        measure("All years inferred, under the latest call", IJCAI.years, LATEST)
        measure("The latest year inferred, the others declared", IJCAI.years[-1:], IJCAI.calls)
