"""The metrics and cross-validation, against scikit-learn's."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import linear_model, metrics
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import linreg_helpers as lh
from linreg_helpers.evaluation import compute_learning_curve
from tests.support.datasets import generate_problem
from tests.support.solvers import expect_dependence_warning, seeds

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("y", [[1, 5, 2.5], [2, 2, 2], [1, 4, 3]])
def test_metrics_match_scikit_learn(y):
    predicted = [1, 4, 3]
    assert lh.r2(y, predicted) == approx(metrics.r2_score(y, predicted))
    assert lh.rmse(y, predicted) == approx(metrics.root_mean_squared_error(y, predicted))
    assert lh.mse(np.c_[y], predicted) == approx(metrics.mean_squared_error(y, predicted))


@given(seeds, st.integers(2, 9), st.sampled_from([0, 0.7]))
def test_each_fold_matches_scikit_learn(seed, folds, penalty):
    features, y = generate_problem(seed, m=43)
    expected = []
    for train, test in KFold(folds, shuffle=True, random_state=seed).split(y):
        reference = make_pipeline(StandardScaler(), linear_model.Ridge(penalty * len(train)))
        predicted = reference.fit(features[train], y[train]).predict(features[test])
        expected.append(np.mean((predicted - y[test]) ** 2))
    model = lh.LinearRegression(penalty=penalty)
    assert lh.cross_validate(model, features, y, folds, seed) == approx(expected)
    assert not hasattr(model, "coef_")


def test_held_out_rows_do_not_leak_into_scaling():
    """With a penalty, any leaked mean or standard deviation would change the slopes."""
    slopes = []

    class RecordingModel(lh.LinearRegression):
        def predict(self, features):
            slopes.append(self.coef_)
            return super().predict(features)

    features, y = generate_problem(1)
    _, first_fold = next(KFold(5, shuffle=True, random_state=0).split(y))
    lh.cross_validate(RecordingModel(penalty=1), features, y)
    features[first_fold] *= 1000
    lh.cross_validate(RecordingModel(penalty=1), features, y)
    assert slopes[5].tolist() == slopes[0].tolist()
    assert slopes[6] != approx(slopes[1])


def test_warning_from_one_fold_mentions_the_fold():
    features = pd.DataFrame({"x": range(10), "rare": [1] + [0] * 9})
    with expect_dependence_warning("constant", ["rare"], match=r"\bfold\b.*`rare`") as caught:
        lh.cross_validate(lh.LinearRegression(), features, np.arange(10.0) ** 2)
    assert caught[0].filename == __file__


def build_preprocessing_pipeline(numeric_column, text_column):
    """Return a pipeline that imputes one column and one-hot encodes another."""
    columns = make_column_transformer(
        (SimpleImputer(), [numeric_column]), (OneHotEncoder(drop="first"), [text_column])
    )
    return make_pipeline(columns, lh.LinearRegression())


@pytest.fixture
def raw_cars():
    """Features with missing values and text, and their target."""
    table = lh.load_auto_mpg()
    origin = table["origin"].map({1: "USA", 2: "Europe", 3: "Japan"})
    return table[["horsepower"]].assign(origin=origin), table["mpg"]


@pytest.mark.parametrize(
    ("convert", "columns"),
    [
        (lambda frame: frame, ["horsepower", "origin"]),
        (lambda frame: frame.to_numpy(), [0, 1]),
        (lambda frame: frame.to_numpy().tolist(), [0, 1]),
    ],
    ids=["dataframe", "array", "list"],
)
def test_cross_validate_accepts_pipeline_that_imputes_and_encodes(raw_cars, convert, columns):
    features, y = raw_cars
    expected = -cross_val_score(
        build_preprocessing_pipeline("horsepower", "origin"),
        features,
        y,
        cv=KFold(5, shuffle=True, random_state=0),
        scoring="neg_mean_squared_error",
    )
    pipeline = build_preprocessing_pipeline(*columns)
    assert lh.cross_validate(pipeline, convert(features), y) == approx(expected)


def test_learning_curve_accepts_pipeline_that_imputes(raw_cars):
    features, y = raw_cars
    imputer = SimpleImputer(strategy="constant", fill_value=100)
    columns = make_column_transformer((imputer, ["horsepower"]))
    curve = compute_learning_curve(make_pipeline(columns, lh.LinearRegression()), features, y, [50])
    filled = features["horsepower"].fillna(100)
    assert curve == approx(compute_learning_curve(lh.LinearRegression(), filled, y, [50]))


@pytest.mark.parametrize("model", [lh.LinearRegression(), linear_model.Ridge()], ids=str)
def test_cross_validate_locates_missing_values_in_complete_table(raw_cars, model):
    features, y = raw_cars
    with pytest.raises(ValueError, match=r"`features`\D+6\D+32\b"):  # also searches the notes
        lh.cross_validate(model, features["horsepower"].to_numpy(), y)


def test_cross_validate_still_validates_target_of_pipeline(raw_cars):
    features, y = raw_cars
    pipeline = build_preprocessing_pipeline("horsepower", "origin")
    for target, pattern in [
        (y[1:], r"398\D+397"),
        (y.sort_values(), r"sort_index"),
        (y.mask(y.index == 7), r"`mpg`\D+1\D+7\b"),
    ]:
        with pytest.raises(ValueError, match=pattern):
            lh.cross_validate(pipeline, features, target)


def test_cross_validate_rejects_model_class():
    with pytest.raises(TypeError, match=r"LinearRegression\(\)"):
        lh.cross_validate(lh.LinearRegression, range(9), range(9))


def test_cross_validate_rejects_more_folds_than_rows():
    with pytest.raises(ValueError, match=r"^`?folds\D+5\D+3\b"):
        lh.cross_validate(lh.LinearRegression(), [2, 3, 5], [1, 2, 3])
