"""The files that OpenReview and HotCRP import, each written only if its system can take it.

A wrong upload does harm: OpenReview deletes the scores that it has and skips the new ones, and
HotCRP refuses a whole file for one row.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from trackrecord.matching.proposal import Proposal
from trackrecord.matching.records import Review, Reviewer
from trackrecord.matching.tables import best_of_each, cell, room_for, score_rows
from trackrecord.prose import counted, listed, some

OPENREVIEW_BYTES = 45_000_000  # its form takes a file of 50 MB
HOTCRP_BYTES = 15_000_000  # the limit that it recommends to those who install it

_BEST = 100  # of HotCRP's preferences
_NOTE_ID = re.compile(r"[\w-]{8,14}", re.ASCII)
_PROFILE = re.compile(r'~[^\s,"]+\d')
_NUMBER = re.compile(r"[1-9]\d{0,8}", re.ASCII)
_UNASKED = "it would replace reviewers' own bids. Add --hotcrp-preferences if you want that."


class Uploads:
    """The `files` for the system whose ids the submissions have, and `notes` on what they lack."""

    def __init__(self, proposal: Proposal) -> None:
        self.files: dict[str, Iterable[str]] = {}
        self._withheld = defaultdict[str, list[str]](list)  # the files, by the reason
        self._shortened: list[str] = []
        ids = [each.paper.id for each in proposal.inputs.roster.submissions]
        if _are_note_ids(ids):
            self._for_openreview(proposal)
            self._withheld["the submissions' ids are OpenReview's."] = ["HotCRP's files"]
        else:
            self._withheld[
                "OpenReview needs its own note ids, such as aB3dE5gH1j, and the submissions' ids "
                f'are like "{ids[0][:40]}". Match its export of the submissions.'
            ] = ["OpenReview's files"]
            self._for_hotcrp(proposal)
        withheld = (f"Did not write {listed(own)}: {why}" for why, own in self._withheld.items())
        self.notes = [*withheld, *self._shortened]

    def _offer(self, name: str, fault: str, text: Iterable[str], most: int | None = None) -> None:
        """`most` is the scores kept for a submission, if those are not all."""
        if fault:
            self._withheld[fault].append(name)
            return
        self.files[name] = text
        if most:
            self._shortened.append(
                f"To fit its system's limit, {name} has only each submission's {most:,} best "
                "scores, its own reviewers' among them."
            )

    def _for_openreview(self, proposal: Proposal) -> None:
        """Its scores have no header, and it splits a line at every comma, even in quotes."""
        people = proposal.team.people
        profiles = [each.profile for each in people]
        most = room_for(proposal, OPENREVIEW_BYTES, profiles)
        scores, cut = score_rows(proposal, profiles, most), most if most < len(people) else None
        self._offer("openreview-scores.csv", _without_profiles(people), scores, cut)
        parts = {
            "assignment": proposal.reviews,
            "added": [each for each in proposal.changes if not each.removed],
            "removed": [each for each in proposal.changes if each.removed],
        }
        for part, reviews in parts.items():
            for chairing, prefix in ((False, "openreview"), (True, "openreview-chairs")):
                if own := [each for each in reviews if each.chairing == chairing]:
                    fault = _without_profiles(each.person for each in own) or _not_notes(own)
                    self._offer(f"{prefix}-{part}.json", fault, _openreview_mapping(own))

    def _for_hotcrp(self, proposal: Proposal) -> None:
        if fault := _not_numbers(proposal.reviews):
            self._withheld[fault] = ["HotCRP's files"]
            return
        changes = sorted(proposal.changes, key=lambda each: not each.removed)  # roles may change
        for part, own in (("assignment", proposal.reviews), ("changes", changes)):
            if own:
                text = list(_hotcrp_reviews(own))
                fault = _not_numbers(own) or _without_addresses(each.person for each in own)
                self._offer(f"hotcrp-{part}.csv", fault or _too_large(text), text)
        people, is_asked = proposal.team.people, proposal.inputs.request.hotcrp_preferences
        most = room_for(proposal, HOTCRP_BYTES, [f"{each.email},preference" for each in people])
        scores, cut = _hotcrp_preferences(proposal, most), most if most < len(people) else None
        fault = _without_addresses(people) if is_asked else _UNASKED
        self._offer("hotcrp-preferences.csv", fault, scores, cut)


def _are_note_ids(ids: Sequence[str]) -> bool:
    """OpenReview draws about ten characters at random: the cases mix, and there is no stem."""
    mixed = sum(each[1:] != each[1:].lower() and each != each.upper() for each in ids)
    has_stem = len(ids) > 1 and 2 * len({each[:3] for each in ids}) <= len(ids)
    return all(map(_NOTE_ID.fullmatch, ids)) and 2 * mixed > len(ids) and not has_stem


def _without_profiles(people: Iterable[Reviewer]) -> str:
    lacking = (each.id for each in people if not _PROFILE.fullmatch(each.profile))
    return _unknown("OpenReview needs profile ids, such as ~Ana_Diaz1", lacking, "openreview")


def _without_addresses(people: Iterable[Reviewer]) -> str:
    lacking = (each.id for each in people if not each.email)
    return _unknown("HotCRP needs e-mail addresses", lacking, "email")


def _unknown(need: str, lacking: Iterable[str], column: str) -> str:
    ids = list(dict.fromkeys(lacking))
    who = f"{counted(len(ids), 'reviewer')} ({some(ids, 3)})"
    return f'{need}, and none is known for {who}. Give them under "{column}".' if ids else ""


def _not_notes(reviews: Iterable[Review]) -> str:
    return _unlike("OpenReview needs its own note ids", _NOTE_ID, (n.submission for n in reviews))


def _not_numbers(reviews: Iterable[Review]) -> str:
    numbers = (each.number or each.submission for each in reviews)
    return _unlike("HotCRP needs its own paper numbers", _NUMBER, numbers)


def _unlike(need: str, pattern: re.Pattern[str], ids: Iterable[str]) -> str:
    wrong = [each for each in dict.fromkeys(ids) if not pattern.fullmatch(each)]
    return f"{need}, which these are not: {some(wrong, 3)}." if wrong else ""


def _too_large(text: Sequence[str]) -> str:
    size = sum(len(each.encode()) for each in text)
    return f"HotCRP takes {HOTCRP_BYTES / 1e6:.0f} MB at once." if size > HOTCRP_BYTES else ""


def _openreview_mapping(reviews: Iterable[Review]) -> Iterator[str]:
    """OpenReview has no form for an assignment. The script in its guide takes this mapping."""
    panels = defaultdict(list)
    for each in reviews:
        panels[each.submission].append(each.person.profile)
    yield json.dumps(panels, ensure_ascii=False, indent=1) + "\n"


def _hotcrp_reviews(reviews: Iterable[Review]) -> Iterator[str]:
    yield "paper,action,email\n"
    for each in reviews:
        action = "clearreview" if each.removed else "metareview" if each.chairing else "primary"
        yield f"{each.number or each.submission},{action},{cell(each.person.email)}\n"


def _hotcrp_preferences(proposal: Proposal, most: int) -> Iterator[str]:
    """Whole numbers, with the highest score as 100. A pair with a conflict or a bid has no row."""
    yield "paper,action,email,preference\n"
    people = [cell(each.email) for each in proposal.team.people]
    top = max(int(proposal.scores.max()), 1)
    for row, kept in enumerate(best_of_each(proposal, most)):
        sent, bids = proposal.inputs.roster.submissions[row], proposal.team.bids.get(row, {})
        free = kept[proposal.team.conflicts[row, kept] == 0]
        wishes = np.rint(proposal.scores[row, free] * (_BEST / top)).astype(int)
        yield "".join(
            f"{sent.number or sent.paper.id},preference,{people[at]},{wish}\n"
            for at, wish in zip(free.tolist(), wishes.tolist(), strict=True)
            if at not in bids
        )
