"""The steps of `LinearRegression.fit` that the lessons do not teach, as pure functions."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .least_squares import add_penalty_rows, solve_least_squares
from .precision import estimate_rounding_error, estimate_scaled_rounding_error
from .rank import RankDecomposition, compress_rows, compute_row_space
from .types import Matrix, Vector
from .validation import validate_integer, validate_positive


def validate_settings(
    solver: str, alpha: float | None, iterations: int | None, penalty: float
) -> None:
    """Raise ValueError if a setting of `LinearRegression` is invalid or needs another solver."""
    if solver not in ("exact", "descent"):
        raise ValueError(f'`solver` must be "exact" or "descent", got {solver!r}.')
    validate_positive(penalty, "penalty", allow_zero=True)
    if solver == "exact" and (alpha is not None or iterations is not None):
        raise ValueError(
            f'`alpha` and `iterations` require solver="descent", got alpha={alpha!r} and '
            f'iterations={iterations!r} with solver="exact". For ridge regression, which '
            "scikit-learn sets with `alpha`, use `penalty`."
        )
    if alpha is not None:
        validate_positive(alpha, "alpha")
    if iterations is not None:
        validate_integer(iterations, "iterations", 0)


def solve_if_full_rank(features: Matrix, y: Vector) -> Vector | None:
    """Return the least-squares θ for `features` and an intercept, or None if it is not unique."""
    m, n = features.shape
    if m <= n:
        return None
    theta, dependent_indices = solve_least_squares(_add_intercept_column(features), y)
    return None if dependent_indices else theta


def find_dependent_features(
    features: Matrix,
    scaled: Matrix,
    y: Vector,
    mean: Vector,
    std: Vector,
    *,
    is_standardized: bool,
    has_penalty: bool,
) -> tuple[list[int], Matrix | None]:
    """Find the features whose slopes the data does not determine.

    Parameters
    ----------
    features, scaled : (m, n) table, before and after scaling; a constant column scales to zeros
    y : (m,) target
    mean, std : (n,) the scaler's statistics; `std` is 0 for a constant column

    Returns
    -------
    dependent_indices : the columns to name in a warning
    basis : (k, n) orthonormal rows that span the slopes to solve for, or None for all n slopes
    """
    m, n = features.shape
    if has_penalty:
        # The ridge solution is unique, and lies in the row space, which is small if n > m.
        constant_indices = np.flatnonzero(std == 0).tolist()
        basis = compute_row_space(scaled)[1] if n > m else None
        return constant_indices, basis

    if is_standardized:
        # Centered columns are orthogonal to the ones column, so it can be omitted.
        compressed, _ = compress_rows(scaled, y)
        rounding_error = estimate_scaled_rounding_error(features, mean, std)
        decomposition = RankDecomposition.from_matrix(compressed, rounding_error)
        dependent_indices = decomposition.dependent_indices
        return dependent_indices, decomposition.basis if dependent_indices else None

    X = _add_intercept_column(scaled)
    compressed, _ = compress_rows(X, y)
    decomposition = RankDecomposition.from_matrix(compressed, estimate_rounding_error(X))
    return [index - 1 for index in decomposition.dependent_indices if index > 0], None


@dataclass(frozen=True)
class LeastSquaresProblem:
    """An ordinary least-squares problem that is equivalent to a penalized or rank-deficient one.

    A solver minimizes the cost of `X` and `y`, and `restore_theta` maps its result back.
    """

    X: Matrix
    y: Vector
    basis: Matrix | None  # the (k, n) basis in which X expresses the features, if any
    target_offset: float  # subtracted from the target to give y

    @classmethod
    def from_features(
        cls, scaled: Matrix, y: Vector, basis: Matrix | None, penalty: float, *, center_target: bool
    ) -> Self:
        """Project the (m, n) features onto `basis`, and append rows that encode `penalty`.

        `center_target` subtracts the mean of y, since a large intercept costs the slopes digits.
        """
        X = _add_intercept_column(scaled if basis is None else scaled @ basis.T)
        target_offset = float(y.mean()) if center_target else 0.0
        y = y - target_offset
        if penalty:
            X, y = add_penalty_rows(X, y, penalty)
        return cls(X, y, basis, target_offset)

    def restore_theta(self, theta: Matrix) -> Matrix:
        """Convert one θ of this problem, or one per row, to an intercept and n scaled slopes."""
        intercept = theta[..., :1] + self.target_offset
        slopes = theta[..., 1:] if self.basis is None else theta[..., 1:] @ self.basis
        return np.concatenate([intercept, slopes], axis=-1)


def _add_intercept_column(features: Matrix) -> Matrix:
    """Return the design matrix of features that are already validated."""
    return np.column_stack([np.ones(len(features)), features])
