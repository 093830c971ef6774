"""Whether a line of the call already covers a concept: by its words, or by drawing its papers.

One shared word can be enough for a minor concept. A major one, which is large and rising, needs a
line of its own: "embodied agents" does not cover agents.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from trackrecord.analysis.review.space import ReviewSpace, Rows, Stems
from trackrecord.analysis.tracks.lines import lines_of, readings, sides
from trackrecord.text.similarity import unit_rows
from trackrecord.text.words import is_general

# Cosines between the centres of a concept's papers and a line's. They were set by reading the
# reviews of ACL and IJCAI, as were the other two values.
_SAME_PAPERS, _SAME_PAPERS_IF_MAJOR = 0.85, 0.9  # the line covers it, whatever its words
_NEAR_PAPERS = 0.75  # it does if they have a word in common
_RELATED_PAPERS = 0.5  # it does if one has all the other's words
_LEAST_LINE_PAPERS = 3  # with fewer, a line's papers have no centre
_LEAST_USING_LINE = 0.1  # the part of a concept's papers that use a line which has all its words


@dataclass(frozen=True)
class _CallLine:
    track: int
    is_name: bool
    words: Stems
    parts: tuple[Stems, ...]  # every reading, and each side of an "and"


class CallCoverage:
    """What a call says already."""

    def __init__(self, space: ReviewSpace) -> None:
        self._space, self._lines = space, list[_CallLine]()
        wording, searched = space.input.wording, []
        for place, track in enumerate(space.tracks):
            for text in lines_of(track):
                ways = readings(text, wording)
                searched.append([way for way in ways if len(way) > 1 or not is_general(way[0])])
                parts = tuple(map(space.stems, (*ways, *sides(text, wording))))
                self._lines.append(_CallLine(place, text == track.name, space.words(text), parts))
        self._papers: Rows = space.using(searched).T.toarray(order="C") > 0
        has_centre = self._papers.sum(axis=1, keepdims=True) >= _LEAST_LINE_PAPERS
        self._centres = unit_rows(self._papers @ space.latent[space.recent]) * has_centre

    def covers(self, wordings: Sequence[str], rows: Rows, home: int, *, major: bool) -> bool:
        """`rows` are the concept's recent papers, and `home` is the track of most of them."""
        cosines = self._centres @ self._space.centre(rows)
        if cosines.max() >= (_SAME_PAPERS_IF_MAJOR if major else _SAME_PAPERS):
            return True
        using = self._papers[:, rows].mean(axis=1)
        return any(
            _has_words(line, words, cosine, part, line.track == home, major)
            for words in set(filter(None, map(self._space.words, wordings)))
            for line, cosine, part in zip(self._lines, cosines, using, strict=True)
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
