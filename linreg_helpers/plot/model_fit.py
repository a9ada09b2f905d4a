"""Plots of data together with a model's predictions."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from .._internal.validation import as_data, as_parameters
from .primitives import as_named_series, draw_points, draw_scatter, validate_plot_data
from .style import (
    DATA,
    MODEL,
    RESIDUAL,
    escape_mathtext,
    get_line_properties,
    label_axes,
    panels,
    styled,
)


@styled
def fit(
    X: ArrayLike,
    y: ArrayLike,
    thetas: Mapping[str, ArrayLike] | ArrayLike,
    *,
    labels: Sequence[object] = ("x", "y"),
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Plot the data and the line of each θ in `thetas`: one θ, or a dict or list of them.

    `X` has shape (m, 2), and each θ has shape (2,).
    """
    X, y = validate_plot_data(X, y, feature_count=1)
    thetas_by_name = as_named_series(thetas, "thetas")
    ax = ax or panels()
    X_limits = draw_scatter(ax, X, y, labels)
    for index, (name, theta) in enumerate(thetas_by_name.items()):
        predictions = X_limits @ as_parameters(theta, 2)
        ax.plot(X_limits[:, 1], predictions, **get_line_properties(name, index))
    if any(map(str, thetas_by_name)):
        ax.legend()
    ax.set_title(escape_mathtext(title))
    return ax


@styled
def squares(
    X: ArrayLike,
    y: ArrayLike,
    theta: ArrayLike,
    *,
    labels: Sequence[object] = ("x", "y"),
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Plot the line of `theta`, and a square on each residual, labeled with its area.

    `X` has shape (m, 2), with few enough rows that the squares do not overlap.
    """
    X, y = validate_plot_data(X, y, feature_count=1)
    theta = as_parameters(theta, 2)
    ax = ax or panels()
    X_limits = draw_scatter(ax, X, y, labels)
    X_limits[:, 1] += np.array([-0.15, 0.3]) * np.ptp(X_limits[:, 1])  # room for the squares
    line_y = X_limits @ theta
    ax.plot(X_limits[:, 1], line_y, color=MODEL)
    y_min, y_max = min(*line_y, *y), max(*line_y, *y)
    margin = 0.08 * (y_max - y_min or abs(y_max) or 1)
    ax.set(xlim=X_limits[:, 1], ylim=(y_min - margin, y_max + margin))

    # The axes have different units, so a square on screen is a rectangle in data coordinates.
    box_aspect = 0.5
    ax.set_box_aspect(box_aspect)
    width_per_height = box_aspect * np.ptp(ax.get_xlim()) / np.ptp(ax.get_ylim())
    for x, actual, residual in zip(X[:, 1], y, X @ theta - y, strict=True):
        width = -residual * width_per_height
        ax.add_patch(Rectangle((x, actual), width, residual, fc=RESIDUAL, alpha=0.3, lw=0))
        ax.plot([x, x], [actual, actual + residual], color=RESIDUAL, zorder=1)
        center = (x + width / 2, actual + residual / 2)
        ax.annotate(f"{residual**2:.3g}", center, ha="center", va="center")
    ax.set_title(escape_mathtext(title))
    return ax


@styled
def fitted_curves(
    x: ArrayLike,
    y: ArrayLike,
    grid: ArrayLike,
    predictions: Mapping[str, ArrayLike] | ArrayLike,
    *,
    labels: Sequence[object] = ("x", "y"),
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Plot the data `x` and `y`, and `predictions` at the feature values in `grid`.

    `predictions` is one array, or a dict or list of arrays, each as long as `grid`.
    """
    x_column, y = as_data(x, y, "xy")
    predictions_by_name = as_named_series(predictions, "predictions")
    ax = ax or panels()
    draw_points(ax, x_column, y)
    label_axes(ax, labels)
    margin = np.ptp(y) / 2
    ax.set(ylim=(y.min() - margin, y.max() + margin), title=escape_mathtext(title))
    for index, (name, predicted) in enumerate(predictions_by_name.items()):
        ax.plot(grid, predicted, **get_line_properties(name, index))
    if any(map(str, predictions_by_name)):
        ax.legend()
    return ax


@styled
def projection(*, ax: Axes | None = None) -> Axes:
    """Draw a diagram of least squares as the orthogonal projection of y onto X's column space."""
    ax = ax or panels()
    ax.fill([-1.2, 5.6, 8, 1.2], [-0.7, -0.7, 1.7, 1.7], color=DATA, alpha=0.15, lw=0)
    origin, prediction, target = (0, 0), (4.4, 0.6), (4.4, 3.5)
    for start, end, color in [
        (origin, (2.6, -0.35), DATA),  # the column of ones
        (origin, (1.4, 0.75), DATA),  # the feature column
        (origin, target, "black"),
        (origin, prediction, MODEL),
        (target, prediction, RESIDUAL),
    ]:
        properties = {"arrowstyle": "-|>", "color": color, "lw": 2.2, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", end, start, arrowprops=properties)
    ax.plot([4.4, 4.08, 4.08], [0.92, 0.88, 0.56], color=RESIDUAL, lw=1.2)  # right-angle mark
    for text, x, y in [
        ("y, the true values", 1.35, 3.0),
        ("residuals Xθ − y", 4.55, 2.3),
        ("the best Xθ", 4.55, 0.45),
        ("the ones", 2.7, -0.45),
        ("the feature", 1.5, 0.75),
        ("every possible Xθ", 4.8, 1.3),
    ]:
        ax.text(x, y, text)
    ax.set(xlim=(-1.3, 8.1), ylim=(-0.8, 3.7), aspect="equal")
    ax.set_title("The shortest miss meets the plane at a right angle")
    ax.set_axis_off()
    return ax
