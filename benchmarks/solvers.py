"""The solvers' time, peak memory and correct digits."""

import re
import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.base import BaseEstimator
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import linreg_helpers as lh
from linreg_helpers._internal.types import Matrix, Vector

from .timing import (
    format_milliseconds,
    format_ratio,
    generate_dataset,
    measure_median_seconds,
    print_header,
    print_row,
)

BLAS_PAUSE_SECONDS = 0.15
NIST_HEADER_LINE_COUNT = 60


def report_speed() -> None:
    _report_least_squares_speed()
    _report_linear_regression_speed()
    _report_wide_data_speed()
    _report_gradient_descent_speed()


def _report_least_squares_speed() -> None:
    """Time `least_squares` as the features' mean, and with it the condition number, grows."""
    print_header(
        "`least_squares`, 1,000,000 × 20", "Time", "Faster than scikit-learn", "than `lstsq`"
    )
    for mean in (10, 1000, 1e6):
        features, y = generate_dataset(1_000_000, 20, mean)
        X = lh.design_matrix(features)
        seconds, sklearn_seconds, lstsq_seconds = measure_median_seconds(
            partial(lh.least_squares, X, y),
            partial(LinearRegression().fit, features, y),
            partial(np.linalg.lstsq, X, y),
            pause_seconds=BLAS_PAUSE_SECONDS,
        )
        print_row(
            f"features near {mean:,.0f}",
            format_milliseconds(seconds),
            format_ratio(sklearn_seconds / seconds),
            format_ratio(lstsq_seconds / seconds),
        )


def _measure_peak_bytes(function: Callable[[], object]) -> int:
    tracemalloc.start()
    function()
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak_bytes


def _report_linear_regression_speed() -> None:
    """Compare `fit` and `predict` with scikit-learn's, on arrays and on DataFrames."""
    print_header(
        "`LinearRegression`", "Fit", "Fit, faster by", "Predict, faster by", "Share of memory"
    )
    for m, n in [(400, 3), (10_000, 10), (1_000_000, 20), (20_000, 500)]:
        array, y = generate_dataset(m, n)
        inputs: dict[str, Matrix | pd.DataFrame] = {
            "array": array,
            "DataFrame": pd.DataFrame(array).add_prefix("x"),
        }
        for input_type, features in inputs.items():
            model, sklearn_model = lh.LinearRegression(), LinearRegression()
            fit = partial(model.fit, features, y)
            sklearn_fit = partial(sklearn_model.fit, features, y)
            pause_seconds = BLAS_PAUSE_SECONDS if m > 1000 else 0
            fit_seconds, sklearn_fit_seconds = measure_median_seconds(
                fit, sklearn_fit, min_duration=3, pause_seconds=pause_seconds
            )
            predict_seconds, sklearn_predict_seconds = measure_median_seconds(
                partial(model.predict, features), partial(sklearn_model.predict, features)
            )
            memory_ratio = _measure_peak_bytes(fit) / _measure_peak_bytes(sklearn_fit)
            print_row(
                f"{m:,} × {n}, {input_type}",
                format_milliseconds(fit_seconds),
                format_ratio(sklearn_fit_seconds / fit_seconds),
                format_ratio(sklearn_predict_seconds / predict_seconds),
                f"{memory_ratio:.0%}",
            )


def _report_wide_data_speed() -> None:
    """Compare `fit` with a scikit-learn pipeline where n > m, with and without a penalty."""
    print_header("More features than rows", "Fit", "Faster than scikit-learn, with its scaler")
    for m, n, penalty in [(50, 20_000, 0), (50, 5000, 0.1), (300, 3000, 0), (300, 3000, 0.1)]:
        features, y = generate_dataset(m, n)
        sklearn_model = Ridge(alpha=m * penalty) if penalty else LinearRegression()
        pipeline = make_pipeline(StandardScaler(), sklearn_model)
        with warnings.catch_warnings(action="ignore"):  # n > m, so the columns are dependent
            seconds, sklearn_seconds = measure_median_seconds(
                partial(lh.LinearRegression(penalty=penalty).fit, features, y),
                partial(pipeline.fit, features, y),
                min_duration=2,
                pause_seconds=BLAS_PAUSE_SECONDS,
            )
        label = f"{m:,} × {n:,}, ridge" if penalty else f"{m:,} × {n:,}"
        print_row(label, format_milliseconds(seconds), format_ratio(sklearn_seconds / seconds))


def _run_baseline_descent(X: Matrix, y: Vector, alpha: float, step_count: int) -> list[float]:
    """Run gradient descent with no validation or convergence test, and return the costs."""
    theta = np.zeros(X.shape[1])
    costs = []
    for _ in range(step_count):
        residuals = X @ theta - y
        costs.append(float(residuals @ residuals) / len(y))
        theta = theta - alpha * 2 / len(y) * (X.T @ residuals)
    return costs


def _report_gradient_descent_speed() -> None:
    print_header("`gradient_descent`", "Time", "Of a bare loop's time")
    for m, n, step_count in [(314, 3, 1000), (100_000, 10, 200)]:
        features, y = generate_dataset(m, n)
        X = lh.design_matrix(features)
        alpha = lh.max_stable_alpha(X) / 2
        seconds, baseline_seconds = measure_median_seconds(
            partial(lh.gradient_descent, X, y, alpha, step_count),
            partial(_run_baseline_descent, X, y, alpha, step_count),
        )
        label = f"{m:,} × {n}, {step_count:,} steps"
        print_row(label, format_milliseconds(seconds), f"{seconds / baseline_seconds:.2f}×")


def _fit_theta(model: lh.LinearRegression | BaseEstimator, X: Matrix, y: Vector) -> Vector:
    """Fit `model` to the design matrix `X`, and return its intercept and coefficients as theta."""
    model.fit(X[:, 1:], y)
    return np.append(model.intercept_, model.coef_)


def _load_nist_problem(path: Path) -> tuple[Matrix, Vector, Vector]:
    """Return the design matrix, the target and the certified theta of a NIST .dat file."""
    lines = path.read_text().splitlines()
    header = "\n".join(lines[:NIST_HEADER_LINE_COUNT])
    certified_theta = np.array(re.findall(r"(?m)^\s*B\d+\s+(\S+)", header), float)
    table = np.loadtxt(lines[NIST_HEADER_LINE_COUNT:])
    y, features = table[:, 0], table[:, 1:]
    if features.shape[1] == 1:  # a polynomial in one variable
        features = features ** np.arange(1, len(certified_theta))
    return lh.design_matrix(features), y, certified_theta


def _count_correct_digits(theta: Vector, certified_theta: Vector) -> float:
    """Return the correct digits of the least accurate coefficient, between 0 and 15."""
    max_relative_error = np.abs(theta / certified_theta - 1).max()
    return float(abs(np.log10(np.clip(max_relative_error, 1e-15, 1))))


def report_accuracy(nist_directory: Path) -> None:
    """Print each solver's correct digits on NIST's linear least squares problems."""
    solvers: dict[str, Callable[[Matrix, Vector], Vector]] = {
        "`least_squares`": lh.least_squares,
        "`LinearRegression`": partial(_fit_theta, lh.LinearRegression()),
        "scikit-learn": partial(_fit_theta, LinearRegression()),
        "statsmodels QR": lambda X, y: sm.OLS(y, X).fit(method="qr").params,
        "`lstsq`": lambda X, y: np.linalg.lstsq(X, y)[0],
        "`inv`": lambda X, y: np.linalg.inv(X.T @ X) @ X.T @ y,
    }
    digits_by_problem = []
    for path in sorted(nist_directory.glob("*.dat")):
        X, y, certified_theta = _load_nist_problem(path)
        thetas = [solve(X, y) for solve in solvers.values()]
        digits_by_problem.append(
            [_count_correct_digits(theta, certified_theta) for theta in thetas]
        )

    print_header("Correct digits", *solvers)
    summaries = {
        f"mean of {len(digits_by_problem)} problems": np.mean(digits_by_problem, axis=0),
        "the worst problem": np.min(digits_by_problem, axis=0),
    }
    for label, digits_by_solver in summaries.items():
        print_row(label, *(f"{digits:.1f}" for digits in digits_by_solver))
