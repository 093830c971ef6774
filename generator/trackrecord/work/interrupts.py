"""Keeping Ctrl-C from being lost."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def deferred() -> Iterator[None]:
    """Hold Ctrl-C back until the block ends. For the main thread only.

    Python discards an exception raised in a finaliser or in the hooks that it runs at a fork, and
    the locks that those held stay held.
    """
    caught: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if caught:
            signal.raise_signal(signal.SIGINT)
