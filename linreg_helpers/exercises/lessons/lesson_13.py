"""Exercises for lesson 13: ridge regression and sinusoidal features."""

from collections.abc import Sequence

import numpy as np
from numpy.linalg import inv, solve
from numpy.random import RandomState

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ...model import design_matrix
from ...regression import LinearRegression
from ...scaling import Standardizer
from ..formulas import compute_cost, compute_gradient, solve_least_squares
from ..generators import SMALL_PROBLEM, generate_problem

PENALTIES = [0, 0.01, 0.1, 0.3, 1, 2.5, 10]


def mask_intercept(theta: Vector) -> Vector:
    """Return Dθ: a copy of `theta` whose intercept is 0."""
    return np.append(0, theta[1:])


def compute_ridge_gradient(X: Matrix, y: Vector, theta: Vector, penalty: float) -> Vector:
    """Return ∇J(θ) + 2λDθ, where λ is `penalty`."""
    return compute_gradient(X, y, theta) + 2 * penalty * mask_intercept(theta)


def generate_gradient_inputs(random: RandomState) -> tuple[Matrix, Vector, Vector, float]:
    """Return X, y, θ and one of `PENALTIES`."""
    X, y, theta = generate_problem(random)
    penalty = PENALTIES[random.randint(len(PENALTIES))]
    return X, y, theta, penalty


def add_slope_penalty_inplace(X: Matrix, y: Vector, theta: Vector, penalty: float) -> Vector:
    """Add a penalty term that is one entry short with `+=`, which has its own error message."""
    gradient = compute_gradient(X, y, theta)
    gradient += 2 * penalty * theta[1:]
    return gradient


PENALIZED_INTERCEPT_MESSAGE = (
    "The intercept is penalized too. The penalty is on the slopes, θ₁ to θₙ."
)
FIXED_SIZE_MESSAGE = (
    "It works for one number of features only. Is the size of D typed in? Take it from "
    "`X.shape[1]`."
)
NO_PENALTY_MESSAGE = "The penalty has no effect on the result."

RIDGE_GRADIENT = Exercise(
    compute_ridge_gradient,
    probes=[(*SMALL_PROBLEM, 0.4)],
    generate=generate_gradient_inputs,
    integers=["y"],
    mistakes=[
        Mistake(
            "penalized_intercept",
            PENALIZED_INTERCEPT_MESSAGE,
            lambda X, y, theta, penalty: compute_gradient(X, y, theta) + 2 * penalty * theta,
        ),
        Mistake(
            "penalized_intercept",
            f"{PENALIZED_INTERCEPT_MESSAGE} The constant in front of λ also differs from the "
            "formula's.",
            lambda X, y, theta, penalty: compute_gradient(X, y, theta) + penalty * theta,
            lambda X, y, theta, penalty: compute_gradient(X, y, theta) + penalty / len(y) * theta,
            lambda X, y, theta, penalty: (
                compute_gradient(X, y, theta) + 2 * penalty / len(y) * theta
            ),
        ),
        Mistake(
            "missing_two",
            "The penalty's part is half its size. What is the derivative of λθⱼ²?",
            lambda X, y, theta, penalty: compute_ridge_gradient(X, y, theta, penalty / 2),
        ),
        Mistake(
            "divided_penalty",
            "The penalty's part is too small, in proportion to the number of rows. Is it divided "
            "by m? Here 2λDθ is added to the finished gradient.",
            lambda X, y, theta, penalty: compute_ridge_gradient(X, y, theta, penalty / len(y)),
            lambda X, y, theta, penalty: compute_ridge_gradient(X, y, theta, penalty / 2 / len(y)),
        ),
        Mistake(
            "multiplied_penalty",
            "The penalty's part is too large, in proportion to the number of rows. The mλ belongs "
            "to the exact equation, not to the gradient.",
            lambda X, y, theta, penalty: compute_ridge_gradient(X, y, theta, penalty * len(y)),
            lambda X, y, theta, penalty: compute_ridge_gradient(X, y, theta, penalty * len(y) / 2),
        ),
        Mistake(
            "flipped_sign",
            "The penalty's part has the wrong sign, which would reward large slopes. Is it added "
            "to the gradient?",
            lambda X, y, theta, penalty: compute_ridge_gradient(X, y, theta, -penalty),
        ),
        Mistake(
            "wrong_plain_gradient",
            "The penalty's part is right, but the plain gradient has the wrong constant or sign. "
            "It is (2/m) Xᵀ(Xθ − y), which `lh.gradient` gives as it stands.",
            lambda X, y, theta, penalty: compute_ridge_gradient(X, y, theta, 2 * penalty) / 2,
            lambda X, y, theta, penalty: compute_ridge_gradient(X, y, theta, penalty / 2) * 2,
            lambda X, y, theta, penalty: -compute_ridge_gradient(X, y, theta, -penalty),
            lambda X, y, theta, penalty: (
                compute_ridge_gradient(X, y, theta, penalty / len(y)) * len(y)
            ),
            lambda X, y, theta, penalty: (
                X.T @ (X @ theta - y) + 2 * penalty * mask_intercept(theta)
            ),
            lambda X, y, theta, penalty: (
                compute_gradient(X, y, theta) * 2 / len(y) + 2 * penalty * mask_intercept(theta)
            ),
        ),
        Mistake(
            "no_penalty",
            f"{NO_PENALTY_MESSAGE} That is the plain gradient. Is 2λDθ added to what you return?",
            lambda X, y, theta, penalty: compute_gradient(X, y, theta),
        ),
        Mistake(
            "penalty_alone",
            "That is the penalty's part alone. Add the gradient of J.",
            lambda X, y, theta, penalty: 2 * penalty * mask_intercept(theta),
        ),
        Mistake(
            "missing_lambda",
            "The penalty's part is 2Dθ, whatever λ is. Multiply it by `penalty`.",
            lambda X, y, theta, penalty: compute_ridge_gradient(X, y, theta, 1),
        ),
        Mistake(
            "not_differentiated",
            "The penalty's part holds squares of the slopes, as the cost does. The gradient needs "
            "their derivatives.",
            lambda X, y, theta, penalty: (
                compute_gradient(X, y, theta) + penalty * mask_intercept(theta) ** 2
            ),
            lambda X, y, theta, penalty: (
                compute_gradient(X, y, theta) + 2 * penalty * mask_intercept(theta) ** 2
            ),
            lambda X, y, theta, penalty: (
                compute_gradient(X, y, theta) + penalty * sum(theta[1:] ** 2)
            ),
            lambda X, y, theta, penalty: (
                compute_gradient(X, y, theta) + 2 * penalty * sum(theta[1:] ** 2)
            ),
        ),
        Mistake(
            "returned_cost",
            "That is the ridge cost. Return its gradient, with an entry for each parameter.",
            lambda X, y, theta, penalty: compute_cost(X, y, theta) + penalty * sum(theta[1:] ** 2),
        ),
        Mistake(
            "summed_slopes",
            "The sum of all the slopes enters every entry. Entry j gets only its own slope, θⱼ. "
            "Is there a `sum`, or is D a vector that meets θ with `@`?",
            lambda X, y, theta, penalty: (
                compute_gradient(X, y, theta) + 2 * penalty * sum(theta[1:])
            ),
        ),
        Mistake(
            "missing_theta",
            "The penalty's part does not depend on θ. It should grow with each slope.",
            lambda X, y, theta, penalty: compute_gradient(X, y, theta) + 2 * penalty,
            lambda X, y, theta, penalty: (
                compute_gradient(X, y, theta) + 2 * penalty * mask_intercept(theta**0)
            ),
        ),
        Mistake(
            "misplaced_zero",
            "The penalty's entries are not Dθ. That is θ with a 0 in place of θ₀, and every "
            "slope where it was.",
            lambda X, y, theta, penalty: (
                compute_gradient(X, y, theta) + 2 * penalty * np.r_[theta[1:], 0]
            ),
            lambda X, y, theta, penalty: (
                compute_gradient(X, y, theta) + 2 * penalty * np.r_[0, theta[:-1]]
            ),
            lambda X, y, theta, penalty: (
                compute_gradient(X, y, theta) + 2 * penalty * np.r_[theta[:-1], 0]
            ),
            lambda X, y, theta, penalty: (
                compute_gradient(X, y, theta) + 2 * penalty * np.r_[1, theta[1:]]
            ),
        ),
        Mistake(
            "zeroed_intercept",
            "The plain gradient is taken with θ₀ set to 0. Only the penalty's part leaves θ₀ out. "
            "Does `theta` itself get the 0, in place of a `.copy()`?",
            lambda X, y, theta, penalty: compute_ridge_gradient(
                X, y, mask_intercept(theta), penalty
            ),
        ),
        Mistake(
            "lost_intercept",
            "The intercept's entry is 0, or is missing. It has no penalty, but it keeps its plain "
            "gradient.",
            lambda X, y, theta, penalty: mask_intercept(
                compute_ridge_gradient(X, y, theta, penalty)
            ),
            lambda X, y, theta, penalty: compute_ridge_gradient(X, y, theta, penalty)[1:],
        ),
        Mistake(
            "elementwise",
            "The result is a table. Is D multiplied by θ with `*`? A matrix times a vector is `@`.",
            lambda X, y, theta, penalty: (
                compute_gradient(X, y, theta) + 2 * penalty * np.diag(mask_intercept(theta))
            ),
        ),
        Mistake(
            "no_leading_zero",
            "The penalty's part has one entry fewer than the gradient. Is it `theta[1:]` alone? "
            "It needs a 0 in front, in the intercept's place.",
            lambda X, y, theta, penalty: compute_gradient(X, y, theta) + 2 * penalty * theta[1:],
            lambda X, y, theta, penalty: 2 * penalty * theta[1:] + compute_gradient(X, y, theta),
            lambda X, y, theta, penalty: compute_gradient(X, y, theta) + penalty * theta[1:],
            add_slope_penalty_inplace,
            raises=True,
        ),
        Mistake(
            "fixed_size",
            FIXED_SIZE_MESSAGE,
            lambda X, y, theta, penalty: (
                compute_gradient(X, y, theta) + 2 * penalty * np.diag([0, 1, 1]) @ theta
            ),
            raises=True,
        ),
    ],
)


def build_slope_mask(X: Matrix) -> Matrix:
    """Return the lesson's D: the identity matrix of the size of XᵀX, with 0 for the intercept."""
    return np.diag(mask_intercept(np.ones(X.shape[1])))


def build_ridge_matrix(X: Matrix, penalty: float) -> Matrix:
    """Return XᵀX + mλD, where λ is `penalty`."""
    return np.asarray(X.T @ X + len(X) * penalty * build_slope_mask(X))


def solve_with_term(X: Matrix, y: Vector, penalty_term: Matrix | float) -> Vector:
    """Solve the normal equation with `penalty_term` added to XᵀX."""
    return np.asarray(solve(X.T @ X + penalty_term, X.T @ y), dtype=float)


def solve_ridge(X: Matrix, y: Vector, penalty: float) -> Vector:
    """Return the θ that solves (XᵀX + mλD)θ = Xᵀy, where λ is `penalty`."""
    return solve_with_term(X, y, len(y) * penalty * build_slope_mask(X))


def generate_ridge_inputs(random: RandomState) -> tuple[Matrix, Vector, float]:
    """Return X, y and one of `PENALTIES`."""
    X, y, _, penalty = generate_gradient_inputs(random)
    return X, y, penalty


def fit_with_estimator(X: Matrix, y: Vector, penalty: float) -> Vector:
    """Return the θ of `LinearRegression`, which penalizes the standardized slopes."""
    model = LinearRegression(penalty=penalty).fit(X[:, 1:], y)
    return np.append(model.intercept_, model.coef_)


def solve_standardized_ridge(X: Matrix, y: Vector, penalty: float) -> Vector:
    """Return the ridge θ for the standardized features of `X`, without unscaling it."""
    features = X[:, 1:]
    standardized = Standardizer().fit(features).transform(features)
    return solve_ridge(design_matrix(standardized), y, penalty)


def build_dense_mask(X: Matrix, zero_index: int | tuple[int, int]) -> Matrix:
    """Return a matrix of ones of the size of D, with the row or entry at `zero_index` set to 0."""
    mask = np.ones_like(build_slope_mask(X))
    mask[zero_index] = 0
    return mask


RIDGE = Exercise(
    solve_ridge,
    probes=[(*SMALL_PROBLEM[:2], 0.4)],
    generate=generate_ridge_inputs,
    integers=["y"],
    mistakes=[
        Mistake(
            "penalized_intercept",
            f"{PENALIZED_INTERCEPT_MESSAGE} Is the first entry of D set to 0?",
            lambda X, y, penalty: solve_with_term(X, y, len(y) * penalty * np.eye(X.shape[1])),
        ),
        Mistake(
            "penalized_intercept",
            f"{PENALIZED_INTERCEPT_MESSAGE} The penalty is also m times too weak.",
            lambda X, y, penalty: solve_with_term(X, y, penalty * np.eye(X.shape[1])),
        ),
        Mistake(
            "missing_m",
            "The penalty is m times too weak. Is λ multiplied by m? Clearing the gradient's 2/m "
            "does that.",
            lambda X, y, penalty: solve_ridge(X, y, penalty / len(y)),
        ),
        Mistake(
            "wrong_count",
            "The penalty has the wrong strength, as if λ were multiplied by another count than m. "
            "Is m the number of rows, `len(y)`?",
            lambda X, y, penalty: solve_with_term(X, y, X.shape[1] * penalty * build_slope_mask(X)),
            lambda X, y, penalty: solve_with_term(
                X, y, (X.shape[1] - 1) * penalty * build_slope_mask(X)
            ),
            lambda X, y, penalty: solve_with_term(
                X, y, (len(y) - 1) * penalty * build_slope_mask(X)
            ),
            lambda X, y, penalty: solve_with_term(X, y, X.size * penalty * build_slope_mask(X)),
        ),
        Mistake(
            "divided_penalty",
            "The penalty is m² times too weak. Is λ divided by m, where the equation multiplies "
            "it by m?",
            lambda X, y, penalty: solve_with_term(X, y, penalty / len(y) * build_slope_mask(X)),
        ),
        Mistake(
            "stray_two",
            "The penalty is twice or half what it should be. Both parts of the gradient have a 2, "
            "so it cancels.",
            lambda X, y, penalty: solve_ridge(X, y, 2 * penalty),
            lambda X, y, penalty: solve_ridge(X, y, penalty / 2),
        ),
        Mistake(
            "gradient_constant",
            "That is the fit with 2λD added to XᵀX, in place of mλD. Is the gradient's constant "
            "carried over? Or is only one of the two terms divided by m?",
            lambda X, y, penalty: solve_with_term(X, y, 2 * penalty * build_slope_mask(X)),
        ),
        Mistake(
            "flipped_sign",
            "The penalty has the wrong sign, which would reward large slopes. Is it added to XᵀX?",
            lambda X, y, penalty: solve_ridge(X, y, -penalty),
        ),
        Mistake(
            "no_penalty",
            f"{NO_PENALTY_MESSAGE} That is the plain normal equation. Is mλD added to XᵀX, and "
            "does D still have its ones?",
            lambda X, y, penalty: solve_least_squares(X, y),
        ),
        Mistake(
            "missing_lambda",
            "That is the fit for λ = 1, whatever `penalty` is. Multiply D by it.",
            lambda X, y, penalty: solve_ridge(X, y, 1),
        ),
        Mistake(
            "added_everywhere",
            "The penalty is added to entries off the diagonal of XᵀX. Is D missing, or is it a "
            "vector or a square of ones? Print it, and compare with the lesson's.",
            lambda X, y, penalty: solve_with_term(X, y, len(y) * penalty),
            lambda X, y, penalty: solve_with_term(X, y, penalty),
            lambda X, y, penalty: solve_with_term(
                X, y, len(y) * penalty * np.diag(build_slope_mask(X))
            ),
            lambda X, y, penalty: solve_with_term(
                X, y, len(y) * penalty * build_dense_mask(X, (0, 0))
            ),
            lambda X, y, penalty: solve_with_term(X, y, len(y) * penalty * build_dense_mask(X, 0)),
            lambda X, y, penalty: solve_with_term(X, y, len(y) * penalty + build_slope_mask(X)),
        ),
        Mistake(
            "misplaced_zero",
            "A slope is spared, and the intercept is penalized. The 0 of D belongs at position "
            "`[0, 0]`.",
            lambda X, y, penalty: solve_with_term(
                X, y, len(y) * penalty * np.flip(build_slope_mask(X))
            ),
            lambda X, y, penalty: solve_with_term(
                X, y, len(y) * penalty * np.roll(build_slope_mask(X), 1, (0, 1))
            ),
        ),
        Mistake(
            "outside_the_inverse",
            "The penalty is added after XᵀX is inverted. Add it first, and solve with the sum.",
            lambda X, y, penalty: (inv(X.T @ X) + len(y) * penalty * build_slope_mask(X)) @ X.T @ y,
        ),
        Mistake(
            "no_inverse",
            "The right-hand side is multiplied by the matrix, where the matrix should be undone. "
            "Use either `solve` or `inv`, once.",
            lambda X, y, penalty: build_ridge_matrix(X, penalty) @ X.T @ y,
        ),
        Mistake(
            "elementwise_inverse",
            "This is the result of inverting the matrix entry by entry, which does not undo a "
            "matrix product. Is there a `/` or a `** -1` where `np.linalg.solve` belongs?",
            lambda X, y, penalty: 1 / build_ridge_matrix(X, penalty) @ X.T @ y,
            lambda X, y, penalty: X.T @ y / build_ridge_matrix(X, penalty),
        ),
        Mistake(
            "elementwise",
            "The result is a table. Does the inverse meet Xᵀy with `*`? A matrix product is `@`.",
            lambda X, y, penalty: inv(build_ridge_matrix(X, penalty)) * (X.T @ y),
            lambda X, y, penalty: inv(build_ridge_matrix(X, penalty)) @ X.T * y,
        ),
        Mistake(
            "standardized",
            "That is ridge on standardized features. Are they scaled first, as "
            "`lh.LinearRegression` would do? Here, use `X` as it is given.",
            fit_with_estimator,
            solve_standardized_ridge,
        ),
        Mistake(
            "lost_intercept",
            "The intercept is missing, or is 0. It has no penalty, but it is fitted and returned "
            "with the slopes.",
            lambda X, y, penalty: solve_ridge(X, y, penalty)[1:],
            lambda X, y, penalty: mask_intercept(solve_ridge(X, y, penalty)),
        ),
        Mistake(
            "wrong_size",
            "Two matrices of different sizes meet entry by entry. Is one of them D? It must match "
            "XᵀX, with a row and a column for each column of X, the ones included.",
            lambda X, y, penalty: X.T @ X + np.eye(len(y)),
            lambda X, y, penalty: X.T @ X + np.eye(X.shape[1] + 1),
            lambda X, y, penalty: solve_with_term(
                X, y, len(y) * penalty * build_slope_mask(X[:, 1:])
            ),
            raises=True,
        ),
        Mistake(
            "fixed_size",
            FIXED_SIZE_MESSAGE,
            lambda X, y, penalty: solve_with_term(X, y, len(y) * penalty * np.diag([0, 1])),
            lambda X, y, penalty: solve_with_term(X, y, len(y) * penalty * np.diag([0, 1, 1])),
            lambda X, y, penalty: solve_with_term(X, y, len(y) * penalty * np.diag([0, 1, 1, 1])),
            raises=True,
        ),
    ],
)


def compute_sines(x: Vector, frequencies: Sequence[int]) -> Matrix:
    """Return a column sin(kx) for each k in `frequencies`."""
    return np.asarray(np.sin(np.outer(x, frequencies)))


def build_sinusoids(x: Vector, count: int) -> Matrix:
    """Return the columns sin(x), sin(2x), …, sin(count · x)."""
    return compute_sines(x, range(1, count + 1))


def generate_angles(random: RandomState) -> tuple[Vector, int]:
    """Return 2 to 9 angles in radians, and a column count from 1 to 7."""
    angle_count = random.randint(2, 10)
    angles = random.uniform(-4, 8, angle_count).round(2)
    return angles, random.randint(1, 8)


MISSING_COLUMN_MESSAGE = (
    "The last column is missing. Is there a `range(1, count)`? It stops before `count`."
)

SINUSOIDS = Exercise(
    build_sinusoids,
    probes=[(np.array([0.5, 1.0, 2.0]), 2)],
    generate=generate_angles,
    integers=["x"],
    mistakes=[
        Mistake(
            "starts_at_zero",
            "The first column is all zeros, as sin(0x) is. Does k start at 0? The first column, "
            "at position 0, should be sin(1x).",
            lambda x, count: compute_sines(x, range(count)),
            lambda x, count: compute_sines(x, range(count + 1)),
        ),
        Mistake(
            "one_short",
            MISSING_COLUMN_MESSAGE,
            lambda x, count: compute_sines(x, range(1, count)),
            lambda x, count: compute_sines(x, [*range(1, count), 0]),
            lambda x, count: np.array([np.sin(k * x) for k in range(1, count)]).T,
        ),
        Mistake(
            "one_short",
            MISSING_COLUMN_MESSAGE,
            lambda x, count: np.column_stack([np.sin(k * x) for k in range(1, count)]),
            lambda x, count: np.stack([np.sin(k * x) for k in range(1, count)], axis=1),
            raises=True,
        ),
        Mistake(
            "one_too_many",
            "There is one column too many. The last should be sin(count · x).",
            lambda x, count: build_sinusoids(x, count + 1),
        ),
        Mistake(
            "starts_at_two",
            "The first column is sin(2x). Is 1 added to k twice?",
            lambda x, count: compute_sines(x, range(2, count + 2)),
        ),
        Mistake(
            "transposed",
            "Each wave is a row, or an item in a list. A feature is a column: try "
            "`np.column_stack`.",
            lambda x, count: build_sinusoids(x, count).T,
        ),
        Mistake(
            "transposed",
            "Each wave is a row, and the first is all zeros. A feature is a column, and k counts "
            "from 1.",
            lambda x, count: compute_sines(x, range(count)).T,
        ),
        Mistake(
            "joined",
            "All the values are in one long vector. Are the waves joined end to end? "
            "`np.column_stack` puts them side by side.",
            lambda x, count: build_sinusoids(x, count).T.ravel(),
            lambda x, count: build_sinusoids(x, count).ravel(),
        ),
        Mistake(
            "reshaped",
            "The values are right, but in the wrong places. Is there a `reshape`? It refills the "
            "table row by row, and does not turn rows into columns.",
            lambda x, count: build_sinusoids(x, count).T.reshape(len(x), count),
        ),
        Mistake(
            "factor_outside",
            "The columns are k times sin(x), so they are multiples of each other. k goes inside "
            "the sine.",
            lambda x, count: np.outer(np.sin(x), range(1, count + 1)),
        ),
        Mistake(
            "not_multiplied",
            "k enters as a power, a sum or a divisor. Each column is the sine of k times x.",
            lambda x, count: np.sin(x[:, None] ** np.arange(1, count + 1)),
            lambda x, count: np.sin(x[:, None]) ** np.arange(1, count + 1),
            lambda x, count: np.sin(x[:, None] + np.arange(1, count + 1)),
            lambda x, count: np.sin(x[:, None] / np.arange(1, count + 1)),
        ),
        Mistake(
            "same_wave",
            "Every column holds the same wave. Does the number that multiplies x change from "
            "column to column?",
            lambda x, count: compute_sines(x, [1] * count),
            lambda x, count: compute_sines(x, [count] * count),
        ),
        Mistake(
            "one_wave",
            "Only the first wave, or the last, is there. If there is a loop, is `return` inside "
            "it, or does each pass replace the one before?",
            lambda x, count: np.sin(x),
            lambda x, count: np.sin(count * x),
            lambda x, count: compute_sines(x, [1]),
            lambda x, count: compute_sines(x, [count]),
            lambda x, count: compute_sines(x, [1] + [0] * (count - 1)),
        ),
        Mistake(
            "summed",
            "The waves are added together. Keep each as a column of its own.",
            lambda x, count: build_sinusoids(x, count).sum(axis=1),
        ),
        Mistake(
            "extra_column",
            "There is a column of ones, or of x, in front. Return the waves alone.",
            lambda x, count: design_matrix(build_sinusoids(x, count)),
            lambda x, count: np.column_stack([x, build_sinusoids(x, count)]),
        ),
        Mistake(
            "wrong_function",
            "The columns hold cos(kx), or kx itself. They should hold its sine.",
            lambda x, count: np.cos(np.outer(x, range(1, count + 1))),
            lambda x, count: np.outer(x, range(1, count + 1)),
        ),
        Mistake(
            "rescaled",
            "x is converted first, from degrees or by a multiple of π. Use it as it is given.",
            lambda x, count: build_sinusoids(np.radians(x), count),
            lambda x, count: build_sinusoids(np.pi * x, count),
            lambda x, count: build_sinusoids(2 * np.pi * x, count),
        ),
    ],
)

EXERCISES = {"ridge_gradient": RIDGE_GRADIENT, "ridge": RIDGE, "sinusoids": SINUSOIDS}
