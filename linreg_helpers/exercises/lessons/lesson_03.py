"""Exercises for lesson 3: the cost."""

import numpy as np
from numpy.random import RandomState

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ...model import design_matrix
from ..course_data import HAPPINESS_DATA
from ..formula_mistakes import COST_MISTAKES
from ..formulas import compute_cost, solve_least_squares
from ..generators import SMALL_PROBLEM, generate_problem, generate_tall_or_wide_problem

COST_BY_HAND = Exercise(
    22 / 3,
    tolerance=6e-3,
    mistakes=[
        Mistake("no_mean", "That is the sum of the squares. The cost is their mean.", 22),
        Mistake("half_convention", "That is half of the cost. We divide by m, not 2m.", 11 / 3),
        Mistake("wrong_count", "That is the sum of the squares over 2. How many cars?", 11),
        Mistake("precedence", "That is 4 + 9 + 9/3. Add all three squares, then divide.", 16),
        Mistake("absolute_error", "That is the mean size of the misses. Square each one.", 8 / 3),
        Mistake(
            "not_squared",
            "That is what the residuals give when they cancel. Square each one first.",
            -2 / 3,
            2 / 3,
        ),
        Mistake(
            "square_of_mean",
            "That comes from adding the residuals and then squaring. Square each one first.",
            4 / 9,
            4 / 3,
        ),
        Mistake(
            "negative_square",
            "A cost cannot be negative, since no square is. Did a minus sign survive the "
            "squaring? Python reads `-2**2` as −4, and `(-2)**2` as 4.",
            -4 / 3,
            -4,
        ),
        Mistake(
            "root_error",
            "That has a square root in it. The cost stays in mpg squared.",
            (22 / 3) ** 0.5,
            22**0.5,
            22**0.5 / 3,
        ),
        Mistake("old_line", "That is the cost of h = 20 − 6x. Score the new line.", 70 / 3),
        Mistake(
            "wrong_x",
            "That comes from other values of x, or from +8x. The cars have x = −1, 0 and 1, and "
            "the lightest should get the highest prediction.",
            1846 / 3,
            694 / 3,
        ),
    ],
)


COST = Exercise(
    compute_cost,
    probes=[SMALL_PROBLEM],
    generate=generate_tall_or_wide_problem,
    integers=["y"],
    mistakes=COST_MISTAKES,
)


def compute_residuals(features: Matrix, y: Vector, candidates: Matrix) -> Matrix:
    """Return one row of residuals for each θ in `candidates`."""
    predictions = candidates @ design_matrix(features).T
    return np.asarray(predictions - y)


def compute_costs(features: Matrix, y: Vector, candidates: Matrix) -> Vector:
    """Return the cost of each θ in `candidates`."""
    residuals = compute_residuals(features, y, candidates)
    return np.asarray(np.mean(residuals**2, axis=1))


def find_best_candidate(features: Matrix, y: Vector, candidates: Matrix) -> int:
    """Return the index of the row of `candidates` with the lowest cost."""
    return int(compute_costs(features, y, candidates).argmin())


def generate_similar_candidates(random: RandomState) -> tuple[Matrix, Vector, Matrix]:
    """Return features, y and candidates near the optimum, which other losses rank differently."""
    X, y, theta = generate_problem(random)
    candidate_count = random.randint(3, 9)
    perturbations = random.normal(0, 0.1, (candidate_count, len(theta)))
    candidates = solve_least_squares(X, y) + perturbations
    return X[:, 1:], y, candidates.round(3)


BEST_CANDIDATE = Exercise(
    find_best_candidate,
    probes=[
        (
            SMALL_PROBLEM[0][:, 1:],
            SMALL_PROBLEM[1],
            np.array([[6.0, 0.0], [12.0, -2.5], [9.0, -1.0]]),
        ),
        (
            HAPPINESS_DATA[0],
            HAPPINESS_DATA[1],
            np.array([[5.4, 0, 0], [3, 2.4, 0], [3, 1.4, 1.6], [3, 0, 4]]),
        ),
    ],
    generate=generate_similar_candidates,
    integers=["features", "y"],
    mistakes=[
        Mistake(
            "no_ones",
            "The product's shapes differ by one column. `features` has n columns and each θ has "
            "n + 1 entries. Are the ones added?",
            lambda features, y, candidates: features @ candidates[0],
            raises=True,
        ),
        Mistake(
            "not_a_position",
            "This gives costs, or the winning θ itself, and not the winner's position. Is there a "
            "`min` where `np.argmin` belongs, or is the wrong thing returned?",
            compute_costs,
            lambda *args: compute_costs(*args).min(),
            lambda features, y, candidates: candidates[
                find_best_candidate(features, y, candidates)
            ],
        ),
        Mistake(
            "highest",
            "This picks the candidate with the highest cost. Is there an `argmax`, or a "
            "comparison the wrong way round?",
            lambda *args: compute_costs(*args).argmax(),
        ),
        Mistake(
            "absolute_error",
            "This picks the lowest mean absolute error. Is each residual squared?",
            lambda *args: abs(compute_residuals(*args)).mean(axis=1).argmin(),
        ),
        Mistake(
            "not_squared",
            "In this ranking, misses above and below cancel. Is each residual squared, before "
            "the mean is taken?",
            lambda *args: compute_residuals(*args).mean(axis=1).argmin(),
            lambda *args: compute_residuals(*args).mean(axis=1).argmax(),
            lambda *args: abs(compute_residuals(*args).mean(axis=1)).argmin(),
        ),
        Mistake(
            "misplaced_ones",
            "The winner is chosen as if θ₀ were not the intercept. Is the first column of the "
            "design matrix all ones?",
            lambda features, y, candidates: find_best_candidate(
                features, y, np.roll(candidates, 1, axis=1)
            ),
            lambda features, y, candidates: find_best_candidate(
                features, y, np.insert(candidates[:, 1:], 0, 0, axis=1)
            ),
        ),
        Mistake(
            "always_first",
            "The result is always 0. Is `return` inside the loop, or is only one cost kept? Or "
            "does the lowest cost so far start at 0, which nothing can beat?",
            lambda *args: 0,
        ),
        Mistake(
            "last_to_win",
            "This picks the last candidate, or the last that beats the first. Is the lowest cost "
            "so far updated along with its position?",
            lambda features, y, candidates: len(candidates) - 1,
            lambda *args: np.flatnonzero(compute_costs(*args) <= compute_costs(*args)[0])[-1],
        ),
    ],
)

EXERCISES = {"cost_by_hand": COST_BY_HAND, "cost": COST, "best_candidate": BEST_CANDIDATE}
