"""The output folder: a new site is staged whole, and only then takes the old one's place."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from trackrecord.errors import InputError, TrackrecordError
from trackrecord.prose import some
from trackrecord.publish import disk
from trackrecord.render import addresses

MARKER = ".trackrecord"
_MARKER_NOTE = "trackrecord replaces all in this folder at each build, but dot files and CNAME."
_STAGING = ".trackrecord-staging"
_PAGES_LIMIT = 1_000_000_000  # bytes
_NEAR = 0.8


def check(folder: Path, *, sources: Iterable[Path], cache: Path | None) -> None:
    """Refuse, before any work is done, a folder that publishing would harm or could not write."""
    sources = list(sources)
    check_outside(folder, sources, "output folder", "-o")
    for path in filter(None, [*sources, cache]):
        if disk.is_within(path, folder):
            raise InputError(
                f"The output folder {folder} holds {path}, which publishing would remove. "
                "Choose another with -o."
            )
    try:
        _check_ours(folder)
    except OSError as error:
        raise InputError(f"Cannot use {folder} as the output folder: {error.strerror}.") from error


def check_outside(folder: Path, sources: Iterable[Path], what: str, option: str) -> None:
    for source in sources:
        if disk.is_within(folder, source):
            raise InputError(
                f"The {what} {folder} lies within the source {disk.real(source)}, and a build "
                f"never writes into a source. Choose a folder outside it with {option}."
            )


def publish(files: Mapping[str, bytes], folder: Path) -> list[str]:
    """Make the folder hold these files, and return warnings. A failure leaves it as it was."""
    target = disk.real(folder)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        # A folder whose parent cannot be written is never swapped, so it can hold its own lock.
        with disk.locked(target.parent if os.access(target.parent, os.W_OK) else target):
            _check_ours(folder)
            target.mkdir(exist_ok=True)
            removed = _replace(target, files)
    except OSError as error:
        raise TrackrecordError(
            f"Cannot write the site to {folder}: {error.strerror or error}. What was there is "
            "unchanged. Make room or allow writing, or choose another folder with -o."
        ) from error
    if not removed:
        return []
    names = ", ".join(removed)
    return [f"Removed from {folder}, where only dot files and CNAME outlast a build: {names}."]


def too_large(files: Mapping[str, bytes]) -> list[str]:
    """A warning for a site near GitHub Pages' limit, or within one edition of it."""
    size = sum(map(len, files.values()))
    folder = addresses.folder_of(addresses.EDITIONS)
    frozen = sum(len(data) for path, data in files.items() if path.startswith(folder))
    if size < _NEAR * _PAGES_LIMIT and size + (size - frozen) < _PAGES_LIMIT:
        return []
    return [
        f"The site takes {size / 1e6:,.0f} MB, {frozen / 1e6:,.0f} MB of it in frozen editions, "
        f"and another edition would add about {(size - frozen) / 1e6:,.0f} MB. GitHub Pages "
        "publishes at most 1 GB. Use another host, or set publish.abstracts = false, or move the "
        "oldest files out of editions/, which ends the addresses that cite them."
    ]


def _is_kept(path: PurePosixPath) -> bool:
    return path.name.startswith(".") or str(path) == "CNAME"


def _check_ours(folder: Path) -> None:
    target = disk.real(folder)
    disk.check_writable(folder)
    if not target.exists():
        return
    others = sorted(p.name for p in target.iterdir() if not _is_kept(PurePosixPath(p.name)))
    if others and not (target / MARKER).is_file():
        raise InputError(
            f"The output folder {folder} is not empty ({some(others)}) and was not made by "
            "trackrecord, so it is left alone. Empty it, or choose another with -o."
        )
    if others and _written(target) is None:
        raise InputError(
            f"{folder / MARKER} is damaged, perhaps by a merge conflict, so your own files in "
            f"{folder} cannot be told from the last build's, and it is left alone. Restore either "
            "version of that file; or move your files out and empty the folder; or use another -o."
        )


def _written(target: Path) -> set[str] | None:
    """The files of the last build, or None if the marker does not tell."""
    try:
        names = json.loads((target / MARKER).read_bytes())["files"]
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None
    is_sound = isinstance(names, list) and all(isinstance(name, str) for name in names)
    return set(names) if is_sound else None


def _replace(target: Path, files: Mapping[str, bytes]) -> list[str]:
    """Returns the removed files that no build had written."""
    # A mount point cannot be swapped, and a shell in a swapped folder would lose its directory.
    swappable = (
        os.access(target.parent, os.W_OK)
        and not os.path.ismount(target)
        and not disk.is_within(Path.cwd(), target)
    )
    beside, inside = target.with_name(f".{target.name}{_STAGING}"), target / _STAGING
    _remove(beside, inside)  # a killed build may have left them
    kept, removed = _owners_files(target, files)
    try:
        new = _new_folder(beside if swappable else inside, like=target)
        _write(new, {**files, MARKER: _marker(files)})
        # Kept files are linked and not moved, so that they are never absent from the output.
        _link([path for path in kept if swappable or len(path.parts) > 1], target, new)
        if not (swappable and disk.exchange(new, target)):
            old = _new_folder(inside, like=target)
            if swappable:
                new = Path(shutil.move(new, inside))
            # The marker goes first, so the next build repairs a folder left half replaced.
            (new / MARKER).replace(target / MARKER)
            names = {path.name for folder in (new, target) for path in folder.iterdir()}
            disk.move_entries(sorted(names - {MARKER, _STAGING, *map(str, kept)}), new, target, old)
    finally:
        _remove(beside, inside)
    return removed


def _remove(*folders: Path) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


def _new_folder(parent: Path, like: Path) -> Path:
    """With the group and permissions of `like`, which a web server may depend on."""
    parent.mkdir(exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=parent))
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(folder, -1, like.stat().st_gid)
    shutil.copymode(like, folder)
    return folder


def _marker(files: Iterable[str]) -> bytes:
    return json.dumps({"note": _MARKER_NOTE, "files": sorted(files)}, indent=0).encode() + b"\n"


def _owners_files(
    target: Path, files: Mapping[str, bytes]
) -> tuple[list[PurePosixPath], list[str]]:
    """The files that no build wrote: those to keep, and those to remove."""
    ours = {MARKER, *(_written(target) or ())}
    kept, others = [], []
    for folder, folders, names in os.walk(target):
        here = PurePosixPath(Path(folder).relative_to(target).as_posix())
        for path in (here / name for name in (*folders, *names)):
            is_link = (target / path).is_symlink()  # a build writes none
            if path.name == _STAGING or (str(path) in ours and not is_link):
                continue
            if _is_kept(path):
                kept += [] if str(path) == MARKER or str(path) in files else [path]
            elif is_link or path.name not in folders:
                others.append(str(path))
        folders[:] = [name for name in folders if not _is_kept(here / name)]
    return kept, sorted(others)


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for parent in {name.rpartition("/")[0] for name in files}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)


def _link(paths: Iterable[PurePosixPath], source: Path, destination: Path) -> None:
    for path in paths:
        origin, copy = source / path, destination / path
        copy.parent.mkdir(parents=True, exist_ok=True)
        if origin.is_dir() and not origin.is_symlink():
            shutil.copytree(origin, copy, symlinks=True, copy_function=_link_file)
        else:
            _link_file(origin, copy)


def _link_file(origin: str | Path, copy: str | Path) -> None:
    try:
        os.link(origin, copy, follow_symlinks=False)
    except (OSError, NotImplementedError):
        shutil.copy2(origin, copy, follow_symlinks=False)
