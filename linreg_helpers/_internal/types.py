"""Type aliases and constants that the package shares."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

# `NDArray` leaves the shape as `Any`, which makes the type of `X @ theta` `Any` too.
type Vector = np.ndarray[tuple[int, ...], np.dtype[np.float64]]
type Matrix = np.ndarray[tuple[int, ...], np.dtype[np.float64]]
type Names = list[Hashable] | None  # column names; None for an array or a list
type Formula = Callable[[Matrix, Vector, Vector], Any]  # a function of X, y and theta

EPSILON = float(np.finfo(float).eps)  # machine epsilon: the gap between 1 and the next float
