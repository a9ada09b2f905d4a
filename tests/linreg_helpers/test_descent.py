"""Gradient descent: its status, its stopping rules and custom cost functions."""

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

import linreg_helpers as lh
from linreg_helpers._internal import progress
from tests.support.datasets import generate_standardized_problem
from tests.support.solvers import seeds

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("factor", [1.01, 3, 1e30, 1e307])
def test_divergent_run_has_finite_history_and_no_warning(cars, factor):
    run = lh.gradient_descent(cars.X, cars.y, factor * lh.max_stable_alpha(cars.X), 2000)
    assert run.status == "diverged"
    assert np.isfinite(run.thetas).all() and np.isfinite(run.costs).all()
    assert len(run.thetas) == len(run.costs)


@given(seeds, st.sampled_from([0, 1e9]), st.booleans())
def test_rounding_error_is_not_divergence(seed, offset, has_noise):
    X, y = generate_standardized_problem(seed)
    y = offset + (y if has_noise else X @ [1, 2, 3, 4])
    assert lh.gradient_descent(X, y, 0.9 * lh.max_stable_alpha(X), 1500).status == "unfinished"


@given(seeds, st.sampled_from([1e-2, 1e-8]))
def test_converged_theta_is_within_tolerance(seed, tolerance):
    X, y = generate_standardized_problem(seed)
    run = lh.gradient_descent(X, y, 0.1, 50_000, tolerance=tolerance)
    expected = np.linalg.lstsq(X, y)[0]
    assert run.status == "converged"
    assert np.linalg.norm(run.theta - expected) <= tolerance * np.linalg.norm(run.theta)


def test_small_gradient_is_not_convergence(cars):
    X = lh.design_matrix(cars.train["weight"])
    run = lh.gradient_descent(X, cars.y, lh.max_stable_alpha(X) / 2, 2000, tolerance=1e-2)
    initial_norm = np.linalg.norm(lh.gradient(X, cars.y, run.thetas[0]))
    final_norm = np.linalg.norm(lh.gradient(X, cars.y, run.thetas[-1]))
    assert final_norm < 1e-4 * initial_norm
    assert run.status == "unfinished"


def test_zero_gradient_is_not_convergence(cars):
    run = lh.gradient_descent(
        cars.X, cars.y, 0.1, 9, tolerance=1e-6, gradient=lambda X, y, theta: 0 * theta
    )
    assert run.status == "unfinished"


def test_custom_cost_fits_logistic_regression(cars):
    X = cars.X_weight
    y = (cars.train["origin"] == 1).to_numpy(float)
    run = lh.gradient_descent(
        X,
        y,
        alpha=1.0,
        iterations=50_000,
        tolerance=1e-6,
        cost=lambda X, y, theta: np.mean(np.logaddexp(0, X @ theta) - y * (X @ theta)),
        gradient=lambda X, y, theta: X.T @ (1 / (1 + np.exp(-X @ theta)) - y) / len(y),
    )
    expected = sm.Logit(y, X).fit(disp=False).params
    assert run.status == "converged"
    assert np.linalg.norm(run.theta - expected) <= 1.01e-6 * np.linalg.norm(expected)


def test_progress_bar_appears_only_after_delay(cars, monkeypatch, capsys):
    lh.gradient_descent(cars.X, cars.y, 0.1, 5)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "PROGRESS_DELAY_SECONDS", 0)
    lh.gradient_descent(cars.X, cars.y, 0.1, 5)
    assert "0/5" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "pattern"),
    [
        ({"alpha": 0}, r"^`?alpha\b.* 0\.$"),
        ({"alpha": np.nan}, r"^`?alpha\b.*\bnan\b"),
        ({"iterations": 2.5}, r"^`?iterations\b.*2\.5"),
        ({"tolerance": -1}, r"^`?tolerance\b.*-1\b"),
        ({"start": [0, 0, 0]}, r"^`?start\D+3\D+2\b"),
        ({"gradient": lambda *_: 1.0}, r"^`?gradient\b.*\(2,\).*1\.0"),
        ({"cost": lambda X, y, theta: y}, r"^`?cost\b.*\(3,\)"),
    ],
)
def test_invalid_argument_is_named_with_its_value(arguments, pattern):
    arguments = {"alpha": 0.1, "iterations": 2} | arguments
    with pytest.raises(ValueError, match=pattern):
        lh.gradient_descent([[1, 2], [1, 3], [1, 5]], [1, 2, 3], **arguments)
