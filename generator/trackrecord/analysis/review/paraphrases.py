"""Whether a line of the call covers a concept in other words, by a sentence model.

The model alone is not believed about two names, since it finds "optimal transport" much like
"Transportation". The concept's papers must bear it out.
"""

import numpy as np

from trackrecord.analysis.review.space import ReviewSpace, Rows
from trackrecord.analysis.tracks.lines import all_lines
from trackrecord.text.embedding import Phrases, centred

# These were set by reading the reviews of IJCAI.
_PAPERS_ALIKE = 0.5  # the cosine of the centre of a concept's papers and a line
_NEAREST_FOR = 0.5  # the part of those papers that have no nearer line
_SAME_NAME = 0.85  # the cosine of a name and a line that says the same


class Paraphrases:
    def __init__(self, space: ReviewSpace, phrases: Phrases) -> None:
        self._phrases, self._lines = phrases, sorted(all_lines(space.tracks))
        self._names = {track.name for track in space.tracks}
        papers = np.vstack([t.meaning for t in space.recent_texts if t.meaning is not None])
        lines = phrases.of(self._lines)
        self._papers = centred(papers, papers.mean(axis=0))
        self._centred = centred(lines, lines.mean(axis=0))
        self._nearest = (self._papers @ self._centred.T).argmax(axis=1)

    def covers(self, name: str, rows: Rows, *, major: bool) -> bool:
        """Whether a line covers the concept of these recent papers.

        A broader line will do, unless the concept is `major` or the line is a track's own name.
        """
        centre = self._papers[rows].sum(axis=0)
        alike = self._centred @ centre / max(float(np.linalg.norm(centre)), 1e-9)
        for at in np.flatnonzero(alike >= _PAPERS_ALIKE).tolist():
            line: str = self._lines[at]
            one, other = self._phrases.of((name, line))
            draws = (self._nearest[rows] == at).mean() >= _NEAREST_FOR
            if one @ other >= _SAME_NAME or (draws and not major and line not in self._names):
                return True
        return False
