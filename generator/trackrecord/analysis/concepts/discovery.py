"""The concepts of a field: the shortlist, as far as the topic models back it, joined and named."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.concepts import joining
from trackrecord.analysis.concepts.candidates import Candidates, Group, Usage
from trackrecord.analysis.concepts.likeness import PaperLikeness
from trackrecord.analysis.concepts.rules import Rule
from trackrecord.analysis.concepts.shortlist import ALONE, FIRST, LEADS, Shortlist
from trackrecord.analysis.naming.concepts import Vocabulary, name_groups
from trackrecord.analysis.subjects.model import SubjectFit
from trackrecord.analysis.topics import lda
from trackrecord.analysis.topics.fitting import TopicFit
from trackrecord.analysis.weighted import WORDS_SHOWN
from trackrecord.corpus.records import Paper
from trackrecord.text.embedding import Phrases
from trackrecord.text.lexicon import Lexicon
from trackrecord.text.mentions import Passages, spelling

# These were chosen by reading the concepts of ACL, IJCAI, AISTATS and ICRA.
MOST = 400  # as many as an index can show
_LATEST_WEIGHT = 4  # of a paper of the latest year in choosing them, so that newcomers get in
_LEADING_WORDS, _LEADING_PHRASES = 3, 5  # that each topic and each subject proposes


@dataclass(frozen=True)
class Proposals:
    """What the models found."""

    terms: tuple[str, ...]  # that lead a topic
    subjects: tuple[tuple[str, ...], ...]  # the leading phrases of each
    members: tuple[NDArray[np.intp], ...]  # and the rows of its papers

    @classmethod
    def of(cls, topics: Sequence[TopicFit | None], subjects: SubjectFit | None) -> Self:
        fits = filter(None, topics)
        terms = tuple(
            sorted({f.forms[word] for f in fits for word in f.top[:, :_LEADING_WORDS].flat})
        )
        if subjects is None:
            return cls(terms, (), ())
        leading = subjects.model.columns[subjects.top[:, :WORDS_SHOWN]].tolist()
        phrases = tuple(tuple(subjects.forms[term] for term in row) for row in leading)
        return cls(terms, phrases, tuple(lda.belonging(subjects.paper_subjects)))


def common_keywords(papers: Sequence[Paper]) -> tuple[str, ...]:
    """Those that the authors of several papers chose, the commonest first."""
    counts = Counter(word.lower() for paper in papers for word in dict.fromkeys(paper.keywords))
    return tuple(keyword for keyword, count in counts.most_common() if count > 1)


def discover(
    shortlist: Shortlist,
    texts: Sequence[Passages],
    lexicon: Lexicon,
    proposals: Proposals,
    keywords: Sequence[str],
    latest: NDArray[np.bool_],
    meaning: Phrases | None = None,
) -> tuple[Rule, ...]:
    """`latest` marks the papers of the latest year. `meaning` is of the shortlist's wordings."""
    entries, papers_alike = shortlist.entries, PaperLikeness(lexicon)
    found = Candidates.of(texts, [each.rule.wordings for each in entries], [*shortlist.phrases])
    leading = (
        *keywords,
        *proposals.terms,
        *(term for own in proposals.subjects for term in own[:_LEADING_PHRASES]),
    )
    backing = dict.fromkeys(map(spelling, leading), LEADS)

    def chosen(first: Sequence[str]) -> list[Group]:
        backing.update(dict.fromkeys(map(spelling, first), FIRST))
        groups = _joined(shortlist, found, backing, papers_alike, meaning)
        sizes = Usage(found.mentions, groups).on.T @ np.where(latest, _LATEST_WEIGHT, 1)
        return [groups[n] for n in np.argsort(-sizes, kind="stable")[:MOST].tolist()]

    groups = chosen([own[0] for own in proposals.subjects])
    # A subject without a name shows a part of the field that the concepts miss.
    tally = found.mentions.tally(groups)
    vocabulary = Vocabulary(tuple(map(found.name, groups)), tally.on, tally.uses)
    names = name_groups(vocabulary, proposals.members, [""] * len(proposals.members))
    if unnamed := list(compress(proposals.subjects, (name.mixed for name in names))):
        groups = chosen([term for own in unnamed for term in own])

    shown = shortlist.phrases | {each.rule.wordings[0]: each.rule.name for each in entries}
    given = set(map(spelling, keywords))
    return tuple(
        Rule(shown[own[0]], own, "found" if given.isdisjoint(map(spelling, own)) else "keyword")
        for group in groups
        for own in [tuple(found.wordings[each] for each in dict.fromkeys(group))]
    )


def _joined(
    shortlist: Shortlist,
    found: Candidates,
    backing: Mapping[str, int],
    papers_alike: PaperLikeness,
    meaning: Phrases | None,
) -> list[Group]:
    backed = [
        (group, entry.noun)
        for group, entry in zip(found.groups, shortlist.entries, strict=True)
        if entry.backing <= max(backing.get(spelling(each), ALONE) for each in entry.rule.wordings)
    ]
    groups = [group for group, noun in backed if noun]
    groups = joining.without_padding(found, joining.without_fragments(found, groups, papers_alike))
    modifiers = [group for group, noun in backed if not noun]
    groups = joining.with_modifiers(found, groups, modifiers, [*shortlist.phrases])
    groups = joining.with_synonyms_joined(found, groups, papers_alike, meaning)
    return joining.with_narrower_acronyms(found, groups)
