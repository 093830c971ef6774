"""Records in an export that are not papers: volumes, front matter and notices."""

import re

from trackrecord.corpus.cleaning.values import comparable

_CORRECTION = "a correction or retraction notice"
_REASONS = {  # and the kinds of document that each is given for
    "a whole volume": "proceedings mvproceedings conferencereview editorship journalissue",
    "front matter": "paratext frontmatter",
    "retracted": "retracted retractedpublication",
    _CORRECTION: "erratum correction publishederratum retraction retractionofpublication",
    "not a paper": "attachment peerreview",
}
_KINDS = {kind: reason for reason, kinds in _REASONS.items() for kind in kinds.split()}
_PARTS = (
    r"(?:front|back)[ -]?(?:matter|cover)|(?:half[ -])?title pages?|table of contents?|"
    r"(?:authors?'?s?|subject|keyword) index|index of authors|copyright (?:notice|page|form)|"
    r"blank page|cover (?:art|page)|preface|foreword|editorial board|list of reviewers|"
    r"(?:technical |conference )?(?:program(?:me)?|organi[sz]ing|steering|conference) committees?|"
    r"conference organi[sz]ation|(?:additional |external )?reviewers|"
    r"(?:welcome )?message from the .{0,80}chairs?|welcome message(?: from .{0,80})?"
)
_FRONT_MATTER = re.compile(rf"\W*(?:{_PARTS})(?: [ivx\d]+)?\W*", re.I)
# These could be a paper's title too, but then the paper would have authors.
_UNSIGNED = re.compile(
    rf"\[.*\]|.*\b\d{{4}}\W+(?:{_PARTS})|.*\[(?:{_PARTS})\]|"
    r"contents|index|cover|copyright|sponsors|committees?|toc|"
    r"keynotes?(?: (?:talks?|speakers?))?|"
    r"acknowledge?ments?|(?:\w+ \d{4} |technical |conference )?program(?:me)?",
    re.I,
)
# A programme's breaks, and the "Title" of a list of people.
_NO_PAPER = re.compile(
    r"(?:(?:coffee|tea|lunch) )?break|lunch|(?:opening|closing) (?:remarks|session|ceremony)|"
    r"(?:(?:dr|prof|professor|mr|mrs|ms|miss|mx|assoc|asst)\b\.? ?){1,3}",
    re.I,
)
_VOLUME = re.compile(
    r"proceedings(?: of\b|\W*$|\W+\d| ?[-–:])|.*(?:\d|conference) proceedings$"
    r"|(?:\d{4}|\d+(?:st|nd|rd|th)) .*\b(?:conference|symposium|workshop)\b",
    re.I,
)
_RETRACTED = re.compile(
    r"\[?(?:retracted(?: article| chapter)?|withdrawn|notice of retraction)\s?[:\]]"
    r"|notice of retraction\b",
    re.I,
)
_NOTICE = re.compile(
    r"(?:(?:author |publisher )?correction|erratum|corrigendum|retraction(?: note| notice)?)"
    r"(?: to)?:|(?:erratum|corrigendum) (?:to|for)\b|corrections? to [“\"]",
    re.I,
)


def why_not_a_paper(title: str, kinds: list[str], *, signed: bool) -> str:
    """The reason to skip a record, or "". `signed` says that it has authors."""
    for kind in ";".join(kinds).split(";"):
        if reason := _KINDS.get(comparable(kind)):
            return reason
    if _RETRACTED.match(title) or "(Retracted article" in title or "(Retracted Article" in title:
        return "retracted"
    if _NOTICE.match(title):
        return _CORRECTION
    if len(title) < 120 and _FRONT_MATTER.fullmatch(title):
        return "front matter"
    if not signed and len(title) < 500:
        if _NO_PAPER.fullmatch(title):
            return "not a paper"
        if _VOLUME.match(title):
            return "a whole volume"
        if _UNSIGNED.fullmatch(title):
            return "front matter"
    return ""
