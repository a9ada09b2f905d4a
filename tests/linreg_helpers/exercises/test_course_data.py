"""The arrays that exercises read without pandas equal those that the lessons load with it."""

import pytest
from numpy.testing import assert_allclose, assert_array_equal

import linreg_helpers as lh
from linreg_helpers.exercises.course_data import load_auto_mpg_split, load_happiness_split


@pytest.mark.parametrize("seed", [0, 1])
def test_auto_mpg_split_matches_dataframe_split(seed):
    train, test = lh.split(lh.load_auto_mpg().dropna(), seed=seed)
    columns = ["cylinders", "displacement", "horsepower"]
    expected_arrays = (train[columns], train["mpg"], test[columns])
    for actual, expected in zip(load_auto_mpg_split(seed), expected_arrays, strict=True):
        assert_array_equal(actual, expected)


def test_happiness_split_matches_dataframe_split():
    train, test = lh.split(lh.load_happiness(2017))
    columns = ["gdp", "health"]
    expected_arrays = (train[columns], train["score"], test[columns], test["score"])
    for actual, expected in zip(load_happiness_split(), expected_arrays, strict=True):
        assert_allclose(actual, expected, rtol=1e-14)  # pandas has its own float parser
