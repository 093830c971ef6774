"""What the pipeline asks of whoever runs its slow steps."""

from collections.abc import Callable
from typing import Protocol, TypeVar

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


class Inline:
    """The plainest runner: here, now and uncached."""

    def submit(
        self, function: Callable[[Input], Output], argument: Input, *, stage: str, name: str
    ) -> Pending[Output]:
        value = function(argument)

        class Finished:
            def result(self) -> Output:
                return value

        return Finished()
