"""Sub-tracks that no longer draw papers.

To call a line dead wrongly is the worse mistake, so a paper with much of its wording saves it.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, vstack

from trackrecord.analysis.review.records import Suggestion
from trackrecord.analysis.review.space import ReviewSpace, Rows, Stems
from trackrecord.analysis.tracks.lines import SentenceIndex, read_sub_tracks, sides
from trackrecord.prose import counted
from trackrecord.statistics.telling import shape_clause
from trackrecord.text.prepare import BREAK
from trackrecord.text.stems import stem
from trackrecord.text.vectors import Sentences

# These were set by reading the reviews of IJCAI.
_LEAST_RECENT = 40  # among fewer papers, silence says nothing
_MUCH_OF_LINE = 0.4  # the part of a line's words, weighted by rarity, that keeps it alive
_DEAD_SHARE = 0.001  # of the recent papers: a line that has fallen to this is as good as dead
_WORDS_PER_FALL = 1.5  # in ranking, a fall beyond chance counts as this many words that none use


def drops(space: ReviewSpace) -> Iterator[Suggestion]:
    """The surest first."""
    readings = read_sub_tracks(space.tracks, space.input.wording)
    if space.size < _LEAST_RECENT or not readings:
        return
    index = _StemIndex(Sentences.pooled([(text, range(text.size)) for text in space.input.texts]))
    sentences, found = list(map(SentenceIndex, space.input.texts)), []
    for track in space.tracks:
        for line in filter(readings.__contains__, track.sub_tracks):
            ways = map(space.stems, (*readings[line], *sides(line, space.input.wording)))
            held, lacked = np.stack([index.weigh(way) for way in ways], axis=1)[..., space.recent]
            alive = (held >= _MUCH_OF_LINE * (held + lacked)).any(axis=0)
            if alive.mean() > _DEAD_SHARE:
                continue
            using = vstack([text.papers_with([readings[line]]) for text in sentences])
            rows = using.toarray()[:, 0] > 0
            fall = _fall(space, rows, len(readings))
            if fall or not alive.any():
                sentence = fall or _silence(space, rows)
                drop = Suggestion("drop", track.name, (line,), sentence, *space.evidence(rows))
                found.append((lacked.min() + _WORDS_PER_FALL * bool(fall), drop))
    yield from (drop for _, drop in sorted(found, key=lambda pair: -pair[0]))


def _fall(space: ReviewSpace, rows: Rows, lines: int) -> str:
    """The sentence for a line whose share fell beyond chance, as one of so many lines, or ""."""
    table = space.table(rows)
    (shape,) = table.shapes(space.input.false_discovery_rate / lines)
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
    has_older = first < space.recent_cells[0].year
    return f"{none}, nor has any since {first}." if has_older else f"{none}."


class _StemIndex:
    """Which papers have which stems."""

    def __init__(self, text: Sentences) -> None:
        stems, columns = np.unique([stem(word) for word in text.words], return_inverse=True)
        self._column = {name: column for column, name in enumerate(stems.tolist())}
        rows = np.repeat(np.arange(text.size), np.diff(text.starts))
        is_word = text.sequence != BREAK
        entries = np.ones(is_word.sum()), (rows[is_word], columns[text.sequence[is_word]])
        self._holds = csc_array(entries, shape=(text.size, len(stems)))

    def weigh(self, stems: Stems) -> NDArray[np.float64]:
        """2 × papers: the weight of these stems that a paper has, and the weight that it lacks.

        A stem that no paper has weighs 1, and a commoner one less.
        """
        papers = self._holds.shape[0]
        held, total = np.zeros(papers), 0.0
        for column in map(self._column.get, sorted(stems)):
            span = slice(0) if column is None else slice(*self._holds.indptr[column : column + 2])
            rows = self._holds.indices[span]
            weight = 1 - np.log(len(rows) + 1) / np.log(papers + 2)
            held[rows] += weight
            total += weight
        return np.array([held, total - held])
