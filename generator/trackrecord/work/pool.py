"""The runner of real builds: steps come from the cache, or else go to workers."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Generic, Protocol, Self

from trackrecord.errors import InputError
from trackrecord.work import codec, forks
from trackrecord.work.cache import Cache
from trackrecord.work.processes import Processes
from trackrecord.work.progress import Listener, Timings
from trackrecord.work.runner import Input, Output, Pending
from trackrecord.work.steps import Outcome, Step, signature

MOST_JOBS_BY_DEFAULT = 8  # each worker holds its own copy of the libraries and of a model
_MOST_COPIES = 3  # each comes to hold much of the report in memory of its own


class Workers(Protocol):
    def run(self, step: Step) -> Outcome: ...

    def close(self) -> None: ...


class Pool:
    """A `Runner`, to be used in a `with` block: leaving it ends every worker at once.

    No worker starts until a step is missing from the cache, or is expected to be. A fresh result is
    decoded from the very bytes that are cached, so the two cannot differ.

    `own_process` says that no other program shares this process, which may therefore be forked.
    """

    def __init__(
        self,
        *,
        jobs: int | None = None,
        cache: Path | None = None,
        scheduler: str | None = None,
        listener: Listener | None = None,
        own_process: bool = False,
    ) -> None:
        if jobs is not None and jobs < 1:
            raise InputError(f"jobs is {jobs}, and must be at least 1.")
        self.listener = listener or Listener()
        self.timings = Timings(self.listener)
        self.cache_folder = cache
        self.cache = Cache(cache) if cache else None
        self._workers: Workers
        if scheduler:
            from trackrecord.work.cluster import Cluster

            self._workers = cluster = Cluster(scheduler)
            self.jobs = jobs or cluster.capacity
        else:
            self._workers = Processes()
            self.jobs = jobs or min(_cores(), MOST_JOBS_BY_DEFAULT)
        # Each thread only waits for one worker. Their queue keeps the steps in order.
        self._threads = ThreadPoolExecutor(self.jobs)
        self._chains = ThreadPoolExecutor()
        self._unfinished: set[Future[bytes]] = set()
        local_jobs = min(self.jobs, _cores()) if scheduler else self.jobs
        self._copies = min(local_jobs - 1, _MOST_COPIES) if own_process and forks.POSSIBLE else 0
        self._forks: list[forks.Fork[Any]] = []

    def warm_up(self, load: Callable[[None], None]) -> None:
        """Steps are on their way: have local workers `load` their libraries in the meantime."""
        for _ in range(self.jobs if isinstance(self._workers, Processes) else 0):
            self._threads.submit(self._workers.run, Step.of(load, None))

    def submit(
        self, function: Callable[[Input], Output], argument: Input, *, stage: str, name: str
    ) -> Pending[Output]:
        step = Step.of(function, argument)
        annotation = signature(function).result
        key = step.key()
        if self.cache and (data := self.cache.get(stage, key)) is not None:
            self.timings.count(stage, steps=1, done=1, cached=1)
            return _Result(lambda: data, annotation)
        self.timings.count(stage, steps=1)
        future = self._threads.submit(self._run, step, key, stage, name)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return _Result(future.result, annotation)

    def meanwhile(self, chain: Callable[[], Output]) -> Pending[Output]:
        return self._chains.submit(chain)

    def share_out(
        self, function: Callable[[Iterable[Input]], Output], items: Sequence[Input]
    ) -> list[Output]:
        if not self._copies:
            return [function(items)]
        left = deque(items)

        def while_steps_run() -> Iterator[Input]:
            while left and self._unfinished:  # a copy would wait for them for ever
                yield left.popleft()

        early = function(while_steps_run())
        if not left:
            return [early]
        if isinstance(self._workers, Processes):
            self._workers.release()
        return [early, *forks.share_out(function, list(left), self._copies)]

    def ahead(self, call: partial[Output]) -> Pending[Output]:
        """Start any call that needs no step. Without a core to spare, it is made when asked for."""
        self._forks.append(fork := forks.Fork(call))
        if self._copies:
            fork.start()
        return fork

    def _run(self, step: Step, key: str, stage: str, name: str) -> bytes:
        start = time.perf_counter()
        data = self._workers.run(step).unwrap(f"{name} ({stage})")
        if self.cache:
            self.cache.put(stage, key, data)
        self.timings.count(stage, done=1, seconds=time.perf_counter() - start)
        return data

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._workers.close()
        while self._forks:
            self._forks.pop().close()
        self._threads.shutdown()
        self._chains.shutdown()  # each fails at its next step
        if self.cache:
            self.cache.trim()
            self.listener.warn_of(self.cache.warnings())


def _cores() -> int:
    from joblib import cpu_count  # slow to import, but it knows a container's share

    return int(cpu_count())


class _Result(Generic[Output]):
    """Decodes its value when first asked, in the thread that asks."""

    def __init__(self, wait: Callable[[], bytes], annotation: Any) -> None:
        self._wait = wait
        self._annotation = annotation
        self._lock = threading.Lock()

    def result(self) -> Output:
        with self._lock:
            if hasattr(self, "_wait"):
                self._value: Output = codec.decode(self._wait(), self._annotation)
                del self._wait  # the bytes can be as large as the value
        return self._value
