"""Exercises for lesson 19: one-hot and cyclical encodings, feature crosses, time-based splits."""

from types import EllipsisType

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike, NDArray

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ...model import design_matrix
from ..formulas import compute_cost, solve_least_squares
from ..generators import generate_problem

type IntegerVector = NDArray[np.int_]
type RowSelector = NDArray[np.bool_] | slice | EllipsisType  # `...` selects every row


def build_indicators(values: IntegerVector, categories: ArrayLike) -> Matrix:
    """Return a column for each of `categories`: 1 where `values` equals it, and 0 elsewhere."""
    return np.asarray(np.equal.outer(values, categories), dtype=float)


def encode_one_hot(values: IntegerVector, count: int) -> Matrix:
    """Return indicator columns for 1 to `count - 1`. The reference category is 0."""
    return build_indicators(values, range(1, count))


def generate_categorical_values(random: RandomState) -> tuple[IntegerVector, int]:
    """Return six values and the category count. 1 and 2 always occur; the others may not."""
    count = random.randint(3, 8)
    values = np.append(random.randint(0, count, 4), [1, 2])
    return random.permutation(values), count


ONE_HOT_HOURS = Exercise(
    encode_one_hot,
    probes=[(np.array([2, 0, 3, 1, 2]), 4), (np.array([2, 0]), 4)],
    generate=generate_categorical_values,
    mistakes=[
        Mistake(
            "dummy_trap",
            "There is a column for 0 too, so the columns add up to the ones. Do they start at 1?",
            lambda values, count: build_indicators(values, range(count)),
        ),
        Mistake(
            "wrong_reference",
            "The columns stand for 0 to `count - 2`, so the last value is the reference. Is the "
            "column for 0 the one that is left out?",
            lambda values, count: build_indicators(values, range(count - 1)),
        ),
        Mistake(
            "wrong_end",
            "There is a column too many or too few at the end. Is the last for `count - 1`?",
            lambda values, count: encode_one_hot(values, count + 1),
            lambda values, count: encode_one_hot(values, count - 1),
        ),
        Mistake(
            "seen_values_only",
            "The columns change with the values that happen to occur. Do they come from `count`?",
            lambda values, count: build_indicators(values, np.unique(values)[1:]),
            lambda values, count: build_indicators(values, np.arange(1, max(values) + 1)),
        ),
        Mistake(
            "zero_wraps",
            "A value of 0 gets a 1 in the last column, where its row should be all zeros. Is it "
            "sent to position −1, which counts from the end?",
            lambda values, count: np.eye(count - 1)[values - 1],
        ),
        Mistake(
            "transposed",
            "Rows and columns have changed places. Are the columns stacked side by side?",
            lambda values, count: encode_one_hot(values, count).T,
        ),
    ],
)


def stack_sine_and_cosine(angles: Vector) -> Matrix:
    """Return two columns: the sines and the cosines of `angles`, which are in radians."""
    return np.column_stack([np.sin(angles), np.cos(angles)])


def encode_cyclical(values: Vector, period: float) -> Matrix:
    """Return the sine and the cosine of 2π × `values` / `period`, as two columns."""
    return stack_sine_and_cosine(2 * np.pi * values / period)


def generate_cyclical_values(random: RandomState) -> tuple[Vector, int]:
    """Return 3 to 6 values within one period, and the period."""
    period = int(random.choice([7, 12, 24, 360]))
    value_count = random.randint(3, 7)
    return random.uniform(1, period, value_count).round(1), period


CLOCK_FACE = Exercise(
    encode_cyclical,
    probes=[
        (np.array([1.0, 3.0, 8.0]), 12),
        (np.array([0.0, -2.0, 13.0]), 12),  # values outside one period
        (np.array([5.0]), 12),  # a single row
    ],
    generate=generate_cyclical_values,
    integers=["values"],
    mistakes=[
        Mistake(
            "not_a_whole_turn",
            "One period does not make one turn. Is the angle 2π times the value's share of it?",
            lambda values, period: stack_sine_and_cosine(values / period),
            lambda values, period: stack_sine_and_cosine(np.pi * values / period),
            lambda values, period: stack_sine_and_cosine(2 * np.pi * values * period),
            lambda values, period: stack_sine_and_cosine(values),
        ),
        Mistake(
            "degrees",
            "That is the result for an angle in degrees, read as radians. Is a whole turn 2π?",
            lambda values, period: stack_sine_and_cosine(360 * values / period),
        ),
        Mistake(
            "wrong_period",
            "The cycle has another length. Does it come from `period`, as it is given?",
            lambda values, period: encode_cyclical(values, 24),
            lambda values, period: encode_cyclical(values, period - 1),
            lambda values, period: encode_cyclical(values, max(values)),
        ),
        Mistake(
            "cosine_first",
            "The two columns are right, but in the other order. Does the sine come first?",
            lambda values, period: encode_cyclical(values, period)[:, ::-1],
        ),
        Mistake(
            "not_columns",
            "The numbers are right, but not as a row for each value. Are the sines and cosines "
            "put side by side, as `np.column_stack` does?",
            lambda values, period: encode_cyclical(values, period).T,
            lambda values, period: encode_cyclical(values, period).T.ravel(),
        ),
    ],
)

CROSSED_BY_HAND = Exercise(
    330.3,
    tolerance=2.5e-3,  # the unrounded parameters give 330.7
    mistakes=[
        Mistake("day_off", "That is for a day off. Which columns does w = 1 switch on?", 63.3),
        Mistake("no_product", "That lacks b₈. What is c₈ · w in this row?", 12.9),
        Mistake("no_hour", "That lacks a₈. Does b₈ replace it, or add to it?", 326.2),
        Mistake("no_working_day", "That lacks the slope of `workingday` itself. Is w 1?", 380.7),
        Mistake("lost_intercept", "That lacks the intercept. Is it added?", 322.1),
        Mistake("wrong_temperature", "That is for 0 or 1 °C. Is 5.1 taken 10 times?", 279.3, 284.4),
        Mistake("times_eight", "That counts a₈ and b₈ eight times. Is c₈ 8, or 1?", 2580.8),
    ],
)


def score_split(X: Matrix, y: Vector, train_rows: RowSelector, test_rows: RowSelector) -> float:
    """Fit least squares to `train_rows`, and return the RMSE on `test_rows`."""
    theta = solve_least_squares(X[train_rows], y[train_rows])
    return float(np.sqrt(compute_cost(X[test_rows], y[test_rows], theta)))


def score_time_split(X: Matrix, y: Vector, day: IntegerVector, last_day: int) -> float:
    """Fit the rows up to and including `last_day`, and return the RMSE on the later rows."""
    return score_split(X, y, day <= last_day, day > last_day)


def generate_dated_rows(random: RandomState) -> tuple[Matrix, Vector, IntegerVector, int]:
    """Return X, y, unsorted days, and a last training day with two rows on it and three after."""
    X, y, _ = generate_problem(random)
    last_day = random.randint(3, 7)
    late_offsets = [0, 0, 1, 2, 2]
    early_row_count = len(y) - len(late_offsets)
    early_offsets = random.randint(-2, 0, early_row_count)
    day = last_day + np.append(late_offsets, early_offsets)
    # With no more columns than early rows, the fit is unique even if `last_day` is excluded.
    return X[:, :early_row_count], y, random.permutation(day), last_day


LATER_RMSE = Exercise(
    score_time_split,
    probes=[
        (
            design_matrix([1, 2, 4, 3, 5, 7]),
            np.array([3.0, 6.0, 8.0, 9.0, 14.0, 15.0]),
            np.array([1, 1, 2, 3, 4, 4]),
            3,
        )
    ],
    generate=generate_dated_rows,
    integers=["y"],
    mistakes=[
        Mistake(
            "fitted_on_all",
            "That scores a model that has seen the later rows. Does the fit leave them out?",
            lambda X, y, day, last_day: score_split(X, y, ..., day > last_day),
            lambda X, y, day, last_day: score_split(X, y, day > last_day, day > last_day),
        ),
        Mistake(
            "scored_on_early",
            "That scores rows that were fitted. Are only the later rows scored?",
            lambda X, y, day, last_day: score_split(X, y, day <= last_day, day <= last_day),
            lambda X, y, day, last_day: score_split(X, y, day <= last_day, ...),
        ),
        Mistake(
            "boundary",
            "The rows of `last_day` are scored, or are not fitted. Are they early rows only?",
            lambda X, y, day, last_day: score_split(X, y, day < last_day, day >= last_day),
            lambda X, y, day, last_day: score_split(X, y, day < last_day, day > last_day),
            lambda X, y, day, last_day: score_split(X, y, day <= last_day, day >= last_day),
        ),
        Mistake(
            "backward",
            "That predicts the early rows from the later ones. Are the two sets swapped?",
            lambda X, y, day, last_day: score_split(X, y, day > last_day, day <= last_day),
        ),
        Mistake(
            "by_position",
            "That splits the rows by position. A day can have many rows, in any order. Is each "
            "row's `day` compared with `last_day`?",
            lambda X, y, day, last_day: score_split(X, y, np.s_[:last_day], np.s_[last_day:]),
        ),
        Mistake(
            "no_root",
            "That is the MSE. Is the square root taken?",
            lambda X, y, day, last_day: score_time_split(X, y, day, last_day) ** 2,
        ),
    ],
)

EXERCISES = {
    "one_hot_hours": ONE_HOT_HOURS,
    "clock_face": CLOCK_FACE,
    "crossed_by_hand": CROSSED_BY_HAND,
    "later_rmse": LATER_RMSE,
}
