"""Each mistake is made twice: by editing a vectorized answer, and by editing one with loops."""

import dataclasses
import functools

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import StandardScaler

import linreg_helpers as lh
from linreg_helpers.checker import invocation, timeout
from linreg_helpers.checker.comparison import compute_expected_results
from linreg_helpers.checker.engine import INTEGER_ARRAY_HINT
from linreg_helpers.exercises.registry import get_exercise, list_exercise_names
from tests.support import answers

pytestmark = pytest.mark.usefixtures("frozen_garbage_collector")

VECTORIZED = {
    "hypothesis": "def f(X, theta):\n    return X @ theta",
    "cost": """def f(X, y, theta):
    m = len(y)
    r = X @ theta - y
    return 1 / m * np.sum(r**2)""",
    "gradient": """def f(X, y, theta):
    m = len(y)
    r = X @ theta - y
    return 2 / m * (X.T @ r)""",
    "gradient_descent": """def f(X, y, theta, alpha, iterations):
    m = len(y)
    for step in range(iterations):
        g = 2 / m * X.T @ (X @ theta - y)
        theta = theta - alpha * g
    return theta""",
    "standardize": """def f(train, new):
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = np.where(std == 0, 1, std)
    return (new - mean) / std""",
    "normal_equation": "def f(X, y):\n    return np.linalg.inv(X.T @ X) @ X.T @ y",
}
LOOPS = {
    "hypothesis": """def f(X, theta):
    h = np.zeros(len(X))
    for i in range(len(X)):
        for j in range(len(theta)):
            h[i] += X[i][j] * theta[j]
    return h""",
    "cost": """def f(X, y, theta):
    m, total = len(y), 0
    for i in range(m):
        residual = np.dot(X[i], theta) - y[i]
        total += residual**2
    return total / m""",
    "gradient": """def f(X, y, theta):
    m, g = len(y), np.zeros(len(theta))
    for j in range(len(theta)):
        for i in range(m):
            g[j] += (np.dot(X[i], theta) - y[i]) * X[i, j]
    return 2 * g / m""",
    "gradient_descent": """def f(X, y, theta, alpha, iterations):
    t, k = np.array(theta), 0
    while k < iterations:
        old, k = t.copy(), k + 1
        for j in range(len(t)):
            t[j] -= alpha * 2 * np.mean((X @ old - y) * X[:, j])
    return t""",
    "standardize": """def f(train, new):
    out = np.zeros(new.shape)
    for j in range(new.shape[1]):
        seen = train[:, j]
        out[:, j] = (new[:, j] - np.mean(seen)) / (np.std(seen) or 1)
    return out""",
    "normal_equation": """def f(X, y):
    A, b = np.dot(X.T, X), np.dot(X.T, y)
    return np.linalg.solve(A, b)""",
}
# exercise, mistake, then the edit to each answer as "old → new"
EDITS = [
    ("hypothesis", "elementwise", "@ → *", "return h → return np.multiply(theta, X)"),
    ("hypothesis", "lost_intercept", "X @ theta → X[:, 1:] @ theta[1:]", "range(len(theta → range(1, len(theta"),
    ("hypothesis", "missing_axis", "X @ theta → np.sum(X * theta)", "return h → return h.sum()"),
    ("hypothesis", "early_return", "X @ theta → X[0] @ theta", "    return →         return"),
    ("hypothesis", "integer_truncation", "X @ theta → (X @ theta).astype(int)", "return h → return [int(v) for v in h]"),
    ("hypothesis", "notebook_global", "X @ theta → X_train @ theta", "* theta[j] → * best[j]"),
    ("cost", "no_mean", "1 / m *  → ", "total / m → total"),
    ("cost", "half_convention", "1 / m → 1 / (2 * m)", "total / m → total / m / 2"),
    ("cost", "precedence", "1 / m → 1 / 2 * m", "total / m → total / 2 * m"),
    ("cost", "divided_twice", "np.sum → np.mean", "residual**2 → residual**2 / m"),
    ("cost", "wrong_count", "len(y) → len(theta)", "total / m → total / X.shape[1]"),
    ("cost", "absolute_error", "r**2 → abs(r)", "residual**2 → (residual**2) ** 0.5"),
    ("cost", "root_error", "np.sum(r**2) → np.linalg.norm(r)", "total / m → (total / m) ** 0.5"),
    ("cost", "square_of_mean", "(r**2) → (r) ** 2", "**2\n    return total / m → \n    return (total / m) ** 2"),
    ("cost", "not_squared", "r**2 → r * 2", "residual**2 → residual"),
    ("cost", "broadcasting", "- y → - y[:, None]", "residual**2 → np.sum((residual + y[i] - y) ** 2)"),
    ("cost", "early_return", "r**2 → r[0] ** 2", "    return →         return"),
    ("cost", "notebook_global", "m = len(y) → pass", "- y[i] → - y_train[i]"),
    ("cost", "raised", "r**2 → r ^ 2", "residual**2 → residul**2"),
    ("cost", "no_return", "return 1 → 1", "return total / m → print(total / m)"),
    ("cost", "not_a_number", "1 / m * np.sum(r**2) → str(np.mean(r**2))", "total / m → {'J': total}"),
    ("cost", "not_finite", "1 / m → np.nan", "total / m → total / 0"),
    ("cost", "wrong_arguments", "X, y, theta → theta, X, y", "X, y, theta → X, y"),
    ("cost", "wrong_constant", "1 / m → 2 / m", "total / m → total / m / 4"),
    ("cost", "changed_inputs", "r = X @ theta - y → y -= X @ theta; r = y", "    return →     X[0] = 0\n    return"),
    ("gradient", "half_convention", "2 / m → 1 / m", "2 * g → g"),
    ("gradient", "no_mean", "2 / m → 2", "2 * g / m → g"),
    ("gradient", "flipped_sign", "X @ theta - y → y - X @ theta", "+= → -="),
    ("gradient", "missing_feature", "(X.T @ r) → r.sum()", " * X[i, j] → "),
    ("gradient", "elementwise", "X.T @ r → X.T * r", "2 * g / m → 2 * X * (X @ theta - y) / m"),
    ("gradient", "broadcasting", "- y → - y.reshape(-1, 1)", "- y[i]) → - y).sum()"),
    ("gradient", "lost_intercept", "X.T @ r → X[:, 1:].T @ r", "range(len(theta → range(1, len(theta"),
    ("gradient", "wrong_shape", "(X.T @ r) → (X.T @ r)[:, None]", "2 * g / m → [2 * g / m]"),
    ("gradient", "extra_values", "return → return r @ r,", "2 * g / m → 2 * g / m, m"),
    ("gradient_descent", "flipped_sign", "theta - alpha → theta + alpha", "-= → +="),
    ("gradient_descent", "sequential_update", "theta = theta - alpha * g → for j in range(len(g)): theta[j] -= alpha * lh.gradient(X, y, theta)[j]", "t.copy() → t"),
    ("gradient_descent", "stale_gradient", "g = 2 → g = g if step else 2", "X @ old → X @ theta"),
    ("gradient_descent", "step_per_row", "theta = theta - alpha * g → for x, v in zip(X, y): theta = theta - alpha * 2 / m * (x @ theta - v) * x", "j in range(len(t)):\n            t[j] -= alpha * 2 * np.mean((X @ old - y) * X[:, j]) → i in range(len(y)):\n            t -= alpha * 2 * (X[i] @ t - y[i]) * X[i]"),
    ("gradient_descent", "extra_step", "range(iterations) → range(iterations + 1)", "k < → k <="),
    ("gradient_descent", "missing_step", "range(iterations) → range(1, iterations)", "return t → return old"),
    ("gradient_descent", "early_return", "    return →         return", "    return →         return"),
    ("gradient_descent", "half_convention", "2 / m → 1 / m", "alpha * 2 → alpha"),
    ("gradient_descent", "integer_truncation", "alpha * g → alpha * g.astype(int)", "np.array(theta) → np.array(theta, dtype=int)"),
    ("gradient_descent", "changed_inputs", "theta = theta - → theta -=", "np.array(theta) → theta"),
    ("gradient_descent", "ignored_argument", "alpha * g → 0.002 * g", "k < iterations → k < 40"),
    ("gradient_descent", "endless_loop", "for step in range(iterations) → while True", "k + 1 → k"),
    ("standardize", "own_statistics", "train. → new.", "seen = train → seen = new"),
    ("standardize", "constant_column", "std = np.where(std == 0, 1, std) → pass", " or 1 → "),
    ("standardize", "variance", "train.std → train.var", "np.std → np.var"),
    ("standardize", "missing_axis", "axis=0 → ", "seen = train[:, j] → seen = train"),
    ("normal_equation", "lost_intercept", "return → X = X[:, 1:]; return", "solve(A, b) → solve(A[1:, 1:], b[1:])"),
    ("normal_equation", "elementwise", "X.T @ X → X.T * X", "np.linalg.solve(A, b) → np.linalg.inv(A) * b"),
    ("normal_equation", "elementwise_inverse", "np.linalg.inv(X.T @ X) → (X.T @ X) ** -1", "np.linalg.solve(A, b) → b / A"),
]  # fmt: skip


define_answer = functools.partial(
    answers.define_answer, m=314, X_train=np.ones((314, 4)), y_train=np.ones(314), best=np.ones(4)
)


@pytest.mark.parametrize("style", [0, 1], ids=["vectorized", "loops"])
@pytest.mark.parametrize("edit", EDITS, ids=lambda edit: "-".join(edit[:2]))
def test_each_mistake_gets_its_name(edit, style, monkeypatch):
    monkeypatch.setattr(timeout, "CALL_TIMEOUT_SECONDS", 0.5)
    exercise, mistake = edit[:2]
    source = (VECTORIZED, LOOPS)[style][exercise].replace(*edit[2 + style].split(" → "))
    feedback = lh.check(exercise, define_answer(source))
    assert (feedback.passed, feedback.mistake) == (False, mistake), feedback


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        *((name, define_answer(source)) for name, source in [*VECTORIZED.items(), *LOOPS.items()]),
        ("hypothesis", lambda A, w: pd.DataFrame(A).dot(w)),
        ("hypothesis", lambda X, t: [t[0] + sum(row[1:] * t[1:]) for row in X]),
        ("cost", lh.cost),
        ("cost", lambda X, y, t: np.linalg.norm(np.einsum("ij,j", X, t) - y) ** 2 / len(y)),
        ("cost", lambda X, y, t: (r := (X @ t - y)[:, None]).T @ r / len(y)),
        ("gradient", lambda X, y, t: pd.DataFrame(X).mul(X @ t - y, axis=0).mean() * 2),
        ("gradient", lambda X, y, t: tuple(2 * np.einsum("i,ij", X @ t - y, X) / len(y))),
        ("gradient_descent", lambda X, y, t, a, n: lh.gradient_descent(X, y, a, n, start=t).theta),
        ("standardize", lambda a, b: StandardScaler().fit(a).transform(b)),
        ("standardize", lambda a, b: (b - a.mean(0)) / (a.std(0) + 1e-8)),
        ("normal_equation", lambda X, y: np.linalg.pinv(X) @ y),
        ("normal_equation", lambda X, y: np.linalg.lstsq(X, y)[0].tolist()),
        (
            "numerical_gradient",
            lambda f, t: [(f(t + d) - f(t)) / 1e-6 for d in 1e-6 * np.eye(len(t))],
        ),
        ("cost_by_hand", 7.33),
        ("gradient_by_hand", (-1.33, 3.33)),
    ],
)
def test_right_answers_in_any_style_pass(exercise, answer):
    feedback = lh.check(exercise, answer)
    assert feedback.passed and feedback.mistake is None, feedback


def test_sample_standard_deviation_passes_with_note():
    def answer(train, new):
        return (new - train.mean(axis=0)) / pd.DataFrame(train).std().replace(0, 1).to_numpy()

    feedback = lh.check("standardize", answer)
    assert feedback.passed
    assert feedback.advice.startswith(get_exercise("standardize").tolerated[0].message)


@pytest.mark.parametrize("name", list_exercise_names())
def test_each_listed_answer_gets_its_own_name(name):
    """So no two mistakes look alike, none looks right, and only those that are marked raise."""
    exercise = dataclasses.replace(get_exercise(name), use=None)
    probes = [each.probe for each in compute_expected_results(exercise).on_floats]
    assert len(probes) > 30 or not callable(exercise.solution)
    for mistake in [*exercise.mistakes, *exercise.tolerated]:
        assert mistake.answers or mistake.factors
        for index, answer in enumerate(mistake.answers):
            with invocation.suppress_warnings():
                errors = [invocation.call_and_capture(answer, probe).error for probe in probes]
            assert any(errors) == mistake.raises, (mistake.name, index, errors)
            assert mistake.message in lh.check(exercise, answer).advice, (mistake.name, index)


@pytest.mark.parametrize("name", list_exercise_names())
def test_invalid_answer_fails_without_raising(name):
    invalid_values = [
        None,
        "text",
        np.nan,
        [],
        [[1], [2, 3]],
        {"a": 1},
        np.ones((2, 2, 2)),
        1j,
        -12345.0,
    ]
    functions = [lambda *_, value=value: value for value in invalid_values]
    for answer in [
        *invalid_values,
        *functions,
        lambda: 1,
        lambda *_: 1 / 0,
        lambda *_: exit(),
        print,
        dict,
    ]:
        feedback = lh.check(name, answer)
        assert not feedback and feedback.message and feedback._repr_html_()


@pytest.mark.parametrize(
    "body", ["pass", "...", "return ...", '"""Doc."""', "raise NotImplementedError"]
)
def test_stub_is_not_attempted(body):
    assert (
        lh.check("cost", define_answer(f"def f(X, y, theta):\n    {body}")).mistake
        == "not_attempted"
    )


def test_unknown_mistake_shows_smallest_failing_input():
    feedback = lh.check("cost", lambda X, y, theta: lh.cost(X, y, theta) + 1)
    assert feedback.mistake is None
    assert "y = [9., 8., 2.]" in feedback.message
    assert "expected = 2.604167" in feedback.message and "yours = 3.604167" in feedback.message


def test_printed_and_raised_text_is_escaped(capsys):
    def answer(X, y, theta):
        print("<i>shape</i>")
        raise ValueError("<script>`$x$`")

    page = lh.check("cost", answer)._repr_html_()
    assert "&lt;script&gt;`$x$`" in page and "&lt;i&gt;shape" in page
    assert capsys.readouterr().out == ""


def test_misspelled_exercise_name_suggests_closest():
    assert "`gradient`" in lh.check("gradeint", lh.gradient).message


def test_an_answer_that_would_truncate_integers_passes_with_a_caution():
    source = LOOPS["gradient"].replace("np.zeros(len(theta))", "np.zeros_like(theta)")
    source = source.replace("    return 2 * g / m", "        g[j] = 2 * g[j] / m\n    return g")
    feedback = lh.check("gradient", define_answer(source))
    assert feedback.passed and INTEGER_ARRAY_HINT in feedback.message
    assert INTEGER_ARRAY_HINT not in lh.check("gradient", define_answer(LOOPS["gradient"])).message
