"""Whether a submission was accepted. A value that is not understood is never guessed at."""

import re
from functools import lru_cache
from typing import Literal

from trackrecord.settings import DecisionSettings

Decision = Literal["accepted", "rejected", "withdrawn", "deleted", "undecided"]

_NEGATIVE: tuple[tuple[re.Pattern[str], Decision], ...] = (
    (re.compile(r"\bdelet|\bremoved\b"), "deleted"),
    (re.compile(r"withdr[ae]w|\bretracted\b|\bcancell?ed\b"), "withdrawn"),
    (re.compile(r"reject|\bdeclined?\b|\bnot accept(ed)?\b|^(no|n|false|0)$"), "rejected"),
)
_NAMES: tuple[tuple[re.Pattern[str], Decision], ...] = (
    (re.compile(r"\b(?:reject(?:s|ed|ions)?|declined|not accepted)\b"), "rejected"),
    (re.compile(r"\bwithdraw(?:n|als)\b"), "withdrawn"),
    (re.compile(r"\bdeleted\b"), "deleted"),
)
_STANDING = re.compile(r"^\s*submitted to |(?:withdrawn|rejected)[ _]submission", re.I)
_UNDECIDED = re.compile(
    r"|no decision|none|undecided|unspecified|pending|submitted|draft|(under|in) review|active"
    r"|awaiting decision|not submitted"
)
# Every word must be known: "conditional accept" and "accept to the workshop" are the owner's call.
_ACCEPTING = frozenset(
    {"accept", "accepted", "oral", "poster", "spotlight", "talk", "published", "yes", "y", "true"}
    | {"1", "✓", "✔"}
)
_QUALIFYING = frozenset(
    """a as for and with or the to in main conference track paper papers long short full regular
    presentation demo findings notable top best award lightning plenary virtual contributed
    proceedings publication""".split()  # noqa: SIM905
)


def _words(value: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|\?", value.casefold())) or value.strip()


@lru_cache(maxsize=1024)
def understand(value: str, declared: DecisionSettings) -> Decision | None:
    """The meaning of a decision, or None if only the owner can say."""
    words = _words(value)
    if words in map(_words, declared.rejected):
        return "rejected"
    if words in map(_words, declared.accepted):
        return "accepted"
    for pattern, decision in _NEGATIVE:
        if pattern.search(words):
            return decision
    if _UNDECIDED.fullmatch(words):
        return "undecided"
    telling = set(words.split()) - _QUALIFYING
    if "top" in words.split():  # "notable top 5%"
        telling = {word for word in telling if not word.isdigit()}
    return "accepted" if telling and telling <= _ACCEPTING else None


def strictest(decisions: list[Decision]) -> Decision:
    """Of a row's decisions and marks, any that keeps it out outweighs an acceptance."""
    order: tuple[Decision, ...] = ("deleted", "withdrawn", "rejected", "accepted")
    return next((each for each in order if each in decisions), "undecided")


def implied_by_name(name: str) -> Decision | None:
    """What a sheet, list or file called `Rejected` or `withdrawn-2024` says of its papers."""
    words = _words(re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", name[:200]))
    if re.search(r"(?<!not )\baccept|\b(?:no|not|non|without) (?:reject|withdr|delet)", words):
        return None
    return next((meaning for pattern, meaning in _NAMES if pattern.search(words)), None)


@lru_cache(maxsize=4096)
def implied_by_venue(venue: str, declared: DecisionSettings) -> Decision | None:
    """OpenReview's venues, as they come in a table: `Submitted to ICLR 2024`."""
    if not _STANDING.search(venue) or _words(venue) in map(_words, declared.accepted):
        return None
    return implied_by_name(venue) or "undecided"
