"""The stopping rules of gradient descent, and the classification of a finished run."""

import math
from typing import Literal

import numpy as np

from .quadratic_cost import QuadraticCost
from .rank import compute_column_norms
from .types import EPSILON, Formula, Matrix, Vector
from .validation import validate_positive

type Status = Literal["converged", "unfinished", "diverged"]

# A run stops once its cost has grown by this factor, which leaves enough history to plot.
DIVERGENCE_COST_RATIO = 1e12


class ConvergenceMonitor:
    """Detects that a run has diverged, or that θ is within `tolerance` of the minimum.

    `is_least_squares` says that `gradient` is that of the mean squared error, whose Hessian is
    constant. Any other Hessian is estimated by finite differences.
    """

    def __init__(
        self,
        X: Matrix,
        y: Vector,
        gradient: Formula,
        tolerance: float | None,
        is_least_squares: bool,
    ) -> None:
        self.X = X
        self.y = y
        self.gradient = gradient
        self.tolerance = tolerance
        self.is_least_squares = is_least_squares
        self.min_eigenvalue = math.nan  # λmin of the Hessian; NaN until it is computed
        if tolerance is not None:
            validate_positive(tolerance, "tolerance")
            self.target_rms = math.sqrt(y @ y / len(y))
            if is_least_squares:
                self.min_eigenvalue = QuadraticCost.from_data(X, y).eigenvalues[-1]

    def should_stop(self, theta: Vector, grad: Vector, costs: list[float]) -> bool:
        """Return True if `costs` has diverged, or if `theta` with gradient `grad` has converged."""
        cost_limit = DIVERGENCE_COST_RATIO * (abs(costs[0]) or math.inf)
        if not costs[-1] < cost_limit:  # also true for NaN
            return True
        return self.tolerance is not None and self._has_converged(theta, grad, self.tolerance)

    def classify_run(
        self, theta_history: list[Vector], cost_history: list[float]
    ) -> tuple[Matrix, Vector, Status]:
        """Return the histories as arrays, without any step that overflowed, and the status."""
        thetas, costs = np.array(theta_history), np.array(cost_history)
        if not math.isfinite(costs[0]):
            raise ValueError(
                f"The initial cost must be finite, got {costs[0]}. Check `cost` and `start`."
            )
        if not math.isfinite(costs[-1]):
            return thetas[:-1], costs[:-1], "diverged"
        if self._has_cost_increased(thetas, costs):
            return thetas, costs, "diverged"
        if self.tolerance is not None:
            theta = theta_history[-1]
            if self._has_converged(theta, self.gradient(self.X, self.y, theta), self.tolerance):
                return thetas, costs, "converged"
        return thetas, costs, "unfinished"

    def _has_cost_increased(self, thetas: Matrix, costs: Vector) -> bool:
        """Return True if a cost exceeds an earlier one by more than rounding error.

        With a stable α, that never happens.
        """
        increases = costs - np.minimum.accumulate(costs)
        if not increases.any():
            return False
        # A residual is a difference of terms of this magnitude, and inherits their rounding error.
        term_norms = np.abs(thetas) @ compute_column_norms(self.X) + np.linalg.norm(self.y)
        residual_errors = 8 * EPSILON * term_norms / math.sqrt(len(self.y))
        # (r + e)² − r² = 2er + e², where the typical residual r is the square root of the cost.
        squaring_errors = 2 * residual_errors * np.sqrt(np.abs(costs)) + residual_errors**2
        summation_errors = 1e-12 * np.abs(costs)
        return bool(np.any(increases > squaring_errors + summation_errors))

    def _has_converged(self, theta: Vector, grad: Vector, tolerance: float) -> bool:
        """Return True if the distance from `theta` to the minimum is at most tolerance × ‖θ‖."""
        gradient_norm = math.sqrt(grad @ grad)
        max_distance = tolerance * math.sqrt(theta @ theta)
        # The Hessian of a custom cost changes with θ, so confirm a success with a new estimate.
        if not self.is_least_squares and (
            math.isnan(self.min_eigenvalue) or self._is_near_minimum(gradient_norm, max_distance)
        ):
            self.min_eigenvalue = self._estimate_min_eigenvalue(theta)
        return self._is_near_minimum(gradient_norm, max_distance)

    def _is_near_minimum(self, gradient_norm: float, max_distance: float) -> bool:
        """Return True if ‖∇J‖/λmin, a bound on the distance to the minimum, is <= `max_distance`.

        A small gradient alone proves nothing where the curvature λmin is small too.
        """
        if not self.min_eigenvalue > 0:
            return False
        # Rounding y moves the minimum this far, which matters only if the minimum is at θ = 0.
        rounding_distance = 4 * EPSILON * self.target_rms / math.sqrt(self.min_eigenvalue)
        return gradient_norm <= self.min_eigenvalue * (max_distance + rounding_distance)

    def _estimate_min_eigenvalue(self, theta: Vector) -> float:
        """Estimate the Hessian's λmin at `theta` by central differences, or 0 if they overflow."""
        step = 1e-5 * (np.abs(theta).max() or 1.0)
        differences = []
        for offset in step * np.eye(len(theta)):
            forward = self.gradient(self.X, self.y, theta + offset)
            backward = self.gradient(self.X, self.y, theta - offset)
            differences.append(forward - backward)
        if not np.isfinite(differences).all():
            return 0.0
        hessian = np.array(differences) / (2 * step)
        return float(np.linalg.eigvalsh(hessian)[0])
