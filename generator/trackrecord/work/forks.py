"""Work done in copies of this process, where sending it to a worker would cost more than it saves.

Filling the templates needs the whole report, and a copy has that for nothing. It is only ever a
short cut: whatever fails is done again here, so that an error reads the same with any --jobs.
No thread is copied, so the work must wait for none.
"""

import gc
import mmap
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import Generic, get_type_hints

from trackrecord.work import codec, interrupts
from trackrecord.work.runner import Input, Output

POSSIBLE = sys.platform == "linux"  # Windows has no fork, and macOS's own libraries forbid it

_TICKETS = 256  # a byte each


class Fork(Generic[Output]):
    """A call that is made when its result is asked for, unless a copy was started to make it.

    As with a step, the result is decoded by the function's return annotation.
    """

    def __init__(self, call: partial[Output]) -> None:
        self._call = call
        self._child = 0

    def start(self) -> bool:
        with suppress(OSError, AttributeError, ValueError):  # no room, or no way from here
            self._reply = os.fdopen(os.memfd_create("reply"), "w+b")
            self._fork()
        return bool(self._child)

    def _fork(self) -> None:
        parent, status = os.getpid(), 1
        try:
            # Python warns of forking beside threads. Ours hold nothing that a copy needs.
            quietly = warnings.catch_warnings(action="ignore", category=DeprecationWarning)
            with interrupts.deferred(), quietly:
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

    def reply(self) -> Output:
        """The copy's result. Raises `ChildProcessError` if there is none."""
        if self._child:
            status = None
            with suppress(ChildProcessError):  # the caller has told the system to reap children
                status = os.waitpid(self._child, 0)[1]
            self._child = 0
            with self._reply as reply:
                if status == 0:
                    data = memoryview(mmap.mmap(reply.fileno(), 0))
                    value: Output = codec.decode(data, get_type_hints(self._call.func)["return"])
                    return value
        raise ChildProcessError

    def result(self) -> Output:
        with suppress(OSError):
            return self.reply()
        return self._call()

    def close(self) -> None:
        if self._child:
            with self._reply, suppress(OSError):
                os.kill(self._child, signal.SIGKILL)
                os.waitpid(self._child, 0)
            self._child = 0


def share_out(
    function: Callable[[Iterable[Input]], Output], items: Sequence[Input], copies: int
) -> list[Output]:
    """Call `function` here and in some copies, each taking more items whenever it is ready."""
    parent = os.getpid()

    def taken(tickets: int) -> Iterator[Input]:
        while parent in (os.getpid(), os.getppid()) and (ticket := os.read(tickets, 1)):
            yield from items[ticket[0] :: _TICKETS]

    with suppress(Exception), ExitStack() as stack:
        tickets, writing = os.pipe()
        stack.callback(os.close, tickets)
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(bytes(range(_TICKETS)))
        call = partial(function, taken(tickets))
        forks = (stack.enter_context(closing(Fork(call))) for _ in range(copies))
        started = [fork for fork in forks if fork.start()]
        return [call(), *(fork.reply() for fork in started)]
    return [function(items)]
