"""Full texts: from a column, or from a folder of text and PDF files, less their references."""

import importlib.util
import io
import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from trackrecord.corpus.cleaning.markup import clean_full_text
from trackrecord.corpus.cleaning.values import slug
from trackrecord.corpus.entries import PaperCandidate
from trackrecord.corpus.formats.sheet import MAX_CELL_CHARACTERS
from trackrecord.corpus.records import Paper
from trackrecord.corpus.sources import FULL_TEXT_SUFFIXES, files_in
from trackrecord.errors import InputError
from trackrecord.textfile import MIB, EncodingError, decode, read_bytes

MAX_FULL_TEXT_BYTES = 200 * MIB
_FILES_AT_ONCE = 64  # their bytes are in memory together

Extract = Callable[[Mapping[Path, bytes]], list[str | None]]


def texts_of(files: Mapping[Path, bytes]) -> list[str | None]:
    return list(map(text_of, files.values()))


def add_full_texts(
    papers: Sequence[Paper], candidates: Sequence[PaperCandidate], extract: Extract
) -> tuple[list[Paper], list[str]]:
    """The papers with the texts of the files named for them, and warnings."""
    papers = list(papers)
    warnings: list[str] = []
    folders = [each.entry.layout.source.full_text for each in candidates]
    for folder in sorted(filter(None, set(folders))):
        names: dict[str, set[int]] = defaultdict(set)
        for n in (n for n, own in enumerate(folders) if own == folder):
            keys = [papers[n].id, papers[n].doi]
            for each in (candidates[n], *candidates[n].repeats):
                keys += [each.paper.id, each.number, *each.entry.all("key")]
            for key in filter(None, keys):
                names[_name(key)].add(n)
        files, unmatched, ambiguous = _match(folder, names, papers)
        files = {n: path for n, path in files.items() if not papers[n].full_text}
        for n, text in zip(files, _read([*files.values()], extract), strict=True):
            papers[n] = replace(papers[n], full_text=text)
        empty = [path for n, path in files.items() if not papers[n].full_text]
        problems = {
            "are named for no paper that was kept. Name each by its paper's id": unmatched,
            "could belong to several papers. Give each source its own full_text": ambiguous,
            "hold no text that can be read. Replace them with .txt files in UTF-8": empty,
        }
        warnings += [
            f"{folder}: {len(paths):,} of its files, such as {paths[0].name}, {problem}."
            for problem, paths in problems.items()
            if paths
        ]
    return papers, warnings


def _name(key: str) -> str:
    return slug(re.sub(r"\.(?:pdf|txt)$", "", key, flags=re.I))


def _match(
    folder: Path, names: dict[str, set[int]], papers: list[Paper]
) -> tuple[dict[int, Path], list[Path], list[Path]]:
    files: dict[int, Path] = {}
    unmatched, ambiguous = list[Path](), list[Path]()
    paths = (path for path in files_in(folder) if path.suffix.lower() in FULL_TEXT_SUFFIXES)
    # Text files come last, to replace the PDF of the same paper.
    for path in sorted(paths, key=lambda path: (path.suffix.lower(), path)):
        # The folders count as part of the name, as in iclr/2024/12.pdf or 10.1000/abc.pdf.
        owners = names[_name(str(path.relative_to(folder)))] or names[_name(path.name)]
        if len(owners) > 1:
            owners = {index for index in owners if str(papers[index].year) in path.parts} or owners
        if len(owners) == 1:
            files[min(owners)] = path
        else:
            (ambiguous if owners else unmatched).append(path)
    return files, unmatched, ambiguous


def _read(paths: list[Path], extract: Extract) -> Iterator[str]:
    for start in range(0, len(paths), _FILES_AT_ONCE):
        batch = paths[start : start + _FILES_AT_ONCE]
        files = {path: read_bytes(path, MAX_FULL_TEXT_BYTES) for path in batch}
        for path, data in files.items():
            if _is_pdf(data) and not importlib.util.find_spec("pypdf"):
                raise InputError(
                    f"To read {path}, install the extra: pip install 'trackrecord[pdf]'"
                )
        for path, text in zip(files, extract(files), strict=True):
            if text is None:
                raise InputError(
                    f"{path} holds more than the limit of {MAX_CELL_CHARACTERS:,} characters. "
                    "Check that it is one paper."
                )
            yield text


def _is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def text_of(data: bytes) -> str | None:
    """A file's cleaned text: empty if it has none, and None if it is past the limit."""
    try:
        text = _pdf_text(data) if _is_pdf(data) else decode(data, "A full text")
    except EncodingError:
        return ""
    if len(text) > MAX_CELL_CHARACTERS:
        return None
    return "" if text.count("\0") > len(text) / 10 else clean_full_text(text)


def _pdf_text(data: bytes) -> str:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    pages: list[str] = []
    size = 0
    try:
        for page in PdfReader(io.BytesIO(data)).pages:
            pages.append(page.extract_text())
            if (size := size + len(pages[-1])) > MAX_CELL_CHARACTERS:
                break
    except Exception:  # a damaged PDF can raise anything
        return ""
    return "\n".join(pages)
