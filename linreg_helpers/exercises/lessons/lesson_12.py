"""Exercises for lesson 12: the happiness study."""

import numpy as np
from numpy.random import RandomState

from ..._internal.types import Vector
from ...checker.exercise import Exercise, Mistake


def find_largest_residual(y: Vector, predicted: Vector) -> int:
    """Return the index of the largest absolute residual."""
    return int(np.argmax(np.abs(predicted - y)))


def generate_targets_and_predictions(random: RandomState) -> tuple[Vector, Vector]:
    """Return `y` and predictions whose absolute residuals are all different.

    In some samples the residuals are all small, or all have the same sign.
    """
    m = random.randint(3, 13)
    min_target = random.choice([2, 2, -6])
    y = random.uniform(min_target, 8, m).round(3)
    distinct_integers = random.choice(np.arange(1, 40), m, replace=False)
    magnitudes = distinct_integers * random.choice([0.001, 0.02, 0.3])
    positive_probability = random.choice([0, 0.5, 0.5, 1])
    is_positive = random.rand(m) < positive_probability
    residuals = np.where(is_positive, magnitudes, -magnitudes)
    return y, (y + residuals).round(3)


def find_last_above_first(y: Vector, predicted: Vector) -> int:
    """Return the last index whose absolute residual exceeds that of row 0, or else 0."""
    magnitudes = np.abs(predicted - y)
    return int(max(np.flatnonzero(magnitudes > magnitudes[0]), default=0))


def find_last_above_previous(y: Vector, predicted: Vector) -> int:
    """Return the last index whose absolute residual exceeds that of the previous row, or else 0."""
    magnitudes = np.abs(predicted - y)
    return int(max(np.flatnonzero(magnitudes > np.roll(magnitudes, 1)), default=0))


def find_with_signed_maximum(y: Vector, predicted: Vector) -> int:
    """Search for the largest absolute residual, but store the running maximum with its sign."""
    max_residual, max_index = 0, 0
    for index, residual in enumerate(predicted - y):
        if abs(residual) > max_residual:
            max_residual, max_index = residual, index
    return max_index


WORST_MISS = Exercise(
    find_largest_residual,
    probes=[
        (np.array([5.0, 7.0, 4.0, 3.0]), np.array([5.5, 4.5, 4.25, 4.5])),
        (np.array([6.0, 3.0, 5.0]), np.array([8.5, 2.5, 6.5])),  # the maximum is at index 0
        (np.array([6.0, 3.0, 5.0]), np.array([6.25, 2.5, 4.25])),  # and at the last index
    ],
    generate=generate_targets_and_predictions,
    integers=["y"],
    mistakes=[
        Mistake(
            "one_direction",
            "This looks for the largest miss in one direction only. Compare the sizes of the "
            "misses, whatever their signs, before you choose.",
            lambda y, predicted: np.argmax(predicted - y),
            lambda y, predicted: np.argmax(y - predicted),
        ),
        Mistake(
            "returned_size",
            "That is the worst miss itself, or its size or square. Return its position: see "
            "`np.argmax`.",
            lambda y, predicted: np.max(np.abs(predicted - y)),
            lambda y, predicted: np.max((predicted - y) ** 2),
            lambda y, predicted: max(predicted - y, key=abs),
            lambda y, predicted: max(y - predicted, key=abs),
        ),
        Mistake(
            "returned_size",
            "That is a miss, not a position, and the largest in one direction only. Compare "
            "sizes, and see `np.argmax`.",
            lambda y, predicted: np.max(predicted - y),
            lambda y, predicted: np.max(y - predicted),
        ),
        Mistake(
            "returned_value",
            "That is the target or the prediction in the right row. Return the row's position.",
            lambda y, predicted: y[find_largest_residual(y, predicted)],
            lambda y, predicted: predicted[find_largest_residual(y, predicted)],
        ),
        Mistake(
            "smallest_miss",
            "That is the row with the smallest miss. Is there an `argmin`, a `<`, or the wrong "
            "end of a sorted list?",
            lambda y, predicted: np.argmin(np.abs(predicted - y)),
        ),
        Mistake(
            "relative_miss",
            "That is the largest miss in proportion to the row's value. A miss is the plain "
            "difference, with no division.",
            lambda y, predicted: np.argmax(np.abs(predicted - y) / y),
            lambda y, predicted: np.argmax(np.abs((predicted - y) / y)),
            lambda y, predicted: np.argmax(np.abs(predicted - y) / predicted),
            lambda y, predicted: np.argmax(np.abs((predicted - y) / predicted)),
        ),
        Mistake(
            "sizes_first",
            "The signs are dropped before the subtraction. Subtract first, then take the size of "
            "each miss.",
            lambda y, predicted: np.argmax(np.abs(predicted) - np.abs(y)),
            lambda y, predicted: np.argmax(np.abs(y) - np.abs(predicted)),
            lambda y, predicted: np.argmax(np.abs(predicted) - y),
            lambda y, predicted: np.argmax(np.abs(y) - predicted),
            lambda y, predicted: np.argmax(np.abs(np.abs(predicted) - np.abs(y))),
            lambda y, predicted: np.argmax(predicted**2 - y**2),
            lambda y, predicted: np.argmax(y**2 - predicted**2),
            lambda y, predicted: np.argmax(np.abs(predicted**2 - y**2)),
        ),
        Mistake(
            "largest_value",
            "That is the row with the largest target, prediction, or sum of the two. A miss is "
            "their difference.",
            lambda y, predicted: np.argmax(y),
            lambda y, predicted: np.argmax(predicted),
            lambda y, predicted: np.argmax(np.abs(y)),
            lambda y, predicted: np.argmax(np.abs(predicted)),
            lambda y, predicted: np.argmax(np.abs(predicted + y)),
        ),
        Mistake(
            "skipped_row",
            "The first or the last row is never chosen, even when its miss is the worst. Does "
            "every row take part, from position 0?",
            lambda y, predicted: 1 + find_largest_residual(y[1:], predicted[1:]),
            lambda y, predicted: find_largest_residual(y[:-1], predicted[:-1]),
        ),
        Mistake(
            "always_first",
            "The result is always 0. Does `argmax` get one number, such as a mean, in place of "
            "all the misses? Or, if there is a loop, is `return` inside it, or the position never "
            "updated?",
            lambda y, predicted: 0,
        ),
        Mistake(
            "always_last",
            "The result is always the last position. If there is a loop, does it return its "
            "counter, or never update the largest miss so far?",
            lambda y, predicted: len(y) - 1,
        ),
        Mistake(
            "wrong_rival",
            "That is the last row to beat the first row, or the row before it. Is each miss "
            "compared with the largest so far?",
            find_last_above_first,
            find_last_above_previous,
        ),
        Mistake(
            "kept_the_sign",
            "A smaller miss can displace a larger one that came earlier. Is the worst so far "
            "stored with its sign, and not as a size?",
            find_with_signed_maximum,
            lambda y, predicted: find_with_signed_maximum(predicted, y),
        ),
        Mistake(
            "not_chosen",
            "There is one value for each row. Return one position, that of the largest miss.",
            lambda y, predicted: np.abs(predicted - y),
            lambda y, predicted: np.argsort(np.abs(predicted - y)),
        ),
    ],
)

LEAK_SLOPE = Exercise(
    1,
    tolerance=6e-3,
    mistakes=[
        Mistake(
            "useless",
            "The seventh column cannot give the score alone: it has `gdp` taken out of it. "
            'Rearrange its definition to read "score = …".',
            0,
        ),
        Mistake(
            "old_slope",
            "That was its slope in an earlier fit. A slope depends on the other columns, and "
            "with the seventh the score can be matched exactly. How?",
            0.78,
            0.784,
            1.42,
        ),
        Mistake(
            "correlation",
            "That is its correlation with the score, or the R² of six factors. With the seventh "
            "column the score can be matched exactly. What slopes would do that?",
            0.81,
        ),
        Mistake(
            "averaged",
            "That would make the score a mean of the columns. Rearrange the definition of the "
            "seventh: is anything divided?",
            1 / 7,
            0.14,
            1 / 6,
            0.17,
        ),
        Mistake(
            "flipped_sign",
            "That is the sign of `gdp` within the seventh column. What happens to it when you "
            'rearrange the definition to read "score = …"?',
            -1,
        ),
    ],
)

EXERCISES = {"worst_miss": WORST_MISS, "leak_slope": LEAK_SLOPE}
