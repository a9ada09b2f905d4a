"""Explorer of mini-batch gradient descent and its noise floor."""

import math

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._internal.quadratic_cost import QuadraticCost
from .._internal.types import Matrix, Vector
from ..plot.cost_surface import (
    compute_axis_limits,
    count_drawable_iterates,
    draw_contours,
)
from ..plot.primitives import validate_plot_data
from ..plot.style import COMPARED, DIVERGED, MODEL, set_log_scale, styled
from .components import add_theta_marker, format_number
from .controls import control
from .engine import Explorer, new_figure

type BatchMoments = list[list[float]]  # for each step, the batch means of x, x², y and xy

STEP_COUNT = 400
BURN_IN_STEPS = 100  # excluded from the mean excess cost
BATCH_SIZES = [2**exponent for exponent in range(9)]


@styled
def batches(X: ArrayLike, y: ArrayLike) -> Explorer:
    """Show 400 steps of mini-batch descent from θ = 0, at any batch size and α.

    `X` has shape (m, 2). Batches are sampled with replacement, and are the same for every α.
    """
    X, y = validate_plot_data(X, y, feature_count=1)
    quadratic_cost = QuadraticCost.from_data(X, y)
    m, min_cost = len(y), quadratic_cost.min_cost
    row_indices = np.random.RandomState(0).randint(m, size=(STEP_COUNT, BATCH_SIZES[-1]))
    moments_by_size = {
        size: _compute_batch_moments(X[:, 1], y, row_indices[:, :size])
        for size in BATCH_SIZES
        if size < m
    }

    figure, (contour_ax, cost_ax) = new_figure(2)
    half_widths = np.ptp(compute_axis_limits(quadratic_cost, equal_aspect=False), axis=1) / 4.5
    limits = 0.55 * quadratic_cost.optimal_theta[:, None] + np.outer(half_widths, [-1, 1])
    draw_contours(contour_ax, quadratic_cost, equal_aspect=False, limits=limits)
    contour_ax.set_title("The path of θ")
    optimum_marker = contour_ax.lines[0]  # in the overlay, so that the path does not cover it
    (path_line,) = contour_ax.plot([], [], lw=0.7)
    theta_marker = add_theta_marker(contour_ax)

    y_max = 3 * float(quadratic_cost.compute_costs(np.zeros(2))) or 1.0
    y_min = 1e-6 * y_max
    cost_ax.set(xlim=(-10, STEP_COUNT), ylim=(y_min, y_max), title="The cost above the lowest")
    cost_ax.set(xlabel="step", ylabel="excess cost (log scale)")
    set_log_scale(cost_ax, "y")
    (cost_curve,) = cost_ax.plot([], [], lw=0.9)
    (noise_floor_line,) = cost_ax.plot([], [], "--", color=COMPARED[1])

    def update(batch_size: int, alpha: float) -> str:
        full_batch_thetas = quadratic_cost.compute_path(alpha, STEP_COUNT)
        if batch_size == m:
            thetas = full_batch_thetas
            prefix = f"All {m:,} rows, α = {alpha:g}."
        else:
            thetas = _compute_mini_batch_path(moments_by_size[batch_size], alpha)
            prefix = f"Batches of {batch_size}, α = {alpha:g}."
        costs = quadratic_cost.compute_costs(thetas)
        excess_costs = costs - min_cost
        drawn_count = count_drawable_iterates(costs)
        diverges = drawn_count < len(costs)

        path_line.set_data(*thetas[:drawn_count].T)
        theta_marker.set_data(*thetas[drawn_count - 1, :, None])
        drawn_excess_costs = excess_costs[:drawn_count].clip(min=1e-8 * y_max)
        cost_curve.set_data(np.arange(drawn_count), drawn_excess_costs)
        noise_floor_line.set_data([], [])
        for artist in path_line, theta_marker, cost_curve:
            artist.set_color(DIVERGED if diverges else MODEL)

        if diverges:
            return (
                f"{prefix} The cost blows up, and is cut off at step {drawn_count - 1}. "
                "This α is too large for batches so small."
            )
        after_burn_in = slice(BURN_IN_STEPS + 1, None)
        if excess_costs[after_burn_in].max() < y_min:
            return f"{prefix} θ comes to rest, and the excess cost drops off the chart."
        mean_excess = float(excess_costs[after_burn_in].mean())
        summary = (
            f"After step {BURN_IN_STEPS}, the excess cost averages {format_number(mean_excess)}"
        )
        # The mean is a noise floor only if full-batch descent has a much smaller excess cost.
        full_batch_costs = quadratic_cost.compute_costs(full_batch_thetas[after_burn_in])
        if full_batch_costs.mean() - min_cost > mean_excess / 5:
            return f"{prefix} θ is slow to arrive. {summary}."
        noise_floor_line.set_data([BURN_IN_STEPS, STEP_COUNT], [mean_excess, mean_excess])
        return f"{prefix} θ wanders around the star. {summary} (dashed)."

    size_options = [*((str(size), size) for size in moments_by_size), ("all", m)]
    initial_size = min(8, max(moments_by_size))
    alphas = _list_stable_alphas(quadratic_cost.stability_limit)
    alpha_options = [(f"{alpha:g}", alpha) for alpha in alphas]
    controls = {
        "batch_size": control(
            widgets.SelectionSlider, "batch size", options=size_options, value=initial_size
        ),
        "alpha": control(
            widgets.SelectionSlider, "learning rate α", options=alpha_options, value=alphas[-4]
        ),
    }
    moving_artists = [path_line, theta_marker, optimum_marker, cost_curve, noise_floor_line]
    return Explorer(figure, moving_artists, update, controls)


def _list_stable_alphas(stability_limit: float) -> list[float]:
    """Return round αs at which full batches converge, so any divergence is due to batch noise."""
    max_exponent = math.floor(math.log10(stability_limit))
    candidates = [
        float(f"{mantissa}e{exponent}")
        for exponent in range(max_exponent - 3, max_exponent + 1)
        for mantissa in (1, 2, 3, 5, 7)
    ]
    return [alpha for alpha in candidates if stability_limit / 150 < alpha < 0.9 * stability_limit]


def _compute_batch_moments(
    feature: Vector, target: Vector, row_indices: NDArray[np.int_]
) -> BatchMoments:
    """Return the means that determine each batch's gradient. `row_indices` has a row per batch."""
    x, y = feature[row_indices], target[row_indices]
    return list(np.mean([x, x * x, y, x * y], axis=2).T.tolist())


def _compute_mini_batch_path(moments: BatchMoments, alpha: float) -> Matrix:
    """Return every iterate from θ = 0. Python floats are faster here than arrays of length 2."""
    intercept, slope = 0.0, 0.0
    thetas = [(intercept, slope)]
    for mean_x, mean_xx, mean_y, mean_xy in moments:
        mean_residual = intercept + slope * mean_x - mean_y
        mean_residual_times_x = intercept * mean_x + slope * mean_xx - mean_xy
        intercept -= 2 * alpha * mean_residual
        slope -= 2 * alpha * mean_residual_times_x
        thetas.append((intercept, slope))
    return np.array(thetas)
