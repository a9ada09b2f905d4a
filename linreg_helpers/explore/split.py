"""Explorer of how the test error varies with the seed of the train/test split."""

from collections.abc import Sequence

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from .._internal.least_squares import solve_least_squares
from .._internal.validation import as_data
from ..datasets import shuffle_indices
from ..plot.primitives import draw_points, sample_rows
from ..plot.style import CONTOUR, HELD_OUT, RESIDUAL, literal, styled, validate_labels
from .components import format_number
from .controls import control
from .engine import Explorer, new_figure

SEED_COUNT = 100
MIN_ROW_COUNT = 5


@styled
def split(X: ArrayLike, y: ArrayLike, *, labels: Sequence[object] = ("x", "y")) -> Explorer:
    """Show the predictions and the test MSE of an 80/20 split, for each of 100 seeds.

    `X` has shape (m, n + 1). The fits use a sample of about 400 rows at most.
    """
    X, y = sample_rows(*as_data(X, y))
    labels = validate_labels(labels, 2, max(2, X.shape[1]))
    if len(y) < MIN_ROW_COUNT:
        raise ValueError(f"X must have at least {MIN_ROW_COUNT} rows for a split, got {len(y)}.")
    training_count = round(0.8 * len(y))
    test_count = len(y) - training_count
    # Each of these arrays has one row per seed.
    permutations = np.array([shuffle_indices(len(y), seed) for seed in range(SEED_COUNT)])
    training_rows, test_rows = np.hsplit(permutations, [training_count])
    predictions = np.array([X @ solve_least_squares(X[rows], y[rows])[0] for rows in training_rows])
    squared_errors = (predictions - y) ** 2
    training_errors = np.take_along_axis(squared_errors, training_rows, axis=1).mean(axis=1)
    test_errors = np.take_along_axis(squared_errors, test_rows, axis=1).mean(axis=1)

    figure, (prediction_ax, histogram_ax) = new_figure(2)
    target_name = literal(labels[-1], "target")
    margin = 0.08 * (np.ptp(y) or 1)
    limits = (min(y.min(), predictions.min()) - margin, max(y.max(), predictions.max()) + margin)
    prediction_ax.set(xlim=limits, ylim=limits, title="The seed picks the test rows (▲)")
    prediction_ax.set(xlabel=f"actual {target_name}", ylabel=f"predicted {target_name}")
    prediction_ax.plot(limits, limits, color=RESIDUAL, lw=1.2, ls="--")
    training_points = draw_points(prediction_ax, [], [], alpha=0.35)
    test_points = draw_points(prediction_ax, [], [], held_out=True, ms=8)

    histogram_ax.hist(test_errors, bins=20, color=CONTOUR, alpha=0.5)
    histogram_ax.set(xlabel="test MSE", ylabel="number of seeds")
    histogram_ax.set_title("Same method, different scores")
    histogram_ax.locator_params(axis="y", integer=True)
    test_error_line = histogram_ax.axvline(test_errors[0], color=HELD_OUT, lw=3.5)

    def update(seed: int) -> str:
        training_points.set_data(y[training_rows[seed]], predictions[seed, training_rows[seed]])
        test_points.set_data(y[test_rows[seed]], predictions[seed, test_rows[seed]])
        test_error = test_errors[seed]
        test_error_line.set_xdata([test_error, test_error])
        lower_count = np.sum(test_errors < test_error)
        return (
            f"Seed {seed}: the MSE is {format_number(test_error, 4)} on {test_count} test rows and "
            f"{format_number(training_errors[seed], 4)} on {training_count} training rows. "
            f"Of these {SEED_COUNT} seeds, {lower_count} give a lower test error."
        )

    slider = control(widgets.IntSlider, "seed", 700, min=0, max=SEED_COUNT - 1)
    moving_artists = [training_points, test_points, test_error_line]
    return Explorer(figure, moving_artists, update, {"seed": slider})
