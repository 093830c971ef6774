"""OpenReview's notes, which give their venue, year and decision only indirectly."""

import re
from collections.abc import Iterator
from typing import Any

from trackrecord.corpus.cleaning.decisions import QUALIFYING, understand, words_of
from trackrecord.corpus.formats.sheet import Record
from trackrecord.corpus.records import Value

REPLY = "a review or comment"
_REPLY = re.compile(r"/-/.*(review|comment|decision|rebuttal)$", re.I)
_DECIDING = re.compile(r"/-/.*(meta_?review|decision|acceptance)", re.I)
_REFUSING = re.compile(r"/-/(?:Paper\d+/)?(Withdraw|Desk_Reject|Reject|Retract)(?!\w*Rever)", re.I)
_NOT_SELECTED = "submitted to"  # the venue of a rejected paper, once others are accepted


def is_note(item: dict[str, Any]) -> bool:
    marks = ("forum", "invitation", "invitations")
    return isinstance(item.get("content"), dict) and any(mark in item for mark in marks)


def _text(holder: dict[str, Any], key: str) -> str:
    value = holder.get(key) or ""
    value = value.get("value") or "" if isinstance(value, dict) else value
    return "\n".join(map(str, value)) if isinstance(value, list) else str(value)


def _invitations(note: dict[str, Any]) -> str:
    return _text(note, "invitation") or _text(note, "invitations")


def describe_note(note: dict[str, Any], values: dict[str, Value]) -> str:
    """Fill in a note's venue, year, link and decision. Returns why it is no paper, if it is not."""
    content, invitations = note["content"], _invitations(note)
    if note.get("replyto") or _REPLY.search(invitations.partition("\n")[0]):
        values.clear()  # nothing of a reply is kept but what it decides, and about which paper
        if decisions := list(_decided_by(note)):
            values |= {"forum": _text(note, "forum"), "decision": decisions}
        return REPLY
    if decisions := list(filter(None, _decisions(note))):
        values["decision"] = decisions
    values["submitted"] = "yes"
    # The year is the conference's: the note itself is often made the year before.
    group = (_text(content, "venueid") or _text(note, "domain") or invitations).partition("/-/")[0]
    if found := re.match(r"(.{1,200}?)/((?:19|20)\d\d)\b(?:/Workshop/([^/\n]+))?", group):
        organiser = re.sub(r"\.(cc|org|net|com|io|info)$", "", found[1].rpartition("/")[2])
        values["venue"] = f"{organiser} {found[3]}" if found[3] else organiser
        values["year"] = found[2]
    elif group:  # a journal, whose venue strings are all decisions
        values["venue"] = group.partition("/")[0]
    values.pop("venueid", None)
    if forum := _text(note, "forum") or _text(note, "id"):
        values["url"] = f"https://openreview.net/forum?id={forum}"
    return ""


def settle_submitted(records: list[Record]) -> None:
    """Beside a venue's accepted notes, one that is still "Submitted to" it was rejected."""
    notes = [each.values for each in records if "forum" in each.values and "year" in each.values]
    decided = {
        (str(values.get("venue")), str(values["year"]))
        for values in notes
        if "accepted" in values.get("decision", ())
    }
    for values in notes:
        left = values.get("decision") == [_NOT_SELECTED]
        if left and (str(values.get("venue")), str(values["year"])) in decided:
            values["decision"] = "rejected"


def _decisions(note: dict[str, Any]) -> Iterator[str]:
    content = note["content"]
    yield "deleted" if note.get("ddate") else ""
    yield _text(content, "decision")
    yield from _venue_decisions(note)
    # A withdrawal that was undone leaves its invitation behind, so a venue id takes precedence.
    settled = "invitations" in note and bool(_text(content, "venueid"))
    yield "" if settled else _refusal(note)
    details = note.get("details")
    for key in ("directReplies", "replies") if isinstance(details, dict) else ():
        replies = note["details"].get(key)
        for reply in replies if isinstance(replies, list) else ():
            is_sound = isinstance(reply, dict) and isinstance(reply.get("content"), dict)
            if is_sound and not (settled and _refusal(reply)):
                yield from _decided_by(reply)


def _refusal(note: dict[str, Any]) -> str:
    found = _REFUSING.search(_invitations(note))
    return (found and ("rejected" if "reject" in found[1].lower() else "withdrawn")) or ""


def _decided_by(reply: dict[str, Any]) -> Iterator[str]:
    """A reviewer's recommendation decides nothing. A meta-review's may be the only decision."""
    content = reply["content"]
    advice = _text(content, "recommendation") if _DECIDING.search(_invitations(reply)) else ""
    if not reply.get("ddate"):
        yield from filter(None, (_text(content, "decision") or advice, _refusal(reply)))


def _venue_decisions(note: dict[str, Any]) -> Iterator[str]:
    """The decisions in a note's venue and venue id. A bare venue name means accepted."""
    venueid, venue = _text(note["content"], "venueid"), _text(note["content"], "venue")
    group = _text(note, "domain") or _invitations(note).partition("/-/")[0]
    if not (group and venueid.startswith(group)):
        parts = re.match(
            r".*?/(?:Conference|(?:Workshop|Track)/[^/]+)|.*?/\d{4}(?:/[^/]+)?|[^/]*", venueid
        )
        group = parts[0] if parts and venueid else group
    name = {*_tokens(group), *QUALIFYING, "by", "at", "workshop"}
    rests = [
        (text, " ".join(each for each in _tokens(text) if each not in name and not each.isdigit()))
        for text in (venueid, venue)
        if text
    ]
    if not any(rest for _, rest in rests):
        yield from ["accepted"] * bool(rests)
    for text, rest in rests:
        meaning = understand(re.sub(r" ?submission$", "", rest))
        if rest == "submitted" and text is venue and venueid in ("", group):
            yield _NOT_SELECTED
        elif rest:
            yield meaning or text


def _tokens(text: str) -> list[str]:
    """`NeurIPS2023` is two, and so is `AI4Mat`, however a venue spaces them."""
    return re.findall(r"\d+|[^\W\d]+", words_of(text))
