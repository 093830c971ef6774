"""Which files to read, and what report.toml says about each."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from trackrecord.content import SETTINGS_FILE, Content
from trackrecord.errors import InputError
from trackrecord.settings import Columns, SourceSettings

PAPERS_FOLDER = "papers"
SUBMISSIONS_FOLDER = "submissions"
PUBLIC_PAPERS = Path("public", "papers.jsonl")
PUBLIC_COUNTS = Path("public", "submission-counts.json")
FULL_TEXT_FOLDER = "full-text"
FULL_TEXT_SUFFIXES = (".txt", ".pdf")
_OUTPUT_MARKER = ".trackrecord"
_SYSTEM_FILES = frozenset({"__MACOSX", "Thumbs.db", "desktop.ini"})


@dataclass(frozen=True)
class Source:
    """A file of papers or of submissions, and how to read it."""

    path: Path
    named: bool  # by the owner, so it must hold papers; one found in a folder need not
    venue: str = ""
    year: int | None = None
    columns: dict[str, str] = field(default_factory=dict)
    full_text: Path | None = None
    encoding: str = ""
    counted: bool = False  # it is in submissions/, and gives no papers
    saved: bool = False  # written to public/ by `trackrecord share`


def find_sources(content: Content) -> list[Source]:
    """The files on the command line, in papers/ and submissions/, and under [[sources]].

    A clone has none of these, and reads public/ in their place.
    """
    settings, base = content.settings, content.folder or Path()
    if content.folder and (base / PUBLIC_PAPERS).is_file() and not _has_own_files(content, base):
        papers = Source(base / PUBLIC_PAPERS, named=True, saved=True)
        return [papers, replace(papers, path=base / PUBLIC_COUNTS, counted=True)]
    roots = list(content.sources)
    if content.folder and (base / PAPERS_FOLDER).exists():
        roots.append(base / PAPERS_FOLDER)
    full_text = _full_text_folder(base, settings.papers.full_text)
    if not full_text and content.folder and (base / FULL_TEXT_FOLDER).is_dir():
        full_text = base / FULL_TEXT_FOLDER

    columns, encoding = _mapped(settings.columns), settings.papers.encoding
    usual = Source(base, False, columns=columns, full_text=full_text, encoding=encoding)
    found: dict[Path, Source] = {}
    if content.folder and (base / SUBMISSIONS_FOLDER).is_dir():
        counted = replace(usual, full_text=None, counted=True)
        found = {p.resolve(): replace(counted, path=p) for p in files_in(base / SUBMISSIONS_FOLDER)}
    for root in sorted(roots, key=Path.is_file):  # a named file overrides its folder
        for path in files_in(root):
            found[path.resolve()] = replace(usual, path=path, named=path == root)
    declared_paths = set()
    for declared in settings.sources:
        folder = _full_text_folder(base, declared.full_text)
        if not (matches := _matches(base, declared)):
            raise InputError(
                f"{base / SETTINGS_FILE}: no file matches the source {declared.path!r}. "
                f"Give its path from the folder of {SETTINGS_FILE}, such as papers/2024.csv."
            )
        for root in matches:
            for path in files_in(root):
                earlier = found.get(path.resolve()) or replace(usual, path=path)
                declared_paths.add(path.resolve())
                found[path.resolve()] = Source(
                    earlier.path,
                    earlier.named or path == base / declared.path,
                    declared.venue.strip() or earlier.venue,
                    declared.year or earlier.year,
                    earlier.columns | _mapped(declared.columns),
                    folder or earlier.full_text,
                    declared.encoding or earlier.encoding,
                    earlier.counted,
                )
    if all(source.counted for source in found.values()):
        # With no other papers, the files there that [[sources]] names are the papers.
        for path in declared_paths:
            text = found[path].full_text or full_text
            found[path] = replace(found[path], counted=False, full_text=text)
    texts = {source.full_text.resolve() for source in found.values() if source.full_text}
    return [
        source
        for path, source in sorted(found.items())
        if source.named or not _is_full_text(path, texts)
    ]


def _has_own_files(content: Content, base: Path) -> bool:
    roots = [*content.sources, base / PAPERS_FOLDER, base / SUBMISSIONS_FOLDER]
    roots += [root for declared in content.settings.sources for root in _matches(base, declared)]
    return any(files_in(root) for root in roots if root.exists())


def _is_full_text(path: Path, folders: set[Path]) -> bool:
    return path.suffix.lower() in FULL_TEXT_SUFFIXES and not folders.isdisjoint(path.parents)


def _mapped(columns: Columns) -> dict[str, str]:
    return columns.model_dump(exclude_none=True)


def _full_text_folder(base: Path, name: str) -> Path | None:
    if name and not os.path.isdir(base / name):  # noqa: PTH112 (Path.is_dir raises on a bad name)
        raise InputError(f"full_text names {base / name}, which is not a folder.")
    return base / name if name else None


def _matches(base: Path, declared: SourceSettings) -> list[Path]:
    path = base / declared.path.replace("\\", "/")
    try:
        if path.exists():
            return [path]
        start = Path(path.anchor) if Path(declared.path).is_absolute() else base
        return sorted(start.glob(str(path.relative_to(start))))
    except (OSError, ValueError):
        return []


def files_in(root: Path) -> list[Path]:
    """The files below a folder, less hidden ones, editors' leftovers and built sites."""
    if not root.is_dir():
        return [root]

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.")

    files, visited = [], set()
    for name, folders, names in os.walk(root, onerror=refuse, followlinks=True):
        folder = Path(name)
        if folder.resolve() in visited or (folder != root and _OUTPUT_MARKER in names):
            folders.clear()
            continue
        visited.add(folder.resolve())
        folders[:] = sorted(filter(_is_visible, folders))
        paths = (folder / each for each in sorted(filter(_is_visible, names)))
        files += [path for path in paths if path.is_file() or not path.exists()]
    return files


def _is_visible(name: str) -> bool:
    return not (name.startswith((".", "~$")) or name.endswith("~") or name in _SYSTEM_FILES)
