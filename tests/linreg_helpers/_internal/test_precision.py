"""Telling rounding error from real variation, as seen through the solvers."""

import re

import numpy as np
import pytest
from hypothesis import given
from pytest import approx

import linreg_helpers as lh
from tests.support.datasets import generate_problem
from tests.support.solvers import (
    expect_dependence_error,
    expect_dependence_warning,
    for_each_solver,
    seeds,
    solve_in_fractions,
)

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "settings", [{}, {"solver": "descent"}, {"normalize": False}, {"penalty": 1e-9}], ids=str
)
@pytest.mark.parametrize(("rate", "dtype"), [(1.07, float), (1.002, float), (1.07, np.float32)])
def test_column_that_varies_only_by_rounding_is_constant(cars, settings, rate, dtype):
    weight = cars.table["weight"].astype(dtype)
    table = cars.table[["weight", "horsepower"]].assign(tax=(weight * rate - weight) / weight)
    assert table["tax"].nunique() > 1
    with expect_dependence_warning("nearly_constant", ["tax"]):
        model = lh.LinearRegression(**settings).fit(table, cars.table["mpg"])
    assert model.coef_ == approx([-0.00579416, -0.0473029, 0], rel=1e-5)

    report = lh.look_over(table.assign(mpg=cars.table["mpg"]), "mpg")
    exactly_constant = lh.look_over(table.assign(tax=0.07, mpg=cars.table["mpg"]), "mpg")
    assert list(report.features) == ["weight", "horsepower"]
    assert "`tax`" in str(report) and str(report) == str(exactly_constant)


@for_each_solver
@pytest.mark.parametrize(
    ("offset", "unit"), [(0, 1e-30), (3e6, 0.25), (1e9, 0.1), (1e11, 0.1), (1.7e15, 9)]
)
def test_feature_with_tiny_scale_or_large_offset_is_fitted(cars, solver, offset, unit):
    table = cars.train[["weight", "horsepower", "model_year"]].to_numpy() - [0, 0, 76]
    table[:, 2] = offset + unit * table[:, 2]
    expected = solve_in_fractions(lh.design_matrix(table), cars.y)
    assert lh.LinearRegression(solver).fit(table, cars.y).coef_ == approx(expected[1:], rel=1e-6)


@pytest.mark.parametrize(("factor", "offset"), [(0.45359237, 0), (1e-3, 273.15), (45359.237, 0)])
def test_float32_copy_of_column_is_dependent(cars, factor, offset):
    converted = cars.train["weight"] * factor + offset
    table = cars.train[["weight", "model_year"]].assign(copy=converted.astype(np.float32))
    for solver in ("exact", "descent"):
        with expect_dependence_warning("collinear", ["weight", "copy"]):
            slopes = lh.LinearRegression(solver).fit(table, cars.y).coef_
        assert slopes == approx([-0.00654127 / 2, 0.779648, -0.00654127 / 2 / factor], rel=1e-4)
    with expect_dependence_error("collinear", [0, 1, 3] if offset else [1, 3]):
        lh.normal_equation(lh.design_matrix(table), cars.y)

    report = lh.look_over(table.assign(y=cars.y), "y")
    assert list(report.features) == ["weight", "model_year"]
    assert re.search("`weight`.*`copy`", str(report))


@given(seeds)
def test_independent_float32_columns_are_not_dependent(seed):
    features, y = generate_problem(seed)
    single_precision = (features + 100 * features.std(axis=0)).astype(np.float32)
    expected = solve_in_fractions(lh.design_matrix(single_precision), y)
    assert lh.LinearRegression().fit(single_precision, y).coef_ == approx(expected[1:])
