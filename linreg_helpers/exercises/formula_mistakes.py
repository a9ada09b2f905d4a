"""Known mistakes in the cost and the gradient, which several lessons share."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from .._internal.types import Formula, Matrix, Vector
from ..checker.exercise import Mistake
from .formulas import compute_cost, compute_gradient

BROADCASTING_MESSAGE = (
    "Every prediction is compared with every target, not only with its own. Is one array a "
    "column, of shape (m, 1)? Or, if there is a loop, is an index `[i]` missing?"
)
ZERO_ITERATIONS_CAUTION = "with `iterations=0`, it does not return the `theta` that it was given."


def build_averaging_mistakes(subject: str) -> list[Mistake]:
    """Return the mistakes in the divisor of a mean over the rows.

    `subject` begins each message, as in "The cost".
    """
    return [
        Mistake(
            "no_mean",
            f"{subject} is too large, in proportion to the number of rows. Is there a sum where "
            "the formula has a mean?",
            factors=["m", "m/2"],
        ),
        Mistake(
            "precedence",
            f"{subject} is too large, as if multiplied by m where the formula divides. Are "
            "parentheses missing? Python reads `1/2*m` as `(1/2)*m`.",
            factors=["m²", "m²/2", "m²/4"],
        ),
        Mistake(
            "divided_twice",
            f"{subject} is too small, as if divided by m twice. Is there a `/ m` as well as a "
            "mean?",
            factors=["1/m", "1/(2m)"],
        ),
        Mistake(
            "wrong_count",
            f"{subject} comes out as if divided by the wrong count. m is the number of rows, "
            "`len(y)`: not the number of columns or entries, and not one more or fewer.",
            factors=["m/(m − 1)", "m/(m + 1)", "m/(n + 1)", "m/n", "1/(n + 1)"],
        ),
    ]


def build_residual_mistakes(formula: Formula) -> list[Mistake]:
    """Return the mistakes in computing or summing residuals, applied to `formula`.

    `formula` is the cost or the gradient. None of these mistakes changes its result's shape.
    """
    return [
        Mistake(
            "wrong_count",
            "The sum comes out as if divided by the number of columns. Is m the number of rows?",
            lambda X, y, theta: formula(X, y, theta) * len(y) / len(theta),
        ),
        Mistake(
            "added_target",
            "The result is as if the target were added to the prediction. Is each residual their "
            "difference?",
            lambda X, y, theta: formula(X, -y, theta),
        ),
        Mistake(
            "missing_target",
            "The predictions stand where the residuals belong. Is y subtracted?",
            lambda X, y, theta: formula(X, 0 * y, theta),
        ),
        Mistake(
            "missing_prediction",
            "The result is as if every prediction were 0. Do the predictions come from the "
            "`theta` that is passed in, and do they reach the residuals?",
            lambda X, y, theta: formula(X, y, 0 * theta),
        ),
        Mistake(
            "skipped_row",
            "The first or the last row is left out. If there is a loop or a slice, does it cover "
            "rows 0 to m − 1?",
            lambda X, y, theta: formula(X[1:], y[1:], theta) * (len(y) - 1) / len(y),
            lambda X, y, theta: formula(X[:-1], y[:-1], theta) * (len(y) - 1) / len(y),
            lambda X, y, theta: formula(X[1:], y[1:], theta),
            lambda X, y, theta: formula(X[:-1], y[:-1], theta),
        ),
        Mistake(
            "early_return",
            "Only the first row counts. Is just that one picked out? Or, if there is a loop over "
            "the rows, is `return` inside it?",
            lambda X, y, theta: formula(X[:1], y[:1], theta) / len(y),
            lambda X, y, theta: formula(X[:1], y[:1], theta),
        ),
        Mistake(
            "overwritten",
            "Only the last row counts. If there is a loop over the rows, does each pass use its "
            "own row, and add to the total and not replace it?",
            lambda X, y, theta: formula(X[-1:], y[-1:], theta) / len(y),
            lambda X, y, theta: formula(X[-1:], y[-1:], theta),
        ),
        Mistake(
            "too_few_rows",
            "Only the first few rows count, as many as X has columns. Does a range or a slice "
            "use the number of parameters where it needs the number of rows?",
            lambda X, y, theta: formula(X[: len(theta)], y[: len(theta)], theta),
        ),
        Mistake(
            "divided_in_loop",
            "The earlier a row comes, the less it counts. If there is a loop, is the total "
            "divided by m on every pass? Divide once, after it.",
            lambda X, y, theta: sum(
                formula(X[[i]], y[[i]], theta) / len(y) ** (len(y) - i) for i in range(len(y))
            ),
        ),
        Mistake(
            "first_feature_only",
            "Only θ₀ and θ₁ reach the predictions. X may have any number of columns: use them all.",
            lambda X, y, theta: formula(X, y, np.append(theta[:2], 0 * theta[2:])),
        ),
        Mistake(
            "lost_intercept",
            "θ₀ is missing from the predictions. The first column of X holds the ones that carry "
            "it, so every column counts, from column 0.",
            lambda X, y, theta: formula(X, y, np.append(0, theta[1:])),
        ),
        Mistake(
            "intercept_twice",
            "θ₀ is counted twice in each prediction. X already has its column of ones.",
            lambda X, y, theta: formula(X, y - theta[0], theta),
        ),
        Mistake(
            "last_column_skipped",
            "The predictions leave out the last column. With n features there are n + 1 columns.",
            lambda X, y, theta: formula(X, y, np.append(theta[:-1], 0)),
        ),
        Mistake(
            "shifted_columns",
            "The parameters and the columns are out of step in the predictions: θⱼ must multiply "
            "column j, and column 0 is the ones.",
            lambda X, y, theta: formula(X, y - theta[0] - theta[1] * X[:, 0], 0 * theta),
            lambda X, y, theta: formula(X, y - theta[0] - X[:, :-1] @ theta[1:], 0 * theta),
        ),
        Mistake(
            "missing_axis",
            "Every row gets the same prediction, the sum of them all. Does a `sum` lack its axis?",
            lambda X, y, theta: formula(X, y - np.sum(X * theta), 0 * theta),
        ),
        Mistake(
            "total_not_reset",
            "Each prediction includes all the earlier ones. Does its total go back to 0 for each "
            "row?",
            lambda X, y, theta: formula(X, y - np.cumsum(X @ theta), 0 * theta),
        ),
    ]


# Mistakes in computing the predictions that raise a shape error.
SHAPE_MISTAKES = [
    Mistake(
        "elementwise",
        "A table the size of X meets a vector of m numbers, entry by entry, and they do not fit. "
        "Is there a `*` where the formula has a matrix product, `@`? Or is X used whole where "
        "one column, or the predictions, belong?",
        lambda X, y, theta: X * theta - y,
        lambda X, y, theta: y - X * theta,
        raises=True,
    ),
    Mistake(
        "product_order",
        "A product's shapes do not fit. X is (m, n + 1): θ must meet its side of length n + 1, "
        "and anything with an entry per row its side of length m. Are the factors in the right "
        "order? Is a transpose missing, or one too many?",
        lambda X, y, theta: theta @ X,
        raises=True,
    ),
]


COST_MISTAKES = [
    Mistake(
        "half_convention",
        "This is half of J, as with the 1/(2m) that some courses use. Ours is the plain mean.",
        factors=["1/2"],
    ),
    *build_residual_mistakes(compute_cost),
    *build_averaging_mistakes("The cost"),
    *SHAPE_MISTAKES,
    Mistake(
        "absolute_error",
        "This uses the size of each residual, where the cost uses its square. Is there an "
        "`abs` with no square, or a root that undoes the square?",
        lambda X, y, theta: np.mean(abs(X @ theta - y)),
    ),
    Mistake(
        "root_error",
        "The result has a square root in it, and the cost stays squared. Is there a `sqrt`, "
        "or a `norm` that is not squared?",
        lambda X, y, theta: np.sqrt(compute_cost(X, y, theta)),
        lambda X, y, theta: np.sqrt(compute_cost(X, y, theta) / 2),
        lambda X, y, theta: np.linalg.norm(X @ theta - y) / len(y),
        lambda X, y, theta: np.linalg.norm(X @ theta - y),
    ),
    Mistake(
        "square_of_mean",
        "The residuals are added first and squared afterward, so misses above and below "
        "cancel. Is the square outside the parentheses of the sum or the mean?",
        lambda X, y, theta: np.mean(X @ theta - y) ** 2,
        lambda X, y, theta: np.sum(X @ theta - y) ** 2 / len(y),
    ),
    Mistake(
        "not_squared",
        "Misses above and below cancel in this result. Is each residual squared, with `** 2`, "
        "before the mean is taken?",
        lambda X, y, theta: np.mean(X @ theta - y),
        lambda X, y, theta: np.mean(y - X @ theta),
        lambda X, y, theta: np.mean((X @ theta - y) * 2),
        lambda X, y, theta: abs(np.mean(X @ theta - y)),
    ),
    Mistake(
        "squared_separately",
        "The result comes from the square of the prediction or of the target. Is their difference "
        "in parentheses before it is squared?",
        lambda X, y, theta: np.mean((X @ theta) ** 2 - y**2),
        lambda X, y, theta: np.mean(X @ theta - y**2),
        lambda X, y, theta: np.mean(y - (X @ theta) ** 2),
    ),
    Mistake(
        "squared_twice",
        "The result holds a fourth power of the residuals. Is something squared twice?",
        lambda X, y, theta: np.mean((X @ theta - y) ** 4),
        lambda X, y, theta: np.sum((X @ theta - y) ** 2) ** 2 / len(y),
    ),
    Mistake(
        "not_summed",
        "This gives a number for each row. The cost is one number: the mean of the squares.",
        lambda X, y, theta: (X @ theta - y) ** 2,
        lambda X, y, theta: (X @ theta - y) ** 2 / len(y),
        lambda X, y, theta: (X @ theta - y) ** 2 / (2 * len(y)),
    ),
    Mistake(
        "variance",
        "This is the spread of the residuals around their own mean. A line that is too high "
        "everywhere would go unpunished. Square the residuals as they are.",
        lambda X, y, theta: np.var(X @ theta - y),
        lambda X, y, theta: np.std(X @ theta - y),
    ),
    Mistake(
        "median",
        "This is the middle one of the squares, their median. The cost is their mean.",
        lambda X, y, theta: np.median((X @ theta - y) ** 2),
    ),
    Mistake(
        "broadcasting",
        BROADCASTING_MESSAGE,
        lambda X, y, theta: np.mean((X @ theta - y[:, None]) ** 2),
        lambda X, y, theta: np.sum((X @ theta - y[:, None]) ** 2) / len(y),
        lambda X, y, theta: np.mean((X @ theta - y[:, None]) ** 2, axis=0),
        lambda X, y, theta: np.mean((X @ theta - y[:, None]) ** 2, axis=1),
    ),
    Mistake(
        "elementwise",
        "Each term θⱼxⱼ is compared with the target on its own. A prediction is the sum of a "
        "row's terms. Is there a `*` where `@` belongs?",
        lambda X, y, theta: np.mean((X * theta - y[:, None]) ** 2),
        lambda X, y, theta: np.sum((X * theta - y[:, None]) ** 2) / len(y),
        lambda X, y, theta: np.mean((X * theta - y[:, None]) ** 2, axis=0),
    ),
]


def compute_gradient_from_residuals(X: Matrix, residuals: Vector) -> Vector:
    """Return the gradient formula's value for the given, possibly incorrect, `residuals`."""
    return 2 / len(X) * (X.T @ residuals)


# Each result broadcasts against θ, so lesson 5 can use it in a descent step.
GRADIENT_MISTAKES = [
    *build_residual_mistakes(compute_gradient),
    Mistake(
        "missing_feature",
        "Every parameter gets the derivative that belongs to θ₀. Is each residual multiplied by "
        "xⱼ, from column j, before the sum?",
        lambda X, y, theta: np.full(len(theta), compute_gradient(X, y, theta)[0]),
    ),
    Mistake(
        "same_feature",
        "Every parameter gets the same derivative, that of one feature. Does derivative j use "
        "column j of X, and is it kept in a place of its own?",
        lambda X, y, theta: np.full(len(theta), compute_gradient(X, y, theta)[1]),
        lambda X, y, theta: np.full(len(theta), compute_gradient(X, y, theta)[-1]),
    ),
    Mistake(
        "times_theta",
        "Each derivative has a factor θⱼ in it. Is there a θ where a column of X belongs? The "
        "chain rule gives the number that multiplies θⱼ in the residual, not θⱼ itself.",
        lambda X, y, theta: 2 * np.mean(X @ theta - y) * theta,
        lambda X, y, theta: compute_gradient(X, y, theta) * theta,
    ),
    Mistake(
        "summed_separately",
        "The residuals and the feature are each summed, then multiplied. Multiply row by row "
        "first, then sum.",
        lambda X, y, theta: 2 * np.mean(X @ theta - y) * X.mean(axis=0),
        lambda X, y, theta: 2 * np.mean(X @ theta - y) * X.sum(axis=0),
    ),
    Mistake(
        "missing_axis",
        "All the derivatives are merged into one number. Is there a `sum` or a `mean` over "
        "everything, where only the rows should be added? A matrix product has already added "
        "those.",
        lambda X, y, theta: np.sum(compute_gradient(X, y, theta)),
        lambda X, y, theta: np.sum(compute_gradient(X, y, theta)) / 2,
        lambda X, y, theta: np.mean(compute_gradient(X, y, theta)),
        lambda X, y, theta: np.mean(compute_gradient(X, y, theta)) * len(y),
    ),
    Mistake(
        "squared_residuals",
        "The residuals are still squared. Differentiating r² gives 2r, so the square is gone.",
        lambda X, y, theta: compute_gradient_from_residuals(X, (X @ theta - y) ** 2),
    ),
    Mistake(
        "absolute_error",
        "The residuals lose their signs or their sizes, and the derivatives need both. Is there an "
        "`abs` or a `sign`?",
        lambda X, y, theta: compute_gradient_from_residuals(X, abs(X @ theta - y)),
        lambda X, y, theta: compute_gradient_from_residuals(X, np.sign(X @ theta - y)),
    ),
    Mistake(
        "total_not_reset",
        "Each derivative includes all the earlier ones. Does the total go back to 0 for each j?",
        lambda X, y, theta: np.cumsum(compute_gradient(X, y, theta)),
    ),
    Mistake(
        "constant_on_one_term",
        "The constant in front reaches the predictions, but not the targets. Is the whole "
        "difference in parentheses?",
        lambda X, y, theta: X.T @ (2 / len(y) * X @ theta - y),
        lambda X, y, theta: X.T @ (X @ theta / len(y) - y),
        lambda X, y, theta: compute_gradient_from_residuals(X, X @ theta - y / 2),
    ),
    Mistake(
        "broadcasting",
        BROADCASTING_MESSAGE,
        lambda X, y, theta: compute_gradient_from_residuals(
            X, np.sum(X @ theta - y[:, None], axis=0)
        ),
        lambda X, y, theta: compute_gradient_from_residuals(
            X, np.sum(X @ theta - y[:, None], axis=1)
        ),
    ),
    Mistake(
        "unit_length",
        "The gradient points the right way, but is scaled to length 1. Its length matters too.",
        lambda X, y, theta: (
            compute_gradient(X, y, theta) / np.linalg.norm(compute_gradient(X, y, theta))
        ),
    ),
]


def wrap_mistake_answers(
    mistakes: Iterable[Mistake], wrap_answer: Callable[[Any], Callable[..., Any]]
) -> list[Mistake]:
    """Copy `mistakes` for another exercise, wrapping each answer with `wrap_answer`."""
    return [
        Mistake(
            mistake.name,
            mistake.message,
            *map(wrap_answer, mistake.answers),
            factors=mistake.factors,
            raises=mistake.raises,
        )
        for mistake in mistakes
    ]
