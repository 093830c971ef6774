"""The concepts and tracks of the submissions, by the report's own rules."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.concepts import discovery, rules
from trackrecord.analysis.labels.concepts import edit_concepts
from trackrecord.analysis.labels.entries import Labels
from trackrecord.analysis.tracks.aliases import Aliases
from trackrecord.analysis.tracks.names import is_format, name_key, named_by
from trackrecord.analysis.tracks.placing import TrackModel
from trackrecord.corpus.records import Paper, Track
from trackrecord.matching.affinity import sentences_of
from trackrecord.text.mentions import counted_text, passages
from trackrecord.text.wording import Wording

_SAMPLE = 4000  # concepts are found in at most this many submissions, to limit the time
_ENOUGH = 1500  # with fewer submissions than this, past papers are added


@dataclass(frozen=True)
class SubmissionGroup:
    """`papers` are the rows of the past papers that are on a concept. A track has none."""

    kind: Literal["concept", "track"]
    name: str
    submissions: NDArray[np.intp]
    papers: NDArray[np.intp] | None = None
    inferred: int = 0  # of its submissions declare no track, and were placed by their words


def concepts_of(
    submissions: Sequence[Paper], past: Sequence[Paper], labels: Labels, wording: Wording
) -> list[SubmissionGroup]:
    """They are found anew, since the submissions may be on what no past paper is."""
    sample = list(submissions[:: -(-len(submissions) // _SAMPLE)])
    sample += sorted(past, key=lambda paper: -paper.year)[: max(0, _ENOUGH - len(sample))]
    texts, keywords = [passages(*counted_text(sample))], discovery.common_keywords(sample)
    latest = np.arange(len(sample)) < len(submissions)
    found = discovery.discover(texts, keywords, latest, wording.language)
    edited = edit_concepts(found, labels.concepts, wording)
    counted = rules.count(edited.rules, [passages(*counted_text([*submissions, *past]))])
    on, size = counted.tally.on.T.tocsr(), len(submissions)
    return [
        SubmissionGroup("concept", rule.name, rows[rows < size], rows[rows >= size] - size)
        for rule, rows in zip(counted.rules, np.split(on.indices, on.indptr[1:-1]), strict=False)
        if (rows < size).any()
    ]


def tracks_of(
    submissions: Sequence[Paper],
    call: Sequence[Track],
    aliases: Mapping[str, Sequence[str]],
    wording: Wording,
) -> list[SubmissionGroup]:
    """As each declares, and otherwise where the call's words place it."""
    table, spellings = Aliases(aliases), {name_key(track.name): track.name for track in call}
    known = {"": ""}
    for text in {paper.track: None for paper in submissions if paper.track}:
        name = next(iter(named_by(text, call, table.track)), text.partition(";")[0].strip())
        known[text] = "" if is_format(text) else spellings.setdefault(name_key(name), name)
    names = declared = [known[paper.track] for paper in submissions]
    if call and not all(declared):
        words = sentences_of(submissions, wording)
        scores = TrackModel.fit([words], [call], wording).transform(words, [0])[0].scores
        placed = (call[row.argmax()].name if row.any() else "" for row in scores)
        names = [own or other for own, other in zip(declared, placed, strict=True)]
    members = defaultdict(list)
    for row, name in enumerate(names):
        members[name].append(row)
    return [
        SubmissionGroup(
            "track", name, np.array(rows), inferred=sum(not declared[row] for row in rows)
        )
        for name, rows in members.items()
        if name
    ]
