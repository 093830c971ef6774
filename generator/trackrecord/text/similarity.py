"""TF-IDF vectors, and each paper's nearest papers."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

_CELLS = 4_000_000  # similarities held at once, so that memory is linear in the papers


def tfidf(counts: csr_array) -> csr_array:
    """Rows of unit length, with logarithmic term frequency. `counts` is papers × terms."""
    from gensim.models import TfidfModel  # slow to import, and cached builds never need it

    ends = counts.indptr.tolist()
    pairs = list(zip(counts.indices.tolist(), counts.data.tolist(), strict=True))
    model = TfidfModel(
        (pairs[start:stop] for start, stop in pairwise(ends)),
        wglobal=lambda holding, papers: np.log((1 + papers) / holding),
    )
    idf = np.array([model.idfs.get(term, 0.0) for term in range(counts.shape[1])])
    weights = (1 + np.log(counts.data)) * idf[counts.indices]
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    lengths = np.sqrt(np.bincount(rows, weights**2, minlength=counts.shape[0]))
    return csr_array((weights / lengths[rows], counts.indices, counts.indptr), shape=counts.shape)


def nearest(vectors: csr_array, count: int) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """Each row's `count` nearest other rows and their cosines, nearest first: papers × count."""
    papers = vectors.shape[0]
    count = max(0, min(count, papers - 1))
    places = np.zeros((papers, count), dtype=np.int32)
    cosines = np.zeros((papers, count), dtype=np.float32)
    if not count:
        return places, cosines
    vectors = vectors.astype(np.float32)
    transposed = vectors.T.tocsr()
    step = max(1, _CELLS // papers)
    for start in range(0, papers, step):
        block = (vectors[start : start + step] @ transposed).toarray()
        rows = np.arange(len(block))
        block[rows, start + rows] = -1
        for rank in range(count):  # argmax settles ties alike on every machine
            best = block.argmax(axis=1)
            places[start + rows, rank] = best
            cosines[start + rows, rank] = block[rows, best]
            block[rows, best] = -1
    return places, cosines
