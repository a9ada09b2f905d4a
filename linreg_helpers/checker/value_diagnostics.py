"""Diagnose a result of the right shape by how it relates to the expected one, in any exercise."""

import functools
import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .._internal.types import Matrix
from .comparison import Comparison, ResultPair
from .exercise import FACTORS, Mistake
from .invocation import call_and_capture, is_close
from .known_mistakes import describe_factor, matches_reference

type ArrayPair = tuple[Matrix, Matrix]  # actual, expected

POWERS_OF_M = {1: "× m", -1: "/ m", 2: "× m²", -2: "/ m²", 0.5: "× √m", -0.5: "/ √m"}

# A mistake's name, the function that turns the expected result into the actual one, and a message.
TRANSFORMS: list[tuple[str, Callable[[Matrix], Any], str]] = [
    ("flipped_sign", np.negative, "The sign is the wrong way round. Check each subtraction."),
    ("lost_sign", np.abs, "The size is right, but every minus sign is lost."),
    ("clipped", lambda v: np.maximum(v, 0), "It gives 0 where the right result is negative."),
    ("squared", np.square, "That is the square of the right result. Is a root missing?"),
    ("root_taken", np.sqrt, "That is the square root of the right result."),
    ("inverted", np.reciprocal, "That is 1 over the right result. Is a fraction upside down?"),
    ("off_by_one", lambda v: v + 1, "That is 1 too many. Python counts positions from 0."),
    ("off_by_one", lambda v: v - 1, "That is 1 too few."),
    (
        "partly_right",
        np.cumsum,
        "Each entry also holds all those before it. Does a total go back to 0 for each entry?",
    ),
    ("wrong_order", np.flip, "The values are right, but in the opposite order."),
    ("wrong_order", lambda v: np.roll(v, -1), "The first value has ended up last."),
    (
        "integer_truncation",
        np.trunc,
        "Everything after the decimal point is lost. Is there a `//` or an `int`? An array made "
        "from whole numbers, like `np.array([0, 0])`, also stays whole.",
    ),
]


def _get_array_pairs(comparison: Comparison) -> list[ArrayPair]:
    """Return the numbers of each result pair, or [] unless every result has the right shape."""
    array_pairs = []
    for pair in comparison.pairs:
        if pair.actual.has_timed_out:
            continue
        actual, expected = pair.actual.numbers, pair.expected.numbers
        if actual is None or expected is None or actual.shape != expected.shape:
            return []
        array_pairs.append((actual, expected))
    return array_pairs


def detect_transformed_result(comparison: Comparison) -> Mistake | None:
    """Detect a result that is the expected one after one of `TRANSFORMS`, or after rounding."""
    array_pairs, tolerance = _get_array_pairs(comparison), comparison.exercise.tolerance
    is_function = bool(comparison.parameter_names)
    if len(array_pairs) < (2 if is_function else 1):
        return None
    has_fractions = (np.asarray(comparison.actual.numbers) % 1).any()
    for name, transform, message in TRANSFORMS:
        if not is_function and name not in ("flipped_sign", "wrong_order"):
            continue  # a single pair of numbers could match the others by chance
        if name == "off_by_one" and has_fractions:
            continue
        pairs = [(actual, np.asarray(transform(expected))) for actual, expected in array_pairs]
        if all(np.isfinite(pair[1]).all() and is_close(*pair, tolerance) for pair in pairs):
            return Mistake(name, message)
    for digit_count in range(6) if is_function else []:
        pairs = [(actual, expected.round(digit_count)) for actual, expected in array_pairs]
        if all(np.allclose(*pair, rtol=0, atol=1e-12) for pair in pairs):
            return Mistake("rounded", "The result is rounded. Keep every digit until you print.")
    return None


def _find_factor(comparison: Comparison, array_pairs: list[ArrayPair]) -> str | None:
    """Describe the factor, constant or a function of m, between all actual and expected values."""
    ratios = np.array(
        [
            np.sum(actual * expected) / (np.sum(expected**2) or math.nan)
            for actual, expected in array_pairs
        ]
    )
    shapes = [
        (*np.shape(result.probe[0]), 1, 1)[:2]
        for result in comparison.actual_results
        if not result.has_timed_out
    ]
    row_counts, column_counts = np.array(shapes, dtype=float).T

    if all(_is_rounding_noise(*pair) for pair in array_pairs):
        return "0"
    mean_ratio = np.nanmean(ratios)
    candidates = {f"{mean_ratio:.4g}": np.full(len(ratios), mean_ratio)}
    for name, compute_factor in FACTORS.items():
        candidates[name] = np.broadcast_to(compute_factor(row_counts, column_counts), len(ratios))
    for power, term in POWERS_OF_M.items():
        coefficient = np.nanmean(ratios / row_counts**power)
        candidates[f"{coefficient:.4g} {term}"] = coefficient * row_counts**power

    for name, factors in candidates.items():
        if np.isfinite(factors).all() and all(
            is_close(actual, factor * expected, 1e-5)
            for factor, (actual, expected) in zip(factors, array_pairs, strict=True)
        ):
            return describe_factor(name)
    return None


def _is_rounding_noise(actual: Matrix, expected: Matrix) -> bool:
    """Return whether `actual` is 0 to the accuracy of a square root of rounding errors."""
    return bool(np.abs(actual).max(initial=0) <= 1e-6 * np.abs(expected).max(initial=0) + 1e-12)


def detect_wrong_constant(comparison: Comparison) -> Mistake | None:
    """Detect a result that is always the same multiple of the expected one, zero included."""
    array_pairs = _get_array_pairs(comparison)
    if not comparison.parameter_names or len(array_pairs) < 2:
        return None
    if all(_is_rounding_noise(*pair) for pair in array_pairs):
        return Mistake(
            "always_zero",
            "The result is always 0, but for rounding. Do positive and negative terms cancel in a "
            "sum? Or is something rounded down, or never stored?",
        )
    factor = _find_factor(comparison, array_pairs)
    if factor is None:
        return None
    return Mistake(
        "wrong_constant",
        f"The result is always the right one times {factor}. Check each constant, and each sum.",
    )


def detect_partly_right_result(comparison: Comparison) -> Mistake | None:
    """Detect a vector that is wrong only in its first entry, its last, or all but its first."""
    array_pairs, tolerance = _get_array_pairs(comparison), comparison.exercise.tolerance
    if comparison.parameter_names and tolerance >= 1e-3 and detect_imprecise_result(comparison):
        return None  # where an approximate method is expected, that is the better diagnosis
    if any(expected.ndim != 1 or expected.size == 0 for _, expected in array_pairs):
        return None
    long_pairs = [pair for pair in array_pairs if len(pair[1]) > 1]
    if not long_pairs:
        return None
    for right_slice, wrong_slice, summary in [
        (np.s_[1:], np.s_[:1], "Only the first entry is wrong"),
        (np.s_[:1], np.s_[1:], "The first entry is right, so the fault lies among the others"),
        (np.s_[:-1], np.s_[-1:], "Only the last entry is wrong"),
    ]:
        if not all(is_close(*pair, tolerance) for pair in _slice_pairs(long_pairs, right_slice)):
            continue
        wrong_pairs = _slice_pairs(array_pairs, wrong_slice)
        if comparison.parameter_names and (factor := _find_factor(comparison, wrong_pairs)):
            summary += f": it is the right value times {factor}"
        return Mistake("partly_right", f"{summary}. How is that part worked out?")
    return None


def _slice_pairs(array_pairs: list[ArrayPair], entries: slice) -> list[ArrayPair]:
    return [(actual[entries], expected[entries]) for actual, expected in array_pairs]


def _perturb_argument(value: object, part: str) -> object | None:
    """Return a copy of `value` that differs in `part`, or None if it has no such part."""
    if isinstance(value, int | float) and part == "all":
        return value + 3 if isinstance(value, int) else value * 0.5
    if not isinstance(value, np.ndarray) or value.ndim == 0:
        return None
    if part == "last column" and value.ndim != 2:
        return None
    index: Any = {"all": ..., "first": 0, "last": -1, "last column": np.s_[:, -1]}[part]
    replacement = 0.5 * value + np.cos(np.arange(value.size)).reshape(value.shape)
    perturbed = value.astype(float)
    perturbed[index] = replacement[index]
    return perturbed


def _is_part_ignored(
    comparison: Comparison, pairs: list[ResultPair], argument_index: int, part: str
) -> bool:
    """Return whether perturbing this part changes the solution's result but never the answer's."""
    exercise, changed_count = comparison.exercise, 0
    for actual, expected in pairs:
        perturbed = _perturb_argument(actual.probe[argument_index], part)
        if comparison.is_over_budget or perturbed is None:
            return False
        probe = (*actual.probe[:argument_index], perturbed, *actual.probe[argument_index + 1 :])
        numbers = comparison.call_answer(probe).numbers
        if numbers is None or not np.array_equal(numbers.flat, np.asarray(actual.numbers).flat):
            return False
        new_expected = call_and_capture(exercise.solution, probe)
        if not new_expected.error and not new_expected.matches_result(expected, exercise.tolerance):
            changed_count += 1
    return changed_count >= min(3, len(comparison.pairs))


def find_ignored_argument(comparison: Comparison) -> str | None:
    """Describe an argument, or a part of one, on which the answer should depend but does not."""
    finite_pairs = [
        pair
        for pair in comparison.pairs
        if pair.actual.numbers is not None and np.isfinite(pair.actual.numbers).all()
    ]
    for part in ("all", "first", "last", "last column"):
        for index, name in enumerate(comparison.parameter_names):
            if not _is_part_ignored(comparison, finite_pairs[-12:], index, part):
                continue
            if part == "all":
                return f"`{name}`"
            if part != "last column":
                part += " entry" if np.ndim(comparison.actual.probe[index]) == 1 else " row"
            return f"the {part} of `{name}`"
    return None


def detect_ignored_argument(comparison: Comparison) -> Mistake | None:
    """Detect a result that does not depend on one of the arguments."""
    if ignored := find_ignored_argument(comparison):
        advice = f"Your result stays the same when {ignored} changes, but it should depend on it."
        return Mistake("ignored_argument", advice)
    return None


def _call_swapped(function: Callable[..., Any], i: int, j: int, *probe: Any) -> Any:
    arguments = list(probe)
    arguments[i], arguments[j] = arguments[j], arguments[i]
    return function(*arguments)


def detect_swapped_arguments(comparison: Comparison) -> Mistake | None:
    """Detect the solution's result with two arguments exchanged."""
    names = comparison.parameter_names
    for i, j in itertools.combinations(range(len(names)), 2):
        swapped_solution = functools.partial(_call_swapped, comparison.exercise.solution, i, j)
        if matches_reference(comparison, swapped_solution):
            advice = f"The result is what you get with `{names[i]}` and `{names[j]}` swapped."
            return Mistake("swapped", advice)
    return None


def detect_mutated_argument(comparison: Comparison) -> Mistake | None:
    """Detect a wrong answer that modifies one of its arguments in place."""
    index = comparison.actual.mutated_index
    if index is None:
        return None
    return Mistake(
        "changed_inputs",
        f"Your code changes the `{comparison.parameter_names[index]}` that it was given, and its "
        "result is not right yet. First make a new array, or a `.copy()`, and work on that.",
    )


def detect_imprecise_result(comparison: Comparison) -> Mistake | None:
    """Detect a result within 2% of the expected one, or 6% for a pen-and-paper answer."""
    relative_errors = [
        np.abs(actual - expected).max(initial=0) / (np.abs(expected).max(initial=0) or 1)
        for actual, expected in _get_array_pairs(comparison)
    ]
    max_error = 0.02 if comparison.parameter_names else 0.06
    if not relative_errors or not max(relative_errors) < max_error:
        return None
    if not comparison.parameter_names:
        return Mistake("imprecise", "It is close. Check each step, and keep three digits.")
    percentage = f"{100 * comparison.exercise.tolerance:.4f}".rstrip("0").rstrip(".")
    advice = f"The result is close, but each value should be within {percentage}% of the right one."
    if comparison.exercise.tolerance >= 1e-3:  # an approximate method is expected
        advice += " If it comes from a loop, does the loop stop too soon?"
    return Mistake("imprecise", advice)
