"""Derived features, with which a linear model can fit curves."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ._internal.pandas_types import get_column_names, is_pandas_object
from ._internal.types import Matrix
from ._internal.validation import as_matrix, validate_integer

if TYPE_CHECKING:
    import pandas as pd


def polynomial_features(features: ArrayLike, degree: int) -> "Matrix | pd.DataFrame":
    """Replace each feature x by x, x², … up to `degree`. There are no products of two features.

    Center x first: powers of a number far from zero are nearly collinear.

    Returns
    -------
    (m, n × degree) array, or a DataFrame if the features have names

    Examples
    --------
    >>> import pandas as pd
    >>> polynomial_features(pd.Series([2, 3], name="x"), 3)
         x  x^2   x^3
    0  2.0  4.0   8.0
    1  3.0  9.0  27.0
    """
    validate_integer(degree, "degree", 1)
    table = as_matrix(features, "features")
    exponents = np.arange(1, degree + 1)
    powers = table[:, :, None] ** exponents  # (m, n, degree)
    powers = powers.reshape(len(table), -1)
    names = get_column_names(features)
    if not (names and is_pandas_object(features)):
        return powers

    import pandas as pd

    labels = [f"{name}^{k}" if k > 1 else name for name in names for k in exponents]
    return pd.DataFrame(powers, index=features.index, columns=labels)
