"""Chooses α and the iteration count for `LinearRegression`, and explains a failure to converge."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from .quadratic_cost import QuadraticCost
from .types import EPSILON, Matrix, Vector

DEFAULT_ALPHA_FRACTION = 0.9  # of the largest stable α
MAX_ITERATIONS = 1_000_000
# The largest change in the predictions that one parameter's error may cause, relative to y's scale.
MAX_RELATIVE_PREDICTION_ERROR = 1e-3


@dataclass(frozen=True)
class DescentPlan:
    """The settings with which gradient descent converges, computed from the cost's Hessian."""

    alpha: float
    tolerance: float  # the tightest that rounding error allows
    required_iterations: int  # an estimate of the steps needed to reach `tolerance`
    condition_number: float  # over the directions with nonzero curvature
    optimal_theta: Vector

    @classmethod
    def from_data(cls, X: Matrix, y: Vector, alpha: float | None) -> Self:
        """Plan a run with `alpha`, or with the default α. Raise ValueError if it would diverge."""
        cost = QuadraticCost.from_data(X, y)
        if alpha is None:
            alpha = DEFAULT_ALPHA_FRACTION * cost.stability_limit
        if cost.is_divergent(alpha):
            raise ValueError(
                f"Gradient descent diverges at alpha={alpha:g}: the stability limit for this data "
                f"is {cost.stability_limit:.4g}. Use a smaller `alpha`, or omit it."
            )
        # Each step multiplies the error along an eigenvector by 1 − αλ. The factor nearest to ±1
        # belongs to the smallest or the largest eigenvalue.
        max_eigenvalue, min_eigenvalue = float(cost.eigenvalues[0]), float(cost.eigenvalues[-1])
        slowest_rate = min(alpha * min_eigenvalue, 2 - alpha * max_eigenvalue)
        slowest_rate = max(slowest_rate, 1e-300)  # keeps the quotients finite for any α
        attainable_tolerance = 30 * EPSILON / max(alpha * min_eigenvalue, slowest_rate)
        tolerance = min(1e-9, max(1e-13, attainable_tolerance))
        required_iterations = math.ceil(math.log(1 / tolerance) / slowest_rate)
        condition_number = max_eigenvalue / min_eigenvalue if min_eigenvalue else math.inf
        return cls(alpha, tolerance, required_iterations, condition_number, cost.optimal_theta)

    @property
    def iteration_limit(self) -> int:
        """The steps to allow: a margin over the estimate, or none if that is impractical."""
        return 3 * self.required_iterations if self.required_iterations <= MAX_ITERATIONS else 0

    def is_near_optimum(self, X: Matrix, theta: Vector, target: Vector) -> bool:
        """Return True if no error in `theta` shifts the predictions much, relative to `target`."""
        column_rms = np.sqrt(np.mean(X**2, axis=0))
        prediction_errors = np.abs(theta - self.optimal_theta) * column_rms
        target_scale = target.std() or abs(target[0])
        return bool(prediction_errors.max() <= MAX_RELATIVE_PREDICTION_ERROR * target_scale)

    def format_failure(self, alpha: float | None, normalize: bool, penalty: float) -> str:
        """Explain that the run needs too many steps, and which of the user's settings to change."""
        if not normalize:
            fix = "set normalize=True"
        elif alpha is not None:
            fix = "omit `alpha`"
        elif penalty > 1:
            fix = "use a smaller `penalty`"
        else:
            fix = "drop a nearly dependent feature"
        return (
            f"Gradient descent converges too slowly: at alpha={self.alpha:.3g} it needs about "
            f"{self.required_iterations:.1e} steps, as the condition number is "
            f'{self.condition_number:.3g}. Use solver="exact", or {fix}.'
        )


def format_early_stop(iterations: int, normalize: bool) -> str:
    """Explain that a run with a fixed number of `iterations` stopped far from the minimum."""
    extra_fix = "" if normalize else ", and set normalize=True"
    return (
        f"Gradient descent has not converged after iterations={iterations}, so the slopes may be "
        f"wrong, even in sign. Increase `iterations`, or omit it to run to convergence{extra_fix}."
    )
