"""Non-negative matrix factorisation, started from the singular vectors so that it needs no seed.

scikit-learn's NMF runs the same coordinate descent in a scalar loop. Here each update is one BLAS
call, which is several times faster, and a report factorises some fifty matrices.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Matrix = NDArray[np.float32]


def factorise(matrix: csr_array, rank: int, iterations: int) -> Matrix:
    """H (rank × columns) of the non-negative W and H that make W·H nearest to `matrix`."""
    matrix = matrix.astype(np.float32)
    transposed = matrix.T.tocsr()
    rows, columns = _nndsvd(matrix, rank)
    for _ in range(iterations):
        _descend(rows, columns, matrix)
        _descend(columns, rows, transposed)
    return columns


def _nndsvd(matrix: csr_array, rank: int) -> tuple[Matrix, Matrix]:
    """Wᵀ and H from the larger same-signed part of each singular pair (Boutsidis, Gallopoulos)."""
    from sklearn.utils.extmath import randomized_svd  # slow to import

    left, values, right = randomized_svd(matrix, rank, n_iter=7, random_state=0)
    rows, columns = np.zeros(left.T.shape, np.float32), np.zeros(right.shape, np.float32)
    for k, value in enumerate(values):
        parts = [(np.maximum(s * left[:, k], 0), np.maximum(s * right[k], 0)) for s in (1, -1)]
        u, v = max(parts, key=lambda part: float(np.linalg.norm(part[0]) * np.linalg.norm(part[1])))
        if u.any() and v.any():
            balance = np.sqrt(np.linalg.norm(v) / np.linalg.norm(u))
            rows[k], columns[k] = np.sqrt(value) * u * balance, np.sqrt(value) * v / balance
    return rows, columns


def _descend(factor: Matrix, other: Matrix, matrix: csr_array) -> None:
    """Improve each row of `factor` in turn, holding the rest and `other` still (HALS)."""
    gram = other @ other.T
    scale = np.maximum(gram.diagonal(), 1e-12)[:, None]
    wanted = np.ascontiguousarray((matrix @ other.T).T) / scale
    gram = gram / scale
    np.fill_diagonal(gram, 0)
    for k, row in enumerate(factor):
        np.maximum(wanted[k] - gram[k] @ factor, 0, out=row)
