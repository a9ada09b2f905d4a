"""The error and the warning that report linearly dependent columns."""

from collections.abc import Hashable, Sequence
from typing import Literal, Self

import numpy as np

from .formatting import format_count, format_list, format_names
from .precision import is_constant
from .types import Matrix, Names

type DependenceKind = Literal[
    "collinear",  # one column is a linear combination of the others
    "constant",  # the features do not vary
    "nearly_constant",  # a feature varies only by rounding error
    "uncentered",  # a column is indistinguishable from the intercept column
    "underdetermined",  # there are fewer rows than parameters
]


class DependentColumns(Exception):
    """Base class that carries the dependent `columns` (names, or else indices) and the `kind`."""

    # The defaults let `pickle` rebuild an instance from its message, as parallel searches do.
    def __init__(
        self, message: str, columns: Sequence[Hashable] = (), kind: DependenceKind = "collinear"
    ) -> None:
        super().__init__(message)
        self.columns = list(columns)
        self.kind = kind

    @classmethod
    def from_columns(
        cls,
        table: Matrix,
        indices: list[int],
        names: Names,
        *,
        is_design_matrix: bool = True,
        has_penalty: bool = False,
    ) -> Self:
        """Build the exception for the dependent columns of `table` at `indices`.

        `table` is the argument `X` if `is_design_matrix`, or else `features`, which has no ones.
        """
        m = len(table)
        parameter_count = table.shape[1] if is_design_matrix else table.shape[1] + 1
        is_plural = len(indices) > 1
        columns: Sequence[Hashable] = [names[index] for index in indices] if names else indices
        if names:
            subject = format_names(columns)
        else:
            noun = "Columns" if is_plural else "Column"
            argument_name = "X" if is_design_matrix else "features"
            subject = f"{noun} {format_list(indices)} of {argument_name} (counting from 0)"

        kind: DependenceKind
        if is_plural and m < parameter_count and not has_penalty:
            kind = "underdetermined"
        else:
            kind = _classify_dependence(table[:, indices], is_design_matrix)
        explanations = {
            "collinear": "are dependent: one can be made from the rest. Drop one, or use a "
            "penalty.",
            "constant": "are constant, so they cannot predict the target. Drop them."
            if is_plural
            else "is constant, so it cannot predict the target. Drop it.",
            "nearly_constant": "varies only by rounding error, so it cannot predict the target. "
            "Drop it.",
            "uncentered": "are dependent: each is constant, or nearly. Keep only the column of "
            "ones. If a feature does vary, center it by subtracting its mean.",
            "underdetermined": f"are dependent: {format_count(m, 'row')} cannot determine "
            f"{parameter_count:,} parameters. Add rows, drop features, or use a penalty.",
        }
        return cls(f"{subject} {explanations[kind]}", columns, kind)


class DependentColumnsError(DependentColumns, ValueError):
    """The solver needs a unique solution, and dependent columns allow many."""


class DependentColumnsWarning(DependentColumns, UserWarning):
    """Dependent columns allow many solutions, and the solver has chosen one."""


def _classify_dependence(columns: Matrix, is_design_matrix: bool) -> DependenceKind:
    """Return the reason that `columns` are dependent, given that there are enough rows."""
    ranges = np.ptp(columns, axis=0)
    if columns.shape[1] == 1:
        return "nearly_constant" if ranges[0] else "constant"
    constant_mask = is_constant(columns)
    if constant_mask.all() and not is_design_matrix:  # in X, one of them is the column of ones
        return "constant"
    has_large_offset = ranges < 1e-9 * np.abs(columns[0])
    return "uncentered" if (constant_mask | has_large_offset).all() else "collinear"
