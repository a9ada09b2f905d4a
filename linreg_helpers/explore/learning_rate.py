"""Explorer of how the learning rate makes descent converge, oscillate or diverge."""

import functools
import math
from collections.abc import Sequence

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from .._internal.quadratic_cost import QuadraticCost
from .._internal.types import Formula, Matrix
from .._internal.validation import as_data, validate_integer
from ..descent import gradient_descent
from ..plot.cost_surface import (
    add_path_line,
    count_drawable_iterates,
)
from ..plot.style import (
    DIVERGED,
    MODEL,
    OPTIMUM,
    styled,
    validate_labels,
)
from .components import (
    MIN_DRAWN_EXCESS_RATIO,
    create_alpha_slider,
    draw_data_panel,
    draw_excess_cost_panel,
    draw_path_panel,
    format_number,
    format_step_count,
)
from .controls import control, get_control_values, round_to_digits
from .engine import Explorer, new_figure


@styled
def learning_rate(
    X: ArrayLike,
    y: ArrayLike,
    alpha: float | None = None,
    iterations: int = 100,
    *,
    gradient: Formula | None = None,
    labels: Sequence[object] = ("x", "y"),
) -> Explorer:
    """Show the path and the cost of descent from θ = 0 at any α, and with one feature its line.

    Parameters
    ----------
    X : (m, n + 1) design matrix, with any number of features in any units. A single column has
        one parameter, so the path is drawn on the parabola J(θ). With two features or more, the
        cost is drawn as J − J* relative to its initial value, on a log axis.
    y : (m,) target
    alpha : the initial value of the α slider; by default, one that converges slowly
    iterations : the maximum of the steps slider
    gradient : a function of (X, y, theta) that replaces the true gradient
    labels : the names of the feature and the target
    """
    X, y = as_data(X, y)
    parameter_count = X.shape[1]
    labels = validate_labels(labels, 2, max(2, parameter_count))
    validate_integer(iterations, "iterations", 1)
    quadratic_cost = QuadraticCost.from_data(X, y)
    min_cost, stability_limit = quadratic_cost.min_cost, quadratic_cost.stability_limit
    initial_cost = float(quadratic_cost.compute_costs(np.zeros(parameter_count)))
    alpha_slider = create_alpha_slider(stability_limit, alpha, width=880)

    has_data_panel = parameter_count == 2 and bool(np.all(X[:, 0] == 1))
    # With several features, J on a linear axis looks constant long before θ converges.
    shows_excess_cost = parameter_count > 2
    figure, axes = new_figure(3 if has_data_panel else 2, height=3.5)
    path_ax, cost_ax = axes[-2:]
    project_thetas = draw_path_panel(path_ax, quadratic_cost)
    if shows_excess_cost:
        draw_excess_cost_panel(cost_ax, iterations)
    else:
        # The parabola's y axis is also the cost, so the two panels share their limits.
        y_limits = path_ax.get_ylim() if parameter_count == 1 else (0, 1.6 * initial_cost or 1)
        cost_ax.set(xlim=(0, iterations), ylim=y_limits)
        cost_ax.set(xlabel="step", ylabel="cost J", title="The cost")
        cost_ax.axhline(min_cost, color=OPTIMUM, ls="--", lw=1.3)
        cost_ax.locator_params(axis="x", integer=True)
    path_line = add_path_line(path_ax)
    path_line.set_markersize(7 if parameter_count == 1 else 4)
    (cost_curve,) = cost_ax.plot([], [])
    moving_artists = [path_line, cost_curve]
    if has_data_panel:
        model_line, X_limits = draw_data_panel(axes[0], X, y, labels, "The last line")
        moving_artists.append(model_line)

    # A custom gradient gets the original rows, since it may rely on m or on the column of ones.
    @functools.lru_cache(1)
    def compute_custom_path(alpha: float, gradient: Formula) -> Matrix:
        return gradient_descent(X, y, alpha, iterations, gradient=gradient).thetas

    def update(alpha: float, steps: int, show_limit: bool) -> str:
        if gradient:
            thetas = compute_custom_path(alpha, gradient)[: steps + 1]
        else:
            thetas = quadratic_cost.compute_path(alpha, steps)
        costs = quadratic_cost.compute_costs(thetas)
        drawn_count = count_drawable_iterates(costs)
        thetas, costs = thetas[:drawn_count], costs[:drawn_count]

        path_line.set_data(*project_thetas(thetas).T)
        if shows_excess_cost:
            excess_ratios = (costs - min_cost) / (initial_cost - min_cost or 1)
            cost_curve.set_data(np.arange(drawn_count), excess_ratios.clip(MIN_DRAWN_EXCESS_RATIO))
        else:
            cost_curve.set_data(np.arange(drawn_count), costs)
        if has_data_panel:
            model_line.set_ydata(X_limits @ thetas[-1])
        diagnosis = _diagnose_gradient(quadratic_cost, alpha, thetas) if gradient else ""
        color = DIVERGED if diagnosis or quadratic_cost.is_divergent(alpha) else MODEL
        for artist in moving_artists:
            artist.set_color(color)

        sentences = [f"α = {format_number(alpha, 4)}."]
        sentences.append(diagnosis or _describe_convergence(quadratic_cost, alpha, steps))
        if diagnosis or not quadratic_cost.is_divergent(alpha):
            sentences.append(
                f"At step {drawn_count - 1}, J = {format_number(costs[-1], 4)}; "
                f"the lowest is {format_number(min_cost, 4)}."
            )
        if parameter_count == 1 and not diagnosis:
            factor = round(1 - alpha * quadratic_cost.eigenvalues[0], 12) + 0.0  # never −0.0
            sentences.append(
                f"A hop multiplies the distance by 1 − αλ = {format_number(factor, 4)}."
            )
        if show_limit:
            sentences.append(f"The limit is {format_number(stability_limit, 4)}.")
        return " ".join(sentences)

    controls = {
        "alpha": alpha_slider,
        "steps": control(widgets.IntSlider, "steps", min=1, max=iterations, value=iterations),
        "show_limit": control(widgets.Checkbox, "show the limit", 200, indent=False),
    }
    step_counts = {1, 2, 3, 5, 10, 20, 50, math.ceil(iterations / 2), iterations}
    grid: dict[str, Sequence[float]] = {
        "alpha": _build_alpha_grid(alpha_slider, stability_limit),
        "steps": sorted(count for count in step_counts if count <= iterations),
    }
    return Explorer(figure, moving_artists, update, controls, grid=grid)


def _build_alpha_grid(slider: widgets.FloatLogSlider, stability_limit: float) -> list[float]:
    """Return the αs for `to_html`, with a resolution of three digits around `stability_limit`."""
    third_digit = 10.0 ** (math.floor(math.log10(0.99 * stability_limit)) - 2)
    alphas = {round_to_digits(stability_limit + offset * third_digit, 3) for offset in range(-6, 7)}
    for fraction in np.arange(0.5, 1.3, 0.025):
        alphas.add(round_to_digits(fraction * stability_limit, 2))
    alphas.update(get_control_values(slider, 50))
    for exponent in range(round(slider.min), round(slider.max)):
        alphas.update(float(f"{mantissa}e{exponent}") for mantissa in range(1, 10))
    return sorted(alphas)


def _describe_convergence(quadratic_cost: QuadraticCost, alpha: float, steps: int) -> str:
    """Return a sentence on whether descent at `alpha` diverges, oscillates, or exceeds `steps`."""
    if quadratic_cost.is_divergent(alpha):
        growth_factor = format_number(alpha * quadratic_cost.eigenvalues[0] - 1, 4)
        return f"Diverging: each step overshoots, and lands {growth_factor} times as far away."
    required_steps = quadratic_cost.count_steps(alpha)
    if alpha > quadratic_cost.stability_limit / 2:
        verdict = "Zigzagging, but converging"
    else:
        verdict = "Converging" if required_steps <= steps else "Converging slowly"
    return f"{verdict}: it needs {format_step_count(required_steps)}."


def _diagnose_gradient(quadratic_cost: QuadraticCost, alpha: float, thetas: Matrix) -> str:
    """Describe how the steps between `thetas` differ from −α∇J, or return "" if they match."""
    if len(thetas) == 1:
        return "This gradient gives no usable step: it is NaN or huge."
    actual_steps = np.diff(thetas, axis=0)
    # −α∇J = αH(θ* − θ), with H applied through its eigendecomposition.
    eigenvalues, eigenvectors = quadratic_cost.eigenvalues, quadratic_cost.eigenvectors
    scaled_offsets = alpha * (quadratic_cost.optimal_theta - thetas[:-1])
    expected_steps = (scaled_offsets @ eigenvectors.T * eigenvalues) @ eigenvectors
    tolerance = 1e-6 * np.abs(expected_steps).max()
    is_incorrect = (np.abs(actual_steps - expected_steps) > tolerance).any(axis=1)
    if not is_incorrect.any():
        return ""

    # Fit actual_steps = factor × expected_steps by least squares.
    factor = float(np.sum(actual_steps * expected_steps) / (np.sum(expected_steps**2) or 1))
    max_deviation = np.abs(actual_steps - factor * expected_steps).max()
    if not factor or max_deviation > abs(factor) * tolerance:
        return f"This gradient leaves the true path at step {is_incorrect.argmax() + 1}."
    effect = f"acts like α = {format_number(factor * alpha)}" if factor > 0 else "steps uphill"
    return f"This gradient is {format_number(factor)} times the true one, so it {effect}."
