"""Lesson 19: its quoted numbers, its claims about its figures, and its checks on other answers."""

import datetime

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.compose import TransformedTargetRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.preprocessing import OneHotEncoder
from statsmodels.formula.api import ols

import linreg_helpers as lh
from tests.support.lesson_run import LessonRun
from tests.support.notebooks import get_lesson_path
from tests.support.quoted_numbers import assert_quoted, contains_numbers

LESSON = get_lesson_path("19")
CROSSED_FORMULA = "bikers ~ temp + C(hr) * workingday"


@pytest.fixture(scope="module")
def solved_lesson():
    return LessonRun(19, run_solutions=True)


@pytest.fixture(scope="module")
def lesson(solved_lesson):
    return solved_lesson.variables


@pytest.fixture(scope="module")
def bikes():
    return lh.load_bikes()


# A printed RMSE follows the number of features, which identifies the model.
@pytest.mark.parametrize(
    ("printed_numbers", "quoted_numbers"),
    [
        pytest.param([143.79, 133.79], [2011, 133.79], id="baseline"),
        pytest.param([3, 109.57], [133.79, 109.57], id="number"),
        pytest.param([25, 80.95], [23, 80.95], id="category"),
        pytest.param([6, 14, 81.90], [81.90, 12], id="six_pairs"),
        pytest.param([48, 63.98], [63.98, 109.57], id="crossed"),
        pytest.param([868, 48, 64.83], [868], id="negative_predictions"),
        pytest.param([48, 64.83], [64.83], id="log_target"),
        pytest.param([71, 57.00, 217], [57.00, 217], id="temperature_cross"),
        pytest.param([49, 45.93], [63.98, 45.93], id="leakage"),
        pytest.param([67.72, -27.2], [67.72, 63.98, 27], id="no_trend"),
        pytest.param([4, 227.56], [4, 227.56], id="degree_4_trend"),
    ],
)
def test_prose_quotes_printed_numbers(solved_lesson, printed_numbers, quoted_numbers):
    assert contains_numbers(solved_lesson.stdout, printed_numbers)
    assert_quoted(LESSON, *quoted_numbers)


def test_casual_column_is_part_of_the_target(solved_lesson):
    (result,) = [result for result in solved_lesson.results if '"registered"' in result.source]
    assert result.stdout.split() == ["True"]


def test_crossed_model_matches_statsmodels(solved_lesson, lesson, bikes):
    fit = ols(CROSSED_FORMULA, bikes).fit()
    assert lesson.by_cross == approx(fit.fittedvalues.to_numpy())
    hour_8_slopes = fit.params[["C(hr)[T.8]", "C(hr)[T.8]:workingday"]]
    assert contains_numbers(solved_lesson.stdout, hour_8_slopes.round(1))
    (prediction,) = fit.predict(pd.DataFrame({"temp": [10], "hr": [8], "workingday": [1]}))
    assert all(lh.check("crossed_by_hand", value) for value in (prediction, 330, 331))


def test_log_target_matches_scikit_learn(lesson):
    features, y = lesson.waves(3), lesson.y
    reference = TransformedTargetRegressor(LinearRegression(), func=np.log, inverse_func=np.exp)
    folds = KFold(5, shuffle=True, random_state=0)
    expected = -cross_val_score(reference, features, y, cv=folds, scoring="neg_mean_squared_error")
    assert lh.cross_validate(lesson.ViaLog(), features, y) == approx(expected)


def test_time_based_split_matches_statsmodels(lesson, bikes):
    X = lh.design_matrix(lesson.crossed)
    assert round(lesson.later_rmse(X, lesson.y, lesson.day, 292), 2) == 67.72
    assert_quoted(LESSON, 292, 67.72)
    train, test = bikes.query("day <= 200"), bikes.query("day > 200")
    residuals = ols(CROSSED_FORMULA, train).fit().predict(test) - test["bikers"]
    assert lesson.later_rmse(X, lesson.y, lesson.day, 200) == approx((residuals**2).mean() ** 0.5)


def test_day_labels_match_the_calendar(lesson, bikes):
    for label, day in (lesson.july | lesson.january).items():
        date = datetime.date(2010, 12, 31) + datetime.timedelta(day)
        rows = bikes[bikes["day"] == day]
        assert label == f"{date:%A} {date.day} {date:%B}"
        assert set(rows["weekday"]) == {date.isoweekday() % 7}
        assert set(rows["workingday"]) == {date.weekday() < 5}


@pytest.mark.parametrize(
    ("variable_name", "peaks_on_wednesday", "peaks_on_saturday"),
    [
        ("by_number", False, False),
        ("one_pair", False, False),
        ("by_category", True, True),
        ("six_pairs", True, True),
        ("by_cross", True, False),
    ],
)
def test_predicted_morning_peak(lesson, variable_name, peaks_on_wednesday, peaks_on_saturday):
    def has_morning_peak(day):
        hourly_predictions = getattr(lesson, variable_name)[lesson.day == day]
        return hourly_predictions[8] > hourly_predictions[10]

    wednesday, saturday = lesson.july.values()
    assert has_morning_peak(wednesday) == peaks_on_wednesday
    assert has_morning_peak(saturday) == peaks_on_saturday


def test_working_day_slope_is_near_zero(lesson):
    assert abs(lh.LinearRegression().fit(lesson.as_category, lesson.y).coef_[1]) < 3


def test_fourier_features_add_no_rank_to_one_hot_hours(lesson):
    X = lh.design_matrix(np.column_stack([lesson.hours, lesson.waves(6)]))
    assert np.linalg.matrix_rank(X) == 24


def score_with_scikit_learn(X, y, day, last_day):
    is_train = day <= last_day
    model = LinearRegression().fit(X[is_train], y[is_train])
    return np.sqrt(np.mean((y - model.predict(X))[~is_train] ** 2))


def score_with_normal_equation(X, y, day, last_day):
    is_train = day <= last_day
    X_train, y_train = X[is_train], y[is_train]
    theta = np.linalg.solve(X_train.T @ X_train, X_train.T @ y_train)
    return lh.cost(X[~is_train], y[~is_train], theta) ** 0.5


def encode_with_scikit_learn(values, count):
    encoder = OneHotEncoder(categories=[list(range(count))], drop="first")
    return encoder.fit_transform(values[:, None]).toarray()


def encode_with_pandas(values, count):
    return pd.get_dummies(pd.Categorical(values, range(count))).iloc[:, 1:]


def encode_with_phase_shift(values, period):
    degrees = 360 / period * values
    return np.sin(np.radians(np.add.outer(degrees, [0, 90])))


@pytest.mark.parametrize(
    ("exercise_name", "answer"),
    [
        ("one_hot_hours", encode_with_scikit_learn),
        ("one_hot_hours", encode_with_pandas),
        ("one_hot_hours", lambda values, count: np.eye(count)[values][:, 1:]),
        ("one_hot_hours", lambda hours, count: [[h == k for k in range(1, count)] for h in hours]),
        ("clock_face", encode_with_phase_shift),
        ("later_rmse", score_with_scikit_learn),
        ("later_rmse", score_with_normal_equation),
    ],
)
def test_alternative_solutions_pass(exercise_name, answer):
    feedback = lh.check(exercise_name, answer)
    assert feedback.passed, feedback
