"""Prepares the arguments of `gradient_descent` once, so that its loop needs no validation."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .types import Formula, Matrix, Vector
from .validation import as_data, as_parameters, validate_integer, validate_positive


def validate_descent_inputs(
    X: ArrayLike, y: ArrayLike, alpha: float, iterations: int, start: ArrayLike | None
) -> tuple[Matrix, Vector, Vector]:
    """Validate the arguments, and return X, y and the initial θ as float arrays."""
    validate_positive(alpha, "alpha")
    validate_integer(iterations, "iterations", 0)
    X, y = as_data(X, y)
    column_count = X.shape[1]
    theta = np.zeros(column_count) if start is None else as_parameters(start, column_count, "start")
    # In column-major order, a tall X multiplies about twice as fast.
    return np.asfortranarray(X), np.ascontiguousarray(y), theta


def compute_cost_fast(X: Matrix, y: Vector, theta: Vector) -> float:
    """Return the mean squared error without `np.mean`, whose overhead would double a small step."""
    residuals = X.dot(theta) - y
    return float(residuals.dot(residuals)) / len(y)


def wrap_custom_formula(formula: Formula, expected_shape: tuple[int, ...]) -> Formula:
    """Wrap a user's cost or gradient, so that it receives copies and its result is validated.

    `expected_shape` is () for a cost, and the shape of θ for a gradient.
    """

    def call_formula(X: Matrix, y: Vector, theta: Vector) -> Vector:
        if not math.isfinite(np.vdot(theta, theta)):  # θ has overflowed: the run has diverged
            return np.full(expected_shape, math.inf)
        returned = formula(X.copy(order="K"), y.copy(), theta.copy())
        result = np.asarray(returned)
        if result.dtype.kind in "iuf" and result.shape == expected_shape:
            return result
        actual = f"shape {result.shape}" if result.ndim else repr(returned)
        if expected_shape == ():
            raise ValueError(f"`cost` must return one number, got {actual}.")
        raise ValueError(
            f"`gradient` must return one derivative per parameter, shape {expected_shape}, "
            f"got {actual}."
        )

    return call_formula
