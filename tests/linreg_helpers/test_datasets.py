"""The loaders and the train/test split."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import linreg_helpers as lh
from tests.support.solvers import seeds

pytestmark = pytest.mark.filterwarnings("error")


@given(seeds, st.floats(0.1, 0.9), st.integers(10, 60))
def test_split_matches_pandas_sample_with_duplicate_labels(seed, fraction, m):
    frame = pd.DataFrame({"id": range(m)}, index=np.arange(m) % 3)
    train, test = lh.split(frame, fraction, seed)
    assert train.equals(frame.sample(frac=fraction, random_state=seed))
    assert sorted([*train["id"], *test["id"]]) == list(range(m))


@pytest.mark.parametrize("feature_container", [np.array, pd.DataFrame, pd.Series])
@pytest.mark.parametrize("target_container", [np.array, list, pd.Series, pd.DataFrame])
def test_split_rejects_separate_features_and_target(feature_container, target_container):
    with pytest.raises(TypeError, match=r"train, test = split\(table\)"):
        lh.split(feature_container(range(9)), target_container(range(9)))


def test_split_explains_scikit_learn_keywords():
    table = pd.DataFrame({"x": range(9), "y": range(9)})
    with pytest.raises(TypeError, match=r"split\(table\).*`test_size`.*train_fraction="):
        lh.split(table[["x"]], table["y"], test_size=0.2)
    with pytest.raises(TypeError, match=r"`test_size` and `random_state`.*train_fraction=.*seed="):
        lh.split(table, test_size=0.2, random_state=1)


def test_split_rejects_array():
    with pytest.raises(TypeError, match=r"`frame`.*ndarray"):
        lh.split(np.ones((9, 2)))


def test_data_path_lists_valid_parameter_for_unknown_keyword():
    with pytest.raises(TypeError, match=r"`filename`.*`name`"):
        lh.data_path(filename="penguins.csv")


def test_split_rejects_percentage():
    with pytest.raises(ValueError, match=r"train_fraction\D+80\b"):
        lh.split(lh.load_happiness(), 80)


def test_load_happiness_rejects_unavailable_year():
    with pytest.raises(ValueError, match=r"year\D+2017\D+2019\D+2018"):
        lh.load_happiness(2018)
