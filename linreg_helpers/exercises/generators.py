"""Exercise inputs that several lessons share: fixed probes and seeded random generators."""

import numpy as np
from numpy.random import RandomState

from .._internal.types import Matrix, Vector
from ..model import design_matrix
from .formulas import standardize_by

# X, y and theta, small enough to compute by hand.
SMALL_PROBLEM = (design_matrix([1, 2, 4]), np.array([9.0, 8.0, 2.0]), np.array([9.5, -1.25]))

# Training features, their target (20 + 3x₁ − x₂), and new rows.
SMALL_TRAIN_AND_NEW = (
    np.array([[1.0, 2.0], [2.0, 8.0], [4.0, 4.0], [5.0, 10.0]]),
    np.array([21.0, 18.0, 28.0, 25.0]),
    np.array([[3.0, 1.0], [6.0, 5.0], [4.0, 9.0]]),
)


def generate_features(random: RandomState, m: int, n: int) -> Matrix:
    """Return m × n features that are correlated, uncentered, and differently scaled."""
    independent_noise = random.normal(size=(m, n))
    shared_noise = random.normal(size=(m, 1))
    scales = random.uniform(0.5, 2, n)
    means = random.uniform(-3, 5, n)
    features = (independent_noise + 0.6 * shared_noise) * scales + means
    return np.asarray(features.round(2))


def generate_problem(random: RandomState) -> tuple[Matrix, Vector, Vector]:
    """Return X with 7 to 15 rows and 1 to 4 features, a noisy y, and a non-optimal θ."""
    m, n = random.randint(7, 16), random.randint(1, 5)
    X = design_matrix(generate_features(random, m, n))
    intercept = random.choice([30, -20])
    slopes = random.uniform(1, 4, n) * random.choice([-1, 1], n)
    true_theta = np.append(intercept, slopes)
    y = X @ true_theta + random.normal(0, 2, m)
    theta = random.normal(true_theta, 1)
    return X, y.round(2), theta.round(2)


def generate_tall_or_wide_problem(random: RandomState) -> tuple[Matrix, Vector, Vector]:
    """Return X, y and θ. In some samples X has fewer rows than columns."""
    X, y, theta = generate_problem(random)
    is_wide = len(theta) > 3 and random.rand() < 0.3
    m = 3 if is_wide else len(y)
    return X[:m], y[:m], theta


def generate_problem_with_alpha(random: RandomState) -> tuple[Matrix, Vector, Vector, float]:
    """Return X, y, θ and a learning rate at which gradient descent converges."""
    X, y, theta = generate_problem(random)
    max_stable_alpha = len(y) / np.linalg.eigvalsh(X.T @ X)[-1]
    alpha = float(random.uniform(0.2, 0.8) * max_stable_alpha)
    return X, y, theta, round(alpha, 4)


def generate_design_matrix(random: RandomState) -> tuple[Matrix]:
    """Return `(X,)`. Centering and scales vary, so any column can dominate the Hessian."""
    n = random.randint(1, 5)
    m = random.randint(6, 16)
    features = generate_features(random, m, n)
    if random.randint(2):
        features -= features.mean(axis=0)
    scales = random.choice([0.2, 1, 3], n)
    return (design_matrix((features * scales).round(2)),)


def generate_well_conditioned_features(random: RandomState, m: int, n: int) -> Matrix:
    """Return m × n standardized features that are less correlated than those of Auto MPG.

    Descent settings that converge on the lesson's data therefore converge on these too.
    """
    while True:
        rows = random.uniform(-1, 1, (m, n)) + random.uniform(-0.8, 0.8, (m, 1))
        standardized = standardize_by(rows, rows)
        correlation_matrix = standardized.T @ standardized / m
        min_eigenvalue = np.linalg.eigvalsh(correlation_matrix)[0]
        if min_eigenvalue > 0.25:
            return standardized


def generate_train_and_new(random: RandomState) -> tuple[Matrix, Vector, Matrix]:
    """Return training features, their targets, and new rows with different means and scales.

    No prediction is near 0, where a relative tolerance would be too strict.
    """
    m, n = random.randint(9, 30), random.randint(1, 4)
    z_train = generate_well_conditioned_features(random, m, n)
    new_row_count = random.randint(4, 9)
    z_new = generate_well_conditioned_features(random, new_row_count, n)
    z_new = z_new * random.uniform(0.4, 0.8, n) + random.uniform(-1, 1, n)

    slopes = random.uniform(1.5, 3, n) * random.choice([-1, 1], n)
    intercept = random.choice([25, 40, -30])
    y = intercept + z_train @ slopes + random.normal(0, 1, m)

    scales = random.choice([0.7, 3, 40], n)
    means = scales * random.uniform(-3, 5, n)
    train = z_train * scales + means
    new = z_new * scales + means
    return train.round(2), y.round(2), new.round(2)
