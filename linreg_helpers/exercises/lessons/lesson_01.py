"""Exercises for lesson 1: the data."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.random import RandomState

from ...checker.exercise import Exercise, Mistake

if TYPE_CHECKING:
    import pandas as pd


def count_complete_rows(table: "pd.DataFrame") -> int:
    return len(table.dropna())


def generate_table_with_missing_values(random: RandomState) -> tuple["pd.DataFrame"]:
    """Return a table with a shuffled index, a text column, and missing values in any column.

    The values include 0, which an answer must not treat as missing.
    """
    import pandas as pd

    m = random.randint(4, 14)
    column_count = random.randint(2, 5)
    columns = ["mpg", "horsepower", "weight", "origin"][:column_count]
    values = random.randint(0, 30, (m, column_count))
    index = random.permutation(2 * m)[:m]
    table = pd.DataFrame(values, index=index, columns=columns)
    table["name"] = random.choice(["ford", "fiat", "mazda"], m)
    is_missing = random.uniform(size=table.shape) < random.uniform(0.05, 0.3)
    return (table.mask(is_missing),)


def run_row_counter(answer: Callable[..., Any], table: "pd.DataFrame") -> Any:
    """Return `answer(table)`, or raise Mistake if that is a DataFrame.

    Known mistakes are matched numerically, so none can match a table with a text column.
    """
    import pandas as pd

    result = answer(table)
    if isinstance(result, pd.DataFrame):
        raise Mistake("returned_table", "That is a table. Return one number: how many rows.")
    return result


COMPLETE_ROWS_MISTAKES = [
    Mistake(
        "nothing_dropped",
        "That counts every row, complete or not. If you call `dropna()`, do you count the table "
        "that it returns? If you compare values, note that `==` and `!=` cannot find `NaN`.",
        lambda table: len(table),
    ),
    Mistake(
        "counted_incomplete",
        "That counts what is missing, or the rows that miss something. The exercise asks for "
        "the rows that lack nothing.",
        lambda table: table.isna().any(axis=1).sum(),
        lambda table: table.isna().sum().sum(),
    ),
    Mistake(
        "counted_cells",
        "That takes one row off for every gap. A row can lack several values, and is still "
        "only one row.",
        lambda table: len(table) - table.isna().sum().sum(),
    ),
    Mistake(
        "counted_cells",
        "That counts single values, not rows. `len` counts a table's rows.",
        lambda table: table.dropna().size,
        lambda table: table.count().sum(),
        lambda table: table.size,
    ),
    Mistake(
        "one_column",
        "That counts the values in a single column. Different columns can have their gaps in "
        "different rows, and a complete row has a value in all of them.",
        lambda table: table.count().min(),
        lambda table: table.count().max(),
        lambda table: table["horsepower"].count(),
        lambda table: table["mpg"].count(),
        lambda table: table.iloc[:, -1].count(),
    ),
    Mistake(
        "numbers_only",
        "A gap in a column of text is overlooked. It makes a row incomplete too.",
        lambda table: len(table.select_dtypes("number").dropna()),
    ),
    Mistake(
        "only_empty_rows",
        "A row is left out only when all its values are missing. One gap should be enough. "
        "Have `any` and `all` changed places?",
        lambda table: len(table.dropna(how="all")),
    ),
    Mistake(
        "counted_columns",
        "That counts columns, not rows. In `shape` the rows come first. If there is an "
        "`axis`, is it the right one?",
        lambda table: table.shape[1],
        lambda table: table.notna().all().sum(),
        lambda table: table.isna().any().sum(),
    ),
    Mistake(
        "counted_columns",
        "That takes one row off for each column that has a gap. Look for gaps along each "
        "row instead.",
        lambda table: len(table) - table.isna().any().sum(),
    ),
    Mistake(
        "count_per_column",
        "That is a count for each column. Return one number: how many rows are complete.",
        lambda table: table.dropna().count(),
        lambda table: table.count(),
        lambda table: table.isna().sum(),
        lambda table: len(table) - table.isna().sum(),
    ),
    Mistake(
        "not_counted",
        "That is a True or False for each row. Return how many rows are complete.",
        lambda table: table.notna().all(axis=1),
        lambda table: table.isna().any(axis=1),
    ),
    Mistake(
        "returned_shape",
        "That is the number of rows and the number of columns. Return only the first.",
        lambda table: table.dropna().shape,
    ),
    Mistake(
        "share",
        "That is the share of the rows that are complete. Return how many they are.",
        lambda table: len(table.dropna()) / len(table),
        lambda table: 100 * len(table.dropna()) / len(table),
    ),
    Mistake(
        "fixed_count",
        "That is the count for the lesson's cars, whatever table is passed in. Does the function "
        "read `cars` or `everything` in place of `table`, or return a typed-in number?",
        lambda table: 392,
        lambda table: 398,
    ),
    Mistake(
        "length_of_none",
        "`len` is given None. Is there an `inplace=True`? With it, `dropna` returns nothing.",
        lambda table: len(table.dropna(inplace=True)),
        raises=True,
    ),
]


def build_complete_rows_exercise() -> Exercise:
    """Build the exercise on demand, because its probes are DataFrames."""
    import pandas as pd

    return Exercise(
        count_complete_rows,
        probes=[
            (
                pd.DataFrame(
                    {"mpg": [18, np.nan, 25, 31, 22], "horsepower": [99, np.nan, np.nan, 65, 90]}
                ),
            ),
            (pd.DataFrame({"mpg": [18, 25, 25], "horsepower": [130, 95, 95]}),),  # a duplicate row
            (pd.DataFrame({"mpg": [18, np.nan], "horsepower": [np.nan, 95]}),),  # no complete row
        ],
        generate=generate_table_with_missing_values,
        use=run_row_counter,
        mistakes=COMPLETE_ROWS_MISTAKES,
    )


CORRELATION_IN_KG = Exercise(
    -0.82,
    tolerance=6e-3,
    mistakes=[
        Mistake(
            "has_units",
            "That converts the correlation as if it had units. Would the cloud of dots change "
            "shape if you relabeled its axis?",
            -0.82 * 0.4536,
            -0.82 / 0.4536,
            -0.82 * 0.4536**2,
            -0.82 + 0.4536,
            -0.82 - 0.4536,
            0.82 * 0.4536,
            0.82 / 0.4536,
            -0.37,
            0.37,
        ),
        Mistake("flipped_sign", "Heavier cars still go fewer miles. What sign is that?", 0.82),
        Mistake(
            "conversion_factor",
            "That is the size of a pound in kilograms. The question is how closely mpg follows "
            "weight.",
            0.4536,
            -0.4536,
        ),
        Mistake(
            "perfect_line",
            "That would put every dot on one straight line. Pounds against kilograms would do "
            "that, but the question is about mpg against kilograms.",
            1,
            -1,
        ),
        Mistake(
            "no_correlation",
            "0 would mean that no straight line helps. Give the correlation itself, not how much "
            "it changes.",
            0,
        ),
        Mistake("percentage", "A correlation lies between −1 and 1. It is not a percentage.", -82),
    ],
)

EXERCISES = {"complete_rows": build_complete_rows_exercise, "correlation_in_kg": CORRELATION_IN_KG}
