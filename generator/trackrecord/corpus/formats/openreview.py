"""OpenReview's notes, which give their venue, year and decision only by the way."""

import re
from typing import Any

from trackrecord.corpus.formats.sheet import Record, Value

_VERDICTS = (
    (re.compile(r"withdrawn", re.I), "withdrawn"),
    (re.compile(r"reject", re.I), "rejected"),
    (re.compile(r"deleted", re.I), "deleted"),
)
_UNDECIDED = re.compile(r"\bsubmitted to\b|\b\d{4} submitted\b|[ /]submission\b", re.I)
_NO_PAPER = "a review or comment"
_REPLY = re.compile(r"/-/.*(review|comment|decision|rebuttal)$", re.I)


def is_note(item: dict[str, Any]) -> bool:
    marks = ("forum", "invitation", "invitations")
    return isinstance(item.get("content"), dict) and any(mark in item for mark in marks)


def describe_note(note: dict[str, Any], values: dict[str, Value]) -> str:
    """Fill in a note's venue, year, link and decision. Returns why it is no paper, if it is not."""

    def text(column: str) -> str:
        value = values.get(column, "")
        return value if isinstance(value, str) else "\n".join(value)

    invitations = text("invitation") or text("invitations")
    if note.get("replyto") or _REPLY.search(invitations.partition("\n")[0]):
        return _NO_PAPER
    standing = f"{text('venueid')}\n{text('venue')}".strip()
    if decision := _decision(note, standing, invitations) or text("decision"):
        values["decision"] = decision
    values["submitted"] = "yes"
    # The year is the conference's: the note itself is often made the year before.
    group = (text("venueid") or text("domain") or invitations).partition("/-/")[0]
    if found := re.match(r"(.{1,200}?)/((?:19|20)\d\d)\b(?:/Workshop/([^/\n]+))?", group):
        organiser = re.sub(r"\.(cc|org|net|com|io|info)$", "", found[1].rpartition("/")[2])
        values["venue"] = f"{organiser} {found[3]}" if found[3] else organiser
        values["year"] = found[2]
    if forum := text("forum") or text("id"):
        values["url"] = f"https://openreview.net/forum?id={forum}"
    return ""


def apply_decisions(records: list[Record]) -> None:
    """The first API gives a decision as a note of its own, in the paper's forum."""
    decisions = {
        str(record.values.get("forum")): record.values["decision"]
        for record in records
        if record.fault == _NO_PAPER and "decision" in record.values
    }
    for record in records if decisions else ():
        decision = decisions.get(str(record.values.get("forum")))
        if decision and record.values.get("decision", "submitted") == "submitted":
            record.values["decision"] = decision


def _decision(note: dict[str, Any], standing: str, invitations: str) -> str:
    if note.get("ddate"):
        return "deleted"
    # A withdrawal that was undone leaves its invitation behind, so a venue id has the last word.
    evidence = standing if standing and "invitations" in note else f"{standing}\n{invitations}"
    for pattern, verdict in _VERDICTS:
        if pattern.search(evidence):
            return verdict
    details = note.get("details")
    for key in ("directReplies", "replies") if isinstance(details, dict) else ():
        replies = note["details"].get(key)
        for reply in replies if isinstance(replies, list) else ():
            content = reply.get("content") if isinstance(reply, dict) else None
            if isinstance(content, dict) and (decision := content.get("decision")):
                return str(decision.get("value") if isinstance(decision, dict) else decision)
    if not standing:
        return ""
    return "submitted" if _UNDECIDED.search(standing) else "accepted"
