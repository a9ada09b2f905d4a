"""The values that `plot.model_fit` draws, against an independent calculation."""

import numpy as np
import pytest
from pytest import approx

import linreg_helpers as lh
from linreg_helpers.plot import COMPARED, DATA, MODEL, RESIDUAL
from tests.support.figure_assertions import (
    approx_points,
    assert_data,
    assert_line,
    compute_best_theta,
    find_lines,
    get_axis_labels,
    get_legend_styles,
    get_points,
)


def test_fit_draws_labeled_line_for_each_theta(dataset):
    X, y = dataset
    thetas = {"guess": [20, 2], "best": compute_best_theta(X, y)}
    ax = lh.plot.fit(X, y, thetas, labels=["weight", "mpg"])
    assert_data(ax, X, y)
    for name, theta in thetas.items():
        assert_line(get_points(ax, label=name), X, theta)
    assert get_legend_styles(ax.get_legend()) == {
        "guess": (MODEL, "-"),
        "best": (COMPARED[1], "--"),
    }
    assert get_axis_labels(ax) == ("weight", "mpg")


@pytest.mark.parametrize("theta", [(24, -5), (18, 3)])
def test_squares_match_residuals_and_are_labeled_with_area(cars, theta):
    X, y = cars.X_weight[:4], cars.y[:4]
    ax = lh.plot.squares(X, y, theta)
    ax.figure.draw_without_rendering()
    assert_data(ax, X, y)
    assert_line(get_points(ax, MODEL), X, theta)
    row_artists = zip(X[:, 1], y, ax.patches, find_lines(ax, RESIDUAL), ax.texts, strict=True)
    for x, actual, square, segment, label in row_artists:
        predicted = theta[0] + theta[1] * x
        assert segment.get_xydata() == approx_points(x, [actual, predicted])
        assert square.get_corners()[[0, 3]] == approx_points(x, [actual, predicted])
        pixel_box = square.get_window_extent()
        assert abs(pixel_box.width) == approx(abs(pixel_box.height))
        assert float(label.get_text()) == approx((predicted - actual) ** 2, rel=5e-3)
        assert label.xy == approx(square.get_center())


def test_fitted_curves_draws_labeled_curve_for_each_prediction(dataset):
    X, y = dataset
    grid = np.linspace(-1, 2, 9)
    curves = {f"degree {n}": np.polyval(np.polyfit(X[:, 1], y, n), grid) for n in (1, 3)}
    ax = lh.plot.fitted_curves(X[:, 1], y, grid, curves, labels=["weight", "mpg"])
    assert_data(ax, X, y)
    for name, predictions in curves.items():
        assert get_points(ax, label=name) == approx_points(grid, predictions)
    assert get_legend_styles(ax.get_legend()) == {
        "degree 1": (MODEL, "-"),
        "degree 3": (COMPARED[1], "--"),
    }
    assert get_axis_labels(ax) == ("weight", "mpg")


def test_projection_residual_is_normal_to_plane():
    ax = lh.plot.projection()
    arrows = [text for text in ax.texts if not text.get_text()]

    def get_endpoints(color):
        matches = [arrow for arrow in arrows if arrow.arrowprops["color"] == color]
        return np.array([(arrow.xyann, arrow.xy) for arrow in matches])

    (target,), (fitted,), (residual,) = (
        get_endpoints("black"),
        get_endpoints(MODEL),
        get_endpoints(RESIDUAL),
    )
    columns, (plane,) = get_endpoints(DATA), ax.patches
    assert not np.any([target[0], fitted[0], *columns[:, 0]])
    assert residual == approx(np.array([target[1], fitted[1]]))  # Xθ − y runs from y to Xθ
    assert residual[0, 0] == residual[1, 0]
    is_in_plane = plane.get_path().contains_points([*columns[:, 1], fitted[1], target[1]])
    assert is_in_plane.tolist() == [True, True, True, False]
    ax.figure.draw_without_rendering()
    boxes = {text.get_text(): text.get_window_extent().get_points() for text in ax.texts}
    to_data_coordinates = ax.transData.inverted().transform
    centers = {name: to_data_coordinates(box).mean(axis=0) for name, box in boxes.items()}
    expected_positions = {
        "the ones": columns[0, 1],
        "the feature": columns[1, 1],
        "the best Xθ": fitted[1],
        "residuals Xθ − y": residual.mean(axis=0),
        "y, the true values": 0.7 * target[1],
    }
    for name, position in expected_positions.items():
        distances = {
            label: np.linalg.norm(centers[label] - position) for label in expected_positions
        }
        assert min(distances, key=distances.get) == name
