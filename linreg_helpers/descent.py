"""Gradient descent: θ ← θ − α∇J, repeated."""

import inspect
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import model
from ._internal.convergence import ConvergenceMonitor, Status
from ._internal.descent_inputs import (
    compute_cost_fast,
    validate_descent_inputs,
    wrap_custom_formula,
)
from ._internal.progress import iter_with_progress
from ._internal.types import Formula, Matrix, Vector


@dataclass(frozen=True, repr=False, eq=False)
class Descent:
    """The history of one run. `thetas` and `costs` have entries for the start and each step."""

    thetas: Matrix
    costs: Vector
    status: Status  # "converged", "unfinished" or "diverged"

    @property
    def theta(self) -> Vector:
        """The final θ."""
        return np.array(self.thetas[-1])

    @property
    def steps(self) -> int:
        """The number of steps taken."""
        return len(self.costs) - 1

    def __repr__(self) -> str:
        return (
            f"Descent({self.status}, steps={self.steps}, "
            f"cost from {self.costs[0]:.6g} to {self.costs[-1]:.6g})"
        )


@np.errstate(all="ignore")  # overflow is reported as the status "diverged"
def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    alpha: float,
    iterations: int,
    *,
    start: ArrayLike | None = None,
    tolerance: float | None = None,
    cost: Formula = model.cost,
    gradient: Formula = model.gradient,
) -> Descent:
    """Repeat the update θ ← θ − α∇J, and record every θ and cost.

    Parameters
    ----------
    X : (m, n + 1) design matrix
    y : (m,) target
    alpha : the learning rate
    iterations : the maximum number of steps
    start : (n + 1,) initial θ; zeros by default
    tolerance : stop once θ is this close to the minimum, relative to ‖θ‖
    cost, gradient : functions of (X, y, theta), to minimize a different cost

    Returns
    -------
    Descent
        Its status is "diverged" if the cost increased, "converged" if `tolerance` was met, and
        otherwise "unfinished".

    Examples
    --------
    >>> run = gradient_descent([[1, -1], [1, 1]], [1, 5], 0.1, 1000, tolerance=1e-9)
    >>> run.status, run.theta.round(6)
    ('converged', array([3., 2.]))
    """
    X, y, theta = validate_descent_inputs(X, y, alpha, iterations, start)
    cost = compute_cost_fast if cost is model.cost else wrap_custom_formula(cost, ())
    is_least_squares = gradient is model.gradient
    if is_least_squares:
        gradient = inspect.unwrap(gradient)  # the same formula, without validation at every step
    else:
        gradient = wrap_custom_formula(gradient, theta.shape)
    monitor = ConvergenceMonitor(X, y, gradient, tolerance, is_least_squares)

    thetas, costs = [theta], [cost(X, y, theta)]
    for _ in iter_with_progress(iterations, unit="step"):
        grad = gradient(X, y, theta)
        if monitor.should_stop(theta, grad, costs):  # converged or diverged
            break
        theta = theta - alpha * grad
        thetas.append(theta)
        costs.append(cost(X, y, theta))
    return Descent(*monitor.classify_run(thetas, costs))
