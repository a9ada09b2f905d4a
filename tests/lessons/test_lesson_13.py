"""Lesson 13's conclusions hold for most samples of cars, and its explorer agrees with them."""

import numpy as np
import pytest
from pytest import approx

import linreg_helpers as lh
from linreg_helpers.plot import HELD_OUT, MODEL
from tests.support.explorer_assertions import get_status_numbers_at, set_controls
from tests.support.figure_assertions import get_points
from tests.support.lesson_run import LessonRun


@pytest.fixture(scope="module")
def lesson():
    return LessonRun(13)


def test_conclusions_hold_for_most_seeds(lesson):
    variables = lesson.variables
    assert (variables.overfits & variables.helped & variables.rescued).sum() == 77

    # The example was designed on seeds 0 to 199, so these seeds are independent of its design.
    mses = [list(variables.experiment(seed).values()) for seed in range(1000, 1100)]
    degree_2_mses, degree_12_mses, ridge_mses = np.transpose(mses)
    overfits = degree_12_mses > degree_2_mses
    ridge_improves = ridge_mses < degree_12_mses
    ridge_matches_degree_2 = ridge_mses < 1.25 * degree_2_mses
    assert overfits.mean() > 0.9
    assert ridge_improves.mean() > 0.9
    assert (overfits & ridge_improves & ridge_matches_degree_2).mean() > 2 / 3


def test_median_mses_match_claims(lesson):
    medians = lesson.variables.draws.median().round()
    degree, unpenalized_mse, ridge_mse = lesson.read_numbers_after("def experiment(")
    assert (medians[f"degree {degree}"], medians["ridge"]) == (unpenalized_mse, ridge_mse)


def test_sample_is_first_80_rows_of_default_split(lesson, cars):
    variables = lesson.variables
    assert variables.x == approx(cars.X_weight[:80, 1])
    assert variables.experiment(0)["ridge"] == approx(variables.held_scores[1])


def test_explorer_agrees_with_cross_validation(lesson):
    explorer = lesson.get_explorer()
    claims = lesson.read_numbers_after("held_scores = []")
    chosen_penalty, chosen_mse, unpenalized_mse, *_ = claims
    held_out_mses = {
        penalty: get_status_numbers_at(explorer, degree=12, penalty=penalty)[-1]
        for _, penalty in explorer.controls["penalty"].options
    }
    assert lesson.variables.chosen == chosen_penalty
    assert held_out_mses[0] == unpenalized_mse
    assert held_out_mses[chosen_penalty] == chosen_mse
    assert chosen_mse < 1.05 * min(held_out_mses.values())


def test_largest_penalty_fits_mean(lesson):
    explorer = lesson.get_explorer()
    _, largest_penalty = explorer.controls["penalty"].options[-1]
    set_controls(explorer, degree=12, penalty=largest_penalty)
    predictions = get_points(explorer.figure.axes[0], MODEL)[:, 1]
    assert predictions == approx(lesson.variables.y.mean(), abs=0.2)


def test_small_penalty_equalizes_held_out_mse_across_degrees(lesson):
    explorer = lesson.get_explorer()
    claims = lesson.read_numbers_after("lh.explore.ridge(", "answer")
    row_count, penalty, min_degree, max_degree, claimed_mse = claims
    assert len(lesson.variables.y) == row_count
    set_controls(explorer, penalty=penalty)
    degrees, mses = get_points(explorer.figure.axes[1], HELD_OUT).T
    assert degrees.max() == max_degree
    assert mses[degrees >= min_degree] == approx(claimed_mse, abs=0.5)


def test_weak_penalty_fails_in_fold_with_heaviest_car(lesson):
    x, y = lesson.variables.x, lesson.variables.y
    powers = lh.polynomial_features(x, 12)
    fold_mses = lh.cross_validate(lh.LinearRegression(penalty=1e-4), powers, y, folds=10)
    fold_indices = np.split(np.random.RandomState(0).permutation(len(y)), 10)
    assert x.argmax() in fold_indices[fold_mses.argmax()]
    assert fold_mses.max() > 0.9 * fold_mses.sum()
