"""The bundled data sets, and the split into training and test rows."""

from __future__ import annotations

from collections.abc import Sized
from pathlib import Path
from typing import TYPE_CHECKING, Any, Never

import numpy as np
from numpy.typing import NDArray

from ._internal.formatting import format_count, format_names
from ._internal.output import suppress_traceback
from ._internal.pandas_types import is_pandas_object
from ._internal.paths import COURSE_ROOT
from ._internal.validation import validate_integer, validate_positive

if TYPE_CHECKING:
    import pandas as pd


@suppress_traceback
def data_path(name: str) -> Path:
    """The path of the bundled data file `name`, independent of the working directory.

    Examples
    --------
    >>> data_path("auto-mpg.data").exists()
    True
    """
    data_directory = COURSE_ROOT / "data"
    paths = {path.name: path for path in data_directory.iterdir() if path.suffix != ".md"}
    if name not in paths:
        raise FileNotFoundError(
            f"`{name}` is not one of the course's files: {format_names(sorted(paths))}. For your "
            f'own file, omit lh.data_path and write path = "{name}".'
        )
    return paths[name]


def _read_csv(name: str, **options: Any) -> pd.DataFrame:
    """Read the bundled file `name`, passing `options` to `pandas.read_csv`."""
    import pandas as pd  # on first use: the rest of the package needs only NumPy

    frame: pd.DataFrame = pd.read_csv(data_path(name), **options)
    return frame


def load_auto_mpg() -> pd.DataFrame:
    """398 cars from 1970 to 1982. Six have no horsepower; those values are NaN.

    Examples
    --------
    >>> load_auto_mpg().dropna().shape
    (392, 9)
    """
    names = "mpg cylinders displacement horsepower weight acceleration model_year origin name"
    return _read_csv("auto-mpg.data", sep=r"\s+", names=names.split(), na_values="?")


def load_happiness(year: int = 2017) -> pd.DataFrame:
    """Each country's happiness score in 2017 or 2019, and six factors in points of that score.

    Examples
    --------
    >>> load_happiness(2019).loc[0, "country"]
    'Finland'
    """
    if year not in (2017, 2019):
        raise ValueError(f"`year` must be 2017 or 2019, got {year!r}.")
    return _read_csv(f"world-happiness-report-{year}.csv")


def load_bikes() -> pd.DataFrame:
    """Bicycle rentals in Washington, DC, for 8,645 hours of 2011, with the weather rescaled.

    Examples
    --------
    >>> load_bikes()[["day", "hr", "temp", "bikers"]].head(1)
       day  hr  temp  bikers
    0    1   0  3.28      16
    """
    bikes = _read_csv("bikeshare.csv")
    weather = {  # the file stores each as a fraction of its range
        "temp": 47 * bikes["temp"] - 8,
        "atemp": 66 * bikes["atemp"] - 16,
        "hum": 100 * bikes["hum"],
        "windspeed": 67 * bikes["windspeed"],
    }
    return bikes.assign(**{name: values.round(4) for name, values in weather.items()})


def load_penguins() -> pd.DataFrame:
    """344 penguins of three species. Eleven have missing values, which are NaN.

    Examples
    --------
    >>> load_penguins().dropna().shape
    (333, 8)
    """
    return _read_csv("penguins.csv")


def shuffle_indices(row_count: int, seed: int) -> NDArray[np.intp]:
    """The permutation of `range(row_count)` that pandas and scikit-learn draw from `seed`."""
    validate_integer(seed, "seed", 0)
    return np.random.RandomState(seed).permutation(row_count)


def split(
    frame: pd.DataFrame, train_fraction: float = 0.8, seed: int = 0, **unsupported: Never
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Partition the rows at random into a training table and a test table.

    Returns
    -------
    train, test : DataFrame
        `train` is `frame.sample(frac=train_fraction, random_state=seed)`. `test` is every
        other row, in its original order.

    Examples
    --------
    >>> train, test = split(load_auto_mpg().dropna())
    >>> len(train), len(test)
    (314, 78)
    """
    _validate_split_call(frame, train_fraction, list(unsupported))
    validate_positive(train_fraction, "train_fraction")
    train_count = round(min(train_fraction, 1) * len(frame))
    if not 0 < train_count < len(frame):
        raise ValueError(
            f"train_fraction={train_fraction!r} of {format_count(len(frame), 'row')} leaves the "
            "training or test set empty. Use a fraction between 0 and 1, such as 0.8, and enough "
            "rows."
        )
    shuffled = shuffle_indices(len(frame), seed)
    train_indices, test_indices = shuffled[:train_count], np.sort(shuffled[train_count:])
    return frame.iloc[train_indices], frame.iloc[test_indices]


def _validate_split_call(frame: object, train_fraction: object, keywords: list[str]) -> None:
    """Raise TypeError if `split` was called like scikit-learn's `train_test_split`."""
    problems = []
    if isinstance(train_fraction, Sized) and not isinstance(train_fraction, str):
        problems.append(
            "`split` takes one table with the features and the target, not X and y separately. "
            "Build it with `table = pd.DataFrame(X).assign(y=np.ravel(y))`, call "
            "`train, test = split(table)`, then take X and y from each part."
        )
    elif not is_pandas_object(frame):
        problems.append(
            f"`frame` must be a DataFrame, got {type(frame).__name__}. Wrap an array in "
            "`pd.DataFrame(...)`."
        )
    if keywords:
        problems.append(
            f"`split` has no parameter {format_names(keywords)}. For scikit-learn's "
            "`test_size=0.2, random_state=0`, write `train_fraction=0.8, seed=0`."
        )
    if problems:
        raise TypeError(" ".join(problems))
