"""The pages of topics, and of each venue's lineage."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.analysis.topics.records import Topic
from trackrecord.analysis.weighted import WORDS_SHOWN
from trackrecord.prose import counted, span
from trackrecord.render import addresses, figures, wording
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.drawing.clouds import TOPIC_WORDS
from trackrecord.render.figures import Caption, Figure
from trackrecord.render.lines import lines_of, with_twins
from trackrecord.render.pages.charts import LINEAGE_READING
from trackrecord.render.pages.page import NavItem, Page

TOPICS = NavItem("Topics", addresses.TOPICS)


def topic_pages(catalogue: Catalogue) -> Iterator[Page]:
    about = "What each year's papers were about, and where each topic came from."
    lines = partial(_index_context, catalogue)
    yield Page(addresses.TOPICS, "topics-index.html", "Topics", about, late=lines)
    for venue in filter(catalogue.modelled, catalogue.venues):
        yield _lineage_page(catalogue, venue)
        for proceedings in catalogue.modelled(venue):
            yield from _pages_of(catalogue, proceedings)


def _pages_of(catalogue: Catalogue, proceedings: ProceedingsProfile) -> Iterator[Page]:
    name = f"{proceedings.venue} {proceedings.year}"
    trail = TOPICS, NavItem(name, addresses.page_of(proceedings))
    topics = [catalogue.topics[each] for each in proceedings.topics]
    clouds = figures.word_clouds(name, (topic.words[:TOPIC_WORDS] for topic in topics))
    for position, topic in enumerate(topics):
        path, title = addresses.page_of(topic), wording.heading(topic.label)
        about = f"A topic of {name}: {', '.join(word.text for word in topic.words[:8])}."
        # A chart for owners to embed, and for themes. The default page has a list instead.
        chart, line = f"topic-{topic.id}", catalogue.line_of(topic)
        along = partial(_along, catalogue, chart, topic, line)
        history = figures.late_sketch(chart, along) if line[1:] else None
        context = {
            "topic": topic,
            "proceedings": proceedings,
            "position": position,
            "words": topic.words[:WORDS_SHOWN],
            "clouds": clouds,
            "history": history,
        }
        yield Page(path, "topic.html", title, about, context, trail, [history], clouds=clouds)


def _index_context(catalogue: Catalogue) -> dict[str, object]:
    """A line seen only in thin years is no story. The pages of those years list its topics."""
    years = (each for v in catalogue.venues for each in catalogue.whole(catalogue.modelled(v)))
    whole = {topic for proceedings in years for topic in proceedings.topics}
    every = lines_of(catalogue, catalogue.report.topics)
    lines = [line for line in every if any(topic.id in whole for topic in line.topics)]
    return {
        "stories": with_twins([line for line in lines if line.current]),
        "past": [line for line in lines if not line.current],
    }


def _lineage_page(catalogue: Catalogue, venue: str) -> Page:
    modelled = catalogue.modelled(venue)
    topics = [catalogue.topics[topic] for each in modelled for topic in each.topics]
    years = span(each.year for each in modelled)
    caption = Caption(
        f"How the topics of {venue} began, branched, merged and ended",
        f"{counted(len(topics), 'topic')}, {years}. A row has its last name at its end, "
        "and earlier ones above it where they fit.",
        LINEAGE_READING,
    )
    name = f"lineage-{catalogue.venue_slugs[venue]}"
    figure = figures.lineage_of(catalogue, name, caption, topics, named=False)
    path, title = catalogue.lineage_address(venue), f"The lineage of {venue}"
    about = f"The topics of {venue}, {years}, on one picture."
    context = {"venue": venue, "figure": figure, "modelled": modelled}
    return Page(path, "lineage.html", title, about, context, (TOPICS,), [figure])


def _along(catalogue: Catalogue, name: str, topic: Topic, topics: list[Topic]) -> Figure:
    chart = figures.share_chart(catalogue, [each.share for each in topics])
    points = tuple(
        replace(point, hollow=point.hollow or each.shaky, ringed=each is topic)
        for point, each in zip(chart.lines[0].points, topics, strict=True)
    )
    caption = Caption(
        f"Its share along its lineage, {span(each.year for each in topics)}",
        f"{wording.heading(topic.label)} ({topic.year}) and the topics on its line: "
        f"share of the text at {topic.venue}",
        "The ringed dot is this topic, the band a 95% interval, and a hollow dot less certain. "
        "Each year has its own model, so a step can be a topic dividing or merging, and the "
        "topics at the two ends can be about different things.",
    )
    chart = replace(chart, lines=(replace(chart.lines[0], points=points),))
    return figures.sketch(name, caption, chart, figures.topic_sheet(catalogue, topics), 210)
