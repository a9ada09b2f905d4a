"""Least squares with iterative refinement: solve, fit the residuals, and add the correction."""

import numpy as np

from .precision import estimate_rounding_error
from .rank import RankDecomposition, compress_rows
from .types import Matrix, Vector

# Condition numbers of the Gram matrix XᵀX, with unit-norm columns. 10ᵏ costs about k digits.
MAX_UNCOMPENSATED_CONDITION = 1e4  # above this, refinement gains from extended precision
MAX_DIRECT_SOLVE_CONDITION = 1e7  # up to this, the normal equation is accurate without refinement
MAX_REFINABLE_CONDITION = 1e11  # up to this, refinement restores the digits that it loses
SINGULAR_CONDITION = 1e16  # reported when the smallest eigenvalue is only rounding error

MAX_SMALL_MATRIX_SIZE = 20_000  # below this many entries, extended precision takes little time
CACHE_BLOCK_SIZE = 40_000  # entries that fit in the processor's cache


def solve_least_squares(X: Matrix, y: Vector) -> tuple[Vector, list[int]]:
    """Return the θ that minimizes ‖Xθ − y‖, and the indices of any dependent columns of X.

    X and y must be validated. Of many solutions, it returns the one of minimum norm after scaling
    X's columns to unit norm.
    """
    dependent_indices: list[int] = []
    condition, eigenvalues, eigenvectors = _compute_gram_eigenpairs(X)
    if condition < MAX_REFINABLE_CONDITION:
        theta = eigenvectors @ (y @ X @ eigenvectors / eigenvalues)
        needs_second_pass = condition > MAX_DIRECT_SOLVE_CONDITION
    else:
        theta, eigenvalues, eigenvectors, dependent_indices = _solve_by_qr(X, y)
        needs_second_pass = bool(eigenvalues.min(initial=1) < 1e-15)

    # Extended precision gains a few digits but is slow: use it where it is cheap or most needed.
    is_small = X.size < MAX_SMALL_MATRIX_SIZE
    is_nearly_singular = MAX_REFINABLE_CONDITION <= condition < np.inf
    should_compensate = condition > MAX_UNCOMPENSATED_CONDITION and (is_small or is_nearly_singular)
    for _ in range(2 if needs_second_pass else 1):
        if should_compensate:
            normal_residual = _compute_compensated_residual(X, y, theta)
        else:
            normal_residual = (y - X @ theta) @ X
        theta = theta + eigenvectors @ (normal_residual @ eigenvectors / eigenvalues)
    return theta, dependent_indices


def is_ill_conditioned(X: Matrix) -> bool:
    """Return True if solving XᵀXθ = Xᵀy directly would be inaccurate.

    `np.linalg.solve` seldom detects that, even when X is singular.
    """
    condition, _, _ = _compute_gram_eigenpairs(X)
    return not condition < MAX_DIRECT_SOLVE_CONDITION


def add_penalty_rows(X: Matrix, y: Vector, penalty: float) -> tuple[Matrix, Vector]:
    """Return X and y augmented so that their mean squared error is J + λ‖θ₁…θₙ‖².

    Each slope gets one row, with target 0, whose squared residual is its penalty. Any
    least-squares solver then performs ridge regression.
    """
    m, n = len(X), X.shape[1] - 1
    penalty_rows = np.sqrt(m * penalty) * np.eye(n + 1)[1:]
    scale = np.sqrt((m + n) / m)  # the mean now divides by m + n
    return scale * np.vstack([X, penalty_rows]), scale * np.concatenate([y, np.zeros(n)])


def _compute_gram_eigenpairs(X: Matrix) -> tuple[float, Vector, Matrix]:
    """Return the condition number, eigenvalues and eigenvectors of XᵀX with unit-norm columns.

    The eigenvectors V are columns, rescaled so that (XᵀX)⁻¹ = V diag(1/eigenvalues) Vᵀ. A wide X
    gives an infinite condition number and empty arrays.
    """
    if len(X) < X.shape[1]:
        return np.inf, np.empty(0), np.empty(0)
    gram = X.T @ X
    column_norms = np.sqrt(gram.diagonal())
    column_norms[column_norms == 0] = 1
    eigenvalues, eigenvectors = np.linalg.eigh(gram / column_norms / column_norms[:, None])
    smallest, largest = eigenvalues[0], eigenvalues[-1]
    is_singular = not smallest > largest / SINGULAR_CONDITION
    condition = SINGULAR_CONDITION if is_singular else largest / smallest
    return condition, eigenvalues, eigenvectors / column_norms[:, None]


def _solve_by_qr(X: Matrix, y: Vector) -> tuple[Vector, Vector, Matrix, list[int]]:
    """Solve without forming XᵀX, which loses half as many digits.

    Returns θ, the nonzero eigenvalues and their eigenvectors in the form that
    `_compute_gram_eigenpairs` gives, and the indices of the dependent columns.
    """
    R, rotated_y = compress_rows(X, y)
    decomposition = RankDecomposition.from_matrix(R, estimate_rounding_error(X))
    column_norms = np.linalg.norm(R, axis=0)
    divisors = np.where(column_norms > 0, column_norms, np.inf)  # a zero column gets θⱼ = 0
    eigenvectors = decomposition.basis.T / divisors[:, None]
    coordinates = np.linalg.lstsq(R @ eigenvectors, rotated_y, rcond=0)[0]
    eigenvalues = decomposition.singular_values**2 * len(X) / len(R)  # undoes R's row scaling
    return eigenvectors @ coordinates, eigenvalues, eigenvectors, decomposition.dependent_indices


def _compute_compensated_residual(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """Return Xᵀ(y − Xθ), the normal equation's residual, to several digits more than usual.

    Each number is split into a high part of at most 26 bits, and a low part. Products of high
    parts, and their sums, fit in a float's 53 bits and so are exact. The other terms are small.
    """
    column_bounds = _round_up_to_power_of_two(np.sqrt(np.einsum("ij,ij->j", X, X)))
    prediction_bound = _round_up_to_power_of_two(np.abs(theta) @ column_bounds)
    residual_bound = _round_up_to_power_of_two(np.linalg.norm(y - X @ theta))
    theta_high = _extract_high_bits(theta, prediction_bound / column_bounds)
    theta_low = theta - theta_high

    exact_sum, correction_sum = np.zeros((2, X.shape[1]))
    block_row_count = 1 + CACHE_BLOCK_SIZE // X.shape[1]
    for start in range(0, len(X), block_row_count):
        block = slice(start, start + block_row_count)
        X_high = _extract_high_bits(X[block], column_bounds)
        X_low = X[block] - X_high
        leading_residuals = y[block] - X_high @ theta_high
        predictions_low = X_high @ theta_low + X_low @ theta
        residuals = leading_residuals - predictions_low
        residuals_high = _extract_high_bits(residuals, residual_bound)
        residuals_low = leading_residuals - residuals_high - predictions_low
        exact_sum += residuals_high @ X_high
        correction_sum += residuals_low @ X_high + residuals @ X_low
    return np.asarray(exact_sum + correction_sum)


def _round_up_to_power_of_two(values: Vector | np.floating) -> Vector:
    """Return the smallest power of two that exceeds each value, or 1 for zero."""
    _, exponents = np.frexp(values)
    return np.asarray(np.ldexp(1.0, exponents))


def _extract_high_bits(values: Matrix, bound: Vector) -> Matrix:
    """Round `values` to multiples of bound/2²⁶, where `bound` is a power of two above them."""
    shift = 1.5 * 2.0**26 * bound  # so large that adding it discards the lower bits
    high_parts = values + shift
    high_parts -= shift
    return high_parts
