"""Line charts, and diagnostic plots of a descent run or a fitted model."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from numpy.typing import ArrayLike

from .._internal.quadratic_cost import QuadraticCost
from .._internal.validation import as_data
from ..descent import Descent
from ..evaluation import Model, compute_learning_curve
from .primitives import as_named_series, draw_points
from .style import (
    COMPARED,
    DATA,
    DIVERGED,
    HELD_OUT,
    MODEL,
    RESIDUAL,
    escape_mathtext,
    get_line_properties,
    label_axes,
    literal,
    panels,
    set_log_scale,
    styled,
)

MARKERS = "o^sDv<"
MAX_MARKED_POINTS = 15  # a longer line is drawn without markers
RESIDUAL_SAMPLE_SIZE = 5000  # at most this many residuals are drawn


@styled
def curves(
    x: ArrayLike,
    heights: Mapping[str, ArrayLike] | ArrayLike,
    *,
    labels: Sequence[object] = ("x", "y"),
    title: str = "",
    log: str = "",
    colors: Sequence[str] = tuple(COMPARED),
    ax: Axes | None = None,
) -> Axes:
    """Plot `heights` against `x`: one series, or a dict or list of them.

    A series may be shorter than `x`. `log` names the logarithmic axes: "x", "y" or "xy".
    """
    series_by_name = as_named_series(heights, "heights")
    colors = [colors] if isinstance(colors, str) else colors
    ax = ax or panels()
    for index, (name, series) in enumerate(series_by_name.items()):
        y = np.asarray(series)
        marker = MARKERS[index % len(MARKERS)] if np.size(x) <= MAX_MARKED_POINTS else ""
        properties = get_line_properties(name, index, colors)
        ax.plot(np.asarray(x)[: len(y)], y, marker=marker, **properties)
    label_axes(ax, labels)
    set_log_scale(ax, log)
    if len(series_by_name) > 1:
        # A legend outside the axes covers no data, but only fits a single-panel figure.
        if len(ax.figure.axes) == 1:
            ax.legend(handlelength=2.8, loc="upper left", bbox_to_anchor=(1, 1))
        else:
            ax.legend(handlelength=2.8)
    ax.set_title(escape_mathtext(title))
    return ax


@styled
def cost_curves(
    runs: Mapping[str, Descent] | Sequence[Descent] | Descent,
    *,
    title: str = "",
    log: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Plot the cost at each step of one run, or a dict or list of runs. Diverged runs are red."""
    runs_by_name = as_named_series(runs, "runs")
    runs = list(runs_by_name.values())
    invalid_types = [type(run).__name__ for run in runs if not isinstance(run, Descent)]
    if invalid_types or not runs:
        raise TypeError(
            "runs must be a result of `gradient_descent`, or a dict or list of them, "
            f"got {invalid_types[0] if invalid_types else 'no runs'}. "
            "To plot an array of costs, use `plot.curves`."
        )
    log_axes = "y" if log else ""
    ax = curves(
        np.arange(max(len(run.costs) for run in runs)),
        {str(name): run.costs for name, run in runs_by_name.items()},
        labels=("step", "cost J (log scale)" if log else "cost J"),
        title=title,
        log=log_axes,
        colors=_choose_run_colors(runs),
        ax=ax,
    )
    ax.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    # A diverged run would flatten the others, so it does not affect the y limits.
    if stable_costs := [run.costs for run in runs if run.status != "diverged"]:
        min_cost = float(min(map(np.min, stable_costs)))
        max_cost = float(max(map(np.max, stable_costs)))
        if log:
            ax.set_ylim(0.7 * min_cost or None, 3 * max_cost)
        else:
            ax.set_ylim(0, 1.5 * max_cost)
    set_log_scale(ax, log_axes)  # the tick spacing depends on the new limits
    return ax


def _choose_run_colors(runs: Sequence[Descent]) -> list[str]:
    """Return a color for each run: `DIVERGED` if it diverged, or else the palette's next."""
    palette = COMPARED
    if len(runs) > len(COMPARED):
        # This many runs are usually a sweep over α, which a sequential colormap shows in order.
        palette = list(map(to_hex, colormaps["viridis"](np.linspace(0.75, 0, len(runs)))))
    unused_colors = iter(palette)
    return [DIVERGED if run.status == "diverged" else next(unused_colors) for run in runs]


@styled
def steps_against_alpha(
    X: ArrayLike, y: ArrayLike, *, title: str = "", ax: Axes | None = None
) -> Axes:
    """Plot `steps_to_converge` against α, and shade the range above the stability limit."""
    quadratic_cost = QuadraticCost.from_data(*as_data(X, y))
    stability_limit = quadratic_cost.stability_limit
    # The step count rises steeply near the limit, so sample densely there.
    fractions = np.concatenate([np.geomspace(0.002, 0.9, 80), 1 - np.geomspace(0.1, 1e-4, 60)])
    alphas = stability_limit * fractions
    step_counts = [quadratic_cost.count_steps(alpha) for alpha in alphas]
    labels = ("learning rate α", "steps to converge")
    ax = curves(alphas, {"steps": step_counts}, labels=labels, title=title, log="xy", ax=ax)
    ax.axvspan(stability_limit, 4 * stability_limit, color=DIVERGED, alpha=0.12, lw=0)
    ax.set_xlim(right=4 * stability_limit)
    transform = ax.get_xaxis_transform()  # x in data coordinates, y as a fraction of the axes
    ax.text(2 * stability_limit, 0.5, "diverges", color=DIVERGED, ha="center", transform=transform)
    return ax


@styled
def residuals(
    y: ArrayLike,
    predicted: ArrayLike,
    *,
    unit: object = "y",
    title: str = "",
    held_out: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Plot each residual, `predicted` − `y`, against `predicted`, with a line of binned means.

    `unit` names the target in the x label. `held_out` selects the marker for held-out rows.
    """
    predicted_column, y = as_data(predicted, y, ("predicted", "y"))
    predicted = predicted_column[:, 0]
    points = np.column_stack([predicted, predicted - y])[np.argsort(predicted)]
    ax = ax or panels()
    stride = 1 + len(points) // RESIDUAL_SAMPLE_SIZE
    draw_points(ax, points[::stride, 0], points[::stride, 1], held_out=held_out)
    ax.axhline(0, color=RESIDUAL, lw=1.2, ls="--")
    bin_count = int(np.clip(len(points) // 15, 1, 8))
    bin_means = [bin_points.mean(axis=0) for bin_points in np.array_split(points, bin_count)]
    ax.plot(*np.transpose(bin_means), "s-", color=MODEL, ms=5)
    target_name = literal(unit, "target")
    ax.set(xlabel=f"predicted {target_name}", ylabel="residual (predicted − actual)")
    ax.set_title(escape_mathtext(title))
    return ax


@styled
def learning_curve(
    model: Model,
    features: ArrayLike,
    target: ArrayLike,
    sizes: Sequence[int],
    *,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Plot the median training and held-out MSE of 30 random splits, for each training size."""
    training_errors, held_out_errors = compute_learning_curve(model, features, target, sizes)
    return curves(
        sizes,
        {"training": training_errors, "held out": held_out_errors},
        labels=("training rows", "MSE (log scale)"),
        title=title,
        log="y",
        colors=(DATA, HELD_OUT),
        ax=ax,
    )
