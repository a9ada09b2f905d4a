"""Number formats, sliders and panels that several explorers share."""

import math
from collections.abc import Callable, Mapping, Sequence

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .._internal.quadratic_cost import EXCESS_COST_TOLERANCE, QuadraticCost
from .._internal.types import Matrix, Vector
from .._internal.validation import validate_positive
from ..plot.cost_surface import draw_contours
from ..plot.primitives import draw_scatter
from ..plot.style import MODEL, OPTIMUM, RESIDUAL, set_log_scale
from .controls import control, create_log_slider, get_control_values

MIN_DRAWN_EXCESS_RATIO = EXCESS_COST_TOLERANCE**2  # positive, and below the log axis's range


def format_number(value: float, digits: int = 3) -> str:
    """Format `value` with at least `digits` significant digits: 0.0123, 20.7, −1,045."""
    is_shown_as_integer = 10 ** (digits - 1) <= abs(value) < 1e9
    text = f"{value:,.0f}" if is_shown_as_integer else f"{value:.{digits}g}"
    return "−" + text[1:] if text.startswith("-") else text


def format_signed_term(coefficient: float) -> str:
    """Format a coefficient as a term of a sum: "+ 1.25" or "− 6.25"."""
    return f"{'−' if coefficient < 0 else '+'} {format_number(abs(coefficient))}"


def format_step_count(step_count: float) -> str:
    """Format a count with its noun: "1 step", "3,137 steps"."""
    return f"{format_number(step_count)} {'step' if step_count == 1 else 'steps'}"


def create_parameter_sliders(
    limits: Matrix, initial_theta: Sequence[float], range_fraction: float = 0.95
) -> dict[str, widgets.FloatSlider]:
    """Create "intercept" and "slope" sliders over the central `range_fraction` of `limits`.

    Each step size is the largest power of ten that gives at least 150 steps.
    """
    margins = np.ptp(limits, axis=1)[:, None] * (1 - range_fraction) / 2
    slider_limits = limits + margins * np.array([1, -1])
    descriptions = {"intercept": "intercept θ₀", "slope": "slope θ₁"}
    sliders = {}
    for name, (low, high), value in zip(descriptions, slider_limits, initial_theta, strict=True):
        step_exponent = math.floor(math.log10((high - low) / 150))
        step = 10.0**step_exponent
        sliders[name] = control(
            widgets.FloatSlider,
            descriptions[name],
            min=math.ceil(low / step) * step,
            max=math.floor(high / step) * step,
            step=step,
            value=round(value, -step_exponent),
            readout_format=f".{max(0, -step_exponent)}f",
        )
    return sliders


def build_parameter_grid(
    sliders: Mapping[str, widgets.FloatSlider], optimal_theta: Vector, value_count: int = 64
) -> dict[str, list[float]]:
    """Return each slider's values for `to_html`: the optimum and up to `value_count` others."""
    grid = {}
    for (name, slider), optimal_value in zip(sliders.items(), optimal_theta.tolist(), strict=True):
        decimal_count = -round(math.log10(slider.step))
        round_values = get_control_values(slider, value_count)
        grid[name] = sorted({*round_values, round(optimal_value, decimal_count)})
    return grid


def create_alpha_slider(
    stability_limit: float, initial_alpha: float | None, width: int
) -> widgets.FloatLogSlider:
    """Create a log slider for α that covers 1/300 to 2 times `stability_limit`.

    `initial_alpha` defaults to a power of ten at which descent converges slowly.
    """
    if initial_alpha is None:
        initial_alpha = 10.0 ** math.floor(math.log10(stability_limit / 30))
    validate_positive(initial_alpha, "alpha")
    # The endpoints are powers of ten, so that they do not reveal the stability limit.
    min_exponent = math.floor(math.log10(min(initial_alpha, stability_limit / 300)))
    max_exponent = math.ceil(math.log10(max(initial_alpha, 2 * stability_limit)))
    return create_log_slider("learning rate α", width, min_exponent, max_exponent, initial_alpha)


def draw_data_panel(
    ax: Axes, X: Matrix, y: Vector, labels: Sequence[object], title: str
) -> tuple[Line2D, Matrix]:
    """Draw one feature's data and a model line. Return the line, and `X_limits`.

    To show a θ, call `model_line.set_ydata(X_limits @ theta)`.
    """
    X_limits = draw_scatter(ax, X, y, labels)
    y_min, y_max = ax.get_ylim()
    if 0 < y_min < y_max / 2:  # descent starts from h = 0, so include that line if it is near
        ax.set_ylim(bottom=-0.04 * y_max)
    ax.set_title(title)
    (model_line,) = ax.plot(X_limits[:, 1], np.zeros(2), color=MODEL, lw=2.8)
    return model_line, X_limits


def add_theta_marker(ax: Axes) -> Line2D:
    """Add an empty line, styled as the marker of the current θ."""
    (marker,) = ax.plot([], [], "o", color=MODEL, ms=10, mec="white", zorder=5)
    return marker


def draw_path_panel(
    ax: Axes, quadratic_cost: QuadraticCost, overshoot: float = 0.14
) -> Callable[[Matrix], Matrix]:
    """Draw the cost behind a descent path. Return a function from θs to (k, 2) plot coordinates.

    One parameter gives a parabola, and two give contours. With more, the contours are in the plane
    of the Hessian's first and last eigenvectors, and the y axis extends past the optimum by
    `overshoot` times its distance from θ = 0.
    """
    optimal_theta = quadratic_cost.optimal_theta
    if len(optimal_theta) == 1:
        _draw_parabola(ax, quadratic_cost)
        return lambda thetas: np.column_stack([thetas, quadratic_cost.compute_costs(thetas)])
    if len(optimal_theta) == 2:
        draw_contours(ax, quadratic_cost)
        ax.set_title("The path of θ")
        return lambda thetas: thetas

    basis = quadratic_cost.eigenvectors[[0, -1]].T
    basis = basis * np.where(optimal_theta @ basis < 0, -1, 1)  # descent then moves right and up
    projected_optimum = optimal_theta @ basis
    # Each axis is scaled to its own distance. With equal aspect, oscillating steps would overlap.
    min_distance = 1e-6 * projected_optimum.max() or 1
    distances = np.maximum(projected_optimum, min_distance)[:, None]
    limits = projected_optimum[:, None] + distances * np.array([[-1.5, 1.5], [-1.06, overshoot]])
    eigenvalues = quadratic_cost.eigenvalues[[0, -1]]
    projected_cost = QuadraticCost(eigenvalues, np.eye(2), projected_optimum, min_cost=0.0)
    draw_contours(ax, projected_cost, equal_aspect=False, limits=limits)
    ax.set(xlabel="most curved direction", ylabel="least curved direction")
    ax.set_title("The path's shadow")
    return lambda thetas: thetas @ basis


def draw_excess_cost_panel(ax: Axes, iterations: int) -> None:
    """Set up log axes for (J − J*) / (J₀ − J*) by step, with a dotted line at the tolerance."""
    ax.set(xlim=(0, iterations), ylim=(EXCESS_COST_TOLERANCE / 100, 30), title="The excess cost")
    ax.set(xlabel="step", ylabel="share left (log scale)")
    set_log_scale(ax, "y")
    ax.set_yticks([EXCESS_COST_TOLERANCE, 1e-4, 1e-2, 1], ["10⁻⁶", "10⁻⁴", "10⁻²", "1"])
    ax.locator_params(axis="x", integer=True, nbins=4)
    ax.axhline(EXCESS_COST_TOLERANCE, color=OPTIMUM, ls=":", lw=1.5)


def _draw_parabola(ax: Axes, quadratic_cost: QuadraticCost) -> None:
    """Plot a one-parameter cost, over a range that fits a few diverging steps from θ = 0."""
    optimal_theta, min_cost = quadratic_cost.optimal_theta, quadratic_cost.min_cost
    cost_doubling_distance = math.sqrt(2 * min_cost / quadratic_cost.eigenvalues[0])
    half_width = max(1.8 * abs(optimal_theta[0]), cost_doubling_distance) or 1
    thetas = optimal_theta + np.linspace(-half_width, half_width, 101)
    costs = quadratic_cost.compute_costs(thetas[:, None])
    ax.plot(thetas, costs, color=RESIDUAL, lw=1.6)
    ax.plot(optimal_theta, min_cost, "*", color=OPTIMUM, ms=16, mec="white", zorder=4.5)
    ax.set(xlim=thetas[[0, -1]], ylim=(-0.06 * costs.max(), costs.max()))
    ax.set(xlabel="parameter θ", ylabel="cost J", title="The hops of θ")
