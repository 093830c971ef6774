"""A fitted model as plain arrays and JSON, never pickles, so that any file is safe to load."""

import dataclasses
import io
import json
import typing
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np

Model = TypeVar("Model")
_INDEX = "model.json"


def save(model: object) -> dict[str, bytes]:
    """Files by their names. The model is made of dataclasses and tuples."""
    members: dict[str, bytes] = {}

    def plain(value: Any) -> Any:
        if not isinstance(value, np.ndarray):
            return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        np.save(array := io.BytesIO(), np.ascontiguousarray(value), allow_pickle=False)
        members[name := f"{len(members)}.npy"] = array.getvalue()
        return name

    members[_INDEX] = json.dumps(model, default=plain).encode()
    return members


def load(kind: type[Model], files: Mapping[str, bytes]) -> Model:
    """The annotations of `kind` say what is made, and the file never does."""

    def made(annotation: Any, value: Any) -> Any:
        origin, parts = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
        if value is None:
            return None
        if type(None) in parts:
            return made(parts[0], value)
        if dataclasses.is_dataclass(origin) and isinstance(origin, type):
            hints = typing.get_type_hints(origin)
            return origin(**{name: made(hints[name], each) for name, each in value.items()})
        if origin is np.ndarray:
            return np.load(io.BytesIO(files[value]), allow_pickle=False)
        if origin is typing.Literal:
            return parts[parts.index(value)]
        if origin is dict:
            return {name: made(parts[1], each) for name, each in value.items()}
        return tuple(made(parts[0], each) for each in value) if origin is tuple else origin(value)

    model: Model = made(kind, json.loads(files[_INDEX]))
    return model
