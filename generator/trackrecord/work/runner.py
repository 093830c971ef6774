"""What the pipeline asks of whoever runs its slow steps."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

Input = TypeVar("Input")
Output = TypeVar("Output")
Output_co = TypeVar("Output_co", covariant=True)


class Pending(Protocol[Output_co]):
    """A result that may still be in the making."""

    def result(self) -> Output_co: ...


class Runner(Protocol):
    """Runs pure, module-level functions of one argument, starting them in the order given.

    Arguments and results are built from None, bool, int, float, str, tuples, lists, dicts with
    string keys, frozen dataclasses, settings sections, numpy arrays and scipy `csr_array`s.
    A result is decoded by the function's return annotation, and cached under the argument's
    content.
    """

    def submit(
        self, function: Callable[[Input], Output], argument: Input, *, stage: str, name: str
    ) -> Pending[Output]:
        """Start a step. `stage` groups progress and timings; `name` says whose step failed."""
        ...

    def meanwhile(self, chain: Callable[[], Output]) -> Pending[Output]:
        """Start a function that submits steps and waits for them, beside the caller's own work."""
        ...

    def share_out(
        self, function: Callable[[Iterable[Input]], Output], items: Sequence[Input]
    ) -> list[Output]:
        """Call any function on shares of the items, at once where that can be. Nothing is cached.

        It may ask for the result of any step, but submit none. What it returns is as a step's.
        """
        ...


class Inline:
    """The plainest runner: here, now and uncached."""

    def submit(
        self, function: Callable[[Input], Output], argument: Input, *, stage: str, name: str
    ) -> Pending[Output]:
        return _Finished(function(argument))

    def meanwhile(self, chain: Callable[[], Output]) -> Pending[Output]:
        return _Finished(chain())

    def share_out(
        self, function: Callable[[Iterable[Input]], Output], items: Sequence[Input]
    ) -> list[Output]:
        return [function(items)]


@dataclass(frozen=True)
class _Finished(Generic[Output]):
    value: Output

    def result(self) -> Output:
        return self.value
