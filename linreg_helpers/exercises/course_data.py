"""The course's data sets as NumPy arrays, read without pandas, for use as probes.

Feature matrices are column-major, like those that a lesson gets from `DataFrame.to_numpy()`.
"""

import csv

import numpy as np
from numpy.typing import NDArray

from .._internal.types import Matrix, Vector
from ..datasets import data_path, shuffle_indices

TRAIN_FRACTION = 0.8  # the default of `lh.split`


def _split_indices(row_count: int, seed: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the indices of the training rows and of the test rows that `lh.split` selects."""
    indices = shuffle_indices(row_count, seed)
    train_count = round(TRAIN_FRACTION * row_count)
    return indices[:train_count], np.sort(indices[train_count:])


def _read_happiness() -> tuple[Matrix, Vector]:
    """Return the features (gdp, health) and the target (score) of the 2017 happiness report."""
    path = data_path("world-happiness-report-2017.csv")
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    features = np.array([[float(row["gdp"]), float(row["health"])] for row in rows])
    scores = np.array([float(row["score"]) for row in rows])
    return np.asfortranarray(features), scores


HAPPINESS_DATA = _read_happiness()


def load_happiness_split() -> tuple[Matrix, Vector, Matrix, Vector]:
    """Return `HAPPINESS_DATA` as training features and scores, then test features and scores."""
    features, scores = HAPPINESS_DATA
    train, test = _split_indices(len(scores), seed=0)
    train_features = np.asfortranarray(features[train])
    test_features = np.asfortranarray(features[test])
    return train_features, scores[train], test_features, scores[test]


def load_auto_mpg_split(seed: int) -> tuple[Matrix, Vector, Matrix]:
    """Return the training features, their mpg, and the test features of the complete rows.

    The features are cylinders, displacement and horsepower, which follow mpg in the file.
    """
    table = np.genfromtxt(data_path("auto-mpg.data"), usecols=range(4), missing_values="?")
    table = table[~np.isnan(table).any(axis=1)]
    mpg, features = table[:, 0], table[:, 1:]
    train, test = _split_indices(len(table), seed)
    return np.asfortranarray(features[train]), mpg[train], np.asfortranarray(features[test])
