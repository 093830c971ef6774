"""TF-IDF vectors, and each paper's nearest papers."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

_COSINES_AT_ONCE = 2**17  # 1 MiB, which stays in a processor's cache
_COSINE_STEPS = 2**24  # as fine as float32, and far coarser than the error of a sum in float64


def inverse_frequencies(counts: csr_array) -> NDArray[np.float64]:
    """ln((papers + 1) / those that have it), for each term of papers × terms."""
    having = np.bincount(counts.indices[counts.data > 0], minlength=counts.shape[1])
    papers = max(counts.shape[0], 1)
    return np.log((papers + 1) / np.where(having, having, papers))


def tfidf(counts: csr_array, idf: NDArray[np.float64] | None = None) -> csr_array:
    """Rows of unit length, with logarithmic term frequency. `idf` is by default their own.

    scikit-learn has the same, but takes a second to import.
    """
    vectors = csr_array(counts, dtype=np.float64, copy=True)
    vectors.eliminate_zeros()
    idf = inverse_frequencies(vectors) if idf is None else idf
    vectors.data = (1 + np.log(vectors.data)) * idf[vectors.indices]
    lengths = np.sqrt(vectors.power(2).sum(axis=1))
    vectors.data /= np.repeat(np.where(lengths, lengths, 1), np.diff(vectors.indptr))
    return vectors


def nearest(
    vectors: csr_array | NDArray[np.float64],
    count: int,
    among: csr_array | NDArray[np.float64] | None = None,
) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """Each row's `count` nearest other rows and their cosines, nearest first: papers × count.

    They are sought `among` other papers, if those are given. Rows have unit length. Of two that
    are equally near the earlier wins: left to `argpartition`, as in scikit-learn, the choice
    would depend on the processor.
    """
    others = vectors if among is None else among
    papers, size = vectors.shape[0], others.shape[0]
    count = min(count, size - (among is None)) if others.size else 0
    columns = others.T if isinstance(others, np.ndarray) else others.T.tocsr()
    keys, at_once = np.zeros((papers, count)), max(1, _COSINES_AT_ONCE // max(size, 1))
    for start in range(0, papers if count else 0, at_once):
        block = vectors[start : start + at_once] @ columns
        block = np.asarray(block if isinstance(block, np.ndarray) else block.toarray(), float)
        # A key is a whole number that holds both the cosine and the row, so no two are equal.
        # It is worked out in place, which halves the time.
        block *= -_COSINE_STEPS
        np.rint(block, out=block)
        block *= size
        block += np.arange(size)
        if among is None:
            np.fill_diagonal(block[:, start:], np.inf)
        block.partition(count - 1)
        keys[start : start + at_once] = np.sort(block[:, :count])
    steps, places = np.divmod(keys, size)
    return places.astype(np.int32), (-steps / _COSINE_STEPS).astype(np.float32)


def unit_rows(matrix: NDArray[np.float64]) -> NDArray[np.float64]:
    lengths: NDArray[np.float64] = np.linalg.norm(matrix, axis=1, keepdims=True)
    return matrix / np.maximum(lengths, 1e-9)
