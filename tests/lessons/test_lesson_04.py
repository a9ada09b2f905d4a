"""Lesson 04's claims about its explorer and in its answers, and its last exercise."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import linreg_helpers as lh
from tests.support.explorer_assertions import get_status_numbers_at
from tests.support.figure_assertions import compute_best_theta
from tests.support.lesson_run import LessonRun


@pytest.fixture(scope="module")
def lesson():
    return LessonRun(4)


def read_gradient(explorer, **control_values):
    """Set the controls, and return the ∇J that the explorer displays after θ."""
    return np.array(get_status_numbers_at(explorer, **control_values)[2:])


def test_gradient_points_left_at_best_slope_and_vanishes_at_optimum(lesson):
    explorer = lesson.get_explorer()
    assert abs(read_gradient(explorer)).min() > 15  # the initial state shows neither answer

    intercept_derivative, slope_derivative = read_gradient(explorer, slope=-7.7)
    assert intercept_derivative < -20
    assert abs(slope_derivative) < 0.1

    intercept, slope = compute_best_theta(lesson.variables.X, lesson.variables.y).round(1)
    assert abs(read_gradient(explorer, intercept=intercept, slope=slope)).max() < 0.1


def test_quartic_cost_has_claimed_derivative(lesson):
    X, y, theta = lesson.variables.X3, lesson.variables.y3, lesson.variables.theta
    *_, claimed_derivative = lesson.read_numbers_after("$$K = ", "answer")
    epsilon = 1e-5
    cost_above = np.mean((X @ np.add(theta, [0, epsilon]) - y) ** 4)
    cost_below = np.mean((X @ np.add(theta, [0, -epsilon]) - y) ** 4)
    assert (cost_above - cost_below) / (2 * epsilon) == approx(claimed_derivative)


def compute_gradient_as_list(features, y, theta):
    residuals = theta[0] + features @ theta[1:] - y
    return [2 * np.mean(residuals * column) for column in (1, *features.T)]


def compute_gradient_from_dataframe(features, y, theta):
    return lh.gradient(np.c_[np.ones(len(y)), pd.DataFrame(features)], y, theta)


def compute_gradient_without_ones(features, y, theta):
    return 2 * features.T @ (features @ theta - y) / len(y)


def compute_slope_derivatives_only(features, y, theta):
    return 2 * features.T @ (theta[0] + features @ theta[1:] - y) / len(y)


def compute_gradient_with_ones_last(features, y, theta):
    return lh.gradient(np.c_[features, np.ones(len(y))], y, theta)


@pytest.mark.parametrize(
    ("answer", "expected_mistake"),
    [
        (compute_gradient_as_list, None),
        (compute_gradient_from_dataframe, None),
        (compute_gradient_without_ones, "no_ones"),
        (compute_slope_derivatives_only, "lost_intercept"),
        (compute_gradient_with_ones_last, "ones_last"),
    ],
)
def test_gradient_by_columns_verdicts(answer, expected_mistake):
    feedback = lh.check("gradient_by_columns", answer)
    assert feedback.passed == (expected_mistake is None)
    assert feedback.mistake == expected_mistake
