"""The pages of concepts: all of them by subject, and each with its papers."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from trackrecord.analysis.concepts.records import Concept
from trackrecord.prose import counted
from trackrecord.render import addresses, figures
from trackrecord.render.catalogue import Catalogue, grouped, together
from trackrecord.render.figures import Caption, Figure
from trackrecord.render.pages.charts import share_figure
from trackrecord.render.pages.page import NavItem, Page
from trackrecord.render.pages.subjects import largest_subjects
from trackrecord.render.scripts import deflated
from trackrecord.statistics.shares import ALL_VENUES, Share, pooled_share
from trackrecord.statistics.telling import shape_clause

CONCEPTS = NavItem("Concepts", addresses.CONCEPTS)
_GLANCE = (
    ("New", ("new",)),
    ("Rising", ("rising", "recovering")),
    ("Past its peak", ("peaked",)),
    ("Fading", ("fading",)),
)
MEASURE = "Share of each year's papers with a wording in the title, or twice in the abstract"


def concept_pages(catalogue: Catalogue) -> Iterator[Page]:
    report, concepts = catalogue.report, catalogue.report.concepts
    by_subject = grouped(concepts, lambda each: each.subject)
    subjects = [*((each, each.id) for each in largest_subjects(catalogue)), (None, None)]
    told = (each for each in concepts if each.featured and each.id not in report.retold_concepts)
    by_weight = sorted(told, key=lambda each: -each.weight)
    glance = ((title, [c for c in by_weight if c.shape.kind in kinds]) for title, kinds in _GLANCE)
    context: dict[str, object] = {
        "glance": [(title, found) for title, found in glance if found],
        "groups": [(each, _nested(by_subject[key])) for each, key in subjects if key in by_subject],
        "covered": len({paper for each in concepts for paper in each.papers}),
    }
    about = "What the papers are about, counted year by year: what is new, rising and fading."
    yield Page(addresses.CONCEPTS, "concepts-index.html", "Concepts", about, context)

    narrower = grouped(concepts, lambda each: each.broader)
    for concept in concepts:
        line = together(concept.shares)
        charts = figure, by_venue = _figures(catalogue, concept, line)
        clause = shape_clause(concept.shape, line)
        about = f"A concept with {counted(len(concept.papers), 'paper')}. Its share {clause}."
        context = {
            "concept": concept,
            "figure": figure,
            "by_venue": by_venue,
            "narrower": narrower.get(concept.id, []),
        }
        path, listed = addresses.page_of(concept), partial(_listed, catalogue, concept)
        yield Page(
            path, "concept.html", concept.label, about, context, (CONCEPTS,), charts, late=listed
        )


def _nested(concepts: Sequence[Concept]) -> list[tuple[Concept, int]]:
    """Each under its broader concept, with the number of those that stand above it in the list."""
    present = {each.id for each in concepts}
    under = grouped(concepts, lambda each: each.broader if each.broader in present else None)

    def below(parent: str | None, depth: int) -> Iterator[tuple[Concept, int]]:
        for each in under.get(parent, ()):
            yield each, depth
            yield from below(each.id, depth + 1)

    return list(below(None, 0))


def _figures(
    catalogue: Catalogue, concept: Concept, line: Sequence[Share]
) -> tuple[Figure, Figure | None]:
    """The chart of all venues together, and that of each venue if there are several."""

    def behind(share: Share) -> str:
        return catalogue.papers_on(concept, share.venue, *share.years)

    def chart(name: str, title: str, shares: Sequence[Share]) -> Figure:
        caption = Caption(f"{concept.label}: {title}", MEASURE, "A band is a 95% interval.")
        make = partial(share_figure, catalogue, name, caption, shares, behind, 230)
        return figures.late_sketch(name, make) if catalogue.years[1:] else make()

    name, by_venue = chart_name(catalogue, concept), chart_name(catalogue, concept, by_venue=True)
    shares = concept.shape.line(line) if catalogue.years[1:] else concept.shares
    whole = chart(name, "share of papers", shares)
    if by_venue == name:
        return whole, None
    if not catalogue.many_venues:
        apart = [share for share in concept.shares if share.venue != ALL_VENUES]
        return whole, chart(by_venue, "venue by venue", apart)
    pooled = [pooled_share(own) for own in grouped(concept.shares, lambda s: s.venue).values()]
    bars = figures.venue_entries(catalogue, [s for s in pooled if s.papers], behind)
    measure = "Share of a venue's papers, over all its years"
    caption = Caption(f"{concept.label}: where it is commonest", measure, "")
    return whole, replace(figures.ranking(by_venue, caption, bars), filed=False) if bars else None


def chart_name(catalogue: Catalogue, concept: Concept, *, by_venue: bool = False) -> str:
    """With one year or one venue, a single chart shows the whole and the venues."""
    apart = by_venue and len(catalogue.years) > 1 and len(catalogue.venues) > 1
    return f"concept-{concept.id}{'-by-venue' if apart else ''}"


def _listed(catalogue: Catalogue, concept: Concept) -> dict[str, str]:
    """What paper-list.js lists: each paper's position, and the wording that it uses."""
    listed = [[catalogue.positions[paper] for paper in concept.papers], concept.counted_by]
    return {"listed": deflated(json.dumps(listed, separators=(",", ":")))}
