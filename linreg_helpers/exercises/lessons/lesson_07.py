"""Exercises for lesson 7: the learning rate."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import eigvals, eigvalsh
from numpy.random import RandomState

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ...model import cost as compute_validated_cost
from ...model import design_matrix, gradient
from ..course_data import HAPPINESS_DATA
from ..formulas import compute_cost, compute_gradient, solve_least_squares
from ..generators import SMALL_PROBLEM, generate_design_matrix, generate_problem


def compute_hessian(X: Matrix) -> Matrix:
    return 2 / len(X) * (X.T @ X)


def compute_stability_limit(X: Matrix) -> float:
    """Return 2 / λmax, the learning rate above which descent on `X` diverges."""
    return float(2 / eigvalsh(compute_hessian(X)).max())


def run_descent(X: Matrix, y: Vector, theta: Vector, alpha: float, iterations: int) -> Vector:
    """Return θ after `iterations` steps of gradient descent from `theta`."""
    for _ in range(iterations):
        theta = theta - alpha * compute_gradient(X, y, theta)
    return theta


def compute_comparable_cost(X: Matrix, y: Vector, theta: Vector) -> float:
    """Return the cost, with inf in place of NaN, which `argmin` would take for the minimum."""
    cost = compute_cost(X, y, theta)
    return np.inf if np.isnan(cost) else cost


def compute_final_costs(
    X: Matrix, y: Vector, alphas: list[float], iterations: int, initial_value: float = 0
) -> list[float]:
    """Return the final cost for each of `alphas`, or inf if it overflows.

    Every θⱼ starts at `initial_value`.
    """
    initial_theta = np.full(X.shape[1], initial_value)
    with np.errstate(over="ignore", invalid="ignore"):
        final_thetas = [run_descent(X, y, initial_theta, alpha, iterations) for alpha in alphas]
        return [compute_comparable_cost(X, y, theta) for theta in final_thetas]


def find_best_alpha(X: Matrix, y: Vector, alphas: list[float], iterations: int) -> float:
    """Return the one of `alphas` whose cost is lowest after `iterations` steps from θ = 0."""
    return alphas[np.argmin(compute_final_costs(X, y, alphas, iterations))]


def generate_alpha_search(random: RandomState) -> tuple[Matrix, Vector, list[float], int]:
    """Return X, y, unsorted `alphas` and `iterations`, such that the best α is unique and stable.

    One α may diverge, but too slowly to overflow.
    """
    while True:
        X, y, _ = generate_problem(random)
        y = (y / random.choice([0.1, 1, 10])).round(1)
        limit_fractions = random.permutation([0.03, 0.1, 0.3, 0.5, 0.6, 0.7, 0.8, 0.88, 0.96])
        alpha_count = random.randint(3, 7)
        limit_fractions = limit_fractions[:alpha_count]
        if random.randint(2):
            diverging_fraction = random.uniform(1.1, 1.4)
            limit_fractions[random.randint(alpha_count)] = diverging_fraction
        stability_limit = compute_stability_limit(X)
        alphas = [float(f"{fraction * stability_limit:.3g}") for fraction in limit_fractions]
        iterations = random.randint(2, 13)

        lowest_cost, second_lowest_cost = sorted(compute_final_costs(X, y, alphas, iterations))[:2]
        is_best_unique = second_lowest_cost > 1.002 * lowest_cost
        if is_best_unique and find_best_alpha(X, y, alphas, iterations) < stability_limit:
            return X, y, alphas, iterations


def find_alpha_without_reset(X: Matrix, y: Vector, alphas: list[float], iterations: int) -> float:
    """Return the α with the lowest cost when each run starts from the previous run's θ."""
    theta: Vector = np.zeros(X.shape[1])
    costs = []
    for alpha in alphas:
        theta = run_descent(X, y, theta, alpha, iterations)
        costs.append(compute_comparable_cost(X, y, theta))
    return alphas[np.argmin(costs)]


def compute_cost_histories(X: Matrix, y: Vector, alphas: list[float], iterations: int) -> Matrix:
    """Return the costs with a row for each step, from step 0, and a column for each α."""
    costs = np.empty((iterations + 1, len(alphas)))
    for column, alpha in enumerate(alphas):
        theta: Vector = np.zeros(X.shape[1])
        for step in range(iterations + 1):
            costs[step, column] = compute_comparable_cost(X, y, theta)
            theta = run_descent(X, y, theta, alpha, iterations=1)
    return costs


def find_last_below_initial_cost(
    X: Matrix, y: Vector, alphas: list[float], iterations: int
) -> float:
    """Return the last α whose final cost is below the cost at θ = 0."""
    costs = np.array(compute_final_costs(X, y, alphas, iterations))
    initial_cost = np.mean(y**2)
    return float(np.array(alphas)[costs < initial_cost][-1])


def find_last_below_previous_cost(
    X: Matrix, y: Vector, alphas: list[float], iterations: int
) -> float:
    """Return the last α whose final cost is below that of the α before it."""
    cost_changes = np.diff(compute_final_costs(X, y, alphas, iterations), prepend=np.inf)
    return float(np.array(alphas)[cost_changes < 0][-1])


def find_last_below_first_cost(X: Matrix, y: Vector, alphas: list[float], iterations: int) -> float:
    """Return the last α whose final cost is at most that of `alphas[0]`."""
    costs = np.array(compute_final_costs(X, y, alphas, iterations))
    return float(np.array(alphas)[costs <= costs[0]][-1])


def compute_costs_with_nan(X: Matrix, y: Vector, alphas: list[float], iterations: int) -> Vector:
    """Return the final cost for each of `alphas`, or NaN if it overflows."""
    costs = compute_final_costs(X, y, alphas, iterations)
    return np.where(np.isinf(costs), np.nan, costs)


def find_alpha_with_validation(X: Matrix, y: Vector, alphas: list[float], iterations: int) -> float:
    """Search with the package's `gradient`, which raises ValueError once θ has overflowed."""
    costs = []
    for alpha in alphas:
        theta: Vector = np.zeros(X.shape[1])
        for _ in range(iterations):
            theta = theta - alpha * gradient(X, y, theta)
        costs.append(compute_cost(X, y, theta))
    return alphas[np.argmin(costs)]


def find_alpha_with_validated_cost(
    X: Matrix, y: Vector, alphas: list[float], iterations: int
) -> float:
    """Search with the package's `cost`, which raises ValueError for a θ that has overflowed."""
    thetas = [run_descent(X, y, np.zeros(X.shape[1]), alpha, iterations) for alpha in alphas]
    return alphas[np.argmin([compute_validated_cost(X, y, theta) for theta in thetas])]


def build_nan_picker(answer: Callable[..., Any]) -> Callable[..., Any]:
    """Return a variant of `answer` that picks the first α whose run overflows, if there is one."""

    def pick_alpha(X: Matrix, y: Vector, alphas: list[float], iterations: int) -> Any:
        has_overflowed = np.isinf(compute_final_costs(X, y, alphas, iterations))
        if has_overflowed.any():
            return alphas[np.argmax(has_overflowed)]
        return answer(X, y, alphas, iterations)

    return pick_alpha


def add_nan_variants(mistakes: list[Mistake]) -> list[Mistake]:
    """Extend `mistakes` so that each is also recognized in an answer that lets a NaN cost win."""
    return [
        Mistake(
            mistake.name, mistake.message, *mistake.answers, *map(build_nan_picker, mistake.answers)
        )
        for mistake in mistakes
    ]


# The Hessian's eigenvalues are 2 and 1/3, so the stability limit is 1.
PROBE_X = design_matrix([-0.5, 0, 0.5])

ALPHA_SEARCH_MISTAKES = [
    Mistake(
        "returned_cost",
        "That is the lowest cost. Return the α that reached it.",
        lambda X, y, alphas, iterations: min(compute_final_costs(X, y, alphas, iterations)),
        lambda *args: compute_costs_with_nan(*args).min(),
    ),
    Mistake(
        "returned_costs",
        "These are the final costs. Find the lowest, and return the α that reached it.",
        compute_final_costs,
    ),
    Mistake(
        "returned_position",
        "That is the best α's position in the list. Return the α itself.",
        lambda *args: compute_costs_with_nan(*args).argmin(),
        lambda X, y, alphas, iterations: np.argmin(compute_final_costs(X, y, alphas, iterations)),
    ),
    Mistake(
        "picked_worst",
        "That α ends with the highest cost. Look for the lowest.",
        lambda X, y, alphas, iterations: alphas[
            np.argmax(compute_final_costs(X, y, alphas, iterations))
        ],
    ),
    Mistake(
        "first_alpha",
        "This always picks the first α. Are the costs that you compare all equal, as they are "
        "at the start, or is there only one? If there is a loop, is `return` inside it, or "
        "is the best so far never beaten? If you sort with pandas, `[0]` still picks the old "
        "first row.",
        lambda X, y, alphas, iterations: alphas[0],
    ),
    Mistake(
        "last_alpha",
        "This always picks the last α. Do you return the loop's own variable? If you keep the "
        "best so far, are both its α and its cost replaced, and only when it is beaten?",
        lambda X, y, alphas, iterations: alphas[-1],
    ),
    Mistake(
        "never_chosen",
        "The result is always 0, which is not one of the `alphas`. If you keep the lowest cost "
        "so far, can any run beat its first value? Start it at `np.inf`.",
        lambda X, y, alphas, iterations: 0,
    ),
    Mistake(
        "by_size",
        "This picks the smallest α, or the largest, whatever its run does. Compare the final "
        "costs, not the values of α.",
        lambda X, y, alphas, iterations: min(alphas),
        lambda X, y, alphas, iterations: max(alphas),
    ),
    Mistake(
        "largest_stable",
        "This picks the largest α that does not diverge. Close to the cliff a run zigzags, "
        "and a smaller α can end lower. Compare the final costs.",
        lambda X, y, alphas, iterations: max(
            alpha for alpha in alphas if alpha < compute_stability_limit(X)
        ),
    ),
    Mistake(
        "wrong_comparison",
        "This picks the last α that beats some other cost, which need not be the lowest. Is "
        "each run compared with the best so far, and is that updated only when it is beaten?",
        find_last_below_initial_cost,
        find_last_below_previous_cost,
        find_last_below_first_cost,
    ),
    Mistake(
        "skipped_alpha",
        "The first α, or the last, never gets its chance. Try every value in `alphas`.",
        lambda X, y, alphas, iterations: find_best_alpha(X, y, alphas[1:], iterations),
        lambda X, y, alphas, iterations: find_best_alpha(X, y, alphas[:-1], iterations),
    ),
    Mistake(
        "neighbor",
        "This picks the α just before the best one. Is a position off by one? `np.argmin` "
        "counts from 0, as a list does.",
        lambda X, y, alphas, iterations: alphas[
            np.argmin(compute_final_costs(X, y, alphas, iterations)) - 1
        ],
    ),
    Mistake(
        "fixed_iterations",
        "This picks the α that wins after a long run, whatever `iterations` is. Is the number "
        "of steps fixed, or left to another rule? The winner depends on it.",
        lambda X, y, alphas, iterations: find_best_alpha(X, y, alphas, 100),
    ),
    Mistake(
        "one_step",
        "This picks the α that leads after a single step. Do you read the last cost, `[-1]`, "
        "and does each run take all its steps?",
        lambda X, y, alphas, iterations: find_best_alpha(X, y, alphas, 1),
    ),
    Mistake(
        "missing_step",
        "This picks the α that leads one step before the end. Is a step missing, or is the "
        "cost taken before the last update? `costs` begins with the cost before any step.",
        lambda X, y, alphas, iterations: find_best_alpha(X, y, alphas, iterations - 1),
    ),
    Mistake(
        "extra_step",
        "This picks the α that leads after one step too many. Take exactly `iterations`.",
        lambda X, y, alphas, iterations: find_best_alpha(X, y, alphas, iterations + 1),
    ),
    Mistake(
        "not_final_cost",
        "This judges a run by its lowest cost on the way, or by all its costs together. Only "
        "the last counts: a run can dip and then blow up.",
        lambda X, y, alphas, iterations: alphas[
            compute_cost_histories(X, y, alphas, iterations).min(0).argmin()
        ],
        lambda X, y, alphas, iterations: alphas[
            compute_cost_histories(X, y, alphas, iterations).sum(0).argmin()
        ],
    ),
    Mistake(
        "theta_not_reset",
        "This picks as if each run began where the one before it ended. Does θ go back to "
        "zeros for every α?",
        find_alpha_without_reset,
    ),
    Mistake(
        "wrong_start",
        "This picks as if the runs began at θ = 1. Start from zeros.",
        lambda X, y, alphas, iterations: alphas[
            np.argmin(compute_final_costs(X, y, alphas, iterations, initial_value=1))
        ],
    ),
    Mistake(
        "half_convention",
        "This picks as if every step were half its size. Does the gradient have its 2/m?",
        lambda X, y, alphas, iterations: (
            2 * find_best_alpha(X, y, [alpha / 2 for alpha in alphas], iterations)
        ),
    ),
    Mistake(
        "fixed_ladder",
        "This picks from the lesson's ladder. Try the values in `alphas` instead.",
        lambda X, y, alphas, iterations: find_best_alpha(
            X, y, [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1], iterations
        ),
    ),
]

BEST_ALPHA = Exercise(
    find_best_alpha,
    probes=[
        # The best α is 0.5 after two steps and 0.8 after three, which detects an off-by-one.
        (PROBE_X, np.array([0.0, 3, 6]), [0.1, 0.5, 0.8, 1.2], 2),
        (PROBE_X, np.array([0.0, 3, 6]), [0.1, 0.5, 0.8, 1.2], 3),
        # α = 1.2 reaches the lowest cost of all at an intermediate step, and then diverges.
        (PROBE_X, np.array([-5.9, 0.1, 6.1]), [0.03, 0.1, 1.2], 14),
        (*SMALL_PROBLEM[:2], [0.003, 0.01, 0.03, 0.3], 4),  # ascending, and the last α diverges
        # α = 10 overflows to NaN. At index 0 it wins under `min` as well as under `np.argmin`.
        (*SMALL_PROBLEM[:2], [10, 0.01, 0.03, 0.003], 200),
    ],
    generate=generate_alpha_search,
    integers=["y"],
    mistakes=[
        Mistake(
            "overflow_raises",
            "One α diverges until θ overflows, and a helper rejects that θ. Does such a run end "
            "early, with a cost of `np.inf`? `lh.gradient_descent` stops it in time.",
            find_alpha_with_validation,
            find_alpha_with_validated_cost,
            raises=True,
        ),
        Mistake(
            "picked_diverged",
            "This picks an α whose run overflows, so that its final cost is NaN. Is that cost "
            "compared with the others? `np.argmin` and `min` can both take NaN for the lowest. "
            "Replace it with `np.inf`, or use `np.nanargmin`.",
            build_nan_picker(find_best_alpha),
        ),
        *add_nan_variants(ALPHA_SEARCH_MISTAKES),
    ],
)


def build_standardized_design(features: Matrix, ddof: int = 0) -> Matrix:
    """Standardize `features`, and prepend the column of ones."""
    return design_matrix((features - features.mean(axis=0)) / features.std(axis=0, ddof=ddof))


def count_steps(
    X: Matrix,
    y: Vector,
    alphas: list[float],
    goal: float,
    max_steps: int,
    *,
    reset_theta: bool = True,
) -> list[int]:
    """Return, for each α, the steps until the cost is at most `goal`, up to `max_steps`.

    Each run starts from θ = 0, or from the previous run's θ if `reset_theta` is false.
    """
    theta: Vector = np.zeros(X.shape[1])
    step_counts = []
    for alpha in alphas:
        if reset_theta:
            theta = np.zeros(X.shape[1])
        step_count = 0
        # `not <=` is also true for the NaN cost of a run that has overflowed.
        while step_count < max_steps and not compute_cost(X, y, theta) <= goal:
            theta = run_descent(X, y, theta, alpha, iterations=1)
            step_count += 1
        step_counts.append(step_count)
    return step_counts


def count_steps_per_alpha(
    features: Matrix, y: Vector, alphas: list[float], goal: float, max_steps: int
) -> list[int]:
    """Return the result of `count_steps` on the standardized `features`."""
    return count_steps(build_standardized_design(features), y, alphas, goal, max_steps)


def build_step_counter(build_design: Callable[[Matrix], Matrix]) -> Callable[..., list[int]]:
    """Return a variant of `count_steps_per_alpha` that gets its X from `build_design(features)`."""
    return lambda features, *args: count_steps(build_design(features), *args)


def build_miscounting_answer(offset: int) -> Callable[..., list[int]]:
    """Return a variant of `count_steps_per_alpha` that adds `offset` to counts below the limit."""

    def count_steps_with_offset(
        features: Matrix, y: Vector, alphas: list[float], goal: float, max_steps: int
    ) -> list[int]:
        step_counts = count_steps_per_alpha(features, y, alphas, goal, max_steps)
        return [count + offset if count < max_steps else count for count in step_counts]

    return count_steps_with_offset


def generate_alpha_comparison(
    random: RandomState,
) -> tuple[Matrix, Vector, list[float], float, int]:
    """Return features, y, unsorted `alphas`, a `goal` above the minimum cost, and `max_steps`.

    One α may diverge.
    """
    raw_X, y, _ = generate_problem(random)
    features = raw_X[:, 1:]
    X = build_standardized_design(features)

    limit_fractions = random.permutation([0.04, 0.1, 0.25, 0.6, 0.9, 1.3])
    limit_fractions = limit_fractions[: random.randint(4, 7)]
    stability_limit = compute_stability_limit(X)
    alphas = [float(f"{fraction * stability_limit:.2g}") for fraction in limit_fractions]

    min_cost = compute_cost(X, y, solve_least_squares(X, y))
    goal = min_cost + random.uniform(0.02, 0.2) * y.var()
    max_steps = random.randint(25, 50)
    return features, y, alphas, float(f"{goal:.4g}"), max_steps


STEPS_FOR_EACH = Exercise(
    count_steps_per_alpha,
    probes=[
        (np.array([[1.0], [2.0], [4.0]]), SMALL_PROBLEM[1], [0.1, 0.3, 1.2], 0.5, 20),
        (*HAPPINESS_DATA, [0.01, 0.03, 0.1, 0.3, 0.5, 1], 0.4, 150),
    ],
    generate=generate_alpha_comparison,
    # Not a required probe, because the solution in earlier copies of the lesson fails on it.
    cautions=[
        (
            (np.array([[1.0], [2.0], [4.0]]), SMALL_PROBLEM[1], [100], 0.5, 400),
            "a run that overflows to NaN does not count as `max_steps`. If the loop tests "
            "`cost > goal`, that is false for NaN. Test `not cost <= goal` instead.",
        )
    ],
    integers=["features", "y"],
    mistakes=[
        Mistake(
            "not_standardized",
            "These are the counts for features that are raw, or only centered. Is each column "
            "centered and divided by its deviation, and is X built from the result?",
            build_step_counter(design_matrix),
            build_step_counter(lambda features: design_matrix(features - features.mean(axis=0))),
        ),
        Mistake(
            "wrong_scale",
            "These are the counts for features on another scale. Does each column get its own "
            "mean and deviation, with `axis=0`? Is it the deviation, and not the variance?",
            build_step_counter(
                lambda features: design_matrix((features - features.mean()) / features.std())
            ),
            build_step_counter(
                lambda features: design_matrix(
                    (features - features.mean(axis=0)) / features.var(axis=0)
                )
            ),
        ),
        Mistake(
            "never_arrives",
            "Every run uses all of `max_steps`. Does X get its column of ones, after scaling? "
            "Does each step go downhill, and is the cost worked out afresh after it?",
            lambda features, y, alphas, goal, max_steps: [max_steps] * len(alphas),
        ),
        Mistake(
            "theta_not_reset",
            "This counts as if each run began where the one before it ended. Does θ go back to "
            "zeros for every α?",
            lambda features, y, alphas, goal, max_steps: count_steps(
                build_standardized_design(features), y, alphas, goal, max_steps, reset_theta=False
            ),
        ),
        Mistake(
            "half_convention",
            "This counts as if every step, or the cost, were half its size. Does the gradient "
            "have its 2/m, and is the cost the plain mean of the squares?",
            lambda features, y, alphas, *args: count_steps_per_alpha(
                features, y, [alpha / 2 for alpha in alphas], *args
            ),
            lambda features, y, alphas, goal, max_steps: count_steps_per_alpha(
                features, y, alphas, 2 * goal, max_steps
            ),
        ),
        Mistake(
            "miscounted",
            "The runs that reach the goal are counted one step off. Is every update counted once, "
            "and is the cost that you compare the one after it?",
            build_miscounting_answer(offset=-1),
            build_miscounting_answer(offset=1),
        ),
        Mistake(
            "early_return",
            "That is the count for one α alone. Is `return` inside the loop, or is the count "
            "stored outside it? Return a list, with a count for each α.",
            lambda *args: count_steps_per_alpha(*args)[:1],
            lambda *args: count_steps_per_alpha(*args)[-1:],
        ),
    ],
    tolerated=[
        Mistake(
            "sample_deviation",
            "These counts come from a deviation that divides by m − 1, as pandas does. That works "
            "too, but the course divides by m, so the lesson's counts can differ a little.",
            build_step_counter(lambda features: build_standardized_design(features, ddof=1)),
        )
    ],
)


MAX_STABLE_ALPHA = Exercise(
    compute_stability_limit,
    probes=[(SMALL_PROBLEM[0],)],
    generate=generate_design_matrix,
    tolerance=6e-3,  # accepts three digits, or an α just below the limit, which is itself unstable
    mistakes=[
        Mistake(
            "flattest_direction",
            "This is the limit for the smallest eigenvalue, but the most curved direction is the "
            "first to diverge. Do you take the largest? `eigvalsh` lists it last.",
            lambda X: 2 / eigvalsh(compute_hessian(X))[0],
        ),
        Mistake(
            "unsorted",
            "This uses an eigenvalue that is not always the largest. Is it picked by position? "
            "`eig` and `eigvals` list them in no fixed order.",
            lambda X: 2 / eigvals(compute_hessian(X))[0],
            lambda X: 2 / eigvals(compute_hessian(X))[-1],
        ),
        Mistake(
            "zigzag_point",
            "That is half the limit: 1/λmax, where zigzagging starts. Descent survives until "
            "1 − αλ reaches −1. Is that 2 missing, or does H have one too many?",
            factors=["1/2"],
        ),
        Mistake(
            "half_convention",
            "That is twice the limit. Does H have its 2? There is one in H, and another on top "
            "of the final fraction.",
            factors=["2"],
        ),
        Mistake(
            "no_mean",
            "The result shrinks as rows are added. Is H divided by m? It has 2/m in front.",
            factors=["1/m", "2/m", "1/(2m)"],
        ),
        Mistake(
            "wrong_count",
            "H comes out as if divided by the wrong count. m is the number of rows, `len(X)`: not "
            "the number of columns or entries, and not one fewer.",
            lambda X: compute_stability_limit(X) / len(X) * X.shape[1],
            lambda X: compute_stability_limit(X) / len(X) * (X.shape[1] - 1),
            lambda X: compute_stability_limit(X) / len(X) * X.size,
            lambda X: compute_stability_limit(X) / len(X) * (len(X) - 1),
        ),
        Mistake(
            "notebook_count",
            "H comes out as if divided by 314, the number of training cars. Is m taken from the "
            "notebook's `y`? This function gets only `X`, so count its rows.",
            lambda X: compute_stability_limit(X) / len(X) * 314,
        ),
        Mistake(
            "safety_margin",
            "That is somewhat below the limit, which is a good α to use. The exercise asks for "
            "the limit itself.",
            lambda X: 0.9 * compute_stability_limit(X),
            lambda X: 0.95 * compute_stability_limit(X),
            lambda X: 0.99 * compute_stability_limit(X),
        ),
        Mistake(
            "returned_curvature",
            "That is λmax, or half of it. A more curved bowl needs a smaller α, so divide by it.",
            lambda X: eigvalsh(compute_hessian(X))[-1],
            lambda X: eigvalsh(compute_hessian(X))[-1] / 2,
        ),
        Mistake(
            "every_direction",
            "That is a number for each direction. One α has to serve them all: which direction "
            "sets the limit?",
            lambda X: 2 / eigvalsh(compute_hessian(X)),
            lambda X: 2 / eigvals(compute_hessian(X)),
            lambda X: eigvalsh(compute_hessian(X)),
        ),
        Mistake(
            "largest_entry",
            "This uses H's largest entry. The most curved direction can be a tilted one, and "
            "its curvature is H's largest eigenvalue.",
            lambda X: 2 / compute_hessian(X).max(),
        ),
        Mistake(
            "all_curvatures",
            "This combines all the curvatures, as a sum or a norm does. Only the largest counts.",
            lambda X: 2 / np.trace(compute_hessian(X)),
            lambda X: 2 / eigvalsh(compute_hessian(X)).mean(),
            lambda X: 2 / np.linalg.norm(compute_hessian(X)),
        ),
        Mistake(
            "best_not_largest",
            "This uses the smallest curvature as well as the largest. Together they set the "
            "pace, but the largest alone sets the limit.",
            lambda X: 2 / (eigvalsh(compute_hessian(X))[0] + eigvalsh(compute_hessian(X))[-1]),
            lambda X: np.linalg.cond(compute_hessian(X)),
            lambda X: 2 / np.linalg.cond(compute_hessian(X)),
        ),
        Mistake(
            "lost_intercept",
            "The column of ones is left out. The intercept is a direction of the bowl too.",
            lambda X: compute_stability_limit(X[:, 1:]),
        ),
        Mistake(
            "ones_twice",
            "That is the limit with a second column of ones. X has its ones already.",
            lambda X: compute_stability_limit(np.insert(X, 0, 1, axis=1)),
        ),
        Mistake(
            "singular_value",
            "This uses the root of an eigenvalue of XᵀX, as `svd` or `norm` of X would give. "
            "Build H, and take its largest eigenvalue as it is.",
            lambda X: 2 / np.linalg.norm(X, 2),
            lambda X: len(X) / np.linalg.norm(X, 2),
            lambda X: 2 / np.sqrt(eigvalsh(compute_hessian(X))[-1]),
        ),
        Mistake(
            "elementwise",
            "Arrays shaped like Xᵀ and X meet entry by entry, and do not fit. Is XᵀX written as a "
            "matrix product, with `@`?",
            lambda X: X.T * X,
            raises=True,
        ),
        Mistake(
            "not_square",
            "A function that needs a square matrix is given one that is not square. Is H built, "
            "with a matrix product, and is it H that you pass on?",
            lambda X: eigvalsh(X),
            raises=True,
        ),
    ],
)

EXERCISES = {
    "best_alpha": BEST_ALPHA,
    "steps_for_each": STEPS_FOR_EACH,
    "max_stable_alpha": MAX_STABLE_ALPHA,
}
