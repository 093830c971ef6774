"""Values as bytes: one JSON document and plain arrays, never pickles.

Encoding follows the value and decoding follows a type annotation, so stored bytes can never
choose what is imported or called. Tuples, lists and dicts are left to the JSON library. Anything
else is written as `{"TypeName": content}`.
"""

import dataclasses
import json
import struct
import types
import typing
from collections import abc
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

import numpy as np
from pydantic import BaseModel
from scipy.sparse import csr_array

_LENGTH = struct.Struct("<Q")
_MANY = 200
_PLAIN = (str, int, float, bool, type(None), Any)
_SEQUENCES: dict[Any, Callable[[Any], Any]] = {
    tuple: tuple,
    list: list,
    frozenset: frozenset,
    set: set,
    abc.Sequence: tuple,
    abc.Set: frozenset,
}

_Reader = Callable[[Any, Sequence[memoryview]], Any]


def encode(value: object) -> bytes:
    """Equal values give equal bytes, provided that their dicts are in the same order."""
    return b"".join(pieces(value))


def pieces(value: object) -> list[bytes]:
    """What `encode` joins."""
    blocks: list[bytes] = []
    document = json.dumps(
        value, default=partial(_tagged, blocks), separators=(",", ":"), check_circular=False
    )
    return [
        part for block in (document.encode(), *blocks) for part in (_LENGTH.pack(len(block)), block)
    ]


def decode(data: bytes | memoryview, annotation: Any) -> Any:
    view, blocks = memoryview(data), []
    while view:
        end = _LENGTH.size + _LENGTH.unpack_from(view)[0]
        blocks.append(view[_LENGTH.size : end])
        view = view[end:]
    return _reader(annotation)(json.loads(bytes(blocks[0])), blocks[1:])


@cache
def _field_names(record: Any) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(record) if field.init)


def _tagged(blocks: list[bytes], value: Any) -> object:
    """What JSON cannot hold as it is. Binary data goes to `blocks`, and is named by its place."""
    kind: Any = type(value)
    if dataclasses.is_dataclass(value):
        fields = (getattr(value, name) for name in _field_names(kind))
        return {
            kind.__name__: [
                _packed(blocks, f) if type(f) in (tuple, _Strings) else f for f in fields
            ]
        }
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, bytes):
        blocks.append(value)
        return {"bytes": len(blocks) - 1}
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        blocks.append(value.tobytes())
        return {"ndarray": [value.dtype.str, value.shape, len(blocks) - 1]}
    if isinstance(value, csr_array):
        return {"csr_array": [value.shape, value.data, value.indices, value.indptr]}
    if isinstance(value, BaseModel):
        return {kind.__name__: value.model_dump_json(by_alias=True)}
    if isinstance(value, abc.Set):
        return sorted(value)
    if isinstance(value, abc.Mapping):
        return dict(value)
    raise TypeError(f"A step can neither take nor return a {kind.__name__}.")


class _Strings(tuple[str, ...]):
    """Decoded strings that keep their bytes, since one step's result is the next one's argument."""

    block: bytes


def _packed(blocks: list[bytes], items: tuple[Any, ...]) -> object:
    """Vocabularies are most of what is encoded, and joining them is far quicker than JSON."""
    block = getattr(items, "block", None) or _joined(items)
    if block is None:
        return items
    blocks.append(block)
    return {"strings": len(blocks) - 1}


def _joined(items: tuple[Any, ...]) -> bytes | None:
    if len(items) >= _MANY:
        with suppress(TypeError):  # they are not all strings
            if (joined := "\0".join(items)).count("\0") == len(items) - 1:
                return joined.encode(errors="surrogatepass")
    return None


def _unpacked(collect: Callable[[Any], Any], items: Any, blocks: Sequence[memoryview]) -> Any:
    if not isinstance(items, dict):
        return collect(items)
    block = bytes(blocks[items["strings"]])
    strings = _Strings(block.decode(errors="surrogatepass").split("\0"))
    strings.block = block
    return strings if collect is tuple else collect(strings)


def _as_it_is(item: Any, _: Sequence[memoryview]) -> Any:
    return item


def _read_bytes(item: Any, blocks: Sequence[memoryview]) -> bytes:
    return bytes(blocks[item["bytes"]])


def _read_array(item: Any, blocks: Sequence[memoryview]) -> Any:
    dtype, shape, place = item["ndarray"]
    return np.frombuffer(blocks[place], dtype).reshape(shape).copy()


def _read_sparse(item: Any, blocks: Sequence[memoryview]) -> Any:
    shape, *parts = item["csr_array"]
    return csr_array(tuple(_read_array(part, blocks) for part in parts), shape=tuple(shape))


_BINARY: dict[Any, _Reader] = {bytes: _read_bytes, np.ndarray: _read_array, csr_array: _read_sparse}


def _origin(annotation: Any) -> Any:
    """The class behind `tuple[str, ...]`, or behind an alias such as `NDArray[np.int32]`."""
    origin = typing.get_origin(annotation) or annotation
    return _origin(origin.__value__) if hasattr(origin, "__value__") else origin


@cache
def _reader(annotation: Any) -> _Reader:
    origin, parts = _origin(annotation), typing.get_args(annotation)
    if annotation is None or origin in _PLAIN or origin is typing.Literal:
        return _as_it_is
    if origin in _BINARY:
        return _BINARY[origin]
    if origin in (typing.Union, types.UnionType):
        return _union_reader(parts)
    if origin is tuple and parts and parts[-1] is not ...:
        return _row_reader(parts, lambda *values: values)
    if origin in _SEQUENCES and parts:
        return _sequence_reader(_SEQUENCES[origin], _reader(parts[0]))
    if origin in (dict, abc.Mapping) and parts and parts[0] in (str, int):
        key, read = parts[0], _reader(parts[1])
        return lambda item, blocks: {key(name): read(each, blocks) for name, each in item.items()}
    if isinstance(origin, type) and issubclass(origin, BaseModel):
        return lambda item, _: origin.model_validate_json(item[origin.__name__])
    if dataclasses.is_dataclass(origin):
        return _record_reader(origin)
    raise TypeError(f"A step can neither take nor return {annotation}.")


def _sequence_reader(collect: Callable[[Any], Any], read: _Reader) -> _Reader:
    if read is _as_it_is:
        return partial(_unpacked, collect)
    return lambda items, blocks: collect([read(item, blocks) for item in items])


def _row_reader(annotations: Sequence[Any], make: Callable[..., Any]) -> _Reader:
    readers = enumerate(map(_reader, annotations))
    conversions = [(place, read) for place, read in readers if read is not _as_it_is]

    def read_row(row: list[Any], blocks: Sequence[memoryview]) -> Any:
        for place, read in conversions:
            row[place] = read(row[place], blocks)
        return make(*row)

    return read_row


def _record_reader(record: Any) -> _Reader:
    @cache  # on first use, so that a record may hold others of its own kind
    def fields_reader() -> _Reader:
        hints = typing.get_type_hints(record)
        return _row_reader([hints[name] for name in _field_names(record)], record)

    return lambda item, blocks: fields_reader()(item[record.__name__], blocks)


def _union_reader(members: Sequence[Any]) -> _Reader:
    """Scalars need no reading. Of the other members, one may be a sequence or a dict."""
    readers = {_origin(each): _reader(each) for each in members if _reader(each) is not _as_it_is}
    if not readers:
        return _as_it_is
    by_tag = {origin.__name__: read for origin, read in readers.items()}
    containers = [_reader(m) for m in members if _origin(m) in (*_SEQUENCES, dict, abc.Mapping)]
    if len(containers) > 1:
        raise TypeError(f"The members of a step's union cannot be told apart: {members}.")

    def read_member(item: Any, blocks: Sequence[memoryview]) -> Any:
        if isinstance(item, dict) and len(item) == 1 and (tag := next(iter(item))) in by_tag:
            return by_tag[tag](item, blocks)
        return containers[0](item, blocks) if isinstance(item, list | dict) else item

    return read_member
