"""What one build keeps for the next, so that an edit to a page or the theme redoes little."""

import pickle
from collections.abc import Callable
from typing import Protocol, TypeVar, cast

Kept = TypeVar("Kept")


class Store(Protocol):
    """Somewhere to keep bytes between builds, under keys that the code's version is part of."""

    def get(self, key: str) -> bytes | None: ...
    def put(self, key: str, data: bytes) -> None: ...


def recalled(store: Store | None, key: str, make: Callable[[], Kept]) -> Kept:
    if store and (data := store.get(key)):
        return cast(Kept, pickle.loads(data))
    made = make()
    if store:
        store.put(key, pickle.dumps(made))
    return made
