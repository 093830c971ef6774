"""Keeps glibc's allocator from holding on to freed memory. Elsewhere these do nothing."""

import ctypes
import platform
from functools import cache

_ARENA_MAX = -8  # the option's number in malloc.h
_LONG_STEP = 0.25  # seconds


def share_one_arena() -> None:
    """Otherwise what one thread frees is of no use to another, and a build takes 250 MB more."""
    if glibc := _glibc():
        glibc.mallopt(_ARENA_MAX, 1)


def return_freed_memory(seconds: float) -> None:
    """After a step that took so long. A quick one frees little, and the next would take it back."""
    if seconds >= _LONG_STEP and (glibc := _glibc()):
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL("libc.so.6") if platform.libc_ver()[0] == "glibc" else None
