"""Worker processes on this machine, each doing one step at a time.

They are plain child interpreters and not a `multiprocessing` pool, which would run a caller's
script again in every worker, could not say whose step had crashed, and would leave its workers
behind when the build is killed.
"""

import os
import queue
import signal
import struct
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO

from trackrecord.work import codec, collector
from trackrecord.work.steps import Outcome, Step, perform

_LENGTH = struct.Struct("<Q")

# Sums taken in threads are added in no fixed order, and bytes would then depend on the machine.
_REPEATABLE = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
}

# Ctrl-C reaches the whole process group, and is the parent's to act on.
_WORKER_PROGRAM = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN);"
    f"from {__name__} import work; work()"
)


class Processes:
    """Starts a worker for each step that finds none idle, and keeps it for the next."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[subprocess.Popen[bytes]] = []
        self._busy: set[subprocess.Popen[bytes]] = set()
        self._closed = False

    def run(self, step: Step) -> Outcome:
        """Wait for the outcome of a step. Several threads may do so at once."""
        with self._lock:
            if self._closed:
                return Outcome.stopped("the build was stopped.")
            try:
                worker = self._idle.pop() if self._idle else _start()
            except OSError as error:
                return Outcome.stopped(f"cannot start a worker: {error.strerror}.")
            self._busy.add(worker)
        reply = _ask(worker, codec.encode(step))
        with self._lock:
            self._busy.remove(worker)
            if reply is not None and not self._closed:
                self._idle.append(worker)
            else:
                _stop(worker)
        if reply is None:
            return Outcome.stopped(_cause_of_death(worker.returncode))
        outcome: Outcome = codec.decode(reply, Outcome)
        return outcome

    def release(self) -> None:
        """End the idle workers, to give their memory back."""
        with self._lock:
            while self._idle:
                _stop(self._idle.pop())

    def close(self) -> None:
        """End every worker at once, whatever it is doing."""
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()
        self.release()


def _start() -> subprocess.Popen[bytes]:
    search_path = os.pathsep.join(str(entry) or os.curdir for entry in sys.path)
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _WORKER_PROGRAM],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, **_REPEATABLE, "PYTHONPATH": search_path},
    )


def _ask(worker: subprocess.Popen[bytes], request: bytes) -> bytes | None:
    """The worker's reply, or None if it died first."""
    assert worker.stdin and worker.stdout
    with suppress(OSError):
        _send(worker.stdin, request)
    reply = _receive(worker.stdout)
    if reply is None:
        worker.wait()
    return reply


def _stop(worker: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), worker:  # leaving the block closes its pipes and waits for it
        worker.kill()


def _cause_of_death(status: int) -> str:
    how = (signal.strsignal(-status) if status < 0 else None) or f"exit status {status}"
    return (
        f"the worker process crashed ({how}). Build again to go on from the finished steps; "
        "if memory is short, use fewer --jobs."
    )


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(_LENGTH.pack(len(message)))
    pipe.write(message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes | None:
    header = pipe.read(_LENGTH.size)
    if len(header) < _LENGTH.size:
        return None
    (length,) = _LENGTH.unpack(header)
    message = pipe.read(length)
    return message if len(message) == length else None


def work() -> None:
    """A worker's whole life: answer the steps that arrive on stdin, until the parent goes."""
    collector.relax()
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not mix with the replies
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        with os.fdopen(os.dup(0), "rb") as pipe:
            while (request := _receive(pipe)) is not None:
                requests.put(request)
        os._exit(0)  # also in the middle of a step, since nobody waits for it any more

    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            _send(replies, codec.encode(perform(codec.decode(requests.get(), Step))))
    os._exit(0)
