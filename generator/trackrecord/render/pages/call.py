"""The review of each call, with next year's draft."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from trackrecord.analysis.review.records import Part, Review, Suggestion
from trackrecord.analysis.slugs import slugs
from trackrecord.corpus.calls.writing import call_markdown
from trackrecord.corpus.records import Paper, Track
from trackrecord.prose import listed
from trackrecord.render import addresses, wording
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.figures import Caption, Figure
from trackrecord.render.pages.charts import BAND, share_figure
from trackrecord.render.pages.page import NavItem, Page
from trackrecord.render.search import PaperList
from trackrecord.statistics.shares import Share

CALL = NavItem("Next call", addresses.CALL)
_ABOUT = "The call for papers set against the papers, and a draft of the next."
_EXAMPLES = 3
_OF_A_TRACK = ("split", "oversized", "undersized")
_MEASURES = {
    **dict.fromkeys(("gap", "add", "drop"), "Papers on this"),
    "overlap": "Papers that fit both",
    **dict.fromkeys(_OF_A_TRACK, "Papers in this track"),
}


@dataclass(frozen=True)
class SuggestionEvidence:
    """A suggestion with its chart, the address of its papers, and a few of them to show."""

    suggestion: Suggestion
    figure: Figure | None = None
    address: str = ""
    examples: Sequence[Paper] = ()


def call_pages(catalogue: Catalogue) -> Iterator[Page]:
    """One call is reviewed at call/ itself. Several get a page each, and a list there."""
    reviews = catalogue.report.reviews
    if reviews[1:]:
        context = {"reviews": [(each, review_address(catalogue, each)) for each in reviews]}
        yield Page(addresses.CALL, "calls-index.html", "The calls, reviewed", _ABOUT, context)
    for review in reviews:
        yield _review_page(catalogue, review)


def _review_page(catalogue: Catalogue, review: Review) -> Page:
    report, several = catalogue.report, len(catalogue.report.reviews) > 1
    title = "A proposed call" if review.origin == "proposed" else "The call, reviewed"
    title += f": {listed(review.venues)}" if several else ""
    suffix = f"-{catalogue.venue_slugs[review.venues[0]]}" if several else ""
    lists = [PaperList(s.id + suffix, _title(s), s.papers) for s in review.every_suggestion]
    cases = list(map(partial(_evidence, catalogue), review.every_suggestion, lists))
    divisions = _divisions(review, suffix)
    lists = [each for each in lists if each.papers]
    lists += [papers for parts in divisions.values() for _, papers in parts]
    context = {
        "review": review,
        "cases": {kind: [c for c in cases if c.suggestion.kind == kind] for kind in _MEASURES},
        "divisions": divisions,
        "concepts": {each.label.casefold(): each for each in report.concepts},
        "download": _draft_address(catalogue, review),
        "call_changes": [each for each in report.call_changes if each.venue in review.venues],
    }
    path, trail = review_address(catalogue, review), (CALL,) if several else ()
    return Page(path, "call.html", title, _ABOUT, context, trail, [c.figure for c in cases], lists)


def drafts(catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    """The path and text of each draft. It keeps the lines that are only proposed for dropping."""
    for review in catalogue.report.reviews:
        tracks, proposals = [], dict[tuple[str, str], bool]()
        for track in (each for each in review.draft if each.change != "removed"):
            lines = [line for line in track.lines if line.proposed or line.change != "removed"]
            texts = tuple(line.text for line in lines)
            tracks.append(Track(track.name, texts, track.description, track.number))
            proposals |= {(track.name, ""): True} if track.proposed else {}
            proposals |= {(track.name, e.text): e.change == "added" for e in lines if e.proposed}
        title = f"Call for papers, {review.next_year}"
        yield _draft_address(catalogue, review), call_markdown(title, tracks, proposals=proposals)


def review_address(catalogue: Catalogue, review: Review) -> str:
    if len(catalogue.report.reviews) == 1:
        return addresses.CALL
    return addresses.review(catalogue.venue_slugs[review.venues[0]])


def _draft_address(catalogue: Catalogue, review: Review) -> str:
    """Named so that, put into tracks/, it is next year's call."""
    everyone = len(review.venues) == len(catalogue.venues)
    stem = "call" if everyone else catalogue.venue_slugs[review.venues[0]]
    return addresses.draft(stem, review.next_year)


def _divisions(review: Review, suffix: str) -> dict[str, list[tuple[Part, PaperList]]]:
    """For each track that was divided, its parts with the lists of their papers."""
    divided = {each.track: each.parts for each in review.suggestions if each.kind == "split"}
    divided |= {each.track: each.parts for each in review.unsplit}
    return {
        track: [
            (p, PaperList(f"part-{n}-{slug}{suffix}", f"{track}, the part on {p.name}", p.papers))
            for n, p in enumerate(divided[track], 1)
        ]
        for track, slug in slugs(divided).items()
    }


def _subject(suggestion: Suggestion) -> str:
    if suggestion.kind == "overlap":
        return f"{suggestion.track}, and {suggestion.other}"
    return suggestion.track if suggestion.kind in _OF_A_TRACK else suggestion.wording


def _title(suggestion: Suggestion) -> str:
    return f"{_MEASURES[suggestion.kind]}: {_subject(suggestion)}"


def _evidence(catalogue: Catalogue, case: Suggestion, papers: PaperList) -> SuggestionEvidence:
    if not case.papers:
        return SuggestionEvidence(case)

    def behind(share: Share) -> str:
        return addresses.in_year(papers.address, share.year) if share.papers else ""

    figure = None
    if case.shares[1:]:
        title = f"{_MEASURES[case.kind]}, as a share of all"
        caption = Caption(title, wording.heading(_subject(case)), BAND)
        figure = share_figure(catalogue, papers.name, caption, case.shares, behind, 130)
    examples = [catalogue.papers[paper] for paper in case.papers[:_EXAMPLES]]
    return SuggestionEvidence(case, figure, papers.address, examples)
