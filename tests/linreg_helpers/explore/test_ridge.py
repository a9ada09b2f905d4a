"""The values that `explore.ridge` draws and reports, against an independent calculation."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import linreg_helpers as lh
from linreg_helpers.plot import DATA, HELD_OUT, MODEL
from tests.support.explorer_assertions import assert_status_numbers, find_keywords, set_controls
from tests.support.figure_assertions import (
    approx_points,
    assert_data,
    get_legend_styles,
    get_points,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def fit_sklearn_ridge(x, y, degree, penalty):
    powers = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(powers, StandardScaler(), Ridge(len(y) * penalty, solver="svd")).fit(x, y)


def test_ridge_errors_match_sklearn_at_every_degree(cars):
    X, y = cars.X_weight, cars.y
    x, row_count, degrees = X[:, 1:], 25, range(1, 13)
    explorer = lh.explore.ridge(X, y, row_count)
    data_ax, error_ax = explorer.figure.axes
    assert_data(data_ax, X[:row_count], y[:row_count])
    held_out_points = approx_points(x[row_count:], y[row_count:, None])
    assert get_points(data_ax, HELD_OUT, marker="^") == held_out_points
    assert get_legend_styles(*explorer.figure.legends) == {
        "training": (DATA, "-"),
        "held out": (HELD_OUT, "--"),
    }
    for degree, penalty, exceeds_axis in (3, 0.1, False), (12, 0.0, True):
        set_controls(explorer, degree=degree, penalty=penalty)
        models = [fit_sklearn_ridge(x[:row_count], y[:row_count], d, penalty) for d in degrees]
        squared_errors = np.array([(model.predict(x) - y) ** 2 for model in models])
        training_errors = squared_errors[:, :row_count].mean(axis=1)
        held_out_errors = squared_errors[:, row_count:].mean(axis=1)
        assert get_points(error_ax, DATA) == approx_points(degrees, training_errors)
        assert get_points(error_ax, HELD_OUT) == approx_points(degrees, held_out_errors)
        assert get_points(error_ax, MODEL)[:, 0] == approx(degree)

        grid, predictions = get_points(data_ax, MODEL).T
        expected, y_limits = models[degree - 1].predict(grid[:, None]), data_ax.get_ylim()
        assert predictions.clip(*y_limits) == approx(expected.clip(*y_limits))

        training_error, held_out_error = training_errors[degree - 1], held_out_errors[degree - 1]
        assert (held_out_error > error_ax.get_ylim()[1]) == exceeds_axis
        assert_status_numbers(explorer, degree, penalty, training_error, held_out_error)
        assert find_keywords(explorer, "training", "held-out") == ["training", "held-out"]
        assert bool(find_keywords(explorer, "chart")) == exceeds_axis


@pytest.mark.parametrize(("degree", "penalty"), [(12, 0.0), (12, 1e4), (1, 0.0), (8, 0.1)])
def test_ridge_curve_matches_sklearn(cars, degree, penalty):
    explorer = lh.explore.ridge(cars.X_weight, cars.y)
    set_controls(explorer, degree=degree, penalty=penalty)
    model = fit_sklearn_ridge(cars.X_weight[:20, 1:], cars.y[:20], degree, penalty)
    grid, predictions = get_points(explorer.figure.axes[0], MODEL).T
    expected = model.predict(grid[:, None])
    is_visible = np.abs(expected) < 100
    assert is_visible.sum() > 100
    assert predictions[is_visible] == approx(expected[is_visible], abs=1e-5)


def test_ridge_rejects_rows_that_leave_no_test_set(cars):
    with pytest.raises(ValueError, match=r"rows.*\b314\b"):
        lh.explore.ridge(cars.X_weight, cars.y, rows=314)
