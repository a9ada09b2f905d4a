"""What the Hessian H = (2/m) XᵀX, the curvature of the cost, implies for gradient descent."""

import numpy as np
from numpy.typing import ArrayLike

from ._internal.quadratic_cost import QuadraticCost
from ._internal.validation import as_data, as_nonzero_matrix, validate_positive


def max_stable_alpha(X: ArrayLike) -> float:
    """The stability limit, 2/λmax, for an (m, n + 1) design matrix. Any smaller α converges.

    Examples
    --------
    >>> round(max_stable_alpha([[1, -2], [1, 2]]), 6)
    0.25
    """
    X = as_nonzero_matrix(X)
    m, column_count = X.shape
    # With more columns than rows, XXᵀ is smaller than XᵀX and has the same largest eigenvalue.
    H = 2 / m * (X.T @ X if column_count <= m else X @ X.T)
    return float(2 / np.linalg.eigvalsh(H).max())


def condition_number(X: ArrayLike) -> float:
    """λmax/λmin of H: 1 for circular contours, large for elongated ones, infinite if singular.

    Examples
    --------
    >>> round(condition_number([[1, -2], [1, 2]]), 6)
    4.0
    """
    X = as_nonzero_matrix(X)
    y = np.zeros(len(X))  # H does not depend on the target
    return QuadraticCost.from_data(X, y).condition_number


def steps_to_converge(X: ArrayLike, y: ArrayLike, alpha: float) -> float:
    """The steps from θ = 0 until the excess cost, J − J*, is a millionth of its initial value.

    The count comes from the eigenvalues of H, without running gradient descent. Use it to compare
    values of α: θ converges more slowly than the cost does.

    Returns
    -------
    An integer, or `math.inf` if `alpha` is at or above the stability limit.

    Examples
    --------
    >>> X, y = [[1, -2], [1, 2]], [1, 5]
    >>> steps_to_converge(X, y, 0.1), steps_to_converge(X, y, 0.3)
    (31, inf)
    """
    validate_positive(alpha, "alpha")
    X, y = as_data(X, y)
    return QuadraticCost.from_data(X, y).count_steps(alpha)
