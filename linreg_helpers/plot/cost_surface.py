"""Contour and surface plots of the cost as a function of two parameters."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from .._internal.quadratic_cost import QuadraticCost
from .._internal.types import Matrix, Vector
from .._internal.validation import as_matrix
from .primitives import validate_plot_data
from .style import CONTOUR, DIVERGED, MODEL, OPTIMUM, STYLE, escape_mathtext, panels, styled

if TYPE_CHECKING:
    from mpl_toolkits.mplot3d import Axes3D

# Each contour's excess cost, as a fraction of the largest in view. Squares give even spacing.
CONTOUR_FRACTIONS = np.array([0.04, 0.12, 0.24, 0.4, 0.58, 0.78]) ** 2
MAX_DRAWN_COST_RATIO = 30  # relative to the initial cost


def compute_axis_limits(quadratic_cost: QuadraticCost, *, equal_aspect: bool = True) -> Matrix:
    """Return [[θ₀ min, θ₀ max], [θ₁ min, θ₁ max]], centered on the optimum and including θ = 0."""
    optimal_theta = quadratic_cost.optimal_theta
    distances = np.abs(optimal_theta)
    if not equal_aspect:
        # Along each parameter, show at least twice the distance at which the cost doubles.
        hessian_diagonal = quadratic_cost.eigenvalues @ quadratic_cost.eigenvectors**2
        doubling_distances = np.sqrt(2 * quadratic_cost.min_cost / (hessian_diagonal + 1e-300))
        distances = np.maximum(distances, 2 * doubling_distances)
    half_widths = 1.3 * distances
    max_half_width = half_widths.max() or 1.0
    min_half_width = max_half_width if equal_aspect else 1e-9 * max_half_width
    half_widths = np.maximum(half_widths, min_half_width)
    return np.column_stack([optimal_theta - half_widths, optimal_theta + half_widths])


def _compute_cost_grid(
    quadratic_cost: QuadraticCost, limits: Matrix, resolution: int
) -> tuple[Matrix, Matrix, Matrix]:
    """Return θ₀, θ₁ and the cost on a `resolution` × `resolution` grid that spans `limits`."""
    axis_values = np.linspace(limits[:, 0], limits[:, 1], resolution, axis=1)
    intercepts, slopes = np.meshgrid(*axis_values)
    costs = quadratic_cost.compute_costs(np.stack([intercepts, slopes], axis=-1))
    return intercepts, slopes, costs


def draw_contours(
    ax: Axes,
    quadratic_cost: QuadraticCost,
    *,
    equal_aspect: bool = True,
    label_levels: bool = False,
    limits: Matrix | None = None,
) -> Matrix:
    """Draw the contours of a two-parameter cost and mark its optimum. Return the axis limits."""
    if limits is None:
        limits = compute_axis_limits(quadratic_cost, equal_aspect=equal_aspect)
    intercepts, slopes, costs = _compute_cost_grid(quadratic_cost, limits, 161)
    min_cost = quadratic_cost.min_cost
    levels = min_cost + (costs.max() - min_cost) * CONTOUR_FRACTIONS
    if label_levels:
        # Labels are round numbers, and the innermost contour is too short for one.
        levels = np.array([float(f"{level:.2g}") for level in levels[1:]])
    contours = ax.contour(
        intercepts, slopes, costs, np.unique(levels), colors=CONTOUR, linewidths=1.2
    )
    if label_levels:
        ax.clabel(contours, fmt="%g", fontsize=STYLE["xtick.labelsize"], colors="#555555")
    ax.plot(*quadratic_cost.optimal_theta, "*", color=OPTIMUM, ms=16, mec="white", zorder=4.5)
    ax.set(xlim=limits[0], ylim=limits[1], xlabel="intercept θ₀", ylabel="slope θ₁")
    ax.set_aspect("equal" if equal_aspect else "auto")
    return limits


def add_path_line(ax: Axes) -> Line2D:
    """Add an empty line, styled for the iterates of gradient descent."""
    (path_line,) = ax.plot([], [], "o-", color=MODEL, ms=4, mew=0, lw=1.3, zorder=4)
    return path_line


def count_drawable_iterates(costs: Vector) -> int:
    """Return how many iterates to draw, since huge coordinates cause rendering artifacts.

    The count ends at the first cost above `MAX_DRAWN_COST_RATIO` × `costs[0]`, and includes that
    iterate if its cost is finite.
    """
    is_out_of_range = ~(costs <= MAX_DRAWN_COST_RATIO * costs[0])  # also true for NaN
    if not is_out_of_range.any():
        return len(costs)
    first_index = int(is_out_of_range.argmax())
    return first_index + 1 if np.isfinite(costs[first_index]) else first_index


@styled
def bowl(
    X: ArrayLike,
    y: ArrayLike,
    path: ArrayLike | None = None,
    *,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw the cost's contours over θ₀ and θ₁, with equal aspect. `X` has shape (m, 2).

    `path`, of shape (k, 2), adds the iterates of a run, in red if its cost increased.
    """
    quadratic_cost = QuadraticCost.from_data(*validate_plot_data(X, y, feature_count=1))
    ax = ax or panels()
    draw_contours(ax, quadratic_cost, label_levels=path is None)
    if path is not None:
        thetas = as_matrix(path, "path")
        costs = quadratic_cost.compute_costs(thetas)
        path_line = add_path_line(ax)
        path_line.set_data(*thetas[: count_drawable_iterates(costs)].T)
        path_line.set_color(MODEL if costs[-1] <= costs[0] else DIVERGED)
    ax.set_title(escape_mathtext(title))
    return ax


@styled
def surface(X: ArrayLike, y: ArrayLike, *, title: str = "", ax: "Axes3D | None" = None) -> "Axes3D":
    """Draw the cost as a wireframe over θ₀ and θ₁, above its contours. `X` has shape (m, 2)."""
    quadratic_cost = QuadraticCost.from_data(*validate_plot_data(X, y, feature_count=1))
    ax = ax or panels(subplot_kw={"projection": "3d", "computed_zorder": False}, figsize=(8, 4.8))
    limits = compute_axis_limits(quadratic_cost)
    intercepts, slopes, costs = _compute_cost_grid(quadratic_cost, limits, 41)
    ax.contour(intercepts, slopes, costs, 7, offset=0, colors=CONTOUR, linewidths=1)
    ax.plot_wireframe(intercepts, slopes, costs, rcount=14, ccount=14, color=MODEL, lw=0.8)
    optimum = (*quadratic_cost.optimal_theta, quadratic_cost.min_cost)
    ax.plot(*optimum, "*", color=OPTIMUM, ms=17, mec="white", zorder=9)
    ax.set(xlabel="intercept θ₀", ylabel="slope θ₁", zlabel="cost J")
    ax.set(zlim=(0, costs.max()), title=escape_mathtext(title))
    ax.xaxis.labelpad = ax.yaxis.labelpad = ax.zaxis.labelpad = 12
    ax.locator_params(nbins=4)
    ax.view_init(elev=24, azim=-62)
    ax.set_box_aspect((1.3, 1.3, 0.8), zoom=0.95)
    return ax
