"""Solutions, known mistakes and hidden tests for "A cost that shrugs off a typo"."""

import numpy as np
from numpy.random import RandomState

from linreg_helpers import Mistake, design_matrix

from .marking import FloatArray, Inputs, Problem

# Above every residual of the visible and generated inputs, so the Huber loss is the squared loss.
LARGE_DELTA = 1e4


def weighted_cost(X: FloatArray, y: FloatArray, theta: FloatArray, weights: FloatArray) -> float:
    """Return the weighted mean of the squared residuals."""
    residuals = X @ theta - y
    return float(weights @ residuals**2 / weights.sum())


def weighted_gradient(
    X: FloatArray, y: FloatArray, theta: FloatArray, weights: FloatArray
) -> FloatArray:
    """Return the gradient of `weighted_cost` with respect to `theta`."""
    residuals = X @ theta - y
    gradient: FloatArray = 2 * (weights * residuals) @ X / weights.sum()
    return gradient


def huber_cost(X: FloatArray, y: FloatArray, theta: FloatArray, delta: float) -> float:
    """Return the mean Huber loss: r² for |r| <= delta, and linear in |r| beyond."""
    absolute_residuals = np.abs(X @ theta - y)
    excess = np.maximum(absolute_residuals - delta, 0)
    return float(np.mean(absolute_residuals**2 - excess**2))


def huber_gradient(X: FloatArray, y: FloatArray, theta: FloatArray, delta: float) -> FloatArray:
    """Return the gradient of `huber_cost` with respect to `theta`."""
    clipped_residuals = np.clip(X @ theta - y, -delta, delta)
    gradient: FloatArray = 2 * clipped_residuals @ X / len(y)
    return gradient


def robust_fit(
    features: FloatArray, y: FloatArray, delta: float, alpha: float, iterations: int
) -> FloatArray:
    """Return theta in the features' units, after gradient descent on the Huber cost."""
    return unscale_theta(descend_standardized(features, y, delta, alpha, iterations), features)


def descend_standardized(
    features: FloatArray, y: FloatArray, delta: float, alpha: float, iterations: int, ddof: int = 0
) -> FloatArray:
    """Return theta for the standardized features, after gradient descent on the Huber cost."""
    X = design_matrix((features - features.mean(axis=0)) / features.std(axis=0, ddof=ddof))
    theta: FloatArray = np.zeros(X.shape[1])
    for _ in range(iterations):
        theta = theta - alpha * huber_gradient(X, y, theta, delta)
    return theta


def unscale_theta(theta: FloatArray, features: FloatArray, ddof: int = 0) -> FloatArray:
    """Convert `theta` for the standardized features to the original units."""
    slopes = theta[1:] / features.std(axis=0, ddof=ddof)
    intercept = theta[0] - slopes @ features.mean(axis=0)
    return np.append(intercept, slopes)


def compute_one_sided_cost(X: FloatArray, y: FloatArray, theta: FloatArray, delta: float) -> float:
    """A wrong `huber_cost`, which compares the signed residual with `delta`."""
    residuals = X @ theta - y
    linear_losses = 2 * delta * np.abs(residuals) - delta**2
    return float(np.mean(np.where(residuals <= delta, residuals**2, linear_losses)))


def compute_discontinuous_cost(
    X: FloatArray, y: FloatArray, theta: FloatArray, delta: float
) -> float:
    """A wrong `huber_cost`, whose linear part lacks the term −δ²."""
    magnitudes = np.abs(X @ theta - y)
    return float(np.mean(np.where(magnitudes <= delta, magnitudes**2, 2 * delta * magnitudes)))


def compute_gradient_replacing_outliers(
    X: FloatArray, y: FloatArray, theta: FloatArray, delta: float, replacement: float
) -> FloatArray:
    """A wrong `huber_gradient`, which uses `replacement` for every residual beyond ±`delta`."""
    residuals = X @ theta - y
    replaced_residuals = np.where(np.abs(residuals) <= delta, residuals, replacement)
    gradient: FloatArray = 2 * replaced_residuals @ X / len(y)
    return gradient


def fit_with_sample_deviation(
    features: FloatArray, y: FloatArray, delta: float, alpha: float, iterations: int
) -> FloatArray:
    """A wrong `robust_fit`, whose standard deviations divide by m − 1."""
    theta = descend_standardized(features, y, delta, alpha, iterations, ddof=1)
    return unscale_theta(theta, features, ddof=1)


def generate_model(rng: RandomState, feature_count: int, min_residual: float = -9) -> Inputs:
    """Return X, y and a theta whose residuals are uniform between `min_residual` and 9."""
    X = design_matrix(rng.normal(size=(rng.randint(10, 30), feature_count)))
    theta = rng.normal(size=feature_count + 1)
    residuals = rng.uniform(min_residual, 9, len(X))
    return X, X @ theta - residuals, theta


def generate_weighted_input(
    rng: RandomState, feature_count: int, unit_mean: bool = False
) -> Inputs:
    """Return X, y, theta and weights, of which one is 0. With `unit_mean`, their mean is 1."""
    X, y, theta = generate_model(rng, feature_count)
    weights = rng.uniform(0.5, 5, len(y))
    weights[3] = 0
    return X, y, theta, weights / weights.mean() if unit_mean else weights


def generate_fit_input(rng: RandomState, feature_count: int, standardized: bool = False) -> Inputs:
    """Return features, y, delta, alpha and iterations. The noise in y has heavy tails."""
    features = rng.normal(size=(rng.randint(15, 30), feature_count))
    slopes = rng.normal(0, 3, feature_count)
    y = 5 + features @ slopes + 2 * rng.standard_t(2, len(features))
    if standardized:
        return (features - features.mean(axis=0)) / features.std(axis=0), y, 2.0, 0.1, 25
    scales, offsets = rng.uniform(2, 50, feature_count), rng.uniform(10, 99, feature_count)
    delta, alpha, iterations = rng.uniform(1, 3), rng.uniform(0.05, 0.2), rng.randint(10, 40)
    return features * scales + offsets, y, delta, alpha, iterations


def build_constant_model(features: FloatArray, y: FloatArray) -> Inputs:
    """Return X, y and a theta that predicts half of the median of `y` for every row."""
    theta = np.append(np.median(y) / 2, np.zeros(features.shape[1]))
    return design_matrix(features), y, theta


# X, y and theta.
THREE_ROWS = [[1.0, -1.0], [1.0, 0.0], [1.0, 1.0]], [32.0, 25.0, 11.0], [20.0, -6.0]
FOUR_ROWS = (
    [[1.0, 2.0, 0.5], [1.0, -1.0, 3.0], [1.0, 4.0, 1.0], [1.0, 0.0, -2.0]],
    [4.0, 9.0, -3.0, 2.5],
    [1.0, 0.5, 1.5],
)
WEIGHTED_INPUTS = [(*THREE_ROWS, [1.0, 1.0, 2.0]), (*FOUR_ROWS, [3.0, 0.5, 2.0, 1.0])]
HUBER_INPUTS = [(*THREE_ROWS, 4.0), (*FOUR_ROWS, 2.5)]
WEIGHTED_TESTS = {
    "weights whose mean is 1": lambda rng: generate_weighted_input(
        rng, feature_count=1, unit_mean=True
    ),
    "any weights": lambda rng: generate_weighted_input(rng, feature_count=1),
    "four features": lambda rng: generate_weighted_input(rng, feature_count=4),
}
HUBER_TESTS = {
    "no prediction too low": lambda rng: (
        *generate_model(rng, feature_count=1, min_residual=0),
        rng.uniform(2, 5),
    ),
    "residuals of both signs": lambda rng: (
        *generate_model(rng, feature_count=1),
        rng.uniform(2, 5),
    ),
    "four features": lambda rng: (*generate_model(rng, feature_count=4), rng.uniform(0.5, 5)),
}
DIVIDED_BY_M_MESSAGE = "That divides by m. Divide by the sum of the weights."
UNWEIGHTED_MESSAGE = "That treats every row alike. Where do the weights come in?"
PLAIN_SQUARES_MESSAGE = (
    "That is the result for plain squares. Residuals beyond ±δ need the linear rule."
)
ONE_SIDE_MESSAGE = "Large negative residuals are treated as small ones. Compare their size with δ."

PROBLEMS = [
    Problem(
        solution=weighted_cost,
        visible_inputs=WEIGHTED_INPUTS,
        mistakes=[
            Mistake(
                "divided_by_m",
                DIVIDED_BY_M_MESSAGE,
                lambda X, y, theta, weights: np.mean(weights * (X @ theta - y) ** 2),
            ),
            Mistake(
                "unweighted",
                UNWEIGHTED_MESSAGE,
                lambda X, y, theta, weights: np.mean((X @ theta - y) ** 2),
            ),
            Mistake(
                "weights_squared",
                "The weights are squared along with the residuals. Square first, then weigh.",
                lambda X, y, theta, weights: (
                    np.sum((weights * (X @ theta - y)) ** 2) / weights.sum()
                ),
            ),
        ],
        hidden_tests=WEIGHTED_TESTS,
        build_data_input=lambda features, y: (
            *build_constant_model(features, y),
            np.linspace(1, 3, len(y)),
        ),
    ),
    Problem(
        solution=weighted_gradient,
        visible_inputs=WEIGHTED_INPUTS,
        mistakes=[
            Mistake(
                "divided_by_m",
                DIVIDED_BY_M_MESSAGE,
                lambda X, y, theta, weights: 2 * (weights * (X @ theta - y)) @ X / len(y),
            ),
            Mistake(
                "unweighted",
                UNWEIGHTED_MESSAGE,
                lambda X, y, theta, weights: 2 * (X @ theta - y) @ X / len(y),
            ),
            Mistake(
                "no_two",
                "That is half of the gradient. What is the derivative of r²?",
                lambda X, y, theta, weights: weighted_gradient(X, y, theta, weights) / 2,
            ),
        ],
        hidden_tests=WEIGHTED_TESTS,
        build_data_input=lambda features, y: (
            *build_constant_model(features, y),
            np.linspace(1, 3, len(y)),
        ),
    ),
    Problem(
        solution=huber_cost,
        visible_inputs=HUBER_INPUTS,
        mistakes=[
            Mistake(
                "plain_squares",
                PLAIN_SQUARES_MESSAGE,
                lambda X, y, theta, delta: huber_cost(X, y, theta, LARGE_DELTA),
            ),
            Mistake(
                "one_side",
                ONE_SIDE_MESSAGE,
                compute_one_sided_cost,
            ),
            Mistake(
                "jump",
                "The loss jumps at δ. Is the − δ² missing from the straight part?",
                compute_discontinuous_cost,
            ),
            Mistake(
                "capped",
                "The loss stops growing at δ. Beyond it, it should rise along a straight line.",
                lambda X, y, theta, delta: np.mean(np.minimum((X @ theta - y) ** 2, delta**2)),
            ),
            Mistake(
                "half_convention",
                "That is half of our cost, as many books have it. Here a small residual costs r².",
                lambda X, y, theta, delta: huber_cost(X, y, theta, delta) / 2,
            ),
        ],
        hidden_tests=HUBER_TESTS,
        build_data_input=lambda features, y: (*build_constant_model(features, y), float(np.std(y))),
    ),
    Problem(
        solution=huber_gradient,
        visible_inputs=HUBER_INPUTS,
        mistakes=[
            Mistake(
                "plain_squares",
                PLAIN_SQUARES_MESSAGE,
                lambda X, y, theta, delta: huber_gradient(X, y, theta, LARGE_DELTA),
            ),
            Mistake(
                "one_side",
                ONE_SIDE_MESSAGE,
                lambda X, y, theta, delta: 2 * np.minimum(X @ theta - y, delta) @ X / len(y),
            ),
            Mistake(
                "sign_lost",
                "Every large residual counts as positive. What is the slope of |r| where r < 0?",
                lambda X, y, theta, delta: compute_gradient_replacing_outliers(
                    X, y, theta, delta, replacement=delta
                ),
            ),
            Mistake(
                "outliers_dropped",
                "Residuals beyond ±δ add nothing. The straight part has a slope too.",
                lambda X, y, theta, delta: compute_gradient_replacing_outliers(
                    X, y, theta, delta, replacement=0
                ),
            ),
            Mistake(
                "no_two",
                "That is half of the gradient. What is the derivative of r²?",
                lambda X, y, theta, delta: huber_gradient(X, y, theta, delta) / 2,
            ),
        ],
        hidden_tests=HUBER_TESTS,
        build_data_input=lambda features, y: (*build_constant_model(features, y), float(np.std(y))),
    ),
    Problem(
        solution=robust_fit,
        visible_inputs=[
            ([[1.0], [2.0], [6.0]], [4.0, 1.0, 9.0], 3.0, 0.25, 2),
            (
                [[1.0, 30.0], [2.0, 10.0], [4.0, 50.0], [7.0, 20.0]],
                [3.0, 1.0, 20.0, 6.0],
                2.0,
                0.1,
                9,
            ),
        ],
        mistakes=[
            Mistake(
                "still_scaled",
                "That θ is for the standardized features. Bring it back to real units.",
                descend_standardized,
            ),
            Mistake(
                "intercept_scaled",
                "The slopes are in real units, but the intercept is not. It has to make up for "
                "the means that you subtracted.",
                lambda *inputs: np.append(
                    descend_standardized(*inputs)[0], robust_fit(*inputs)[1:]
                ),
            ),
            Mistake(
                "plain_squares",
                "That descends the mean squared error. Use the gradient of the Huber cost.",
                lambda features, y, delta, alpha, iterations: robust_fit(
                    features, y, LARGE_DELTA, alpha, iterations
                ),
            ),
            Mistake(
                "one_step_short",
                "That is θ one step too early. How many times does your loop run?",
                lambda features, y, delta, alpha, iterations: robust_fit(
                    features, y, delta, alpha, iterations - 1
                ),
            ),
            Mistake(
                "sample_deviation",
                "The standard deviations divide by m − 1, as in pandas. Ours divide by m.",
                fit_with_sample_deviation,
            ),
        ],
        hidden_tests={
            "features that are standardized already": lambda rng: generate_fit_input(
                rng, feature_count=2, standardized=True
            ),
            "one feature in real units": lambda rng: generate_fit_input(rng, feature_count=1),
            "four features in real units": lambda rng: generate_fit_input(rng, feature_count=4),
        },
        build_data_input=lambda features, y: (features, y, float(np.std(y)), 0.1, 100),
    ),
]
