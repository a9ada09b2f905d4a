"""Properties that every explorer in `lh.explore` must have."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import linreg_helpers as lh
from tests.support.datasets import generate_problem
from tests.support.explorer_assertions import (
    EXPLORER_NAMES,
    assert_controls_update_output,
    assert_status_is_finite,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


@pytest.mark.parametrize("name", EXPLORER_NAMES)
@pytest.mark.parametrize("dataset", ["cars", "extreme scales"])
def test_controls_update_output_over_full_range(cars, name, dataset):
    X = cars.X[:, :3] if name == "plane" else cars.X_weight
    y = cars.y
    if dataset == "extreme scales":
        features, y = generate_problem(3, m=900, n=X.shape[1] - 1)
        X, y = lh.design_matrix(features * 1e3), y * 1e-5
    pyplot_figures = plt.get_fignums()
    explorer = getattr(lh.explore, name)(X, y)
    assert_controls_update_output(explorer)
    bundle, _ = explorer._repr_mimebundle_()
    assert {"image/png", "text/plain"} < set(bundle)
    assert plt.get_fignums() == pyplot_figures


@pytest.mark.parametrize("name", EXPLORER_NAMES)
def test_sparse_binary_feature_gives_finite_values(name):
    features, y = generate_problem(0, m=5000, n=2)
    features[:, 0] = np.arange(5000) == 77
    feature_count = 2 if name == "plane" else 1
    X = lh.design_matrix(features[:, :feature_count])
    assert_status_is_finite(getattr(lh.explore, name)(X, y))
