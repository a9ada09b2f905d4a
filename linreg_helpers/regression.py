"""The complete workflow in one object: validate, scale, solve, unscale, predict."""

import warnings
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from ._internal.dependent_columns import DependentColumnsWarning
from ._internal.descent_plan import DescentPlan, format_early_stop
from ._internal.estimator import Regressor
from ._internal.fitting import (
    LeastSquaresProblem,
    find_dependent_features,
    solve_if_full_rank,
    validate_settings,
)
from ._internal.least_squares import solve_least_squares
from ._internal.pandas_types import get_column_names
from ._internal.types import Vector
from ._internal.validation import as_data, select_fitted_columns, validate_row_labels
from .descent import Descent, gradient_descent
from .evaluation import r2
from .scaling import Standardizer


@dataclass(eq=False)
class LinearRegression(Regressor):
    """Linear regression with scikit-learn's `fit`, `predict` and `score`.

    Parameters
    ----------
    solver : "exact" or "descent"
    normalize : standardize the features before descent or a penalty
    alpha : the learning rate for descent; by default 0.9 of the largest stable one
    iterations : take exactly this many steps from θ = 0, and warn if that is too few; by default,
        run until converged
    penalty : λ in J + λ‖θ₁…θₙ‖², on the standardized features if `normalize` is on

    Attributes
    ----------
    intercept_ : float
    coef_ : (n,) array, in the features' original units
    descent_ : the `Descent`, if that solver was used

    Examples
    --------
    >>> model = LinearRegression().fit([[1], [2], [3]], [5, 7, 9])
    >>> model.coef_.round(6), model.predict([[10]]).round(6)
    (array([2.]), array([23.]))
    """

    solver: Literal["exact", "descent"] = "exact"
    _: KW_ONLY
    normalize: bool = True
    alpha: float | None = None
    iterations: int | None = None
    penalty: float = 0.0

    def fit(self, features: ArrayLike, target: ArrayLike) -> Self:
        """Learn from an (m, n) table, without a ones column, and its (m,) target."""
        # 1. Validate.
        validate_settings(self.solver, self.alpha, self.iterations, self.penalty)
        table, y = as_data(features, target, ("features", "target"))
        names = get_column_names(features)
        vars(self).pop("descent_", None)  # an earlier fit may have set it

        # Scaling cannot change a unique least-squares solution, and skipping it is much faster.
        is_scale_invariant = self.solver == "exact" and not self.penalty
        theta = solve_if_full_rank(table, y) if is_scale_invariant else None
        if theta is None:
            # 2. Scale.
            should_standardize = self.normalize or is_scale_invariant
            scaler = Standardizer() if should_standardize else _IdentityScaler()
            scaled = scaler.fit(table).transform(table)

            # 3. Solve, for the combinations of features that the data determines.
            has_penalty = self.penalty > 0
            dependent_indices, basis = find_dependent_features(
                table,
                scaled,
                y,
                scaler.mean_,
                scaler.std_,
                is_standardized=should_standardize,
                has_penalty=has_penalty,
            )
            if dependent_indices:
                warning = DependentColumnsWarning.from_columns(
                    table, dependent_indices, names, is_design_matrix=False, has_penalty=has_penalty
                )
                warnings.warn(warning, stacklevel=2)
            problem = LeastSquaresProblem.from_features(
                scaled, y, basis, self.penalty, center_target=self.iterations is None
            )
            if self.solver == "exact":
                scaled_theta = _solve_exactly(problem)
            else:
                self.descent_ = _solve_by_descent(
                    problem, y, self.alpha, self.iterations, self.normalize, self.penalty
                )
                scaled_theta = self.descent_.theta

            # 4. Unscale.
            theta = scaler.unscale(scaled_theta)

        self.intercept_ = float(theta[0])
        self.coef_: Vector = theta[1:]
        self._names = names
        return self

    def predict(self, features: ArrayLike) -> Vector:
        """One prediction for each row. DataFrame columns are matched by name."""
        if not hasattr(self, "coef_"):
            raise ValueError("This model has seen no data. Call `.fit(features, target)` first.")
        table = select_fitted_columns(features, self._names, len(self.coef_))
        predicted: Vector = table @ self.coef_
        predicted += self.intercept_
        return predicted

    def score(self, features: ArrayLike, target: ArrayLike) -> float:
        """R² of the predictions for these rows."""
        validate_row_labels(features, target, ("features", "target"))
        return r2(target, self.predict(features))


def _solve_exactly(problem: LeastSquaresProblem) -> Vector:
    """Return the optimal θ for the scaled features, from the direct solver."""
    theta, _ = solve_least_squares(problem.X, problem.y)
    return problem.restore_theta(theta)


def _solve_by_descent(
    problem: LeastSquaresProblem,
    target: Vector,
    alpha: float | None,
    iterations: int | None,
    normalize: bool,
    penalty: float,
) -> Descent:
    """Run gradient descent for `iterations` steps, or else until it converges.

    The errors in θ are measured against the scale of `target`. `normalize` and `penalty` only
    select the advice in a message.
    """
    X, y = problem.X, problem.y
    plan = DescentPlan.from_data(X, y, alpha)
    if iterations is None:
        run = gradient_descent(X, y, plan.alpha, plan.iteration_limit, tolerance=plan.tolerance)
        if run.status != "converged":
            raise ValueError(plan.format_failure(alpha, normalize, penalty))
    else:
        run = gradient_descent(X, y, plan.alpha, iterations)
        if not plan.is_near_optimum(X, run.theta, target):
            warnings.warn(format_early_stop(iterations, normalize), stacklevel=3)
    return replace(run, thetas=problem.restore_theta(run.thetas))


class _IdentityScaler(Standardizer):
    """The scaler for `normalize=False`: it only replaces constant columns with zeros."""

    def fit(self, features: ArrayLike, target: object = None) -> Self:
        super().fit(features)
        self.mean_ = np.zeros_like(self.mean_)
        self.std_ = np.where(self.std_ > 0, 1.0, 0.0)
        return self
