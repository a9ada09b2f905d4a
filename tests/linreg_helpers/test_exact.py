"""The direct solvers, on well-conditioned, ill-conditioned and singular data."""

import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import linreg_helpers as lh
from tests.support.datasets import generate_problem
from tests.support.solvers import (
    expect_dependence_error,
    expect_dependence_warning,
    seeds,
    solve_in_fractions,
)

pytestmark = pytest.mark.filterwarnings("error")


@given(seeds, st.integers(1, 8))
def test_solvers_match_statsmodels(seed, n):
    features, y = generate_problem(seed, n=n)
    X = lh.design_matrix(features)
    expected = sm.OLS(y, X).fit(method="qr").params
    assert lh.least_squares(X, y) == approx(expected, rel=1e-8)
    assert lh.normal_equation(X, y) == approx(expected, rel=1e-6)


@pytest.mark.parametrize(("degree", "copies"), [(3, 1), (5, 1), (5, 500), (8, 1), (9, 200)])
def test_least_squares_recovers_constructed_solution(degree, copies):
    """Every value is an integer, and the residuals are exactly orthogonal to the columns."""
    X = np.arange(21.0)[:, None] ** np.arange(degree + 1)
    residuals = np.diff(np.eye(21), degree + 1, axis=1) @ np.ones(20 - degree)
    assert not (residuals @ X).any()
    y = X.sum(axis=1) + residuals
    theta = lh.least_squares(np.tile(X, (copies, 1)), np.tile(y, copies))
    assert theta == approx(np.ones(degree + 1), rel=1e-7)


@pytest.mark.parametrize("copies", [1, 400])
def test_least_squares_keeps_twelve_digits_on_vandermonde_matrix(copies):
    x = np.linspace(0.1, 2.1, 21)
    X, y = x[:, None] ** np.arange(10), np.cos(9 * x)
    theta = lh.least_squares(np.tile(X, (copies, 1)), np.tile(y, copies))
    assert theta == approx(solve_in_fractions(X, y), rel=1e-12)


@given(seeds, st.integers(0, 10))
def test_normal_equation_is_accurate_with_large_offset(seed, exponent):
    features, y = generate_problem(seed, m=25, n=2)
    X = lh.design_matrix(features / features.std(axis=0) + [3 * 10.0**exponent, 0])
    assert lh.normal_equation(X, y) == approx(solve_in_fractions(X, y), rel=1e-6)


def test_normal_equation_rejects_offset_that_hides_variation(cars):
    with expect_dependence_error("uncentered", [0, 1]):
        lh.normal_equation(lh.design_matrix(1e13 + cars.X_weight[:, 1]), cars.y)


@given(seeds)
def test_dependent_columns_are_reported(seed):
    features, y = generate_problem(seed)
    X = pd.DataFrame(lh.design_matrix(features), columns=["one", "a", "b", "c"])
    X["d"] = X["a"] / X["a"].std() * 0.3 - X["c"] / X["c"].std()
    with expect_dependence_error("collinear", ["a", "c", "d"]):
        lh.normal_equation(X, y)
    with expect_dependence_warning("collinear", [1, 3, 4], match=r"\bX\b"):
        theta = lh.least_squares(X.to_numpy(), y)
    assert lh.cost(X, y, theta) == approx(sm.OLS(y, X.iloc[:, :4]).fit().ssr / len(y))
    assert lh.condition_number(X) == np.inf


def test_normal_equation_rejects_more_parameters_than_rows(cars):
    with expect_dependence_error("underdetermined", match=r": 3\D+4\b"):
        lh.normal_equation(cars.raw[:3], cars.y[:3])


def test_solvers_on_wide_matrix():
    X = np.random.default_rng(0).normal(size=(20, 100_000))
    with expect_dependence_warning("underdetermined", match=r": 20\D+100,?000\b"):
        assert X @ lh.least_squares(X, X[:, 0]) == approx(X[:, 0])
    with expect_dependence_error("underdetermined", match=r": 20\D+100,?000\b"):
        lh.normal_equation(X, X[:, 0])


def test_dependence_error_survives_pickling():
    with expect_dependence_error("constant", [1]) as caught:
        lh.normal_equation([[1, 0], [1, 0], [1, 0]], [1, 2, 3])
    restored = pickle.loads(pickle.dumps(caught.value))
    assert (str(restored), restored.kind, restored.columns) == (str(caught.value), "constant", [1])
