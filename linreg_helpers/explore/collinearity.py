"""Explorer of how the slopes become unstable as two features become collinear."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .._internal.least_squares import solve_least_squares
from .._internal.rank import compress_rows
from ..curvature import condition_number
from ..plot.primitives import draw_points, sample_rows, validate_plot_data
from ..plot.style import MODEL, RESIDUAL, literal, styled, validate_labels
from .components import format_number
from .controls import create_log_slider
from .engine import Explorer, new_figure

FIT_COUNT = 30
MIN_NOISE_EXPONENT = -2


@styled
def collinearity(X: ArrayLike, y: ArrayLike, *, labels: Sequence[object] = ("x", "y")) -> Explorer:
    """Add a noisy copy of the feature, and show the two slopes for 30 draws of the noise.

    `X` has shape (m, 2). The fits use a sample of about 400 rows at most.
    """
    X, y = sample_rows(*validate_plot_data(X, y, feature_count=1))
    x = (X[:, 1] - X[:, 1].mean()) / X[:, 1].std()
    unit_noises = np.random.RandomState(0).normal(size=(FIT_COUNT, len(y)))
    designs = [np.column_stack([X[:, 0], x, unit_noise]) for unit_noise in unit_noises]
    # a·x + b·e = (a − b/s)·x + (b/s)·(x + s·e), so one fit on x and the unit noise e gives the
    # slopes for every noise scale s. Their sum is always a.
    thetas = [solve_least_squares(design, y)[0] for design in designs]
    _, slope_sums, noise_coefficients = np.transpose(thetas)
    compressed_design, _ = compress_rows(designs[0], y)

    figure, (feature_ax, slope_ax) = new_figure(2)
    feature_name = literal(validate_labels(labels, 2)[0], "x")
    x_max = np.abs(x).max() + 1.5
    feature_ax.set(xlim=(-x_max, x_max), ylim=(-x_max, x_max), title="A feature and its noisy copy")
    feature_ax.set(xlabel=f"{feature_name}, standardized", ylabel="the copy")
    feature_points = draw_points(feature_ax, x, x)

    mean_sum = float(slope_sums.mean())
    max_copy_slope = np.abs(noise_coefficients).max() / 10.0**MIN_NOISE_EXPONENT
    half_width = 1.2 * max(max_copy_slope, abs(mean_sum)) or 1.0
    slope_ax.set(
        xlim=(mean_sum - half_width, mean_sum + half_width), ylim=(-half_width, half_width)
    )
    slope_ax.set(xlabel="slope θ₁ of the feature", ylabel="slope θ₂ of the copy")
    slope_ax.set_title(f"The two slopes, in each of {FIT_COUNT} fits")
    slope_ax.axline((mean_sum, 0), slope=-1, color=RESIDUAL, lw=1, ls="--")
    (slope_points,) = slope_ax.plot([], [], "D", color=MODEL, ms=6, mec="white")

    def update(noise: float) -> str:
        noisy_copy = x + noise * unit_noises[0]
        feature_points.set_ydata(noisy_copy)
        copy_slopes = noise_coefficients / noise
        feature_slopes = slope_sums - copy_slopes
        slope_points.set_data(feature_slopes, copy_slopes)
        correlation = np.corrcoef(x, noisy_copy)[0, 1]
        # Maps the columns (1, x, e) to (1, x, x + s·e).
        column_transform = np.array([[1, 0, 0], [0, 1, 1], [0, 0, noise]])
        condition = condition_number(compressed_design @ column_transform)
        return (
            f"The two correlate at {correlation:.5f}, and the condition number is "
            f"{format_number(condition)}. θ₁ runs from {format_number(feature_slopes.min())} to "
            f"{format_number(feature_slopes.max())}, while θ₁ + θ₂ stays between "
            f"{format_number(slope_sums.min())} and {format_number(slope_sums.max())}."
        )

    slider = create_log_slider("noise in the copy", 600, MIN_NOISE_EXPONENT, 0, value=0.5)
    return Explorer(figure, [feature_points, slope_points], update, {"noise": slider})
