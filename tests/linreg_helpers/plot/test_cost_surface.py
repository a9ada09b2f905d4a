"""The values that `plot.cost_surface` draws, against an independent calculation."""

import numpy as np
import pytest
from pytest import approx

import linreg_helpers as lh
from linreg_helpers.plot import DIVERGED, MODEL, OPTIMUM
from tests.support.figure_assertions import (
    assert_cost_contours,
    compute_best_theta,
    compute_cost,
    compute_min_cost,
    compute_stability_limit,
    find_lines,
    get_axis_labels,
    get_points,
    run_descent,
    truncate_at_divergence,
)


def test_contour_labels_match_costs(dataset):
    ax = lh.plot.bowl(*dataset)
    assert len(assert_cost_contours(ax, *dataset).labelTexts) >= 4
    assert ax.get_aspect() == 1


@pytest.mark.parametrize(("limit_fraction", "color"), [(0.2, MODEL), (1.2, DIVERGED)])
def test_path_is_colored_and_truncated_by_divergence(dataset, limit_fraction, color):
    X, y = dataset
    thetas = run_descent(X, y, limit_fraction * compute_stability_limit(X), 30)
    ax = lh.plot.bowl(X, y, thetas)
    assert_cost_contours(ax, X, y)
    expected = truncate_at_divergence(X, y, thetas) if limit_fraction > 1 else thetas
    assert get_points(ax, color) == approx(expected)


def test_surface_height_equals_cost(dataset):
    X, y = dataset
    ax = lh.plot.surface(X, y)
    contours, wireframe = ax.collections
    # Matplotlib has no public getter for the 3-D coordinates of a collection.
    mesh = np.concatenate(list(wireframe._segments3d))
    assert mesh[:, 2] == approx(compute_cost(X, y, mesh[:, :2]))
    for level, (vertices, _) in zip(contours.levels, contours._3dverts_codes, strict=True):
        assert compute_cost(X, y, vertices[:, :2]) == approx(level, rel=0.02)
        assert not vertices[:, 2].any()
    (optimum_marker,) = find_lines(ax, OPTIMUM, marker="*")
    assert np.ravel(optimum_marker.get_data_3d()) == approx(
        [*compute_best_theta(X, y), compute_min_cost(X, y)]
    )
    assert (*get_axis_labels(ax), ax.get_zlabel()) == ("intercept θ₀", "slope θ₁", "cost J")
