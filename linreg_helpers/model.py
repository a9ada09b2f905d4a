"""The formulas: m rows, n features, and a design matrix X with a column of ones first."""

import numpy as np
from numpy.typing import ArrayLike

from ._internal.types import Matrix, Vector
from ._internal.validation import as_matrix, validate_arguments


def design_matrix(features: ArrayLike) -> Matrix:
    """Prepend a column of ones to the features, for the intercept.

    Parameters
    ----------
    features : (m, n) table, or (m,) for a single feature

    Returns
    -------
    X : (m, n + 1) array

    Examples
    --------
    >>> design_matrix([3, 5])
    array([[1., 3.],
           [1., 5.]])
    """
    table = as_matrix(features, "features")
    return np.column_stack([np.ones(len(table)), table])


@validate_arguments
def hypothesis(X: Matrix, theta: Vector) -> Vector:
    """The prediction for every row: h = Xθ.

    Parameters
    ----------
    X : (m, n + 1) design matrix
    theta : (n + 1,) parameters

    Returns
    -------
    (m,) array

    Examples
    --------
    >>> hypothesis([[1, 3], [1, 5]], [10, 2])
    array([16., 20.])
    """
    return X @ theta


@validate_arguments
def cost(X: Matrix, y: Vector, theta: Vector) -> float:
    """The mean squared error: J = (1/m) ‖Xθ − y‖².

    Parameters
    ----------
    X : (m, n + 1) design matrix
    y : (m,) target
    theta : (n + 1,) parameters

    Examples
    --------
    >>> cost([[1, 3], [1, 5]], [15, 23], [10, 2])
    5.0
    """
    residuals = X @ theta - y
    return float(np.mean(residuals**2))


@validate_arguments
def gradient(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """The cost's partial derivatives: ∇J = (2/m) Xᵀ(Xθ − y).

    Parameters
    ----------
    X : (m, n + 1) design matrix
    y : (m,) target
    theta : (n + 1,) parameters

    Returns
    -------
    (n + 1,) array

    Examples
    --------
    >>> gradient([[1, 3], [1, 5]], [15, 23], [10, 2])
    array([ -2., -12.])
    """
    m = len(y)
    residuals = X @ theta - y
    grad: Vector = 2 / m * (X.T @ residuals)
    return grad
