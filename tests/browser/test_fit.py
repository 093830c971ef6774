"""Where a pasted abstract belongs: the page, and its agreement with the build."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.test_access import OVERFLOW, faults_of
from tests.support.planted import prepared
from tests.support.reports import HOSTILE, hostile_report
from trackrecord.analysis.fit.glossary import glossary
from trackrecord.analysis.fit.packing import pack
from trackrecord.analysis.fit.records import CallFinder, TrackFinder
from trackrecord.analysis.fit.titles import Titles, pack_titles
from trackrecord.analysis.tracks.placing import TrackModel, fit_classifier
from trackrecord.corpus.records import Track
from trackrecord.render.pages.fit import model_data
from trackrecord.text.mentions import Mentions, passages
from trackrecord.text.tokens import words_of
from trackrecord.text.vectors import Sentences
from trackrecord.text.wording import Wording

NARROW = {"width": 320, "height": 640}
AWKWARD = (
    "Pre-trained LLMs don’t beat state-of-the-art text-to-speech: graph-based GPT-4 analyses.",
    "The geese's behaviours were modelled, as in https://example.org/kites; a constructor helps.",
    "Sky lanterns and paper lanterns of the old town, in 3 fine-tuned C++ runs on IT and RAG",
    "A rag, an LLM agent, one agent and multi task pretraining. Multi-tasks! A symmetric loss.",
)


@pytest.fixture
def page(visit, starter_site):
    return visit(f"{starter_site.as_uri()}/", "fit.html", viewport=NARROW, color_scheme="dark")


def ask(page, title, abstract=""):
    page.get_by_label("Title", exact=True).fill(title)
    page.get_by_label("Abstract").fill(abstract)
    page.get_by_role("button", name="Find where").click()


def test_an_author_is_answered_by_keyboard_and_nothing_is_sent(page, starter_report):
    paper = starter_report.corpus.papers[-1]
    first = next(p for p in starter_report.placements if (p.paper, p.rank) == (paper.id, 1))
    concepts = [each for each in starter_report.concepts if paper.id in each.papers]
    requests, address = [], page.url
    page.on("request", lambda request: requests.append(request.url.rpartition("/")[2]))
    page.get_by_label("Title", exact=True).focus()
    for text in (paper.title, paper.abstract):
        page.keyboard.insert_text(text)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text(first.track)
    expect(page.locator("#tracks li").first.locator("q").first).to_be_visible()
    expect(page.locator("#near-1 .title")).to_have_text(paper.title)
    shapes = page.locator("[data-list=concepts] .shape").all_inner_texts()
    assert sorted(shapes) == sorted(each.shape.kind for each in concepts) != []
    loaded = {name for name in requests if not name.endswith((".woff", ".woff2", ".svg"))}
    names = ("fit", "fit-model-0", "index", "papers", "papers-0", "labels-0")
    assert (loaded, page.url) == ({f"{name}.js" for name in names}, address)
    page.keyboard.press("Tab")
    expect(page.locator("#tracks h3 a").first).to_be_focused()
    assert page.evaluate(OVERFLOW) == 0
    assert faults_of(page) == []
    page.locator("#near-1 .title").click()
    page.wait_for_url("**/proceedings/*")
    expect(page.locator("li:target .title")).to_have_text(paper.title)


def test_the_answer_and_the_place_in_it_are_kept_on_back(page, starter_report):
    paper = starter_report.corpus.papers[-1]
    ask(page, paper.title, paper.abstract)
    page.locator("#tracks .held a").first.click()  # a jump within the page is a step of its own
    last = page.locator("#near-10 .title")
    last.click()
    page.wait_for_url("**/proceedings/*")
    page.go_back()
    expect(last).to_be_in_viewport()
    expect(page.locator("#near-1 .title")).to_have_text(paper.title)
    expect(page.get_by_label("Abstract")).to_have_value(paper.abstract)
    assert "?" not in page.url
    page.get_by_label("Title", exact=True).fill("Another title")
    page.keyboard.press("Tab")
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("from before your change")
    expect(page.locator("#near-1 .title")).to_have_text(paper.title)


def test_no_text_and_unknown_words_get_no_track(page):
    ask(page, " ")
    expect(page.get_by_role("status")).to_contain_text("Paste a title")
    ask(page, "神经机器翻译 constructor __proto__ - -")
    expect(page.get_by_role("status")).to_have_text("This text fits no track.")
    expect(page.locator("#fit-answer li")).to_have_count(0)
    expect(page.locator("[data-without]:visible")).to_have_count(3)


def test_terms_and_scores_are_those_of_the_model(page, starter_report):
    """With the owner's wording, and a classifier that knows only some of the tracks."""
    wording = Wording({"kite": ("sky lantern", "paper lanterns")}, ("old town",))
    papers = starter_report.corpus.papers[::25]
    titles = [*(paper.title for paper in papers), *AWKWARD]
    abstracts = [*(paper.abstract for paper in papers), *AWKWARD[::-1]]
    text = Sentences.of(prepared(titles, abstracts, wording=wording))
    tracks = starter_report.corpus.calls[-1].tracks
    classifier = fit_classifier(text, tuple(tracks[n % 3].name for n in range(text.size)))
    model = TrackModel.fit([text], [tracks], wording, classifier)
    texts = [*zip(titles, abstracts, strict=True)]
    tables = glossary([words_of(each) for each in titles + abstracts], wording)
    found = page.evaluate(
        """async ([data, glossary, texts]) => {
            const model = await trackrecord.fitModel(data, glossary);
            return texts.map(text => model.vectorOf(...text)).map(terms => [
                terms.map(each => each.term),
                Object.fromEntries(model.place(terms).map(each => [each.name, each.score])),
            ]);
        }""",
        [model_data(pack(model, 0, [model.vectors.transform(text)], [0])), vars(tables), texts],
    )
    rows = model.vectors.transform(text).tolil().rows
    for (terms, _), row in zip(found, rows, strict=True):
        assert set(terms) == {model.vectors.terms[column] for column in row}
    scores = np.array([[own.get(track.name, 0) for track in tracks] for _, own in found])
    # Rounding may change which of two equally near papers is a neighbour.
    assert np.quantile(abs(scores - model.transform(text, [0])[0].scores).max(axis=1), 0.9) < 0.02


def test_concepts_are_counted_by_the_rule_of_the_build(page):
    groups = [["LLM agent", "agent"], ["RAG"], ["multitask"], ["asymmetric"], ["pre-training"]]
    groups += [["lantern"], ["LLM"], ["behavior"], ["C++"], ["paper lantern", "lantern"]]
    texts = [[title, abstract] for title in ("", *AWKWARD) for abstract in AWKWARD]
    wordings = [each for group in groups for each in group]
    mentions = Mentions.find([passages(*zip(*texts, strict=True))], wordings)
    tally = mentions.tally([[*map(wordings.index, group)] for group in groups])
    found = page.evaluate(
        """([groups, texts]) => {
            const concepts = groups.map(wordings => ({ wordings }));
            const read = trackrecord.fitText.conceptReader(concepts);
            return texts.map(text => read(...text)).map(own => concepts.map(concept => {
                const tally = own.find(each => each.concept === concept);
                return tally ? [tally.inTitle, tally.inAbstract, +tally.on] : [0, 0, 0];
            }));
        }""",
        [groups, texts],
    )
    wanted = np.dstack([each.toarray() for each in (tally.headed, tally.in_abstract, tally.on)])
    assert found == wanted.tolist()


def test_each_call_has_its_own_answer_and_hostile_text_stays_text(visit, publish):
    report = hostile_report()
    titles = tuple(paper.title for paper in report.corpus.papers)
    ids = tuple(paper.id for paper in report.corpus.papers)
    calls = []
    for venue, track in zip(HOSTILE, report.tracks[:2], strict=False):
        given = (
            Titles((Track(track.name, HOSTILE),), [titles], [2023], [[""] * len(ids)]),
            Wording(),
        )
        calls.append(CallFinder((venue,), pack_titles(*given), ids, len(ids)))
    finder = TrackFinder(
        glossary(list(map(words_of, titles)), Wording()), tuple(calls), titles_only=True
    )
    page = visit(publish(replace(report, track_finder=finder)), "fit.html", viewport=NARROW)
    expect(page.get_by_text("by their titles alone")).to_be_visible()
    for number, track in enumerate(report.tracks[:2]):
        page.get_by_label("Venue").select_option(index=number)
        ask(page, HOSTILE[0], " ".join(HOSTILE))
        expect(page.locator("#tracks h3 a")).to_have_attribute("href", f"tracks/{track.id}.html")
    expect(page.locator("#nearest")).to_contain_text(HOSTILE[0])
    assert page.evaluate(f"[window.harmed, document.images.length, {OVERFLOW}]") == [None, 0, 0]
