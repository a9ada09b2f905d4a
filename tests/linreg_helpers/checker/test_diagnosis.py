"""Answers that are easy to misjudge, or to blame for the wrong thing."""

import numpy as np
import pytest

import linreg_helpers as lh
from linreg_helpers.exercises.registry import get_exercise


def compute_final_cost(X, y, alpha, iterations):
    return lh.gradient_descent(X, y, alpha, iterations).costs[-1]


def build_model_class(solve, returns_self=True):
    class Model:
        def fit(self, features, target):
            self.scaler = lh.Standardizer().fit(features)
            self.theta = solve(lh.design_matrix(self.scaler.transform(features)), target)
            return self if returns_self else None

        def predict(self, features):
            return lh.design_matrix(self.scaler.transform(features)) @ self.theta

    return Model


def perturb_and_restore(f, theta, eps=1e-4):
    derivatives = np.zeros(len(theta))
    for j in range(len(theta)):
        theta[j] += eps
        above = f(theta)
        theta[j] -= 2 * eps
        derivatives[j] = (above - f(theta)) / (2 * eps)
        theta[j] += eps
    return derivatives


def run_long_descent(X, y):
    theta = np.zeros(X.shape[1])
    for _ in range(20_000):
        theta = theta - 0.1 * lh.gradient(X, y, theta)
    return theta


def return_inside_loop(X, y, theta):
    residuals = X @ theta - y
    for j in range(len(theta)):
        return 2 / len(y) * np.sum(residuals * X[:, j])


def use_stale_index(X, y, theta):
    i = len(y) - 1
    return sum((X[i] @ theta - y[i]) ** 2 for j in range(len(y))) / len(y)


def use_floor_division(X, y, theta, alpha, iterations):
    for _ in range(iterations):
        theta = theta - alpha * (2 // len(y)) * X.T @ (X @ theta - y)
    return theta


def add_gradient_in_starter(X, y, theta, alpha):
    theta = theta.copy()
    for j in range(len(theta)):
        theta[j] += alpha * 2 * np.mean((X @ theta - y) * X[:, j])
    return theta


def overwrite_alphas(X, y, alphas, iterations):
    for i, alpha in enumerate(alphas):
        alphas[i] = lh.gradient_descent(X, y, alpha, iterations).costs


def repair_with_alias(X, y, theta, alpha):
    old = theta = theta.copy()
    for j in range(len(theta)):
        theta[j] -= alpha * lh.gradient(X, y, old)[j]
    return theta


def omit_absolute_value(X, y):
    theta = np.zeros(X.shape[1])
    while not np.all((grad := lh.gradient(X, y, theta)) < 1e-8):
        theta = theta - 0.1 * grad
    return theta


def write_into_copy(train, new):
    out = new.copy()
    out[:] = lh.Standardizer().fit(train).transform(new)
    return out


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (
            "model",
            build_model_class(
                lambda X, y: lh.gradient_descent(X, y, 0.1, 10_000, tolerance=1e-4).theta
            ),
        ),
        ("numerical_gradient", perturb_and_restore),
        ("bug_6", run_long_descent),
    ],
)
def test_unusual_right_answer_passes(exercise, answer):
    feedback = lh.check(exercise=exercise, answer=answer)
    assert feedback.passed, feedback


@pytest.mark.parametrize(
    ("exercise", "answer", "mistake_name"),
    [
        ("complete_rows", lambda table: table.count().min(), "one_column"),
        ("r2", lambda y, h: max(0, lh.r2(y, h)), "clipped"),
        ("worst_miss", lambda y, h: np.argmax(abs(y - h) / y), "relative_miss"),
        ("worst_miss", lambda y, h: 1 + np.argmax(abs(y - h)[1:]), "skipped_row"),
        ("best_alpha", lambda X, y, A, n: min(A, key=lambda a: compute_final_cost(X, y, a, 100)), "fixed_iterations"),
        ("best_alpha", lambda X, y, A, n: min(A[1:], key=lambda a: compute_final_cost(X, y, a, n)), "skipped_alpha"),
        ("best_alpha", overwrite_alphas, "no_return"),
        ("model", build_model_class(lh.normal_equation, returns_self=False), "no_return_self"),
        ("model", build_model_class(lambda X, y: lh.gradient_descent(X, y, 1e-4, 2000).theta), "unfinished"),
        ("hypothesis", lambda X, theta: X[0] @ theta, "early_return"),
        ("gradient", return_inside_loop, "missing_feature"),
        ("gradient", lambda X, y, t: lh.gradient(X, y, t) * np.r_[len(y), np.ones(len(t) - 1)], "partly_right"),
        ("cost", use_stale_index, "overwritten"),
        ("gradient_descent", use_floor_division, "never_updated"),
        ("repair_step", add_gradient_in_starter, "flipped_sign"),
        ("repair_step", lambda X, y, theta, a: theta - a * lh.gradient(X, y, theta) / 2, "half_convention"),
        ("repair_step", repair_with_alias, "not_repaired"),
        ("standardize", lambda _, new: (new - new.mean(1)[:, None]) / new.std(1)[:, None], "wrong_axis"),
        ("standardize", write_into_copy, "integer_truncation"),
        ("ridge_gradient", lambda X, y, t, p: lh.gradient(X, y, t) + 2 * p * t[1:], "no_leading_zero"),
        ("predict_by_hand", (46 - 7.5 * 3, 500), "extra_values"),
        ("bug_6", omit_absolute_value, "never_moved"),
        ("bug_6", lambda X, y: lh.least_squares(X, y) * [1, 1.007, 1, 1], "imprecise"),
    ],
)  # fmt: skip
def test_wrong_answer_gets_its_mistake_name(exercise, answer, mistake_name):
    feedback = lh.check(exercise, answer)
    assert (feedback.passed, feedback.mistake) == (False, mistake_name), feedback


@pytest.mark.parametrize(
    ("exercise", "answer", "value"),
    [
        ("gradient", return_inside_loop, "`return`"),
        ("gradient_descent", use_floor_division, "`2 // m`"),
        ("gradient", lambda X, y, t: lh.gradient(X, y, t) * np.r_[len(y), np.ones(len(t) - 1)], "times m"),
        ("bug_6", lambda X, y: lh.least_squares(X, y) * [1, 1.007, 1, 1], "0.6%"),
    ],
)  # fmt: skip
def test_advice_names_the_expression_or_value_at_fault(exercise, answer, value):
    assert value in lh.check(exercise, answer).advice


def test_exact_comparison_with_zero_std_passes_with_caution():
    def answer(train, new):
        return (new - train.mean(0)) / np.where(train.std(0) == 0, 1, train.std(0))

    feedback = lh.check("standardize", answer)
    ((_, caution),) = get_exercise("standardize").cautions
    assert feedback.passed and caution in feedback.message


def test_listed_answer_that_raises_warns_author():
    index_error = lh.Mistake("index_error", "A message.", lambda x: x[5])
    with pytest.warns(UserWarning, match="`index_error` raises TypeError.*raises=True"):
        lh.check(lh.Exercise(lambda x: x, probes=[(1.0,)], mistakes=[index_error]), lambda x: x)
