"""The layout of a lineage: a column for each year, and a row for each unbroken run of topics.

A branch gets a row below its parent's. Later branches lie nearer, so no two lines ever cross.
A merge would cross many rows, so it is only marked.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from trackrecord.analysis.topics.records import Topic
from trackrecord.render import fonts, wording
from trackrecord.render.catalogue import Catalogue, grouped
from trackrecord.render.drawing.sketches import Frame

ROWS_BETWEEN_YEARS = 22  # rows after which the years are repeated: about a screen, chosen by eye

# In pixels. A name needs _NAME_ROOM, so in columns of half that, names go above and below by turns.
_NAME_ROOM, _LONGEST_NAME, _LINE, _PAGE = 92, 200, 13, 830
_DETAILED_COLUMN = 112
_TILE_WIDTH, _TILE_HEIGHT = 910, 330  # at this width, names print on A4 at 6.5 points or more


@dataclass(frozen=True)
class RowLabel:
    """A topic's name along its row. `y` is its first baseline, from the row."""

    lines: Sequence[str]
    y: int


@dataclass(frozen=True)
class Node:
    """Across, positions are percentages; down, pixels."""

    topic: Topic
    x: float
    radius: float
    born: bool
    ended: bool
    label: Sequence[str]
    returns: bool
    merges_into: Topic | None
    name: RowLabel | None = None  # of a large topic that has no label


@dataclass(frozen=True)
class Fork:
    """Where a branch leaves its parent's row."""

    x: float
    y: int
    from_x: float


@dataclass(frozen=True)
class LineageRow:
    y: int
    nodes: tuple[Node, ...]
    fork: Fork | None
    top: int  # the upper edge of the space that it takes
    origin: str  # the name that a family began under, if it is not the row's last

    @property
    def stretches(self) -> list[tuple[float, float, bool]]:
        """Its line in pieces: from where, to where, and whether the topic was absent between."""
        steps = groupby(pairwise(self.nodes), key=lambda step: step[1].returns)
        pieces = ((list(group), absent) for absent, group in steps)
        return [(piece[0][0].x, piece[-1][1].x, absent) for piece, absent in pieces]


@dataclass(frozen=True)
class Tile:
    """A piece of a lineage at its least width, in pixels, which fits across a printed page."""

    x: int
    y: int
    height: int
    years: tuple[tuple[float, int], ...]


@dataclass(frozen=True)
class Lineage:
    frame: Frame
    least_width: int
    most_width: int
    colour: str
    detailed: bool
    years: tuple[tuple[float, int], ...]
    year_rows: tuple[int, ...]
    rows: tuple[LineageRow, ...]
    families: tuple[Topic, ...]  # the largest of each one's latest topics, from the top
    tile_width: int
    tiles: tuple[Tile, ...]


_Run = tuple[list[Topic], Topic | None]  # the topics of a row, and the one it branches from


def lay_out(
    catalogue: Catalogue,
    topics: Sequence[Topic],
    colour: str,
    detailed: bool,
    first: Sequence[str] = (),
) -> Lineage:
    """Lay out topics of one venue. `detailed` names all, and not just the large and the last.

    The families of the topics in `first` go on top, in that order.
    """
    first_year, last_year = min(t.year for t in topics), max(t.year for t in topics)
    years = [
        p.year for p in catalogue.modelled(topics[0].venue) if first_year <= p.year <= last_year
    ]
    step = 100 / max(1, len(years) - 1)
    across = {year: round(n * step, 2) for n, year in enumerate(years)}
    # Dots are scaled to the 90th percentile of shares, as a tiny year's few topics are huge.
    large = sorted(topic.share.value for topic in topics)[len(topics) * 9 // 10] or 1

    gaps = len(years) - 1
    column = max(_NAME_ROOM // 2, min(_NAME_ROOM, _PAGE // max(1, gaps)))
    column = _DETAILED_COLUMN if detailed else column
    pixels = {year: n * column for n, year in enumerate(years)}
    named = set() if detailed else large_topics(topics)

    def node(topic: Topic, last: bool) -> Node:
        label = wording.heading(topic.label)
        return Node(
            topic,
            across[topic.year],
            round(min(11, max(2.5, 8 * (topic.share.value / large) ** 0.5)), 1),
            catalogue.is_new(topic),
            catalogue.has_ended(topic),
            fonts.wrap(label, *((8.4, 4) if detailed else (14, 3))) if detailed or last else (),
            catalogue.origin_of(topic) == "returns",
            catalogue.merges_into(topic),
        )

    def precedence(family: list[_Run]) -> int:
        ids = {topic.id for run, _ in family for topic in run}
        return next((place for place, id_ in enumerate(first) if id_ in ids), len(first))

    rows: list[LineageRow] = []
    down: dict[str, int] = {}
    year_rows, y, since_years = [14], 42, 0
    families = sorted(_families(catalogue, topics), key=precedence)
    for n, family in enumerate(families):
        if since_years >= ROWS_BETWEEN_YEARS and sum(map(len, families[n:])) > 3:
            year_rows.append(y + 8)
            y, since_years = y + 36, 0
        for run, parent in family:
            nodes = tuple(node(topic, topic is run[-1]) for topic in run)
            renamed = not (detailed or parent) and len(run) > 2 and run[0].label != run[-1].label
            origin = wording.shorten(wording.heading(run[0].label), 36) if renamed else ""
            nodes = _with_names(nodes, named | {run[0].id} if renamed else named, pixels)
            above, below = _room(nodes, detailed)
            top, y = y - 14, y + above
            fork = None
            if parent:
                x = round(across[run[0].year] - step / 2, 2)
                fork = Fork(x, down[parent.id], across[parent.year])
            rows.append(LineageRow(y, nodes, fork, top, origin))
            down.update((topic.id, y) for topic in run)
            y += below
        since_years += len(family)
        y += 0 if detailed else 6

    frame = Frame(y - 10, 58, 58) if detailed else Frame(y - 10, 20, 206)
    margins = frame.left + frame.right
    tile_width, tiles = _tiles(rows, frame, pixels)
    return Lineage(
        frame,
        margins + gaps * column,
        margins + gaps * 170,
        colour,
        detailed,
        tuple((x, year) for year, x in across.items()),
        tuple(year_rows),
        tuple(rows),
        tuple(
            max((run[-1] for run, _ in family), key=lambda t: (t.year, t.share.value))
            for family in families
        ),
        tile_width,
        tiles,
    )


def large_topics(topics: Sequence[Topic]) -> set[str]:
    """The ids of the largest quarter of each year's topics, and of any as large as their least."""
    found: set[str] = set()
    for peers in grouped(topics, lambda topic: topic.year).values():
        least = sorted(topic.share.value for topic in peers)[-math.ceil(len(peers) / 4)]
        found |= {topic.id for topic in peers if topic.share.value >= least}
    return found


def _with_names(nodes: Sequence[Node], named: set[str], pixels: dict[int, int]) -> tuple[Node, ...]:
    """A name starts at its dot, and runs up to the next name on its side of the row."""
    end = pixels[nodes[-1].topic.year] + 26  # the last topic's label starts here
    limits = {"above": end, "below": end}
    found = list(nodes)
    for n, node in reversed(list(enumerate(nodes[:-1]))):
        if node.topic.id in named:
            x = pixels[node.topic.year]
            cramped = limits["above"] - x < _NAME_ROOM and limits["below"] > limits["above"]
            side = "below" if cramped else "above"
            room = min(_LONGEST_NAME, limits[side] - x - 6)
            lines = fonts.wrap(wording.heading(node.topic.label), room / 12, 4)
            clear = math.ceil(node.radius) + (4 if node.born else 0)
            y = clear + 13 if cramped else -clear - 5 - _LINE * (len(lines) - 1)
            found[n], limits[side] = replace(node, name=RowLabel(lines, y)), x
    return tuple(found)


def _room(nodes: Sequence[Node], detailed: bool) -> tuple[int, int]:
    """What a row needs above its line, beyond the 14 pixels that all have, and down to the next."""
    lines = max(len(node.label) for node in nodes)
    if detailed:
        return 0, 36 + 14 * lines
    names = [node.name for node in nodes if node.name]
    above = max([7 * (lines - 2) + 2, *(-name.y for name in names), 0])
    below = max([7 * lines, *(name.y + _LINE * (len(name.lines) - 1) + 4 for name in names), 11])
    return above, below + 15


def _tiles(
    rows: Sequence[LineageRow], frame: Frame, pixels: dict[int, int]
) -> tuple[int, tuple[Tile, ...]]:
    """Cut between rows, so that no page ends within a name, and into runs of years if too wide."""
    years, margins = list(pixels), frame.left + frame.right
    column = pixels[years[1]] if years[1:] else 1
    most = (_TILE_WIDTH - margins) // column + 1
    across = math.ceil(len(years) / math.ceil(len(years) / most))
    bands: list[list[LineageRow]] = []
    for row in rows:
        if not bands or row.y - bands[-1][0].top > _TILE_HEIGHT:
            bands.append([])
        bands[-1].append(row)
    ends = [*(band[0].top for band in bands[1:]), frame.height]
    tiles = []
    for start in range(0, len(years), across):
        shown = years[min(start, len(years) - across) :][:across]
        x = pixels[shown[0]]
        heads = tuple((frame.left + pixels[year] - x, year) for year in shown)
        for band, end in zip(bands, ends, strict=True):
            if any(node.topic.year in shown for row in band for node in row.nodes):
                tiles.append(Tile(x, band[0].top, end - band[0].top, heads))
    return margins + (across - 1) * column, tuple(tiles)


def _families(catalogue: Catalogue, topics: Sequence[Topic]) -> list[list[_Run]]:
    """The rows of each tree. Those that reach the latest year come first, the largest on top."""
    shown = {topic.id for topic in topics}

    def runs(first: Topic, parent: Topic | None) -> Iterator[_Run]:
        run = [first]
        branches: list[tuple[Topic, Topic]] = []
        while True:
            heirs = catalogue.children_of.get(run[-1].id, ())
            links = [link for link in heirs if link.topic in shown and link.kind != "merges"]
            children = [(catalogue.topics[link.topic], run[-1]) for link in links]
            continued = bool(links) and links[0].kind == "continues"
            branches[:0] = children[continued:]
            if not continued:
                break
            run.append(children[0][0])
        yield run, parent
        for child, source in sorted(branches, key=lambda branch: -branch[0].year):
            yield from runs(child, source)

    def recency(family: list[_Run]) -> tuple[int, float]:
        last = max(run[-1].year for run, _ in family)
        return -last, -sum(run[-1].share.value for run, _ in family if run[-1].year == last)

    parents = ((topic, catalogue.parent_of(topic)) for topic in topics)
    roots = [topic for topic, parent in parents if parent is None or parent.id not in shown]
    return sorted((list(runs(root, None)) for root in roots), key=recency)
