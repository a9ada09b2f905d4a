"""Explorer of the correspondence between a line and a point on the cost's contour plot."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .._internal.quadratic_cost import QuadraticCost
from ..plot.cost_surface import draw_contours
from ..plot.primitives import validate_plot_data
from ..plot.style import styled
from .components import (
    add_theta_marker,
    build_parameter_grid,
    create_parameter_sliders,
    draw_data_panel,
    format_number,
)
from .engine import Explorer, new_figure


@styled
def cost(X: ArrayLike, y: ArrayLike, *, labels: Sequence[object] = ("x", "y")) -> Explorer:
    """Show a θ both as a line and as a point on the cost's contours. `X` has shape (m, 2)."""
    X, y = validate_plot_data(X, y, feature_count=1)
    quadratic_cost = QuadraticCost.from_data(X, y)
    min_cost = quadratic_cost.min_cost
    figure, (data_ax, contour_ax) = new_figure(2)
    model_line, X_limits = draw_data_panel(data_ax, X, y, labels, "A line through the data…")
    limits = draw_contours(contour_ax, quadratic_cost, equal_aspect=False, label_levels=True)
    contour_ax.set_title("…is a point on the map of J")
    theta_marker = add_theta_marker(contour_ax)

    def update(intercept: float, slope: float) -> str:
        theta = np.array([intercept, slope])
        model_line.set_ydata(X_limits @ theta)
        theta_marker.set_data([intercept], [slope])
        J = float(quadratic_cost.compute_costs(theta))
        return (
            f"At θ = ({format_number(intercept)}, {format_number(slope)}) "
            f"the cost is J = {format_number(J, 5)}. That is {format_number(J - min_cost, 2)} "
            f"above the star's {format_number(min_cost, 5)}."
        )

    sliders = create_parameter_sliders(limits, initial_theta=[y.mean() + y.std(), 0])
    grid = build_parameter_grid(sliders, quadratic_cost.optimal_theta)
    return Explorer(figure, [model_line, theta_marker], update, sliders, grid=grid)
