"""Explorer of gradient descent, one step at a time."""

from collections.abc import Sequence

import ipywidgets as widgets
from numpy.typing import ArrayLike

from .._internal.quadratic_cost import QuadraticCost
from .._internal.validation import validate_integer, validate_positive
from ..plot.cost_surface import add_path_line, count_drawable_iterates, draw_contours
from ..plot.primitives import validate_plot_data
from ..plot.style import styled
from .components import add_theta_marker, draw_data_panel, format_number
from .controls import control
from .engine import Explorer, new_figure


@styled
def steps(
    X: ArrayLike,
    y: ArrayLike,
    alpha: float = 0.1,
    iterations: int = 40,
    *,
    labels: Sequence[object] = ("x", "y"),
) -> Explorer:
    """Animate descent from θ = 0 as a line and as a path on the contours. `X` has shape (m, 2)."""
    validate_positive(alpha, "alpha")
    validate_integer(iterations, "iterations", 1)
    X, y = validate_plot_data(X, y, feature_count=1)
    quadratic_cost = QuadraticCost.from_data(X, y)
    thetas = quadratic_cost.compute_path(alpha, iterations)
    costs = quadratic_cost.compute_costs(thetas)
    last_step = count_drawable_iterates(costs) - 1
    diverges = alpha > quadratic_cost.stability_limit

    figure, (data_ax, contour_ax) = new_figure(2)
    model_line, X_limits = draw_data_panel(data_ax, X, y, labels, "Each step moves the line…")
    draw_contours(contour_ax, quadratic_cost)
    contour_ax.set_title("…by moving θ against ∇J")
    path_line = add_path_line(contour_ax)
    theta_marker = add_theta_marker(contour_ax)

    def update(step: int) -> str:
        intercept, slope = thetas[step]
        model_line.set_ydata(X_limits @ thetas[step])
        path_line.set_data(*thetas[: step + 1].T)
        theta_marker.set_data([intercept], [slope])
        return (
            f"Step {step}: θ = ({format_number(intercept, 4)}, {format_number(slope, 4)}) and "
            f"J = {format_number(costs[step], 4)}. "
            f"The lowest possible cost is {format_number(quadratic_cost.min_cost, 4)}."
            + (" This run diverges, and is cut off." if diverges else "")
        )

    slider = control(widgets.IntSlider, "step", 520, min=0, max=last_step, value=min(1, last_step))
    moving_artists = [model_line, path_line, theta_marker]
    return Explorer(figure, moving_artists, update, {"step": slider}, play="step")
