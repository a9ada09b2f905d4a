"""Explorer of bias and variance, on samples simulated from a known model."""

from collections.abc import Sequence

import ipywidgets as widgets
import numpy as np
from numpy.polynomial.polynomial import polyval, polyvander
from numpy.typing import ArrayLike

from .._internal.least_squares import solve_least_squares
from .._internal.types import Vector
from ..plot.primitives import draw_points, validate_plot_data
from ..plot.style import COMPARED, MODEL, OPTIMUM, label_axes, styled
from .components import format_number
from .controls import control
from .engine import Explorer, new_figure

SAMPLE_SIZES = [5, 10, 20, 40, 80, 160, 320]
DEGREES = range(1, 9)
DRAWN_SAMPLE_COUNT = 12  # bias² and variance are exact expectations, and do not depend on it
# The feature is rescaled to u in [−1, 1], so that its powers are well conditioned.
U_GRID = np.linspace(-1, 1, 41)


def _fit_generating_model(u: Vector, y: Vector) -> tuple[Vector, float]:
    """Return the coefficients of the least-squares parabola, and its residual standard error."""
    theta, is_rank_deficient = solve_least_squares(np.vander(u, 3, increasing=True), y)
    if is_rank_deficient:  # a feature with two distinct values determines only a line
        theta = solve_least_squares(np.vander(u, 2, increasing=True), y)[0]
    residuals = polyval(u, theta) - y
    degrees_of_freedom = max(1, len(y) - len(theta))
    return theta, float(np.sqrt(residuals @ residuals / degrees_of_freedom))


@styled
def samples(X: ArrayLike, y: ArrayLike, *, labels: Sequence[object] = ("x", "y")) -> Explorer:
    """Show polynomial fits to simulated samples, and their bias² and variance.

    `X` has shape (m, 2). The true model is the data's least-squares parabola. A sample has evenly
    spaced feature values, and Gaussian noise with the data's residual standard error. Bias² and
    variance are means over the feature's range.
    """
    X, y = validate_plot_data(X, y, feature_count=1)
    x_half_range = np.ptp(X[:, 1]) / 2
    x_center = X[:, 1].min() + x_half_range
    true_theta, noise_std = _fit_generating_model((X[:, 1] - x_center) / x_half_range, y)
    true_degree = len(true_theta) - 1
    x_grid = x_center + x_half_range * U_GRID
    true_values = polyval(U_GRID, true_theta)

    random_state = np.random.RandomState(0)
    example_samples = {}  # (x, y) by sample size
    predictions = {}  # one row per sample, by (sample size, degree)
    error_terms = {}  # (bias², variance) by (sample size, degree)
    for size in SAMPLE_SIZES:
        u = (2 * np.arange(size) + 1) / size - 1
        noiseless_targets = polyval(u, true_theta)
        noise = noise_std * random_state.normal(size=(DRAWN_SAMPLE_COUNT, size))
        targets = noiseless_targets + noise
        example_samples[size] = (x_center + x_half_range * u, targets[0])
        for degree in DEGREES[: size - 1]:
            # The smoother matrix maps a sample's targets to its predictions on the grid.
            smoother = polyvander(U_GRID, degree) @ np.linalg.pinv(polyvander(u, degree))
            predictions[size, degree] = targets @ smoother.T
            bias = smoother @ noiseless_targets - true_values if degree < true_degree else 0.0
            variance = noise_std**2 * np.sum(smoother**2) / len(U_GRID)
            error_terms[size, degree] = np.mean(np.square(bias)), variance

    figure, (fit_ax, error_ax) = new_figure(2)
    margin = 3 * noise_std + 0.1 * np.ptp(true_values) + 1e-6 * np.abs(true_values).max() or 1.0
    y_limits = (true_values.min() - margin, true_values.max() + margin)
    fit_ax.set(xlim=(x_grid[0], x_grid[-1]), ylim=y_limits)
    fit_ax.set_title(f"Fits to {DRAWN_SAMPLE_COUNT} samples; the dots are one")
    label_axes(fit_ax, labels)
    sample_points = draw_points(fit_ax, [], [], ms=6)
    (fit_curves,) = fit_ax.plot([], [], color=MODEL, lw=1, alpha=0.6)
    (true_curve,) = fit_ax.plot(x_grid, true_values, "--", color=OPTIMUM, lw=3.5, label="truth")

    error_max = max(noise_std**2, 1.5 * sum(error_terms[SAMPLE_SIZES[0], 1])) or 1.0
    error_ax.set(xlim=(0.5, DEGREES[-1] + 0.5), ylim=(-0.04 * error_max, error_max), xticks=DEGREES)
    error_ax.set(xlabel="degree", ylabel="squared error", title="Errors with this many rows")
    degree_line = error_ax.axvline(1, color=MODEL, lw=1.2)
    (bias_curve,) = error_ax.plot([], [], "s-", color=COMPARED[1], label="bias²")
    (variance_curve,) = error_ax.plot([], [], "o--", color=MODEL, label="variance")
    (total_curve,) = error_ax.plot([], [], ":", color=COMPARED[4], label="their sum")
    figure.legend(loc="outside upper right", ncols=4, borderpad=0, borderaxespad=0.2)

    def update(rows: int, degree: int) -> str:
        sample_points.set_data(*example_samples[rows])
        degree_line.set_xdata([degree, degree])
        valid_degrees = DEGREES[: rows - 1]
        squared_biases, variances = np.transpose([error_terms[rows, d] for d in valid_degrees])
        bias_curve.set_data(valid_degrees, squared_biases)
        variance_curve.set_data(valid_degrees, variances)
        total_curve.set_data(valid_degrees, squared_biases + variances)
        if degree not in valid_degrees:
            fit_curves.set_data([], [])
            return f"{rows} rows cannot settle the {degree + 1} parameters of degree {degree}."

        # One NaN-separated line draws faster than a line for each sample.
        curve_x = np.tile(np.append(x_grid, np.nan), DRAWN_SAMPLE_COUNT)
        curve_y = np.column_stack([predictions[rows, degree], np.full(DRAWN_SAMPLE_COUNT, np.nan)])
        fit_curves.set_data(curve_x, curve_y.ravel())
        squared_bias, variance = map(float, error_terms[rows, degree])
        total = squared_bias + variance
        return (
            f"{rows} rows, degree {degree}: bias² is {format_number(squared_bias)} and variance is "
            f"{format_number(variance)}. Their sum is {format_number(total)}"
            f"{', off the top of the chart' if total > error_max else ''}. "
            f"For a new row, noise adds {format_number(noise_std**2)}."
        )

    size_options = [(str(size), size) for size in SAMPLE_SIZES]
    controls = {
        "rows": control(
            widgets.SelectionSlider, "rows in a sample", options=size_options, value=40
        ),
        "degree": control(widgets.IntSlider, "degree", min=1, max=DEGREES[-1], value=1),
    }
    fit_artists = [sample_points, fit_curves, true_curve]
    error_artists = [degree_line, bias_curve, variance_curve, total_curve]
    return Explorer(figure, [*fit_artists, *error_artists], update, controls)
