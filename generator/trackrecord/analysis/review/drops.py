"""Sub-tracks that no longer draw papers.

A line that names concepts is counted as they are, and any other by its wording. To call a line
dead wrongly is the worse mistake, so it is also given the benefit of a lenient count.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, vstack

from trackrecord.analysis.review.coverage import sides
from trackrecord.analysis.review.records import Suggestion
from trackrecord.analysis.review.space import ReviewSpace, Rows
from trackrecord.analysis.tracks.footprints import Reading, SentenceIndex, read_sub_tracks
from trackrecord.analysis.tracks.names import stem, stems
from trackrecord.prose import counted
from trackrecord.statistics.telling import shape_clause
from trackrecord.text.prepare import BREAK
from trackrecord.text.vectors import Sentences, respelt
from trackrecord.text.words import is_broad

_MOST_PER_TRACK = 3
_LEAST_RECENT = 40  # among fewer papers, silence says nothing
_MOST_OF_LINE = 0.6  # of its words, weighted by their rarity
_UMBRELLAS = stems(("science", "issue", "topic", "theory", "foundation", "technology"))
_AN_ECHO = 3  # papers
_TRICKLE = 0.001  # a line that has fallen to this share of the papers is as good as dead


def drops(space: ReviewSpace) -> Iterator[Suggestion]:
    ways = read_sub_tracks(space.tracks, space.input.wording)
    if space.size < _LEAST_RECENT or not ways:
        return
    index = _Index(Sentences.pooled([(text, range(text.size)) for text in space.input.texts]))
    concepts, quiet = _Concepts(space), []
    for place, track in enumerate(space.tracks):
        for line in filter(ways.__contains__, track.sub_tracks):
            every = (*ways[line], *sides(line, space.input.wording))
            held, missed = zip(*map(index.match, every), strict=True)
            loosely = (np.max(held, axis=0) >= _MOST_OF_LINE)[space.recent]
            named = concepts.named_by(ways[line])
            if named:  # its papers would use the concept's name, or else an acronym or synonym
                loosely = space.input.vocabulary.uses[space.recent][:, named].sum(axis=1) > 0
            if loosely.mean() <= _TRICKLE:
                unmet = min(each[space.recent].min() for each in missed) / index.rarest
                heard = loosely.any() or concepts.echo(line, place)
                quiet.append((track.name, line, named, unmet, bool(heard)))
    if not quiet:
        return
    wanted = [ways[line] for _, line, *_ in quiet]
    worded = vstack([SentenceIndex(text).papers_with(wanted) for text in space.input.texts])
    found = []
    for (name, line, named, unmet, heard), rows in zip(quiet, worded.T.toarray() > 0, strict=True):
        rows = np.any([*map(space.on, named)], axis=0) if named else rows
        if verdict := _verdict(space, rows, unmet, len(ways), heard):
            found.append(
                (verdict[0], Suggestion("drop", name, (line,), verdict[1], *space.evidence(rows)))
            )
    # Lest one track fill the list, its later lines come after those of the others.
    per_track: Counter[str] = Counter()
    later = []
    for _, each in sorted(found, key=lambda each: -each[0]):
        per_track[each.track] += 1
        if per_track[each.track] <= _MOST_PER_TRACK:
            yield each
        else:
            later.append(each)
    yield from later


class _Concepts:
    """Which concepts a line of the call names."""

    def __init__(self, space: ReviewSpace) -> None:
        self._space = space
        self._column = {
            stems(space.input.wording.lemmas(wording, general=True)): column
            for column, rule in reversed(list(enumerate(space.input.concepts)))
            for wording in (rule.name, *rule.wordings)
        }

    def named_by(self, ways: Sequence[Reading]) -> list[int]:
        """None, unless each of its readings is one."""
        found = [self._column[own] for own in map(stems, ways) if own in self._column]
        return found if len(found) == len(ways) else []

    def echo(self, line: str, place: int) -> bool:
        """Whether its track has papers on a concept with a word that only this line of it has.

        Work on "lexicon induction" keeps "lexicon creation" alive.
        """
        space, track = self._space, self._space.tracks[place]
        lemmas = space.input.wording.lemmas
        others = " ; ".join(each for each in (track.name, *track.sub_tracks) if each != line)
        own = stems(each for each in lemmas(line) if not is_broad(each)) - stems(lemmas(others))
        rows = space.is_recent & (space.input.firsts == place)
        near = (column for words, column in self._column.items() if own & words)
        return any(space.on(column)[rows].sum() >= _AN_ECHO for column in near)


def _verdict(
    space: ReviewSpace, rows: Rows, unmet: float, lines: int, heard: bool
) -> tuple[float, str] | None:
    """How sure the case is, and its sentence.

    `unmet` counts the words that no recent paper has, and `heard` says if one comes near the line.
    """
    recent = int(rows[space.recent].sum())
    table = space.table(rows)
    (shape,) = table.shapes(space.input.false_discovery_rate / lines)
    if shape.kind in ("fading", "peaked"):
        return 1.5 + unmet, (
            f"Its share {shape_clause(shape, table.yearly_shares()[0])}. "
            f"It drew {recent or 'none'} of the {space.size:,} papers of {space.when}."
        )
    if recent or heard:
        return None
    years = [cell.year for cell in space.cells if rows[cell.rows].any()]
    none = f"None of the {counted(space.size, 'paper')} of {space.when} has its wording"
    if years:
        return unmet, f"{none}. The last that did is of {max(years)}."
    first = min(cell.year for cell in space.cells)
    older = first < space.recent_cells[0].year
    return unmet, f"{none}, nor has any since {first}." if older else f"{none}."


class _Index:
    """Which papers have which stems."""

    def __init__(self, text: Sentences) -> None:
        self._words = text.places
        self._column = {each: place for place, each in enumerate(sorted(stems(text.words)))}
        columns = np.array([self._column[stem(word)] for word in text.words], dtype=np.intp)
        rows = np.repeat(np.arange(text.size), np.diff(text.starts))
        words = text.sequence != BREAK
        entries = (np.ones(words.sum()), (rows[words], columns[text.sequence[words]]))
        self._holds = csc_array(entries, shape=(text.size, len(self._column)))
        self.rarest = float(np.log(text.size + 2))

    def match(self, reading: Reading) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """For each paper, the part of a reading's weight that it has, and the weight it lacks."""
        held, total = np.zeros(self._holds.shape[0]), 0.0
        own = stems(respelt(lemma, self._words) for lemma in reading)
        for each in sorted(own - _UMBRELLAS or own):
            at = self._column.get(each)
            span = slice(0) if at is None else slice(*self._holds.indptr[at : at + 2])
            rows = self._holds.indices[span]
            weight = self.rarest - float(np.log(len(rows) + 1))
            held[rows] += weight
            total += weight
        return held / total, total - held
