"""Records that stand among papers in an export, and are none: volumes, front matter, notices."""

import re

from trackrecord.corpus.cleaning.values import comparable
from trackrecord.corpus.formats.sheet import Value

_KINDS = {
    **dict.fromkeys(
        ("proceedings", "mvproceedings", "conferencereview", "editorship", "journalissue"),
        "a whole volume",
    ),
    **dict.fromkeys(("paratext", "frontmatter"), "front matter"),
    **dict.fromkeys(("retracted", "retractedpublication"), "retracted"),
    **dict.fromkeys(
        ("erratum", "correction", "publishederratum", "retraction", "retractionofpublication"),
        "a correction or retraction notice",
    ),
    **dict.fromkeys(("attachment", "peerreview"), "not a paper"),
}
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
    rf"\[.*\]|.*\b(?:{_PARTS})\b.*|contents|index|cover|copyright|sponsors|committees?|toc|"
    r"keynotes?(?: \w+)?|acknowledge?ments?|(?:\w+ )?program(?:me)?",
    re.I,
)
_VOLUME = re.compile(
    r"proceedings\b|.*\bproceedings$"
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


def why_not_a_paper(title: str, kinds: list[str], authors: Value, *, lacks_authors: bool) -> str:
    """The reason to skip a record, or "". `lacks_authors` is False if its file gives none."""
    for kind in kinds:
        for part in kind.split(";"):
            if reason := _KINDS.get(comparable(part)):
                return reason
    if _RETRACTED.match(title) or "(Retracted article" in title or "(Retracted Article" in title:
        return "retracted"
    if _NOTICE.match(title):
        return "a correction or retraction notice"
    if len(title) < 120 and _FRONT_MATTER.fullmatch(title):
        return "front matter"
    if lacks_authors and len(title) < 500:
        if "no author name available" in str(authors).lower() or _VOLUME.match(title):
            return "a whole volume"
        if _UNSIGNED.fullmatch(title):
            return "front matter"
    return ""
