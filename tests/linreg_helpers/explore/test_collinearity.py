"""The values that `explore.collinearity` draws and reports, against an independent calculation."""

import numpy as np
import pytest
from pytest import approx

import linreg_helpers as lh
from linreg_helpers.plot import DATA, MODEL, RESIDUAL
from tests.support.explorer_assertions import assert_status_numbers, set_controls
from tests.support.figure_assertions import (
    approx_points,
    compute_best_theta,
    find_lines,
    get_axis_labels,
    get_points,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def test_collinearity_slopes_match_independent_fits(cars):
    X, y = cars.X_weight, cars.y
    explorer = lh.explore.collinearity(X, y)
    feature_ax, slope_ax = explorer.figure.axes
    x = (X[:, 1] - X[:, 1].mean()) / X[:, 1].std()
    for noise in 0.03, 0.8:
        set_controls(explorer, noise=noise)
        noisy_copies = x + noise * np.random.RandomState(0).normal(size=(30, len(y)))
        designs = [np.column_stack([X[:, 0], x, noisy_copy]) for noisy_copy in noisy_copies]
        thetas = np.array([compute_best_theta(design, y) for design in designs])
        feature_slopes, copy_slopes = thetas[:, 1:].T
        slope_sums = feature_slopes + copy_slopes
        assert get_points(feature_ax, DATA) == approx_points(x, noisy_copies[0])
        assert get_points(slope_ax, MODEL) == approx_points(feature_slopes, copy_slopes)
        (constant_sum_line,) = find_lines(slope_ax, RESIDUAL)
        assert sum(constant_sum_line.get_xy1()) == approx(slope_sums.mean())
        assert constant_sum_line.get_slope() == approx(-1)
        assert_status_numbers(
            explorer,
            np.corrcoef(x, noisy_copies[0])[0, 1],
            np.linalg.cond(designs[0].T @ designs[0]),
            *(feature_slopes.min(), feature_slopes.max()),
            *(slope_sums.min(), slope_sums.max()),
        )
    assert get_axis_labels(slope_ax) == ("slope θ₁ of the feature", "slope θ₂ of the copy")
