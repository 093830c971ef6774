"""Warnings about entries of labels.toml that did not do what the owner meant."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.labels.entries import ConceptLabel, Label, Labels
from trackrecord.analysis.subjects.records import Subject
from trackrecord.analysis.topics.records import Topic
from trackrecord.prose import some


def unmatched(kind: str, labels: Sequence[Label], used: Collection[Label]) -> Iterator[str]:
    for number, label in enumerate(labels, 1):
        if label not in used or label in labels[: number - 1]:
            yield (
                f"labels.toml, [[{kind}s]] number {number}: no {kind} is about "
                f"{', '.join(map(repr, label.about))}, or a closer label has taken it. Copy a few "
                f"leading terms from the {kind}'s page into `about`, or remove the entry."
            )


def without_papers(labels: Sequence[ConceptLabel], concepts: Sequence[Concept]) -> Iterator[str]:
    counted = {concept.label for concept in concepts if concept.source == "owner"}
    for number, label in enumerate(labels, 1):
        if not label.hide and label.name not in counted:
            yield (
                f"labels.toml, [[concepts]] number {number}: no paper is on {label.name!r}, so it "
                "has no page. It takes one of its `wordings` in a title, or twice in an abstract."
            )


def shared_names(
    labels: Labels, subjects: Sequence[Subject], topics: Sequence[Topic]
) -> Iterator[str]:
    """The owner's names that two things of a kind have, in one list."""
    concepts = (label.name for label in labels.concepts if not label.hide)
    for name in _repeated(concepts, labels.concepts):
        yield (
            f"labels.toml: more than one concept is named {name!r}. To join them, put all their "
            "wordings in one entry."
        )
    remedy = "Give each a name of its own: one name does not join them."
    for name in _repeated((subject.label for subject in subjects), labels.subjects):
        yield f"labels.toml: more than one subject is named {name!r}. {remedy}"
    places: dict[str, list[str]] = {}
    for (venue, year), own in groupby(topics, lambda topic: (topic.venue, topic.year)):
        for name in _repeated((topic.label for topic in own), labels.topics):
            places.setdefault(name, []).append(f"{venue} {year}")
    for name, where in places.items():
        yield f"labels.toml: more than one topic of {some(where)} is named {name!r}. {remedy}"


def _repeated(names: Iterable[str], labels: Iterable[Label | ConceptLabel]) -> list[str]:
    counts = Counter(name.casefold() for name in names)
    given = {each.name.casefold(): each.name for each in labels if each.name and not each.hide}
    return [name for folded, name in given.items() if counts[folded] > 1]
