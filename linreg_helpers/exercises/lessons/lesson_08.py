"""Exercises for lesson 8: the normal equation."""

import numpy as np
from numpy.linalg import inv, pinv, solve
from numpy.random import RandomState

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ...model import design_matrix
from ..course_data import HAPPINESS_DATA
from ..formulas import compute_cost, solve_least_squares, standardize_by
from ..generators import SMALL_PROBLEM, generate_features, generate_problem


def solve_normal_equation(X: Matrix, y: Vector) -> Vector:
    return np.asarray(solve(X.T @ X, X.T @ y))


def generate_design_and_target(random: RandomState) -> tuple[Matrix, Vector]:
    X, y, _ = generate_problem(random)
    return X, y


NORMAL_EQUATION = Exercise(
    solve_normal_equation,
    probes=[SMALL_PROBLEM[:2]],
    generate=generate_design_and_target,
    integers=["y"],
    mistakes=[
        Mistake(
            "lost_intercept",
            "The intercept is missing. It is the parameter of X's column of ones: use X whole, "
            "and return every parameter.",
            lambda X, y: solve_least_squares(X[:, 1:], y),
            lambda X, y: np.append(0, solve_least_squares(X[:, 1:], y)),
            lambda X, y: solve_least_squares(X, y)[1:],
            lambda X, y: np.append(0, solve_least_squares(X, y)[1:]),
        ),
        Mistake(
            "ones_twice",
            "There is one parameter too many. Is a column of ones added? X has one already.",
            lambda X, y: solve_least_squares(np.insert(X, 0, 1, axis=1), y),
        ),
        Mistake(
            "scaled_features",
            "These are the parameters for standardized or centered features. The normal equation "
            "needs no scaling: solve for X as it is.",
            lambda X, y: np.append(y.mean(), solve_least_squares(X, y)[1:] * X[:, 1:].std(axis=0)),
            lambda X, y: np.append(y.mean(), solve_least_squares(X, y)[1:]),
        ),
        Mistake(
            "elementwise_inverse",
            "This is the result of dividing by entries of XᵀX, which does not undo a matrix "
            "product. Is there a `/` or a `** -1` where `np.linalg.solve` belongs?",
            lambda X, y: 1 / (X.T @ X) @ X.T @ y,
            lambda X, y: X.T @ y / (X.T @ X),
            lambda X, y: X.T @ y / np.diag(X.T @ X),
        ),
        Mistake(
            "no_inverse",
            "XᵀX is never undone, or is inverted twice. Use either `solve` or `inv`, once.",
            lambda X, y: X.T @ X @ X.T @ y,
            lambda X, y: X.T @ y,
        ),
        Mistake(
            "elementwise",
            "The result is a table, as if a product were taken entry by entry. Is there a `*`? "
            "Every product in the normal equation is `@`.",
            lambda X, y: inv(X.T @ X) * (X.T @ y),
            lambda X, y: inv(X.T @ X) @ X.T * y,
        ),
        Mistake(
            "elementwise",
            "Two arrays meet entry by entry, and their shapes do not fit. Is there a `*`? Every "
            "product in the normal equation is `@`.",
            lambda X, y: X.T * X,
            lambda X, y: inv(X.T @ X) * X.T,
            lambda X, y: X * y,
            raises=True,
        ),
        Mistake(
            "not_square",
            "A function that needs a square matrix is given something else. Is it X itself, or "
            "does it include Xᵀy? The square one is XᵀX, and it is the first argument of `solve`.",
            lambda X, y: inv(X),
            lambda X, y: solve(X.T @ y, X.T @ X),
            raises=True,
        ),
        Mistake(
            "stray_constant",
            "θ is off by a constant factor. Is the gradient's 2/m, or a part of it, left on one "
            "side? It belongs on both sides, where it cancels.",
            factors=["1/m", "2/m", "m", "m/2", "2", "1/2"],
        ),
        Mistake(
            "flipped_sign",
            "Every sign is reversed. Is there a minus in front of Xᵀy, or of XᵀX? The equation "
            "has none.",
            factors=["−1"],
        ),
        Mistake(
            "returned_predictions",
            "These are the predictions Xθ, one for each row. Return θ.",
            lambda X, y: X @ solve_least_squares(X, y),
        ),
        Mistake(
            "returned_cost",
            "That is the cost of the best fit. Return its θ.",
            lambda X, y: compute_cost(X, y, solve_least_squares(X, y)),
        ),
        Mistake(
            "missing_target",
            "y plays no part in the result. The right-hand side of the equation is Xᵀy.",
            lambda X, y: pinv(X),
            lambda X, y: inv(X.T @ X),
        ),
        Mistake(
            "some_rows_only",
            "This passes through the first n + 1 rows exactly, and ignores the others. "
            "Multiplying by Xᵀ gives a square system in which every row counts.",
            lambda X, y: solve(X[: X.shape[1]], y[: X.shape[1]]),
        ),
        Mistake(
            "product_order",
            "A side of length m meets one of length n + 1, and they do not fit. Is an Xᵀ missing "
            "or misplaced? Write the shape under each factor.",
            lambda X, y: X @ y,
            lambda X, y: solve(X @ X.T, X.T @ y),
            lambda X, y: inv(X @ X.T) @ X.T @ y,
            raises=True,
        ),
    ],
)

DEPENDENT_THETA = Exercise(
    -6.25,
    tolerance=6e-3,
    mistakes=[
        Mistake(
            "flipped_sign",
            "Check the signs. With your θ₂, do the two terms add up to −7.5x₁?",
            6.25,
            -1.25,
            1.25,
        ),
        Mistake(
            "same_units",
            "That would do if the columns were equal. The second is twice the first, so its "
            "slope counts double.",
            -12.5,
        ),
        Mistake(
            "same_units",
            "That is the sum or the difference of 7.5 and 5. Watch the signs, and remember that "
            "the second column is twice the first.",
            12.5,
            2.5,
        ),
        Mistake(
            "cancels_only",
            "That only cancels θ₁, so weight has no effect left. The two terms together must "
            "give −7.5x₁.",
            -2.5,
        ),
        Mistake("multiplied", "A column twice as large needs half the slope, not double.", -25),
        Mistake(
            "first_slope_ignored",
            "That leaves out θ₁ = 5. The terms θ₁x₁ and θ₂x₂ together must give −7.5x₁.",
            -3.75,
            -7.5,
            -15,
        ),
        Mistake(
            "precedence",
            "Only one of the two numbers is halved. Are parentheses missing? `/` comes before `-`.",
            -10,
            -8.75,
        ),
    ],
)


def fit_theta(features: Matrix, y: Vector) -> Vector:
    """Return the least-squares θ, intercept first, for `features` without a column of ones."""
    return solve_least_squares(design_matrix(features), y)


def solve_and_predict(features: Matrix, y: Vector, new: Matrix) -> Vector:
    """Fit `features` to `y`, and return a prediction for each row of `new`."""
    return design_matrix(new) @ fit_theta(features, y)


def generate_prediction_problem(random: RandomState) -> tuple[Matrix, Vector, Matrix]:
    """Return training features, their targets, and a smaller number of new rows."""
    X, y, _ = generate_problem(random)
    features = X[:, 1:]
    new_row_count = random.randint(2, 7)
    return features, y, generate_features(random, new_row_count, features.shape[1])


SOLVE_AND_PREDICT = Exercise(
    solve_and_predict,
    probes=[
        (SMALL_PROBLEM[0][:, 1:], SMALL_PROBLEM[1], np.array([[3.0], [0], [5], [8]])),
        (*HAPPINESS_DATA, np.array([[0.5, 0.3], [1.5, 0.8]])),
    ],
    generate=generate_prediction_problem,
    integers=["features", "y", "new"],
    mistakes=[
        Mistake(
            "lost_intercept",
            "These predictions come from a fit with no intercept. Do both `features` and `new` "
            "get a column of ones?",
            lambda features, y, new: new @ solve_least_squares(features, y),
        ),
        Mistake(
            "intercept_unused",
            "Every prediction is off by θ₀. Does `new` get its column of ones?",
            lambda features, y, new: new @ fit_theta(features, y)[1:],
        ),
        Mistake(
            "ones_on_one_side",
            "Two arrays do not fit together. Do `features` and `new` each get a column of ones, "
            "as long as their own number of rows? If so, print the shapes in each product.",
            lambda features, y, new: new @ fit_theta(features, y),
            lambda features, y, new: design_matrix(new) @ solve_least_squares(features, y),
            lambda features, y, new: np.column_stack([np.ones(len(y)), new]),
            raises=True,
        ),
        Mistake(
            "ones_misplaced",
            "The parameters meet the wrong columns. Are the ones first in both matrices?",
            lambda features, y, new: design_matrix(new) @ np.roll(fit_theta(features, y), 1),
            lambda features, y, new: design_matrix(new) @ np.roll(fit_theta(features, y), -1),
        ),
        Mistake(
            "returned_theta",
            "That is θ, and it is right. Is it then used to predict for the rows of `new`?",
            lambda features, y, new: fit_theta(features, y),
        ),
        Mistake(
            "training_rows",
            "These are the predictions for the rows of `features`. Which matrix multiplies θ?",
            lambda features, y, new: solve_and_predict(features, y, features),
        ),
        Mistake(
            "scaled_differently",
            "The new rows are on another scale than the fit. Is only one table standardized, or "
            "each by its own statistics? The normal equation needs no scaling.",
            lambda features, y, new: solve_and_predict(standardize_by(features, features), y, new),
            lambda features, y, new: solve_and_predict(
                standardize_by(features, features), y, standardize_by(new, new)
            ),
        ),
    ],
)

EXERCISES = {
    "normal_equation": NORMAL_EQUATION,
    "dependent_theta": DEPENDENT_THETA,
    "solve_and_predict": SOLVE_AND_PREDICT,
}
