"""Telling a table of reviews from a table of papers, so that no reviewer's words are published."""

import re

from trackrecord.corpus.cleaning.decisions import words_in_name
from trackrecord.corpus.fields import FieldColumns, folded
from trackrecord.corpus.formats.sheet import RecordSheet
from trackrecord.corpus.sources import Source

_REVIEWER = r"(?:meta|sub)? ?(?:reviewer|referee|gutachter|relecteur|revisor|evaluador|审稿人)"
_ONE_REVIEW = re.compile(
    rf"(?:{_REVIEWER}|pc member|member)(?: ?(?:name|e ?mail|id|number))?|review ?(?:id|number)"
    r"|overall (?:merit|evaluation)"
)
_OPINION = re.compile(
    rf"\b(?:{_REVIEWER}s?|(?:meta ?)?reviews?|r\d|recommendation|merit|scores?|ratings?|"
    r"confidence|evaluation|strengths|weaknesses|comments (?:to|for))\b"
)
_NAMED_REVIEWS = re.compile(r"\b(?:(?:meta ?)?reviews|gutachten|evaluations)\b|^(?:meta ?)?review$")
_REPLIES = re.compile(r"(?:meta ?|official )?(?:reviews|comments|replies|rebuttals)")


def holds_opinions(column: str) -> bool:
    return _OPINION.search(words_in_name(column)) is not None


def is_reply(under: tuple[str, ...]) -> bool:
    """Whether a record stands in a list called "reviews" or "comments"."""
    return any(_REPLIES.fullmatch(words_in_name(name)) for name in under)


def _is_named_reviews(sheet: RecordSheet, file_name: str) -> bool:
    return _NAMED_REVIEWS.search(words_in_name(sheet.part or file_name)) is not None


def _is_authors_own(column: str) -> bool:
    """A "Summary" or a "Body" may be anyone's."""
    return re.search("abstract|text", folded(column)) is not None


def lists_reviews(sheet: RecordSheet, file_name: str, columns: FieldColumns) -> bool:
    """Whether each row is a review: it has a reviewer, and little of a paper but its title."""
    if sheet.is_bibliography:
        return False
    named = _is_named_reviews(sheet, file_name)
    abstract = any(map(_is_authors_own, columns.get("abstract", ())))
    if not names_reviewers(sheet):
        return named and not (abstract or "authors" in columns)
    title = columns.get("title", ("",))[0]
    titles = [str(record.values.get(title)) for record in sheet.records]
    repeats = len(set(titles)) < 0.75 * len(titles)  # two reviews a paper would give a half
    return named or repeats or not ("authors" in columns or (abstract and "decision" in columns))


def names_reviewers(sheet: RecordSheet) -> bool:
    return any(_ONE_REVIEW.fullmatch(words_in_name(column)) for column in sheet.columns)


def without_reviewers_text(
    source: Source, sheet: RecordSheet, columns: FieldColumns
) -> tuple[FieldColumns, set[str]]:
    """The columns to read, and those left out because a reviewer may have written them."""
    doubtful: set[str] = set()
    is_named = _is_named_reviews(sheet, source.path.stem)
    if (is_named or any(map(holds_opinions, sheet.columns))) and not sheet.is_bibliography:
        texts = (*columns.get("abstract", ()), *columns.get("full_text", ()))
        doubtful = {column for column in texts if not _is_authors_own(column)}
        titles = columns.get("title", ())
        if any(re.search("paper|submission", folded(column)) for column in titles):
            doubtful |= {column for column in titles if folded(column) == "title"}
        doubtful -= set(source.columns.values())
    kept = {field: tuple(c for c in columns[field] if c not in doubtful) for field in columns}
    return {field: names for field, names in kept.items() if names}, doubtful
