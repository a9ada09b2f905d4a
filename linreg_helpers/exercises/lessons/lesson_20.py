"""Exercises for lesson 20: scikit-learn.

The learner calls the library. The reference solutions use NumPy alone, so a check never imports it.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import RandomState

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ...model import design_matrix
from ..formulas import compute_cost, solve_least_squares, standardize_by
from ..generators import generate_features

PROBE_FEATURES = np.array([[1.0], [2], [4], [5], [7], [8]])
PROBE_TARGET = np.array([9.0, 8, 6.5, 3, 4, 1])
LESSON_ROW_COUNT = 314  # of the lesson's training set, which a learner may hard-code


def generate_data(random: RandomState) -> tuple[Matrix, Vector]:
    """Return features and a noisy y, with enough rows that half of them determine a fit."""
    m, n = random.randint(12, 18), random.randint(1, 4)
    features = generate_features(random, m, n)
    slopes = random.uniform(1, 4, n)
    y = features @ slopes + random.normal(20, 2, m)
    return features, y.round(2)


def score_folds(
    features: Matrix, y: Vector, folds: int, seed: int | None = 0, *, as_r2: bool = False
) -> Vector:
    """Return the test MSE of each fold that `KFold` would produce, or its R² if `as_r2`.

    If `seed` is None, the rows are not shuffled.
    """
    order = np.arange(len(y)) if seed is None else RandomState(seed).permutation(len(y))
    X = design_matrix(features)
    scores = []
    for test_rows in np.array_split(order, folds):
        X_train, y_train = np.delete(X, test_rows, axis=0), np.delete(y, test_rows)
        theta = solve_least_squares(X_train, y_train)
        mse = compute_cost(X[test_rows], y[test_rows], theta)
        scores.append(1 - mse / y[test_rows].var() if as_r2 else mse)
    return np.array(scores)


def compute_cv_rmse(
    features: Matrix,
    y: Vector,
    folds: int,
    seed: int | None = 0,
    convert_r2: Callable[[float], float] | None = None,
) -> float:
    """Return the square root of the mean MSE over `folds` folds, shuffled with `seed`.

    With `convert_r2`, return that function of the mean R² instead.
    """
    score = score_folds(features, y, folds, seed=seed, as_r2=convert_r2 is not None).mean()
    return float((convert_r2 or np.sqrt)(score))


def generate_cross_validation_inputs(random: RandomState) -> tuple[Matrix, Vector, int]:
    """Return features, y and a fold count of 2 or 3."""
    features, y = generate_data(random)
    return features, y, int(random.choice([2, 2, 3]))


LIBRARY_RMSE = Exercise(
    compute_cv_rmse,
    probes=[(PROBE_FEATURES, PROBE_TARGET, 2)],
    generate=generate_cross_validation_inputs,
    mistakes=[
        Mistake(
            "not_shuffled",
            "That is the score for folds cut in the rows' own order. Is `cv` a plain number, or a "
            "`KFold` without `shuffle=True`?",
            partial(compute_cv_rmse, seed=None),
        ),
        Mistake(
            "other_seed",
            "That is the score for another shuffle. Is `random_state` 0?",
            partial(compute_cv_rmse, seed=1),
            partial(compute_cv_rmse, seed=42),
        ),
        Mistake(
            "five_folds",
            "That is the score for five folds, whatever `folds` is. Does it reach your `KFold`?",
            lambda features, y, folds: compute_cv_rmse(features, y, 5),
        ),
        Mistake(
            "default_scoring",
            "That comes from R², the default score. Is `scoring` given?",
            partial(compute_cv_rmse, convert_r2=float),
            partial(compute_cv_rmse, convert_r2=np.sqrt),
            partial(compute_cv_rmse, convert_r2=lambda r2: np.sqrt(-r2)),
            partial(compute_cv_rmse, convert_r2=lambda r2: np.sqrt(abs(r2))),
        ),
        Mistake(
            "negative_root",
            "The result is NaN. Is the root taken of a negative number? With "
            "`neg_mean_squared_error` the scores are minus the MSE, so flip their sign once. Or "
            "has every fit failed?",
            lambda features, y, folds: np.nan,
        ),
        Mistake(
            "no_root",
            "That is the mean MSE, or minus it. The RMSE is the root of the positive one.",
            lambda features, y, folds: score_folds(features, y, folds).mean(),
            lambda features, y, folds: -score_folds(features, y, folds).mean(),
        ),
        Mistake(
            "root_first",
            "That is the mean of the folds' RMSEs, which is also in use. Here, average the MSEs "
            "first and take the root last.",
            lambda features, y, folds: np.sqrt(score_folds(features, y, folds)).mean(),
        ),
        Mistake(
            "not_averaged",
            "There is a number for each fold. Is their mean taken?",
            lambda features, y, folds: np.sqrt(score_folds(features, y, folds)),
            lambda features, y, folds: score_folds(features, y, folds),
        ),
    ],
)


def predict_ridge(features: Matrix, y: Vector, new: Matrix, alpha: float) -> Vector:
    """Return what `Ridge(alpha).fit(features, y).predict(new)` would."""
    # Centering excludes the intercept from the penalty.
    feature_means = features.mean(axis=0)
    centered = features - feature_means
    penalty_term = alpha * np.eye(features.shape[1])
    slopes = np.linalg.solve(centered.T @ centered + penalty_term, centered.T @ y)
    return np.asarray(y.mean() + (new - feature_means) @ slopes)


def predict_scaled_ridge(features: Matrix, y: Vector, new: Matrix, penalty: float) -> Vector:
    """Standardize, fit ridge with the course's λ = `penalty`, and predict the rows of `new`."""
    scaled_features = standardize_by(features, features)
    scaled_new = standardize_by(new, features)
    return predict_ridge(scaled_features, y, scaled_new, len(y) * penalty)


def generate_ridge_inputs(random: RandomState) -> tuple[Matrix, Vector, Matrix, float]:
    """Return training features, their targets, three new rows, and a penalty."""
    features, y = generate_data(random)
    penalty = float(random.choice([0.01, 0.1, 0.5, 2]))
    return features[3:], y[3:], features[:3], penalty


LIBRARY_RIDGE = Exercise(
    predict_scaled_ridge,
    probes=[(PROBE_FEATURES, PROBE_TARGET, np.array([[3.0], [9]]), 0.5)],
    generate=generate_ridge_inputs,
    mistakes=[
        Mistake(
            "missing_m",
            "The penalty is m times too weak. Is λ passed as it stands? `alpha` is mλ.",
            lambda features, y, new, penalty: predict_scaled_ridge(
                features, y, new, penalty / len(y)
            ),
        ),
        Mistake(
            "wrong_count",
            "λ is scaled by the wrong count. Is it multiplied by the number of rows that you fit?",
            lambda features, y, new, penalty: predict_scaled_ridge(
                features, y, new, penalty / len(y) ** 2
            ),
            lambda features, y, new, penalty: predict_scaled_ridge(
                features, y, new, penalty * len(new) / len(y)
            ),
            lambda features, y, new, penalty: predict_scaled_ridge(
                features, y, new, penalty * features.shape[1] / len(y)
            ),
            lambda features, y, new, penalty: predict_scaled_ridge(
                features, y, new, penalty * LESSON_ROW_COUNT / len(y)
            ),
        ),
        Mistake(
            "penalty_unused",
            "That is the fit with the default `alpha=1`, or with no penalty. Does `penalty` "
            "reach a `Ridge`?",
            lambda features, y, new, penalty: predict_scaled_ridge(features, y, new, 1 / len(y)),
            lambda features, y, new, penalty: predict_scaled_ridge(features, y, new, 0),
        ),
        Mistake(
            "not_scaled",
            "That is ridge on the raw features. Is there a `StandardScaler` before it?",
            lambda features, y, new, penalty: predict_ridge(features, y, new, len(y) * penalty),
            lambda features, y, new, penalty: predict_ridge(features, y, new, penalty),
        ),
        Mistake(
            "new_rows_misscaled",
            "The fit is right, but the new rows are raw, or scaled by their own statistics. Do "
            "they go through the fitted pipeline's `predict`?",
            lambda features, y, new, penalty: predict_ridge(
                standardize_by(features, features), y, new, len(y) * penalty
            ),
            lambda features, y, new, penalty: predict_ridge(
                standardize_by(features, features), y, standardize_by(new, new), len(y) * penalty
            ),
        ),
        Mistake(
            "training_rows",
            "Those are the predictions for the training rows. Is `predict` given `new`?",
            lambda features, y, new, penalty: predict_scaled_ridge(features, y, features, penalty),
        ),
    ],
)


def apply_soft_threshold(c: float, a: float) -> float:
    """Return the lasso's slope: the unpenalized slope `c`, moved toward 0 by at most `a`."""
    return float(np.sign(c) * max(abs(c) - a, 0))


LASSO_SLOPE = Exercise(
    apply_soft_threshold,
    probes=[(-6.0, 2.0), (6.0, 2.0), (-6.0, 8.0), (0.0, 1.0), (2.0, 2.0), (1.5, 0.0)],
    generate=lambda random: (round(random.uniform(-6, 6), 2), round(random.uniform(0, 4), 2)),
    mistakes=[
        Mistake(
            "overshoots",
            "A small slope passes through 0 and changes sign. What stops it at 0?",
            lambda c, a: c - np.sign(c) * a,
            lambda c, a: c - a if c > 0 else c + a,
            lambda c, a: c + a if c < 0 else c - a,
        ),
        Mistake(
            "one_sign",
            "The slope moves the same way whatever its sign. Which way is 0 from −6, and from 6?",
            lambda c, a: max(c - a, 0),
            lambda c, a: min(c + a, 0),
            lambda c, a: c - a,
            lambda c, a: c + a,
            lambda c, a: c - a if abs(c) > a else 0,
            lambda c, a: c + a if abs(c) > a else 0,
        ),
        Mistake(
            "not_shrunk",
            "Small slopes become 0, but the others are unchanged. Do they move by `a` too?",
            lambda c, a: c if abs(c) > a else 0,
            lambda c, a: c if abs(c) >= a else 0,
        ),
        Mistake(
            "half_price",
            "The slope moves by half of `a`. Is `a` halved? The cost has ½J, so the full `a` is "
            "the distance.",
            lambda c, a: apply_soft_threshold(c, a / 2),
        ),
        Mistake(
            "ridge",
            "That is ridge's rule, which divides. The lasso takes away a fixed amount.",
            lambda c, a: c / (1 + a),
        ),
    ],
)

EXERCISES = {
    "library_rmse": LIBRARY_RMSE,
    "library_ridge": LIBRARY_RIDGE,
    "lasso_slope": LASSO_SLOPE,
}
