"""A site's files, each made when it is first asked for."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TypeVar

Content = TypeVar("Content")
Maker = Callable[[], str | bytes]
Batch = Callable[[], Mapping[str, bytes]]
"""Files whose paths are known only once they are all made."""


def encoded(content: str | bytes) -> bytes:
    return content if isinstance(content, bytes) else content.encode(errors="replace")


def by_path(files: Iterable[tuple[str, str | bytes]]) -> dict[str, bytes]:
    return {path: encoded(content) for path, content in distinct(files).items()}


def distinct(files: Iterable[tuple[str, Content]]) -> dict[str, Content]:
    found: dict[str, Content] = {}
    for path, content in files:
        if path in found:
            raise AssertionError(f"{path} would be written twice")
        found[path] = content
    return found


class Files(Mapping[str, bytes]):
    """A path is looked for among the makers, and then in each batch in turn."""

    def __init__(self, makers: Mapping[str, Maker], batches: Sequence[Batch]) -> None:
        self._makers, self._batches = makers, [cache(batch) for batch in batches]
        self._made: dict[str, bytes] = {}

    def __getitem__(self, path: str) -> bytes:
        if path in self._makers and path not in self._made:
            self._made[path] = encoded(self._makers[path]())
        return self._holder(path)[path]

    def __contains__(self, path: object) -> bool:
        return path in self._makers or (isinstance(path, str) and path in self._holder(path))

    def __iter__(self) -> Iterator[str]:
        for batch in self._batches:
            yield from (path for path in batch() if path not in self._makers)
        yield from self._makers

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _holder(self, path: str) -> Mapping[str, bytes]:
        if path in self._makers:
            return self._made
        return next((batch() for batch in self._batches if path in batch()), {})
