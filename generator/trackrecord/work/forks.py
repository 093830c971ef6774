"""Work done in a copy of this process, where sending it to a worker would cost more than it saves.

Filling the templates needs the whole report, and a copy has that for nothing. It is only ever a
short cut: whatever a copy fails to do is done here, so that errors arise in one place.
"""

import gc
import mmap
import os
import signal
import sys
import warnings
from contextlib import suppress
from functools import partial
from typing import Generic, get_type_hints

from trackrecord.work import codec
from trackrecord.work.runner import Output

POSSIBLE = sys.platform == "linux"  # Windows has no fork, and macOS's own libraries forbid it


class Fork(Generic[Output]):
    """A call that is made when its result is asked for, unless a copy was started to make it."""

    def __init__(self, call: partial[Output]) -> None:
        self._call = call
        self._child = 0

    def start(self) -> None:
        """No thread is copied, so the call must wait for none."""
        with suppress(OSError, AttributeError):  # no room for a copy, or no way to make one
            self._reply = os.fdopen(os.memfd_create("reply"), "w+b")
            self._fork()

    def _fork(self) -> None:
        parent, status = os.getpid(), 1
        try:
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                self._child = os.fork()
            if not self._child:
                gc.disable()  # looking for cycles would touch, and so copy, all the memory
                self._reply.writelines(codec.pieces(self._call()))
                self._reply.flush()
                status = 0
        finally:
            if os.getpid() != parent:
                os._exit(status)
            if not self._child:
                self._reply.close()

    def result(self) -> Output:
        if self._child:
            status, self._child = os.waitpid(self._child, 0)[1], 0
            with self._reply as reply:
                if status == 0:
                    data = memoryview(mmap.mmap(reply.fileno(), 0))
                    value: Output = codec.decode(data, get_type_hints(self._call.func)["return"])
                    return value
        return self._call()

    def stop(self) -> None:
        if self._child:
            with self._reply, suppress(ProcessLookupError, ChildProcessError):
                os.kill(self._child, signal.SIGKILL)
                os.waitpid(self._child, 0)
            self._child = 0
