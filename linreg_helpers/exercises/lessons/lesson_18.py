"""Exercises for lesson 18: the noise level, standard errors and prediction intervals."""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ...model import design_matrix
from ..formulas import solve_least_squares
from ..generators import generate_problem

FOUR_ROW_DATA = (design_matrix([0, 1, 2, 5]), np.array([9.0, 8.0, 4.0, 2.0]))


def generate_data(random: RandomState) -> tuple[Matrix, Vector]:
    """Return X and a noisy y."""
    X, y, _ = generate_problem(random)
    return X, y


def estimate_noise_with_divisor(X: Matrix, y: Vector, divisor: int) -> float:
    """Return √(residual sum of squares / `divisor`) for the least squares fit."""
    residuals = X @ solve_least_squares(X, y) - y
    return float(np.sqrt(np.sum(residuals**2) / divisor))


def estimate_noise(X: Matrix, y: Vector) -> float:
    """Return s, the estimate of the noise's standard deviation."""
    degrees_of_freedom = len(y) - X.shape[1]
    return estimate_noise_with_divisor(X, y, degrees_of_freedom)


def build_divisor_mistakes(formula: Callable[..., Vector | float]) -> list[Mistake]:
    """Return the mistakes in the degrees of freedom, for a formula that depends on s.

    `formula` takes the noise level s, followed by the exercise's arguments.
    """

    def build_variant(get_divisor: Callable[[int, int], int]) -> Callable[..., Vector | float]:
        """Return an answer that estimates s with the divisor `get_divisor(*X.shape)`."""

        def evaluate_variant(X: Matrix, y: Vector, *other_arguments: object) -> Vector | float:
            m, parameter_count = X.shape
            s = estimate_noise_with_divisor(X, y, get_divisor(m, parameter_count))
            return formula(s, X, y, *other_arguments)

        return evaluate_variant

    return [
        Mistake(
            "divided_by_m",
            "The noise comes out too small, as if the squared residuals were divided by m or "
            "m − 1. Is there a `mean` or a `std`? Each parameter uses up one row.",
            build_variant(lambda m, parameter_count: m),
            build_variant(lambda m, parameter_count: m - 1),
        ),
        Mistake(
            "miscounted_parameters",
            "The divisor for the noise is one away from m − n − 1. Is the intercept counted "
            "exactly once? `X.shape[1]` is already n + 1.",
            build_variant(lambda m, parameter_count: m - parameter_count + 1),
            build_variant(lambda m, parameter_count: m - parameter_count - 1),
        ),
        Mistake(
            "not_divided",
            "The noise comes out as the root of the whole sum of squares. Is that sum divided by "
            "m − n − 1?",
            build_variant(lambda m, parameter_count: 1),
        ),
    ]


NOISE_LEVEL = Exercise(
    estimate_noise,
    probes=[FOUR_ROW_DATA],
    generate=generate_data,
    integers=["X", "y"],
    mistakes=[
        *build_divisor_mistakes(lambda s, X, y: s),
        Mistake(
            "variance",
            "That is s², in the target's units squared. Is the square root missing?",
            lambda X, y: estimate_noise(X, y) ** 2,
        ),
        Mistake(
            "root_too_soon",
            "The root covers the sum of squares but not its divisor. Does the division come first?",
            lambda X, y: estimate_noise_with_divisor(X, y, 1) / (len(y) - X.shape[1]),
        ),
        Mistake(
            "spread_of_target",
            "That is the spread of y around its mean, which includes all that the features "
            "explain. Are the residuals measured from the fit?",
            lambda X, y: y.std(),
            lambda X, y: y.std(ddof=X.shape[1]),
        ),
    ],
)


def invert_gram_matrix(X: Matrix) -> Matrix:
    """Return (XᵀX)⁻¹."""
    return np.asarray(np.linalg.inv(X.T @ X), dtype=float)


def compute_standard_errors(s: float, X: Matrix, y: Vector) -> Vector:
    """Return each parameter's standard error, for the noise level `s`.

    `y` is unused, but `build_divisor_mistakes` passes all of the exercise's arguments.
    """
    return np.asarray(s * np.sqrt(np.diag(invert_gram_matrix(X))))


def estimate_standard_errors(X: Matrix, y: Vector) -> Vector:
    """Return each parameter's standard error, with the noise level estimated from the data."""
    return compute_standard_errors(estimate_noise(X, y), X, y)


STANDARD_ERRORS = Exercise(
    estimate_standard_errors,
    probes=[FOUR_ROW_DATA],
    generate=generate_data,
    integers=["X", "y"],
    mistakes=[
        *build_divisor_mistakes(compute_standard_errors),
        Mistake(
            "misplaced_root",
            "A square root is missing or misplaced. Is it s, not s², times the root of each "
            "diagonal entry?",
            lambda X, y: estimate_standard_errors(X, y) ** 2,
            lambda X, y: estimate_noise(X, y) * np.diag(invert_gram_matrix(X)),
            lambda X, y: compute_standard_errors(estimate_noise(X, y) ** 2, X, y),
            lambda X, y: compute_standard_errors(estimate_noise(X, y) ** 0.5, X, y),
        ),
        Mistake(
            "no_noise",
            "These are the standard errors for noise of size 1. Are they multiplied by s?",
            lambda X, y: compute_standard_errors(1, X, y),
        ),
        Mistake(
            "no_inverse",
            "The result comes from the diagonal of XᵀX itself. Is the whole matrix inverted, with "
            "`np.linalg.inv`, before its diagonal is taken? `1 / A` and `A ** -1` do not do that.",
            lambda X, y: estimate_noise(X, y) / np.sqrt(np.diag(X.T @ X)),
            lambda X, y: estimate_noise(X, y) * np.sqrt(np.diag(X.T @ X)),
        ),
        Mistake(
            "whole_matrix",
            "The result is a square table, with the standard errors down its diagonal. Does "
            "`np.diag` pick them out?",
            lambda X, y: np.where(np.eye(X.shape[1]), estimate_standard_errors(X, y), np.nan),
        ),
        Mistake(
            "lost_intercept",
            "The slopes' standard errors are right, but the intercept has one too. Is the first "
            "entry dropped?",
            lambda X, y: estimate_standard_errors(X, y)[1:],
        ),
    ],
)


def compute_leverage(X: Matrix, new: Vector) -> float:
    """Return xᵀ(XᵀX)⁻¹x, where x is the row `new`."""
    return float(new @ invert_gram_matrix(X) @ new)


def build_interval(X: Matrix, y: Vector, new: Vector, margin: float) -> Vector:
    """Return the least squares prediction for the row `new`, minus and plus `margin`."""
    prediction = new @ solve_least_squares(X, y)
    return np.asarray(prediction + np.array([-margin, margin]))


def compute_interval(s: float, X: Matrix, y: Vector, new: Vector, t: float) -> Vector:
    """Return the prediction interval for the row `new`, for the noise level `s`."""
    margin = t * s * np.sqrt(1 + compute_leverage(X, new))
    return build_interval(X, y, new, margin)


def estimate_interval(X: Matrix, y: Vector, new: Vector, t: float) -> Vector:
    """Return the prediction interval for `new`, with the noise level estimated from the data."""
    return compute_interval(estimate_noise(X, y), X, y, new, t)


def build_margin_variant(get_factor: Callable[[float], float]) -> Callable[..., Vector]:
    """Return a variant of `estimate_interval` whose margin is t × s × `get_factor(leverage)`."""

    def estimate_variant(X: Matrix, y: Vector, new: Vector, t: float) -> Vector:
        margin = t * estimate_noise(X, y) * get_factor(compute_leverage(X, new))
        return build_interval(X, y, new, margin)

    return estimate_variant


def generate_interval_inputs(random: RandomState) -> tuple[Matrix, Vector, Vector, float]:
    """Return X, y, a new row near the first row of X, and a t multiplier above 2."""
    X, y = generate_data(random)
    new_features = X[0, 1:] + random.normal(size=X.shape[1] - 1)
    new = np.append(1, new_features).round(2)
    t = round(random.uniform(2.1, 3), 2)
    return X, y, new, t


PREDICTION_INTERVAL = Exercise(
    estimate_interval,
    probes=[(*FOUR_ROW_DATA, np.array([1.0, 4.0]), 4.3)],
    generate=generate_interval_inputs,
    integers=["X", "y", "new"],
    mistakes=[
        *build_divisor_mistakes(compute_interval),
        Mistake(
            "interval_for_the_mean",
            "That is the interval for the mean of all such rows. One new row has noise of its own "
            "too. Is there a 1 under the root?",
            build_margin_variant(np.sqrt),
        ),
        Mistake(
            "no_leverage",
            "The interval allows for the new row's noise, but not for error in the fit. Is the "
            "leverage under the root?",
            build_margin_variant(lambda leverage: 1),
        ),
        Mistake(
            "misplaced_root",
            "The margin is too wide. Variances add, and deviations do not. Does one square root "
            "cover both the 1 and the leverage?",
            build_margin_variant(lambda leverage: 1 + leverage),
            build_margin_variant(lambda leverage: 1 + np.sqrt(leverage)),
        ),
        Mistake(
            "fixed_multiplier",
            "The margin is the same whatever `t` is. Is it multiplied by the `t` that is passed "
            "in? With few rows, 1.96 is too small.",
            lambda X, y, new, t: estimate_interval(X, y, new, 1.96),
            lambda X, y, new, t: estimate_interval(X, y, new, 2),
            lambda X, y, new, t: estimate_interval(X, y, new, 1),
        ),
        Mistake(
            "not_centered",
            "The width is right, but the interval lies around 0. Is the prediction added?",
            lambda X, y, new, t: estimate_interval(X, y, new, t) - new @ solve_least_squares(X, y),
        ),
    ],
)

EXERCISES = {
    "noise_level": NOISE_LEVEL,
    "standard_errors": STANDARD_ERRORS,
    "prediction_interval": PREDICTION_INTERVAL,
}
