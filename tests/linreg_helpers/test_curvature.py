"""The stability limit, the condition number and the predicted step count."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import linreg_helpers as lh
from linreg_helpers._internal.quadratic_cost import QuadraticCost
from tests.support.datasets import generate_standardized_problem
from tests.support.solvers import seeds

pytestmark = pytest.mark.filterwarnings("error")


@given(seeds, st.floats(0.05, 0.99))
def test_closed_forms_match_gradient_descent(seed, fraction):
    X, y = generate_standardized_problem(seed)
    alpha = fraction * 2 / np.linalg.eigvalsh(2 / len(y) * X.T @ X)[-1]
    step_count = lh.steps_to_converge(X, y, alpha)
    run = lh.gradient_descent(X, y, alpha, step_count + 500)
    excess_costs = run.costs - lh.cost(X, y, np.linalg.lstsq(X, y)[0])
    assert np.argmax(excess_costs <= 1e-6 * excess_costs[0]) == step_count
    path = QuadraticCost.from_data(X, y).compute_path(alpha, run.steps)
    assert path == approx(run.thetas, abs=1e-9)
    assert run.status == "unfinished"


def test_condition_number_with_column_scales_twenty_orders_apart():
    X = np.array([[1, 1, 1], [1, -1, 1], [1, 1, -1], [1, -1, -1]]) * [1, 1e-10, 1e10]
    assert lh.condition_number(X) == approx(1e40)


def test_curvature_of_wide_matrix():
    X = np.random.default_rng(0).normal(size=(20, 100_000))
    limit = lh.max_stable_alpha(X)
    assert limit == approx(20 / np.linalg.norm(X, 2) ** 2)
    assert lh.condition_number(X) == lh.steps_to_converge(X, X[:, 0], limit) == np.inf


def test_steps_to_converge_rejects_negative_alpha():
    with pytest.raises(ValueError, match=r"^`?alpha\b.*-1\b"):
        lh.steps_to_converge([[1, 2], [1, 3]], [1, 2], -1)
