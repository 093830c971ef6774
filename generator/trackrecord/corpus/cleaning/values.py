"""The short fields: years, counts, DOIs, links, keywords and marks of yes or no."""

import re
import unicodedata
from datetime import date, timedelta
from functools import lru_cache
from urllib.parse import quote, unquote

from trackrecord.corpus.cleaning.emails import without_emails
from trackrecord.corpus.cleaning.markup import is_placeholder, plain
from trackrecord.corpus.records import Value, as_list
from trackrecord.settings import FIRST_YEAR, LAST_YEAR

IN_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_NO = frozenset({"", "no", "n", "false", "f", "0", "0.0", "-", "none", "null", "nan", "n/a", "na"})
# How R, pandas, databases and spreadsheets write an empty cell.
_MISSING = frozenset({"", "NA", "<NA>", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "\\N"})
_LOCANT = r"(?:\d{1,2}|[NOSPα-ω])['′’]?"
# A comma does not end a keyword in brackets, in "1,4-dioxane" or in "10,000 steps".
_KEYWORD = re.compile(
    rf"(?:\([^()]{{0,200}}\)|(?<![\w.])(?:{_LOCANT},){{1,12}}{_LOCANT}-"
    rf"|\b\d{{1,3}}(?:,\d{{3}})+\b|[^,])+"
)
_SERIAL = re.compile(
    r"[ ,;]{0,3}(?:\b(?:[ep]-?)?IS[SB]N\b[ :]{0,3}\d[\dX–-]{7,17}|\b97[89]-[\d-]{11,13}\b"
    r"|\b(?:pp\.|pages) ?\d+[-–]+\d+|(?<![\w/-])(\d{4})[-–](\d{3}[\dX])(?![\w/-]))",
    re.I,
)


def without_serials(text: str) -> str:
    """Without ISSNs, ISBNs and pages, whose digits pass for years. `2019-2020` is years."""

    def kept(found: re.Match[str]) -> str:
        is_span = found[1] and found[2].isdecimal() and 0 <= int(found[2]) - int(found[1]) <= 10
        return found[0] if is_span else ""

    return _SERIAL.sub(kept, text)


@lru_cache(maxsize=4096)
def year_in(text: str) -> int | None:
    """The year of a date in any spelling that has all four of its digits."""
    text = text.strip()
    if grouped := re.fullmatch(r"([12])[,.'’\s](\d{3})(?:[.,]0+)?", text):  # 2,019
        text = grouped[1] + grouped[2]
    elif re.fullmatch(r"[34]\d{4}(\.\d+)?", text):  # a spreadsheet's count of days
        return (_SPREADSHEET_EPOCH + timedelta(int(text[:5]))).year
    elif compact := re.match(r"((?:19|20)\d\d)[01]\d[0-3]\d(?!\d)", text):
        text = compact[1]
    elif not re.fullmatch(r"\d{4}-[01]\d[0-3]\d", text):  # a date, not an ISSN
        text = without_serials(text)
    years = map(int, re.findall(r"(?<!\d)\d{4}(?!\d)", text))
    return next((year for year in years if FIRST_YEAR <= year <= LAST_YEAR), None)


def count_in(text: str) -> int | None:
    if re.fullmatch(r"\d(?:\.\d+)?[eE]\+?0?\d", text):  # as a narrow column shows it
        return round(float(text))
    found = re.fullmatch(r"\+?(\d{1,3}(?:[,.'’\s]\d{3}){1,2}|\d{1,9})(?:[.,]0{1,2})?", text.strip())
    return int(re.sub(r"\D", "", found[1])) if found else None


def doi_in(text: str) -> str:
    """A bare DOI in lower case, since case does not tell DOIs apart."""
    if "%" in text or "\\" in text:
        text = unquote(text.replace("\\", "").replace("{", "").replace("}", ""))
    found = re.search(r"\b10\.\d{1,9}(?:\.\d+)*/[^\s%]+", text)
    doi = found[0].rstrip(".,;").lower() if found else ""
    return doi if doi.isprintable() and without_emails(doi) == doi else ""


def link_in(text: str, doi: str = "") -> str:
    """A web address, or failing that the DOI's. No other scheme is safe to link to."""
    text = re.sub(r"\\url|\\(?=[_%&#~])|[{}]", "", text) if "\\" in text else text
    found = re.match(r"\s*<?((?:https?://|www\.)[^\s<>]*[^\s<>;])", text, re.I)
    link = found[1] if found else ""
    if link and link.isprintable() and without_emails(unquote(link)) == unquote(link):
        return f"https://{link}" if link[0] in "wW" else link
    return f"https://doi.org/{quote(doi, safe='/():;')}" if doi else ""


def split_outside(text: str, separator: str, opening: str, closing: str) -> list[str]:
    """Split at each separator that is not within brackets. With no `closing`, they are quotes."""
    parts: list[list[str]] = []
    depth = 0
    for piece in text.split(separator):
        if depth > 0:
            parts[-1].append(piece)
        else:
            parts.append([piece])
        depth += sum(map(piece.count, opening)) - sum(map(piece.count, closing))
        depth = depth if closing else depth % 2
    return [separator.join(pieces) for pieces in parts]


def printed_list(text: str) -> list[str]:
    """The items of `['a', 'b']`, which is how pandas saves a list. Other text gives none."""
    is_list = text.startswith(("['", '["')) and text.endswith("]")
    return re.split(r"""['"], ?['"]""", text[2:-2]) if is_list else []


def keywords_in(value: Value, *, latex: bool = False) -> tuple[str, ...]:
    if not value:
        return ()
    if isinstance(value, str):
        text = plain(value if latex or ";" in value else value.replace("\n", ";"), latex=latex)
        value = printed_list(text) or (
            [text] if re.search("[;|·]", text) else _KEYWORD.findall(text)
        )
    words = (plain(word) for item in value for word in re.split("[;|·]", plain(item)))
    return tuple(dict.fromkeys(word for word in words if not is_placeholder(word)))


def mesh_in(value: Value) -> tuple[str, ...]:
    """MeSH headings, which may hold commas, without their qualifiers or the star of a main one.

    "Pain, Postoperative/*drug therapy" is "Pain, Postoperative".
    """
    return keywords_in([item.partition("/")[0].strip("* ") for item in items_in(value)])


def items_in(value: Value, *, latex: bool = False) -> list[str]:
    """The items of a list whose items may hold commas, as addresses do."""
    items: list[str] = []
    for text in as_list(value):
        text = ";".join(printed_list(text.strip())) or text
        if not latex and ";" not in text:
            text = re.sub(r"(?<![,\s])\s*\n", ";", text)
        items += filter(None, map(str.strip, re.split("[;|；]", plain(text, latex=latex))))
    return items


def is_missing(cell: str) -> bool:
    return cell.strip() in _MISSING


def is_yes(text: str) -> bool:
    """Any mark but a plain no: EasyChair writes a tick, and people write x."""
    return text.strip().casefold() not in _NO


@lru_cache(maxsize=2**16)
def comparable(text: str) -> str:
    """Text without case, accents, spacing or punctuation, but for the signs in C++ and C#."""
    text = text.casefold()
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
        return "".join(
            each for each in text if each in "+#" or unicodedata.category(each)[0] in "LMN"
        )
    return text.encode().translate(None, _PUNCTUATION).decode()


_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum() and code not in b"+#")


def slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.casefold()).strip("-")
