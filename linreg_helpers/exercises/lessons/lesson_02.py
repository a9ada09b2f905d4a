"""Exercises for lesson 2: the hypothesis."""

import numpy as np
from numpy.random import RandomState

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ...model import design_matrix
from ..course_data import HAPPINESS_DATA
from ..generators import SMALL_PROBLEM, generate_problem

PREDICT_BY_HAND = Exercise(
    19.75,
    tolerance=6e-3,
    mistakes=[
        Mistake("wrong_units", "That comes from x = 3,500. Here x is in thousands.", -26204, 26296),
        Mistake(
            "wrong_x",
            "That is the prediction for another weight. Here x is 3.5.",
            43.375,
            42.25,
            23.5,
        ),
        Mistake(
            "lost_intercept", "That is the size of θ₁x alone. Add the intercept.", -26.25, 26.25
        ),
        Mistake("flipped_sign", "That adds 7.5x, but weight takes mpg away.", 72.25),
        Mistake("precedence", "That is (46 − 7.5) × 3.5. Multiply first, then subtract.", 134.75),
    ],
)

SLOPE_PER_POUND = Exercise(
    -0.0075,
    tolerance=6e-3,
    mistakes=[
        Mistake(
            "multiplied", "One pound should matter less than a thousand, not more.", -7500, 7500
        ),
        Mistake("unchanged", "A slope has units, so it changes when they do.", -7.5),
        Mistake("flipped_sign", "The size is right, but weight still lowers mpg.", 0.0075),
        Mistake(
            "misplaced_point", "The point is one place out. Divide by 1,000.", -0.075, -0.00075
        ),
    ],
)


def compute_hypothesis(X: Matrix, theta: Vector) -> Vector:
    return X @ theta


def generate_rows_and_theta(random: RandomState) -> tuple[Matrix, Vector]:
    """Return X and θ. In some samples X has no more rows than columns."""
    X, _, theta = generate_problem(random)
    row_count = random.randint(2, len(X))
    return X[:row_count], theta


HYPOTHESIS = Exercise(
    compute_hypothesis,
    probes=[
        (SMALL_PROBLEM[0], SMALL_PROBLEM[2]),
        (SMALL_PROBLEM[0][2:], SMALL_PROBLEM[2]),  # a single row
    ],
    generate=generate_rows_and_theta,
    mistakes=[
        Mistake(
            "elementwise",
            "The result is a table of the terms, not added up. Is there a `*` where the formula "
            "has a matrix product, `@`, or is a sum missing?",
            lambda X, theta: X * theta,
            lambda X, theta: (X * theta).T,
        ),
        Mistake(
            "lost_intercept",
            "The intercept θ₀ is missing from every prediction. The first column of X holds the "
            "ones that carry it, so every column counts, from column 0.",
            lambda X, theta: X[:, 1:] @ theta[1:],
        ),
        Mistake(
            "intercept_twice",
            "θ₀ is counted twice. Is it added separately? X already has its column of ones, which "
            "brings θ₀ in.",
            lambda X, theta: X @ theta + theta[0],
        ),
        Mistake(
            "column_count",
            "The product's shapes differ by one column. X already has its ones, and θ has an "
            "entry for them. Is a column added, or left out?",
            lambda X, theta: np.insert(X, 0, 1, axis=1) @ theta,
            lambda X, theta: X[:, 1:] @ theta,
            raises=True,
        ),
        Mistake(
            "shifted_columns",
            "The parameters and the columns are out of step: θⱼ must multiply column j, and "
            "column 0 is the ones.",
            lambda X, theta: theta[0] + X[:, :-1] @ theta[1:],
            lambda X, theta: X[:, 1:] @ theta[:-1] + theta[-1],
            lambda X, theta: theta[0] + theta[1] * X[:, 0],
        ),
        Mistake(
            "first_feature_only",
            "Only θ₀ and θ₁ reach the result. X may have any number of columns: use them all.",
            lambda X, theta: X[:, :2] @ theta[:2],
            lambda X, theta: theta[0] + theta[1] * X,
        ),
        Mistake(
            "last_column_skipped",
            "The last column of X is left out. With n features there are n + 1 columns.",
            lambda X, theta: X[:, :-1] @ theta[:-1],
        ),
        Mistake(
            "sigmoid",
            "The result is squeezed between 0 and 1, as in logistic regression. Here the sum "
            "itself is the prediction.",
            lambda X, theta: 1 / (1 + np.exp(-X @ theta)),
        ),
        Mistake(
            "missing_axis",
            "The result is all the predictions added into one number. Each row needs a sum of "
            "its own. Does a `sum` lack its axis, or does one total serve every row?",
            lambda X, theta: np.sum(X * theta),
        ),
        Mistake(
            "wrong_axis",
            "This adds down the columns, giving a number per parameter. A prediction adds along "
            "a row.",
            lambda X, theta: np.sum(X * theta, axis=0),
        ),
        Mistake(
            "averaged",
            "Each prediction is too small, by the number of rows or of columns. Is there a mean "
            "or a division? It should be the plain sum of its terms.",
            factors=["1/(n + 1)", "1/m"],
        ),
        Mistake(
            "product_order",
            "The product's shapes do not fit. X is (m, n + 1) and θ is (n + 1,): the side of "
            "length n + 1 has to be the one that meets θ. Are the two in the right order, and is "
            "neither transposed?",
            lambda X, theta: theta @ X,
            raises=True,
        ),
        Mistake(
            "early_return",
            "Only the first row, or the first term, counts. Is just that one picked out? Or, if "
            "there is a loop, is `return` inside it?",
            lambda X, theta: X[0] @ theta,
            lambda X, theta: X[:1] @ theta,
            lambda X, theta: X @ theta * np.eye(len(X))[0],
            lambda X, theta: X[:, 0] * theta[0],
        ),
        Mistake(
            "overwritten",
            "Only the last row, or the last term, counts. If there is a loop, does each pass "
            "replace what the one before it stored?",
            lambda X, theta: X[:, -1] * theta[-1],
            lambda X, theta: X[-1] @ theta,
        ),
        Mistake(
            "total_not_reset",
            "Each prediction includes all the earlier ones. Does the total go back to 0 for each "
            "row?",
            lambda X, theta: np.cumsum(X @ theta),
        ),
        Mistake(
            "skipped_row",
            "The first or the last row gets no prediction. If there is a loop or a slice, does it "
            "cover rows 0 to m − 1?",
            lambda X, theta: X[1:] @ theta,
            lambda X, theta: X[:-1] @ theta,
            lambda X, theta: np.append(0, X[1:] @ theta),
            lambda X, theta: np.append(X[:-1] @ theta, 0),
        ),
    ],
)


def predict_scores(features: Matrix, theta: Vector) -> Vector:
    return design_matrix(features) @ theta


def generate_features_and_theta(random: RandomState) -> tuple[Matrix, Vector]:
    """Return features without the column of ones, and a θ that includes the intercept."""
    X, theta = generate_rows_and_theta(random)
    return X[:, 1:], theta


PREDICT_SCORES = Exercise(
    predict_scores,
    probes=[
        (np.array([[1.0, 0.5], [2.0, 1.0], [0.5, 0.0], [0.0, 1.0]]), np.array([3.0, 1.5, 2.0])),
        (HAPPINESS_DATA[0], np.array([3.0, 1.4, 1.6])),
        (np.array([[2.0, -0.5]]), np.array([3.0, 1.5, 2.0])),  # a single row
    ],
    generate=generate_features_and_theta,
    integers=["features"],
    mistakes=[
        Mistake(
            "no_ones",
            "The product's shapes differ by one column. `features` has n columns and θ has n + 1 "
            "entries. Are the ones added, and is the new table the one that meets θ?",
            lambda features, theta: features @ theta,
            raises=True,
        ),
        Mistake(
            "lost_intercept",
            "The intercept θ₀ is missing from every prediction. Is there a first column for it, "
            "and does that hold ones, not zeros?",
            lambda features, theta: features @ theta[1:],
        ),
        Mistake(
            "ones_last",
            "The last parameter acts as the intercept, and the others are one column out of step. "
            "Do the ones come first?",
            lambda features, theta: features @ theta[:-1] + theta[-1],
        ),
        Mistake(
            "intercept_twice",
            "θ₀ is counted twice. Is it added by hand as well as through the ones?",
            lambda features, theta: predict_scores(features, theta) + theta[0],
        ),
        Mistake(
            "elementwise",
            "The result is a table of the terms, not added up. Is there a `*` where `@` belongs?",
            lambda features, theta: design_matrix(features) * theta,
        ),
        Mistake(
            "missing_axis",
            "The result is all the predictions added into one number. Does a `sum` lack its axis?",
            lambda features, theta: predict_scores(features, theta).sum(),
        ),
        Mistake(
            "first_feature_only",
            "Only the first feature reaches the result. Are all n columns used?",
            lambda features, theta: theta[0] + theta[1] * features[:, 0],
        ),
    ],
)

EXERCISES = {
    "predict_by_hand": PREDICT_BY_HAND,
    "slope_per_pound": SLOPE_PER_POUND,
    "hypothesis": HYPOTHESIS,
    "predict_scores": PREDICT_SCORES,
}
