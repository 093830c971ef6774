"""A program that turns a workbook on stdin into its sheets' cells, as JSON on stdout.

It has a process to itself, under a cap on memory, because a damaged workbook can make the
library ask for any amount, and abort.
"""

import contextlib
import io
import json
import sys

MAX_MEMORY_BYTES = 2 * 2**30


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def main() -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows and macOS have no cap
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = []
    for sheet in workbook.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            cells = workbook.get_sheet_by_name(sheet.name)
            first = cells.start[0] + 1 if cells.start else 1
            rows = [
                (number, list(map(_text, row)))
                for number, row in enumerate(cells.to_python(), first)
                if row.count("") < len(row)
            ]
            sheets.append((sheet.name, sheet.visible == SheetVisibleEnum.Visible, rows))
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    main()
