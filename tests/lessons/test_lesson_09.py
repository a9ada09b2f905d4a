"""Lesson 09's claims, and the verdicts of its last exercise on converged and unconverged runs."""

import timeit

import numpy as np
import pytest

import linreg_helpers as lh
from tests.support.lesson_run import LessonRun
from tests.support.quoted_numbers import parse_numbers


@pytest.fixture(scope="module")
def lesson():
    with pytest.MonkeyPatch.context() as monkeypatch:
        # The timed repetitions are most of the lesson's run time, and no claim depends on them.
        monkeypatch.setattr(timeit, "repeat", lambda *args, **kwargs: [1.0])
        return LessonRun(9)


def build_answer(alpha, step_count, *, standardize=True, result_type=list):
    """Return an answer to `both_ways` whose descent takes `step_count` steps at `alpha`."""

    def compute_test_rmses(features, y, new, new_y):
        mean = features.mean(axis=0) if standardize else 0
        std = features.std(axis=0, ddof=1) if standardize else 1
        X = lh.design_matrix((features - mean) / std)
        theta = np.zeros(X.shape[1])
        for _ in range(step_count):
            theta = theta - alpha * 2 / len(y) * X.T @ (X @ theta - y)
        exact_theta = lh.normal_equation(lh.design_matrix(features), y)
        descent_residuals = lh.design_matrix((new - mean) / std) @ theta - new_y
        exact_residuals = lh.design_matrix(new) @ exact_theta - new_y
        return result_type(
            [np.sqrt(np.mean(descent_residuals**2)), np.sqrt(np.mean(exact_residuals**2))]
        )

    return compute_test_rmses


def test_correlation_raises_step_count_as_claimed(lesson):
    uncorrelated_steps = [result["steps"] for result in lesson.variables.uncorrelated]
    correlated_steps = [result["steps"] for result in lesson.variables.correlated]
    claims = lesson.read_numbers_after("uncorrelated = ", skip_count=1)
    max_steps, _, feature_count, steps_before, steps_after, break_even_steps = claims
    size_index = lesson.variables.sizes.index(feature_count)
    assert max(uncorrelated_steps) == max_steps
    assert uncorrelated_steps[size_index] == steps_before
    assert correlated_steps[size_index] == steps_after
    assert feature_count / 4 == break_even_steps


def test_both_ways_solution_returns_claimed_rmse(lesson):
    solution, _ = lesson.run_code_after("def both_ways(", "solution")
    claimed_rmse, *_ = parse_numbers(lesson.get_prose_containing("`both_ways("))
    rmses = solution.both_ways(
        solution.factors, solution.scores, solution.new_factors, solution.new_scores
    )
    assert np.round(rmses, 3).tolist() == [claimed_rmse, claimed_rmse]


def test_both_ways_accepts_recommended_alpha(lesson):
    *_, alpha = parse_numbers(lesson.get_prose_containing("`new_y`"))
    feedback = lh.check("both_ways", build_answer(alpha, 100))
    assert feedback.passed, feedback


@pytest.mark.parametrize(
    ("alpha", "step_count", "result_type"), [(0.1, 500, tuple), (0.01, 3000, np.array)]
)
def test_both_ways_accepts_any_converged_descent(alpha, step_count, result_type):
    feedback = lh.check("both_ways", build_answer(alpha, step_count, result_type=result_type))
    assert feedback.passed, feedback


@pytest.mark.parametrize(
    "answer",
    [build_answer(0.01, 100), build_answer(0.3, 1000, standardize=False)],
    ids=["unconverged", "diverged"],
)
def test_both_ways_diagnoses_failed_descent(answer):
    assert lh.check("both_ways", answer).mistake == "descent_differs"
