"""Stopping at exports whose counts cannot be right, before they are published."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import combinations, groupby, pairwise

from trackrecord.corpus.entries import identity
from trackrecord.corpus.submissions.rows import ExportRow, by_sheet, by_submission
from trackrecord.errors import InputError
from trackrecord.prose import counted, listed

_BY_CHANCE = 10  # rows that two files may have in common by chance
_MOST = 0.75  # of a file's rows, or of a year's papers
# Acceptances for each paper. A second export adds half or more, and no-shows seldom a quarter.
_ADDED_UP = 1.25
_FAR = 4  # in either direction: the papers may be a part of the programme, or include workshops
_SMALL_GAP = 20  # between acceptances and papers; in a small year, a ratio alone says little
_REPEATED = 0.25  # of the submissions in one sheet. Fewer may have been sent in twice.
_STRETCH = 12  # changes of track or decision in a row, which do not recur by chance
_JUMP = 10  # times any other step from one number to the next


def check_counts(name: str, rows: Sequence[ExportRow], accepted: int, papers: int) -> None:
    """`rows` are the exports of the proceedings `name`, and gave `accepted` acceptances."""
    decided = [row for row in rows if row.decision in ("accepted", "rejected")]
    sheets = by_sheet(decided).values()
    is_added_up = accepted > max(_ADDED_UP * papers, papers + _SMALL_GAP)
    for one, other in combinations(sheets, 2):
        if _repeat(one, other) or (is_added_up and _each_has_the_papers(one, other, papers)):
            raise InputError(
                f"{_files([*one, *other])} seem to be two exports of {name}, numbered differently, "
                f"so they cannot be counted together ({counted(accepted, 'acceptance')} for "
                f"{counted(papers, 'paper')}). Keep only the later one in submissions/. If they "
                "do list different submissions, join them in one table, each with its own number."
            )
    for own in sheets:
        is_joined = is_added_up and _each_has_the_papers(*_cut_at_jump(own), papers)
        if is_joined or _repeats_itself(own, is_added_up):
            raise InputError(
                f"{_files(own)} seems to hold two exports of {name}, numbered differently, so its "
                f"rows cannot all be counted ({counted(accepted, 'acceptance')} for "
                f"{counted(papers, 'paper')}). Delete the rows of the earlier export. If they are "
                "all different submissions, give each row a title of its own."
            )
    few, many = sorted((accepted, papers))
    if few and many > max(_FAR * few, few + _SMALL_GAP):
        raise InputError(
            f"{name} has {counted(papers, 'paper')}, but {counted(accepted, 'acceptance')} in "
            f"{_files(rows)}. See that the exports are of that venue and year, that [decisions] "
            "sorts their codes rightly, and that no papers or submissions are missing. If all that "
            "is so, take the venue out of publish.submission_counts, or the year out with --years."
        )


def _content(row: ExportRow) -> Hashable:
    """What a row says, apart from its number."""
    own = row.submission
    return own.accepted, identity(own) if own.title else (own.track, own.keywords, own.abstract)


def _repeat(one: list[ExportRow], other: list[ExportRow]) -> bool:
    """Whether two sheets have the same rows, which their numbers fail to pair up."""
    first, second = Counter(map(_content, one)), Counter(map(_content, other))
    unpaired = first & second
    for group in by_submission([*one, *other]):
        sides = [Counter(map(_content, rows)) for rows in by_sheet(group).values()]
        if len(sides) == 2:
            unpaired.subtract(sides[0] & sides[1])
    if unpaired.total() <= _BY_CHANCE:
        return False
    # Rows with only a track and a decision are alike by chance, so then all of them must be.
    unique = sum(unpaired[each] for each in first if first[each] == second[each] == 1)
    return (first == second and len(first) > 2) or unique > _MOST * min(len(one), len(other))


def _repeats_itself(rows: list[ExportRow], is_added_up: bool) -> bool:
    """Whether many submissions of one sheet come again under other numbers."""
    distinct = [same[0] for same in by_submission(rows)]
    titled = [_content(row) for row in distinct if row.submission.title]
    bare = [_content(row) for row in distinct if not row.submission.title]
    # Rows with no title are alike by chance, so they are known by their order, or, if the sheet
    # was sorted, by there being an even number of every kind.
    kinds, half = Counter(bare).values(), len(bare) // 2
    if half >= _BY_CHANCE and len(kinds) > (1 if is_added_up else 2) and bare[:half] == bare[half:]:
        return True
    if is_added_up and len(kinds) > _BY_CHANCE and not any(count % 2 for count in kinds):
        return True
    for counts in (Counter(titled).values(), Counter(_stretches(bare)).values()):
        again = sum(count in (2, 3) for count in counts)  # more is a filler, such as "Untitled"
        by_chance = 2 if is_added_up or again == len(counts) else _BY_CHANCE
        if again > max(by_chance, _REPEATED * len(counts)):
            return True
    return False


def _stretches(contents: Sequence[Hashable]) -> list[Hashable]:
    """Every stretch of successive rows. A run of like rows counts as one, with its length."""
    runs = [(content, len(list(run))) for content, run in groupby(contents)]
    length = min(_STRETCH, max(3, len(runs) // 4))
    return [tuple(runs[start : start + length]) for start in range(len(runs) - length + 1)]


def _cut_at_jump(rows: list[ExportRow]) -> tuple[list[ExportRow], list[ExportRow]]:
    """The rows before and after the one place where the numbers start afresh, if there is one."""
    if len(rows) > 2 and all(row.number.isdecimal() for row in rows):
        steps = [abs(float(b.number) - float(a.number)) for a, b in pairwise(rows)]
        *_, second, largest = sorted(steps)
        if largest > _JUMP * second:
            cut = steps.index(largest) + 1
            return rows[:cut], rows[cut:]
    return rows, []


def _each_has_the_papers(one: list[ExportRow], other: list[ExportRow], papers: int) -> bool:
    """Whether each sheet alone accepts about as many as there are papers, and both far more."""
    accepted = [row for row in (*one, *other) if row.submission.accepted]
    fewest, most = sorted(sum(row.submission.accepted for row in rows) for rows in (one, other))
    tracks = [{row.submission.track for row in rows} for rows in (one, other)]
    titles = {identity(row.submission) for row in accepted if row.submission.title}
    if tracks[0].isdisjoint(tracks[1]) or len(titles) > _MOST * len(accepted):
        return False  # the papers are those of one track or one round
    are_near = _MOST * papers <= fewest and _MOST * most <= papers
    return are_near and len(by_submission(accepted)) > _ADDED_UP * most


def _files(rows: Sequence[ExportRow]) -> str:
    return listed(
        f"{each.source.path}, sheet {each.sheet.part}" if each.sheet.part else each.source.path
        for each in by_sheet(rows)
    )
