"""Polynomial features, against scikit-learn's."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.preprocessing import PolynomialFeatures

import linreg_helpers as lh

pytestmark = pytest.mark.filterwarnings("error")


def test_polynomial_features_match_scikit_learn():
    x = np.array([[1.5], [-2], [3]])
    expected = PolynomialFeatures(4, include_bias=False).fit_transform(x)
    assert lh.polynomial_features(x, 4) == approx(expected)


def test_integer_features_do_not_overflow():
    assert lh.polynomial_features([100_000], 5)[0, 4] == approx(1e25)


def test_dataframe_keeps_index_and_labels_each_power():
    powers = lh.polynomial_features(pd.DataFrame({"a": [2], "b": [3]}, index=[7]), 2)
    assert powers.to_dict("index") == {7: {"a": 2, "a^2": 4, "b": 3, "b^2": 9}}
