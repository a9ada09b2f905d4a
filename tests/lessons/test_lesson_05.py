"""Lesson 05's claims about its explorer and in its answers, and its stopping rule."""

import numpy as np
import pytest
from pytest import approx

import linreg_helpers as lh
from linreg_helpers.exercises.formula_mistakes import ZERO_ITERATIONS_CAUTION
from tests.support.explorer_assertions import get_status_numbers, get_status_numbers_at
from tests.support.figure_assertions import compute_best_theta
from tests.support.lesson_run import LessonRun, list_tolerated_mistakes
from tests.support.notebooks import check_edited_solution, get_lesson_path
from tests.support.quoted_numbers import parse_numbers


@pytest.fixture(scope="module")
def lesson():
    return LessonRun(5)


def test_explorer_opens_at_first_step_and_steps_shrink(lesson):
    explorer = lesson.get_explorer()
    initial_step, *_ = get_status_numbers(explorer)
    assert initial_step == 1  # a second step would answer the Predict question

    (step_count,) = lesson.read_numbers_after("lh.explore.steps(", "answer")
    thetas = np.array(
        [get_status_numbers_at(explorer, step=step)[1:3] for step in range(step_count + 1)]
    )
    step_lengths = np.linalg.norm(np.diff(thetas, axis=0), axis=1)
    assert (np.diff(step_lengths) < 0).all()
    fractions_covered = thetas[-1] / compute_best_theta(lesson.variables.X, lesson.variables.y)
    assert fractions_covered.round(1).tolist() == [0.9, 0.8]


def test_steps_until_flat_solution_returns_claimed_count(lesson):
    *_, alpha, tolerance, claimed_count = parse_numbers(
        lesson.get_prose_containing("`steps_until_flat(")
    )
    solution, _ = lesson.run_code_after("def steps_until_flat(", "solution")
    assert solution.steps_until_flat(solution.X, solution.y, alpha, tolerance) == claimed_count


def test_tiny_alpha_lowers_cost_by_claimed_amount(lesson):
    anchor = "alpha=0.000001"
    answer, printed_text = lesson.run_code_after(anchor, "answer")
    cost_decrease, cost_lower_bound, gradient_norm = lesson.read_numbers_after(anchor, "answer")
    costs = parse_numbers(printed_text)
    assert costs[:3] == [602.922, 602.919, 602.917]
    assert round(-np.diff(costs).mean(), 3) == cost_decrease
    assert costs[1] > cost_lower_bound
    assert round(np.linalg.norm(lh.gradient(answer.X, answer.y, [0, 0]))) == gradient_norm


def test_gradient_norm_decays_at_claimed_rate(lesson):
    anchor = 'log="y"'
    answer, _ = lesson.run_code_after(anchor, "answer")
    first_norm, last_norm, min_percent, max_percent = lesson.read_numbers_after(anchor, "answer")
    norms = np.array(answer.lengths)
    assert (round(norms[0]), round(norms[-1], 2)) == (first_norm, last_norm)
    decay_percents = -100 * np.diff(norms) / norms[:-1]
    assert min_percent < decay_percents.min() < min_percent + 1
    assert max_percent - 1 < decay_percents.max() < max_percent


def test_descend_until_flat_solution_nears_optimum_as_tolerance_falls(lesson):
    solution, _ = lesson.run_code_after("def descend_until_flat(", "solution")
    alpha, tolerance = parse_numbers(lesson.get_prose_containing("`descend_until_flat("))
    claimed_gap, _, tighter_tolerance = lesson.read_numbers_after("happy_run = ")
    arguments = solution.factors, solution.scores, alpha

    theta = solution.descend_until_flat(*arguments, tolerance)
    assert theta == approx(solution.happy_run.thetas[solution.step])
    assert theta.round(2).tolist() == [3.07, 1.44, 1.57]
    refined_theta = solution.descend_until_flat(*arguments, tighter_tolerance)
    assert refined_theta.round(2).tolist() == [3.07, 1.42, 1.6]
    assert round(refined_theta[-1] - theta[-1], 2) == claimed_gap


@pytest.mark.parametrize("takes_extra_step", [False, True])
def test_descend_until_flat_accepts_bounded_loop_in_either_order(takes_extra_step):
    def descend_until_flat(features, y, alpha, tolerance):
        X = lh.design_matrix(features)
        theta = np.zeros(X.shape[1])
        for _ in range(1000):
            gradient = lh.gradient(X, y, theta)
            previous_theta, theta = theta, theta - alpha * gradient
            if np.sqrt(np.sum(gradient**2)) <= tolerance:
                break
        return theta if takes_extra_step else previous_theta

    feedback = lh.check("descend_until_flat", descend_until_flat)
    assert feedback.passed
    expected_mistakes = ["extra_step"] if takes_extra_step else []
    assert list_tolerated_mistakes("descend_until_flat", feedback) == expected_mistakes


def test_gradient_descent_cautions_when_zero_iterations_take_a_step():
    feedback = check_edited_solution(
        get_lesson_path("05"), "gradient_descent", "range(iterations)", "range(max(1, iterations))"
    )
    assert feedback.passed
    assert ZERO_ITERATIONS_CAUTION in feedback.message
