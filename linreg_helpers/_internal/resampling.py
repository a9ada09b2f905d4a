"""Prepares rows for a model that is refitted on subsets of them, and reports its problems."""

import contextlib
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike, NDArray

from .dependent_columns import DependentColumnsWarning
from .estimator import Regressor
from .pandas_types import is_dataframe
from .types import Vector
from .validation import as_2d_array, as_matrix, as_vector, validate_row_counts, validate_row_labels

if TYPE_CHECKING:
    import pandas as pd

type Rows = NDArray[Any] | pd.DataFrame


def validate_resampling_inputs(
    model: object, features: ArrayLike, target: ArrayLike
) -> tuple[Rows, Vector]:
    """Return `features` as a DataFrame or 2-D array, and `target` as a float vector.

    Text and missing values are kept, since `model` may encode or impute them.
    """
    if isinstance(model, type):
        raise TypeError(f"`model` must be an instance, got a class. Pass {model.__name__}().")
    try:
        table = as_matrix(features, "features")
    except ValueError:
        if isinstance(model, Regressor):  # it would raise too, but count and index a subset's rows
            raise
        table = as_2d_array(features, "features")
    y = as_vector(target, "target")
    validate_row_counts(len(table), len(y), ("features", "target"))
    validate_row_labels(features, target, ("features", "target"))
    return (features if is_dataframe(features) else table), y


@contextlib.contextmanager
def annotate_model_errors(rows: Rows) -> Iterator[None]:
    """Add a note to any exception from the block if `rows` has text or missing values."""
    try:
        yield
    except Exception as model_error:
        try:
            as_matrix(rows, "features")
        except ValueError as input_error:
            model_error.add_note(f"If `model` does not impute or encode its input: {input_error}")
        raise


def forward_fold_warnings(records: list[warnings.WarningMessage], rows: Rows) -> None:
    """Emit the warnings of one fold's fit again, attributed to the caller of `cross_validate`.

    A rare category can be absent from a fold's training rows, which makes its indicator constant.
    If `look_over` created that column, the user cannot act on the warning, so it is dropped.
    """
    encoded_names = set(rows.attrs.get("encoded", [])) if is_dataframe(rows) else set()
    for record in records:
        warning = record.message if isinstance(record.message, Warning) else record.category()
        if isinstance(warning, DependentColumnsWarning) and encoded_names & set(warning.columns):
            continue
        warning.args = (f"With one fold held out: {record.message}",)
        warnings.warn(warning, stacklevel=3)
