"""Standardization: give every feature mean 0 and standard deviation 1."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ._internal.estimator import Transformer
from ._internal.pandas_types import get_column_names
from ._internal.precision import is_constant
from ._internal.types import Matrix, Vector
from ._internal.validation import as_matrix, as_parameters, select_fitted_columns


@dataclass(eq=False)
class Standardizer(Transformer):
    """Learns each feature's mean and standard deviation from training rows, and scales any rows.

    Attributes
    ----------
    mean_, std_ : (n,) arrays
        The standard deviation divides by m. A column that is constant, within rounding error, has
        `std_` 0 and scales to zeros.

    Examples
    --------
    >>> scaler = Standardizer().fit([10, 30])
    >>> scaler.transform([40])
    array([[2.]])
    >>> scaler.unscale([5, 1])
    array([3. , 0.1])
    """

    def fit(self, features: ArrayLike, target: object = None) -> Self:
        """Store the statistics of an (m, n) table. A pipeline passes `target`, which is ignored."""
        table = as_matrix(features, "features")
        self._names = get_column_names(features)
        self.mean_: Vector = table.mean(axis=0)
        self.std_: Vector = np.where(is_constant(table), 0.0, table.std(axis=0))
        return self

    def transform(self, features: ArrayLike) -> Matrix:
        """z = (x − mean) / std. DataFrame columns are matched by name."""
        std = self._get_divisors()
        scaled = select_fitted_columns(features, self._names, len(std)) - self.mean_
        scaled /= std
        return scaled

    def unscale(self, theta: ArrayLike) -> Vector:
        """Convert (n + 1,) parameters for scaled features to parameters in the original units."""
        std = self._get_divisors()
        scaled_theta = as_parameters(theta, len(std) + 1)
        slopes = scaled_theta[1:] / std
        intercept = scaled_theta[0] - slopes @ self.mean_
        return np.concatenate([[intercept], slopes])

    def _get_divisors(self) -> Vector:
        """`std_` with infinity in place of 0, so that a constant column divides to zeros."""
        if not hasattr(self, "std_"):
            raise ValueError("This Standardizer has seen no data. Call `.fit(features)` first.")
        return np.where(self.std_ > 0, self.std_, np.inf)
