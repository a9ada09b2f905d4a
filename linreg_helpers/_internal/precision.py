"""Estimates of rounding error, and the tolerances for constant and dependent columns."""

import numpy as np
from numpy.typing import NDArray

from .types import EPSILON, Matrix, Vector

# A column's range, relative to its magnitude, that rounding explains even after cancellation.
CONSTANT_TOLERANCE = 1e-12
# The relative singular value below which unit-norm columns are linearly dependent.
DEPENDENCE_TOLERANCE = 1e-12
# The same for numbers read from a file, which seldom stores more than seven digits.
FILE_DEPENDENCE_TOLERANCE = 1e-7

ACCUMULATED_ULPS = 16  # the error of a few arithmetic operations, in units in the last place
SAMPLE_ROW_COUNT = 500
FLOAT32_EPSILON = float(np.finfo(np.float32).eps)


def estimate_rounding_error(table: Matrix) -> Vector:
    """Return each column's relative rounding error, which is larger if it was once float32."""
    sample = table[:: 1 + len(table) // SAMPLE_ROW_COUNT]
    relative_errors = np.full(table.shape[1], ACCUMULATED_ULPS * EPSILON)
    relative_errors[_find_float32_columns(sample)] = ACCUMULATED_ULPS * FLOAT32_EPSILON
    return relative_errors


def estimate_scaled_rounding_error(table: Matrix, mean: Vector, std: Vector) -> Vector:
    """Return the relative rounding error that each column of `table` has once standardized.

    Centering 1,000,000.1 leaves a small number with the absolute error of a large one.
    """
    divisors = np.where(std > 0, std, np.inf)  # a constant column scales to exact zeros
    amplification = np.hypot(1, mean / divisors)
    return np.asarray(estimate_rounding_error(table) * amplification)


def is_constant(table: Matrix) -> NDArray[np.bool_]:
    """Return a mask of the columns that vary by rounding error at most, whatever their units."""
    ranges = np.ptp(table, axis=0)
    magnitudes = np.abs(table[0])
    tolerances = np.maximum(CONSTANT_TOLERANCE, 2 * estimate_rounding_error(table))
    constant_mask = ranges <= tolerances * magnitudes
    # Integers below 2⁵³, such as timestamps in microseconds, are exact: their variation is real.
    may_be_integers = (ranges >= 1) & (magnitudes < 2**53)
    ambiguous_mask = may_be_integers & (ranges <= CONSTANT_TOLERANCE * magnitudes)
    constant_mask[ambiguous_mask] = (table[:, ambiguous_mask] % 1).any(axis=0)
    return np.asarray(constant_mask)


def _find_float32_columns(table: Matrix) -> NDArray[np.intp]:
    """Return the indices of the columns whose values were rounded to float32.

    Such values fit in its 24 bits, and most need more than 20 of them. Small multiples of 0.25
    that do so are taken to be exact.
    """
    with np.errstate(over="ignore"):
        # The first row alone excludes most columns, which saves converting them.
        indices = np.flatnonzero(table[0].astype(np.float32) == table[0])
        is_representable = (table[:, indices].astype(np.float32) == table[:, indices]).all(axis=0)
    indices = indices[is_representable]
    candidates = table[:, indices]
    mantissas, _ = np.frexp(candidates)
    long_mantissa_counts = np.count_nonzero(mantissas * 2**20 % 1, axis=0)
    uses_all_bits = 2 * long_mantissa_counts > np.count_nonzero(candidates, axis=0)
    is_inexact = ((candidates % 0.25 != 0) | (np.abs(candidates) > 2**24)).any(axis=0)
    return np.asarray(indices[uses_all_bits & is_inexact])
