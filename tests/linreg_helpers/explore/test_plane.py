"""The values that `explore.plane` draws and reports, against an independent calculation."""

import numpy as np
import pytest
from pytest import approx

import linreg_helpers as lh
from linreg_helpers.plot import DATA, MODEL
from tests.support.explorer_assertions import (
    assert_status_numbers,
    find_keywords,
    set_controls,
)
from tests.support.figure_assertions import compute_best_theta, get_points
from tests.support.quoted_numbers import parse_decimal

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def test_plane_projects_data_and_fitted_plane_at_any_angle(cars):
    X, y = np.column_stack([cars.X_weight, cars.train["acceleration"]]), cars.y
    theta = compute_best_theta(X, y)
    explorer = lh.explore.plane(X, y, labels=["weight", "time", "mpg"])
    (ax,) = explorer.figure.axes
    is_above, rows = y > X @ theta, np.column_stack([X, y])

    def measure_view(turn, tilt):
        """Return the matrix that maps (1, x₁, x₂, y) to the axes, and the projected mesh."""
        set_controls(explorer, turn=turn, tilt=tilt)
        projection = compute_best_theta(rows[is_above], get_points(ax, DATA, alpha=1))
        assert get_points(ax, DATA, alpha=1) == approx(rows[is_above] @ projection)
        assert get_points(ax, DATA, alpha=0.45) == approx(rows[~is_above] @ projection)
        assert_status_numbers(explorer, *theta, turn, tilt)
        keywords = ["weight", "time", "dark", "above", "pale", "below"]
        assert find_keywords(explorer, *keywords) == keywords
        mesh = get_points(ax, MODEL)
        return projection, mesh[~np.isnan(mesh[:, 0])]

    # The front and side views together determine x₁, x₂ and h for each vertex of the mesh.
    front_projection, front_mesh = measure_view(0, 0)
    side_projection, side_mesh = measure_view(90, 0)
    x1_scale, y_scale = front_projection[1, 0], front_projection[3, 1]
    x2_scale = side_projection[2, 0]
    assert min(x1_scale, x2_scale, y_scale) > 0
    x1, h = ((front_mesh - front_projection[0]) / [x1_scale, y_scale]).T
    x2 = (side_mesh[:, 0] - side_projection[0, 0]) / x2_scale
    assert h == approx(theta[0] + theta[1] * x1 + theta[2] * x2)
    limits = np.array([(min(values), max(values)) for values in (X[:, 1], X[:, 2], [*y, *h])])
    assert [x1.min(), x1.max(), x2.min(), x2.max()] == approx(limits[:2].ravel())

    projection, mesh = measure_view(30, 20)
    assert mesh == approx(np.column_stack([np.ones(len(h)), x1, x2, h]) @ projection)
    turn, tilt = np.radians([30, 20])
    assert projection[1:, 0] == approx([x1_scale * np.cos(turn), x2_scale * np.sin(turn), 0])
    assert projection[3, 1] == approx(y_scale * np.cos(tilt))
    assert projection[2, 1] > 0  # viewed from above, more distant points are higher on screen

    axis_labels, tick_labels = ax.texts[:3], ax.texts[3:]
    assert [label.get_text() for label in axis_labels] == ["weight", "time", "mpg"]
    tick_values = [float(parse_decimal(label.get_text())) for label in tick_labels]
    assert tick_values == approx(limits.ravel(), rel=0.05)
    tick_positions = np.reshape([label.get_position() for label in tick_labels], (3, 2, 2))
    for axis_index, label in enumerate(axis_labels):
        distances = np.linalg.norm(tick_positions.mean(axis=1) - label.get_position(), axis=1)
        assert distances.argmin() == axis_index
    for (low, high), axis_vector in zip(tick_positions, projection[1:], strict=True):
        expected_direction = axis_vector / np.linalg.norm(axis_vector)
        assert (high - low) / np.linalg.norm(high - low) == approx(expected_direction)
