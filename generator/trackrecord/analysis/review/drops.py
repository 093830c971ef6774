"""Sub-tracks that no longer draw papers.

To call a line dead wrongly is the worse mistake, so a paper with much of its wording saves it.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import vstack

from trackrecord.analysis.review.records import Suggestion
from trackrecord.analysis.review.space import ReviewSpace, Rows
from trackrecord.analysis.tracks.lines import (
    Reading,
    papers_using,
    passages_with,
    read_sub_tracks,
    sides,
)
from trackrecord.prose import counted
from trackrecord.statistics.telling import shape_clause
from trackrecord.text.stems import stem

# These were set by reading the reviews of IJCAI.
_LEAST_RECENT = 40  # among fewer papers, silence says nothing
_MUCH_OF_LINE = 0.4  # the part of a line's words, weighted by rarity, that keeps it alive
_DEAD_SHARE = 0.001  # of the recent papers: a line that has fallen to this is as good as dead
_WORDS_PER_FALL = 1.5  # in ranking, a fall beyond chance counts as this many words that none use


def drops(space: ReviewSpace) -> list[Suggestion]:
    """The surest first."""
    readings = read_sub_tracks(space.tracks, space.wording)
    if space.size < _LEAST_RECENT or not (quiet := _quiet_lines(space, readings)):
        return []
    using = papers_using(space.texts, [readings[line] for line in quiet]).T.toarray() > 0
    wording_of, found = dict(zip(quiet, using, strict=True)), []
    for track in space.tracks:
        for line in filter(quiet.__contains__, track.sub_tracks):
            rows, (is_alive, lacked) = wording_of[line], quiet[line]
            if (fall := _fall(space, rows, len(readings))) or not is_alive:
                sentence = fall or _silence(space, rows)
                drop = Suggestion("drop", track.name, (line,), sentence, *space.evidence(rows))
                found.append((lacked + _WORDS_PER_FALL * bool(fall), drop))
    return [drop for _, drop in sorted(found, key=lambda pair: -pair[0])]


def _quiet_lines(
    space: ReviewSpace, readings: Mapping[str, Sequence[Reading]]
) -> dict[str, tuple[bool, float]]:
    """Those that few recent papers keep alive: whether any does, and the least that one lacks."""
    ways = {
        line: [sorted(space.stems(way)) for way in (*own, *sides(line, space.wording))]
        for line, own in readings.items()
    }
    stems = sorted({each for own in ways.values() for way in own for each in way})
    column = {each: place for place, each in enumerate(stems)}
    words = set[str]().union(*(text.words for text in space.texts))
    of_word = {word: column[stem(word)] for word in words if stem(word) in column}
    holds = vstack([passages_with(t, t.starts, of_word, len(stems)) for t in space.texts], "csr")
    # A stem that no paper has weighs 1, and a commoner one less.
    weights = 1 - np.log(holds.sum(axis=0) + 1) / np.log(len(space.papers) + 2)
    recent, quiet = holds[space.recent].T.toarray(order="C"), {}
    for line, own in ways.items():
        places = [[column[each] for each in way] for way in own]
        held = np.array([weights[way] @ recent[way] for way in places])  # ways × papers
        whole = np.array([[weights[way].sum()] for way in places])
        if (alive := (held >= _MUCH_OF_LINE * whole).any(axis=0)).mean() <= _DEAD_SHARE:
            quiet[line] = bool(alive.any()), round(float((whole - held).min()), 9)
    return quiet


def _fall(space: ReviewSpace, rows: Rows, lines: int) -> str:
    """The sentence for a line whose share fell beyond chance, as one of so many lines, or ""."""
    table = space.table(rows)
    (shape,) = table.shapes(space.false_discovery_rate / lines)
    if shape.kind not in ("fading", "peaked"):
        return ""
    recent = int(rows[space.recent].sum())
    return (
        f"Its share {shape_clause(shape, table.yearly_shares()[0])}. "
        f"It drew {recent or 'none'} of the {space.size:,} papers of {space.when}."
    )


def _silence(space: ReviewSpace, rows: Rows) -> str:
    none = f"None of the {counted(space.size, 'paper')} of {space.when} has its wording"
    if years := [cell.year for cell in space.cells if rows[cell.rows].any()]:
        return f"{none}. The last that did is of {max(years)}."
    first = min(cell.year for cell in space.cells)
    has_older = first < space.cells[space.first_recent].year
    return f"{none}, nor has any since {first}." if has_older else f"{none}."
