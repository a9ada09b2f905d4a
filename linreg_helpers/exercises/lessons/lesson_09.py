"""Exercises for lesson 9: gradient descent compared with the normal equation."""

import numpy as np
from numpy.random import RandomState

from ... import model
from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ..course_data import load_happiness_split
from ..formulas import compute_cost, solve_least_squares, standardize_by
from ..generators import generate_features


def compute_test_rmse(X_train: Matrix, y_train: Vector, X_test: Matrix, y_test: Vector) -> float:
    """Fit θ to the training rows, and return the RMSE on the test rows."""
    theta = solve_least_squares(X_train, y_train)
    return float(np.sqrt(compute_cost(X_test, y_test, theta)))


def compute_residuals(X_train: Matrix, y_train: Vector, X_test: Matrix, y_test: Vector) -> Vector:
    """Fit θ to the training rows, and return the residuals of the test rows.

    The residuals are `X_test @ theta - y_test`.
    """
    theta = solve_least_squares(X_train, y_train)
    return np.asarray(X_test @ theta - y_test)


def generate_design_split(random: RandomState) -> tuple[Matrix, Vector, Matrix, Vector]:
    """Return `X_train`, `y_train`, `X_test` and `y_test`.

    The test set is the smaller, but determines a θ, so that fitting it by mistake is detectable.
    """
    train_count = random.randint(12, 20)
    test_count = random.randint(7, 12)
    n = random.randint(1, 5)
    X = model.design_matrix(generate_features(random, train_count + test_count, n))
    noise_std = random.choice([0.4, 2, 6])
    noise = random.normal(0, noise_std, len(X))
    target_offset = random.choice([30, -20])
    true_theta = random.uniform(-4, 4, n + 1)
    y = (target_offset + X @ true_theta + noise).round(2)
    return X[:train_count], y[:train_count], X[train_count:], y[train_count:]


def compute_rmse_of_pooled_fit(
    X_train: Matrix, y_train: Vector, X_test: Matrix, y_test: Vector
) -> float:
    """Return the test RMSE of a θ fitted to the training and test rows together."""
    X_pooled = np.vstack([X_train, X_test])
    y_pooled = np.append(y_train, y_test)
    return compute_test_rmse(X_pooled, y_pooled, X_test, y_test)


def compute_residual_norm(
    X_train: Matrix, y_train: Vector, X_test: Matrix, y_test: Vector
) -> np.floating:
    """Return the root of the sum, not the mean, of the squared test residuals."""
    return np.linalg.norm(compute_residuals(X_train, y_train, X_test, y_test))


# In the answers, `*split` is X_train, y_train, X_test, y_test.
HELD_OUT_RMSE = Exercise(
    compute_test_rmse,
    probes=[
        (
            model.design_matrix([0, 0, 2, 2]),
            np.array([9.0, 11.0, 5.0, 7.0]),
            model.design_matrix([1, 3, 4]),
            np.array([9.0, 2.0, 6.0]),
        )
    ],
    generate=generate_design_split,
    integers=["y_train", "y_test"],
    mistakes=[
        Mistake(
            "no_root",
            "That is the MSE, in squared units. The RMSE is its square root.",
            lambda *split: np.mean(compute_residuals(*split) ** 2),
        ),
        Mistake(
            "halved_not_rooted",
            "That is half the MSE, not its root. A root is `** 0.5`. Is there a `* 0.5`, or a "
            "`** 1/2`, which Python reads as `(... ** 1) / 2`?",
            lambda *split: np.mean(compute_residuals(*split) ** 2) / 2,
        ),
        Mistake(
            "squared_again",
            "That is the square of the MSE. The RMSE is its square root.",
            lambda *split: np.mean(compute_residuals(*split) ** 2) ** 2,
        ),
        Mistake(
            "root_twice",
            "That is the square root of the RMSE. Is a root taken twice? `lh.rmse` has one in it.",
            lambda *split: compute_test_rmse(*split) ** 0.5,
        ),
        Mistake(
            "scored_on_training",
            "That is the error on the training rows. Score the test rows.",
            lambda X_train, y_train, *_: compute_test_rmse(X_train, y_train, X_train, y_train),
        ),
        Mistake(
            "scored_on_training",
            "That is the MSE on the training rows. Score the test rows, and take the root.",
            lambda X_train, y_train, *_: compute_cost(
                X_train, y_train, solve_least_squares(X_train, y_train)
            ),
        ),
        Mistake(
            "fitted_on_test",
            "That is the error of a θ fitted to the test rows, so they are no longer a test. Fit "
            "on the training rows.",
            lambda _, __, X_test, y_test: compute_test_rmse(X_test, y_test, X_test, y_test),
        ),
        Mistake(
            "fitted_on_test",
            "That is the MSE of a θ fitted to the test rows. Fit on the training rows, and end "
            "with a root.",
            lambda _, __, X_test, y_test: compute_cost(
                X_test, y_test, solve_least_squares(X_test, y_test)
            ),
        ),
        Mistake(
            "fitted_on_all",
            "That is the error of a θ fitted to both sets together. The fit must not see the test "
            "rows.",
            compute_rmse_of_pooled_fit,
        ),
        Mistake(
            "swapped_sets",
            "That fits the test rows and scores the training rows. It goes the other way round.",
            lambda X_train, y_train, X_test, y_test: compute_test_rmse(
                X_test, y_test, X_train, y_train
            ),
        ),
        Mistake(
            "absolute_error",
            "That is the mean size of the misses. Is the root taken before the mean? Square, "
            "average, and take the root last.",
            lambda *split: np.mean(np.abs(compute_residuals(*split))),
        ),
        Mistake(
            "not_squared",
            "That is a root of the mean miss, or of its size. Square each miss before the mean.",
            lambda *split: np.mean(np.abs(compute_residuals(*split))) ** 0.5,
            lambda *split: np.mean(compute_residuals(*split)) ** 0.5,
            lambda *split: np.mean(-compute_residuals(*split)) ** 0.5,
        ),
        Mistake(
            "square_of_mean",
            "Misses above and below cancel each other. Square each miss first, then average.",
            lambda *split: abs(np.mean(compute_residuals(*split))),
            lambda *split: np.mean(compute_residuals(*split)),
        ),
        Mistake(
            "no_mean",
            "That is the root of the sum of the squared misses. It should be the root of their "
            "mean.",
            compute_residual_norm,
        ),
        Mistake(
            "divided_after_root",
            "The result is too small, by the root of the number of test rows. Is the division "
            "outside the root? Or is it done twice? `lh.cost` is a mean already.",
            lambda X_train, y_train, X_test, y_test: (
                compute_residual_norm(X_train, y_train, X_test, y_test) / len(y_test)
            ),
        ),
        Mistake(
            "wrong_count",
            "The squared misses are divided by the wrong count. It is the number of test rows.",
            lambda X_train, y_train, X_test, y_test: (
                compute_residual_norm(X_train, y_train, X_test, y_test) / len(y_train) ** 0.5
            ),
            lambda X_train, y_train, X_test, y_test: (
                compute_residual_norm(X_train, y_train, X_test, y_test) / (len(y_test) - 1) ** 0.5
            ),
            lambda X_train, y_train, X_test, y_test: (
                compute_residual_norm(X_train, y_train, X_test, y_test) / X_test.shape[1] ** 0.5
            ),
        ),
        Mistake(
            "half_convention",
            "That is the root of half the MSE. Is the sum divided by 2m? Our cost divides by m.",
            lambda *split: compute_test_rmse(*split) / 2**0.5,
        ),
        Mistake(
            "deviation",
            "That is the standard deviation of the misses, which forgives predictions that are "
            "all too high. Square the misses as they are.",
            lambda *split: np.std(compute_residuals(*split)),
        ),
        Mistake(
            "lost_intercept",
            "That is the error of a fit with no intercept. Keep the ones in both matrices.",
            lambda X_train, y_train, X_test, y_test: compute_test_rmse(
                X_train[:, 1:], y_train, X_test[:, 1:], y_test
            ),
        ),
        Mistake(
            "not_averaged",
            "There is one value for each test row. Average the squared misses, then take the root.",
            lambda *split: np.abs(compute_residuals(*split)),
        ),
        Mistake(
            "broadcasting",
            "Every prediction is compared with every target. Is one of the two a column? Keep "
            "both 1-D.",
            lambda X_train, y_train, X_test, y_test: compute_test_rmse(
                X_train, y_train, X_test, y_test[:, None]
            ),
        ),
        Mistake(
            "mixed_sets",
            "An array as long as the training set meets one as long as the test set. Does "
            "`X_train` go with `y_train`, and `X_test` with `y_test`?",
            lambda X_train, y_train, X_test, _: compute_residuals(
                X_train, y_train, X_test, y_train
            ),
            lambda X_train, y_train, _, y_test: compute_residuals(
                X_train, y_train, X_train, y_test
            ),
            lambda X_train, y_train, X_test, _: model.cost(X_test, y_train, X_train[0]),
            lambda X_train, _, __, y_test: model.cost(X_train, y_test, X_train[0]),
            raises=True,
        ),
    ],
)

BREAK_EVEN = Exercise(
    250,
    tolerance=6e-3,
    mistakes=[
        Mistake(
            "lost_two",
            "That is 2 or 4 times too many. Is a 2 lost? A step has two products, and only half "
            "of XᵀX is needed.",
            500,
            1000,
        ),
        Mistake(
            "extra_two",
            "That is half as many as it should be. Is a 2 counted once too often? Building XᵀX "
            "takes mn²/2, and a step takes 2mn.",
            125,
        ),
        Mistake(
            "not_divided",
            "That is a number of multiplications, not of steps. How many times does the work of "
            "one step go into the work of building XᵀX?",
            5e10,
            1e11,
            2e8,
            1e8,
        ),
        Mistake(
            "inverted",
            "That is less than one step. Is the fraction upside down? The work of one step goes "
            "underneath.",
            0.004,
            0.002,
            0.001,
        ),
        Mistake(
            "swapped_sizes",
            "That is m/4. Have m and n changed places? m counts the rows, and n the features.",
            25_000,
        ),
        Mistake(
            "not_canceled",
            "That is n²/4. Is the n in a step's 2mn lost? It cancels one n of the n².",
            250_000,
        ),
        Mistake(
            "precedence",
            "That is multiplied by mn, where it should be divided. Are parentheses missing? "
            "Python reads `a / 2*m*n` as `(a / 2) * m * n`.",
            2.5e18,
        ),
        Mistake(
            "included_solving",
            "That is slightly too many. Does it include the n³/3 for solving? The question asks "
            "only about building XᵀX.",
            252,
        ),
    ],
)


def compute_expected_rmses(features: Matrix, y: Vector, new: Matrix, new_y: Vector) -> Vector:
    """Return the test RMSEs of converged descent and of the normal equation, which are equal."""
    X, X_new = model.design_matrix(features), model.design_matrix(new)
    return np.full(2, compute_test_rmse(X, y, X_new, new_y))


def generate_feature_split(random: RandomState) -> tuple[Matrix, Vector, Matrix, Vector]:
    """Return `features`, `y`, `new` and `new_y`, unscaled and without a column of ones.

    With at most three features, α = 0.3 is stable after standardization. At least 25 training
    rows keep the condition number low.
    """
    train_count = random.randint(25, 40)
    test_count = random.randint(7, 12)
    n = random.randint(1, 4)
    rows = generate_features(random, train_count + test_count, n)
    slopes = random.uniform(-4, 4, n)
    noise = random.normal(0, 2, len(rows))
    y = (20 + rows @ slopes + noise).round(2)
    return rows[:train_count], y[:train_count], rows[train_count:], y[train_count:]


# In the answers, `*split` is features, y, new, new_y.
BOTH_WAYS = Exercise(
    compute_expected_rmses,
    probes=[
        (
            np.array([[0.0], [0.0], [2.0], [2.0]]),
            np.array([9.0, 11.0, 5.0, 7.0]),
            np.array([[1.0], [3.0], [4.0]]),
            np.array([9.0, 2.0, 6.0]),
        ),
        load_happiness_split(),
    ],
    generate=generate_feature_split,
    integers=["features", "y", "new", "new_y"],
    tolerance=1e-3,
    mistakes=[
        Mistake(
            "no_root",
            "Those are the MSEs, in squared units. Is the square root missing?",
            lambda *split: compute_expected_rmses(*split) ** 2,
        ),
        Mistake(
            "scored_on_training",
            "Those are the errors on the training rows. Do the scores use `new` and `new_y`?",
            lambda features, y, *_: compute_expected_rmses(features, y, features, y),
        ),
        Mistake(
            "fitted_on_test",
            "Those are the errors of a θ fitted to the test rows. Do the solvers see only "
            "`features` and `y`?",
            lambda _, __, new, new_y: compute_expected_rmses(new, new_y, new, new_y),
        ),
        Mistake(
            "own_statistics",
            "Those are the errors when the test rows are scaled by their own mean and deviation. "
            "Does one scaler, fitted to `features`, serve both sets?",
            lambda features, y, new, new_y: compute_expected_rmses(
                standardize_by(features, features), y, standardize_by(new, new), new_y
            ),
        ),
        Mistake(
            "new_not_scaled",
            "Those are the errors when a θ for z-scores meets raw test rows. Is `new` scaled too?",
            lambda features, y, new, new_y: compute_expected_rmses(
                standardize_by(features, features), y, new, new_y
            ),
        ),
        Mistake(
            "lost_intercept",
            "Those are the errors of a fit with no intercept. Do both sets get a column of ones, "
            "after they are scaled?",
            lambda features, y, new, new_y: np.full(
                2,
                compute_test_rmse(
                    standardize_by(features, features), y, standardize_by(new, features), new_y
                ),
            ),
        ),
        Mistake(
            "descent_differs",
            "The second RMSE is right, but the first, descent's, is not. Does descent get "
            "standardized features, an α that suits them, and enough steps to finish?",
            lambda *split: compute_expected_rmses(*split) * [np.nan, 1],
        ),
        Mistake(
            "exact_differs",
            "The first RMSE is right, but the second, the normal equation's, is not. Is descent's "
            "first in the list? Is each θ scored on features scaled as they were for its fit?",
            lambda *split: compute_expected_rmses(*split) * [1, np.nan],
        ),
    ],
)

EXERCISES = {"held_out_rmse": HELD_OUT_RMSE, "break_even": BREAK_EVEN, "both_ways": BOTH_WAYS}
