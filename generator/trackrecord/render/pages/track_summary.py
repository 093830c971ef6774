"""The paragraph that sums up a track: its size, its change, what it is about and what is new.

It tests nothing: every change that it tells is one that the track's records hold.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.tracks.records import TrackConcept, TrackProfile, TrackSize
from trackrecord.prose import counted, listed, percent, span
from trackrecord.render import addresses
from trackrecord.render.catalogue import Catalogue, overall, together
from trackrecord.render.pages.track_contents import (
    ConceptRow,
    Contents,
    concept_row,
    contents_of,
    declared_part,
    latest_size,
)
from trackrecord.render.search import PaperList
from trackrecord.statistics.shapes import LatestChange
from trackrecord.statistics.shares import ALL_VENUES, Share, pooled_share
from trackrecord.statistics.telling import shape_clause
from trackrecord.text.tokens import spelling, words_of

# Chosen by reading the tracks of ACL and EMNLP.
_ENOUGH_PAPERS = 30  # to say what a track is about. With fewer, earlier years are added,
_MOST_YEARS = 3  # up to this many in all.
_LEAST_PAPERS = 3  # on a concept, for it to be named
_ABOUT = 4  # concepts
_NEW = 2  # of each kind of news


@dataclass(frozen=True)
class Phrase:
    """Plain text, with the address of the page or the papers that it stands for, if any."""

    text: str
    address: str = ""


@dataclass(frozen=True)
class TrackSummary:
    phrases: tuple[Phrase, ...] = ()
    lists: tuple[PaperList, ...] = ()  # that its addresses lead to, and a site must publish

    @property
    def text(self) -> str:
        return "".join(phrase.text for phrase in self.phrases)


Sentence = list[Phrase | str]


def track_summary(
    catalogue: Catalogue, track: TrackProfile, contents: Contents | None = None
) -> TrackSummary:
    """As of the last whole year that has the track. It is empty if no proceedings has it."""
    if not (size := latest_size(catalogue, track)):
        return TrackSummary()
    sentences = [_size(catalogue, track, size.share), *_change(catalogue, track, size)]
    rows: list[ConceptRow] = []
    if size.share.papers:
        years = _recent_years(track, size.share.year)
        contents = contents or contents_of(catalogue, track, size.share.year)
        news, rows = _news(catalogue, track, size.share.year, contents)
        if about := _characteristic(catalogue, track, years, rows):
            start = f"Its papers of {span(years)} stand out for work on "
            sentences.append([start, *_concepts(about, years), "."])
        sentences, rows = sentences + news, about + rows
    sentences.append([_source(catalogue, track, size)])
    parts = [part for sentence in sentences for part in (" ", *sentence) if part][1:]
    return TrackSummary(
        tuple(Phrase(part) if isinstance(part, str) else part for part in parts),
        tuple(row.papers for row in rows),
    )


def _size(catalogue: Catalogue, track: TrackProfile, share: Share) -> Sentence:
    venues = [s.venue for s in track.shares if s.year == share.year and s.venue != ALL_VENUES]
    where = listed(venues) if len(venues) <= 3 else f"{len(venues)} venues"
    start = f"In {share.year}, {track.name} had "
    if not share.papers:
        return [f"{start}none of the {counted(share.total, 'paper')} at {where}."]
    papers = f"{counted(share.papers)} of the {counted(share.total, 'paper')}"
    return [
        start,
        Phrase(papers, catalogue.papers_behind(share, track=track.id)),
        f" at {where} ({percent(share.value)}){_rank(catalogue, share)}.",
    ]


def _rank(catalogue: Catalogue, share: Share) -> str:
    """Among the tracks of that year, unless they are not all shares of the same papers."""
    sizes = (size.share for track in catalogue.report.tracks for size in track.sizes)
    peers = [each for each in sizes if each.year == share.year and each.venue == share.venue]
    if len(peers) < 2 or any(peer.total != share.total for peer in peers):
        return ""
    place = 1 + sum(peer.value > share.value for peer in peers)
    equals = sum(peer.value == share.value for peer in peers)
    ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    rank = "largest" if place == 1 else f"{place}{ending} largest"
    if place > 1 and place + equals > len(peers):
        rank = "smallest"
    return f", which made it the {'joint ' if equals > 1 else ''}{rank} of {len(peers)} tracks"


def _change(catalogue: Catalogue, track: TrackProfile, size: TrackSize) -> Iterator[Sentence]:
    whole, step = overall(track.trends), overall(track.trends, "latest")
    if whole and whole.shape.years:
        yield [f"Its share of papers {shape_clause(whole.shape, whole.shares)}."]
        last = whole.shape.years[-1]
        if any(last < change.year <= size.share.year for change in track.breaks):
            yield [f"Its size after {last} cannot be compared with those figures."]
    elif any(each.year < size.share.year for each in track.shares):
        why = ", as the tracks or the data changed" if track.breaks else ""
        yield [f"It has too few comparable years to show a change{why}."]
    elif catalogue.years[0] < size.share.year:
        yield ["No earlier year in this report has a track of that name."]
    told = whole and step and whole.shape.years[-2:] == step.shape.years
    if step and step.verdict != "steady" and not told:
        yield [f"Most recently it {shape_clause(step.shape, step.shares)}."]


def _source(catalogue: Catalogue, track: TrackProfile, size: TrackSize) -> str:
    """How the papers came to be in the track, in every year whose size is quoted."""
    year, whole = size.share.year, overall(track.trends)
    if track.proposed:
        return "The track is proposed by this report, and its papers are inferred from their text."
    quoted = whole.shape.quoted(whole.shares) if whole else []
    years = {year, *(each for share in quoted for each in share.years)}
    declared = declared_part(catalogue, track, years)
    if declared == 1:
        return "These counts go by the track that each paper declares."
    if declared == 0:
        return "These counts are estimates: each paper's track is inferred from its text."
    return (
        f"Of the papers counted in it, {percent(declared)} declare the track, and for the rest "
        "it is inferred from their text."
    )


def _recent_years(track: TrackProfile, year: int) -> list[int]:
    years, papers = list[int](), 0
    for share in reversed(together(track.shares)):
        if year - _MOST_YEARS < share.year <= year and share.papers and papers < _ENOUGH_PAPERS:
            years.insert(0, share.year)
            papers += share.papers
    return years


def _characteristic(
    catalogue: Catalogue, track: TrackProfile, years: Sequence[int], news: Sequence[ConceptRow]
) -> list[ConceptRow]:
    """The concepts that are both common in the track and commoner there than in all papers.

    Shares in the track are taken at the low end of their intervals, so that a few papers on a
    common concept do not pass. One is left out if most of its papers are on one that has been
    named, or if it has much the same papers as one of the `news`.
    """

    def papers_on(each: TrackConcept) -> set[str]:
        return {paper for paper in each.papers if catalogue.papers[paper].year in years}

    weighed, told = [], [papers_on(row.within) for row in news]
    for each in track.concepts:
        own_share = _in_years(each.shares, years)
        if (papers := own_share.papers or 0) >= _LEAST_PAPERS:
            anywhere = _of_all_papers(catalogue.concepts[each.concept], years)
            if own_share.low > anywhere > 0:
                weighed.append((papers * log(own_share.low / anywhere), each))
    chosen: list[tuple[ConceptRow, set[str]]] = []
    for _, each in sorted(weighed, key=lambda pair: -round(pair[0], 9)):
        row = concept_row(catalogue, track, each)
        own = papers_on(each)
        repeats = any(2 * len(own & named) > len(own) for _, named in chosen)
        is_news = any(2 * len(own & other) > len(own | other) for other in told)
        if not (repeats or is_news or _is_in_name(row, track)):
            chosen.append((row, own))
        if len(chosen) == _ABOUT:
            break
    return [row for row, _ in sorted(chosen, key=lambda pair: -len(pair[1]))]


def _in_years(shares: Sequence[Share], years: Sequence[int]) -> Share:
    own = [share for share in shares if share.year in years]
    return pooled_share(own) if own else Share(ALL_VENUES, years[-1], 0, 0, 1, 0, 0)


def _of_all_papers(concept: Concept, years: Sequence[int]) -> float:
    return _in_years(together(s for s in concept.shares if s.year in years), years).value


def _is_in_name(row: ConceptRow, track: TrackProfile) -> bool:
    """That Machine Translation is about translation goes without saying."""
    concept, name = (
        {spelling(word) for word in words_of(text.casefold())}
        for text in (row.concept.label, track.name)
    )
    return concept <= name


def _news(
    catalogue: Catalogue, track: TrackProfile, year: int, contents: Contents
) -> tuple[list[Sentence], list[ConceptRow]]:
    """The first of what the page lists as new, and the concepts that it names."""
    risen, records, debuts = (
        [row for row in rows if not _is_in_name(row, track)][:_NEW]
        for rows in (contents.risen, [] if contents.risen else contents.records, contents.debuts)
    )
    sentences: list[Sentence] = []
    if risen and (step := risen[0].within.latest):
        rises = [_rise(row, step, "" if n else " of its papers") for n, row in enumerate(risen)]
        start = f"From {step.year_before} to {year} it turned towards "
        sentences.append([start, *_listed(rises), "."])
    if records:
        end = f" had its highest share of the track yet in {year}."
        sentences.append(["Work on ", *_concepts(records, [year]), end])
    before = [share.year for share in track.shares if share.year < year]
    if debuts and before:
        end = f" in {year}, after no such paper in {span(before)}."
        sentences.append(["It took up ", *_concepts(debuts, [year]), end])
    if topics := [catalogue.topics[each.topic] for each in contents.new_topics[:_NEW]]:
        names: list[Sentence] = []
        for topic in topics:
            where = f" at {topic.venue}" if catalogue.venues[1:] else ""
            names.append([Phrase(f"“{topic.label}”", addresses.page_of(topic)), where])
        start = "It gained the new topics " if topics[1:] else "It gained a new topic, "
        sentences.append([start, *_listed(names), "."])
    if arrivals := [f"“{each.sub_track}”" for each in track.footprints if each.arrived == year]:
        sentences.append([f"Among its sub-tracks, {listed(arrivals[:_NEW])} took off."])
    if not (contents.has_news or arrivals) and overall(track.trends, "latest"):
        sentences.append([f"Nothing in it was clearly new in {year}."])
    return sentences, risen + records + debuts


def _rise(row: ConceptRow, step: LatestChange, of: str) -> Sentence:
    """A track that follows the whole conference from behind should not seem to lead it."""
    anywhere = _of_all_papers(row.concept, [step.year])
    behind = anywhere > row.share_in(step.year).value
    end = f", against {percent(anywhere)} of all papers)" if behind else ")"
    then, now = (
        Phrase(percent(share.value), row.behind(share) if share.papers else "")
        for share in map(row.share_in, (step.year_before, step.year))
    )
    return [_named(row), " (from ", then, of, " to ", now, end]


def _concepts(rows: Sequence[ConceptRow], years: Sequence[int]) -> Sentence:
    """Such as "decoding (18 papers) and metrics (15)"."""
    items: list[Sentence] = []
    for row in rows:
        papers = counted(_in_years(row.within.shares, years).papers or 0, "" if items else "paper")
        address = addresses.in_year(row.papers.address, *years)
        items.append([_named(row), " (", Phrase(papers, address), ")"])
    return _listed(items)


def _named(row: ConceptRow) -> Phrase:
    """Without the capital that it was given as a heading. The owner's spelling stands."""
    concept, label = row.concept, row.concept.label
    lowered = label[:1].lower() + label[1:]
    if concept.source != "owner" and any(each[:2] == lowered[:2] for each in concept.wordings):
        label = lowered
    return Phrase(label, addresses.page_of(concept))


def _listed(items: Sequence[Sentence]) -> Sentence:
    *first, last = items
    before = [part for item in first for part in (", ", *item)][1:]
    return [*before, " and ", *last] if first else last
