from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.corpus.records import Paper, Proceedings
from trackrecord.settings import Settings, TopicSettings
from trackrecord.work.codec import decode, encode


@dataclass(frozen=True)
class Tree:
    name: str
    branches: "tuple[Tree, ...]" = ()


@dataclass(frozen=True)
class Mixed:
    words: tuple[tuple[str, ...], ...]
    pairs: list[tuple[str, float]]
    by_year: dict[int, frozenset[str]]
    kind: Literal["one", "other"]
    raw: bytes
    either: Tree | tuple[int, ...] | str | None


text = st.text(st.characters(), max_size=8)  # lone surrogates included
tuples = lambda items: st.lists(items, max_size=3).map(tuple)  # noqa: E731
mixed = st.builds(
    Mixed,
    tuples(tuples(text)),
    st.lists(st.tuples(text, st.floats(allow_nan=False)), max_size=3),
    st.dictionaries(st.integers(), st.frozensets(text, max_size=3), max_size=3),
    st.sampled_from(["one", "other"]),
    st.binary(max_size=8),
    st.builds(Tree, text, tuples(st.builds(Tree, text, st.just(()))))
    | tuples(st.integers())
    | text
    | st.none(),
)


@given(mixed)
@settings(derandomize=True, max_examples=60, deadline=None)
def test_values_come_back_equal(value):
    assert decode(encode(value), Mixed) == value


def test_the_pipelines_own_records_come_back_equal():
    proceedings = Proceedings("V", 2020, (Paper("1", "Tïtle", 2020, "V", authors=("A", "B")),))
    chosen = Settings(title="T", topics=TopicSettings(count=7))
    value = (proceedings, chosen)
    assert decode(encode(value), tuple[Proceedings, Settings]) == value


@pytest.mark.parametrize(
    "array",
    [
        np.arange(6, dtype=np.int16).reshape(2, 3),
        np.arange(6.0).reshape(2, 3).T,
        np.array([np.nan, np.inf], dtype=np.float32),
        np.zeros((0, 4), dtype=bool),
    ],
)
def test_arrays_keep_their_type_shape_and_values_and_can_be_written(array):
    back = decode(encode(array), NDArray[np.generic] | None)
    np.testing.assert_array_equal(back, array, strict=True)
    assert back.flags.writeable


def test_a_sparse_matrix_keeps_its_empty_rows_and_columns():
    dense = np.array([[0, 2, 0], [0, 0, 0]], dtype=np.int32)
    back = decode(encode({"m": csr_array(dense)}), Mapping[str, csr_array])["m"]
    np.testing.assert_array_equal(back.toarray(), dense, strict=True)


def test_numpy_scalars_become_plain_ones():
    back = decode(encode([np.int64(3), np.float32(0.5)]), Sequence[float])
    assert [(each, type(each)) for each in back] == [(3, int), (0.5, float)]


def test_a_set_gives_the_same_bytes_in_any_order():
    assert encode({8, 0, 16}) == encode({16, 8, 0})


@pytest.mark.parametrize("value", [object(), np.array([object()]), len])
def test_what_would_need_a_pickle_is_refused(value):
    with pytest.raises(TypeError, match="neither take nor return"):
        encode(value)


def test_an_annotation_that_cannot_be_followed_is_refused():
    with pytest.raises(TypeError, match="told apart"):
        decode(encode([]), list[int] | tuple[str, ...])


@dataclass(frozen=True)
class Vocabulary:
    words: tuple[str, ...]


@pytest.mark.parametrize("odd", ["", "言語", "\ud800", "a\0b"])
def test_a_long_vocabulary_comes_back_whatever_its_words_hold(odd):
    words = Vocabulary((odd, *map(str, range(300)), odd))
    assert decode(encode(words), Vocabulary) == words


def test_a_result_that_is_handed_on_gives_the_bytes_that_it_gave_when_fresh():
    for words in (tuple(map(str, range(300))), ("a", *range(300))):
        fresh = encode(Vocabulary(words))
        assert encode(decode(fresh, Vocabulary)) == fresh
