"""Known mistakes in scaling, fitting and predicting. Each answer takes `(train, y, new)`."""

import numpy as np

from .._internal.types import Matrix, Vector
from ..checker.exercise import Mistake
from ..exact import normal_equation
from ..model import design_matrix
from ..scaling import Standardizer
from .formulas import fit_and_predict, solve_least_squares, standardize_by


def predict_with_own_statistics(train: Matrix, y: Vector, new: Matrix) -> Vector:
    """Predict after standardizing `new` with its own statistics, not those of `train`."""
    return fit_and_predict(standardize_by(train, train), y, standardize_by(new, new))


def predict_without_intercept(train: Matrix, y: Vector, new: Matrix) -> Vector:
    """Fit and predict on standardized features, omitting the column of ones."""
    return standardize_by(new, train) @ solve_least_squares(standardize_by(train, train), y)


def fit_with_scaled_ones(train: Matrix, y: Vector, new: Matrix) -> Vector:
    """Standardize after adding the column of ones, so that the fit raises an exception.

    The ones become zeros, so `normal_equation` raises DependentColumnsError.
    """
    X = design_matrix(train)
    return normal_equation(Standardizer().fit(X).transform(X), y)


OWN_STATISTICS_MISTAKE = Mistake(
    "own_statistics",
    "The new rows are scaled by their own mean and deviation, so a row's prediction depends on "
    "the others. Use those of the training rows.",
    predict_with_own_statistics,
)


LOST_INTERCEPT_MISTAKE = Mistake(
    "lost_intercept",
    "The predictions lack the intercept: each is out by the mean of the training targets. Is the "
    "column of ones missing? Or is it added before scaling, which turns it into zeros?",
    predict_without_intercept,
)


# The two mistakes above are separate because lesson 14's starter code contains them.
PIPELINE_MISTAKES = [
    Mistake(
        "partly_own_statistics",
        "Either the mean or the deviation that scales the new rows is their own. Both must come "
        "from the training rows.",
        lambda train, y, new: fit_and_predict(train, y, new - new.mean(0) + train.mean(0)),
        lambda train, y, new: fit_and_predict(
            standardize_by(train, train), y, (new - train.mean(0)) / new.std(0)
        ),
    ),
    Mistake(
        "statistics_exchanged",
        "The training rows are scaled by the statistics of the new rows, and the new rows by "
        "those of the training rows. The training rows' must serve for both.",
        lambda train, y, new: fit_and_predict(
            standardize_by(train, new), y, standardize_by(new, train)
        ),
    ),
    Mistake(
        "unscaled_rows",
        "θ is fitted to scaled features, but the new rows reach it raw. Are they scaled at all? "
        "If so, are the mean and deviation taken from rows that were already scaled?",
        lambda train, y, new: fit_and_predict(standardize_by(train, train), y, new),
    ),
    Mistake(
        "unscaled_fit",
        "The new rows are scaled once more than θ expects. Is θ fitted to the raw rows, or "
        "converted back to their units? Or are the new rows scaled twice?",
        lambda train, y, new: fit_and_predict(train, y, standardize_by(new, train)),
        lambda train, y, new: fit_and_predict(train, y, standardize_by(new, new)),
    ),
    Mistake(
        "scaled_differently",
        "The new rows are not scaled as the training rows were. Compare the two formulas: each "
        "should subtract the same mean, in parentheses, and then divide by the same deviation.",
        lambda train, y, new: fit_and_predict(standardize_by(train, train), y, new - train.mean(0)),
        lambda train, y, new: fit_and_predict(standardize_by(train, train), y, new / train.std(0)),
        lambda train, y, new: fit_and_predict(
            standardize_by(train, train), y, new - train.mean(0) / train.std(0)
        ),
        lambda train, y, new: fit_and_predict(
            standardize_by(train, train), y, (new - train.mean(0)) / train.var(0)
        ),
        lambda train, y, new: fit_and_predict(
            standardize_by(train, train), y, (new - train.mean(0)) / train.std(0, ddof=1)
        ),
        lambda train, y, new: fit_and_predict(
            standardize_by(train, train), y, (new - train.mean()) / train.std()
        ),
    ),
    Mistake(
        "through_origin",
        "The fit has no intercept, so it is forced through 0 where the features are 0. Is the "
        "column of ones missing?",
        lambda train, y, new: new @ solve_least_squares(train, y),
    ),
    Mistake(
        "intercept_twice",
        "Each prediction has the mean of the training targets in it twice. The column of ones "
        "already brings it in, as θ₀.",
        lambda train, y, new: fit_and_predict(train, y, new) + y.mean(),
    ),
    Mistake(
        "ones_misplaced",
        "The parameters and the columns are out of step. Are the ones the first column in one "
        "matrix, and the last in the other?",
        lambda train, y, new: (
            np.roll(design_matrix(standardize_by(new, train)), -1, axis=1)
            @ solve_least_squares(design_matrix(standardize_by(train, train)), y)
        ),
        lambda train, y, new: (
            design_matrix(standardize_by(new, train))
            @ np.roll(solve_least_squares(design_matrix(standardize_by(train, train)), y), -1)
        ),
    ),
    Mistake(
        "column_count",
        "A product's shapes differ by one column. Do the training rows and the new rows both get "
        "their column of ones?",
        lambda train, y, new: new @ solve_least_squares(design_matrix(train), y),
        raises=True,
    ),
    Mistake(
        "ones_length",
        "An array as long as the training rows is joined to one as long as the new rows. Does "
        "each table get as many ones as it has rows?",
        lambda train, y, new: np.column_stack([np.ones(len(train)), new]),
        raises=True,
    ),
    Mistake(
        "ones_scaled",
        "The fit fails on the first column. Are the ones added before scaling? Their deviation "
        "is 0, so scaling destroys them. Add them afterward.",
        fit_with_scaled_ones,
        lambda train, y, new: normal_equation(
            standardize_by(design_matrix(train), design_matrix(train)), y
        ),
        raises=True,
    ),
    Mistake(
        "training_rows",
        "These are the predictions for the training rows. Predict the new rows that are passed in.",
        lambda train, y, new: fit_and_predict(train, y, train),
    ),
    Mistake(
        "returned_theta",
        "That is θ. Use it to make one prediction for each new row.",
        lambda train, y, new: solve_least_squares(design_matrix(standardize_by(train, train)), y),
    ),
    Mistake(
        "mean_only",
        "Every row gets the mean of the training targets, whatever its features. Do the slopes "
        "reach the prediction?",
        lambda train, y, new: np.full(len(new), y.mean()),
    ),
]


# Every known mistake of a model class that is written from scratch.
MODEL_MISTAKES = [OWN_STATISTICS_MISTAKE, LOST_INTERCEPT_MISTAKE, *PIPELINE_MISTAKES]
