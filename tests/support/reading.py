"""Reading files that a test writes for itself."""

import io
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import openpyxl

from trackrecord.content import Content, open_content
from trackrecord.corpus.calls.choice import CallEvidence
from trackrecord.corpus.calls.reading import understand
from trackrecord.corpus.load import Loaded, load
from trackrecord.corpus.records import Paper
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.survey import Survey, survey_papers

Files = Mapping[str, str | bytes]
CORPORA = Path(os.environ.get("TRACKRECORD_CORPORA", Path(__file__).parents[3] / "shared/corpora"))
SHARED = CORPORA.parent


def write(folder: Path, files: Files) -> Path:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def _content(folder: str, files: Files, overrides: tuple[str, ...]) -> Content:
    """One file is named outright; several are found in their folder."""
    root = write(Path(folder), files)
    return open_content([root / next(iter(files)) if len(files) == 1 else root], overrides)


def survey(files: Files, *overrides: str, **selection: Any) -> Survey:
    with tempfile.TemporaryDirectory() as folder:
        return survey_papers(_content(folder, files, overrides), Selection(**selection))


def loaded(files: Files, *overrides: str, **selection: Any) -> Loaded:
    with tempfile.TemporaryDirectory() as folder:
        return load(_content(folder, files, overrides), Selection(**selection))


def papers(
    content: str | bytes, *overrides: str, name: str = "file", **selection: Any
) -> list[Paper]:
    """The papers of one file, by title. Its name gives no hint of its format."""
    found = survey({name: content}, *overrides, **selection).papers
    return sorted(found, key=lambda paper: paper.title)


def titles(found: Survey | list[Paper]) -> list[str]:
    return sorted(paper.title for paper in (found.papers if isinstance(found, Survey) else found))


def reasons(found: Survey) -> list[tuple[int, str]]:
    return [(each.line, each.reason) for each in found.skipped]


def workbook(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def parse_call(text, is_table=False):
    return understand(text, CallEvidence(), is_table=is_table).tracks
