"""Lesson 08's claims about its explorer, and other correct answers to its last exercise."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

import linreg_helpers as lh
from linreg_helpers.plot import MODEL
from tests.support.explorer_assertions import get_status_numbers_at, set_controls
from tests.support.figure_assertions import get_points
from tests.support.lesson_run import LessonRun

EXPLORER_ANCHOR = "lh.explore.collinearity("


@pytest.fixture(scope="module")
def lesson():
    return LessonRun(8)


def measure_slope_spread(explorer):
    """Return the range of the drawn θ₁ values, as a fraction of the axis width."""
    ax = explorer.figure.axes[1]
    return np.ptp(get_points(ax, MODEL)[:, 0]) / np.ptp(ax.get_xlim())


def test_fits_open_clustered_and_scatter_at_low_noise(lesson):
    explorer = lesson.get_explorer()
    initial_noise, _, _, low_noise, *_ = lesson.read_numbers_after(EXPLORER_ANCHOR, "answer")
    assert explorer.controls["noise"].value == initial_noise
    assert measure_slope_spread(explorer) < 0.02  # more would answer the Predict question
    set_controls(explorer, noise=low_noise)
    assert measure_slope_spread(explorer) > 0.5


def test_explorer_displays_claimed_ranges_and_condition_numbers(lesson):
    explorer = lesson.get_explorer()
    claims = lesson.read_numbers_after(EXPLORER_ANCHOR, "answer")
    high_noise, *high_noise_range = claims[0:3]
    low_noise, *low_noise_range = claims[3:6]
    high_noise_condition, low_noise_condition, *sum_range = claims[6:]

    _, condition_number, *ranges = get_status_numbers_at(explorer, noise=high_noise)
    assert ranges == high_noise_range + sum_range
    assert condition_number == 19.1
    assert round(condition_number) == high_noise_condition

    _, condition_number, *ranges = get_status_numbers_at(explorer, noise=low_noise)
    assert ranges == low_noise_range + sum_range
    assert condition_number == 40_223
    assert round(condition_number, -3) == low_noise_condition


def predict_with_scikit_learn(features, y, new):
    return LinearRegression().fit(features, y).predict(new)


def predict_with_pseudoinverse(features, y, new):
    return lh.design_matrix(new) @ np.linalg.pinv(lh.design_matrix(features)) @ y


def predict_with_normal_equation(features, y, new):
    return lh.design_matrix(new) @ lh.normal_equation(lh.design_matrix(features), y)


@pytest.mark.parametrize(
    "answer", [predict_with_scikit_learn, predict_with_pseudoinverse, predict_with_normal_equation]
)
def test_solve_and_predict_accepts_other_solvers(answer):
    assert lh.check("solve_and_predict", answer).passed
