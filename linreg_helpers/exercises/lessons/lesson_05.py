"""Exercises for lesson 5: gradient descent."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.random import RandomState

from ..._internal.types import Formula, Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ...model import design_matrix
from ..course_data import HAPPINESS_DATA
from ..formula_mistakes import (
    BROADCASTING_MESSAGE,
    GRADIENT_MISTAKES,
    SHAPE_MISTAKES,
    ZERO_ITERATIONS_CAUTION,
    build_averaging_mistakes,
    wrap_mistake_answers,
)
from ..formulas import compute_cost, compute_gradient, solve_least_squares
from ..generators import SMALL_PROBLEM, generate_problem_with_alpha

# Maps X, y, theta and alpha to the next θ.
type StepFunction = Callable[[Matrix, Vector, Vector, float], Vector]
# Maps X, y, alpha and tolerance to every θ of a run, from the initial one to the last.
type HistoryFunction = Callable[[Matrix, Vector, float, float], list[Vector]]

# Bounds the runs of known mistakes whose stopping condition is never met.
MAX_HISTORY_LENGTH = 2000

STEP_BY_HAND = Exercise(
    [11.0, -2.75],
    tolerance=6e-3,
    mistakes=[
        Mistake(
            "flipped_sign",
            "Both parameters have moved uphill. Subtract α times each derivative.",
            [1, -0.25],
        ),
        Mistake(
            "flipped_sign",
            "θ₁ is right, but θ₀ has moved uphill. What does subtracting a negative number do?",
            [1, -2.75],
        ),
        Mistake(
            "flipped_sign",
            "θ₀ is right. For θ₁, check the signs: it starts below 0, and its derivative is "
            "positive, so it must go further down.",
            [11, -0.25],
            [11, 0.25],
            [11, 2.75],
        ),
        Mistake("missing_alpha", "That subtracts the whole gradient. Scale it by α.", [26, -6.5]),
        Mistake(
            "replaced_theta",
            "That is the size of the step alone. Where does it take you from the θ you had?",
            [5, -1.25],
            [-5, 1.25],
        ),
        Mistake(
            "precedence",
            "That multiplies θ by α too, or subtracts α first. Work out α times the derivative, "
            "then subtract it from θ.",
            [6.5, -1.625],
            [-115, -8.75],
        ),
        Mistake(
            "wrong_constant",
            "The direction is right, but not the length. The step is 0.25 times the gradient as "
            "it is given, with no other factor.",
            [16, -4],
            [8.5, -2.125],
            [28 / 3, -7 / 3],
            [12, -3],
            [8, -2],
            [86, -21.5],
        ),
        Mistake(
            "one_parameter", "Only one parameter has moved. Move both.", [11, -1.5], [6, -2.75]
        ),
    ],
)


def take_step(X: Matrix, y: Vector, theta: Vector, alpha: float) -> Vector:
    """Return θ after one step of gradient descent."""
    return theta - alpha * compute_gradient(X, y, theta)


def update_sequentially(X: Matrix, y: Vector, theta: Vector, alpha: float) -> Vector:
    """Update each `theta[j]` before computing the next partial derivative."""
    theta = theta.copy()
    for j in range(len(theta)):
        theta[j] -= alpha * compute_gradient(X, y, theta)[j]
    return theta


def update_per_row(X: Matrix, y: Vector, theta: Vector, alpha: float) -> Vector:
    """Update θ after each row, not once for all rows."""
    for i in range(len(y)):
        theta = take_step(X[[i]], y[[i]], theta, alpha / len(y))
    return theta


def run_descent(X: Matrix, y: Vector, theta: Vector, alpha: float, iterations: int) -> Vector:
    """Return θ after `iterations` steps of gradient descent."""
    for _ in range(iterations):
        theta = take_step(X, y, theta, alpha)
    return theta


def build_step_function(gradient_function: Formula) -> StepFunction:
    """Return a correct update rule that uses the possibly incorrect `gradient_function`."""
    return lambda X, y, theta, alpha: theta - alpha * gradient_function(X, y, theta)


def build_descent_function(step: StepFunction) -> Callable[..., Vector]:
    """Return a correct descent loop that calls the possibly incorrect `step`."""

    def run_steps(X: Matrix, y: Vector, theta: Vector, alpha: float, iterations: int) -> Vector:
        for _ in range(iterations):
            theta = step(X, y, theta, alpha)
        return theta

    return run_steps


# Mistakes in a single step. Each answer is a `StepFunction`.
STEP_MISTAKES = [
    Mistake(
        "flipped_sign",
        "θ moves uphill. Is α∇J added and not subtracted? Or are the residuals target minus "
        "prediction?",
        lambda X, y, theta, alpha: theta + alpha * compute_gradient(X, y, theta),
    ),
    Mistake(
        "half_convention",
        "Each step is half as long as it should be. Our gradient has 2/m in front. Is the 2 lost?",
        factors=["1/2"],
    ),
    Mistake(
        "doubled",
        "Each step is twice as long as it should be. The gradient has one 2 in it. Is there a "
        "second, or is the step taken twice?",
        factors=["2"],
    ),
    Mistake(
        "divided_twice",
        "Each step is 2/m times as long as it should be. Is that factor applied twice? The "
        "gradient already has it.",
        factors=["2/m"],
    ),
    Mistake(
        "never_updated",
        "θ comes back as it went in. Is the new θ stored under the name that you return? Or is "
        "the step always 0, as it would be with `2 // m`?",
        lambda X, y, theta, alpha: theta,
    ),
    Mistake(
        "missing_alpha",
        "Each step is taken at full size, whatever α is. Is the gradient multiplied by `alpha`?",
        lambda X, y, theta, alpha: theta - compute_gradient(X, y, theta),
        lambda X, y, theta, alpha: theta - compute_gradient(X, y, theta) / 2,
    ),
    Mistake(
        "alpha_twice",
        "Each step is α² times the gradient. Is α applied twice, or squared?",
        lambda X, y, theta, alpha: theta - alpha**2 * compute_gradient(X, y, theta),
    ),
    Mistake(
        "divided_by_alpha",
        "The gradient is divided by α. It should be multiplied, so that a small α is a small step.",
        lambda X, y, theta, alpha: theta - compute_gradient(X, y, theta) / alpha,
    ),
    Mistake(
        "replaced_theta",
        "The step takes the place of θ. It should be subtracted from the θ that you have.",
        lambda X, y, theta, alpha: -alpha * compute_gradient(X, y, theta),
        lambda X, y, theta, alpha: alpha * compute_gradient(X, y, theta),
    ),
    Mistake(
        "tangled_update",
        "θ, α and the gradient are combined in the wrong order. Multiply only the gradient by α, "
        "and subtract that from θ.",
        lambda X, y, theta, alpha: alpha * (theta - compute_gradient(X, y, theta)),
        lambda X, y, theta, alpha: (theta - alpha) * compute_gradient(X, y, theta),
        lambda X, y, theta, alpha: alpha * compute_gradient(X, y, theta) - theta,
    ),
    Mistake(
        "cost_for_gradient",
        "This steps by the cost, one number. A step needs the gradient: a derivative for each θⱼ.",
        lambda X, y, theta, alpha: theta - alpha * compute_cost(X, y, theta),
    ),
    Mistake(
        "early_return",
        "Only θ₀ moves. If there is a loop over the parameters, is `return` inside it?",
        lambda X, y, theta, alpha: np.append(take_step(X, y, theta, alpha)[0], theta[1:]),
    ),
    Mistake(
        "overwritten",
        "Only the last parameter moves. If there is a loop over the parameters, is the update "
        "inside it, and is each pass's result kept?",
        lambda X, y, theta, alpha: np.append(theta[:-1], take_step(X, y, theta, alpha)[-1]),
    ),
    Mistake(
        "lost_intercept",
        "θ₀ never moves. It has a derivative like any other parameter, from column 0.",
        lambda X, y, theta, alpha: np.append(theta[0], take_step(X, y, theta, alpha)[1:]),
    ),
    Mistake(
        "last_column_skipped",
        "The last parameter never moves. With n features there are n + 1 parameters.",
        lambda X, y, theta, alpha: np.append(take_step(X, y, theta, alpha)[:-1], theta[-1]),
    ),
    Mistake(
        "two_slopes_only",
        "Only θ₀ and θ₁ move. θ may have any number of entries.",
        lambda X, y, theta, alpha: np.append(take_step(X, y, theta, alpha)[:2], theta[2:]),
    ),
    Mistake(
        "step_per_row",
        "θ moves after each row. Here one step uses all the rows: finish the sum, then move.",
        update_per_row,
    ),
    Mistake(
        "repeated_step",
        "The whole of θ moves once for every parameter. If there is a loop over j, should each "
        "pass change only entry j?",
        lambda X, y, theta, alpha: run_descent(X, y, theta, alpha, len(theta)),
        lambda X, y, theta, alpha: take_step(X, y, theta, alpha * len(theta)),
    ),
    Mistake(
        "integer_truncation",
        "Everything after the decimal point is lost along the way. Is there an `int`, or an "
        "array made from whole numbers, like `np.array([0, 0])`? Such an array stays whole.",
        lambda X, y, theta, alpha: np.trunc(take_step(X, y, np.trunc(theta), alpha)),
        lambda X, y, theta, alpha: np.trunc(take_step(X, y, theta, alpha)),
        lambda X, y, theta, alpha: theta - alpha * np.trunc(compute_gradient(X, y, theta)),
    ),
]
STEP_MISTAKES += [
    Mistake(
        mistake.name,
        f"θ moves as it would with this fault in the gradient. {mistake.message}",
        *map(build_step_function, mistake.answers),
    )
    for mistake in GRADIENT_MISTAKES
]
STEP_MISTAKES += build_averaging_mistakes("Each step")
STEP_MISTAKES += wrap_mistake_answers(SHAPE_MISTAKES, build_step_function)


def update_sequentially_in_reverse(X: Matrix, y: Vector, theta: Vector, alpha: float) -> Vector:
    """Update sequentially, from the last parameter to the first."""
    return update_sequentially(X[:, ::-1], y, theta[::-1], alpha)[::-1]


def replace_sequentially(X: Matrix, y: Vector, theta: Vector, alpha: float) -> Vector:
    """Assign the step to each `theta[j]` in turn, instead of subtracting it."""
    for j in range(len(theta)):
        theta[j] = alpha * compute_gradient(X, y, theta)[j]
    return theta


def update_sequentially_without_feature(
    X: Matrix, y: Vector, theta: Vector, alpha: float
) -> Vector:
    """Update sequentially, without multiplying the residuals by column j."""
    for j in range(len(theta)):
        theta[j] -= alpha * 2 * np.mean(X @ theta - y)
    return theta


def update_sequentially_without_index(X: Matrix, y: Vector, theta: Vector, alpha: float) -> Vector:
    """Subtract each partial derivative's step from every entry of θ."""
    for j in range(len(theta)):
        theta -= alpha * compute_gradient(X, y, theta)[j]
    return theta


SEQUENTIAL_UPDATE_MESSAGE = (
    "The parameters move one after another, so later derivatives are measured at a point that has "
    "already moved. Work out every derivative from the same θ."
)

REPAIR_STEP = Exercise(
    take_step,
    probes=[(*SMALL_PROBLEM, 0.1)],
    generate=generate_problem_with_alpha,
    integers=["y"],
    starter=update_sequentially,
    fault="Later derivatives are measured after θ has begun to move. Is every derivative worked "
    "out from the θ that came in? `old = theta` makes no copy.",
    constant_in="alpha",
    mistakes=[
        *STEP_MISTAKES,
        Mistake(
            "sequential_update",
            f"{SEQUENTIAL_UPDATE_MESSAGE} Another order does not help.",
            update_sequentially_in_reverse,
        ),
        Mistake(
            "flipped_sign",
            "θ moves uphill: is the step added, or are the residuals turned round? The first "
            f"fault is still there too. {SEQUENTIAL_UPDATE_MESSAGE}",
            lambda X, y, theta, alpha: update_sequentially(X, y, theta, -alpha),
        ),
        Mistake(
            "replaced_theta",
            "The step takes the place of θⱼ, and should be subtracted from it. "
            f"{SEQUENTIAL_UPDATE_MESSAGE}",
            replace_sequentially,
        ),
        Mistake(
            "missing_feature",
            f"The residuals are no longer multiplied by column j. {SEQUENTIAL_UPDATE_MESSAGE}",
            update_sequentially_without_feature,
        ),
        Mistake(
            "missing_index",
            "Each derivative moves all the parameters, and should move only its own. "
            f"{SEQUENTIAL_UPDATE_MESSAGE}",
            update_sequentially_without_index,
        ),
        Mistake(
            "missing_alpha",
            f"The step no longer depends on `alpha`. {SEQUENTIAL_UPDATE_MESSAGE}",
            lambda X, y, theta, alpha: update_sequentially(X, y, theta, 1),
        ),
        Mistake(
            "returned_gradient",
            "This returns the gradient. Return θ after the step.",
            lambda X, y, theta, alpha: compute_gradient(X, y, theta),
        ),
    ],
)


def generate_descent_problem(random: RandomState) -> tuple[Matrix, Vector, Vector, float, int]:
    """Return X, y, θ, a stable learning rate and an iteration count."""
    X, y, theta, alpha = generate_problem_with_alpha(random)
    iterations = int(random.choice([2, 3, 4, 5, 7, 12, 25, 120]))
    return X, y, theta, alpha, iterations


def compute_theta_history(
    X: Matrix, y: Vector, theta: Vector, alpha: float, iterations: int
) -> list[Vector]:
    """Return the initial θ, followed by θ after each step."""
    thetas = [theta]
    for _ in range(iterations):
        thetas.append(take_step(X, y, thetas[-1], alpha))
    return thetas


def descend_with_accumulated_gradient(
    X: Matrix, y: Vector, theta: Vector, alpha: float, iterations: int, decay: float = 1
) -> Vector:
    """Descend without resetting the gradient: each step retains `decay` times the last one's."""
    accumulated_gradient = np.zeros(len(theta))
    for _ in range(iterations):
        accumulated_gradient = decay * accumulated_gradient + compute_gradient(X, y, theta)
        theta = theta - alpha * accumulated_gradient
    return theta


def descend_from_initial_theta(
    X: Matrix, y: Vector, theta: Vector, alpha: float, iterations: int
) -> Vector:
    """Descend with the current gradient, but subtract each step from the initial θ."""
    updated_theta = theta
    for _ in range(iterations):
        updated_theta = theta - alpha * compute_gradient(X, y, updated_theta)
    return updated_theta


def descend_with_decaying_alpha(
    X: Matrix, y: Vector, theta: Vector, alpha: float, iterations: int
) -> Vector:
    """Descend with `alpha` divided by the number of the step."""
    for step in range(iterations):
        theta = take_step(X, y, theta, alpha / (step + 1))
    return theta


GRADIENT_DESCENT = Exercise(
    run_descent,
    probes=[
        (*SMALL_PROBLEM, 0.1, 2),
        (*SMALL_PROBLEM, 0.1, 400),  # the cost stops changing long before step 400
    ],
    generate=generate_descent_problem,
    # Not a required probe: a `return` inside the loop gives None on it, which hides that mistake.
    cautions=[((*SMALL_PROBLEM[:2], np.array([0.5, 0.5]), 0.1, 0), ZERO_ITERATIONS_CAUTION)],
    integers=["y"],
    constant_in="alpha",
    mistakes=[
        Mistake(
            "sequential_update",
            SEQUENTIAL_UPDATE_MESSAGE,
            build_descent_function(update_sequentially),
        ),
        Mistake(
            "shared_array",
            "The first step is right, but after it the parameters move one after another. Do two "
            "names share one array? `theta = new` makes no copy.",
            lambda X, y, theta, alpha, iterations: build_descent_function(update_sequentially)(
                X, y, take_step(X, y, theta, alpha), alpha, iterations - 1
            ),
        ),
        Mistake(
            "stale_gradient",
            "Every step uses the first gradient, but the gradient changes as θ moves. Are the "
            "residuals and the gradient worked out afresh for each step, from the newest θ?",
            lambda X, y, theta, alpha, iterations: take_step(X, y, theta, alpha * iterations),
        ),
        Mistake(
            "extra_step",
            "This is θ after one step too many. Does the update run exactly `iterations` times?",
            lambda X, y, theta, alpha, iterations: run_descent(X, y, theta, alpha, iterations + 1),
        ),
        Mistake(
            "missing_step",
            "This is θ after one step too few. Does the update run `iterations` times, and is the "
            "newest θ returned?",
            lambda X, y, theta, alpha, iterations: run_descent(X, y, theta, alpha, iterations - 1),
        ),
        Mistake(
            "early_return",
            "Only one step counts. Is there a loop? If so, is `return` inside it, or the update "
            "outside it? Or does every pass start again from the first θ?",
            lambda X, y, theta, alpha, iterations: take_step(X, y, theta, alpha),
        ),
        Mistake(
            "start_ignored",
            "This is where a run from zeros, or from ones, ends. Does yours start from the "
            "`theta` that is passed in?",
            lambda X, y, theta, alpha, iterations: run_descent(
                X, y, np.zeros(len(theta)), alpha, iterations
            ),
            lambda X, y, theta, alpha, iterations: run_descent(
                X, y, np.ones(len(theta)), alpha, iterations
            ),
        ),
        Mistake(
            "stepped_from_start",
            "The gradient is fresh, but each step sets off from the first θ. Subtract it from "
            "the newest one.",
            descend_from_initial_theta,
        ),
        Mistake(
            "total_not_reset",
            "Each gradient has the earlier ones mixed into it. Does it go back to zeros at every "
            "step?",
            descend_with_accumulated_gradient,
            lambda X, y, theta, alpha, iterations: descend_with_accumulated_gradient(
                X, y, theta, alpha, iterations, decay=2 / len(y)
            ),
        ),
        Mistake(
            "fading_alpha",
            "The result is that of a rate of α, α/2, α/3, and so on. Is anything divided by the "
            "step's number? Keep α fixed.",
            descend_with_decaying_alpha,
        ),
        Mistake(
            "returned_cost",
            "This returns the cost. Return the last θ.",
            lambda X, y, *args: compute_cost(X, y, run_descent(X, y, *args)),
            lambda X, y, *args: [
                compute_cost(X, y, theta) for theta in compute_theta_history(X, y, *args)[1:]
            ],
            lambda X, y, *args: [
                compute_cost(X, y, theta) for theta in compute_theta_history(X, y, *args)[:-1]
            ],
        ),
        Mistake(
            "returned_gradient",
            "This returns the last gradient. Return the last θ.",
            lambda X, y, *args: compute_gradient(X, y, compute_theta_history(X, y, *args)[-2]),
            lambda X, y, *args: compute_gradient(X, y, compute_theta_history(X, y, *args)[-1]),
        ),
        Mistake(
            "returned_history",
            "This returns a θ for every step. Return only the last one.",
            compute_theta_history,
            lambda X, y, *args: compute_theta_history(X, y, *args)[1:],
        ),
        Mistake(
            "broadcasting",
            BROADCASTING_MESSAGE,
            lambda X, y, theta, *args: run_descent(X, y, theta[:, None], *args),
        ),
        *wrap_mistake_answers(STEP_MISTAKES, build_descent_function),
    ],
)


def record_descent_until_flat(
    X: Matrix,
    y: Vector,
    alpha: float,
    tolerance: float,
    norm: Callable[[Vector], float | np.floating] = np.linalg.norm,
    initial_value: float = 0,
) -> list[Vector]:
    """Return every θ of a descent, up to the first whose gradient's `norm` is below `tolerance`.

    Every entry of the first θ is `initial_value`.
    """
    theta: Vector = np.full(X.shape[1], float(initial_value))
    thetas = [theta]
    grad = compute_gradient(X, y, theta)
    while norm(grad) >= tolerance and len(thetas) < MAX_HISTORY_LENGTH:
        theta = theta - alpha * grad
        thetas.append(theta)
        grad = compute_gradient(X, y, theta)
    return thetas


def count_steps_until_flat(X: Matrix, y: Vector, alpha: float, tolerance: float) -> int:
    """Return the number of steps from θ = 0 until the gradient's norm is below `tolerance`."""
    return len(record_descent_until_flat(X, y, alpha, tolerance)) - 1


def descend_until_flat(features: Matrix, y: Vector, alpha: float, tolerance: float) -> Vector:
    """Descend from θ = 0, and return the first θ whose gradient's norm is below `tolerance`."""
    return record_descent_until_flat(design_matrix(features), y, alpha, tolerance)[-1]


def generate_stopping_problem(random: RandomState) -> tuple[Matrix, Vector, float, float]:
    """Return X, y, α and a tolerance. X is well conditioned, so descent converges quickly."""
    m, n = random.randint(10, 16), random.randint(1, 4)
    X = design_matrix(random.normal(0.3, 1, (m, n)).round(2))
    true_theta = random.normal(0, 5, n + 1)
    y = (X @ true_theta + random.normal(0, 2, m)).round(2)
    max_stable_alpha = m / np.linalg.eigvalsh(X.T @ X)[-1]
    alpha = round(float(random.uniform(0.2, 0.45) * max_stable_alpha), 3)
    tolerance = float(random.choice([0.5, 0.1, 0.02]))
    return X, y, alpha, tolerance


def generate_stopping_problem_with_features(
    random: RandomState,
) -> tuple[Matrix, Vector, float, float]:
    """Return features without the column of ones, y, α and a tolerance."""
    X, y, alpha, tolerance = generate_stopping_problem(random)
    return X[:, 1:], y, alpha, tolerance


# Each answer is a `HistoryFunction`, which the two exercises below adapt to their return values.
STOPPING_MISTAKES = [
    Mistake(
        "never_started",
        "No step counts. Should the loop go on while the length is below the tolerance, or until "
        "it is? Is each step's result kept?",
        lambda X, y, alpha, tolerance: [np.zeros(X.shape[1])],
    ),
    Mistake(
        "early_return",
        "The run ends after one step. Is `return` or `break` reached on the first pass?",
        lambda X, y, alpha, tolerance: compute_theta_history(X, y, np.zeros(X.shape[1]), alpha, 1),
    ),
    Mistake(
        "squared_length",
        "The run stops when the square of the gradient's length is below the tolerance. Is a "
        "square root missing?",
        functools.partial(record_descent_until_flat, norm=lambda grad: float(grad @ grad)),
    ),
    Mistake(
        "other_size",
        "The run stops by another measure of the gradient than its length. Do you square the "
        "entries, add them up, and take the root? `np.linalg.norm` does all three.",
        *(
            functools.partial(record_descent_until_flat, norm=norm)
            for norm in (np.max, np.sum, lambda grad: abs(grad).max(), lambda grad: abs(grad).sum())
        ),
    ),
    Mistake(
        "step_length",
        "The run stops when the step is short. Is the gradient measured before α multiplies it?",
        lambda X, y, alpha, tolerance: record_descent_until_flat(X, y, alpha, tolerance / alpha),
    ),
    Mistake(
        "half_convention",
        "The run goes as it would with half of the gradient. Ours has 2/m in front. Is the 2 lost?",
        lambda X, y, alpha, tolerance: record_descent_until_flat(X, y, alpha / 2, 2 * tolerance),
    ),
    Mistake(
        "wrong_start",
        "The run goes as it would from a θ of ones. Does it start from zeros?",
        functools.partial(record_descent_until_flat, initial_value=1),
    ),
]


def build_step_counter(record_history: HistoryFunction) -> Callable[..., int]:
    """Wrap `record_history` so that it returns the number of steps."""
    return lambda *args: len(record_history(*args)) - 1


def build_final_theta_function(record_history: HistoryFunction) -> Callable[..., Vector]:
    """Wrap `record_history` so that it takes features instead of X, and returns the last θ."""
    return lambda features, *args: record_history(design_matrix(features), *args)[-1]


STEPS_UNTIL_FLAT = Exercise(
    count_steps_until_flat,
    probes=[
        (*SMALL_PROBLEM[:2], 0.1, 0.5),
        (*SMALL_PROBLEM[:2], 0.1, 100.0),  # needs no step
    ],
    generate=generate_stopping_problem,
    integers=["y"],
    mistakes=[
        *wrap_mistake_answers(STOPPING_MISTAKES, build_step_counter),
        Mistake(
            "extra_step",
            "That is one step too many. Does the count start at 0? Is the length tested before "
            "each step, on the gradient at the newest θ?",
            lambda *args: count_steps_until_flat(*args) + 1,
            lambda *args: count_steps_until_flat(*args) + (count_steps_until_flat(*args) > 0),
        ),
        Mistake(
            "step_before_test",
            "This takes a step even where the start is flat enough. Does the test come first?",
            lambda *args: max(1, count_steps_until_flat(*args)),
        ),
        Mistake(
            "returned_theta",
            "This is the last θ. Return the number of steps.",
            lambda *args: record_descent_until_flat(*args)[-1],
        ),
    ],
)

DESCEND_UNTIL_FLAT = Exercise(
    descend_until_flat,
    probes=[(SMALL_PROBLEM[0][:, 1:], SMALL_PROBLEM[1], 0.1, 0.5), (*HAPPINESS_DATA, 0.3, 0.001)],
    generate=generate_stopping_problem_with_features,
    integers=["y"],
    tolerated=[
        Mistake(
            "extra_step",
            "This takes one more step after the gradient is short enough, which does no harm.",
            lambda features, y, alpha, tolerance: take_step(
                design_matrix(features), y, descend_until_flat(features, y, alpha, tolerance), alpha
            ),
        )
    ],
    mistakes=[
        *wrap_mistake_answers(STOPPING_MISTAKES, build_final_theta_function),
        Mistake(
            "no_ones",
            "The result has no intercept. Is the column of ones added to `features`?",
            lambda *args: record_descent_until_flat(*args)[-1],
        ),
        Mistake(
            "ones_last",
            "The intercept comes last. Are the ones the first column?",
            lambda *args: np.roll(descend_until_flat(*args), -1),
        ),
        Mistake(
            "returned_count",
            "This is the number of steps. Return the last θ.",
            lambda features, *args: count_steps_until_flat(design_matrix(features), *args),
        ),
        Mistake(
            "tolerance_ignored",
            "This is the very bottom of the bowl, whatever the tolerance. Does the run stop at "
            "the first θ whose gradient is shorter than `tolerance`?",
            lambda features, y, *_: solve_least_squares(design_matrix(features), y),
        ),
    ],
)

EXERCISES = {
    "step_by_hand": STEP_BY_HAND,
    "repair_step": REPAIR_STEP,
    "gradient_descent": GRADIENT_DESCENT,
    "steps_until_flat": STEPS_UNTIL_FLAT,
    "descend_until_flat": DESCEND_UNTIL_FLAT,
}
