"""Which of a track's papers use the wording of each of its sub-tracks."""

from collections.abc import Collection, Sequence

from scipy.sparse import csr_array, vstack

from trackrecord.analysis.tracks.lines import SentenceIndex, read_sub_tracks
from trackrecord.analysis.tracks.records import Footprint
from trackrecord.analysis.tracks.sizes import Membership
from trackrecord.corpus.records import Track
from trackrecord.statistics.shapes import Shape
from trackrecord.statistics.shares import Share
from trackrecord.statistics.table import shapes_together
from trackrecord.text.vectors import Sentences
from trackrecord.text.wording import Wording

_ARRIVED = 3  # times its earlier share: a sub-track that rose less was there before


def footprints(
    tracks: Collection[Track],
    texts: Sequence[Sentences],
    membership: Membership,
    papers: Sequence[str],
    wording: Wording,
) -> dict[str, list[Footprint]]:
    """The footprints of each track's sub-tracks, among the papers whose first track it is."""
    if not (ways := read_sub_tracks(tracks, wording)):
        return {}
    column = {sub_track: place for place, sub_track in enumerate(ways)}
    every = vstack([SentenceIndex(text).papers_with(list(ways.values())) for text in texts], "csr")
    wanted = {
        track.name: [line for line in track.sub_tracks if line in column]
        for track in tracks
        if track.name in membership.names and not column.keys().isdisjoint(track.sub_tracks)
    }
    inside, outside = [], []
    for name, lines in wanted.items():
        number, anywhere = membership.names.index(name), every[:, [column[line] for line in lines]]
        holds = csr_array(anywhere.multiply((membership.firsts == number)[:, None]))
        holds.eliminate_zeros()
        inside.append(membership.table(number, holds))
        outside.append(membership.table(number, anywhere - holds))
    all_shapes = shapes_together(inside, membership.settings.false_discovery_rate)
    return {
        name: [
            Footprint(
                line, shares, ids, _arrival(shape, shares), tuple(s.papers or 0 for s in rest)
            )
            for line, shares, ids, shape, rest in zip(
                lines,
                in_track.yearly_shares(),
                in_track.papers(papers),
                shapes,
                other.yearly_shares(),
                strict=True,
            )
        ]
        for (name, lines), in_track, other, shapes in zip(
            wanted.items(), inside, outside, all_shapes, strict=True
        )
    }


def _arrival(shape: Shape, shares: Sequence[Share]) -> int | None:
    """The first year of a steep rise."""
    if shape.kind not in ("new", "rising", "peaked"):
        return None
    foot, top, *_ = shape.quoted(shares)
    after = min(share.year for share in shares if share.year > foot.year)
    return after if top.value >= _ARRIVED * foot.value else None
