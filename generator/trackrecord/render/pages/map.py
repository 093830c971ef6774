"""The map of the latest year's papers: a still picture, and the data that a script moves."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from trackrecord.analysis.maps.regions import PaperMap, Region
from trackrecord.corpus.records import Paper
from trackrecord.render import addresses, wording
from trackrecord.render.catalogue import Catalogue, grouped
from trackrecord.render.pages.page import Page
from trackrecord.render.scripts import data_script

_SIDE = 1000  # of the picture, in its own units
_MARGIN = 30
_LONGEST_NAME = 30
_LETTER, _LINE = 7.2, 22  # the room that a name takes, in pixels
_WIDTHS = {"narrow": 288, "broad": 600}  # the least at which each set of names is shown


@dataclass(frozen=True)
class ColourGroup:
    """The year's papers of one track, venue or subject."""

    id: str
    label: str
    colour: str
    papers: int
    address: str  # of those papers, or "" if no list has just them
    dots: str  # an SVG path


@dataclass(frozen=True)
class RegionLabel:
    text: str
    x: float  # its middle, as a part of the picture's side
    y: float


def map_pages(catalogue: Catalogue) -> Iterator[Page]:
    if drawn := catalogue.report.paper_map:
        about = f"The papers of {drawn.year}, with similar papers close together."
        context = partial(_context, catalogue, drawn)
        yield Page(addresses.MAP, "map.html", f"Map of {drawn.year}", about, late=context)


def _context(catalogue: Catalogue, drawn: PaperMap) -> dict[str, object]:
    regions = drawn.regions
    return {
        "map": drawn,
        "side": _SIDE,
        "dot": round(min(16, max(7, 330 / max(1, len(drawn.papers)) ** 0.5)), 1),
        "colourings": _colourings(catalogue, drawn),
        "regions": [catalogue.concepts[each.concept] for each in regions],
        "names": {key: _names(catalogue, regions, width) for key, width in _WIDTHS.items()},
    }


def map_files(catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    drawn = catalogue.report.paper_map
    if not (drawn and drawn.papers):
        return
    numbers = {concept.id: n for n, concept in enumerate(catalogue.report.concepts)}
    keys, points = _keys(catalogue), drawn.layout.points.tolist()
    papers = [catalogue.papers[each] for each in drawn.papers]
    rows = [
        (
            *(_scaled(x), _scaled(y), paper.title, ", ".join(paper.authors)),
            *(addresses.published_at(paper), catalogue.paper_address(paper)),
            catalogue.positions[paper.id] if catalogue.abstract_of(paper) else -1,
            [key(paper) for key in keys.values()],
            [numbers[each.id] for each in catalogue.concepts_of.get(paper.id, ())],
            alike,
            paper.source,
        )
        for paper, (x, y), alike in zip(papers, points, drawn.layout.alike.tolist(), strict=True)
    ]
    regions = [
        (each.concept, _name(catalogue, each), _scaled(each.x), _scaled(each.y))
        for each in drawn.regions
    ]
    yield data_script("map", {"kinds": [*keys], "papers": rows, "regions": regions})


def _keys(catalogue: Catalogue) -> dict[str, Callable[[Paper], str]]:
    """For each way of colouring, the id of a paper's group, or "" if it has none."""
    return {
        "track": catalogue.track_id_of,
        "subject": lambda paper: each.id if (each := catalogue.subject_of.get(paper.id)) else "",
        "venue": lambda paper: catalogue.venue_slugs[paper.venue],
    }


def _colourings(catalogue: Catalogue, drawn: PaperMap) -> dict[str, list[ColourGroup]]:
    """Those that any paper has a group in, with the largest group first."""
    papers = [paper for paper in catalogue.papers.values() if paper.year == drawn.year]
    dots = {
        paper: f"M{_scaled(x):g} {_scaled(y):g}h0"
        for paper, (x, y) in zip(drawn.papers, drawn.layout.points.tolist(), strict=True)
    }

    def group(kind: str, key: str, own: Sequence[Paper], rank: int) -> ColourGroup:
        colour, address = _colour(rank), addresses.search(**{kind: key}, year=drawn.year)
        if kind == "venue":
            label, colour = own[0].venue, f"var(--{catalogue.palette.of(own[0].venue)})"
            address = addresses.paper_list(catalogue.proceedings[own[0].venue, drawn.year])
        elif key in ("", addresses.NO_TRACK):
            label, colour = "Fits no track" if key else f"No {kind}", "var(--faint)"
            address = address if key else ""
        elif kind == "track":
            label = wording.heading(catalogue.track_with_id[key].name)
        else:
            label = wording.heading(catalogue.subjects[key].label)
        path = "".join(dots.get(paper.id, "") for paper in own)
        return ColourGroup(key, label, colour, len(own), address, path)

    colourings = {}
    for kind, key_of in _keys(catalogue).items():
        groups = grouped(papers, key_of)
        order = sorted(groups, key=lambda k: (k in ("", addresses.NO_TRACK), -len(groups[k]), k))
        if any(order):
            colourings[kind] = [group(kind, k, groups[k], rank) for rank, k in enumerate(order)]
    return colourings


def _colour(rank: int) -> str:
    """Hues a golden angle apart, in lightnesses that show on light and dark grounds alike."""
    lightness, chroma = ((0.58, 0.16), (0.76, 0.14), (0.52, 0.09))[rank // 8 % 3]
    return f"oklch({lightness} {chroma} {(250 + 137.5 * rank) % 360:.0f})"


def _names(catalogue: Catalogue, regions: Sequence[Region], width: int) -> list[RegionLabel]:
    """The names that fit a picture of this many pixels, the clearest first."""
    placed: list[tuple[RegionLabel, float]] = []
    for region in regions:
        text = _name(catalogue, region)
        half = (wording.breadth(text) + 2) * _LETTER / 2 / width
        x, y = _scaled(region.x) / _SIDE, _scaled(region.y) / _SIDE
        name = RegionLabel(text, min(max(x, half), 1 - half), y)
        if abs(name.x - x) < half and not any(
            abs(name.x - other.x) < half + room and abs(y - other.y) < _LINE / width
            for other, room in placed
        ):
            placed.append((name, half))
    return [name for name, _ in placed]


def _name(catalogue: Catalogue, region: Region) -> str:
    return wording.shorten(wording.heading(catalogue.concepts[region.concept].label), _LONGEST_NAME)


def _scaled(part: float) -> float:
    return round(_MARGIN + part * (_SIDE - 2 * _MARGIN), 1)
