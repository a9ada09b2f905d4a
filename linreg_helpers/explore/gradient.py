"""Explorer of the gradient, drawn as a tangent line and as a vector."""

import numpy as np
from numpy.typing import ArrayLike

from .. import model
from .._internal.quadratic_cost import QuadraticCost
from .._internal.rank import compress_rows
from ..plot.cost_surface import draw_contours
from ..plot.primitives import validate_plot_data
from ..plot.style import MODEL, RESIDUAL, styled
from .components import (
    add_theta_marker,
    build_parameter_grid,
    create_parameter_sliders,
    format_number,
)
from .engine import Explorer, new_figure

# A unit arrow in the complex plane, so that one multiplication rotates and scales it.
UNIT_ARROW = np.array([0, 1, 0.8 + 0.1j, 1, 0.8 - 0.1j])


@styled
def gradient(X: ArrayLike, y: ArrayLike) -> Explorer:
    """Show ∂J/∂θ₁ as a tangent and ∇J as an arrow, at any θ. `X` has shape (m, 2)."""
    X, y = compress_rows(*validate_plot_data(X, y, feature_count=1))
    quadratic_cost = QuadraticCost.from_data(X, y)
    figure, (section_ax, contour_ax) = new_figure(2)
    limits = draw_contours(contour_ax, quadratic_cost)
    contour_ax.set_title("The arrow is ∇J")

    # The left panel is the cross-section of the cost at the current intercept.
    slope_limits = limits[1]
    corner_thetas = np.stack(np.meshgrid(*limits), axis=-1)
    max_cost = quadratic_cost.compute_costs(corner_thetas).max()
    section_ax.set(xlim=slope_limits, ylim=(0, 1.05 * max_cost), xlabel="slope θ₁", ylabel="cost J")
    section_ax.set_title("The tangent shows ∂J/∂θ₁")
    slopes = np.linspace(slope_limits[0], slope_limits[1], 60)
    (section_curve,) = section_ax.plot(slopes, slopes, color=RESIDUAL)
    (tangent,) = section_ax.plot([], [], color=MODEL)
    section_marker = add_theta_marker(section_ax)
    (section_line,) = contour_ax.plot([0, 0], slope_limits, color=RESIDUAL, lw=1.2, ls="--")
    (arrow,) = contour_ax.plot([], [], color=MODEL)
    contour_marker = add_theta_marker(contour_ax)
    tangent_offsets = np.ptp(slope_limits) / 6 * np.array([-1, 1])

    def update(intercept: float, slope: float) -> str:
        theta = np.array([intercept, slope])
        J = model.cost(X, y, theta)
        grad = model.gradient(X, y, theta)
        section_thetas = np.column_stack(np.broadcast_arrays(intercept, slopes))
        section_curve.set_ydata(quadratic_cost.compute_costs(section_thetas))
        tangent.set_data(slope + tangent_offsets, J + grad[1] * tangent_offsets)
        section_marker.set_data([slope], [J])
        contour_marker.set_data([intercept], [slope])
        section_line.set_xdata([intercept, intercept])
        arrow_vector = complex(*grad) * 0.3 * quadratic_cost.stability_limit
        arrow_vertices = complex(*theta) + arrow_vector * UNIT_ARROW
        arrow.set_data(arrow_vertices.real, arrow_vertices.imag)
        directions = ["decrease" if derivative > 0 else "increase" for derivative in grad]
        return (
            f"At θ = ({format_number(intercept)}, {format_number(slope)}), "
            f"∇J = ({format_number(grad[0])}, {format_number(grad[1])}). "
            f"To lower the cost, {directions[0]} θ₀ and {directions[1]} θ₁."
        )

    initial_theta = quadratic_cost.optimal_theta + np.ptp(limits, axis=1) * [-0.2, 0.22]
    # The reduced range keeps the arrow inside the axes.
    sliders = create_parameter_sliders(limits, list(initial_theta), range_fraction=0.6)
    grid = build_parameter_grid(sliders, quadratic_cost.optimal_theta)
    moving_artists = [section_curve, tangent, section_marker, section_line, arrow, contour_marker]
    return Explorer(figure, moving_artists, update, sliders, grid=grid)
