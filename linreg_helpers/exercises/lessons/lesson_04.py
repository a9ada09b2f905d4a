"""Exercises for lesson 4: the gradient."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import RandomState

from ..._internal.types import Formula, Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ...checker.invocation import as_numbers, is_close
from ...model import design_matrix
from ..course_data import HAPPINESS_DATA
from ..formula_mistakes import (
    BROADCASTING_MESSAGE,
    GRADIENT_MISTAKES,
    SHAPE_MISTAKES,
    build_averaging_mistakes,
    wrap_mistake_answers,
)
from ..formulas import compute_cost, compute_gradient
from ..generators import SMALL_PROBLEM, generate_problem, generate_tall_or_wide_problem

GRADIENT_BY_HAND = Exercise(
    [-4 / 3, 10 / 3],
    tolerance=6e-3,
    mistakes=[
        Mistake(
            "flipped_sign",
            "Both signs are the wrong way round. The gradient points uphill: use the residuals "
            "as they are given.",
            [4 / 3, -10 / 3],
        ),
        Mistake("half_convention", "That is half. The factor in front is 2/m.", [-2 / 3, 5 / 3]),
        Mistake(
            "no_mean",
            "Those are the two sums, or twice them. Multiply each sum by 2/m, where m is the "
            "number of cars.",
            [-2, 5],
            [-4, 10],
        ),
        Mistake(
            "missing_feature",
            "The first entry is right. For θ₁, multiply each residual by its x before you add.",
            [-4 / 3, -4 / 3],
        ),
        Mistake(
            "lost_minus",
            "The first entry is right. In the second, check the light car: its residual and "
            "its x are both negative, so what is the sign of their product?",
            [-4 / 3, 2 / 3],
        ),
        Mistake(
            "middle_car",
            "The first entry is right. In the second, check the middle car: its x is 0.",
            [-4 / 3, 4 / 3],
        ),
        Mistake(
            "wrong_x",
            "The first entry is right. The second comes from other values of x. The cars have "
            "x = −1, 0 and 1.",
            [-4 / 3, -2 / 3],
            [-4 / 3, -10 / 3],
            [-4 / 3, 2],
        ),
        Mistake(
            "squared_residuals",
            "That comes from the squares of the residuals. The gradient uses them unsquared.",
            [44 / 3, 10 / 3],
        ),
        Mistake(
            "old_line", "That is the gradient at (20, −6). Use the new residuals.", [-16 / 3, 6]
        ),
    ],
)


GRADIENT = Exercise(
    compute_gradient,
    probes=[SMALL_PROBLEM],
    integers=["y"],
    generate=generate_tall_or_wide_problem,
    mistakes=[
        Mistake(
            "half_convention",
            "This is half of the gradient. Is the 2 missing? Differentiating a square brings one "
            "down, which only a cost with 1/(2m) in front cancels. Ours has 1/m.",
            factors=["1/2"],
        ),
        Mistake(
            "flipped_sign",
            "This points downhill, and the gradient points uphill. Is each residual prediction "
            "minus target? Is there a minus sign in front?",
            factors=["−1"],
        ),
        *GRADIENT_MISTAKES,
        *build_averaging_mistakes("The gradient"),
        *SHAPE_MISTAKES,
        Mistake(
            "lost_intercept",
            "The derivative for θ₀ is 0, or is missing. Does the column of ones get one too?",
            lambda X, y, theta: compute_gradient(X, y, theta)[1:],
            lambda X, y, theta: compute_gradient(X[:, 1:], y, theta[1:]),
            lambda X, y, theta: np.append(0, compute_gradient(X, y, theta)[1:]),
        ),
        Mistake(
            "last_column_skipped",
            "The last derivative is 0, or is missing. With n features there are n + 1 columns.",
            lambda X, y, theta: compute_gradient(X, y, theta)[:-1],
            lambda X, y, theta: np.append(compute_gradient(X, y, theta)[:-1], 0),
        ),
        Mistake(
            "two_slopes_only",
            "Every derivative after the first two comes out as 0. X may have any number of "
            "columns.",
            lambda X, y, theta: np.append(compute_gradient(X, y, theta)[:2], 0 * theta[2:]),
        ),
        Mistake(
            "early_return",
            "Only θ₀ gets its derivative. If there is a loop, is `return` inside it?",
            lambda X, y, theta: compute_gradient(X, y, theta)[:1],
            lambda X, y, theta: np.append(compute_gradient(X, y, theta)[0], 0 * theta[1:]),
        ),
        Mistake(
            "overwritten",
            "Only the last parameter gets its derivative, and the others are 0. If there is a loop "
            "over the columns, is each derivative stored inside it, and kept?",
            lambda X, y, theta: np.append(0 * theta[1:], compute_gradient(X, y, theta)[-1]),
        ),
        Mistake(
            "missing_feature",
            "The result is one number, made from the residuals alone, like the derivative for θ₀. "
            "Are they multiplied by each column of X? Or, if there is a loop, is `return` inside "
            "it?",
            lambda X, y, theta: 2 * np.mean(X @ theta - y),
            lambda X, y, theta: np.mean(X @ theta - y),
        ),
        Mistake(
            "one_slope_only",
            "The result is the derivative for one feature alone. Does every column get a turn, and "
            "is each derivative kept in a place of its own?",
            lambda X, y, theta: compute_gradient(X, y, theta)[1],
            lambda X, y, theta: compute_gradient(X, y, theta)[-1],
        ),
        Mistake(
            "missing_feature",
            "This gives a number per row, made from its residual alone. Each derivative needs the "
            "residuals multiplied by a column of X, and added up.",
            lambda X, y, theta: 2 / len(y) * (X @ theta - y),
            lambda X, y, theta: 2 * (X @ theta - y),
            lambda X, y, theta: X @ theta - y,
        ),
        Mistake(
            "two_slopes_only",
            "This gives two derivatives however wide X is. Each column needs one.",
            lambda X, y, theta: compute_gradient(X, y, theta)[:2],
            lambda X, y, theta: compute_gradient(X[:, :2], y, theta[:2]),
        ),
        Mistake(
            "wrong_axis",
            "This adds along each row, giving a number per row. A derivative adds down a column.",
            lambda X, y, theta: 2 / len(y) * X.sum(axis=1) * (X @ theta - y),
            lambda X, y, theta: 2 * X.mean(axis=1) * (X @ theta - y),
        ),
        Mistake(
            "elementwise",
            "The result is a table of residual times feature, with nothing added up. Is there a "
            "`*` where the formula has a matrix product, `@`?",
            lambda X, y, theta: 2 / len(y) * X.T * (X @ theta - y),
            lambda X, y, theta: 1 / len(y) * X.T * (X @ theta - y),
            lambda X, y, theta: 2 / len(y) * X * (X @ theta - y)[:, None],
        ),
        Mistake(
            "broadcasting",
            BROADCASTING_MESSAGE,
            lambda X, y, theta: compute_gradient(X, y[:, None], theta),
            lambda X, y, theta: compute_gradient(X, y, theta[:, None]),
        ),
        Mistake(
            "missing_parentheses",
            "A vector with an entry per parameter meets one with an entry per row. Is y subtracted "
            "from the predictions first, in parentheses? Does each derivative use a column of X, "
            "`X[:, j]`, and not a row?",
            lambda X, y, theta: X.T @ X @ theta - y,
            lambda X, y, theta: (X @ theta - y) * X[0],
            raises=True,
        ),
        Mistake(
            "returned_cost",
            "This is the cost. Return its derivatives, one for each parameter.",
            compute_cost,
        ),
        Mistake(
            "returned_theta",
            "This is θ with a multiple of the gradient taken off. Return the gradient alone.",
            lambda X, y, theta: theta - compute_gradient(X, y, theta),
            lambda X, y, theta: theta - 0.1 * compute_gradient(X, y, theta),
            lambda X, y, theta: theta - 0.01 * compute_gradient(X, y, theta),
            lambda X, y, theta: theta - 0.001 * compute_gradient(X, y, theta),
        ),
    ],
)

type Objective = Callable[[Vector], float]
DEFAULT_EPS = 1e-4  # as in the exercise's stub


def estimate_gradient(f: Objective, theta: Vector, eps: float = DEFAULT_EPS) -> Vector:
    """Estimate the gradient of `f` at `theta` by central differences."""
    offsets = eps * np.eye(len(theta))
    return np.array([(f(theta + offset) - f(theta - offset)) / (2 * eps) for offset in offsets])


def evaluate_perturbed(f: Objective, theta: Vector, eps: float = DEFAULT_EPS) -> Vector:
    """Return a vector whose entry j is `f` evaluated with `eps` added to `theta[j]`."""
    offsets = eps * np.eye(len(theta))
    return np.array([f(theta + offset) for offset in offsets])


def estimate_gradient_without_restoring(f: Objective, theta: Vector) -> Vector:
    """Take central differences in place, leaving each `theta[j]` perturbed afterward."""
    derivatives = np.zeros(len(theta))
    for j in range(len(theta)):
        theta[j] += DEFAULT_EPS
        upper_value = f(theta)
        theta[j] -= 2 * DEFAULT_EPS
        derivatives[j] = (upper_value - f(theta)) / (2 * DEFAULT_EPS)
    return derivatives


# The feedback shows the docstrings of these two objectives to the learner.
def evaluate_cubic(theta: Vector) -> float:
    """sum(theta**3) + theta[0] * theta[-1]"""
    theta = np.asarray(theta)
    return float(np.sum(theta**3) + theta[0] * theta[-1])


def evaluate_sine_quadratic(theta: Vector) -> float:
    """sum(sin(theta)) - (theta[0] + sum(theta))**2"""
    theta = np.asarray(theta)
    return float(np.sum(np.sin(theta)) - (theta[0] + np.sum(theta)) ** 2)


def generate_function_and_point(random: RandomState) -> tuple[Objective, Vector]:
    """Return an objective and a θ of 2 to 5 entries. In some samples one entry is 0."""
    size = random.randint(2, 6)
    theta = (random.uniform(0.5, 3, size) * random.choice([-1, 1], size)).round(2)
    if random.rand() < 0.3:
        theta[random.randint(size)] = 0
    objective = evaluate_cubic if random.rand() < 0.5 else evaluate_sine_quadratic
    return objective, theta


def run_with_varied_eps(answer: Callable[..., Any], f: Objective, theta: Vector) -> Any:
    """Return `answer(f, theta)`.

    Raise Mistake if `answer` has the wrong parameters, or is correct only for the default `eps`.
    """
    signature = inspect.signature(answer)
    try:
        bound_arguments = signature.bind(f, theta).arguments
    except TypeError:
        bound_arguments = None
    if bound_arguments is None or bound_arguments.get("theta") is f:
        message = "Keep the arguments as they were given: `(f, theta, eps=1e-4)`."
        raise Mistake("wrong_arguments", message)

    original_theta = theta.copy()  # `answer` may mutate `theta`
    expected = estimate_gradient(f, theta)
    derivatives = answer(f, theta)
    if "eps" in signature.parameters and is_close(as_numbers(derivatives), expected, 0.01):
        small_eps_result = as_numbers(answer(f, original_theta.copy(), eps=1e-5))
        large_eps_result = as_numbers(answer(f, original_theta.copy(), eps=0.5))
        ignores_eps = np.array_equal(np.asarray(large_eps_result), derivatives)
        if ignores_eps or not is_close(small_eps_result, expected, 0.01):
            raise Mistake(
                "fixed_nudge",
                "The derivatives are right for the default `eps`, but do not follow another one. "
                "Do the nudge and the distance that you divide by both come from `eps`?",
            )
    return derivatives


NUMERICAL_GRADIENT = Exercise(
    estimate_gradient,
    probes=[(evaluate_cubic, np.array([1.0, 2.0]))],
    generate=generate_function_and_point,
    use=run_with_varied_eps,
    tolerance=1e-4,
    tolerated=[
        Mistake(
            "one_sided",
            "These are the derivatives that you get by nudging to one side only. They are close "
            "enough, but nudging to both sides is far more accurate.",
            lambda f, theta: (evaluate_perturbed(f, theta) - f(theta)) / DEFAULT_EPS,
            lambda f, theta: (f(theta) - evaluate_perturbed(f, theta, -DEFAULT_EPS)) / DEFAULT_EPS,
        )
    ],
    mistakes=[
        Mistake(
            "wrong_distance",
            "The derivatives are twice too large. Do you divide by 2ε, the distance from θ − ε to "
            "θ + ε?",
            factors=["2"],
        ),
        Mistake(
            "one_sided",
            "The derivatives are half their size. Are the two points 2ε apart, one above θ and one "
            "below? If you change an array in place, taking ε off again only gets back to θ.",
            lambda f, theta: (evaluate_perturbed(f, theta) - f(theta)) / (2 * DEFAULT_EPS),
            lambda f, theta: (
                (f(theta) - evaluate_perturbed(f, theta, -DEFAULT_EPS)) / (2 * DEFAULT_EPS)
            ),
            factors=["1/2"],
        ),
        Mistake(
            "nudged_together",
            "This is the derivative with every parameter nudged at once, which is the sum of all "
            "the derivatives. A partial derivative moves one parameter and holds the rest.",
            lambda f, theta: estimate_gradient(f, theta).sum(),
            lambda f, theta: np.full(len(theta), estimate_gradient(f, theta).sum()),
        ),
        Mistake(
            "nudge_not_reset",
            "Each derivative includes the earlier ones. Does each parameter start from a fresh "
            "nudge?",
            lambda f, theta: np.cumsum(estimate_gradient(f, theta)),
        ),
        Mistake(
            "not_put_back",
            "The later derivatives are slightly off, as if measured with the earlier parameters "
            "still nudged. Is each one put back before the next is moved?",
            estimate_gradient_without_restoring,
        ),
        Mistake(
            "zero_slopes",
            "Every derivative is 0. Are the two points really different? `b = a` makes no copy, "
            "and an array of whole numbers cannot hold ε. Is each derivative stored?",
            lambda f, theta: 0 * theta,
        ),
        Mistake(
            "precedence",
            "The derivatives are tiny, as if multiplied by ε where the formula divides. Python "
            "reads `/ 2 * eps` as `(… / 2) * eps`. Are parentheses missing?",
            lambda f, theta: estimate_gradient(f, theta) * DEFAULT_EPS**2,
        ),
        Mistake(
            "not_divided",
            "This is the size of the change in f, not yet a derivative. Divide the change by the "
            "distance between the two points.",
            lambda f, theta: estimate_gradient(f, theta) * 2 * DEFAULT_EPS,
            lambda f, theta: estimate_gradient(f, theta) * DEFAULT_EPS,
            lambda f, theta: evaluate_perturbed(f, theta) - f(theta),
        ),
        Mistake(
            "divided_one_term",
            "The result is as if only one of the two values of f were divided by 2ε. Is their "
            "difference in parentheses?",
            lambda f, theta: (
                evaluate_perturbed(f, theta)
                - evaluate_perturbed(f, theta, -DEFAULT_EPS) / (2 * DEFAULT_EPS)
            ),
        ),
        Mistake(
            "added_values",
            "The two values of f are added. A derivative needs their difference.",
            lambda f, theta: (
                (evaluate_perturbed(f, theta) + evaluate_perturbed(f, theta, -DEFAULT_EPS))
                / (2 * DEFAULT_EPS)
            ),
        ),
        Mistake(
            "large_nudge",
            "These are the derivatives that a much larger nudge gives. Is the nudge `eps`?",
            lambda f, theta: estimate_gradient(f, theta, 1),
            lambda f, theta: estimate_gradient(f, theta, 1) / DEFAULT_EPS,
            lambda f, theta: estimate_gradient(f, theta, 0.1),
        ),
        Mistake(
            "relative_nudge",
            "The nudge seems to grow with the parameter. Is θⱼ multiplied by something? Add ε to "
            "it, whatever its size.",
            lambda f, theta: estimate_gradient(f, theta) * theta,
        ),
        Mistake(
            "early_return",
            "Only the first entry is there. Does every parameter get a nudge? If there is a "
            "loop, is `return` inside it?",
            lambda f, theta: estimate_gradient(f, theta)[0],
            lambda f, theta: estimate_gradient(f, theta)[:1],
            lambda f, theta: np.append(estimate_gradient(f, theta)[0], 0 * theta[1:]),
        ),
        Mistake(
            "overwritten",
            "Only the last derivative is there. If there is a loop, is each derivative stored "
            "inside it, in a place of its own?",
            lambda f, theta: estimate_gradient(f, theta)[-1],
            lambda f, theta: np.append(0 * theta[1:], estimate_gradient(f, theta)[-1]),
        ),
        Mistake(
            "skipped_parameter",
            "The first or the last parameter gets no derivative. If there is a loop, does it "
            "cover every index of `theta`?",
            lambda f, theta: estimate_gradient(f, theta)[1:],
            lambda f, theta: estimate_gradient(f, theta)[:-1],
            lambda f, theta: np.append(0, estimate_gradient(f, theta)[1:]),
            lambda f, theta: np.append(estimate_gradient(f, theta)[:-1], 0),
        ),
        Mistake(
            "two_slopes_only",
            "This gives two derivatives however long θ is. Each parameter needs one.",
            lambda f, theta: estimate_gradient(f, theta)[:2],
        ),
        Mistake(
            "single_parameter",
            "One number is indexed as if it were a vector. Is `f` given `theta[j]` alone? It "
            "needs the whole of θ, with one entry nudged.",
            lambda f, theta: f(theta[0] + DEFAULT_EPS),
            raises=True,
        ),
    ],
)


def compute_gradient_from_features(features: Matrix, y: Vector, theta: Vector) -> Vector:
    return compute_gradient(design_matrix(features), y, theta)


def generate_feature_problem(random: RandomState) -> tuple[Matrix, Vector, Vector]:
    """Return features without the column of ones, y and θ."""
    X, y, theta = generate_problem(random)
    return X[:, 1:], y, theta


def wrap_with_design_matrix(answer: Formula) -> Formula:
    """Wrap a function of the design matrix so that it takes the features instead."""
    return lambda features, y, theta: answer(design_matrix(features), y, theta)


# "wrong_count" assumes that the first argument includes the column of ones, and "divided_in_loop"
# overflows on the 155 rows of the happiness data.
REUSABLE_GRADIENT_MISTAKES = [
    mistake
    for mistake in GRADIENT.mistakes
    if mistake.name not in ("wrong_count", "divided_in_loop")
]

GRADIENT_BY_COLUMNS = Exercise(
    compute_gradient_from_features,
    probes=[
        (SMALL_PROBLEM[0][:, 1:], *SMALL_PROBLEM[1:]),
        (*HAPPINESS_DATA, np.array([3.0, 1.0, 1.0])),
    ],
    generate=generate_feature_problem,
    integers=["features", "y"],
    mistakes=[
        Mistake(
            "no_ones",
            "The shapes do not fit: θ has one more entry than `features` has columns. Is the "
            "column of ones added before you predict?",
            lambda features, y, theta: features @ theta,
            raises=True,
        ),
        Mistake(
            "ones_last",
            "The result is what you get with the ones as the last column. θ₀ is the first entry "
            "of θ, so do the ones come first?",
            lambda features, y, theta: compute_gradient(
                np.roll(design_matrix(features), -1, 1), y, theta
            ),
        ),
        Mistake(
            "zeros_for_ones",
            "θ₀ has no effect, and its derivative is 0. Is the new column made of ones?",
            lambda features, y, theta: np.append(0, compute_gradient(features, y, theta[1:])),
        ),
        *wrap_mistake_answers(REUSABLE_GRADIENT_MISTAKES, wrap_with_design_matrix),
    ],
)

EXERCISES = {
    "gradient_by_hand": GRADIENT_BY_HAND,
    "gradient": GRADIENT,
    "numerical_gradient": NUMERICAL_GRADIENT,
    "gradient_by_columns": GRADIENT_BY_COLUMNS,
}
