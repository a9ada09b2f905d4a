"""Standardizer, against scikit-learn's StandardScaler."""

import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from sklearn.preprocessing import StandardScaler

import linreg_helpers as lh
from tests.support.datasets import generate_problem
from tests.support.solvers import seeds

pytestmark = pytest.mark.filterwarnings("error")


@given(seeds)
def test_transform_and_unscale_match_references(seed):
    features, y = generate_problem(seed)
    new_rows, _ = generate_problem(seed + 1, m=5)
    scaler = lh.Standardizer().fit(features)
    assert scaler.transform(new_rows) == approx(StandardScaler().fit(features).transform(new_rows))
    theta = lh.least_squares(lh.design_matrix(scaler.transform(features)), y)
    assert scaler.unscale(theta) == approx(np.linalg.lstsq(lh.design_matrix(features), y)[0])


@pytest.mark.parametrize("value", [0, 0.1, -7, 1e9 / 3])
def test_constant_column_scales_to_zeros(value):
    features = np.column_stack([np.full(1001, value), np.arange(1001) * 1e-20])
    scaled = lh.Standardizer().fit(features).transform([[value + 1, 500e-20], [value, 0]])
    assert scaled == approx(np.array([[0, 0], [0, -1.730321]]))


@pytest.mark.parametrize("method", ["transform", "unscale"])
def test_unfitted_scaler_raises(method):
    with pytest.raises(ValueError, match=r"\.fit\(features\)"):
        getattr(lh.Standardizer(), method)([1, 2])
