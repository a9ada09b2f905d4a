"""Exercises for lesson 17: gradient descent with momentum."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.random import RandomState

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ..formula_mistakes import ZERO_ITERATIONS_CAUTION
from ..formulas import compute_gradient
from ..generators import SMALL_PROBLEM, generate_design_matrix, generate_problem_with_alpha

# Takes the gradient, the velocity v and β, and returns a vector of the same shape.
type UpdateRule = Callable[[Vector, Vector, float], Vector]

MOMENTUM_BY_HAND = Exercise(
    [-10.0, 16.0],
    tolerance=1e-3,
    mistakes=[
        Mistake("plain_step", "That is a step of plain descent. Add β times the old v.", [10, 12]),
        Mistake("undamped", "That keeps all of the old velocity. Multiply it by β.", [-30, 20]),
        Mistake(
            "averaged",
            "That multiplies the derivative by 1 − β, or by β. Only the old v is scaled.",
            [-15, 17],
            [-35, 21],
        ),
        Mistake(
            "old_velocity", "v is right, but θ has moved by the old v. Use the new.", [-10, 22]
        ),
        Mistake("flipped_sign", "v is right. What does subtracting a negative αv do?", [-10, 12]),
        Mistake("missing_alpha", "v is right. Multiply it by α before you subtract.", [-10, 24]),
    ],
)


def descend_with_momentum(
    X: Matrix, y: Vector, theta: Vector, alpha: float, beta: float, iterations: int
) -> Vector:
    """Return θ after `iterations` steps of v ← βv + ∇J(θ) and θ ← θ − αv, from v = 0."""
    v = np.zeros(len(theta))
    for _ in range(iterations):
        v = beta * v + compute_gradient(X, y, theta)
        theta = theta - alpha * v
    return theta


def build_momentum_variant(
    get_velocity: UpdateRule = lambda grad, v, beta: beta * v + grad,
    get_direction: UpdateRule | None = None,
    look_ahead: bool = False,
) -> Callable[..., Vector]:
    """Return a variant of `descend_with_momentum`. Each non-default argument introduces a mistake.

    Parameters
    ----------
    get_velocity : returns the next velocity
    get_direction : returns the vector that α multiplies; by default, the next velocity
    look_ahead : whether the gradient is evaluated at θ − αβv, as in Nesterov's method
    """

    def run_variant(
        X: Matrix, y: Vector, theta: Vector, alpha: float, beta: float, iterations: int
    ) -> Vector:
        v: Vector = np.zeros(len(theta))
        for _ in range(iterations):
            gradient_theta = theta - alpha * beta * v if look_ahead else theta
            grad = compute_gradient(X, y, gradient_theta)
            next_v = get_velocity(grad, v, beta)
            direction = get_direction(grad, v, beta) if get_direction else next_v
            theta = theta - alpha * direction
            v = next_v
        return theta

    return run_variant


def generate_momentum_inputs(
    random: RandomState,
) -> tuple[Matrix, Vector, Vector, float, float, int]:
    """Return X, y, θ, a stable α, β, and an iteration count from 3 to 8."""
    X, y, theta, alpha = generate_problem_with_alpha(random)
    beta = round(random.uniform(0.2, 0.95), 2)
    iterations = random.randint(3, 9)
    return X, y, theta, alpha, beta, iterations


MOMENTUM = Exercise(
    descend_with_momentum,
    probes=[(*SMALL_PROBLEM, 0.1, 0.6, 3)],
    generate=generate_momentum_inputs,
    # Not a required probe: a `return` inside the loop gives None on it, which hides that mistake.
    cautions=[((*SMALL_PROBLEM[:2], np.array([0.5, 0.5]), 0.1, 0.6, 0), ZERO_ITERATIONS_CAUTION)],
    integers=["y"],
    constant_in="alpha",
    mistakes=[
        Mistake(
            "no_memory",
            "This is plain descent: nothing carries over from step to step. Is v set to zeros "
            "inside the loop, or is the new v never stored? Does θ move by v, or by the gradient?",
            build_momentum_variant(get_direction=lambda grad, v, beta: grad),
        ),
        Mistake(
            "averaged",
            "Each step is 1 − β times what it should be. Is the gradient multiplied by 1 − β, as "
            "in some books? Here it is added whole.",
            build_momentum_variant(lambda grad, v, beta: beta * v + (1 - beta) * grad),
        ),
        Mistake(
            "old_velocity",
            "The result is as if θ moved by the velocity of the step before. Is v updated before "
            "θ is?",
            build_momentum_variant(get_direction=lambda grad, v, beta: v),
        ),
        Mistake(
            "misplaced_beta",
            "The result is that of a velocity with other weights. Is the old v multiplied by β, "
            "and is the new gradient added as it is?",
            build_momentum_variant(lambda grad, v, beta: v + grad),
            build_momentum_variant(lambda grad, v, beta: v + beta * grad),
            build_momentum_variant(lambda grad, v, beta: beta * (v + grad)),
            build_momentum_variant(lambda grad, v, beta: (1 - beta) * v + grad),
        ),
        Mistake(
            "short_memory",
            "Each step remembers just one earlier gradient. Does β multiply the last gradient, "
            "where it should multiply the last v?",
            build_momentum_variant(
                get_velocity=lambda grad, v, beta: grad,
                get_direction=lambda grad, v, beta: beta * v + grad,
            ),
        ),
        Mistake(
            "look_ahead",
            "This is Nesterov's method, a good relative of ours, which takes the gradient further "
            "along. Is the gradient taken at θ itself, and used once?",
            build_momentum_variant(look_ahead=True),
            build_momentum_variant(
                get_direction=lambda grad, v, beta: beta * (beta * v + grad) + grad
            ),
        ),
        Mistake(
            "miscounted",
            "This takes the wrong number of steps. Does the loop run `iterations` times, and is "
            "`return` outside it?",
            lambda X, y, theta, alpha, beta, iterations: descend_with_momentum(
                X, y, theta, alpha, beta, iterations + 1
            ),
            lambda X, y, theta, alpha, beta, iterations: descend_with_momentum(
                X, y, theta, alpha, beta, iterations - 1
            ),
            lambda X, y, theta, alpha, beta, iterations: descend_with_momentum(
                X, y, theta, alpha, beta, 1
            ),
        ),
        Mistake(
            "flipped_sign",
            "θ moves uphill. v adds up gradients, which point uphill. Is αv subtracted?",
            factors=["−1"],
        ),
    ],
)


def compute_settings(
    X: Matrix, kappa_exponent: float = 0.5, beta_exponent: int = 2, eigenvalue_index: int = -1
) -> tuple[float, float]:
    """Return α = (1 + √β)² / λmax and β = ((√κ − 1) / (√κ + 1))².

    Each non-default argument introduces a mistake: `kappa_exponent` replaces the square root of κ,
    `beta_exponent` replaces the square in β, and `eigenvalue_index` selects the divisor of α.
    """
    eigenvalues = np.linalg.eigvalsh(2 / len(X) * (X.T @ X))
    kappa = eigenvalues[-1] / eigenvalues[0]
    kappa_root = kappa**kappa_exponent
    beta = ((kappa_root - 1) / (kappa_root + 1)) ** beta_exponent
    alpha = (1 + np.sqrt(beta)) ** 2 / eigenvalues[eigenvalue_index]
    return alpha, beta


def compute_textbook_settings(X: Matrix) -> tuple[float, float]:
    """Return the textbook α and β, with the signature of the exercise's stub."""
    return compute_settings(X)


def build_numerator_variant(
    get_numerator: Callable[[float], float],
) -> Callable[[Matrix], tuple[float, float]]:
    """Return a variant of `compute_textbook_settings` whose α is `get_numerator(β)` / λmax."""

    def compute_variant(X: Matrix) -> tuple[float, float]:
        alpha, beta = compute_textbook_settings(X)
        correct_numerator = (1 + np.sqrt(beta)) ** 2
        return alpha * get_numerator(beta) / correct_numerator, beta

    return compute_variant


TUNED_MOMENTUM = Exercise(
    compute_textbook_settings,
    probes=[(SMALL_PROBLEM[0],)],
    generate=generate_design_matrix,
    mistakes=[
        Mistake(
            "not_squared",
            "The second number is √β, the factor of each step. Is the fraction squared?",
            lambda X: (np.nan, compute_settings(X, beta_exponent=1)[1]),
        ),
        Mistake(
            "no_root",
            "β is too near 1, as if it came from κ itself. Do you take the square root of κ?",
            functools.partial(compute_settings, kappa_exponent=1),
            functools.partial(compute_settings, kappa_exponent=1, beta_exponent=1),
        ),
        Mistake(
            "flattest_direction",
            "β is right, but α is κ times too large. Is it divided by the largest curvature? "
            "`eigvalsh` lists the smallest first.",
            functools.partial(compute_settings, eigenvalue_index=0),
        ),
        Mistake(
            "on_the_cliff",
            "β is right, but that α is the cliff itself. Is (1 + √β)² on top of the fraction?",
            build_numerator_variant(lambda beta: 2 * (1 + beta)),
        ),
        Mistake(
            "wrong_top",
            "β is right, but α is not. Does it use the root of β, and is 1 + √β squared?",
            build_numerator_variant(lambda beta: (1 + beta) ** 2),
            build_numerator_variant(lambda beta: 1 + np.sqrt(beta)),
        ),
        Mistake(
            "wrong_hessian",
            "β is right, but α is off by a 2 or an m. Is λmax that of H = (2/m) XᵀX, whose "
            "constant cancels in κ but not in α? `lh.max_stable_alpha` is 2/λmax, not 1/λmax.",
            lambda X: np.multiply(compute_textbook_settings(X), [2, 1]),
            lambda X: np.multiply(compute_textbook_settings(X), [2 / len(X), 1]),
            lambda X: np.multiply(compute_textbook_settings(X), [1 / len(X), 1]),
        ),
        Mistake(
            "swapped",
            "Both are right. Return α first, then β.",
            lambda X: compute_textbook_settings(X)[::-1],
        ),
    ],
)

EXERCISES = {
    "momentum_by_hand": MOMENTUM_BY_HAND,
    "momentum": MOMENTUM,
    "tuned_momentum": TUNED_MOMENTUM,
}
