"""Which of a track's papers use the wording of each of its sub-tracks."""

from collections.abc import Collection, Sequence

from scipy.sparse import csr_array

from trackrecord.analysis.tracks.lines import papers_using, read_sub_tracks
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
    column, every = list(ways).index, papers_using(texts, list(ways.values()))
    wanted, inside, outside = [], [], []
    for track in tracks:
        lines = [line for line in track.sub_tracks if line in ways]
        if lines and track.name in membership.names:
            number, anywhere = membership.names.index(track.name), every[:, [*map(column, lines)]]
            holds = csr_array(anywhere.multiply((membership.firsts == number)[:, None]))
            holds.eliminate_zeros()
            wanted.append((track.name, lines))
            inside.append(membership.table(number, holds))
            outside.append(membership.table(number, anywhere - holds))
    found, all_shapes = {}, shapes_together(inside, membership.settings.false_discovery_rate)
    for (name, lines), own, other, shapes in zip(wanted, inside, outside, all_shapes, strict=True):
        shares = own.yearly_shares()
        arrivals = map(_arrival, shapes, shares)
        elsewhere = (tuple(share.papers or 0 for share in row) for row in other.yearly_shares())
        found[name] = list(map(Footprint, lines, shares, own.papers(papers), arrivals, elsewhere))
    return found


def _arrival(shape: Shape, shares: Sequence[Share]) -> int | None:
    """The first year of a steep rise."""
    if shape.kind not in ("new", "rising", "peaked"):
        return None
    foot, top, *_ = shape.quoted(shares)
    after = min(share.year for share in shares if share.year > foot.year)
    return after if top.value >= _ARRIVED * foot.value else None
