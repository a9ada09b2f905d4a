"""The values that `explore.steps` draws and reports, against an independent calculation."""

import pytest
from pytest import approx

import linreg_helpers as lh
from linreg_helpers.plot import MODEL
from tests.support.explorer_assertions import assert_status_numbers, find_keywords, set_controls
from tests.support.figure_assertions import (
    assert_cost_contours,
    assert_data,
    assert_line,
    compute_cost,
    compute_min_cost,
    get_points,
    run_descent,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


@pytest.mark.parametrize(("alpha", "diverges"), [(0.7, False), (1.2, True)])
def test_steps_matches_gradient_descent(cars, alpha, diverges):
    X, y = cars.X_weight, cars.y
    explorer = lh.explore.steps(X, y, alpha)
    data_ax, contour_ax = explorer.figure.axes
    assert_data(data_ax, X, y)
    assert_cost_contours(contour_ax, X, y)
    for step in 0, 1, 5:
        set_controls(explorer, step=step)
        thetas = run_descent(X, y, alpha, step)
        assert_line(get_points(data_ax, MODEL), X, thetas[-1])
        assert get_points(contour_ax, MODEL, linestyle="-") == approx(thetas)
        assert get_points(contour_ax, MODEL, linestyle="None") == approx(thetas[-1:])
        cost = compute_cost(X, y, thetas[-1])
        assert_status_numbers(explorer, step, *thetas[-1], cost, compute_min_cost(X, y))
        assert bool(find_keywords(explorer, "diverges")) == diverges
