"""Row compression."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import linreg_helpers as lh
from linreg_helpers._internal.rank import compress_rows
from tests.support.datasets import generate_problem
from tests.support.solvers import seeds

pytestmark = pytest.mark.filterwarnings("error")


@given(seeds, st.integers(1, 5000))
def test_compress_rows_preserves_cost_and_gradient(seed, m):
    features, y = generate_problem(seed, m)
    X = lh.design_matrix(features)
    theta = np.random.default_rng(seed).normal(size=4)
    assert lh.cost(*compress_rows(X, y), theta) == approx(lh.cost(X, y, theta))
    assert lh.gradient(*compress_rows(X, y), theta) == approx(lh.gradient(X, y, theta))
