"""Lesson 06's claims about its explorer, and another correct answer to its last exercise."""

import pytest
from sklearn.preprocessing import StandardScaler

import linreg_helpers as lh
from tests.support.explorer_assertions import get_status_numbers_at
from tests.support.lesson_run import LessonRun
from tests.support.quoted_numbers import parse_numbers

EXPLORER_ANCHOR = "lh.explore.scaling("


@pytest.fixture(scope="module")
def lesson():
    return LessonRun(6)


def read_costs(explorer, **control_values):
    """Set the controls, and return the displayed cost of each version of the feature."""
    _, raw, _, centered, _, standardized, *_ = get_status_numbers_at(explorer, **control_values)
    return {"raw": raw, "centered": centered, "standardized": standardized}


def test_explorer_opens_with_every_run_far_from_optimum(lesson):
    explorer = lesson.get_explorer()
    *_, claimed_percent = parse_numbers(lesson.get_prose_containing("**centered**"))
    assert explorer.controls["steps"].value == 1
    assert explorer.controls["percent"].value == claimed_percent
    assert min(read_costs(explorer).values()) > 350


def test_runs_converge_in_claimed_step_counts(lesson):
    explorer = lesson.get_explorer()
    percent, min_cost, max_steps, high_percent = lesson.read_numbers_after(EXPLORER_ANCHOR)
    answer_numbers = lesson.read_numbers_after(EXPLORER_ANCHOR, "answer")
    assert answer_numbers == [high_percent, max_steps, high_percent]
    assert get_status_numbers_at(explorer, percent=percent)[-1] == min_cost

    assert read_costs(explorer, steps=1)["standardized"] == min_cost
    assert read_costs(explorer, steps=5)["centered"] > 30
    assert read_costs(explorer, steps=10)["centered"] < 24.5
    raw_cost = read_costs(explorer, steps=max_steps)["raw"]
    assert raw_cost > read_costs(explorer, percent=high_percent)["raw"] > 30
    assert read_costs(explorer, steps=1)["standardized"] > 400  # overshoots at high_percent


def test_fit_standardized_accepts_package_and_scikit_learn_scalers():
    def fit_standardized(features, y, alpha, iterations):
        X = lh.design_matrix(StandardScaler().fit_transform(features))
        theta = lh.gradient_descent(X, y, alpha, iterations).theta
        return lh.Standardizer().fit(features).unscale(theta)

    assert lh.check("fit_standardized", fit_standardized).passed
