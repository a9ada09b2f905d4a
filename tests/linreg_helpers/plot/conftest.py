import matplotlib.pyplot as plt
import numpy as np
import pytest

from tests.support.datasets import generate_problem


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(params=["negative slope", "positive slope"])
def dataset(request, cars):
    """A design matrix with one feature, and its target."""
    if request.param == "negative slope":
        return cars.X_weight, cars.y
    features, y = generate_problem(0, n=1)
    x = features[:, 0] / features.std() - 1
    return np.column_stack([np.ones(len(y)), x]), y + 3 * x
