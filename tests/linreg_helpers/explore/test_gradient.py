"""The values that `explore.gradient` draws and reports, against an independent calculation."""

import numpy as np
import pytest
from pytest import approx

import linreg_helpers as lh
from linreg_helpers.plot import MODEL, RESIDUAL
from tests.support.explorer_assertions import assert_status_numbers, find_keywords, set_controls
from tests.support.figure_assertions import (
    approx_points,
    assert_cost_contours,
    compute_cost,
    get_points,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def estimate_gradient(X, y, theta):
    """Return the central-difference gradient of the cost."""
    offsets = 1e-4 * np.eye(2)
    return (compute_cost(X, y, theta + offsets) - compute_cost(X, y, theta - offsets)) / 2e-4


def test_gradient_draws_tangent_and_arrow_and_reports_descent_direction(cars):
    X, y = cars.X_weight, cars.y
    explorer = lh.explore.gradient(X, y)
    section_ax, contour_ax = explorer.figure.axes
    assert_cost_contours(contour_ax, X, y)
    assert contour_ax.get_aspect() == 1  # otherwise the arrow is not normal to the contours
    arrow_scales = []
    for theta, expected_advice in [
        ((12.5, 3.5), ["increase", "θ₀", "decrease", "θ₁"]),
        ((31.5, -15.5), ["decrease", "θ₀", "increase", "θ₁"]),
    ]:
        set_controls(explorer, intercept=theta[0], slope=theta[1])
        gradient = estimate_gradient(X, y, theta)
        cost = compute_cost(X, y, theta)

        slopes, section_costs = get_points(section_ax, RESIDUAL).T
        assert section_costs == approx(compute_cost(X, y, [(theta[0], slope) for slope in slopes]))
        slopes, tangent_costs = get_points(section_ax, MODEL, marker="None").T
        assert np.ptp(slopes) > 1
        assert tangent_costs == approx(cost + gradient[1] * (slopes - theta[1]))
        assert get_points(section_ax, MODEL, marker="o") == approx_points(theta[1], cost)

        assert get_points(contour_ax, MODEL, marker="o") == approx_points(*theta)
        assert get_points(contour_ax, RESIDUAL)[:, 0] == approx(theta[0])
        tail, tip, *arrowhead = get_points(contour_ax, MODEL, marker="None")
        assert tail == approx(theta)
        assert np.max((arrowhead - tip) @ gradient) <= 0  # no vertex extends beyond the tip
        arrow_scales.extend((tip - tail) / gradient)

        assert_status_numbers(explorer, *theta, *gradient)
        assert find_keywords(explorer, "increase", "decrease", "θ₀", "θ₁") == expected_advice
    assert arrow_scales[0] > 0
    assert arrow_scales == approx([arrow_scales[0]] * 4)
