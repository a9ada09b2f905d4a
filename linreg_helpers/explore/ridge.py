"""Explorer of polynomial overfitting and ridge regularization."""

from collections.abc import Sequence

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from .._internal.least_squares import add_penalty_rows, solve_least_squares
from .._internal.types import Matrix, Vector
from .._internal.validation import validate_integer
from ..features import polynomial_features
from ..model import design_matrix
from ..plot.primitives import draw_points, draw_scatter, sample_rows, validate_plot_data
from ..plot.style import DATA, HELD_OUT, MODEL, set_log_scale, styled
from ..scaling import Standardizer
from .components import format_number
from .controls import control, round_to_digits
from .engine import Explorer, new_figure

MAX_DEGREE = 12
DEGREES = range(1, MAX_DEGREE + 1)
PENALTIES = [0.0, *(round_to_digits(10**exponent, 1) for exponent in np.arange(-8, 4.1, 0.5))]


@styled
def ridge(
    X: ArrayLike, y: ArrayLike, rows: int = 20, *, labels: Sequence[object] = ("x", "y")
) -> Explorer:
    """Fit the first `rows` rows with any degree and λ, and test on up to 400 of the others.

    `X` has shape (m, 2), and its feature should be approximately centered.
    """
    X, y = validate_plot_data(X, y, feature_count=1)
    validate_integer(rows, "rows", 2)
    if rows >= len(y):
        raise ValueError(
            f"rows must be less than the {len(y)} rows of X, so that some are held out, got {rows}."
        )
    X_train, y_train = X[:rows], y[:rows]
    X_test, y_test = sample_rows(X[rows:], y[rows:])

    figure, (data_ax, error_ax) = new_figure(2)
    draw_points(data_ax, X_test[:, 1], y_test, held_out=True, alpha=0.35)
    X_limits = draw_scatter(data_ax, X_train, y_train, labels)
    data_ax.set_title(f"Fitted to {rows} rows (●); held out (▲)")
    x_grid = np.linspace(X_limits[0, 1], X_limits[1, 1], 300)
    (model_curve,) = data_ax.plot(x_grid, x_grid, color=MODEL)
    # Predictions far outside the axes are clipped, since huge coordinates cause artifacts.
    y_min, y_max = data_ax.get_ylim()
    clip_margin = 20 * (y_max - y_min)

    scaler = Standardizer().fit(polynomial_features(X_train[:, 1], MAX_DEGREE))
    training_design, test_design, grid_design = (
        design_matrix(scaler.transform(polynomial_features(x, MAX_DEGREE)))
        for x in (X_train[:, 1], X_test[:, 1], x_grid)
    )
    thetas_by_penalty = {
        penalty: _fit_each_degree(training_design, y_train, penalty) for penalty in PENALTIES
    }

    error_min, error_max = (float(y_test.var()) or 1.0) * np.array([0.03, 30])
    error_ax.set(xlim=(0.5, MAX_DEGREE + 0.5), xlabel="degree", ylabel="MSE (log scale)")
    error_ax.set(ylim=(error_min, error_max), xticks=DEGREES[1::2], title="Errors at this λ")
    set_log_scale(error_ax, "y")
    (training_curve,) = error_ax.plot([], [], "o-", color=DATA, label="training")
    (test_curve,) = error_ax.plot([], [], "^--", color=HELD_OUT, label="held out")
    figure.legend(loc="outside upper right", ncols=2, borderpad=0, borderaxespad=0.2)
    degree_line = error_ax.axvline(1, color=MODEL, lw=1.2)

    def update(degree: int, penalty: float) -> str:
        thetas = thetas_by_penalty[penalty]
        predictions = grid_design @ thetas[:, degree - 1]
        model_curve.set_ydata(predictions.clip(y_min - clip_margin, y_max + clip_margin))
        training_errors = np.mean((training_design @ thetas - y_train[:, None]) ** 2, axis=0)
        test_errors = np.mean((test_design @ thetas - y_test[:, None]) ** 2, axis=0)
        training_curve.set_data(DEGREES, training_errors.clip(min=error_min / 10))
        test_curve.set_data(DEGREES, test_errors.clip(min=error_min / 10))
        degree_line.set_xdata([degree, degree])
        training_error, test_error = training_errors[degree - 1], test_errors[degree - 1]
        return (
            f"Degree {degree}, λ = {penalty:g}: the MSE is {format_number(training_error)} on the "
            f"training rows and {format_number(test_error)} on the held-out rows"
            f"{', off the top of the chart' if test_error > error_max else ''}."
        )

    penalty_options = [(f"{penalty:g}", penalty) for penalty in PENALTIES]
    controls = {
        "degree": control(widgets.IntSlider, "degree", min=1, max=MAX_DEGREE, value=8),
        "penalty": control(widgets.SelectionSlider, "penalty λ", options=penalty_options),
    }
    moving_artists = [model_curve, degree_line, training_curve, test_curve]
    return Explorer(figure, moving_artists, update, controls)


def _fit_each_degree(design: Matrix, y: Vector, penalty: float) -> Matrix:
    """Return a matrix whose column d − 1 is the ridge θ of degree d, padded with zeros."""
    thetas = np.zeros((MAX_DEGREE + 1, len(DEGREES)))
    for degree in DEGREES:
        augmented_data = add_penalty_rows(design[:, : degree + 1], y, penalty)
        thetas[: degree + 1, degree - 1] = solve_least_squares(*augmented_data)[0]
    return thetas
