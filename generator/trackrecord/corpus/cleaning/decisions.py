"""The words for a submission's fate. A value that is not understood is never guessed at."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from trackrecord.settings import DecisionSettings

Decision = Literal["accepted", "rejected", "withdrawn", "deleted", "undecided"]
REFUSALS: tuple[Decision, ...] = ("deleted", "withdrawn", "rejected")
NONE_DECLARED = DecisionSettings()

_VERBS: dict[Decision, str] = {
    "deleted": "deleted|gelöscht|supprimée?s?|eliminad[oa]s?|已?删除",
    "withdrawn": "withdr[ae]wn?|retracted|cancell?ed|zurückgezogen|retirée?s?|retirad[oa]s?|"
    "ritirat[oaie]|(?:in|terug)getrokken|wycofan[aeoy]|отозван[аоы]?|已?撤[回稿]|取り?下げ|철회",
    "rejected": "reject(?:ed|s)?|declined?|refused|(?:not|non)[ _-]?(?:accept|select)(?:ed|ée?)?|"
    "unaccepted|abgelehnt|nicht angenommen|rejetée?s?|refusée?s?|rechazad[oa]s?|"
    "no aceptad[oa]s?|rejeitad[oa]s?|recusad[oa]s?|rifiutat[oaie]|respint[oaie]|afgewezen|"
    "a[vf]vist|avslag(?:en)?|hylätty|odrzucon[aeoy]|zamítnuto?|elutasítva|reddedildi|ditolak|"
    "отклон[её]н[аоы]?|已?拒[绝稿]|[不未]录用|不採[録択]|거절",
}
# These words refuse a paper only as a decision or a name. Elsewhere they may be its topic.
_NOUNS: dict[Decision, str] = {
    "deleted": "delete|removed",
    "withdrawn": "withdrawals?",
    "rejected": r"\w*rejected|rejections?|ablehnung(?:en)?",
}
_REFUSING = {
    meaning: re.compile(rf"\b(?:{_VERBS[meaning]}|{_NOUNS[meaning]})\b") for meaning in REFUSALS
}
_LEAD_IN = (
    r"\W*(?:\w+ ?[:=] ?)?(?:(?:this |the )?(?:paper|submission|article|manuscript|talk|authors?) "
    r"(?:(?:has|have)(?: been)? |was |is )?)?(?:(?:desk|weak|strong|early|auto)[ _-]?)?"
)
_TAIL = r"(?:\s*[(:/,–-].*| (?:after|as|at|because|before|by|due|for|from|in|on|without) .*)?\W*"
_REFUSED_OUTRIGHT = {
    meaning: re.compile(rf"{_LEAD_IN}(?:{verbs}){_TAIL}", re.I) for meaning, verbs in _VERBS.items()
}
_WAITING = (
    r"(?:under|in|awaiting|pending) (?:review|revision|consideration|decision|submission)|"
    r"undecided|no decision|decision pending|wait ?list(?:ed)?|waiting list|on hold|"
    r"submitted (?:to|for publication)|in begutachtung|en attente|en revisión|em revisão|"
    r"in revisione|审稿中|査読中"
)
_WAITING_OUTRIGHT = re.compile(rf"{_LEAD_IN}(?:{_WAITING})\b.{{0,80}}", re.I)
_OPENREVIEW_VENUE = re.compile(r"(?:(withdrawn|rejected|deleted)[ _]|\d{4} \w+ )submission$", re.I)
_UNDECIDED = re.compile(
    rf"|(?:{_WAITING})\b.*|none|unspecified|pending|submitted|draft|active|offen|pendiente|"
    r"pendente|not (?:submitted|decided)|no submission|incomplete|in ?preparation"
)
_ACCEPTED = re.compile(
    r"\b(?:accept(?:ed|ée?s?)?|angenommen|akzeptiert|aceptad[oa]s?|aceit[oae]s?|accettat[oaie]|"
    r"geaccepteerd|hyväksytty|przyjęt[aeoy]|принят[аоы]?|已?录用|接[收受]|採[録択])\b"
)
# Every word must be known: the owner sorts "conditional accept" and "accept to the workshop".
_ACCEPTING = re.compile(r"orals?|posters?|spotlights?|talks?|published|yes|y|true|ja|oui|sí|1|✓|✔")
QUALIFYING = frozenset(
    """a as for and with or the to in main conference track paper papers long short full regular
    presentation demo findings notable top best award lightning plenary virtual contributed
    proceedings publication""".split()  # noqa: SIM905
)


def words_of(value: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|\?", value.casefold())) or value.strip()


def words_in_name(name: str) -> str:
    """The words of a heading, or of a sheet's or a file's name, which may be in CamelCase."""
    return words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]))


def declared_as(value: str, declared: DecisionSettings) -> Decision | None:
    meanings: tuple[Decision, ...] = ("rejected", "undecided", "accepted")
    words = words_of(value)
    return next((m for m in meanings if words in map(words_of, getattr(declared, m))), None)


def refusal_in(words: str) -> Decision | None:
    return next((meaning for meaning in REFUSALS if _REFUSING[meaning].search(words)), None)


@lru_cache(maxsize=1024)
def understand(value: str, declared: DecisionSettings = NONE_DECLARED) -> Decision | None:
    """The meaning of a value that is known to be a decision, or None if only the owner can say."""
    words = words_of(value)
    if meaning := declared_as(value, declared) or refusal_in(words):
        return meaning
    if words in ("no", "n", "false", "0", "nein", "non"):
        return "rejected"
    if _UNDECIDED.fullmatch(words):
        return "undecided"
    telling = set(words.split()) - QUALIFYING
    if "top" in words.split():  # "notable top 5%"
        telling = {word for word in telling if not word.isdigit()}
    known = all(_ACCEPTING.fullmatch(word) or _ACCEPTED.fullmatch(word) for word in telling)
    return "accepted" if telling and known else None


@lru_cache(maxsize=4096)
def stated_outright(cell: str) -> Decision | None:
    """The decision that a cell of any column states: "Desk reject", but not "Reject option"."""
    cell = " ".join(cell.split())
    for meaning, pattern in _REFUSED_OUTRIGHT.items():
        if pattern.fullmatch(cell):
            return meaning
    if found := _OPENREVIEW_VENUE.search(cell):
        return refusal_in((found[1] or "").lower()) or "undecided"
    if _WAITING_OUTRIGHT.fullmatch(cell):
        return "undecided"
    return "accepted" if _ACCEPTED.search(cell.casefold()) and understand(cell) else None


@lru_cache(maxsize=4096)
def implied_by_name(name: str) -> Decision | None:
    """What a sheet, list, file or heading such as `Rejected` or `UnderReview2024` says."""
    words = words_in_name(re.sub(r"(?<=[a-z])(?=\d)", " ", name[:200]))
    if re.search(r"\b(?:no|not|non|without) (?:reject|withdr|delet)", words):
        return None
    refusal = refusal_in(words)
    accepts = _ACCEPTED.search(_REFUSING["rejected"].sub("", words))
    if refusal:
        return None if accepts else refusal
    if re.search(rf"\b(?:{_WAITING}|pending|conditional(?:ly)? accept\w*)\b|^submitted$", words):
        return "undecided"
    return "accepted" if accepts else None


def strictest(decisions: Iterable[Decision | None]) -> Decision | None:
    """A refusal outweighs an acceptance, and an acceptance the lack of a decision."""
    given = set(decisions)
    order: tuple[Decision, ...] = (*REFUSALS, "accepted", "undecided")
    return next((each for each in order if each in given), None)
