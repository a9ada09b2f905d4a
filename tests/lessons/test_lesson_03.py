"""Lesson 03's claims about its explorer and its curves, and answers to its last exercise."""

import re

import numpy as np
import pytest
from pytest import approx

import linreg_helpers as lh
from tests.support.explorer_assertions import get_status_numbers_at
from tests.support.figure_assertions import assert_cost_contours, compute_best_theta
from tests.support.lesson_run import LessonRun
from tests.support.quoted_numbers import parse_numbers

EXPLORER_ANCHOR = "lh.explore.cost("


@pytest.fixture(scope="module")
def lesson():
    return LessonRun(3)


def parse_last_quadratic(markdown):
    """Return the polynomial in the last displayed formula that ends in (at² + bt + c) / d."""
    last_fraction = re.findall(r"\\frac\{[^{}]*\}\{\d+\}(?=\$\$)", markdown)[-1]
    *coefficients, denominator = parse_numbers(last_fraction)
    return np.poly1d(coefficients) / denominator


def test_intercept_offset_raises_cost_more_than_slope_offset(lesson):
    X, y = lesson.variables.X, lesson.variables.y
    explorer = lesson.get_explorer()
    intercept_offset, slope_offset, _ = lesson.read_numbers_after(EXPLORER_ANCHOR)
    claims = lesson.read_numbers_after(EXPLORER_ANCHOR, "answer")
    intercept, slope, min_cost, intercept_cost, slope_cost, *_ = claims
    assert compute_best_theta(X, y).round(1).tolist() == [intercept, slope]

    _, _, cost, *_ = get_status_numbers_at(explorer, intercept=intercept, slope=slope)
    assert round(cost, 1) == min_cost
    _, _, cost, *_ = get_status_numbers_at(explorer, intercept=intercept + intercept_offset)
    assert cost == approx(intercept_cost, abs=0.5)
    _, _, cost, *_ = get_status_numbers_at(
        explorer, intercept=intercept, slope=slope + slope_offset
    )
    assert cost == approx(slope_cost, abs=0.5)
    assert np.mean(abs(X[:, 1]) < 1) > 0.5


def test_explorer_draws_claimed_contour_level(lesson):
    ax = lesson.get_explorer().figure.axes[1]
    contours = assert_cost_contours(ax, lesson.variables.X, lesson.variables.y)
    for tag in None, "answer":
        assert lesson.read_numbers_after(EXPLORER_ANCHOR, tag)[-1] in contours.levels


def test_expanded_quadratics_equal_cost(lesson):
    X, y = lesson.variables.X3, lesson.variables.y3
    intercept, slope = lesson.variables.theta
    anchor = "slope_costs = []"
    cost_by_slope = parse_last_quadratic(lesson.get_prose_after(anchor, skip_count=1))
    cost_by_intercept = parse_last_quadratic(lesson.get_prose_after(anchor, "answer"))
    for value in -6, 1, 20:
        assert lh.cost(X, y, [intercept, value]) == approx(cost_by_slope(value))
        assert lh.cost(X, y, [value, slope]) == approx(cost_by_intercept(value))


def test_annotations_point_at_global_and_local_minimum(lesson):
    frequencies, costs = lesson.variables.rates, lesson.variables.wavy
    annotations = lesson.variables.panel[1].texts
    global_index, local_index = (abs(frequencies - text.xy[0]).argmin() for text in annotations)
    assert global_index == costs.argmin()
    assert costs[global_index] < costs[local_index]
    assert costs[local_index] < min(costs[local_index - 1], costs[local_index + 1])


def find_best_candidate(features, y, candidates):
    """Answer `best_candidate` with a running minimum of the summed squares."""
    min_squared_error = np.inf
    for index, theta in enumerate(candidates):
        squared_error = np.sum((y - theta[0] - features @ theta[1:]) ** 2)
        if squared_error < min_squared_error:
            min_squared_error, best_index = squared_error, index
    return best_index


def test_best_candidate_accepts_running_minimum():
    assert lh.check("best_candidate", find_best_candidate).passed


def test_best_candidate_diagnoses_one_based_index():
    feedback = lh.check("best_candidate", lambda *arguments: find_best_candidate(*arguments) + 1)
    assert feedback.mistake == "off_by_one"
