"""Lesson 07's claims about its explorers and in its answers, and its α comparison exercise."""

import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import linreg_helpers as lh
from linreg_helpers.exercises.formulas import compute_gradient
from linreg_helpers.exercises.registry import get_exercise
from linreg_helpers.plot import DIVERGED, MODEL
from tests.support.explorer_assertions import (
    get_status_numbers,
    get_status_numbers_at,
    set_controls,
)
from tests.support.figure_assertions import compute_best_theta, get_points
from tests.support.lesson_run import LessonRun, list_tolerated_mistakes
from tests.support.notebooks import check_edited_solution, get_lesson_path
from tests.support.quoted_numbers import parse_numbers

ONE_PARAMETER_ANCHOR = "lh.explore.learning_rate(X1,"
ENGINE_ANCHOR = "lh.explore.learning_rate(X,"
WRONG_GRADIENT_ANCHOR = "gradient=my_gradient"


@pytest.fixture(scope="module")
def lesson():
    return LessonRun(7)


def read_run(explorer, alpha, color=MODEL):
    """Return the path and the cost curve drawn at `alpha`. Fail unless both have `color`."""
    set_controls(explorer, alpha=alpha)
    path_ax, cost_ax = explorer.figure.axes[-2:]
    return get_points(path_ax, color), get_points(cost_ax, color)[:, 1]


def read_required_steps(explorer, alpha):
    return get_status_numbers_at(explorer, alpha=alpha)[1]


def parse_quoted_status(markdown):
    """Return the word that `markdown` quotes from an explorer's status text."""
    (status,) = re.findall(r'"(\w+)"', markdown)
    return status


def test_one_parameter_path_matches_table(lesson):
    explorer = lesson.get_explorer(0)
    table = lesson.get_prose_after(ONE_PARAMETER_ANCHOR, skip_count=2)
    theta_row = re.search(r"\| \$\\theta\$ \|(.*)", table)[1]
    path, _ = read_run(explorer, explorer.controls["alpha"].value)
    assert path[:4, 0] == approx(parse_numbers(theta_row))


def test_one_parameter_alphas_behave_as_claimed(lesson):
    explorer = lesson.get_explorer(0)
    claims = lesson.read_numbers_after(ONE_PARAMETER_ANCHOR, "answer")
    best_alpha, best_theta, oscillating_alpha, step_count, slow_alpha = claims[:5]
    limit, cycle_start, cycle_end, diverging_alpha = claims[5:]

    path, _ = read_run(explorer, best_alpha)
    assert path[1, 0] == approx(best_theta)
    assert read_required_steps(explorer, best_alpha) == 1

    _, slow_costs = read_run(explorer, slow_alpha)
    path, oscillating_costs = read_run(explorer, oscillating_alpha)
    error_signs = np.sign(path[:, 0] - best_theta)
    assert (error_signs[1:] == -error_signs[:-1]).all()
    assert oscillating_costs == approx(slow_costs)
    assert read_required_steps(explorer, slow_alpha) == step_count
    assert read_required_steps(explorer, oscillating_alpha) == step_count

    path, _ = read_run(explorer, limit, DIVERGED)
    assert path[:4, 0] == approx([cycle_start, cycle_end] * 2)
    _, costs = read_run(explorer, diverging_alpha, DIVERGED)
    assert (np.diff(costs) > 0).all()


def test_engine_path_oscillates_in_most_curved_direction_only(lesson):
    explorer = lesson.get_explorer(1)
    initial_alpha, oscillating_alpha, *_ = lesson.read_numbers_after(ENGINE_ANCHOR)
    assert explorer.controls["alpha"].value == approx(initial_alpha)
    path, _ = read_run(explorer, oscillating_alpha)
    most_curved_steps, least_curved_steps = np.diff(path[:10], axis=0).T
    assert (most_curved_steps[1:] * most_curved_steps[:-1] < 0).all()
    assert (least_curved_steps > 0).all()


def test_engine_stability_limit_is_in_claimed_interval(lesson):
    explorer = lesson.get_explorer(1)
    claims = lesson.read_numbers_after(ENGINE_ANCHOR, "answer")
    _, _, stable_alpha, unstable_alpha, slowly_diverging_alpha = claims
    diverging_status = parse_quoted_status(lesson.get_prose_after(ENGINE_ANCHOR))
    assert unstable_alpha - stable_alpha == approx(0.001)

    read_run(explorer, stable_alpha, MODEL)
    assert diverging_status not in explorer.text.value
    read_run(explorer, unstable_alpha, DIVERGED)
    assert diverging_status in explorer.text.value

    _, costs = read_run(explorer, slowly_diverging_alpha, DIVERGED)
    assert 3 <= costs.argmin() <= 6
    assert costs[-1] > costs[0]


def test_engine_descent_is_fastest_at_claimed_alpha(lesson):
    X, y = lesson.variables.X, lesson.variables.y
    claimed_alpha, *_ = lesson.read_numbers_after(ENGINE_ANCHOR, "answer")
    alphas = [hundredths / 100 for hundredths in range(30, 36)]
    assert min(alphas, key=lambda alpha: lh.steps_to_converge(X, y, alpha)) == claimed_alpha


def test_wrong_gradient_never_reaches_optimum_at_any_alpha(lesson):
    explorer = lesson.get_explorer(2)
    _, best_slope = compute_best_theta(lesson.variables.X_weight, lesson.variables.y)
    claims = lesson.read_numbers_after(WRONG_GRADIENT_ANCHOR)
    _, first_wrong_step, _, final_cost, min_cost = get_status_numbers(explorer)
    assert [first_wrong_step, final_cost, min_cost] == claims
    for alpha in 0.03, 0.1:
        path, costs = read_run(explorer, alpha, DIVERGED)
        assert get_status_numbers(explorer)[1] == first_wrong_step
        assert costs.min() < costs[0] < costs[-1]
        assert path[:, 0] == approx(path[:, 1])
        assert path[-1, 1] > 0 > best_slope


def test_correct_gradient_shows_quoted_status(lesson):
    X, y = lesson.variables.X_weight, lesson.variables.y
    alpha = lesson.get_explorer(2).controls["alpha"].value
    explorer = lh.explore.learning_rate(X, y, alpha=alpha, gradient=lh.gradient)
    path, _ = read_run(explorer, alpha, MODEL)
    assert path[-1] == approx(compute_best_theta(X, y), rel=1e-4)
    instructions = lesson.get_prose_after(WRONG_GRADIENT_ANCHOR, "notebook-only")
    assert parse_quoted_status(instructions) in explorer.text.value


def test_one_row_answer_states_stability_limits(lesson):
    anchor = r"$h = \theta x$"
    x = int(re.search(r"\$x = (\d+)\$", lesson.get_prose_containing(anchor))[1])
    claims = lesson.read_numbers_after(anchor, "answer")
    for feature_value in x, 10 * x:
        assert round(lh.max_stable_alpha([[feature_value]]), 10) in claims


def test_eigenvector_answer_states_eigenvalues(lesson):
    anchor = r"$H = \begin{bmatrix}"
    matrix_source = re.search(r"bmatrix\}(.*?)\\end", lesson.get_prose_containing(anchor))[1]
    hessian = np.reshape(parse_numbers(matrix_source), (2, 2))
    claims = re.findall(r"eigenvalue (\d+)", lesson.get_prose_after(anchor, "answer"))
    assert np.linalg.eigvalsh(hessian) == approx(sorted(map(int, claims)))


@pytest.mark.parametrize(("ddof", "expected_mistakes"), [(0, []), (1, ["sample_deviation"])])
def test_steps_for_each_accepts_package_descent(ddof, expected_mistakes):
    def count_steps(features, y, alphas, goal, max_steps):
        table = pd.DataFrame(features)
        X = lh.design_matrix((table - table.mean()) / table.std(ddof=ddof))
        step_counts = []
        for alpha in alphas:
            is_below_goal = lh.gradient_descent(X, y, alpha, max_steps).costs < goal
            step_counts.append(is_below_goal.argmax() if is_below_goal.any() else max_steps)
        return np.array(step_counts)

    feedback = lh.check("steps_for_each", count_steps)
    assert feedback.passed, feedback
    assert list_tolerated_mistakes("steps_for_each", feedback) == expected_mistakes


@pytest.mark.parametrize(
    ("gradient", "select_index", "expected_mistake"),
    [
        (compute_gradient, np.argmin, "picked_diverged"),
        (compute_gradient, lambda costs: costs.index(min(costs)), "picked_diverged"),
        (compute_gradient, np.nanargmin, None),
        (lh.gradient, np.nanargmin, "overflow_raises"),
    ],
)
def test_best_alpha_requires_handling_overflow(gradient, select_index, expected_mistake):
    def find_alpha(X, y, alphas, iterations):
        costs = []
        for alpha in alphas:
            theta = np.zeros(X.shape[1])
            for _ in range(iterations):
                theta = theta - alpha * gradient(X, y, theta)
            costs.append(np.mean((X @ theta - y) ** 2))
        return alphas[select_index(costs)]

    feedback = lh.check("best_alpha", find_alpha)
    assert (feedback.passed, feedback.mistake) == (expected_mistake is None, expected_mistake)


def test_steps_for_each_cautions_when_nan_ends_the_loop():
    feedback = check_edited_solution(
        get_lesson_path("07"),
        "steps_for_each",
        "not np.mean((X @ theta - y) ** 2) <= goal",
        "np.mean((X @ theta - y) ** 2) > goal",
    )
    ((_, caution),) = get_exercise("steps_for_each").cautions
    assert feedback.passed
    assert caution in feedback.message
