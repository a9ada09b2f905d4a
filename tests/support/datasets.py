"""Data sets that tests share."""

from types import SimpleNamespace

import numpy as np

import linreg_helpers as lh

ENGINE_FEATURES = ["cylinders", "displacement", "horsepower"]


def prepare_cars(seed):
    """Split the complete Auto MPG rows with `seed`, and build the lessons' design matrices.

    `raw`, `centered` and `X` hold the training rows' ENGINE_FEATURES: unscaled, centered and
    standardized. `X_weight` holds one feature: weight, in thousands of pounds above 3,000.
    """
    table = lh.load_auto_mpg().dropna()
    train, test = lh.split(table, seed=seed)
    features = train[ENGINE_FEATURES]
    scaler = lh.Standardizer().fit(features)
    return SimpleNamespace(
        table=table,
        train=train,
        test=test,
        features=features,
        scaler=scaler,
        y=train["mpg"].to_numpy(),
        raw=lh.design_matrix(features),
        centered=lh.design_matrix(features - features.mean()),
        X=lh.design_matrix(scaler.transform(features)),
        X_test=lh.design_matrix(scaler.transform(test)),
        X_weight=lh.design_matrix((train["weight"] - 3000) / 1000),
    )


def generate_problem(seed, m=40, n=3):
    """Return (m, n) correlated, uncentered features in mixed units, and a noisy (m,) target."""
    rng = np.random.default_rng(seed)
    units = 10.0 ** rng.integers(-2, 3, n)
    independent_part = rng.normal(size=(m, n))
    shared_part = rng.normal(size=(m, 1))
    features = (independent_part + shared_part + 3) * units
    slopes = rng.normal(size=n) / units
    return features, features @ slopes + rng.normal(20, 1, m)


def generate_standardized_problem(seed):
    """Return the design matrix of `generate_problem`'s standardized features, and its target."""
    features, y = generate_problem(seed)
    standardized = (features - features.mean(axis=0)) / features.std(axis=0)
    return lh.design_matrix(standardized), y
