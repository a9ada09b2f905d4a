"""LinearRegression: its solvers, settings and predictions."""

import re
import tracemalloc
from contextlib import nullcontext

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import linear_model
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import linreg_helpers as lh
from tests.support.datasets import generate_problem
from tests.support.solvers import expect_dependence_warning, for_each_solver, seeds

pytestmark = pytest.mark.filterwarnings("error")


@for_each_solver
@given(seeds, st.sampled_from([0, 1e-3, 0.5, 1e4]), st.sampled_from([0, 1e8]))
def test_fit_matches_scikit_learn(solver, seed, penalty, offset):
    features, y = generate_problem(seed)
    target = y + offset
    model = lh.LinearRegression(solver, penalty=penalty).fit(features, target)
    scaler, ridge = StandardScaler(), linear_model.Ridge(len(y) * penalty, solver="svd")
    reference = make_pipeline(scaler, ridge).fit(features, target)
    assert model.coef_ == approx(ridge.coef_ / scaler.scale_, rel=1e-6)
    assert model.predict(features) - offset == approx(reference.predict(features) - offset)
    assert model.score(features, target) == approx(reference.score(features, target), abs=1e-6)


@for_each_solver
def test_penalty_without_normalization(solver, cars):
    x = cars.X_weight[:, 1:] + 2
    model = lh.LinearRegression(solver, normalize=False, penalty=0.3).fit(x, cars.y)
    reference = linear_model.Ridge(0.3 * len(x)).fit(x, cars.y)
    assert [model.intercept_, *model.coef_] == approx([reference.intercept_, *reference.coef_])


@for_each_solver
def test_constant_and_duplicate_features(solver, cars):
    table = cars.train[["weight"]].assign(duplicate=cars.train["weight"], constant=0.1)
    with expect_dependence_warning("collinear", ["weight", "duplicate", "constant"]) as caught:
        model = lh.LinearRegression(solver).fit(table, cars.y)
    assert caught[0].filename == __file__
    assert model.coef_ == approx([-0.007507966 / 2, -0.007507966 / 2, 0])


def test_multiple_constant_features(cars):
    with expect_dependence_warning("constant", ["a", "b"]):
        model = lh.LinearRegression().fit(cars.train[["weight"]].assign(a=0.1, b=3), cars.y)
    assert model.coef_ == approx([-0.007507966, 0, 0])


def test_dependent_features_with_large_offset():
    celsius = np.random.default_rng(0).normal(1e6, 1, 50)
    with expect_dependence_warning("collinear", [0, 1]):
        model = lh.LinearRegression().fit(np.c_[celsius, 1.8 * celsius + 32], 3.6 * celsius)
    assert model.coef_ == approx([1.8, 1])


@for_each_solver
@pytest.mark.parametrize("y", [[0.1] * 4, [0.1, 0.7, 0.7, 0.1]])
def test_zero_slope_predicts_target_mean(solver, y):
    model = lh.LinearRegression(solver).fit([1.1, 2.2, 3.3, 4.4], y)
    assert model.predict([9]) == approx([np.mean(y)])


@for_each_solver
@pytest.mark.parametrize("penalty", [0, 0.5])
def test_wide_table_fits_in_linear_memory(solver, penalty):
    rng = np.random.default_rng(0)
    features, y = rng.normal(9, 1, (50, 20_000)), rng.normal(size=50)
    expectation = expect_dependence_warning("underdetermined", match=r": 50\D+20,?001\b")
    tracemalloc.start()
    with nullcontext() if penalty else expectation:
        model = lh.LinearRegression(solver, penalty=penalty).fit(features, y)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 20 * features.nbytes
    scaler = StandardScaler()
    regressor = linear_model.Ridge(50 * penalty) if penalty else linear_model.LinearRegression()
    reference = make_pipeline(scaler, regressor).fit(features, y)
    assert model.coef_ == approx(regressor.coef_ / scaler.scale_, abs=1e-10)
    assert model.intercept_ == approx(reference.predict(np.zeros((1, 20_000)))[0])


@for_each_solver
@given(seeds)
def test_wide_ridge_in_mixed_units(solver, seed):
    features, y = generate_problem(seed, m=5, n=12)
    normalize = solver == "descent"
    model = lh.LinearRegression(solver, penalty=2, normalize=normalize).fit(features, y)
    scaler = StandardScaler(with_std=normalize)
    reference = make_pipeline(scaler, linear_model.Ridge(10, solver="svd")).fit(features, y)
    assert model.predict(2 * features) == approx(reference.predict(2 * features))


def test_descent_keeps_unconverged_run_with_fixed_iterations(cars):
    model = lh.LinearRegression("descent", alpha=0.03, iterations=100)
    with pytest.warns(UserWarning, match=r"iterations=100\b"):
        model.fit(cars.features, cars.y)
    assert model.descent_.theta == approx([23.262609, -1.870856, -2.471949, -2.095773])


@pytest.mark.parametrize("settings", [{}, {"normalize": False}, {"penalty": 0.01}], ids=str)
def test_descent_warns_of_too_few_iterations(cars, settings):
    with pytest.warns(UserWarning, match=r"iterations=20\b") as caught:
        lh.LinearRegression("descent", iterations=20, **settings).fit(cars.features, cars.y)
    assert caught[0].filename == __file__
    assert ("normalize=True" in str(caught[0].message)) == ("normalize" in settings)


def test_descent_converges_with_enough_iterations(cars):
    model = lh.LinearRegression("descent", iterations=400).fit(cars.features, cars.y)
    assert model.coef_ == approx([-0.648805, -0.033522, -0.047844], rel=1e-3)


def test_descent_rejects_alpha_above_stability_limit(cars):
    with pytest.raises(ValueError, match=r"alpha=0\.358\D+0\.3576"):
        lh.LinearRegression("descent", alpha=0.358, iterations=3).fit(cars.features, cars.y)


def test_descent_rejects_ill_conditioned_unscaled_features(cars):
    with pytest.raises(ValueError, match="normalize=True"):
        lh.LinearRegression("descent", normalize=False).fit(cars.features, cars.y)


def test_descent_is_accurate_for_slopes_of_different_magnitudes():
    features = np.random.default_rng(0).normal(size=(50, 3))
    model = lh.LinearRegression("descent").fit(features, features @ [1e5, 1, 1])
    assert model.coef_ == approx([1e5, 1, 1], rel=1e-6)


def test_exact_refit_removes_descent_attribute():
    model = lh.LinearRegression("descent").fit([1, 2, 4], [5, 7, 11])
    assert model.descent_.status == "converged"
    model.set_params(solver="exact").fit([1, 2, 4], [5, 7, 11])
    assert not hasattr(model, "descent_")


@pytest.mark.parametrize(
    ("settings", "pattern"),
    [
        ({"solver": "newton"}, r"^`?solver\b.*'newton'"),
        ({"penalty": -1}, r"^`?penalty\b.*-1\b"),
        ({"alpha": 1}, r'^`?alpha\b.*solver="descent".*\bpenalty\b'),
    ],
)
def test_fit_rejects_invalid_setting(settings, pattern):
    with pytest.raises(ValueError, match=pattern):
        lh.LinearRegression(**settings).fit([2, 3, 5], [1, 2, 3])


@for_each_solver
@pytest.mark.parametrize(
    "container", [list, np.array, pd.Series, pd.DataFrame, lambda values: np.c_[values]]
)
def test_fit_accepts_any_container_without_mutating_it(solver, container):
    x, y = container([1, 2, 4]), container([5, 7, 11])
    assert lh.LinearRegression(solver).fit(x, y).coef_ == approx([2])
    assert (np.ravel(x).tolist(), np.ravel(y).tolist()) == ([1, 2, 4], [5, 7, 11])


def test_predict_selects_columns_by_name_for_any_row_count(cars):
    model = lh.LinearRegression().fit(cars.features, cars.y)
    expected = model.predict(cars.test[cars.features.columns].to_numpy())
    assert model.predict(cars.test.iloc[:, ::-1]) == approx(expected)
    for row in (cars.test.iloc[:1], cars.test.iloc[0], cars.test.iloc[0, 1:4].tolist()):
        assert model.predict(row) == approx(expected[:1])


def test_predict_names_missing_columns_first(cars):
    model = lh.LinearRegression().fit(cars.features, cars.y)
    misspelled_row = pd.Series({"horsepower": 130, "Cylinders": 8, "displacement": 300})
    for features, expected in [
        (misspelled_row, ["cylinders"]),
        (cars.features["cylinders"].head(3), ["displacement", "horsepower"]),
        (cars.features.drop(columns="horsepower"), ["horsepower"]),
    ]:
        with pytest.raises(ValueError) as caught:
            model.predict(features)
        named_columns = re.findall("cylinders|displacement|horsepower", str(caught.value))
        assert named_columns == [*expected, *cars.features.columns]


def test_predict_rejects_wrong_column_count():
    model = lh.LinearRegression().fit([1, 2, 4], [1, 2, 3])
    with pytest.raises(ValueError, match=r"^`?features\D+2\D+1\b"):
        model.predict([[1, 2], [1, 3], [1, 5]])


def test_predict_rejects_unfitted_model():
    with pytest.raises(ValueError, match=r"\.fit\(features, target\)"):
        lh.LinearRegression().predict([1, 2])
