"""The eigendecomposition of the least-squares cost, which gives descent in closed form."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from .rank import RankDecomposition, compress_rows, compute_column_norms
from .types import Matrix, Vector
from .validation import as_nonzero_matrix

# The fraction of the initial excess cost, J − J*, at which a run counts as converged.
EXCESS_COST_TOLERANCE = 1e-6


@dataclass(frozen=True)
class QuadraticCost:
    """The mean squared error, expressed in the eigenvectors of its Hessian H.

    Along an eigenvector with eigenvalue λ, each step of gradient descent multiplies the distance
    to the minimum by 1 − αλ. Zero eigenvalues, along which descent never moves, are omitted.
    """

    eigenvalues: Vector  # in descending order
    eigenvectors: Matrix  # one per row
    optimal_theta: Vector
    min_cost: float  # the cost at `optimal_theta`

    @classmethod
    def from_data(cls, X: Matrix, y: Vector) -> Self:
        """Decompose the cost by an SVD of X. Forming H would lose its small eigenvalues."""
        X, y = compress_rows(X, y)
        X = as_nonzero_matrix(X)
        rank = len(RankDecomposition.from_matrix(X).basis)
        # Sorting by descending norm keeps small singular values accurate if the scales differ.
        column_order = np.argsort(-compute_column_norms(X))
        X, y = compress_rows(X[:, column_order], y)
        U, singular_values, Vt = np.linalg.svd(X, full_matrices=False)

        rank = min(rank, int(np.count_nonzero(singular_values)))
        U, singular_values = U[:, :rank], singular_values[:rank]
        eigenvectors = Vt[:rank, column_order.argsort()]
        eigenvalues = 2 / len(y) * singular_values**2
        optimal_theta = (y @ U / singular_values) @ eigenvectors
        residuals = y - U @ (y @ U)
        return cls(eigenvalues, eigenvectors, optimal_theta, float(np.mean(residuals**2)))

    @property
    def stability_limit(self) -> float:
        """2/λmax: gradient descent converges for any smaller α."""
        return float(2 / self.eigenvalues[0])

    @property
    def condition_number(self) -> float:
        """λmax/λmin, or infinity if H is singular."""
        if len(self.eigenvalues) < len(self.optimal_theta):
            return math.inf
        return float(self.eigenvalues[0] / self.eigenvalues[-1])

    def is_divergent(self, alpha: float) -> bool:
        """Return True if `alpha` is at or above the stability limit, within rounding error."""
        return alpha >= self.stability_limit * (1 - 1e-13)

    def compute_path(self, alpha: float, steps: int) -> Matrix:
        """Return the (steps + 1, n + 1) iterates of descent from θ = 0. They may overflow."""
        optimal_coordinates = self.eigenvectors @ self.optimal_theta
        step_indices = np.arange(steps + 1)[:, None]
        with np.errstate(over="ignore", invalid="ignore"):
            remaining_fractions = (1 - alpha * self.eigenvalues) ** step_indices
            coordinates = (1 - remaining_fractions) * optimal_coordinates
            return np.asarray(coordinates @ self.eigenvectors)

    def compute_costs(self, thetas: Matrix) -> Vector:
        """Return the cost of each θ in the last axis of `thetas`."""
        with np.errstate(over="ignore", invalid="ignore"):
            offsets = (thetas - self.optimal_theta) @ self.eigenvectors.T
            return np.asarray(self.min_cost + offsets**2 @ self.eigenvalues / 2)

    def count_steps(self, alpha: float) -> float:
        """Return the steps from θ = 0 to EXCESS_COST_TOLERANCE, or infinity if `alpha` diverges."""
        if self.is_divergent(alpha):
            return math.inf
        initial_excess = self.eigenvalues * (self.eigenvectors @ self.optimal_theta) ** 2
        if not initial_excess.any():
            return 0
        # log((1 − αλ)²), in a form that stays accurate at αλ = 1e-20 and finite at αλ = 1.
        rates = alpha * self.eigenvalues
        log_decay = np.log1p(np.maximum(rates * (rates - 2), -1 + 1e-16))

        def has_converged(step_count: int) -> bool:
            excess = initial_excess @ np.exp(log_decay * float(step_count))
            return bool(excess <= EXCESS_COST_TOLERANCE * initial_excess.sum())

        # Double the upper bound until it suffices, then bisect.
        lower, upper = 0, 1
        while not has_converged(upper):
            if upper > 1e300:
                return math.inf
            lower, upper = upper, 2 * upper
        while upper - lower > 1:
            middle = (lower + upper) // 2
            if has_converged(middle):
                upper = middle
            else:
                lower = middle
        return upper
