"""Inspects pandas objects without importing pandas.

A value can only be a DataFrame or a Series if pandas is already in `sys.modules`.
"""

import sys
from typing import TYPE_CHECKING, TypeGuard

from .types import Names

if TYPE_CHECKING:
    import pandas as pd


def is_dataframe(value: object) -> "TypeGuard[pd.DataFrame]":
    """Return True if `value` is a pandas DataFrame."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame)


def is_series(value: object) -> "TypeGuard[pd.Series]":
    """Return True if `value` is a pandas Series."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.Series)


def is_pandas_object(value: object) -> "TypeGuard[pd.DataFrame | pd.Series]":
    """Return True if `value` is a pandas DataFrame or Series."""
    return is_dataframe(value) or is_series(value)


def get_column_names(values: object) -> Names:
    """Return the column names of a DataFrame or a named Series, or None for anything else."""
    if is_dataframe(values):
        return list(values.columns.tolist())
    if is_series(values) and values.name is not None:
        return [values.name]
    return None
