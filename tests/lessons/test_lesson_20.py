"""Lesson 20: its comparisons with scikit-learn, its claims about the library, and its checks."""

import subprocess
import sys

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Lasso, SGDRegressor

import linreg_helpers as lh
from linreg_helpers.exercises.registry import get_exercise
from tests.support.datasets import generate_problem
from tests.support.lesson_run import LessonRun
from tests.support.notebooks import (
    check_edited_solution,
    extract_code_blocks,
    get_lesson_path,
    read_cells,
    read_exercises,
)
from tests.support.quoted_numbers import assert_quoted, contains_numbers, parse_numbers

LESSON = get_lesson_path("20")


@pytest.fixture(scope="module")
def solved_lesson():
    return LessonRun(20, run_solutions=True)


@pytest.fixture(scope="module")
def lesson(solved_lesson):
    return solved_lesson.variables


def test_lasso_drops_two_features_and_satisfies_optimality_conditions(lesson):
    slopes = lesson.lasso.coef_
    assert slopes == approx([-0.114, 0, -0.100, -4.942, 0, 2.445], abs=5e-4)
    is_selected = slopes != 0
    assert np.flatnonzero(~is_selected).tolist() == [1, 4]
    assert lesson.pulls[is_selected] == approx(0.5 * np.sign(slopes[is_selected]), abs=1e-5)
    assert 0.49 < abs(lesson.pulls[1]) < 0.5
    assert abs(lesson.pulls[4]) < 0.5


def test_larger_lasso_penalty_swaps_cylinders_for_displacement(lesson):
    cylinders_slope, displacement_slope = Lasso(alpha=1).fit(lesson.Z, lesson.y).coef_[:2]
    assert cylinders_slope == 0
    assert displacement_slope < 0


def test_single_slope_matches_the_closed_forms(lesson):
    unpenalized_slope = np.mean(lesson.weight[:, 0] * lesson.y)
    assert unpenalized_slope == approx(-6.33, abs=5e-3)
    assert_quoted(LESSON, -6.33)
    thresholded_slopes = [lesson.lasso_slope(unpenalized_slope, a) for a in lesson.prices]
    assert lesson.paths["lasso"] == approx(thresholded_slopes)
    assert lesson.paths["ridge"] == approx(unpenalized_slope / (1 + lesson.prices))


def test_scikit_learn_matches_the_course(lesson):
    assert lesson.plain["model"].coef_ == approx([-1.101073, -3.491804, -1.819779], abs=1e-6)
    assert lesson.theirs == approx(lesson.ours)
    assert lesson.their_errors == approx(lesson.our_errors)
    assert np.sqrt(lesson.their_errors.mean()) == approx(80.95, abs=5e-3)
    assert_quoted(LESSON, 80.95)
    assert lesson.theta == approx(np.append(lesson.one_epoch.intercept_, lesson.one_epoch.coef_))


def test_encoder_keeps_all_columns_for_one_row(lesson):
    assert lesson.prepare.fit(lesson.hours).transform(lesson.hours[:1]).shape == (1, 23 + 2)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("penalty", [1e-4, 1e-8])
def test_unscaled_sgd_diverges_without_a_warning(lesson, penalty):
    features = lesson.train[lesson.engine]
    model = SGDRegressor(alpha=penalty, random_state=0).fit(features, lesson.y)
    assert lh.mse(lesson.y, model.predict(features)) > 1e12


def test_answers_quote_the_numbers_that_they_print(solved_lesson):
    stdout_by_source = {result.source: result.stdout for result in solved_lesson.results}
    answers = [cell.source for cell in read_cells(LESSON, "answer") if "```python" in cell.source]
    assert len(answers) == 2
    for answer in answers:
        (source,) = extract_code_blocks(answer)
        printed_numbers = parse_numbers(stdout_by_source[source])
        explanation = answer.split("```")[-1]
        assert printed_numbers
        assert contains_numbers(explanation, printed_numbers)


@pytest.mark.parametrize("seed", range(3))
def test_reference_solutions_match_scikit_learn(lesson, seed):
    features, y = generate_problem(seed)
    for name, arguments in [
        ("library_rmse", (features, y, 7)),
        ("library_ridge", (features[5:], y[5:], features[:5], 0.3)),
    ]:
        expected = getattr(lesson, name)(*arguments)
        assert get_exercise(name).solution(*arguments) == approx(expected)


@pytest.mark.parametrize(
    ("exercise_name", "old", "new", "mistake"),
    [
        ("library_rmse", "cv=cv", "cv=folds", "not_shuffled"),
        ("library_rmse", "random_state=0", "random_state=42", "other_seed"),
        ("library_rmse", "KFold(folds", "KFold(5", "five_folds"),
        ("library_rmse", ', scoring="neg_mean_squared_error"', "", "default_scoring"),
        ("library_rmse", "-scores", "scores", "negative_root"),
        ("library_rmse", "-scores.mean())", "-scores).mean()", "root_first"),
        ("library_ridge", "len(y) * ", "", "missing_m"),
        ("library_ridge", "alpha=len(y) * penalty", "", "penalty_unused"),
        ("library_ridge", '("scale", StandardScaler()), ', "", "not_scaled"),
        ("library_ridge", ").predict", ')["model"].predict', "new_rows_misscaled"),
        ("lasso_slope", "np.sign(c) * ", "", "lost_sign"),
    ],
)
def test_edited_solution_is_diagnosed(exercise_name, old, new, mistake):
    assert check_edited_solution(LESSON, exercise_name, old, new).mistake == mistake


def test_checks_do_not_import_scikit_learn():
    script = (
        "import sys, linreg_helpers as lh\n"
        f"for name in {list(read_exercises(LESSON))}: lh.check(name, lambda *inputs: 1.0)\n"
        "assert 'sklearn' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
