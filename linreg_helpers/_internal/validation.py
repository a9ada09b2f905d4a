"""Converts arguments to finite float arrays, or raises an error that names the argument."""

import contextlib
import functools
import inspect
import math
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .formatting import format_count, format_names
from .invalid_values import convert_objects_to_floats, describe_invalid_values
from .pandas_types import get_column_names, is_dataframe, is_pandas_object, is_series
from .types import Matrix, Names, Vector

NUMERIC_KINDS = "biuf"  # NumPy's codes for boolean, integer, unsigned and float dtypes
_is_non_finite_allowed = ContextVar("is_non_finite_allowed", default=False)


class NonFiniteError(ValueError):
    """An argument holds NaN, infinity, or values whose squares overflow."""

    has_overflowed = False  # whether it has no NaN, so that only its size is at fault


def as_2d_array(values: ArrayLike, parameter_name: str) -> NDArray[Any]:
    """Convert `values` to a 2-D array of any dtype, with at least one row. 1-D gives one column."""
    table: NDArray[Any]
    if is_dataframe(values) and all(dtype.kind in NUMERIC_KINDS for dtype in values.dtypes):
        table = values.to_numpy(dtype=float)
    elif hasattr(values, "toarray"):  # a sparse matrix, as scikit-learn's encoders return
        table = values.toarray()
    elif isinstance(values, np.ma.MaskedArray):
        table = np.ma.filled(values.astype(float), np.nan)
    else:
        try:
            table = np.asarray(values)
        except ValueError:
            raise ValueError(
                f"The rows of `{parameter_name}` differ in length. Give each one value per column."
            ) from None
        if table.dtype.kind in "SU":  # NumPy converts the numbers in a mixed list to strings
            table = np.asarray(values, dtype=object)
    if table.ndim not in (1, 2):
        actual = f"shape {table.shape}" if table.ndim else repr(values)
        raise ValueError(f"`{parameter_name}` must be a list or a table of numbers, got {actual}.")
    if len(table) == 0:
        raise ValueError(
            f"`{parameter_name}` has no rows. Check whether a filter or `.dropna()` removed them."
        )
    return table[:, None] if table.ndim == 1 else table


def as_matrix(values: ArrayLike, parameter_name: str) -> Matrix:
    """Convert `values` to a 2-D array of finite floats. A 1-D input gives one column."""
    table = as_2d_array(values, parameter_name)
    if table.dtype.kind not in NUMERIC_KINDS:
        labeled_cells = values if is_pandas_object(values) else table
        table = convert_objects_to_floats(labeled_cells, parameter_name)
    table = table.astype(float, copy=False)
    # One pass detects NaN, infinity and overflow: each makes the sum of squares non-finite.
    flattened = table.ravel(order="K")
    if not math.isfinite(np.vdot(flattened, flattened)):
        error = NonFiniteError(describe_invalid_values(values, parameter_name, table))
        error.has_overflowed = not np.isnan(table).any()
        raise error
    return table


def as_vector(values: ArrayLike, parameter_name: str) -> Vector:
    """Convert `values` to a 1-D array of finite floats. A single column is flattened."""
    table = as_matrix(values, parameter_name)
    if table.shape[1] != 1:
        raise ValueError(
            f"`{parameter_name}` must be one column of numbers, got shape {table.shape}."
        )
    return table[:, 0]


def as_data(
    X: ArrayLike, y: ArrayLike, parameter_names: Sequence[str] = ("X", "y")
) -> tuple[Matrix, Vector]:
    """Convert a table and its target to float arrays, and validate that their rows correspond."""
    table = as_matrix(X, parameter_names[0])
    target = as_vector(y, parameter_names[1])
    validate_row_counts(len(table), len(target), parameter_names)
    validate_row_labels(X, y, parameter_names)
    return table, target


def as_vector_pair(y: ArrayLike, predicted: ArrayLike) -> tuple[Vector, Vector]:
    """Convert targets and predictions to 1-D float arrays whose rows correspond."""
    target_column, predictions = as_data(y, predicted, ("y", "predicted"))
    return as_vector(target_column, "y"), predictions


def as_nonzero_matrix(X: ArrayLike) -> Matrix:
    """Convert X as `as_matrix` does, and reject all zeros, for which the Hessian is zero."""
    table = as_matrix(X, "X")
    if not table.any():
        raise ValueError("`X` contains only zeros. Build it with `design_matrix`.")
    return table


def as_parameters(theta: ArrayLike, column_count: int, parameter_name: str = "theta") -> Vector:
    """Convert `theta` to a float vector with one value for each of X's `column_count` columns."""
    vector = as_vector(theta, parameter_name)
    if len(vector) != column_count:
        raise ValueError(
            f"`{parameter_name}` has {format_count(len(vector), 'value')} but `X` has "
            f"{format_count(column_count, 'column')}. It needs one value per column, including "
            "the column of ones: build `X` with `design_matrix`."
        )
    return vector


def select_fitted_columns(features: ArrayLike, fitted_names: Names, feature_count: int) -> Matrix:
    """Convert new rows to an (m, feature_count) float array, in the column order of `fit`.

    A pandas object is matched to `fitted_names` by name. A 1-D input of length `feature_count`
    is one row.
    """
    if fitted_names and get_column_names(features) != fitted_names:
        if is_series(features):
            labels = features.index
            if any(isinstance(name, str) and name in labels for name in fitted_names):
                features = features.to_frame().T  # one row of a table
            elif isinstance(features.name, str):
                features = features.to_frame()  # one column
        if is_dataframe(features):
            missing_names = [name for name in fitted_names if name not in features.columns]
            if missing_names:
                raise ValueError(
                    f"`features` is missing {format_names(missing_names)}. Pass the columns that "
                    f"`fit` received: {format_names(fitted_names)}."
                )
            features = features[fitted_names]
    table = as_matrix(features, "features")
    if table.shape == (feature_count, 1) and np.ndim(features) == 1:
        table = table.T
    if table.shape[1] != feature_count:
        raise ValueError(
            f"`features` has {format_count(table.shape[1], 'column')} but `fit` received "
            f"{feature_count}. Pass the same columns, without the column of ones."
        )
    return table


def validate_row_counts(first_count: int, second_count: int, names: Sequence[str]) -> None:
    """Raise ValueError unless the two parameters called `names` have equal row counts."""
    if first_count != second_count:
        raise ValueError(
            f"`{names[0]}` has {format_count(first_count, 'row')} but `{names[1]}` has "
            f"{second_count:,}. Take both from the same table, after dropping any rows."
        )


def validate_row_labels(first: object, second: object, names: Sequence[str]) -> None:
    """Raise ValueError if two pandas objects of equal length have conflicting indexes.

    A table rebuilt from an array has lost its labels, so the default index 0, 1, 2… is accepted
    beside any index that is not a permutation of it. `names` are the two parameters' names.
    """
    if not (is_pandas_object(first) and is_pandas_object(second)):
        return
    if len(first) != len(second) or first.index.equals(second.index):
        return
    first_labels, second_labels = list(first.index), list(second.index)
    if first_labels == second_labels:  # `equals` is False if only the dtypes differ
        return
    is_reordered = set(first_labels) == set(second_labels)
    has_default_index = list(range(len(first))) in (first_labels, second_labels)
    if has_default_index and not is_reordered:
        return

    position = next(i for i in range(len(first)) if first_labels[i] != second_labels[i])
    if is_reordered:
        problem, fix = "their rows in different orders", "Call `.sort_index()` on both"
    else:
        problem, fix = "different rows", "Take both from the same table, after any split"
    raise ValueError(
        f"`{names[0]}` and `{names[1]}` have {problem}: at position {position}, their index "
        f"labels are {first_labels[position]} and {second_labels[position]}. {fix}. To match "
        f"them by position anyway, pass `{names[1]}.to_numpy()`."
    )


def validate_positive(value: object, parameter_name: str, *, allow_zero: bool = False) -> None:
    """Raise ValueError unless `value` is a finite number > 0, or >= 0 with `allow_zero`."""
    if isinstance(value, Real) and (0 < float(value) < math.inf or (allow_zero and value == 0)):
        return
    bound = ">= 0" if allow_zero else "> 0"
    raise ValueError(f"`{parameter_name}` must be a finite number {bound}, got {value!r}.")


def validate_integer(value: object, parameter_name: str, minimum: int) -> None:
    """Raise ValueError unless `value` is an integer >= `minimum`."""
    if not isinstance(value, Integral) or int(value) < minimum:
        raise ValueError(f"`{parameter_name}` must be an integer >= {minimum}, got {value!r}.")


@contextlib.contextmanager
def allow_non_finite_theta() -> Iterator[None]:
    """Let the formulas take arrays that have overflowed, so that a diverging run continues."""
    token = _is_non_finite_allowed.set(True)
    try:
        yield
    finally:
        _is_non_finite_allowed.reset(token)


def _are_valid_arrays(arguments: tuple[Any, ...]) -> bool:
    """Return whether (X, theta) or (X, y, theta) are finite float arrays of matching shapes.

    A learner's loop passes such arrays at every iteration, and they need no conversion.
    """
    for array in arguments:
        if type(array) is not np.ndarray or array.dtype != np.float64 or array.size == 0:
            return False
        flat = array.ravel(order="K")
        if not (math.isfinite(np.vdot(flat, flat)) or _is_non_finite_allowed.get()):
            return False
    X, y, theta = arguments[0], arguments[1], arguments[-1]
    has_matching_target = len(arguments) == 2 or y.shape == X.shape[:1]
    return bool(X.ndim == 2 and theta.shape == X.shape[1:] and has_matching_target)


def validate_arguments[Result](formula: Callable[..., Result]) -> Callable[..., Result]:
    """Decorate `formula` so that it receives `X`, `theta` and any `y` as validated float arrays."""
    signature = inspect.signature(formula)

    @functools.wraps(formula)
    def call_formula(*args: ArrayLike, **kwargs: ArrayLike) -> Result:
        if not kwargs and len(args) == len(signature.parameters) and _are_valid_arrays(args):
            return formula(*args)
        arguments = signature.bind(*args, **kwargs).arguments
        X, theta = arguments["X"], arguments["theta"]
        _validate_theta_labels(X, theta)
        if "y" in arguments:
            arguments["X"], arguments["y"] = as_data(X, arguments["y"])
        else:
            arguments["X"] = as_matrix(X, "X")
        arguments["theta"] = as_parameters(theta, arguments["X"].shape[1])
        return formula(**arguments)

    return call_formula


def _validate_theta_labels(X: object, theta: object) -> None:
    """Raise ValueError if `theta` is a Series labeled with X's column names in another order."""
    if not (is_dataframe(X) and is_series(theta)):
        return
    column_names, labels = list(X.columns), list(theta.index)
    if column_names != labels and set(column_names) == set(labels):
        raise ValueError(
            f"`theta` is ordered {format_names(labels)}, but the columns of `X` are ordered "
            f"{format_names(column_names)}. Pass `theta[X.columns]`."
        )
