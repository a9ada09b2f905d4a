"""The values that `explore.cost` draws and reports, against an independent calculation."""

import pytest

import linreg_helpers as lh
from linreg_helpers.plot import MODEL
from tests.support.explorer_assertions import assert_status_numbers, set_controls
from tests.support.figure_assertions import (
    approx_points,
    assert_cost_contours,
    assert_data,
    assert_line,
    compute_cost,
    compute_min_cost,
    get_points,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def test_cost_marks_theta_on_contour_plot(cars):
    X, y = cars.X_weight, cars.y
    explorer = lh.explore.cost(X, y)
    data_ax, contour_ax = explorer.figure.axes
    assert_data(data_ax, X, y)
    assert assert_cost_contours(contour_ax, X, y).labelTexts
    min_cost = compute_min_cost(X, y)
    for theta in (24.5, -6.25), (15.5, 1.25):
        set_controls(explorer, intercept=theta[0], slope=theta[1])
        assert_line(get_points(data_ax, MODEL), X, theta)
        assert get_points(contour_ax, MODEL) == approx_points(*theta)
        cost = compute_cost(X, y, theta)
        assert_status_numbers(explorer, *theta, cost, cost - min_cost, min_cost)
