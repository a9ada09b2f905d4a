"""Reduces a matrix along its longer axis, and finds its linearly dependent columns."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .precision import DEPENDENCE_TOLERANCE
from .types import Matrix, Vector


def compress_rows(X: Matrix, y: Vector) -> tuple[Matrix, Vector]:
    """Return at most n + 2 rows that have the same cost and gradient as X and y at every θ.

    A QR factorization writes [X y] as an orthogonal matrix times a small triangular matrix R. The
    first preserves the residuals' norm, so R can replace the data. R has no column of ones.

    Examples
    --------
    >>> X, y = np.column_stack([np.ones(100), range(100)]), np.ones(100)
    >>> R, rotated_y = compress_rows(X, y)
    >>> R.shape, np.allclose(np.mean((R @ [2, 1] - rotated_y) ** 2), np.mean((X @ [2, 1] - y) ** 2))
    ((3, 2), True)
    """
    if len(X) < X.shape[1]:
        return X, y
    R = np.empty((0, X.shape[1] + 1))
    block_row_count = max(2048, 8 * X.shape[1])  # a block that fits in the cache is much faster
    for start in range(0, len(X), block_row_count):
        block = slice(start, start + block_row_count)
        rows = np.column_stack([X[block], y[block]])
        R = np.asarray(np.linalg.qr(np.vstack([R, rows]), mode="r"))
    R *= np.sqrt(len(R) / len(X))  # the mean now divides by len(R)
    return R[:, :-1], R[:, -1]


def compute_row_space(X: Matrix) -> tuple[Vector, Matrix]:
    """Return X's singular values, and its right singular vectors as rows, which span X's rows."""
    if len(X) < X.shape[1]:
        # Decomposing the small XXᵀ is much faster than an SVD, but loses the small singular
        # values. Use it only if those are zero.
        eigenvalues, left_vectors = np.linalg.eigh(X @ X.T)
        is_accurate = eigenvalues > 1e-6 * eigenvalues[-1]
        if is_accurate.any():
            discarded_norm = np.linalg.norm(left_vectors[:, ~is_accurate].T @ X)
            if discarded_norm <= DEPENDENCE_TOLERANCE * eigenvalues[-1] ** 0.5:
                singular_values = np.sqrt(eigenvalues[is_accurate])
                return singular_values, (left_vectors[:, is_accurate] / singular_values).T @ X
    _, singular_values, right_vectors = np.linalg.svd(X, full_matrices=False)
    return singular_values, right_vectors


def compute_column_norms(X: Matrix) -> Vector:
    """Return each column's Euclidean norm, or 1 for a zero column, so that it can be a divisor."""
    norms = np.sqrt(np.einsum("ij,ij->j", X, X))
    return np.where(norms > 0, norms, 1.0)


@dataclass(frozen=True)
class RankDecomposition:
    """The numerical row space of a matrix whose columns are scaled to unit norm."""

    basis: Matrix  # (rank, columns), with orthonormal rows
    singular_values: Vector  # one for each row of `basis`
    dependent_indices: list[int]  # the columns in a linear combination that equals zero

    @classmethod
    def from_matrix(cls, X: Matrix, relative_rounding_error: Vector | float = 0.0) -> Self:
        """Decompose X, given each column's rounding error. Apply `compress_rows` to a tall X."""
        singular_values, vectors = compute_row_space(X / compute_column_norms(X))
        # Each singular vector is tested against the rounding error of its own columns, so that
        # one imprecise column does not raise the threshold for the others.
        column_errors = np.broadcast_to(relative_rounding_error, X.shape[1])
        noise_levels = np.sqrt(vectors**2 @ column_errors**2)
        min_threshold = DEPENDENCE_TOLERANCE * singular_values.max(initial=0)
        is_significant = singular_values > np.maximum(min_threshold, noise_levels)
        basis = vectors if is_significant.all() else vectors[is_significant]  # avoids a copy

        # A column is dependent if its coordinate axis has a component in the null space.
        null_space_weights = 1 - np.einsum("ij,ij->j", basis, basis)
        weight_threshold = singular_values[~is_significant].max(initial=DEPENDENCE_TOLERANCE)
        dependent_indices = np.flatnonzero(null_space_weights > weight_threshold).tolist()
        return cls(basis, singular_values[is_significant], dependent_indices)
