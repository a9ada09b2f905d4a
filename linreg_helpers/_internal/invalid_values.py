"""Locates text, missing values and overflow in a table, for the errors of `validation`."""

import sys
from decimal import Decimal
from numbers import Real

import numpy as np

from .formatting import format_count
from .pandas_types import get_column_names, is_pandas_object
from .types import Matrix


def convert_objects_to_floats(values: object, parameter_name: str) -> Matrix:
    """Convert a table of Python objects to floats, with NaN for each missing value.

    Raises ValueError if a cell holds anything else, such as text or a date.
    """
    if isinstance(values, np.ndarray) and values.dtype.kind in "mM":
        values = values.astype(str)  # as objects, nanosecond timestamps would become integers
    cells = np.array(values, dtype=object)
    cells = cells.reshape(len(cells), -1)
    if is_pandas_object(values):
        cells[values.isna().to_numpy().reshape(cells.shape)] = None
    pandas_na = getattr(sys.modules.get("pandas"), "NA", None)

    for column_index, column in enumerate(cells.T):
        non_numeric_rows = []
        for row_index, cell in enumerate(column):
            if cell is None or cell is pandas_na:
                column[row_index] = np.nan
            elif not isinstance(cell, Real | Decimal | np.bool_):
                non_numeric_rows.append(row_index)
        if non_numeric_rows:
            # One "?" makes a column of numbers text, so report it in preference to "130.0".
            unparsable_rows = (row for row in non_numeric_rows if not _is_numeric_text(column[row]))
            row_index = next(unparsable_rows, non_numeric_rows[0])
            subject = _describe_column(values, parameter_name, column_index, cells.shape[1])
            raise ValueError(
                f"{subject} holds text or dates, such as '{column[row_index]}' at index "
                f"{_get_row_label(values, row_index)}. Drop the column, or use `lh.look_over` to "
                "convert units, dates and categories to numbers."
            )
    return cells.astype(float)


def describe_invalid_values(values: object, parameter_name: str, table: Matrix) -> str:
    """Return the error message for the first column of `table` with NaN, infinity or overflow.

    `values` is the caller's original argument, which supplies the column names and row labels.

    It reports NaN if there is any, else infinity, else finite values whose squares overflow.
    """
    if np.isnan(table).any():
        invalid_mask = np.isnan(table)
        noun = "missing value"
        fix = "Drop those rows with `.dropna()`, or fill them."
    elif np.isinf(table).any():
        invalid_mask = np.isinf(table)
        noun = "infinite value"
        fix = "Check for a division by zero or an overflow."
    else:
        magnitudes = np.abs(table)
        invalid_mask = magnitudes >= min(1e140, magnitudes.max())
        noun = "out-of-range value"
        fix = "The sum of squares overflows: use larger units, or a smaller α."

    column_index = int(invalid_mask.any(axis=0).argmax())
    row_indices = np.flatnonzero(invalid_mask[:, column_index])
    first_value = table[row_indices[0], column_index]
    location = f"first at index {_get_row_label(values, int(row_indices[0]))}"
    if not np.isnan(first_value):
        location += f": {first_value:g}"
    subject = _describe_column(values, parameter_name, column_index, table.shape[1])
    return f"{subject} has {format_count(len(row_indices), noun)} ({location}). {fix}"


def _describe_column(values: object, parameter_name: str, index: int, column_count: int) -> str:
    """Refer to a column of `values` by its name, or else by its index.

    A single unnamed column is described by `parameter_name` alone.
    """
    names = get_column_names(values)
    if names:
        return f"Column `{names[index]}`"
    if column_count == 1:
        return f"`{parameter_name}`"
    return f"Column {index} of `{parameter_name}` (counting from 0)"


def _get_row_label(values: object, row_index: int) -> object:
    """Return the row's label in a pandas object, or else `row_index`."""
    return values.index[row_index] if is_pandas_object(values) else row_index


def _is_numeric_text(cell: object) -> bool:
    """Return True if the text of `cell` parses as a float."""
    try:
        float(str(cell))
    except ValueError:
        return False
    return True
