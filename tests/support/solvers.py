"""Parameters, a reference solver and assertions for the tests of the solvers."""

import contextlib
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import strategies as st

from linreg_helpers._internal.dependent_columns import (
    DependentColumnsError,
    DependentColumnsWarning,
)

seeds = st.integers(0, 10**6)
for_each_solver = pytest.mark.parametrize("solver", ["exact", "descent"])


def solve_in_fractions(X, y):
    """Solve the normal equation by Gauss-Jordan elimination in exact rational arithmetic."""
    rows = np.vectorize(Fraction)(np.column_stack([X, y]).astype(object))
    system = rows[:, :-1].T @ rows
    for pivot in range(len(system)):
        system[pivot] /= system[pivot, pivot]
        other_rows = np.arange(len(system)) != pivot
        system[other_rows] -= np.outer(system[other_rows, pivot], system[pivot])
    return system[:, -1].astype(float)


def _assert_dependence(exception, kind, columns):
    """Assert the attributes of `exception`, and that its message lists `columns`."""
    assert exception.kind == kind
    if columns is not None:
        assert exception.columns == columns
        for column in columns:
            label = f"`{column}`" if isinstance(column, str) else f" {column}"
            assert label in str(exception)


@contextlib.contextmanager
def expect_dependence_warning(kind, columns=None, match=None):
    """Assert that the block emits exactly one DependentColumnsWarning, with these attributes."""
    with pytest.warns(DependentColumnsWarning, match=match) as caught:
        yield caught
    (record,) = caught
    _assert_dependence(record.message, kind, columns)


@contextlib.contextmanager
def expect_dependence_error(kind, columns=None, match=None):
    """Assert that the block raises a DependentColumnsError with these attributes."""
    with pytest.raises(ValueError, match=match) as caught:
        yield caught
    assert isinstance(caught.value, DependentColumnsError)
    _assert_dependence(caught.value, kind, columns)
