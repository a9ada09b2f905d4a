"""Explorer that compares gradient descent with and without momentum."""

from numbers import Real

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from .._internal.quadratic_cost import EXCESS_COST_TOLERANCE, QuadraticCost
from .._internal.types import Matrix, Vector
from .._internal.validation import as_data, validate_integer
from ..plot.cost_surface import add_path_line, count_drawable_iterates
from ..plot.style import COMPARED, DIVERGED, MODEL, styled
from .components import (
    MIN_DRAWN_EXCESS_RATIO,
    create_alpha_slider,
    draw_excess_cost_panel,
    draw_path_panel,
    format_number,
    format_step_count,
)
from .controls import control, get_control_values, round_to_digits
from .engine import Explorer, new_figure

MAX_BETA = 0.99
# A run has converged once its excess cost stays below the tolerance for CONFIRMATION_LENGTH
# samples. For β <= MAX_BETA, that is longer than any dip between two oscillations.
SEARCH_LENGTH = 1536
CONFIRMATION_LENGTH = 511
SEARCH_STRIDES = [32**exponent for exponent in range(5)]  # steps per sample


@styled
def momentum(
    X: ArrayLike, y: ArrayLike, alpha: float | None = None, beta: float = 0.5, iterations: int = 100
) -> Explorer:
    """Compare two runs from θ = 0 at one α: plain descent, and v ← βv + ∇J, θ ← θ − αv from v = 0.

    Parameters
    ----------
    X : (m, n + 1) design matrix, with any number of features in any units
    y : (m,) target
    alpha : the initial value of the α slider; by default, one that converges slowly
    beta : the initial value of the β slider, from 0 to 0.99
    iterations : the number of steps to draw. The reported step counts may exceed it.
    """
    quadratic_cost = QuadraticCost.from_data(*as_data(X, y))
    if not (isinstance(beta, Real) and 0 <= float(beta) <= MAX_BETA):
        raise ValueError(f"beta must be a number from 0 to {MAX_BETA}, such as 0.9, got {beta!r}.")
    validate_integer(iterations, "iterations", 1)
    stability_limit, eigenvectors = quadratic_cost.stability_limit, quadratic_cost.eigenvectors
    optimum_in_eigenbasis = eigenvectors @ quadratic_cost.optimal_theta
    controls = {
        "alpha": create_alpha_slider(stability_limit, alpha, width=880),
        "beta": control(
            widgets.FloatSlider, "momentum β", 880, min=0, max=MAX_BETA, step=0.01, value=beta
        ),
    }

    figure, (plain_ax, momentum_ax, cost_ax) = new_figure(3, height=3.3, width_ratios=[5, 5, 4])
    project_thetas = draw_path_panel(plain_ax, quadratic_cost, overshoot=0.7)
    draw_path_panel(momentum_ax, quadratic_cost, overshoot=0.7)
    momentum_ax.set_ylabel("")
    colors = [COMPARED[1], MODEL]
    plain_ax.set_title("Plain descent", color=colors[0])
    momentum_ax.set_title("With momentum", color=colors[1])
    draw_excess_cost_panel(cost_ax, iterations)
    path_lines = [add_path_line(plain_ax), add_path_line(momentum_ax)]
    cost_curves = [cost_ax.plot([], [], ls=line_style, lw=1.8)[0] for line_style in ("--", "-")]

    def update(alpha: float, beta: float) -> str:
        runs = zip((0, beta), colors, path_lines, cost_curves, strict=True)
        for run_beta, color, path_line, cost_curve in runs:
            error_ratios = _compute_error_ratios(quadratic_cost, alpha, run_beta, iterations)
            excess_ratios = _compute_excess_cost_ratios(quadratic_cost, error_ratios)
            diverges = _is_divergent(quadratic_cost, alpha, run_beta)
            drawn_count = count_drawable_iterates(excess_ratios) if diverges else len(excess_ratios)
            thetas = ((1 - error_ratios[:drawn_count]) * optimum_in_eigenbasis) @ eigenvectors
            path_line.set_data(*project_thetas(thetas).T)
            drawn_ratios = np.maximum(excess_ratios[:drawn_count], MIN_DRAWN_EXCESS_RATIO)
            cost_curve.set_data(np.arange(drawn_count), drawn_ratios)
            for artist in path_line, cost_curve:
                artist.set_color(DIVERGED if diverges else color)
        return (
            f"α = {format_number(alpha, 4)}, β = {beta:g}. "
            f"Plain descent (dashed) {_describe_convergence(quadratic_cost, alpha, 0)}. "
            f"Momentum {_describe_convergence(quadratic_cost, alpha, beta)}."
        )

    # For `to_html`, α has a resolution of two digits between the two methods' stability limits.
    fractions = np.arange(0.7, 2.1, 0.025)
    alphas = {round_to_digits(fraction * stability_limit, 2) for fraction in fractions}
    grid = {
        "alpha": sorted({*alphas, *get_control_values(controls["alpha"], 15)}),
        "beta": [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.65, 0.7, 0.8, 0.9, MAX_BETA],
    }
    return Explorer(figure, [*path_lines, *cost_curves], update, controls, grid=grid)


def _is_divergent(quadratic_cost: QuadraticCost, alpha: float, beta: float) -> bool:
    """Return whether `alpha` reaches the stability limit, which momentum multiplies by 1 + β."""
    return quadratic_cost.is_divergent(alpha / (1 + beta))


def _compute_error_ratios(
    quadratic_cost: QuadraticCost, alpha: float, beta: float, sample_count: int, stride: int = 1
) -> Matrix:
    """Return θ − θ* along each eigenvector, relative to its initial value, every `stride` steps.

    The result has `sample_count` + 1 rows, and may contain inf or NaN if the run diverges.
    """
    # Along each eigenvector, a step multiplies the state (error, previous error) by a 2 × 2 matrix.
    eigenvalues = quadratic_cost.eigenvalues
    transitions = np.tile([[0.0, -beta], [1.0, 0.0]], (len(eigenvalues), 1, 1))
    transitions[:, 0, 0] = 1 + beta - alpha * eigenvalues
    states = np.ones((len(eigenvalues), 2, 1))
    with np.errstate(over="ignore", invalid="ignore"):
        transitions = np.linalg.matrix_power(transitions, stride)
        # Repeated squaring doubles the number of known states in each iteration.
        while states.shape[2] <= sample_count:
            states = np.concatenate([states, transitions @ states], axis=2)
            transitions = transitions @ transitions
    return states[:, 0, : sample_count + 1].T


def _compute_excess_cost_ratios(quadratic_cost: QuadraticCost, error_ratios: Matrix) -> Vector:
    """Return J − J* for each row of `error_ratios`, relative to its value at θ = 0."""
    initial_errors = quadratic_cost.eigenvectors @ quadratic_cost.optimal_theta
    weights = quadratic_cost.eigenvalues * initial_errors**2
    with np.errstate(over="ignore", invalid="ignore"):
        return np.asarray(error_ratios**2 @ (weights / (weights.sum() or 1)))


def _describe_convergence(quadratic_cost: QuadraticCost, alpha: float, beta: float) -> str:
    """Return "diverges", or "needs N steps" for the excess cost to stay below the tolerance.

    An oscillating run may dip below the tolerance earlier. N is approximate above `SEARCH_LENGTH`.
    """
    if _is_divergent(quadratic_cost, alpha, beta):
        return "diverges"
    if not beta:
        return f"needs {format_step_count(quadratic_cost.count_steps(alpha))}"

    def sample_excess_ratios(sample_count: int, stride: int) -> Vector:
        error_ratios = _compute_error_ratios(quadratic_cost, alpha, beta, sample_count, stride)
        return _compute_excess_cost_ratios(quadratic_cost, error_ratios)

    for stride in SEARCH_STRIDES:
        # One sample at the end of the search range is enough to rule out this stride.
        if sample_excess_ratios(1, SEARCH_LENGTH * stride)[-1] > EXCESS_COST_TOLERANCE:
            continue
        excess_ratios = sample_excess_ratios(SEARCH_LENGTH + CONFIRMATION_LENGTH, stride)
        unconverged_indices = np.flatnonzero(excess_ratios > EXCESS_COST_TOLERANCE)
        converged_index = int(unconverged_indices.max(initial=-1)) + 1
        if converged_index > SEARCH_LENGTH:
            continue
        if stride == 1:
            return f"needs {format_step_count(converged_index)}"
        return f"needs about {format_step_count(round_to_digits(converged_index * stride, 2))}"
    return "needs over a billion steps"
