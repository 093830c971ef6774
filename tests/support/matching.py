"""Files for `trackrecord match`, with a right answer: three themes, and two experts on each."""

import csv
import random

from tests.support.planted import THEMES, paper
from tests.support.processes import invoke

KNOWN = list(THEMES)[:3]
EXPERTS = {
    f"{first} {theme.split()[0].title()}": theme for theme in KNOWN for first in ("Ana", "Bo")
}


def write_rows(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(), *rows])


def read_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def write_inputs(folder, themes=(*KNOWN, *KNOWN), more=()):
    """Submission n is on `themes[n - 1]`. `more` are further rows."""
    draw = random.Random(0)
    sent = [paper(theme, "V", 2025, n, draw) for n, theme in enumerate(themes)]
    rows = [(n, f"{p.title} {n}", p.abstract, "Zed Roe", "") for n, p in enumerate(sent, 1)]
    write_rows(folder / "sent.csv", "id title abstract authors status", [*rows, *more])
    own = [
        (name, f"{name.replace(' ', '.').lower()}@example.org", f"{p.title}, {n}", p.abstract)
        for name, theme in EXPERTS.items()
        for n in ("first", "second", "third", "fourth")
        for p in [paper(theme, "V", 2024, 0, draw)]
    ]
    write_rows(folder / "pc.csv", "reviewer email title abstract", own)


def match(folder, *options, output="out"):
    given = folder / "sent.csv", "--reviewers", folder / "pc.csv", "-o", folder / output
    return invoke("match", *given, "--jobs", 1, "--per-paper", 2, *options)


def panels_in(folder):
    panels = {}
    for submission, reviewer, _ in read_rows(folder / "assignment.csv")[1:]:
        panels.setdefault(submission, set()).add(reviewer)
    return panels


def xml_workbook(sheets):
    """As CMT saves one, from rows by the name of their sheet."""
    space, parts = "urn:schemas-microsoft-com:office:spreadsheet", []
    for name, rows in sheets.items():
        cells = ("".join(f"<Cell><Data>{each}</Data></Cell>" for each in row) for row in rows)
        body = "".join(f"<Row>{each}</Row>" for each in cells)
        parts.append(f'<Worksheet ss:Name="{name}"><Table>{body}</Table></Worksheet>')
    return f'<Workbook xmlns="{space}" xmlns:ss="{space}">{"".join(parts)}</Workbook>'
