"""Exercises for lesson 11: evaluation."""

import numpy as np
from numpy.random import RandomState

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ...evaluation import cross_validate, mse
from ...exact import normal_equation
from ...model import design_matrix
from ...regression import LinearRegression
from ..formula_mistakes import build_averaging_mistakes
from ..formulas import compute_cost, solve_least_squares
from ..generators import SMALL_PROBLEM, generate_features


def compute_baseline_mse(y_train: Vector, y_test: Vector) -> float:
    """Return the MSE on `y_test` of predicting the mean of `y_train` for every row."""
    return float(np.mean((y_train.mean() - y_test) ** 2))


def generate_target_split(random: RandomState) -> tuple[Vector, Vector]:
    """Return `y_train`, and a shorter `y_test` with a different mean."""
    train_mean = random.uniform(-20, 40)
    std = random.choice([0.5, 3, 8])
    y_train = random.normal(train_mean, std, size=random.randint(9, 16))
    test_mean = train_mean + random.normal(0, std)
    y_test = random.normal(test_mean, std, size=random.randint(2, 9))
    return y_train.round(2), y_test.round(2)


BASELINE = Exercise(
    compute_baseline_mse,
    probes=[(np.array([2.0, 3.0, 4.0, 11.0]), np.array([4.0, 7.0, 10.0]))],
    generate=generate_target_split,
    integers=["y_train", "y_test"],
    mistakes=[
        Mistake(
            "test_mean",
            "This predicts the test rows' own mean, which no model could know beforehand. The "
            "prediction comes from `y_train`.",
            lambda y_train, y_test: y_test.var(),
        ),
        Mistake(
            "scored_on_training",
            "That is the baseline's error on the training rows. Score the test rows.",
            lambda y_train, y_test: y_train.var(),
        ),
        Mistake(
            "swapped",
            "This takes the mean of `y_test` and scores it on `y_train`. It goes the other way "
            "round.",
            lambda y_train, y_test: compute_baseline_mse(y_test, y_train),
        ),
        Mistake(
            "pooled_mean",
            "This predicts the mean of both sets together. The prediction must not see `y_test`.",
            lambda y_train, y_test: compute_baseline_mse(np.append(y_train, y_test), y_test),
        ),
        Mistake(
            "median",
            "This predicts the median of `y_train`. The baseline predicts its mean.",
            lambda y_train, y_test: np.mean((np.median(y_train) - y_test) ** 2),
        ),
        Mistake(
            "wrong_prediction",
            "The prediction is not the mean of `y_train`. Is its sum left undivided, or divided "
            "by the length of `y_test`?",
            lambda y_train, y_test: np.mean((y_train.sum() - y_test) ** 2),
            lambda y_train, y_test: np.mean((y_train.sum() / len(y_test) - y_test) ** 2),
        ),
        Mistake(
            "truncated_prediction",
            "The prediction has lost its decimals. Is there a `//`, an `int` or a `round`?",
            lambda y_train, y_test: np.mean((np.floor(y_train.mean()) - y_test) ** 2),
            lambda y_train, y_test: np.mean((np.trunc(y_train.mean()) - y_test) ** 2),
            lambda y_train, y_test: np.mean((np.round(y_train.mean()) - y_test) ** 2),
        ),
        Mistake(
            "square_of_mean",
            "That is the squared gap between the two means, so misses above and below cancel. "
            "Square the miss for each test row first, then average.",
            lambda y_train, y_test: (y_train.mean() - y_test.mean()) ** 2,
            lambda y_train, y_test: np.sum(y_train.mean() - y_test) ** 2 / len(y_test),
        ),
        Mistake(
            "not_squared",
            "Misses above and below cancel in this result. Is each squared, with `** 2`, before "
            "the mean is taken?",
            lambda y_train, y_test: np.mean(y_train.mean() - y_test),
            lambda y_train, y_test: np.mean(y_test - y_train.mean()),
            lambda y_train, y_test: np.mean((y_train.mean() - y_test) * 2),
            lambda y_train, y_test: np.mean((y_test - y_train.mean()) * 2),
        ),
        Mistake(
            "absolute_error",
            "That is the mean size of the misses. The MSE is the mean of their squares.",
            lambda y_train, y_test: np.mean(np.abs(y_train.mean() - y_test)),
        ),
        Mistake(
            "precedence",
            "The values are squared before they are subtracted. Are parentheses missing around "
            "the miss?",
            lambda y_train, y_test: np.mean(y_train.mean() - y_test**2),
            lambda y_train, y_test: np.mean(y_test - y_train.mean() ** 2),
            lambda y_train, y_test: np.mean(y_train.mean() ** 2 - y_test**2),
            lambda y_train, y_test: np.mean(y_test**2 - y_train.mean() ** 2),
        ),
        Mistake(
            "root_error",
            "That is the RMSE. This one asks for the MSE, with no root.",
            lambda y_train, y_test: compute_baseline_mse(y_train, y_test) ** 0.5,
        ),
        Mistake(
            "no_mean",
            "That is the sum of the squared misses. The MSE is their mean.",
            lambda y_train, y_test: np.sum((y_train.mean() - y_test) ** 2),
        ),
        Mistake(
            "wrong_count",
            "The sum of the squared misses is divided by the wrong count. Divide it, once, by "
            "the number of test rows.",
            lambda y_train, y_test: np.sum((y_train.mean() - y_test) ** 2) / len(y_train),
            lambda y_train, y_test: np.sum((y_train.mean() - y_test) ** 2) / (len(y_test) - 1),
            lambda y_train, y_test: compute_baseline_mse(y_train, y_test) / len(y_test),
        ),
        Mistake(
            "not_averaged",
            "These are the squared misses, one for each test row. Return their mean.",
            lambda y_train, y_test: (y_train.mean() - y_test) ** 2,
        ),
        Mistake(
            "returned_prediction",
            "That is the baseline's prediction. Now score it against `y_test`.",
            lambda y_train, y_test: y_train.mean(),
            lambda y_train, y_test: np.full(len(y_test), y_train.mean()),
        ),
        Mistake(
            "one_row",
            "Only the first or the last test row counts. Is just that one picked out? Or, if "
            "there is a loop, is `return` inside it, or does each pass replace the total?",
            lambda y_train, y_test: compute_baseline_mse(y_train, y_test[:1]),
            lambda y_train, y_test: compute_baseline_mse(y_train, y_test[:1]) / len(y_test),
            lambda y_train, y_test: compute_baseline_mse(y_train, y_test[-1:]),
            lambda y_train, y_test: compute_baseline_mse(y_train, y_test[-1:]) / len(y_test),
        ),
        Mistake(
            "mixed_sets",
            "An array as long as `y_train` meets one as long as `y_test`. The prediction is one "
            "number, the same for every test row.",
            lambda y_train, y_test: y_train - y_test,
            lambda y_train, y_test: y_test - y_train,
            lambda y_train, y_test: mse(y_test, y_train),
            lambda y_train, y_test: mse(y_train, y_test),
            raises=True,
        ),
        Mistake(
            "one_prediction",
            "A helper needs a prediction for each test row, and is given one number. `np.full` "
            "repeats a number as often as you ask.",
            lambda y_train, y_test: mse(y_test, y_train.mean()),
            lambda y_train, y_test: mse(y_train.mean(), y_test),
            raises=True,
        ),
    ],
)


def fit_leave_one_out_thetas(X: Matrix, y: Vector) -> Matrix:
    """Return a matrix whose row i is the θ fitted to every row of `X` except row i."""
    return np.array(
        [solve_least_squares(np.delete(X, i, axis=0), np.delete(y, i)) for i in range(len(y))]
    )


def compute_held_out_residuals(X: Matrix, y: Vector) -> Vector:
    """Return each row's residual under the θ fitted to the other rows."""
    predictions = np.sum(X * fit_leave_one_out_thetas(X, y), axis=1)
    return np.asarray(predictions - y)


def compute_leave_one_out_mse(X: Matrix, y: Vector) -> float:
    return float(np.mean(compute_held_out_residuals(X, y) ** 2))


def generate_problem_with_duplicates(random: RandomState) -> tuple[Matrix, Vector]:
    """Return X and y, with enough rows to determine θ when any one is left out.

    Two rows have equal features and two have equal targets, which detects selection by value.
    """
    n = random.randint(1, 4)
    m = n + random.randint(6, 11)
    X = design_matrix(generate_features(random, m, n))
    X[3] = X[1]
    noise_std = random.choice([0.5, 3])
    noise = random.normal(0, noise_std, m)
    target_offset = random.choice([30, -20])
    true_theta = random.uniform(-3, 3, n + 1)
    y = (target_offset + X @ true_theta + noise).round(2)
    y[4] = y[2]
    return X, y


def compute_residual_matrix(X: Matrix, y: Vector) -> Matrix:
    """Return a matrix whose entry (i, k) is row k's residual under the θ fitted without row i."""
    return np.asarray(fit_leave_one_out_thetas(X, y) @ X.T - y)


def compute_mean_training_mse(X: Matrix, y: Vector) -> np.floating:
    """Return the mean of each leave-one-out fit's MSE on its own training rows."""
    is_training_row = ~np.eye(len(y), dtype=bool)
    return np.mean(compute_residual_matrix(X, y)[is_training_row] ** 2)


def compute_mse_holding_out_by_value(X: Matrix, y: Vector) -> float:
    """Return the MSE when each row's fit omits every row that has the same target."""
    predictions = []
    for row, target in zip(X, y, strict=True):
        is_training_row = y != target
        theta = solve_least_squares(X[is_training_row], y[is_training_row])
        predictions.append(row @ theta)
    return float(np.mean((np.array(predictions) - y) ** 2))


LEAVE_ONE_OUT = Exercise(
    compute_leave_one_out_mse,
    probes=[SMALL_PROBLEM[:2]],
    generate=generate_problem_with_duplicates,
    integers=["y"],
    mistakes=[
        Mistake(
            "nothing_left_out",
            "That is the training error: each row helped to fit the θ that predicts it. Does "
            "each fit get only the other rows?",
            lambda X, y: compute_cost(X, y, solve_least_squares(X, y)),
        ),
        Mistake(
            "scored_on_training",
            "Each fit is scored on the rows that it was fitted to. Score it on the row that was "
            "left out.",
            compute_mean_training_mse,
        ),
        Mistake(
            "scored_on_all",
            "Each fit is scored on every row. Score it only on the row that was left out.",
            lambda X, y: np.mean(compute_residual_matrix(X, y) ** 2),
        ),
        Mistake(
            "every_target",
            "Each prediction is compared with every target. The prediction for row i belongs "
            "with `y[i]` alone. Is the index missing, or is one of the two a column?",
            lambda X, y: np.mean(np.subtract.outer(compute_held_out_residuals(X, y) + y, y) ** 2),
        ),
        Mistake(
            "not_averaged",
            "There is one value for each row. Return one number, the mean of the squared misses.",
            lambda X, y: compute_held_out_residuals(X, y) ** 2,
            compute_held_out_residuals,
            lambda X, y: -compute_held_out_residuals(X, y),
        ),
        Mistake(
            "not_squared",
            "That is the mean of the misses, or of their sizes. Is each squared? If so, does a "
            "root undo the square?",
            lambda X, y: np.mean(compute_held_out_residuals(X, y)),
            lambda X, y: np.mean(-compute_held_out_residuals(X, y)),
            lambda X, y: np.mean(np.abs(compute_held_out_residuals(X, y))),
        ),
        Mistake(
            "square_of_mean",
            "That is the square of the mean miss, so misses above and below cancel. Square each "
            "miss first, then average.",
            lambda X, y: np.mean(compute_held_out_residuals(X, y)) ** 2,
        ),
        Mistake(
            "squared_twice",
            "That is the mean fourth power of the misses. Is each squared twice? If you use "
            "`lh.cost` or `lh.mse`, they square already.",
            lambda X, y: np.mean(compute_held_out_residuals(X, y) ** 4),
        ),
        Mistake(
            "root_error",
            "That is the root of the mean squared miss. This one asks for no root.",
            lambda X, y: compute_leave_one_out_mse(X, y) ** 0.5,
        ),
        Mistake(
            "no_target",
            "That is the mean of the squared predictions. Is each row's target subtracted?",
            lambda X, y: np.mean((compute_held_out_residuals(X, y) + y) ** 2),
        ),
        Mistake(
            "early_return",
            "Only the first row's miss counts. Is just that one left out? Or, if there is a "
            "loop, is `return` inside it?",
            lambda X, y: compute_held_out_residuals(X, y)[0] ** 2,
            lambda X, y: compute_held_out_residuals(X, y)[0] ** 2 / len(y),
        ),
        Mistake(
            "overwritten",
            "Only the last row's miss counts. If there is a loop, does each pass replace what "
            "the one before it stored? Or is the miss recorded only after the loop?",
            lambda X, y: compute_held_out_residuals(X, y)[-1] ** 2,
            lambda X, y: compute_held_out_residuals(X, y)[-1] ** 2 / len(y),
        ),
        Mistake(
            "one_fit",
            "One θ predicts every row: the one fitted without the first row, or without the last. "
            "Each row needs a fit of its own.",
            lambda X, y: compute_cost(X, y, solve_least_squares(X[1:], y[1:])),
            lambda X, y: compute_cost(X, y, solve_least_squares(X[:-1], y[:-1])),
        ),
        Mistake(
            "skipped_row",
            "The miss on the first or the last row does not count. If there is a loop or a slice, "
            "does it cover rows 0 to m − 1?",
            lambda X, y: np.mean(compute_held_out_residuals(X, y)[1:] ** 2),
            lambda X, y: np.mean(compute_held_out_residuals(X, y)[:-1] ** 2),
            lambda X, y: np.sum(compute_held_out_residuals(X, y)[1:] ** 2) / len(y),
            lambda X, y: np.sum(compute_held_out_residuals(X, y)[:-1] ** 2) / len(y),
        ),
        Mistake(
            "left_out_by_value",
            "The result is as if rows with equal targets were left out together. Is the row "
            "chosen by its value, rather than by its index?",
            compute_mse_holding_out_by_value,
        ),
        Mistake(
            "lost_intercept",
            "That is the error of fits with no intercept. Keep the column of ones.",
            lambda X, y: compute_leave_one_out_mse(X[:, 1:], y),
        ),
        Mistake(
            "too_few_rows",
            "A fit gets too few rows. It needs all but one: those before row i, and those after "
            "it. Does the selection keep row i alone, or only one side of it?",
            lambda X, y: normal_equation(X[:1], y[:1]),
            lambda X, y: normal_equation(X[:0], y[:0]),
            raises=True,
        ),
        Mistake(
            "five_folds",
            "Five folds are asked for. Is their number left at its default? Leave-one-out has a "
            "fold for each row.",
            lambda X, y: cross_validate(LinearRegression(), X[:, 1:], y).mean(),
            raises=True,
        ),
        *build_averaging_mistakes("The result"),
    ],
)

EXERCISES = {"baseline": BASELINE, "leave_one_out": LEAVE_ONE_OUT}
