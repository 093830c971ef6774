"""Excel and OpenDocument workbooks: every sheet that has a column of titles."""

import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Mapping
from dataclasses import replace

from trackrecord.corpus.cleaning.decisions import REFUSALS, implied_by_name
from trackrecord.corpus.formats import workbook_cells
from trackrecord.corpus.formats.sheet import NotPapersError, RecordSheet, UnreadableError
from trackrecord.corpus.formats.tables import Row, read_rows
from trackrecord.textfile import MAX_FILE_BYTES, MAX_PACKING, MIB, unpacking_limit

Worksheet = tuple[str, bool, list[Row]]
"""A sheet's name, whether it is visible, and its rows."""

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
MAX_SECONDS = 120
_REMEDY = "Open it in a spreadsheet program, and save it again as .xlsx or CSV."


def read_worksheets(worksheets: list[Worksheet], chosen: Mapping[str, str]) -> list[RecordSheet]:
    sheets: list[RecordSheet] = []
    passed_over: dict[str, NotPapersError] = {}
    for name, visible, rows in worksheets:
        try:
            sheet = replace(read_rows("Excel", rows, chosen), part=name, hidden=not visible)
        except NotPapersError as error:
            if rows and implied_by_name(name) in REFUSALS:
                raise UnreadableError(
                    f"its sheet {name} has no column of titles or ids, so its papers cannot be "
                    'held back. Head their column "Title" or "Paper ID".'
                ) from None
            if rows:
                passed_over[name] = error
            continue
        for record in sheet.records:
            record.under = (name,)
        sheets.append(sheet)
    if not sheets:
        raise next(iter(passed_over.values()), NotPapersError("it is empty."))
    if passed_over:
        note = f"these sheets have no title column, and are passed over: {', '.join(passed_over)}."
        sheets[0] = replace(sheets[0], notes=(*sheets[0].notes, note))
    return sheets


def _check(data: bytes) -> None:
    if data.startswith(OLD_OFFICE):
        if "WordDocument".encode("utf-16-le") in data:
            raise NotPapersError("it is a Word document.")
        return
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        raise UnreadableError(f"it is a damaged workbook or zip file. {_REMEDY}") from None
    is_workbook = any(member.filename.startswith("xl/") for member in members)
    if not is_workbook and b"opendocument.spreadsheet" not in data[:200]:
        raise NotPapersError("it is a document or a zip file. If it holds papers, unpack it.")
    size = sum(member.file_size for member in members)
    if size > min(MAX_FILE_BYTES, unpacking_limit(len(data))):
        raise UnreadableError(
            f"it unpacks to more than the limit of {MAX_FILE_BYTES // MIB:,} MiB, or "
            f"{MAX_PACKING} times its size. Check that it is the right file, and split it if it is."
        )


def worksheets_in(data: bytes) -> list[Worksheet]:
    _check(data)
    command = [sys.executable, "-P", workbook_cells.__file__]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, check=True, timeout=MAX_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise UnreadableError(
            f"it takes more than the limit of {MAX_SECONDS} seconds to open. {_REMEDY}"
        ) from None
    except subprocess.CalledProcessError as error:
        if re.search(rb"[Mm]emory|limit exceeded", error.stderr):
            limit = workbook_cells.MAX_MEMORY_BYTES // MIB
            raise UnreadableError(
                f"it takes more than the limit of {limit:,} MiB of memory to open. "
                "Look for a stray cell far from the table, or save the sheet as CSV."
            ) from None
        raise UnreadableError(f"the workbook is damaged or has a password. {_REMEDY}") from None
    return [(name, visible, rows) for name, visible, rows in json.loads(done.stdout)]
