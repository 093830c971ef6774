"""Python's garbage collector, in the processes that are ours: the command's and the workers'."""

import atexit
import gc

from trackrecord.work import interrupts


def relax() -> None:
    """A build makes millions of lasting objects and few cycles, so look for cycles seldom."""
    gc.set_threshold(1_000_000, 10, 10)
    atexit.register(gc.freeze)  # and not at all when the process is about to end


def collect() -> None:
    """Free the last build's report, which its templates hold in cycles."""
    with interrupts.deferred():
        gc.collect()
