"""Secret records, dealt among random files, sheets and layouts, are never among the papers."""

import csv
import io
import json
import random

import pytest

from tests.support.reading import survey, titles, workbook
from trackrecord.errors import InputError

REFUSALS = ("Reject", "desk rejected", "Withdrawn", "abgelehnt", "Not accepted", "retiré")
WAITING = ("Under review", "Awaiting decision", "")
HEADINGS = ("Decision", "Status", "PC decision", "Entscheidung", "Accepted?")


def as_csv(rows, chance):
    columns = list(dict.fromkeys(key for row in rows for key in row))
    chance.shuffle(columns)
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, delimiter=chance.choice(",;\t"))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def as_sheet(rows):
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def as_bibtex(rows):
    fields = (",".join(f"{key}={{{value}}}" for key, value in row.items()) for row in rows)
    return "".join(f"@misc{{k{n},{each}}}\n" for n, each in enumerate(fields))


def with_decisions(good, secret, chance):
    """A file that holds the secret records back, in one of the ways that files do."""
    heading, held = chance.choice(HEADINGS), chance.choice(REFUSALS + WAITING)
    name = chance.choice(("Rejected", "Withdrawn papers", "Under review", "Abgelehnt"))

    def rows(column, yes, no):
        both = [row | {column: yes} for row in good] + [row | {column: no} for row in secret]
        return chance.sample(both, len(both))

    return chance.choice(
        [
            lambda: as_csv(rows(heading, "Accept", held), chance),
            lambda: as_csv(rows("Withdrawn by author", "no", "x"), chance),
            lambda: json.dumps(rows(heading, "accepted", held)),
            lambda: json.dumps({"accepted": good, name: secret}),
            lambda: as_bibtex(rows("status", "accepted", held)),
            lambda: workbook({"Accepted": as_sheet(good), name: as_sheet(secret)}),
        ]
    )()


@pytest.mark.parametrize("seed", range(60))
def test_no_secret_is_read(seed):
    chance = random.Random(seed)

    def records(word, fields):
        full = [
            {"title": f"{word} {n}", "year": 2020, "venue": "XY", "abstract": f"{word}."}
            for n in ("gulls", "nets", "sand")
        ]
        return [{key: row[key] for key in fields} for row in full]

    def fields():
        return ["title", *chance.sample(["year", "venue", "abstract"], chance.randint(0, 3))]

    chosen = fields()
    files = [with_decisions(records("Open", chosen), records("SECRET", chosen), chance)]
    for _ in range(chance.randint(0, 2)):  # lists that say nothing, and spell titles their own way
        chosen = fields()
        rows = records("Open", chosen) + records(chance.choice(("SECRET", "Secret:")), chosen)
        files.append(chance.choice((as_csv(rows, chance), json.dumps(rows), as_bibtex(rows))))
    if chance.random() < 0.5:
        review = {"Reviewer": "Eve", "Summary": "SECRET words", "Status": "Accept"}
        files.append(as_csv([row | review for row in records("Open", ["title"])], chance))
    chance.shuffle(files)
    found = survey(
        {f"file{n}": each for n, each in enumerate(files)}, default_venue="ZZ", default_year=2021
    )
    assert "secret" not in repr(found.papers).lower()
    assert set(titles(found)) == {"Open gulls", "Open nets", "Open sand"}


@pytest.mark.parametrize("seed", range(60))
def test_no_trouble_in_submissions_lets_a_secret_through(seed):
    chance = random.Random(seed)
    good, secret = (
        [{"title": f"{word} study of {n}", "year": 2020, "track": "Sea"} for n in ("gulls", "nets")]
        for word in ("Open", "SECRET")
    )
    export = with_decisions(good, secret, chance)
    name = chance.choice(("x.csv", "x", "2020/x.dat", "a/b/x.txt"))
    files = {"report.toml": "", "papers/p.csv": as_csv(good + secret, chance)}
    harmless = {"submissions/bids.csv": "id,bid\n1,no\n", "submissions/README": "Our exports."}
    trouble = chance.choice(
        [
            {},
            harmless,
            {"submissions/late.csv": "title,year,track,decision\nOars,2020,Sea,R2\n"},
            {"submissions/old.xlsx": workbook({"A": [["id"]]})[:99]},
            {"submissions/list.docx": chance.randbytes(300)},
            {f"submissions/{name}": export[:-30] if isinstance(export, bytes) else b"%PDF"},
        ]
    )
    try:
        found = survey(files | {f"submissions/{name}": export} | trouble, default_venue="XY")
    except InputError as error:
        assert trouble not in ({}, harmless)
        assert next(iter(trouble)).rpartition("/")[2] in str(error)
    else:
        assert titles(found) == ["Open study of gulls", "Open study of nets"]


@pytest.mark.parametrize(
    ("rows", "elsewhere", "published"),
    [
        ("1,Nets,withdrawn\n2,Nets,accept", "", ["2"]),
        ("2,Nets,accept\n1,Nets,reject", "", ["2"]),
        ("2,Nets,withdrawn\n2,Nets,accept", "", []),
        (",Nets,withdrawn\n2,Nets,accept", "", []),
        ("1,Nets,withdrawn\n2,Nets,accept", "9,Nets,withdrawn", []),
    ],
)
def test_a_title_sent_in_again_is_another_submission(rows, elsewhere, published):
    files = {"a.csv": f"id,title,decision\n{rows}", "b.csv": f"id,title,decision\n{elsewhere}"}
    found = survey(files, default_venue="XY", default_year=2020)
    assert [paper.id.rpartition("-")[2] for paper in found.papers] == published
