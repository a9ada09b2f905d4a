"""Input validation and drawing routines that static plots and explorers share."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from .._internal.types import Matrix, Vector
from .._internal.validation import as_data
from ..datasets import shuffle_indices
from .style import DATA, HELD_OUT, label_axes


def validate_plot_data(X: ArrayLike, y: ArrayLike, feature_count: int) -> tuple[Matrix, Vector]:
    """Return `X` and `y` as arrays.

    Raises ValueError unless `X` is a column of ones and then `feature_count` non-constant columns.
    """
    X, y = as_data(X, y)
    if X.shape[1] != feature_count + 1:
        problem = f"got shape {X.shape}. Build it with `design_matrix`"
    elif np.any(X[:, 0] != 1):
        problem = "but column 0 is not all ones. Build it with `design_matrix`"
    elif not (feature_ranges := np.ptp(X[:, 1:], axis=0)).all():
        problem = f"but column {feature_ranges.argmin() + 1} is constant. Choose another feature"
    else:
        return X, y
    noun = "column" if feature_count == 1 else "columns"
    raise ValueError(
        f"X must be a column of ones and then {feature_count} non-constant {noun}, {problem}."
    )


def as_named_series(series: Any, parameter_name: str) -> dict[Hashable, Any]:
    """Normalize a mapping, a list of series, or one series to a dict of series by name.

    A list's items are numbered from 1, and a single series is named "". Raises ValueError for an
    array with several columns, in which either axis could index the series.
    """
    if isinstance(series, Mapping | pd.DataFrame):
        return dict(series.items())
    if isinstance(series, list | tuple) and not any(map(np.isscalar, series)):
        return dict(enumerate(series, start=1))
    if np.shape(series)[1:] not in [(), (1,)]:
        raise ValueError(
            f"{parameter_name} has shape {np.shape(series)}, but an array must be 1-D. "
            'To draw several lines, pass a dict: {"first": ..., "second": ...}.'
        )
    return {"": series}


def sample_rows(X: Matrix, y: Vector, sample_size: int = 400) -> tuple[Matrix, Vector]:
    """Return a reproducible sample of about `sample_size` rows, to limit overplotting.

    If a column varies in `X` but not in the sample, one row with another value is added.
    """
    row_indices = shuffle_indices(len(y), 0)[:sample_size]
    is_constant_in_sample = np.ptp(X[row_indices], axis=0) == 0
    constant_columns = X[:, is_constant_in_sample]
    differs_from_sample = constant_columns != constant_columns[row_indices[0]]
    extra_indices = differs_from_sample.argmax(axis=0)[differs_from_sample.any(axis=0)]
    row_indices = np.union1d(row_indices, extra_indices)
    return X[row_indices], y[row_indices]


def join_segments(starts: Sequence[Vector], ends: Sequence[Vector]) -> list[Vector]:
    """Join line segments into one NaN-separated polyline, which draws faster than many lines.

    `starts`, `ends` and the result each hold one array per coordinate axis.
    """
    return [
        np.column_stack(np.broadcast_arrays(start, end, np.nan)).ravel()
        for start, end in zip(starts, ends, strict=True)
    ]


def draw_points(
    ax: Axes, x: ArrayLike, y: ArrayLike, *, held_out: bool = False, **properties: Any
) -> Line2D:
    """Draw training rows as blue circles, or `held_out` rows as orange triangles.

    `properties` override the defaults, and must use matplotlib's short names, such as `ms`.
    """
    defaults: dict[str, Any] = {
        "ls": "",
        "ms": 9 if 0 < np.size(x) < 30 else 5,
        "mew": 0,
        "alpha": 0.8,
        "marker": "^" if held_out else "o",
        "color": HELD_OUT if held_out else DATA,
    }
    (points,) = ax.plot(x, y, **(defaults | properties))
    return points


def draw_scatter(ax: Axes, X: Matrix, y: Vector, labels: Sequence[object]) -> Matrix:
    """Plot a sample of `y` against the one feature of `X`, and freeze the axis limits.

    Returns the (2, 2) design matrix of the x limits: `X_limits @ theta` gives a line's endpoints.
    """
    X, y = sample_rows(X, y)
    draw_points(ax, X[:, 1], y)
    label_axes(ax, labels)
    ax.margins(0.07, 0.15)
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())  # disables autoscaling
    return np.column_stack([[1, 1], ax.get_xlim()])
