"""Direct solvers, which compute the optimal θ without iterating."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from ._internal.dependent_columns import DependentColumnsError, DependentColumnsWarning
from ._internal.least_squares import is_ill_conditioned, solve_least_squares
from ._internal.pandas_types import get_column_names
from ._internal.types import Vector
from ._internal.validation import as_data


def normal_equation(X: ArrayLike, y: ArrayLike) -> Vector:
    """Solve XᵀXθ = Xᵀy.

    Parameters
    ----------
    X : (m, n + 1) design matrix
    y : (m,) target

    Returns
    -------
    theta : (n + 1,) array

    Raises
    ------
    ValueError
        If columns of X are linearly dependent. The message names them.

    Examples
    --------
    >>> normal_equation([[1, -1], [1, 1]], [1, 5])
    array([3., 2.])
    """
    names = get_column_names(X)
    X, y = as_data(X, y)
    if not is_ill_conditioned(X):
        return np.asarray(np.linalg.solve(X.T @ X, X.T @ y))

    theta, dependent_indices = solve_least_squares(X, y)  # slower, but loses fewer digits
    if dependent_indices:
        raise DependentColumnsError.from_columns(X, dependent_indices, names)
    return theta


def least_squares(X: ArrayLike, y: ArrayLike) -> Vector:
    """The θ that minimizes the cost, accurate even if X is ill-conditioned.

    If columns are linearly dependent, there are many solutions. It returns one that shares the
    weight among those columns, with a warning that names them.

    Parameters
    ----------
    X : (m, n + 1) design matrix
    y : (m,) target

    Returns
    -------
    theta : (n + 1,) array

    Examples
    --------
    >>> least_squares([[1, 0], [1, 1], [1, 2]], [1, 2, 6]).round(6)
    array([0.5, 2.5])
    """
    names = get_column_names(X)
    X, y = as_data(X, y)
    theta, dependent_indices = solve_least_squares(X, y)
    if dependent_indices:
        warning = DependentColumnsWarning.from_columns(X, dependent_indices, names)
        warnings.warn(warning, stacklevel=2)
    return theta
