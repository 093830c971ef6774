"""Replacing what a folder holds all at once, and the checks that come before that."""

import ctypes
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from trackrecord.errors import InputError

_AT_FDCWD = -100
_EXCHANGE = 2  # RENAME_EXCHANGE on Linux, and RENAME_SWAP on macOS


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait until no other build is writing in a folder. The lock ends with a killed process."""
    path = folder / ".trackrecord.lock"
    with ExitStack() as stack:
        with suppress(OSError):  # a file system without locks, or a folder that cannot be written
            stack.enter_context(FileLock(path))
        try:
            yield
        finally:
            with suppress(OSError):  # Windows keeps an open file, and filelock removes it there
                path.unlink()


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # `resolve` raises on a loop of links


def is_within(path: Path, folder: Path) -> bool:
    """Names are not enough: a file system may ignore their case, so it is asked as well."""
    path, folder = real(path), real(folder)
    for each in (path, *path.parents):
        with suppress(OSError):  # it does not exist yet
            if each == folder or each.samefile(folder):
                return True
    return False


def exchange(one: Path, other: Path) -> bool:
    """Swap two folders in one indivisible step. False, with nothing done, if that cannot be."""
    first, second = os.fsencode(one), os.fsencode(other)
    status = -1
    with suppress(AttributeError):  # a C library without the call
        if sys.platform == "linux":
            status = ctypes.CDLL(None).renameat2(_AT_FDCWD, first, _AT_FDCWD, second, _EXCHANGE)
        elif sys.platform == "darwin":
            status = ctypes.CDLL(None).renamex_np(first, second, _EXCHANGE)
    return status == 0


def move_entries(names: Iterable[str], new: Path, target: Path, old: Path) -> None:
    """Move each named entry from `target` to `old`, and from `new` to `target`: all, or none."""
    done: list[tuple[Path, Path]] = []
    try:
        for name in names:
            for origin, destination in ((target / name, old / name), (new / name, target / name)):
                if os.path.lexists(origin):
                    done.append((origin, destination))
                    origin.rename(destination)
    except BaseException:
        for origin, destination in reversed(done):
            if not os.path.lexists(origin):
                destination.rename(origin)
        raise


def check_writable(folder: Path) -> None:
    """Refuse an output folder that can be neither written to nor made."""
    target = real(folder)
    nearest = next(path for path in (target, *target.parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        why = "is not writable" if nearest.is_dir() else "is a file"
        raise InputError(f"Cannot write to {folder}: {nearest} {why}. Choose another with -o.")
