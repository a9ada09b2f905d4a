"""The values that `explore.scaling` draws and reports, against an independent calculation."""

import numpy as np
import pytest
from pytest import approx

import linreg_helpers as lh
from linreg_helpers.plot import MODEL
from tests.support.explorer_assertions import assert_status_numbers, find_keywords, set_controls
from tests.support.figure_assertions import (
    assert_cost_contours,
    compute_cost,
    compute_min_cost,
    compute_stability_limit,
    get_points,
    run_descent,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def test_scaling_compares_raw_centered_and_standardized_feature(cars):
    x, y = cars.train["weight"].to_numpy() / 500, cars.y
    features = {"raw": x, "centered": x - x.mean(), "standardized": (x - x.mean()) / x.std()}
    designs = {name: np.column_stack([np.ones(len(y)), x]) for name, x in features.items()}
    explorer = lh.explore.scaling(designs["raw"], y)
    axes = {ax.get_title("left").lower(): ax for ax in explorer.figure.axes}
    for name, X in designs.items():
        assert_cost_contours(axes[name], X, y)
    for steps, limit_fraction in (3, 0.25), (40, 0.9):
        set_controls(explorer, steps=steps, percent=round(100 * limit_fraction))
        costs_and_alphas = []
        for name, X in designs.items():
            alpha = limit_fraction * compute_stability_limit(X)
            thetas = run_descent(X, y, alpha, steps)
            assert get_points(axes[name], MODEL) == approx(thetas)
            costs_and_alphas += [compute_cost(X, y, thetas[-1]), alpha]
        min_cost = compute_min_cost(designs["raw"], y)
        assert_status_numbers(explorer, steps, *costs_and_alphas, min_cost)
        assert find_keywords(explorer, *designs) == list(designs)
