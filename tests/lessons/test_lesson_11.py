"""Lesson 11's claims about its explorer and its bootstrap."""

import numpy as np
import pytest

from tests.support.explorer_assertions import get_status_numbers_at
from tests.support.lesson_run import LessonRun


@pytest.fixture(scope="module")
def lesson():
    return LessonRun(11)


def test_test_mse_and_training_mse_are_anticorrelated(lesson):
    explorer = lesson.get_explorer()
    claims = lesson.read_numbers_after("lh.explore.split(", "answer")
    claimed_seed, claimed_test_mse, claimed_training_mse, test_threshold, training_bound = claims
    displayed_numbers = [get_status_numbers_at(explorer, seed=seed) for seed in range(100)]
    _, test_mses, _, training_mses, *_ = np.transpose(displayed_numbers)
    assert test_mses[claimed_seed] == claimed_test_mse
    assert training_mses[claimed_seed] == claimed_training_mse
    assert np.corrcoef(test_mses, training_mses)[0, 1] < -0.95
    assert np.ceil(training_mses[test_mses > test_threshold].max()) == training_bound


def test_model_year_slope_has_claimed_interval(lesson):
    low, high, *_ = lesson.read_numbers_after("slopes.quantile(")
    interval = lesson.variables.slopes["model_year"].quantile([0.025, 0.975])
    assert interval.round(2).tolist() == [low, high]


def test_horsepower_slopes_span_zero_and_weight_slopes_do_not(lesson):
    answer, _ = lesson.run_code_after(".plot.hist()", "answer")
    assert 0.1 < (answer.slopes["horsepower"] > 0).mean() < 0.9
    assert answer.slopes["weight"].max() < -0.004
