"""The estimators inside scikit-learn's pipelines and searches."""

import pytest
from pytest import approx
from sklearn.base import clone, is_regressor
from sklearn.compose import make_column_transformer
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import linreg_helpers as lh

pytestmark = pytest.mark.filterwarnings("error")


def test_regressor_supports_clone_and_cross_val_score(cars):
    model = lh.LinearRegression("descent", penalty=0.1)
    assert is_regressor(model) and repr(clone(model)) == repr(model)
    folds = KFold(5, shuffle=True, random_state=0)
    scores = cross_val_score(
        model, cars.features, cars.y, cv=folds, scoring="neg_mean_squared_error"
    )
    assert -scores == approx(lh.cross_validate(model, cars.features, cars.y))


@pytest.mark.parametrize("scaler_class", [StandardScaler, lh.Standardizer])
def test_pipeline_supports_grid_search(cars, scaler_class):
    pipeline = make_pipeline(scaler_class(), lh.LinearRegression())
    search = GridSearchCV(pipeline, {"linearregression__penalty": [100, 0]})
    search.fit(cars.features, cars.y)
    assert search.best_params_ == {"linearregression__penalty": 0}
    predicted = search.predict(cars.test[cars.features.columns])
    assert lh.mse(cars.test["mpg"], predicted) == approx(18.740225)


def test_standardizer_matches_standard_scaler_in_cross_val_score(cars):
    def score_pipeline(scaler):
        columns = make_column_transformer((scaler, ["weight", "horsepower"]))
        return cross_val_score(make_pipeline(columns, Ridge(300)), cars.train, cars.y)

    assert score_pipeline(lh.Standardizer()) == approx(score_pipeline(StandardScaler()))


def test_standardizer_works_as_last_pipeline_step(cars):
    pipeline = make_pipeline(lh.Standardizer())
    assert pipeline.fit_transform(cars.features, cars.y) == approx(cars.X[:, 1:])
    assert pipeline.transform(cars.test) == approx(cars.X_test[:, 1:])


def test_clone_of_standardizer_is_unfitted(cars):
    scaler = clone(cars.scaler)
    assert isinstance(scaler, lh.Standardizer) and not hasattr(scaler, "mean_")


def test_regressor_accepts_sparse_encoder_output(cars):
    pipeline = make_pipeline(OneHotEncoder(drop="first"), lh.LinearRegression())
    predicted = pipeline.fit(cars.train[["origin"]], cars.y).predict(cars.train[["origin"]])
    assert predicted == approx(cars.train.groupby("origin")["mpg"].transform("mean").to_numpy())


def test_set_params_rejects_unknown_parameter():
    with pytest.raises(ValueError, match=r"`lambda_`.*`penalty`"):
        lh.LinearRegression().set_params(lambda_=1)
