"""Whether a line of the call already covers a concept: by its words, its papers or its meaning.

One shared word can be enough for a minor concept. A major one, which is large and rising, needs a
line of its own: "embodied agents" does not cover agents.
"""

from dataclasses import dataclass

import numpy as np

from trackrecord.analysis.concepts.rules import Rule
from trackrecord.analysis.review.space import ReviewSpace, Rows, Stems
from trackrecord.analysis.tracks.lines import all_lines, lines_of, papers_using, readings, sides
from trackrecord.text.embedding import Phrases, centred
from trackrecord.text.similarity import unit_rows
from trackrecord.text.words import is_general

# Cosines between the centres of a concept's papers and a line's. They were set by reading the
# reviews of ACL and IJCAI, as were the other two values.
_SAME_PAPERS, _SAME_PAPERS_IF_MAJOR = 0.85, 0.9  # the line covers it, whatever its words
_NEAR_PAPERS = 0.75  # it does if they have a word in common
_RELATED_PAPERS = 0.5  # it does if one has all the other's words
_LEAST_LINE_PAPERS = 3  # with fewer, a line's papers have no centre
_LEAST_USING_LINE = 0.1  # the part of a concept's papers that use a line which has all its words

# With a sentence model. These were set by reading the reviews of IJCAI.
_PAPERS_ALIKE = 0.5  # the cosine of the centre of a concept's papers and a line
_NEAREST_FOR = 0.5  # the part of those papers that have no nearer line
_SAME_NAME = 0.85  # the cosine of a name and a line that says the same


@dataclass(frozen=True)
class _CallLine:
    track: int
    is_name: bool
    words: Stems
    parts: tuple[Stems, ...]  # every reading, and each side of an "and"


class CallCoverage:
    """What a call says already."""

    def __init__(self, space: ReviewSpace) -> None:
        self._space, self._lines, searched = space, list[_CallLine](), []
        for place, track in enumerate(space.tracks):
            for text in lines_of(track):
                ways = readings(text, space.wording)
                searched.append([way for way in ways if len(way) > 1 or not is_general(way[0])])
                parts = tuple(map(space.stems, (*ways, *sides(text, space.wording))))
                self._lines.append(_CallLine(place, text == track.name, space.words(text), parts))
        using = papers_using(space.recent_texts, searched)
        self._using: Rows = using.toarray() > 0
        has_centre = self._using.sum(axis=0) >= _LEAST_LINE_PAPERS
        self._centres = unit_rows(using.T @ space.latent[space.recent]) * has_centre[:, None]
        self._meant = _Paraphrases(space, space.phrases) if space.phrases else None

    def covers(self, rule: Rule, rows: Rows, home: int, *, major: bool) -> bool:
        """`rows` are the concept's recent papers, and `home` is the track of most of them."""
        cosines = self._centres @ self._space.centre(rows)
        if cosines.max() >= (_SAME_PAPERS_IF_MAJOR if major else _SAME_PAPERS):
            return True
        if self._meant and self._meant.covers(rule.name, rows, major):
            return True
        using = self._using[rows].mean(axis=0)
        return any(
            _has_words(line, words, cosines[n], using[n], line.track == home, major)
            for words in set(map(self._space.words, (rule.name, *rule.wordings)))
            for n, line in enumerate(self._lines)
            if not words.isdisjoint(line.words)
        )


def _has_words(
    line: _CallLine, words: Stems, cosine: float, using: float, at_home: bool, major: bool
) -> bool:
    """Whether a line that shares a word with a concept means the same by it.

    The papers decide: "argument mining" is not argumentation.
    """
    if words in line.parts:
        return True
    if words <= line.words:
        same_sense = len(words) > 1 or cosine >= _RELATED_PAPERS
        return using >= _LEAST_USING_LINE or (same_sense and not major)
    if major or line.is_name:  # a track is there to be filled with narrower lines
        return False
    is_broader = at_home and any(part < words for part in line.parts)
    return cosine >= (_RELATED_PAPERS if is_broader else _NEAR_PAPERS)


class _Paraphrases:
    """The model alone is not believed: it finds "optimal transport" much like "Transportation".

    The concept's papers must bear it out.
    """

    def __init__(self, space: ReviewSpace, phrases: Phrases) -> None:
        self._phrases, self._lines = phrases, sorted(all_lines(space.tracks))
        self._names = {track.name for track in space.tracks}
        papers = np.vstack([t.meaning for t in space.recent_texts if t.meaning is not None])
        lines = phrases.of(self._lines)
        self._papers = centred(papers, papers.mean(axis=0))
        self._centred = centred(lines, lines.mean(axis=0))
        self._nearest = (self._papers @ self._centred.T).argmax(axis=1)

    def covers(self, name: str, rows: Rows, major: bool) -> bool:
        """A broader line will do, unless the concept is major or the line is a track's name."""
        centre = self._papers[rows].sum(axis=0)
        alike = self._centred @ centre / max(float(np.linalg.norm(centre)), 1e-9)
        for at in np.flatnonzero(alike >= _PAPERS_ALIKE).tolist():
            line: str = self._lines[at]
            one, other = self._phrases.of((name, line))
            draws = (self._nearest[rows] == at).mean() >= _NEAREST_FOR
            if one @ other >= _SAME_NAME or (draws and not major and line not in self._names):
                return True
        return False
