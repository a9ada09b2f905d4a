"""The values that `explore.line` draws and reports, against an independent calculation."""

import numpy as np
import pytest

import linreg_helpers as lh
from linreg_helpers.plot import MODEL, RESIDUAL
from tests.support.explorer_assertions import assert_status_numbers, set_controls
from tests.support.figure_assertions import (
    approx_points,
    assert_data,
    assert_line,
    compute_cost,
    get_axis_labels,
    get_points,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def test_line_draws_residuals_and_reports_rmse(cars):
    X, y = cars.X_weight, cars.y
    explorer = lh.explore.line(X, y, labels=["weight", "mpg"])
    (ax,) = explorer.figure.axes
    assert_data(ax, X, y)
    assert get_axis_labels(ax) == ("weight", "mpg")
    for intercept, slope in (24.5, -6.25), (15.5, 1.25):
        set_controls(explorer, intercept=intercept, slope=slope)
        assert_line(get_points(ax, MODEL), X, [intercept, slope])
        segments = get_points(ax, RESIDUAL).reshape(-1, 3, 2)
        starts, ends = segments[:, 0], segments[:, 1]
        assert set(map(tuple, starts)) <= set(zip(X[:, 1], y, strict=True))
        assert ends == approx_points(starts[:, 0], intercept + slope * starts[:, 0])
        rmse = np.sqrt(compute_cost(X, y, [intercept, slope]))
        assert_status_numbers(explorer, intercept, slope, rmse, len(segments))


def test_line_rejects_multiple_features(cars):
    with pytest.raises(ValueError, match=r"\(314, 4\).*design_matrix"):
        lh.explore.line(cars.X, cars.y)
