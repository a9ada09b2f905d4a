"""Solutions, known mistakes and hidden tests for "A whole fit from nothing"."""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState

from linreg_helpers import Mistake, design_matrix

from .marking import FloatArray, IndexArray, Inputs, Problem


def fit(features: FloatArray, y: FloatArray) -> FloatArray:
    """Return the least-squares theta, with a slope of 0 for each constant column."""
    is_varying = np.ptp(features, axis=0) > 0
    column_mask = np.append(True, is_varying)  # the intercept is always fitted
    theta = np.zeros(len(column_mask))
    theta[column_mask] = solve_normal_equation(design_matrix(features)[:, column_mask], y)
    return theta


def predict(features: FloatArray, theta: FloatArray) -> FloatArray:
    return design_matrix(features) @ theta


def skill(y_train: FloatArray, y_test: FloatArray, predicted: FloatArray) -> float:
    """Return the fraction of the training mean's test error that `predicted` removes."""
    return 1 - compute_mse(y_test, predicted) / compute_mse(y_test, np.mean(y_train))


def held_out_predictions(features: FloatArray, y: FloatArray, k: int) -> FloatArray:
    """Return out-of-fold predictions, where row i is in fold i % k."""
    return predict_out_of_fold(features, y, np.arange(len(y)) % k)


def forward_order(features: FloatArray, y: FloatArray, k: int) -> list[int]:
    """Return the column indices in the order of forward selection by k-fold error."""
    return select_forward(features, lambda subset: compute_validation_error(subset, y, k))


def solve_normal_equation(X: FloatArray, y: FloatArray) -> FloatArray:
    return np.linalg.solve(X.T @ X, X.T @ y)


def compute_mse(y: FloatArray, predicted: FloatArray | np.float64) -> float:
    return float(np.mean((predicted - y) ** 2))


def compute_training_error(features: FloatArray, y: FloatArray) -> float:
    return compute_mse(y, predict(features, fit(features, y)))


def compute_validation_error(features: FloatArray, y: FloatArray, k: int) -> float:
    return compute_mse(y, held_out_predictions(features, y, k))


def predict_out_of_fold(features: FloatArray, y: FloatArray, folds: IndexArray) -> FloatArray:
    """Predict each row from a fit to the other folds. `folds[i]` is the fold of row i."""
    predicted = np.zeros(len(y))
    for fold in np.unique(folds):
        is_held_out = folds == fold
        theta = fit(features[~is_held_out], y[~is_held_out])
        predicted[is_held_out] = predict(features[is_held_out], theta)
    return predicted


def select_forward(features: FloatArray, compute_error: Callable[[FloatArray], float]) -> list[int]:
    """Order the column indices by adding, at each step, the one that gives the lowest error."""
    selected: list[int] = []
    remaining = list(range(features.shape[1]))
    while remaining:
        best_index = min(
            remaining, key=lambda index: compute_error(features[:, [*selected, index]])
        )
        selected.append(best_index)
        remaining.remove(best_index)
    return selected


def generate_dataset(
    rng: RandomState, feature_count: int, row_count: int = 30, shared_scale: float = 0
) -> Inputs:
    """Return features and a noisy linear target. `shared_scale` > 0 correlates the features."""
    shared_component = shared_scale * rng.normal(size=(row_count, 1))
    independent_components = rng.normal(size=(row_count, feature_count))
    features = independent_components + shared_component + rng.uniform(-3, 3, feature_count)
    slopes = rng.normal(size=feature_count)
    return features, 4 + features @ slopes + rng.normal(0, 2, row_count)


def generate_constant_column_input(rng: RandomState) -> Inputs:
    """Return features, with a constant column at a random index, and a target."""
    constant = rng.choice([0, 0.1, 7])
    features, y = generate_dataset(rng, feature_count=2)
    return np.insert(features, rng.randint(3), constant, axis=1), y


def generate_predict_input(rng: RandomState, feature_count: int, row_count: int = 30) -> Inputs:
    """Return random features and a random theta."""
    features, _ = generate_dataset(rng, feature_count, row_count)
    return features, rng.normal(size=feature_count + 1)


def generate_skill_input(rng: RandomState, mean_shift: float, noise_scale: float) -> Inputs:
    """Return y_train, a y_test whose mean is `mean_shift` higher, and noisy predictions of it."""
    y_train, y_test = rng.normal(20, 4, 25), rng.normal(20, 4, 9)
    y_test += y_train.mean() - y_test.mean() + mean_shift
    return y_train, y_test, y_test + rng.normal(0, noise_scale, 9)


def build_skill_input(features: FloatArray, y: FloatArray) -> Inputs:
    """Return y_train, y_test and predictions, with the odd rows as the test set."""
    predicted = predict(features, fit(features, y))
    return y[::2], y[1::2], predicted[1::2]


# Features and y.
THREE_ROWS = [[1.0], [2.0], [6.0]], [4.0, 3.0, 8.0]
FOUR_ROWS = [[1.0, 3.0], [2.0, 1.0], [4.0, 5.0], [7.0, 2.0]], [3.0, 1.0, 9.0, 6.0]
SIX_ROWS = [[1.0], [2.0], [3.0], [5.0], [6.0], [9.0]], [2.0, 1.0, 5.0, 4.0, 9.0, 8.0]
EIGHT_ROWS = (
    [[7.0, 1.0, 2.0], [2.0, 4.0, 3.0], [5.0, 2.0, 2.0], [1.0, 8.0, 9.0], [6.0, 5.0, 4.0],
     [3.0, 7.0, 8.0], [9.0, 3.0, 5.0], [4.0, 9.0, 7.0]],
    [4.0, 6.0, 5.0, 13.0, 9.0, 11.0, 12.0, 17.0],
)  # fmt: skip

PROBLEMS = [
    Problem(
        solution=fit,
        visible_inputs=[
            THREE_ROWS,
            FOUR_ROWS,
            ([[5.0, 1.0], [5.0, 2.0], [5.0, 6.0]], THREE_ROWS[1]),
        ],
        mistakes=[
            Mistake(
                "no_ones",
                "That fit has no intercept. Put a column of ones in front of the features.",
                solve_normal_equation,
            ),
            Mistake(
                "slope_missing",
                "The constant column has no entry in θ. Give it a slope of 0, at its own index.",
                lambda features, y: fit(features[:, np.ptp(features, axis=0) > 0], y),
            ),
        ],
        hidden_tests={
            "one feature": lambda rng: generate_dataset(rng, feature_count=1),
            "five features": lambda rng: generate_dataset(rng, feature_count=5),
            "a constant column": generate_constant_column_input,
        },
        build_data_input=lambda features, y: (features, y),
    ),
    Problem(
        solution=predict,
        visible_inputs=[
            (THREE_ROWS[0], [2.0, 0.5]),
            (FOUR_ROWS[0], [1.5, -1.0, 2.0]),
            (FOUR_ROWS[0][:1], [3.0, 2.0, 0.5]),
        ],
        mistakes=[
            Mistake(
                "no_intercept",
                "Every prediction is off by θ₀. Add the intercept.",
                lambda features, theta: features @ theta[1:],
            ),
            Mistake(
                "intercept_last",
                "That takes the last entry of θ for the intercept. It is the first.",
                lambda features, theta: features @ theta[:-1] + theta[-1],
            ),
        ],
        hidden_tests={
            "one feature": lambda rng: generate_predict_input(rng, feature_count=1),
            "five features": lambda rng: generate_predict_input(rng, feature_count=5),
            "one row alone": lambda rng: generate_predict_input(rng, feature_count=3, row_count=1),
        },
        build_data_input=lambda features, y: (features, fit(features, y)),
    ),
    Problem(
        solution=skill,
        visible_inputs=[
            ([2.0, 4.0, 6.0], [5.0, 7.0], [6.0, 6.0]),
            ([1.0, 2.0], [3.0, 0.0, 6.0], [2.0, 2.0, 3.0]),
        ],
        mistakes=[
            Mistake(
                "test_mean",
                "That baseline is the mean of the test rows, as in R². Nobody knows it in "
                "advance. Use the mean of the training rows.",
                lambda y_train, y_test, predicted: skill(y_test, y_test, predicted),
            ),
            Mistake(
                "training_baseline",
                "The baseline is scored on the training rows. Score both on the test rows.",
                lambda y_train, y_test, predicted: (
                    1 - compute_mse(y_test, predicted) / np.var(y_train)
                ),
            ),
            Mistake(
                "error_left",
                "That is the share of the error that is left. Subtract it from 1.",
                lambda y_train, y_test, predicted: 1 - skill(y_train, y_test, predicted),
            ),
        ],
        hidden_tests={
            "test rows with the training mean": lambda rng: generate_skill_input(
                rng, mean_shift=0, noise_scale=2
            ),
            "test rows with another mean": lambda rng: generate_skill_input(
                rng, mean_shift=3, noise_scale=2
            ),
            "a model that is worse than the baseline": lambda rng: generate_skill_input(
                rng, mean_shift=2, noise_scale=15
            ),
        },
        build_data_input=build_skill_input,
    ),
    Problem(
        solution=held_out_predictions,
        visible_inputs=[(*SIX_ROWS, 2), (*SIX_ROWS, 3), (*EIGHT_ROWS, 4)],
        mistakes=[
            Mistake(
                "not_held_out",
                "Those come from one fit to all the rows. Leave each fold out of its own fit.",
                lambda features, y, k: predict(features, fit(features, y)),
            ),
            Mistake(
                "blocks",
                "Those folds are blocks of neighboring rows. Row i belongs to fold i % k.",
                lambda features, y, k: predict_out_of_fold(
                    features, y, np.arange(len(y)) * k // len(y)
                ),
            ),
            Mistake(
                "fold_order",
                "The values are right, but sorted by fold. Keep each at its own row's index.",
                lambda features, y, k: np.concatenate(
                    [held_out_predictions(features, y, k)[fold::k] for fold in range(k)]
                ),
            ),
        ],
        hidden_tests={
            "folds of equal size": lambda rng: (*generate_dataset(rng, feature_count=2), 5),
            "folds of unequal size": lambda rng: (
                *generate_dataset(rng, feature_count=3, row_count=23),
                4,
            ),
            "a fold for each row": lambda rng: (
                *generate_dataset(rng, feature_count=2, row_count=12),
                12,
            ),
        },
        build_data_input=lambda features, y: (features, y, 5),
    ),
    Problem(
        solution=forward_order,
        visible_inputs=[
            (*EIGHT_ROWS, 4),
            (EIGHT_ROWS[0], [3.0, 9.0, 4.0, 6.0, 1.0, 8.0, 2.0, 7.0], 4),
        ],
        mistakes=[
            Mistake(
                "one_at_a_time",
                "That ranks each column by its error alone. Try each one together with those "
                "already chosen.",
                lambda features, y, k: np.argsort(
                    [compute_validation_error(column[:, None], y, k) for column in features.T]
                ),
            ),
            Mistake(
                "training_error",
                "That order follows the error on the fitted rows. Use held-out predictions.",
                lambda features, y, k: select_forward(
                    features, lambda subset: compute_training_error(subset, y)
                ),
            ),
            Mistake(
                "worst_first",
                "That adds the column with the highest error. Take the lowest.",
                lambda features, y, k: select_forward(
                    features, lambda subset: -compute_validation_error(subset, y, k)
                ),
            ),
        ],
        hidden_tests={
            "two features": lambda rng: (*generate_dataset(rng, feature_count=2, row_count=60), 5),
            "correlated features": lambda rng: (
                *generate_dataset(rng, feature_count=4, shared_scale=2),
                5,
            ),
            "few rows": lambda rng: (*generate_dataset(rng, feature_count=4, row_count=12), 3),
        },
        build_data_input=lambda features, y: (features, y, 5),
    ),
]
