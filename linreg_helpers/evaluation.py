"""Model evaluation: three metrics, and cross-validation."""

import copy
import math
import warnings
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ._internal.progress import iter_with_progress
from ._internal.resampling import (
    annotate_model_errors,
    forward_fold_warnings,
    validate_resampling_inputs,
)
from ._internal.types import Matrix, Vector
from ._internal.validation import as_2d_array, as_vector_pair, validate_integer
from .datasets import shuffle_indices

LEARNING_CURVE_REPEATS = 30


class Model(Protocol):
    """Any object with scikit-learn's `fit` and `predict` methods."""

    def fit(self, features: Any, target: Any, /) -> object: ...
    def predict(self, features: Any, /) -> ArrayLike: ...


def mse(y: ArrayLike, predicted: ArrayLike) -> float:
    """Mean squared error of (m,) predictions, in the target's units squared.

    Examples
    --------
    >>> mse([10, 20], [11, 27])
    25.0
    """
    y, predicted = as_vector_pair(y, predicted)
    return float(np.mean((predicted - y) ** 2))


def rmse(y: ArrayLike, predicted: ArrayLike) -> float:
    """Root mean squared error: the magnitude of a typical residual, in the target's units.

    Examples
    --------
    >>> rmse([10, 20], [11, 27])
    5.0
    """
    return math.sqrt(mse(y, predicted))


def r2(y: ArrayLike, predicted: ArrayLike) -> float:
    """R²: 1 for perfect predictions, 0 for predicting the mean of y, negative for worse.

    As in scikit-learn, a constant y scores 1 if it is predicted exactly and 0 otherwise, and a
    single row scores NaN.

    Examples
    --------
    >>> r2([10, 20], [11, 13])
    0.0
    """
    y, predicted = as_vector_pair(y, predicted)
    if len(y) < 2:
        return math.nan
    error = mse(y, predicted)
    if np.ptp(y) == 0:
        return 1.0 if error == 0 else 0.0
    return 1 - error / float(y.var())


def cross_validate(
    model: Model, features: ArrayLike, target: ArrayLike, folds: int = 5, seed: int = 0
) -> Vector:
    """Hold out each fold in turn, fit a copy of the model on the rest, and score it.

    The copy never sees its held-out rows, so neither does its scaling. The folds are those of
    scikit-learn's `KFold(folds, shuffle=True, random_state=seed)`.

    Parameters
    ----------
    model : any object with `fit` and `predict`; it is not modified
    features : (m, n) table; it may have text or missing values if `model` handles them
    target : (m,) values
    folds : from 2 to m; m means leave-one-out

    Returns
    -------
    (folds,) array of each fold's MSE

    Examples
    --------
    >>> from linreg_helpers import LinearRegression, load_auto_mpg
    >>> cars = load_auto_mpg()
    >>> cross_validate(LinearRegression(), cars[["weight"]], cars["mpg"], folds=2).round(1)
    array([20.1, 17.9])
    """
    rows, y = validate_resampling_inputs(model, features, target)
    validate_integer(folds, "folds", 2)
    if folds > len(y):
        raise ValueError(f"`folds` is {folds}, but there are only {len(y)} rows. Use fewer folds.")

    fold_indices = np.array_split(shuffle_indices(len(y), seed), folds)
    errors = np.empty(folds)
    for fold in iter_with_progress(folds, unit="fold"):
        held_out = np.zeros(len(y), dtype=bool)
        held_out[fold_indices[fold]] = True
        model_copy = copy.deepcopy(model)
        with annotate_model_errors(rows):
            with warnings.catch_warnings(record=True, action="always") as fit_warnings:
                model_copy.fit(rows[~held_out], y[~held_out])
            forward_fold_warnings(fit_warnings, rows)
            errors[fold] = mse(y[held_out], model_copy.predict(rows[held_out]))
    return errors


def compute_learning_curve(
    model: Model, features: ArrayLike, target: ArrayLike, sizes: Sequence[int]
) -> Matrix:
    """Fit copies of `model` on random training sets of each size, and test on the other rows.

    Returns
    -------
    (2, len(sizes)) array of the median training MSE and the median held-out MSE
    """
    rows, y = validate_resampling_inputs(model, features, target)
    if not all(0 < size < len(y) for size in sizes):
        raise ValueError(
            f"`sizes` must be between 1 and {len(y) - 1}, to leave rows to test on, got {sizes}."
        )
    if not hasattr(model, "named_steps"):  # arrays are faster, and only a pipeline needs the names
        rows = as_2d_array(rows, "features")

    errors = np.empty((LEARNING_CURVE_REPEATS, 2, len(sizes)))
    for seed in iter_with_progress(LEARNING_CURVE_REPEATS, unit="repeat"):
        shuffled = shuffle_indices(len(y), seed)
        for size_index, size in enumerate(sizes):
            train, test = shuffled[:size], shuffled[size:]
            train_rows, test_rows = rows.take(train, axis=0), rows.take(test, axis=0)
            model_copy = copy.deepcopy(model)
            with annotate_model_errors(rows):
                model_copy.fit(train_rows, y[train])
                errors[seed, 0, size_index] = mse(y[train], model_copy.predict(train_rows))
                errors[seed, 1, size_index] = mse(y[test], model_copy.predict(test_rows))
    return np.asarray(np.median(errors, axis=0))
