"""The pages of tracks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from trackrecord.analysis.tracks.records import Footprint, TrackHistory, TrackProfile
from trackrecord.prose import listed, percent
from trackrecord.render import addresses, figures, wording
from trackrecord.render.catalogue import Catalogue, together
from trackrecord.render.figures import Caption, Figure
from trackrecord.render.pages import submissions
from trackrecord.render.pages.call import review_address
from trackrecord.render.pages.charts import BANDS, LINEAGE_READING, PEERS, plain_line, share_figure
from trackrecord.render.pages.page import NavItem, Page
from trackrecord.render.pages.track_contents import contents_of, declared_part, latest_size
from trackrecord.render.pages.track_summary import track_summary
from trackrecord.render.search import PaperList
from trackrecord.statistics.shares import Share

TRACKS = NavItem("Tracks", addresses.TRACKS)
_MOST_VENUES = 2  # for a chart to have room for two lines each


@dataclass(frozen=True)
class SubTrack:
    wording: str
    footprint: Footprint | None
    papers: PaperList | None

    @property
    def address(self) -> str:
        return self.papers.address if self.papers else ""


def track_pages(catalogue: Catalogue) -> Iterator[Page]:
    tracks = catalogue.report.tracks
    if not tracks:
        return
    sizes = {track.id: latest_size(catalogue, track) for track in tracks}
    sources = {
        track.id: _source(declared_part(catalogue, track, [size.share.year]))
        for track in tracks
        if (size := sizes[track.id])
    }
    unplaced = (catalogue.papers[e.paper] for e in catalogue.placement_of.values() if not e.track)
    charted = submissions.charted(catalogue)
    context = {
        "sizes": sizes,
        "sources": sources,
        "by_size": sorted(tracks, key=lambda t: -s.share.value if (s := sizes[t.id]) else 1),
        "unplaced": Counter((paper.venue, paper.year) for paper in unplaced),
        "charted": charted,
    }
    title = "Proposed tracks" if all(track.proposed for track in tracks) else "Tracks"
    about = "What each track is about, how big it is, and where it is going."
    charts = submissions.drawn(charted)
    yield Page(addresses.TRACKS, "tracks-index.html", title, about, context, figures=charts)

    clouds = figures.word_clouds("the tracks", (track.words for track in tracks))
    for position, track in enumerate(tracks):
        size, (figure, multiples) = sizes[track.id], _sizes(catalogue, track)
        accumulated, sub_tracks = _weight(catalogue, track), list(_sub_tracks(track))
        charted = submissions.charted(catalogue, track.name)
        contents = contents_of(catalogue, track, size.share.year if size else None)
        lineages = [_lineage(catalogue, track, each) for each in track.histories]
        summary = track_summary(catalogue, track, contents)
        context = {
            "track": track,
            "size": size,
            "source": sources.get(track.id, ""),
            "summary": summary,
            "clouds": clouds,
            "position": position,
            "contents": contents,
            "figure": figure,
            "multiples": multiples,
            "accumulated": accumulated,
            "sub_tracks": sub_tracks,
            "histories": list(zip(track.histories, lineages, strict=True)),
            "papers": catalogue.papers_in(track.top_papers),
            "suggestions": [
                (each, addresses.suggestion(review_address(catalogue, review), each.id))
                for review in catalogue.report.reviews
                for each in review.suggestions
                if track.name in (each.track, each.other)
            ],
            "charted": charted,
        }
        path, title = addresses.page_of(track), wording.heading(track.name)
        about = track.description or "; ".join(track.sub_tracks)
        about = wording.shorten(about or f"The topics, papers and history of {track.name}.", 200)
        shown = [figure, *multiples, accumulated, *lineages, *submissions.drawn(charted)]
        lists = [*(e.papers for e in sub_tracks if e.papers), *contents.lists, *summary.lists]
        yield Page(path, "track.html", title, about, context, (TRACKS,), shown, lists, clouds)


def _source(declared: float) -> str:
    return {0.0: "inferred", 1.0: "declared"}.get(declared, f"{percent(declared)} declared")


def _sizes(catalogue: Catalogue, track: TrackProfile) -> tuple[Figure | None, list[Figure]]:
    if not track.sizes:
        return None, []
    declared = sorted({size.share.year for size in track.sizes if size.source != "inferred"})
    if not (part := declared and declared_part(catalogue, track, declared)):
        source = "inferred from the papers' text"
    elif any(size.source == "inferred" for size in track.sizes):
        source = f"with tracks declared in {listed(declared)} and otherwise inferred"
    elif part < 1:
        source = f"{_source(part)} and the rest inferred"
    else:
        source = "as declared in the proceedings"
    name = f"track-{track.id}"
    if len(catalogue.proceedings) == 1:
        measure = f"Share of all papers, by track, {source}"
        caption = Caption(f"{wording.heading(track.name)}, beside the largest others", measure, "")
        return figures.ranking(name, caption, figures.peer_entries(catalogue, track, PEERS)), []
    measure = f"Share of all papers that are in this track, {source}"
    caption = Caption(wording.shape_title(track.name, track.shape), measure, BANDS)
    behind = partial(catalogue.papers_behind, track=track.id)
    return figures.shares_by_venue(
        catalogue, name, caption, track.shares, track.trends, behind, track.breaks
    )


def _weight(catalogue: Catalogue, track: TrackProfile) -> Figure | None:
    """The track's papers on its latest topics and their ancestors, under its whole size."""
    # A line at zero would say that a venue has no such work, when it only has no such topic.
    histories = [each for each in track.histories if any(s.papers for s in each.in_track)]
    drawn = figures.charted(catalogue, (each.venue for each in histories))
    histories = [each for each in histories if each.venue in drawn]
    if not (shares := [share for history in histories for share in history.in_track]):
        return None
    topics = [catalogue.topics[topic] for history in histories for topic in history.lineage]

    def behind(share: Share) -> str:
        ids = ",".join(t.id for t in topics if (t.venue, t.year) == (share.venue, share.year))
        return catalogue.papers_behind(share, topic=ids, track=track.id) if share.papers else ""

    name, heading = f"accumulated-{track.id}", wording.heading(track.name)
    measure = "Share of all papers that are in this track and on those topics"
    if len({share.year for share in shares}) == 1:
        caption = Caption(f"{heading}: its papers on its own topics", measure, "")
        return share_figure(catalogue, name, caption, shares, behind)
    chart, reading = figures.share_chart(catalogue, shares, track.breaks), ""
    if len(histories) <= _MOST_VENUES:
        lines = (
            [*chart.lines]
            if catalogue.venues[1:]
            else [replace(chart.lines[0], label="Its topics")]
        )
        for each in histories:
            drawn_years = {(share.venue, share.year) for share in each.in_track}
            if sizes := {s.year: s.value for s in track.shares if (s.venue, s.year) in drawn_years}:
                label = f"Track, {each.venue}" if histories[1:] else "Whole track"
                lines.append(
                    plain_line(label, catalogue.palette.of(each.venue), sizes, dashed=True)
                )
        chart = replace(chart, lines=tuple(lines))
        reading = "A dashed line is the whole track. The gap below it is its work on other topics."
    caption = Caption(f"{heading}: its latest topics, traced back", measure, reading)
    return figures.large_chart(name, caption, chart, figures.share_sheet(catalogue, shares, behind))


def _sub_tracks(track: TrackProfile) -> Iterator[SubTrack]:
    footprints = {each.sub_track: each for each in track.footprints if together(each.shares)}
    for n, text in enumerate(dict.fromkeys([*track.sub_tracks, *footprints]), start=1):
        footprint, papers = footprints.get(text), None
        if footprint and footprint.papers:
            title = f"Papers in {track.name} that use the wording of “{text}”"
            papers = PaperList(f"track-{track.id}.{n}", title, footprint.papers)
        yield SubTrack(text, footprint, papers)


def _lineage(catalogue: Catalogue, track: TrackProfile, history: TrackHistory) -> Figure | None:
    topics = [catalogue.topics[topic] for topic in history.lineage]
    drawn = figures.charted(catalogue, (each.venue for each in track.histories))
    if not topics or history.venue not in drawn:
        return None
    caption = Caption(
        f"Where its topics at {history.venue} came from",
        f"The topics of {track.name}, the largest first, and those that they came from",
        LINEAGE_READING,
    )
    name = f"lineage-{catalogue.venue_slugs[history.venue]}-{track.id}"
    best = [each.topic for each in history.holding if each.tied]
    return figures.lineage_of(catalogue, name, caption, topics, named=True, first=best)
