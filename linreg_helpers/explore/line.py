"""Explorer of a line's intercept and slope, and the resulting residuals."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .._internal.quadratic_cost import QuadraticCost
from ..plot.cost_surface import compute_axis_limits
from ..plot.primitives import join_segments, sample_rows, validate_plot_data
from ..plot.style import RESIDUAL, styled
from .components import (
    build_parameter_grid,
    create_parameter_sliders,
    draw_data_panel,
    format_number,
    format_signed_term,
)
from .engine import Explorer, new_figure


@styled
def line(X: ArrayLike, y: ArrayLike, *, labels: Sequence[object] = ("x", "y")) -> Explorer:
    """Show a line's residuals and RMSE as its intercept and slope change. `X` has shape (m, 2)."""
    X, y = validate_plot_data(X, y, feature_count=1)
    quadratic_cost = QuadraticCost.from_data(X, y)
    figure, ax = new_figure(1)
    model_line, X_limits = draw_data_panel(ax, X, y, labels, "Two numbers choose a line")
    (residual_segments,) = ax.plot([], [], color=RESIDUAL, lw=1)
    X_sample, y_sample = sample_rows(X, y, sample_size=30)
    x_sample = X_sample[:, 1]

    def update(intercept: float, slope: float) -> str:
        theta = np.array([intercept, slope])
        model_line.set_ydata(X_limits @ theta)
        segments = join_segments([x_sample, y_sample], [x_sample, X_sample @ theta])
        residual_segments.set_data(*segments)
        rmse = float(quadratic_cost.compute_costs(theta)) ** 0.5
        return (
            f"h = {format_number(intercept)} {format_signed_term(slope)} x. "
            f"A typical prediction misses by {format_number(rmse)}. "
            f"The gray strokes show {len(y_sample)} of the misses."
        )

    limits = compute_axis_limits(quadratic_cost, equal_aspect=False)
    sliders = create_parameter_sliders(limits, initial_theta=[y.mean(), 0])
    grid = build_parameter_grid(sliders, quadratic_cost.optimal_theta, value_count=45)
    return Explorer(figure, [residual_segments, model_line], update, sliders, grid=grid)
