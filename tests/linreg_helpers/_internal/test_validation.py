"""Conversion of input to float arrays, and the errors that locate invalid values."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import linreg_helpers as lh

pytestmark = pytest.mark.filterwarnings("error")


# Each pattern has the column, the count or value, the row index, and the suggested call.
@pytest.mark.parametrize(
    ("features", "pattern"),
    [
        (lh.load_auto_mpg().iloc[:, :5], r"`horsepower`\D+6\D+32\b.*dropna"),
        (lh.load_auto_mpg().dropna(), r"`name`.*'chevrolet chevelle malibu'\D+0\b.*look_over"),
        (pd.Series(["1", "?"], name="hp"), r"`hp`.*'\?'\D+1\b.*look_over"),
        (pd.Series([1, None], dtype="Int64", name="a"), r"`a`\D+1\D+1\b.*dropna"),
        (pd.Series([True, None], dtype="boolean", name="a"), r"`a`\D+1\D+1\b.*dropna"),
        (pd.date_range("2020", periods=3), r"features.*'2020-01-01.*look_over"),
        (np.array(["2020-01-01"], "datetime64[ns]"), r"features.*'2020-01-01.*look_over"),
        ([[1, 2], [3, None]], r"^\D+1\D+features.*dropna"),
        ([[1, "a"], [3, "b"]], r"^\D+1\D+features.*'a'.*look_over"),
        ([1, None], r"^`?features\D+1\D+1\b.*dropna"),
        ([1, pd.NA], r"^`?features\D+1\D+1\b.*dropna"),
        (np.ma.masked_equal([1, -999], -999), r"^`?features\D+1\D+1\b.*dropna"),
        ([1, np.inf], r"^`?features\D+1\D+1\b.*\binf\b"),
        ([1, 1e200], r"^`?features\D+1\D+1\b.*1e\+200"),
    ],
)
def test_invalid_value_is_located(features, pattern):
    with pytest.raises(ValueError, match=pattern):
        lh.design_matrix(features)


@pytest.mark.parametrize(
    ("features", "pattern"),
    [
        ([[1, 2], [3]], r"features.*\blength"),
        ([], r"^`?features\D+dropna"),
        (np.ones((2, 3, 4)), r"^`?features.*\(2, 3, 4\)"),
        (7.5, r"^`?features.*7\.5"),
    ],
)
def test_invalid_shape_is_rejected(features, pattern):
    with pytest.raises(ValueError, match=pattern):
        lh.design_matrix(features)


CALLS_WITH_PAIRED_ROWS = {
    "fit": lambda X, y: lh.LinearRegression().fit(X, y).coef_,
    "score": lambda X, y: lh.LinearRegression().fit(X, X.sum(axis=1)).score(X, y),
    "cross_validate": lambda X, y: lh.cross_validate(lh.LinearRegression(), X, y),
    "cost": lambda X, y: lh.cost(X, y, [1]),
    "gradient_descent": lambda X, y: lh.gradient_descent(X, y, 1e-9, 1).theta,
    "normal_equation": lh.normal_equation,
    "mse": lh.mse,
    "rmse": lambda X, y: lh.rmse(y, X),
    "r2": lambda X, y: lh.r2(X["weight"], y),
}


@pytest.mark.parametrize("name", CALLS_WITH_PAIRED_ROWS)
def test_misaligned_indexes_are_rejected(cars, name):
    all_cars = lh.load_auto_mpg()
    other_split, _ = lh.split(cars.table, seed=1)
    for features, target, is_reordered in [
        (cars.train[["weight"]], cars.train["mpg"].sort_values(), True),
        (all_cars[["weight"]], all_cars["mpg"].sort_values(), True),
        (cars.train[["weight"]], other_split["mpg"], False),
    ]:
        with pytest.raises(ValueError, match=r"to_numpy\(\)") as caught:
            CALLS_WITH_PAIRED_ROWS[name](features, target)
        assert ("sort_index()" in str(caught.value)) == is_reordered


@pytest.mark.parametrize("name", CALLS_WITH_PAIRED_ROWS)
def test_reset_or_equivalent_index_is_accepted(cars, name):
    call = CALLS_WITH_PAIRED_ROWS[name]
    features, y = cars.train[["weight"]], cars.train["mpg"]
    expected = call(features, y)
    assert call(features.reset_index(drop=True), y) == approx(expected)
    assert call(features, y.to_numpy()) == approx(expected)
    assert call(features, y.set_axis(y.index.astype("Int64"))) == approx(expected)
