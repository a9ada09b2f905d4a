"""Exercises for lesson 14: six programs that run without an error, but have a bug."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import RandomState

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ...checker.invocation import as_numbers, is_close
from ...model import design_matrix
from ...scaling import Standardizer
from ..course_data import load_auto_mpg_split
from ..formula_mistakes import COST_MISTAKES
from ..formulas import (
    compute_cost,
    compute_gradient,
    fit_and_predict,
    solve_least_squares,
    standardize_by,
)
from ..generators import (
    SMALL_PROBLEM,
    SMALL_TRAIN_AND_NEW,
    generate_problem,
    generate_train_and_new,
)
from ..model_harness import (
    PREDICTION_TOLERANCE,
    compute_remaining_error_ratios,
    fit_new_model,
    has_diverged,
    has_stopped_early,
    matches_any_answer,
    run_model,
)
from ..pipeline_mistakes import (
    LOST_INTERCEPT_MISTAKE,
    OWN_STATISTICS_MISTAKE,
    PIPELINE_MISTAKES,
    predict_with_own_statistics,
    predict_without_intercept,
)

TRAIN_FEATURES, TRAIN_MPG, TEST_FEATURES = load_auto_mpg_split(seed=1)
OFFSET_TOLERANCE = 1e-6  # a smaller difference between predictions is rounding error


def run_predict_function(
    predict: Callable[[Matrix, Vector, Matrix], object], train: Matrix, y: Vector, new: Matrix
) -> object:
    """Call the learner's `predict` function, and return its result.

    Raise Mistake for the two faults that no fixed answer can match: every prediction is NaN, or
    the intercept has an arbitrary wrong value.
    """
    # Computed first, since `predict` may mutate its arguments.
    slope_terms = predict_without_intercept(train, y, new)
    expected_intercept = y.mean()
    returned = predict(train, y, new)
    predicted = as_numbers(returned)
    if predicted is None or predicted.shape != slope_terms.shape:
        return returned
    if np.isnan(predicted).all():
        raise Mistake(
            "ones_scaled",
            "Every prediction is NaN. Are the ones added before scaling? Their deviation is 0, "
            "so scaling them divides 0 by 0. Add them afterward.",
        )
    offsets = predicted - slope_terms
    has_correct_slopes = np.ptp(offsets) < OFFSET_TOLERANCE
    intercept = offsets[0]
    has_intercept = abs(intercept) > OFFSET_TOLERANCE  # the starter has none
    relative_error = abs(intercept / expected_intercept - 1)
    if has_correct_slopes and has_intercept and relative_error > PREDICTION_TOLERANCE:
        raise Mistake(
            "wrong_intercept",
            f"The slopes are right, but the intercept is {intercept:.4g} on data that needs "
            f"{expected_intercept:.4g}. It has to be learned from the `y` that is passed in. Is a "
            "fixed number added? Or is the intercept subtracted, or counted twice?",
        )
    return returned


BUG_1 = Exercise(
    fit_and_predict,
    probes=[SMALL_TRAIN_AND_NEW, (TRAIN_FEATURES, TRAIN_MPG, TEST_FEATURES)],
    generate=generate_train_and_new,
    integers=["train", "y", "new"],
    starter=predict_without_intercept,
    fault="The predictions for the training rows still average 0. Does an intercept reach the "
    "result?",
    use=run_predict_function,
    tolerance=PREDICTION_TOLERANCE,
    mistakes=[
        Mistake(
            "ones_added_to_values",
            "The result is what you get by adding 1 to every feature. The ones need a column of "
            "their own, beside the features.",
            lambda train, y, new: (
                (standardize_by(new, train) + 1)
                @ solve_least_squares(standardize_by(train, train) + 1, y)
            ),
        ),
        Mistake(
            "not_repaired",
            "The intercept is still missing, and now the new rows are scaled by their own mean "
            "and deviation as well.",
            lambda train, y, new: (
                standardize_by(new, new) @ solve_least_squares(standardize_by(train, train), y)
            ),
        ),
        OWN_STATISTICS_MISTAKE,
        *PIPELINE_MISTAKES,
    ],
)

BUG_2 = Exercise(
    fit_and_predict,
    probes=[SMALL_TRAIN_AND_NEW, (TRAIN_FEATURES, TRAIN_MPG, TEST_FEATURES)],
    generate=generate_train_and_new,
    integers=["train", "y", "new"],
    starter=predict_with_own_statistics,
    fault="Shifting all the new rows still changes nothing. Whose mean and deviation scale them?",
    tolerance=PREDICTION_TOLERANCE,
    mistakes=[
        Mistake(
            "pooled_statistics",
            "The new rows are scaled by the statistics of all the rows together, and the "
            "training rows by their own. The training rows' must serve for both.",
            lambda train, y, new: fit_and_predict(
                standardize_by(train, train), y, standardize_by(new, np.vstack([train, new]))
            ),
        ),
        LOST_INTERCEPT_MISTAKE,
        *PIPELINE_MISTAKES,
    ],
)

BUG_3 = Exercise(
    fit_and_predict,
    probes=[SMALL_TRAIN_AND_NEW, (TRAIN_FEATURES, TRAIN_MPG, TEST_FEATURES)],
    generate=generate_train_and_new,
    integers=["train", "y", "new"],
    starter=predict_with_own_statistics,
    fault="A row's prediction still depends on the rows that come with it. Is any `fit` still "
    "reached from `predict`?",
    use=run_model,
    tolerance=PREDICTION_TOLERANCE,
    mistakes=[
        Mistake(
            "scaler_not_fitted",
            "A scaler is asked to transform before it has been fitted. Does `fit` fit it first? "
            "And is that same scaler kept on `self` for `predict`?",
            lambda train, y, new: Standardizer().transform(train),
            raises=True,
        ),
        LOST_INTERCEPT_MISTAKE,
        *PIPELINE_MISTAKES,
    ],
)


def compute_pairwise_errors(X: Matrix, y: Vector, theta: Vector) -> Matrix:
    """Return the m × m squared errors that result from broadcasting `y` as a column."""
    return np.asarray((X @ theta - y.reshape(-1, 1)) ** 2)


BUG_4 = Exercise(
    compute_cost,
    probes=[SMALL_PROBLEM],
    generate=generate_problem,
    integers=["y"],
    starter=lambda X, y, theta: np.mean(compute_pairwise_errors(X, y, theta)),
    fault="Every prediction is still compared with every target. Print both shapes just before "
    "the subtraction. `.T` leaves a vector as it is, and `.ravel()` returns a new array.",
    mistakes=[
        Mistake(
            "table_averaged",
            "Every prediction is still compared with every target, and the table is only "
            "averaged in another way. Print `errors.shape`: it should hold one error per row.",
            lambda X, y, theta: compute_pairwise_errors(X, y, theta).mean(axis=0),
            lambda X, y, theta: compute_pairwise_errors(X, y, theta).mean(axis=1),
            lambda X, y, theta: compute_pairwise_errors(X, y, theta).mean() / len(y),
        ),
        Mistake(
            "slice_of_table",
            "One target is compared with every prediction, or one prediction with every target. "
            "Is a row or a column picked out of a table? Each prediction has its own target.",
            lambda X, y, theta: compute_pairwise_errors(X, y, theta)[0].mean(),
            lambda X, y, theta: compute_pairwise_errors(X, y, theta)[:, 0].mean(),
        ),
        *(mistake for mistake in COST_MISTAKES if mistake.name != "broadcasting"),
    ],
)


def compute_test_cost(X: Matrix, y: Vector, X_new: Matrix, new_y: Vector) -> float:
    """Fit least squares to `X` and `y`, and return its cost on `X_new` and `new_y`."""
    return compute_cost(X_new, new_y, solve_least_squares(X, y))


def generate_train_and_test(random: RandomState) -> tuple[Matrix, Vector, Matrix, Vector]:
    """Return a training X and y, then a test X and y. Some samples have equal row counts."""
    train, y, new = generate_train_and_new(random)
    if random.rand() < 0.2:
        new = train[::-1] + train.std(axis=0).round(2)
    new_y = fit_and_predict(train, y, new) + random.normal(1, 2, len(new))
    return design_matrix(train), y, design_matrix(new), new_y.round(2)


def run_cost_method(
    model_class: Callable[[], Any], X: Matrix, y: Vector, X_new: Matrix, new_y: Vector
) -> object:
    """Fit an instance of `model_class`, and return its `cost` on the test rows.

    As in the lesson, `cost` is first called on the training rows, which exposes a cached result.
    """
    model = fit_new_model(model_class, X, y)
    model.cost(X.copy(), y.copy())
    return model.cost(X_new, new_y)


BUG_5 = Exercise(
    compute_test_cost,
    probes=[
        (
            SMALL_PROBLEM[0],
            SMALL_PROBLEM[1],
            design_matrix([0, 3, 5, 6]),
            np.array([11.0, 6.0, 1.0, 0.0]),
        )
    ],
    generate=generate_train_and_test,
    integers=["y", "new_y"],
    starter=lambda X, y, X_new, new_y: compute_test_cost(X, y, X, y),
    fault="The result is still the cost on the training rows, whatever is passed in.",
    use=run_cost_method,
    mistakes=[
        Mistake(
            "fitted_on_test",
            "That is the cost of a θ fitted to the rows being scored. Does `cost` fit again? It "
            "should use the θ that `fit` stored.",
            lambda X, y, X_new, new_y: compute_test_cost(X_new, new_y, X_new, new_y),
        ),
        Mistake(
            "half_stored",
            "The predictions and the targets differ in length: one has the training rows' "
            "count. Does `cost` still read `self.X` or `self.y`? It needs both of its arguments.",
            lambda X, y, X_new, new_y: np.mean((X_new @ solve_least_squares(X, y) - y) ** 2),
            lambda X, y, X_new, new_y: np.mean((X @ solve_least_squares(X, y) - new_y) ** 2),
            raises=True,
        ),
        Mistake(
            "training_count",
            "The squared errors are divided by the number of training rows. Divide by the number "
            "of rows being scored.",
            lambda X, y, X_new, new_y: compute_test_cost(X, y, X_new, new_y) * len(new_y) / len(y),
        ),
        Mistake(
            "no_mean",
            "That is the sum of the squared errors. The cost is their mean.",
            lambda X, y, X_new, new_y: compute_test_cost(X, y, X_new, new_y) * len(new_y),
        ),
        Mistake(
            "not_squared",
            "The right rows are scored, but this is not their mean squared error. Is each error "
            "squared before the mean is taken, with no root?",
            lambda X, y, X_new, new_y: np.mean(X_new @ solve_least_squares(X, y) - new_y),
            lambda X, y, X_new, new_y: np.mean(X_new @ solve_least_squares(X, y) - new_y) ** 2,
            lambda X, y, X_new, new_y: np.mean(abs(X_new @ solve_least_squares(X, y) - new_y)),
        ),
        Mistake(
            "broadcasting",
            "Every prediction is compared with every target, as in bug 4. Is one of them a column?",
            lambda X, y, X_new, new_y: np.mean(
                compute_pairwise_errors(X_new, new_y, solve_least_squares(X, y))
            ),
        ),
    ],
)

THETA_TOLERANCE = 6e-3  # relative: three significant digits in each entry of θ
MATCH_TOLERANCE = 1e-9  # relative: for recognizing the θ of the starter or of a known mistake
STARTER_ALPHA = 0.1
STARTER_MAX_ITERATIONS = 10_000
X_STANDARDIZED = design_matrix(standardize_by(TRAIN_FEATURES, TRAIN_FEATURES))


def descend_until_cost_plateaus(X: Matrix, y: Vector) -> Vector:
    """Run the starter's descent, which stops once a step lowers the cost by less than 0.01."""
    theta = np.zeros(X.shape[1])
    for _ in range(STARTER_MAX_ITERATIONS):
        previous_cost = compute_cost(X, y, theta)
        theta = theta - STARTER_ALPHA * compute_gradient(X, y, theta)
        if previous_cost - compute_cost(X, y, theta) < 0.01:
            break
    return theta


def generate_rescaled_cars(random: RandomState) -> tuple[Matrix, Vector]:
    """Return the lesson's X and y, with the rows shuffled and y multiplied by a constant.

    The optimum changes but the Hessian does not, so the learner's learning rate remains valid.
    """
    order = random.permutation(len(TRAIN_MPG))
    target_scale = random.uniform(1.1, 3)
    return X_STANDARDIZED[order], TRAIN_MPG[order] * target_scale


def run_fit_function(fit: Callable[[Matrix, Vector], object], X: Matrix, y: Vector) -> object:
    """Call the learner's `fit` function, and return its result.

    Raise Mistake if θ matches a known mistake, stopped early or diverged. Stopping rules vary too
    much to list, so the last two are inferred from the error along the Hessian's eigenvectors.
    """
    probe = (X.copy(), y.copy())  # `fit` may mutate its arguments
    returned = fit(X, y)
    theta = as_numbers(returned)
    expected = solve_least_squares(*probe)
    if theta is None or theta.shape != expected.shape or is_close(theta, expected, THETA_TOLERANCE):
        return returned
    if matches_any_answer(theta, [descend_until_cost_plateaus], probe, MATCH_TOLERANCE):
        return returned
    for mistake in BUG_6.mistakes:  # a loop may make one of these on some inputs only
        if matches_any_answer(theta, mistake.answers, probe, MATCH_TOLERANCE):
            raise Mistake(mistake.name, mistake.message)
    error_ratios = compute_remaining_error_ratios(*probe, theta)
    if has_stopped_early(error_ratios):
        index = np.argmax(np.abs(theta / expected - 1))  # of the largest relative error
        raise Mistake(
            "still_early",
            f"θ has not arrived: `theta[{index}]` is {theta[index]:.4g}, and should be "
            f"{expected[index]:.4g}. What ends the loop? Is its test met too soon, or does it run "
            "out of steps? The cost goes flat long before θ settles.",
        )
    if has_diverged(error_ratios) or not np.isfinite(theta).all():
        raise Mistake(
            "diverged",
            "θ ends far from the bottom. Are the steps too long, or do they go uphill? Check α, "
            "the sign of the step, and that the gradient is a mean over the rows.",
        )
    return returned


BUG_6: Exercise = Exercise(
    solve_least_squares,
    # No small probe: it could be worse conditioned than the data that the learner's loop suits.
    # In the second probe, every entry of the initial gradient is negative.
    probes=[(X_STANDARDIZED, TRAIN_MPG), (X_STANDARDIZED * [1, -1, -1, -1], TRAIN_MPG)],
    generate=generate_rescaled_cars,
    starter=descend_until_cost_plateaus,
    fault="The loop still ends at the same step, before θ has arrived.",
    use=run_fit_function,
    tolerance=THETA_TOLERANCE,
    mistakes=[
        Mistake(
            "never_moved",
            "θ is still all zeros. Does the loop stop before its first step, with a test the "
            "wrong way round or one that a negative number meets? Or is the step not stored?",
            lambda X, y: np.zeros(X.shape[1]),
        ),
        Mistake(
            "one_step",
            "θ is where one step leaves it. Is the stopping test met at once, because it is the "
            "wrong way round, compares a value with itself, or is met by any negative number? "
            "Or is `return` or `break` outside the `if`?",
            lambda X, y: -STARTER_ALPHA * compute_gradient(X, y, np.zeros(X.shape[1])),
        ),
        Mistake(
            "stale_gradient",
            "θ has gone 10,000 steps in the direction of the first one. Is the gradient worked "
            "out afresh for each θ?",
            lambda X, y: (
                -STARTER_MAX_ITERATIONS
                * STARTER_ALPHA
                * compute_gradient(X, y, np.zeros(X.shape[1]))
            ),
        ),
    ],
)

EXERCISES = {
    "bug_1": BUG_1,
    "bug_2": BUG_2,
    "bug_3": BUG_3,
    "bug_4": BUG_4,
    "bug_5": BUG_5,
    "bug_6": BUG_6,
}
