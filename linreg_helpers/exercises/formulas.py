"""Reference formulas that several lessons' solutions and known mistakes are built from."""

import numpy as np

from .._internal.types import Matrix, Vector
from ..model import design_matrix


def compute_cost(X: Matrix, y: Vector, theta: Vector) -> float:
    """Return the mean squared error J(θ), without validating the arguments."""
    return float(np.mean((X @ theta - y) ** 2))


def compute_gradient(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """Return ∇J(θ), without validating the arguments."""
    residuals = X @ theta - y
    return np.asarray(2 / len(y) * (X.T @ residuals))


def solve_least_squares(X: Matrix, y: Vector) -> Vector:
    """Return the θ that minimizes the cost; the one of least norm if X is rank deficient."""
    return np.asarray(np.linalg.lstsq(X, y, rcond=None)[0], dtype=float)


def compute_r2(y: Vector, predicted: Vector) -> float:
    """Return the coefficient of determination of `predicted` for the targets `y`."""
    return float(1 - np.mean((predicted - y) ** 2) / np.var(y))


def standardize_by(rows: Matrix, reference_rows: Matrix) -> Matrix:
    """Standardize `rows` with the column means and standard deviations of `reference_rows`."""
    return np.asarray((rows - reference_rows.mean(axis=0)) / reference_rows.std(axis=0))


def fit_and_predict(train: Matrix, y: Vector, new: Matrix) -> Vector:
    """Fit least squares with an intercept to `train` and `y`, and predict the rows of `new`.

    Standardizing `train` and `new` with the same statistics does not change the result.
    """
    theta = solve_least_squares(design_matrix(train), y)
    return design_matrix(new) @ theta
