"""XML, parsed without entities: the Anthology's, or the spreadsheets that CMT saves as .xls."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, ParseError, fromstring

from trackrecord.corpus.formats.anthology import read_anthology
from trackrecord.corpus.formats.sheet import NotPapersError, RecordSheet, UnreadableError
from trackrecord.corpus.formats.tables import Row
from trackrecord.corpus.formats.workbook import read_worksheets

_SPREADSHEET = "{urn:schemas-microsoft-com:office:spreadsheet}"
_MAX_COLUMNS = 1000


def read_xml(text: str, chosen: Mapping[str, str]) -> list[RecordSheet]:
    if "<!ENTITY" in text:
        raise UnreadableError("it declares XML entities, which are never expanded. Remove them.")
    head = text[:5000]
    if "<collection" not in head and _SPREADSHEET[1:-1] not in head:
        raise NotPapersError(
            "it is XML or HTML, but not the ACL Anthology's. "
            "If it lists papers, export them as RIS, BibTeX or CSV."
        )
    try:
        root = fromstring(text.lstrip())
    except (ParseError, ValueError) as error:
        raise UnreadableError(f"it is not well-formed XML ({error}). Get a new copy.") from None
    if root.tag == "collection":
        return [read_anthology(root, text)]
    worksheets = [
        (sheet.get(f"{_SPREADSHEET}Name", ""), not _is_hidden(sheet), list(_rows(sheet)))
        for sheet in root.findall(f"{_SPREADSHEET}Worksheet")
    ]
    return read_worksheets(worksheets, chosen)


def _is_hidden(sheet: Element) -> bool:
    return "Hidden" in sheet.findtext("{*}WorksheetOptions/{*}Visible", "")


def _rows(sheet: Element) -> Iterator[Row]:
    number = 0
    for row in sheet.iterfind(f"{_SPREADSHEET}Table/{_SPREADSHEET}Row"):
        number = _index(row) or number + 1
        cells: list[str] = []
        for cell in row:  # empty cells are left out, and the next says where it stands
            cells += [""] * (min(_index(cell), _MAX_COLUMNS) - 1 - len(cells))
            data = cell.find(f"{_SPREADSHEET}Data")
            cells.append("" if data is None else "".join(data.itertext()))
        if any(map(str.strip, cells)):
            yield number, cells


def _index(element: Element) -> int:
    index = element.get(f"{_SPREADSHEET}Index", "")
    return int(index) if index.isdecimal() and len(index) < 9 else 0
