"""Two things that the standard library does not offer of a file system."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_AT_FDCWD = -100
_EXCHANGE = 2  # RENAME_EXCHANGE on Linux, and RENAME_SWAP on macOS


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait until no other build is writing in a folder, where the system has such locks.

    The lock is on the folder itself: it leaves no file behind, and ends with a killed process.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                descriptor = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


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
