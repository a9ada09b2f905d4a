"""The values that `explore.split` draws and reports, against an independent calculation."""

import numpy as np
import pytest
from pytest import approx

import linreg_helpers as lh
from linreg_helpers.plot import DATA, HELD_OUT, RESIDUAL
from tests.support.explorer_assertions import (
    assert_status_numbers,
    find_keywords,
    get_status_numbers,
    set_controls,
)
from tests.support.figure_assertions import (
    approx_points,
    compute_best_theta,
    compute_cost,
    get_axis_labels,
    get_points,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def test_split_scores_each_seed_on_its_test_rows(cars):
    X, y = cars.X, cars.y
    explorer = lh.explore.split(X, y, labels=["engine", "mpg"])
    prediction_ax, histogram_ax = explorer.figure.axes
    splits = [np.split(np.random.RandomState(seed).permutation(314), [251]) for seed in range(100)]
    test_errors = np.array(
        [
            compute_cost(X[test], y[test], compute_best_theta(X[train], y[train]))
            for train, test in splits
        ]
    )
    counts, edges = np.histogram(test_errors, len(histogram_ax.patches))
    bars = np.array([(bar.get_x(), bar.get_height()) for bar in histogram_ax.patches])
    assert bars == approx_points(edges[:-1], counts)
    assert np.equal(*get_points(prediction_ax, RESIDUAL).T).all()
    assert get_axis_labels(prediction_ax) == ("actual mpg", "predicted mpg")
    for seed in 3, 99:
        set_controls(explorer, seed=seed)
        train, test = splits[seed]
        theta = compute_best_theta(X[train], y[train])
        for rows, color, marker in (train, DATA, "o"), (test, HELD_OUT, "^"):
            expected_points = approx_points(y[rows], X[rows] @ theta)
            assert get_points(prediction_ax, color, marker=marker) == expected_points
        test_error, training_error = test_errors[seed], compute_cost(X[train], y[train], theta)
        assert get_points(histogram_ax, HELD_OUT)[:, 0] == approx(test_error)
        lower_count = sum(test_errors < test_error)
        assert_status_numbers(explorer, seed, test_error, 63, training_error, 251, 100, lower_count)
        assert find_keywords(explorer, "test", "training") == ["test", "training", "test"]


def test_split_uses_same_rows_as_lh_split(cars):
    X = lh.design_matrix(cars.table[cars.features.columns])
    explorer = lh.explore.split(X, cars.table["mpg"])
    set_controls(explorer, seed=1)
    assert list(map(float, get_status_numbers(explorer)[:5])) == [1, 11.27, 78, 22.53, 314]


def test_split_rejects_too_few_rows(cars):
    with pytest.raises(ValueError, match=r"\b5\b.*\b4\b"):
        lh.explore.split(cars.X_weight[:4], cars.y[:4])
