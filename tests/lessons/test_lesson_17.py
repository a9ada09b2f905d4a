"""Lesson 17: its quoted numbers and derivations, its explorer, and its checks on other answers."""

import numpy as np
import pytest
from pytest import approx
from sklearn.neural_network import MLPRegressor

import linreg_helpers as lh
from linreg_helpers.plot import COMPARED, DIVERGED, MODEL
from tests.support.datasets import generate_problem
from tests.support.explorer_assertions import (
    get_status_at,
    get_status_numbers,
    get_status_text,
    set_controls,
)
from tests.support.figure_assertions import (
    assert_cost_contours,
    compute_best_theta,
    compute_cost,
    compute_min_cost,
    compute_stability_limit,
    get_points,
)
from tests.support.lesson_run import LessonRun
from tests.support.notebooks import check_edited_solution, get_lesson_path
from tests.support.quoted_numbers import assert_quoted, parse_numbers

LESSON = get_lesson_path("17")


@pytest.fixture(scope="module")
def solved_lesson():
    return LessonRun(17, run_solutions=True)


@pytest.fixture(scope="module")
def lesson(solved_lesson):
    return solved_lesson.variables


def run_momentum(X, y, alpha, beta, step_count):
    """Return every θ of a run, computed without a velocity: a plain step plus β × the last one."""
    thetas = [np.zeros(X.shape[1])] * 2
    for _ in range(step_count):
        previous, current = thetas[-2:]
        gradient = 2 / len(y) * X.T @ (X @ current - y)
        thetas.append(current - alpha * gradient + beta * (current - previous))
    return np.array(thetas[1:])


def compute_relative_excess(X, y, thetas):
    """Return the excess cost at each θ, divided by the excess cost at the first."""
    excess_costs = compute_cost(X, y, thetas) - compute_min_cost(X, y)
    return excess_costs / excess_costs[0]


def get_step_counts(explorer, alpha, beta):
    """Set α and β, and return the reported step counts: plain descent's, then momentum's.

    A run that diverges has no count.
    """
    status = get_status_at(explorer, alpha=alpha, beta=beta)
    reported_alpha, reported_beta, *step_counts = parse_numbers(status)
    assert (reported_alpha, reported_beta) == approx((alpha, beta), rel=1e-3)
    return step_counts


def test_ten_steps_on_the_cars(lesson, cars):
    expected = approx([23.944024, -1.654758, -2.645096, -2.034660], abs=1e-6)
    assert lesson.momentum(cars.X, cars.y, np.zeros(4), 0.3, 0.5, 10) == expected
    assert lesson.path(cars.X, cars.y, 0.3, 0.5, 10)[-1] == expected


def test_worked_steps_of_one_car(lesson):
    thetas = lesson.path(lesson.X1, lesson.y1, 0.1, 0.3, 3)[:, 0]
    assert thetas == approx([0, 5, 10.5, 15.05])
    assert_quoted(LESSON, *np.round([thetas[2], thetas[3] - thetas[2], thetas[3]], 2))


def test_step_count_for_each_beta(solved_lesson, lesson, cars):
    explorer = solved_lesson.get_explorer(0)
    alpha = explorer.controls["alpha"].value
    expected_counts = {0: 104, 0.3: 72, 0.5: 50, 0.6: 38, 0.9: 131, 0.99: 1383}
    for beta, expected in expected_counts.items():
        thetas = lesson.path(cars.X, cars.y, alpha, beta, 2000)
        assert lesson.steps_needed(lesson.excess(cars.X, cars.y, thetas)) == expected
        assert get_step_counts(explorer, alpha, beta) == [expected_counts[0], expected]
    suggested_betas = [0.3, 0.6, 0.9, 0.99]
    assert_quoted(LESSON, alpha, expected_counts[0], *suggested_betas)
    assert_quoted(LESSON, 0.6, *(expected_counts[beta] for beta in suggested_betas))

    assert get_step_counts(explorer, 0.35, 0.5) == [129, 42]
    assert_quoted(LESSON, 0.35, 42, 129)


def test_minimum_step_counts(lesson, cars):
    alphas = np.arange(300, 358) / 1000
    assert min(lh.steps_to_converge(cars.X, cars.y, alpha) for alpha in alphas) == 91
    assert_quoted(LESSON, 91)
    assert min(zip(lesson.counts, lesson.betas, strict=True)) == approx((34, 0.65))
    assert_quoted(LESSON, lesson.counts[0], 34, 0.65)


def test_only_large_beta_overshoots_the_least_curved_direction(solved_lesson):
    explorer = solved_lesson.get_explorer(0)
    momentum_ax = explorer.figure.axes[1]
    optimum = get_points(momentum_ax, marker="*")[0, 1]
    for beta in 0.3, 0.6, 0.9, 0.99:
        set_controls(explorer, beta=beta)
        overshoots = get_points(momentum_ax, MODEL)[:, 1].max() > 1.001 * optimum
        assert overshoots == (beta > 0.6)


def test_unscaled_step_counts(lesson, cars):
    assert lh.steps_to_converge(cars.raw, cars.y, 0.9 * lesson.cliff) == 6_608_897
    textbook_run, reduced_alpha_run = lesson.raw_runs.values()
    assert lesson.steps_needed(textbook_run) == 12_232
    assert lesson.steps_needed(reduced_alpha_run) == 6_579
    assert_quoted(LESSON, 12_232, 500, round(textbook_run.max()))


def test_textbook_settings(lesson, cars):
    for settings in lesson.tuned_momentum(cars.raw), (lesson.raw_alpha, lesson.raw_beta):
        assert settings == approx((3.27596e-5, 0.997268), rel=1e-6)
    assert lesson.tuned_momentum(cars.X) == approx((0.567, 0.609), abs=5e-4)
    assert_quoted(LESSON, 0.567, 0.609)


@pytest.mark.parametrize(
    ("beta", "limit", "quoted_numbers"),
    [(0.5, 0.536458, [5.592, 0.536]), (0.9, 0.679513, [0.9, 0.68, 1.9])],
)
def test_stability_limit(solved_lesson, lesson, cars, beta, limit, quoted_numbers):
    assert 2 * (1 + beta) / lesson.curvatures.max() == approx(limit, abs=1e-6)
    assert_quoted(LESSON, *quoted_numbers)
    explorer = solved_lesson.get_explorer(1)
    for alpha, diverges in (limit - 0.001, False), (limit + 0.001, True):
        thetas = run_momentum(cars.X, cars.y, alpha, beta, 900)
        assert (compute_relative_excess(cars.X, cars.y, thetas)[-1] > 1) == diverges
        # Plain descent diverges at both values of α.
        assert len(get_step_counts(explorer, alpha, beta)) == (0 if diverges else 1)
        assert len(get_points(explorer.figure.axes[1], DIVERGED if diverges else MODEL)) > 0


def test_plotted_factor_matches_the_convergence_rate(lesson):
    beta, step_count = 0.5, 600
    products, factors = lesson.products, np.array(lesson.sizes["β = 0.5"])
    underdamped_products = products[np.isclose(factors, beta**0.5)]
    assert underdamped_products[[0, -1]] == approx([0.09, 2.91])
    assert_quoted(LESSON, 0.09, 2.91)
    for product, factor in zip(products[5::25], factors[5::25], strict=True):
        distance, velocity = 1.0, 0.0
        for _ in range(step_count):
            velocity = beta * velocity + product * distance
            distance -= velocity
        assert np.hypot(distance, velocity) ** (1 / step_count) == approx(factor, rel=0.01)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_momentum_matches_scikit_learn(lesson):
    """A network with no hidden layer is a linear model. Its loss is half of the course's cost."""
    features, y = generate_problem(2)
    X = lh.design_matrix(features)
    alpha, beta, step_count = compute_stability_limit(X) / 2, 0.8, 7

    def fit_network(learning_rate):
        network = MLPRegressor(
            hidden_layer_sizes=(),
            solver="sgd",
            alpha=0,
            learning_rate_init=learning_rate,
            momentum=beta,
            nesterovs_momentum=False,
            random_state=0,
            max_iter=step_count,
        ).fit(features, y)
        return np.append(network.intercepts_[0], network.coefs_[0])

    initial_theta = fit_network(1e-300)  # too small to move the random initial weights
    expected = fit_network(2 * alpha)
    assert lesson.momentum(X, y, initial_theta, alpha, beta, step_count) == approx(expected)


@pytest.mark.parametrize("design", ["one feature", "three features", "dependent", "intercept only"])
@pytest.mark.parametrize(
    ("limit_fraction", "beta"), [(0.2, 0.35), (0.95, 0.9), (0.002, 0.6), (0.3, 0.99)]
)
def test_explorer_matches_reference_runs(cars, design, limit_fraction, beta):
    design_matrices = {
        "one feature": cars.X_weight,
        "three features": cars.X,
        "dependent": cars.X[:, [0, 1, 2, 1]],
        "intercept only": cars.X[:, :1],
    }
    X, y = design_matrices[design], cars.y
    alpha = float(f"{limit_fraction * compute_stability_limit(X):.2g}")
    explorer = lh.explore.momentum(X, y, alpha, beta, iterations=30)
    plain_ax, momentum_ax, cost_ax = explorer.figure.axes

    for ax, run_beta, color in (plain_ax, 0, COMPARED[1]), (momentum_ax, beta, MODEL):
        thetas = run_momentum(X, y, alpha, run_beta, 30)
        expected_excess = compute_relative_excess(X, y, thetas)
        assert get_points(cost_ax, color)[:, 1] == approx(expected_excess, abs=1e-11)
        if design == "one feature":
            assert get_points(ax, color) == approx(thetas)
        elif design == "three features":
            extreme_eigenvectors = np.linalg.eigh(X.T @ X).eigenvectors[:, [-1, 0]]
            signs = np.sign(compute_best_theta(X, y) @ extreme_eigenvectors)
            assert get_points(ax, color) == approx(thetas @ extreme_eigenvectors * signs)
    if design == "one feature":
        assert_cost_contours(plain_ax, X, y)

    status = get_status_text(explorer)
    _alpha, _beta, _plain_count, reported_count = parse_numbers(status)
    thetas = run_momentum(X, y, alpha, beta, int(reported_count) + 1500)
    expected_count = np.flatnonzero(compute_relative_excess(X, y, thetas) > 1e-6)[-1] + 1
    is_estimate = "about" in status  # an inexact count must be marked as such
    assert reported_count == (approx(expected_count, rel=0.06) if is_estimate else expected_count)


def test_explorer_reports_extreme_step_counts(cars):
    explorer = lh.explore.momentum(cars.raw, cars.y)
    assert "billion" in get_status_at(explorer, alpha=1e-8, beta=0.1)  # a count in words
    explorer = lh.explore.momentum(cars.X, np.zeros_like(cars.y))
    assert get_status_numbers(explorer)[2:] == [0, 0]


@pytest.mark.parametrize("beta", [-0.1, 1, "0.9", np.nan])
def test_explorer_rejects_invalid_beta(cars, beta):
    with pytest.raises(ValueError, match=r"\bbeta\b") as error:
        lh.explore.momentum(cars.X, cars.y, beta=beta)
    assert repr(beta) in str(error.value)


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("np.zeros(len(theta))", "0", None),
        (
            "+ lh.gradient(X, y, theta)\n        theta = theta - alpha * v",
            "- alpha * lh.gradient(X, y, theta)\n        theta = theta + v",
            None,
        ),
        ("beta * v + ", "", "no_memory"),
        ("+ lh", "+ (1 - beta) * lh", "averaged"),
        (
            "v = beta * v + lh.gradient(X, y, theta)\n        theta = theta - alpha * v",
            "v, theta = beta * v + lh.gradient(X, y, theta), theta - alpha * v",
            "old_velocity",
        ),
        ("beta * v + ", "v + beta * ", "misplaced_beta"),
        ("y, theta)", "y, theta - alpha * beta * v)", "look_ahead"),
        ("    return", "        return", "miscounted"),
        ("- alpha", "+ alpha", "flipped_sign"),
        ("theta = theta -", "theta -=", "changed_inputs"),
    ],
)
def test_edited_momentum_solution_is_diagnosed(old, new, mistake):
    feedback = check_edited_solution(LESSON, "momentum", old, new)
    assert (feedback.passed, feedback.mistake) == (mistake is None, mistake), feedback


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("curvatures.max(), beta", "curvatures.min(), beta", "flattest_direction"),
        ("1)) ** 2", "1))", "not_squared"),
        ("root = np.sqrt", "root = ", "no_root"),
        ("np.sqrt(beta)", "beta", "wrong_top"),
        ("2 / len(X) * ", "", "wrong_hessian"),
        ("curvatures.max() / curvatures.min()", "lh.condition_number(X)", None),
    ],
)
def test_edited_tuning_solution_is_diagnosed(old, new, mistake):
    feedback = check_edited_solution(LESSON, "tuned_momentum", old, new)
    assert (feedback.passed, feedback.mistake) == (mistake is None, mistake), feedback
