"""The formulas, against independent implementations."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import approx_fprime
from sklearn import metrics

import linreg_helpers as lh
from tests.support.datasets import generate_problem
from tests.support.solvers import seeds

pytestmark = pytest.mark.filterwarnings("error")


@given(seeds, st.integers(1, 5000))
def test_cost_and_gradient_match_references(seed, m):
    features, y = generate_problem(seed, m)
    X = lh.design_matrix(features)
    theta = np.random.default_rng(seed).normal(size=4)
    assert lh.cost(X, y, theta) == approx(metrics.mean_squared_error(y, lh.hypothesis(X, theta)))
    forward, backward = (
        approx_fprime(theta, lambda theta: lh.cost(X, y, theta), step) for step in (0.1, -0.1)
    )
    assert lh.gradient(X, y, theta) == approx((forward + backward) / 2, rel=1e-5)


@pytest.mark.parametrize(
    ("formula", "y", "theta", "pattern"),
    [
        (lh.cost, [1, 2], [0, 0], r"^`?X\D+3\D+\by\b\D+2\b"),
        (lh.cost, [[1, 2], [1, 3], [1, 5]], [0, 0], r"^`?y\b.*\(3, 2\)"),
        (lh.gradient, [1, 2, 3], [0, 0, 0], r"^`?theta\D+3\D+\bX\b\D+2\b"),
    ],
)
def test_formula_rejects_mismatched_shapes(formula, y, theta, pattern):
    with pytest.raises(ValueError, match=pattern):
        formula([[1, 2], [1, 3], [1, 5]], y, theta)


def test_hypothesis_rejects_theta_labeled_in_another_order():
    X = pd.DataFrame({"a": [1], "b": [2]})
    theta = pd.Series({"b": 1, "a": 5})
    with pytest.raises(ValueError, match=r"theta\[X\.columns\]"):
        lh.hypothesis(X, theta)
    assert lh.hypothesis(X, theta[X.columns]) == approx([7])
