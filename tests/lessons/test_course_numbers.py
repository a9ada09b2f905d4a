"""The lessons' results, against values computed independently with NumPy and statsmodels."""

import hashlib
import math

import numpy as np
import pytest
from pytest import approx

import linreg_helpers as lh
from tests.support.datasets import ENGINE_FEATURES, prepare_cars


def match_six_decimals(expected):
    """Return an object that equals any value which rounds to `expected` at six decimals."""
    return approx(expected, abs=6e-7)


def test_auto_mpg_file_matches_uci_checksum(cars):
    digest = hashlib.md5(lh.data_path("auto-mpg.data").read_bytes()).hexdigest()
    assert digest == "b858f4580d0066c48e260dd3b96f1ed8"
    assert len(lh.load_auto_mpg()) == 398
    assert (len(cars.train), len(cars.test)) == (314, 78)


def test_exact_fit_on_engine_features(cars):
    assert cars.scaler.mean_ == match_six_decimals([5.477707, 195.318471, 104.869427])
    assert cars.scaler.std_ == match_six_decimals([1.697079, 104.165323, 38.035503])
    theta = lh.normal_equation(cars.X, cars.y)
    assert theta == match_six_decimals([23.310510, -1.101073, -3.491804, -1.819779])
    for raw_theta in cars.scaler.unscale(theta), lh.least_squares(cars.raw, cars.y):
        assert raw_theta == match_six_decimals([38.429285, -0.648805, -0.033522, -0.047844])
    assert lh.cost(cars.X, cars.y, theta) == match_six_decimals(20.696410)
    assert lh.cost(cars.X_test, cars.test["mpg"], theta) == match_six_decimals(18.740225)
    baseline_predictions = np.full(len(cars.test), cars.y.mean())
    assert lh.mse(cars.test["mpg"], baseline_predictions) == match_six_decimals(65.769816)


def test_descent_on_engine_features(cars):
    run = lh.gradient_descent(cars.X, cars.y, 0.03, 100)
    assert run.theta == match_six_decimals([23.262609, -1.870856, -2.471949, -2.095773])
    assert run.costs[[0, 100]] == match_six_decimals([602.921688, 20.771801])
    assert run.status == "unfinished"
    converged_theta = lh.gradient_descent(cars.X, cars.y, 0.3, 1000).theta
    assert converged_theta == approx(lh.least_squares(cars.X, cars.y), abs=2e-11)


@pytest.mark.parametrize(
    ("design_name", "stability_limit", "condition_number", "step_count"),
    [
        ("raw", 1.640220e-5, 2_138_327, 11_896_017),
        ("centered", 8.293718e-5, 40_644, 109_315),
        ("X", 0.357638, 65.797, 175),
    ],
)
def test_conditioning_by_scaling(cars, design_name, stability_limit, condition_number, step_count):
    X = getattr(cars, design_name)
    assert lh.max_stable_alpha(X) == approx(stability_limit, rel=2e-6)
    assert lh.condition_number(X) == approx(condition_number, rel=2e-5)
    assert lh.steps_to_converge(X, cars.y, lh.max_stable_alpha(X) / 2) == step_count


def test_step_counts_on_logarithmic_alpha_grid(cars):
    alphas = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1]
    step_counts = [lh.steps_to_converge(cars.X, cars.y, alpha) for alpha in alphas]
    assert step_counts == [31_381, 10_460, 3_137, 1_045, 313, 104, math.inf]


def test_fit_on_weight_alone(cars):
    X, y = cars.X_weight, cars.y
    assert lh.least_squares(X, y) == match_six_decimals([23.237319, -7.507966])
    assert lh.max_stable_alpha(X) == match_six_decimals(0.999673)
    assert round(lh.condition_number(X), 2) == 1.41
    assert lh.steps_to_converge(X, y, 0.1) == 36


class ReciprocalTargetRegression(lh.LinearRegression):
    """Fits 1 / target, which for mpg is gallons per mile, and predicts in the target's units."""

    def fit(self, features, target):
        return super().fit(features, 1 / target)

    def predict(self, features):
        return 1 / super().predict(features)


@pytest.mark.parametrize(
    ("model", "columns", "expected_mse"),
    [
        (lh.LinearRegression(), ENGINE_FEATURES, 20.72),
        (lh.LinearRegression(), ["weight"], 18.85),
        (lh.LinearRegression(), ["weight", "model_year"], 11.84),
        (ReciprocalTargetRegression(), ["weight", "model_year"], 9.87),
    ],
)
def test_leave_one_out_mse(cars, model, columns, expected_mse):
    fold_mses = lh.cross_validate(model, cars.table[columns], cars.table["mpg"], folds=392)
    assert round(fold_mses.mean(), 2) == expected_mse


def compute_test_mse(table, seed, columns=ENGINE_FEATURES):
    """Split `table` by `seed`, fit mpg to `columns`, and return the MSE on the test rows."""
    train, test = lh.split(table, seed=seed)
    model = lh.LinearRegression().fit(train[columns], train["mpg"])
    return lh.mse(test["mpg"], model.predict(test))


def test_seed_1_has_lowest_test_mse(cars):
    test_mses = np.array([compute_test_mse(cars.table, seed) for seed in range(1000)])
    assert test_mses.argmin() == 1
    assert test_mses[1] == match_six_decimals(11.268780)
    assert np.percentile(test_mses, [5, 50, 95]).round(2).tolist() == [15.37, 20.72, 26.51]
    other_columns = ["acceleration", *ENGINE_FEATURES[1:]]
    assert compute_test_mse(cars.table, 1, other_columns) == match_six_decimals(11.058396)


def test_buggy_fits_on_seed_1():
    cars = prepare_cars(seed=1)
    y_test = cars.test["mpg"]
    best_theta = lh.normal_equation(cars.X, cars.y)
    assert lh.cost(cars.X, cars.y, best_theta) == match_six_decimals(22.533218)

    unconverged_theta = lh.gradient_descent(cars.X, cars.y, 0.03, 100).theta
    assert lh.cost(cars.X_test, y_test, unconverged_theta) == match_six_decimals(11.063923)

    theta_without_intercept = lh.normal_equation(cars.X[:, 1:], cars.y)
    assert round(lh.cost(cars.X_test[:, 1:], y_test, theta_without_intercept), 2) == 540.90

    scaler_fitted_on_test = lh.Standardizer().fit(cars.test[ENGINE_FEATURES])
    X_test = lh.design_matrix(scaler_fitted_on_test.transform(cars.test))
    assert round(lh.cost(X_test, y_test, best_theta), 3) == 11.117


def test_happiness_conditioning():
    table = lh.load_happiness()
    assert (len(table), len(lh.load_happiness(2019))) == (155, 156)
    features, y = table[["gdp", "health"]], table["score"]
    X_raw = lh.design_matrix(features)
    X_scaled = lh.design_matrix(lh.Standardizer().fit(features).transform(features))
    designs = X_raw, X_scaled
    assert lh.least_squares(X_raw, y) == match_six_decimals([3.069434, 1.424229, 1.599956])
    assert [lh.max_stable_alpha(X) for X in designs] == match_six_decimals([0.416465, 0.542571])
    assert [lh.condition_number(X) for X in designs] == approx([185.24, 11.745], rel=5e-5)
    assert [lh.steps_to_converge(X, y, 0.005) for X in designs] == [20_023, 1_545]
    raw_costs, scaled_costs = (lh.gradient_descent(X, y, 0.005, 400).costs for X in designs)
    assert np.argmax(scaled_costs < raw_costs) == 296


def test_happiness_r2_by_feature_set():
    table = lh.load_happiness()
    y, six_factors = table["score"], table.iloc[:, 2:]
    leaking_factors = six_factors.assign(dystopia=y - six_factors.sum(axis=1))
    r2_scores = [
        lh.LinearRegression().fit(features, y).score(features, y)
        for features in (table[["gdp", "health"]], six_factors, leaking_factors)
    ]
    assert r2_scores == match_six_decimals([0.692622, 0.812425, 1])
