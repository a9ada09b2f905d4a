"""Diagnoses that need no catalog entry: where an answer departs, and which code is at fault."""

import dataclasses
import sys

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score

import linreg_helpers as lh
from linreg_helpers.checker import fault_localization, timeout
from linreg_helpers.checker.error_hints import find_error_hint
from linreg_helpers.exercises import formulas
from linreg_helpers.exercises.registry import get_exercise
from tests.support.answers import define_answer

pytestmark = pytest.mark.usefixtures("frozen_garbage_collector")
DESCENT_EXERCISES = [
    *("repair_step", "gradient_descent", "steps_until_flat", "descend_until_flat"),
    *("fit_standardized", "best_alpha", "steps_for_each", "epoch", "decaying_descent", "momentum"),
]
# With these mistakes the answer is not wrong but stops, since a helper rejects its θ.
NAMES_WHEN_A_HELPER_RAISES = {"broadcasting": "raised", "picked_diverged": "overflow_raises"}
GRADIENTS = ["lh.gradient(X, y, theta)", "2 / len(y) * X.T @ (X @ theta - y)"]


@pytest.fixture(autouse=True)
def shorten_timeout(monkeypatch):
    monkeypatch.setattr(timeout, "CALL_TIMEOUT_SECONDS", 0.5)


def check_without_catalog(name, source):
    return lh.check(dataclasses.replace(get_exercise(name), mistakes=()), define_answer(source))


def call_through_helpers(function):
    """Return `function` with the catalog's plain gradient and cost replaced by the helpers."""
    replacements = [
        (vars(module), name, plain, helper)
        for module_name, module in sys.modules.items()
        if module_name.startswith("linreg_helpers.exercises.")
        for name, plain, helper in [
            ("compute_gradient", formulas.compute_gradient, lh.gradient),
            ("compute_cost", formulas.compute_cost, lh.cost),
        ]
        if vars(module).get(name) is plain
    ]

    def call_function(*probe):
        try:
            for namespace, name, _, helper in replacements:
                namespace[name] = helper
            return function(*probe)
        finally:
            for namespace, name, plain, _ in replacements:
                namespace[name] = plain

    return call_function


@pytest.mark.parametrize("name", DESCENT_EXERCISES)
def test_listed_mistakes_get_their_names_through_the_helpers(name):
    """test_engine.py covers plain NumPy."""
    for mistake in get_exercise(name).mistakes:
        for index, function in enumerate([] if mistake.raises else mistake.answers):
            feedback = lh.check(name, call_through_helpers(function))
            expected_names = [mistake.name, NAMES_WHEN_A_HELPER_RAISES.get(mistake.name, "")]
            assert feedback.mistake in expected_names, (mistake.name, index, feedback)


@pytest.mark.parametrize("gradient", GRADIENTS)
@pytest.mark.parametrize(("sign", "comparison"), [("+", ">="), ("-", "<")])
def test_diverging_or_endless_input_hides_no_diagnosis(gradient, sign, comparison):
    source = f"""def f(X, y, alpha, tolerance):
    theta, count = np.zeros(X.shape[1]), 0
    while np.linalg.norm({gradient}) {comparison} tolerance:
        theta, count = theta {sign} alpha * ({gradient}), count + 1
    return count"""
    feedback = lh.check("steps_until_flat", define_answer(source))
    plain = lh.check("steps_until_flat", define_answer(source.replace(gradient, GRADIENTS[1])))
    listed_names = [mistake.name for mistake in get_exercise("steps_until_flat").mistakes]
    assert feedback.mistake == plain.mistake
    assert feedback.mistake in (["not_finite"] if sign == "+" else listed_names)


def test_first_wrong_iteration_and_its_statement_are_named():
    source = """def f(X, y, theta, alpha, beta, iterations):
    v = np.zeros(len(theta))
    for _ in range(iterations):
        v += beta * v + lh.gradient(X, y, theta)
        theta = theta - alpha * v
    return theta"""
    advice = check_without_catalog("momentum", source).advice
    assert "iteration 2" in advice and "`v += beta * v + lh.gradient(X, y, theta)`" in advice


def test_assignment_that_belongs_in_the_loop_is_named():
    source = """def f(X, y, theta, alpha, iterations):
    grad = lh.gradient(X, y, theta)
    for _ in range(iterations):
        theta = theta - alpha * grad
    return theta"""
    advice = check_without_catalog("gradient_descent", source).advice
    assert "`grad = lh.gradient(X, y, theta)`" in advice


def test_wrong_shape_that_two_listed_answers_share_is_diagnosed():
    assert lh.check("drop_first_column", lambda table: table[:, -1]).mistake == "wrong_shape"


def test_first_wrong_batch_is_named():
    source = """def f(X, y, theta, alpha, batch_size):
    start = theta
    for i in range(0, len(y), batch_size):
        theta = theta - alpha * lh.gradient(X[i : i + batch_size], y[i : i + batch_size], start)
    return theta"""
    assert "batch 2" in check_without_catalog("epoch", source).advice


def test_wrong_entries_and_coefficient_are_named():
    source = """def f(X, y, theta, penalty):
    penalized = theta.astype(float)
    penalized[1] = 0
    return lh.gradient(X, y, theta) + 2 * penalty * penalized"""
    advice = check_without_catalog("ridge_gradient", source).advice
    assert all(part in advice for part in ["0 and 1", "`penalty`", "`penalized[1]`"])


def test_size_from_which_an_answer_fails_is_named():
    source = "def f(X, theta):\n    return X[:, :3] @ theta[:3]"
    assert "`X` is at most 3" in check_without_catalog("hypothesis", source).advice


def test_loop_whose_condition_never_changes_is_named():
    source = "def f(X, theta):\n    k = 0\n    while k < 3:\n        h = X @ theta\n    return h"
    feedback = lh.check("hypothesis", define_answer(source))
    assert feedback.mistake == "endless_loop" and "`k < 3`" in feedback.advice


def test_search_never_puts_a_list_inside_itself(monkeypatch):
    """`np.array` of such a list would take all the memory, so this answer only records it."""
    monkeypatch.setattr(fault_localization, "SEARCH_BUDGET_SECONDS", 10)
    source = """def f(x):
    items = []
    items.append(x)
    record(items)
    return np.cos(x)"""
    recorded = []
    exercise = lh.Exercise(lambda x: np.exp(x), probes=[(1.0,), (2.0,)])
    assert not lh.check(exercise, define_answer(source, record=recorded.append)).passed
    lists = [value for value in recorded if isinstance(value, list) and value]
    assert len(lists) > 10 and not any(value[0] is value for value in lists)


def test_mistake_is_matched_beside_several_endless_inputs():
    doubled = lh.Mistake("doubled", "A message.", lambda x: 2 * x)
    probes = [(1.0,), (-1.0,), (-2.0,), (3.0,)]
    answer = define_answer("def f(x):\n    while x < 0:\n        pass\n    return 2 * x")
    feedback = lh.check(lh.Exercise(lambda x: x, probes=probes, mistakes=[doubled]), answer)
    assert feedback.mistake == "doubled"


@pytest.mark.parametrize(
    ("name", "source", "mistake_names"),
    [
        (
            "library_rmse",
            "def f(features, y, folds):\n"
            "    scores = cross_val_score(LinearRegression(), features, y, cv=folds)\n"
            "    return np.sqrt(-scores.mean())",
            ["not_shuffled", "default_scoring"],
        ),
        (
            "cost",
            "def f(X, y, theta):\n    return np.abs(X @ theta - y).sum() / X.shape[1]",
            ["wrong_count", "absolute_error"],
        ),
    ],
)
def test_two_listed_mistakes_are_both_named(name, source, mistake_names):
    answer = define_answer(
        source, LinearRegression=LinearRegression, cross_val_score=cross_val_score
    )
    advice = lh.check(name, answer).advice
    named = {each.name for each in get_exercise(name).mistakes if each.message in advice}
    assert named == set(mistake_names)


@pytest.mark.parametrize("gradient", GRADIENTS)
def test_nan_from_a_division_is_not_blamed_on_the_steps(gradient):
    source = f"""def f(X, y, theta, alpha, iterations):
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    for _ in range(iterations):
        theta = theta - alpha * ({gradient})
    return theta"""
    feedback = check_without_catalog("gradient_descent", source)
    assert feedback.mistake == "not_finite" and "division by zero" in feedback.advice


def test_another_power_of_one_factor_is_not_two_mistakes():
    advice = lh.check("per_deviation", lambda features, coef: coef / features.var(axis=0)).advice
    assert sum(each.message in advice for each in get_exercise("per_deviation").mistakes) <= 1


def test_rounding_noise_is_no_constant_factor():
    def square_after_sum(X, y):
        return np.sqrt(np.sum(X @ lh.least_squares(X, y) - y) ** 2 / (len(y) - X.shape[1]))

    assert lh.check("noise_level", square_after_sum).mistake == "always_zero"


@pytest.mark.parametrize(
    ("error", "code", "line_with_it", "line_without_it"),
    [
        ("ValueError: operands could not be broadcast", "`*`", "a * b", "a - b**2"),
        ("TypeError: M.fit() takes 2 positional arguments", "`self`", "self.fit(a, b)", "m.f(a)"),
        ("TypeError: ufunc 'bitwise_xor' not supported", "`^`", "r ^ 2", "np.bitwise_xor(r, 2)"),
    ],
)
def test_hint_speaks_only_of_code_in_the_line(error, code, line_with_it, line_without_it):
    assert code in find_error_hint(error, line_with_it)
    assert code not in find_error_hint(error, line_without_it)


def test_exercise_with_only_generated_inputs():
    exercise = lh.Exercise(lambda x: 2 * x, generate=lambda random: (random.normal(size=3),))
    assert lh.check(exercise, lambda x: x + x).passed
    assert not lh.check(exercise, lambda x: x + 2).passed


def test_tolerated_variant_fails_if_it_is_endless_on_one_input():
    variant = lh.Mistake("doubled", "A message.", lambda x: 2 * x)
    exercise = lh.Exercise(lambda x: x, probes=[(1.0,), (3.0,), (-1.0,)], tolerated=[variant])
    answer = define_answer("def f(x):\n    while x < 0:\n        pass\n    return 2 * x")
    assert not lh.check(exercise, answer).passed
    assert lh.check(exercise, lambda x: 2 * x).passed
