"""Exercises for appendix A: arrays."""

import numpy as np
from numpy.random import RandomState

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ..generators import generate_features

SMALL_TABLE = np.array([[1.0, 10.0], [2.0, 40.0], [6.0, 25.0]])


def generate_table(random: RandomState) -> tuple[Matrix]:
    """Return a matrix with more rows than columns, so that a wrong axis changes the shape."""
    m, n = random.randint(5, 10), random.randint(2, 5)
    return (generate_features(random, m, n),)


def drop_first_column(table: Matrix) -> Matrix:
    return table[:, 1:]


DROP_FIRST_COLUMN = Exercise(
    drop_first_column,
    probes=[(np.arange(12.0).reshape(4, 3),)],
    generate=generate_table,
    integers=["table"],
    mistakes=[
        Mistake(
            "dropped_row",
            "The first row is gone, but every row should stay. Rows come before the comma, and "
            "columns after it. Does the first place ask for all of them?",
            lambda table: table[1:],
            lambda table: table[1:, 1:],
        ),
        Mistake(
            "one_column",
            "Only column 1 is left. Is there a slice that runs on to the end? A number without a "
            "colon picks a single column.",
            lambda table: table[:, 1],
            lambda table: table[:, 1:2],
        ),
        Mistake(
            "kept_first",
            "That is the first column, the one to leave out. Is the colon on the right side of "
            "the number?",
            lambda table: table[:, 0],
            lambda table: table[:, :1],
        ),
        Mistake(
            "dropped_last",
            "The last column is gone. If you use a slice, does it run to the end? It ends before "
            "its `stop`.",
            lambda table: table[:, :-1],
            lambda table: table[:, 1:-1],
        ),
        Mistake(
            "nothing_dropped",
            "Every column is still there. The first is column 0, so where should the slice start?",
            lambda table: table,
        ),
        Mistake(
            "counted_from_one",
            "The first two columns are gone. Are you counting from 1? The second is column 1.",
            lambda table: table[:, 2:],
        ),
    ],
)


def center_columns(table: Matrix) -> Matrix:
    return np.asarray(table - table.mean(axis=0))


CENTER_COLUMNS = Exercise(
    center_columns,
    probes=[(SMALL_TABLE,)],
    generate=generate_table,
    integers=["table"],
    mistakes=[
        Mistake(
            "missing_axis",
            "One mean, that of the whole table, is taken from every entry. Each column has its "
            "own. Is an `axis` missing?",
            lambda table: table - table.mean(),
        ),
        Mistake(
            "wrong_axis",
            "Each row has lost its own mean, where each column should. Which axis has to "
            "disappear to leave one mean for each column?",
            lambda table: table - table.mean(axis=1, keepdims=True),
        ),
        Mistake(
            "wrong_axis",
            "The shapes do not fit: there is a number for each row, where each column needs one. "
            "Is the `axis` the right one?",
            lambda table: table - table.mean(axis=1),
            raises=True,
        ),
        Mistake(
            "means_only",
            "Those are the columns' means, which is the first step. Are they subtracted yet?",
            lambda table: table.mean(axis=0),
        ),
        Mistake(
            "summed",
            "Each column has lost its total. Is there a sum where the mean belongs?",
            lambda table: table - table.sum(axis=0),
        ),
        Mistake(
            "divided",
            "Each column comes out divided by something. Centering only subtracts. Is there a `/`?",
            lambda table: table / table.mean(axis=0),
            lambda table: center_columns(table) / table.std(axis=0),
        ),
    ],
)

PRODUCT_BY_HAND = Exercise(
    [9, 15, 3],
    mistakes=[
        Mistake(
            "elementwise",
            "Those are the right products. Now add up each row, to get one number for it.",
            [[5, 4], [15, 0], [-5, 8]],
            [5, 4, 15, 0, -5, 8],
        ),
        Mistake("wrong_axis", "That adds down the columns. Add along each row.", [15, 12]),
        Mistake("one_total", "That adds all the rows together. Each keeps its own number.", 27),
        Mistake(
            "swapped",
            "That pairs the 5 with the second column. It goes with the first, and the 2 with the "
            "second.",
            [12, 6, 18],
        ),
        Mistake("lost_sign", "Two are right. Did the last row's −1 keep its sign?", [9, 15, 13]),
        Mistake("times_zero", "Two are right. In the middle row, what is 0 · 2?", [9, 17, 3]),
    ],
)


def compute_column_dots(table: Matrix, values: Vector) -> Vector:
    """Return the dot product of each column of `table` with `values`."""
    return table.T @ values


def generate_table_and_values(random: RandomState) -> tuple[Matrix, Vector]:
    """Return a matrix, and a vector with one entry for each of its rows."""
    (table,) = generate_table(random)
    values = random.normal(0, 2, len(table)).round(1)
    return table, values


COLUMN_DOTS = Exercise(
    compute_column_dots,
    probes=[(SMALL_TABLE, np.array([1.0, -2.0, 3.0]))],
    generate=generate_table_and_values,
    integers=["table"],
    mistakes=[
        Mistake(
            "not_transposed",
            "The product's shapes do not fit. `values` has an entry for each row, and the two "
            "sizes next to `@` must be equal. Is a `.T` missing, or the order wrong?",
            lambda table, values: table @ values,
            lambda table, values: values @ table.T,
            raises=True,
        ),
        Mistake(
            "elementwise",
            "The right entries are multiplied, but nothing is added up. Is there a `*` where `@` "
            "belongs?",
            lambda table, values: table.T * values,
            lambda table, values: table * values[:, None],
        ),
        Mistake(
            "missing_axis",
            "All the dot products are added into one number. Does a `sum` lack its axis?",
            lambda table, values: np.sum(table.T * values),
        ),
        Mistake(
            "wrong_axis",
            "There is a number for each row, not for each column. Is the `axis` the right one?",
            lambda table, values: table.sum(axis=1) * values,
        ),
        Mistake(
            "first_column_only",
            "That is right for the first column alone. Is just that one picked out? Or, if there "
            "is a loop, is `return` inside it?",
            lambda table, values: table[:, 0] @ values,
            lambda table, values: table[:, :1].T @ values,
            lambda table, values: compute_column_dots(table, values) * np.eye(table.shape[1])[0],
        ),
    ],
)


def insert_ones_column(features: Matrix) -> Matrix:
    return np.column_stack([np.ones(len(features)), features])


WITH_ONES = Exercise(
    insert_ones_column,
    probes=[
        (SMALL_TABLE,),
        (SMALL_TABLE[:, 1:],),  # a single feature
        (SMALL_TABLE[:1],),  # a single row
    ],
    generate=generate_table,
    integers=["features"],
    mistakes=[
        Mistake(
            "ones_last",
            "The ones are in the last column. Are the two parts joined in the right order?",
            lambda features: np.column_stack([features, np.ones(len(features))]),
        ),
        Mistake(
            "zeros",
            "The new column holds zeros. Is it made with `np.zeros`, or never filled?",
            lambda features: np.insert(features, 0, 0, axis=1),
        ),
        Mistake(
            "row_of_ones",
            "The ones form a row on top. Are the parts joined side by side, with a 1 for each row?",
            lambda features: np.insert(features, 0, 1, axis=0),
        ),
        Mistake(
            "overwritten",
            "The ones have replaced the first feature. Does the result have room for one more "
            "column?",
            lambda features: insert_ones_column(features[:, 1:]),
        ),
        Mistake(
            "ones_only",
            "Those are the ones, which is the first step. Are the features joined on yet?",
            lambda features: np.ones(len(features)),
            lambda features: np.ones((len(features), 1)),
        ),
        Mistake(
            "too_many_ones",
            "There is a column of ones for every feature. Are the ones made from the whole shape, "
            "rather than from the number of rows?",
            lambda features: np.column_stack([np.ones(features.shape), features]),
        ),
        Mistake(
            "vector_beside_matrix",
            "A 1-D vector and a 2-D matrix could not be joined. Is there an `np.hstack` or an "
            "`np.concatenate`? They need ones of shape (rows, 1). `np.column_stack` takes either.",
            lambda features: np.hstack([np.ones(len(features)), features]),
            raises=True,
        ),
        Mistake(
            "wrong_count",
            "The ones and the features differ in their number of rows. Is a size typed in, or "
            "taken from the columns? `len(features)` counts the rows.",
            lambda features: np.column_stack([np.ones(3), features]),
            lambda features: np.column_stack([np.ones(features.shape[1]), features]),
            raises=True,
        ),
    ],
)

EXERCISES = {
    "drop_first_column": DROP_FIRST_COLUMN,
    "center_columns": CENTER_COLUMNS,
    "product_by_hand": PRODUCT_BY_HAND,
    "column_dots": COLUMN_DOTS,
    "with_ones": WITH_ONES,
}
