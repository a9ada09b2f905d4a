"""Recognize a listed mistake together with a second one."""

import functools
import itertools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from .._internal.types import Matrix
from .comparison import Comparison
from .exercise import Mistake
from .invocation import call_and_capture, is_close
from .known_mistakes import describe_factor, matches_reference

COMMON_FACTORS = ["1/2", "m", "m/2", "2", "−1"]  # these often accompany another mistake
# A last step that is often forgotten or added, and how to say so.
FINAL_STEPS: list[tuple[Callable[[Matrix], Any], str]] = [
    (np.square, "the result is squared. Is a root missing?"),
    (np.sqrt, "the result has had its square root taken."),
    (np.flip, "the values are in the opposite order."),
    (np.negative, "the sign is wrong."),
]


class Variant(NamedTuple):
    """One wrong answer that an exercise lists, and its result on the failing input."""

    mistake: Mistake
    function: Callable[..., Any]
    numbers: Matrix


def detect_combined_mistakes(comparison: Comparison) -> Mistake | None:
    """Detect a listed mistake, or the starter's fault, combined with another or with a factor."""
    if comparison.actual.numbers is None:
        return None
    variants = list(_iter_variants(comparison))
    for variant in variants:
        if addition := _describe_last_step(comparison, variant):
            message = f"{variant.mistake.message} On top of that, {addition}"
            return Mistake(variant.mistake.name, message)
    # With one value and no inputs, some pair of mistakes would often match by chance.
    for first, second in itertools.combinations(variants, 2) if comparison.parameter_names else []:
        if first.mistake.name != second.mistake.name and _matches_both(comparison, first, second):
            message = f"{first.mistake.message} There is also a second mistake. "
            return Mistake(first.mistake.name, message + second.mistake.message)
    return None


def detect_mostly_listed_mistake(comparison: Comparison) -> Mistake | None:
    """Detect a listed mistake that accounts for all the results but one, such as a diverged run."""
    for mistake in comparison.exercise.mistakes if comparison.parameter_names else []:
        for function in mistake.answers:
            if matches_reference(comparison, function, max_mismatch_count=1):
                addition = "On one input, the result is also wrong in another way."
                return Mistake(mistake.name, f"{mistake.message} {addition}")
    return None


def _iter_variants(comparison: Comparison) -> Iterator[Variant]:
    """Yield the listed answers whose result on the failing input has the answer's shape."""
    exercise, actual = comparison.exercise, comparison.actual
    mistakes = list(exercise.mistakes)
    if exercise.starter:
        message = "The result shows the same fault as the code that you started from."
        mistakes.insert(0, Mistake("not_repaired", message, exercise.starter))
    for mistake in mistakes:
        for function in mistake.answers:
            numbers = call_and_capture(function, actual.probe).numbers
            if numbers is not None and numbers.shape == np.asarray(actual.numbers).shape:
                yield Variant(mistake, function, numbers)


def _describe_last_step(comparison: Comparison, variant: Variant) -> str:
    """Describe the factor or the step that turns `variant` into the answer, or return ""."""
    subject = "each step" if comparison.exercise.constant_in == "alpha" else "it"
    for factor_name in COMMON_FACTORS if comparison.parameter_names else []:
        if matches_reference(comparison, variant.function, factor_name):
            if factor_name == "−1":
                return f"{subject} has the wrong sign."
            return f"{subject} is multiplied by {describe_factor(factor_name)}."
    for apply_step, description in FINAL_STEPS:

        def call_with_step(*probe: Any, apply_step: Any = apply_step) -> Any:
            return apply_step(call_and_capture(variant.function, probe).numbers)

        if _is_near(comparison, apply_step(variant.numbers)) and matches_reference(
            comparison, call_with_step
        ):
            return description
    return ""


def _is_near(comparison: Comparison, numbers: Matrix) -> bool:
    """Return whether `numbers` is the answer's result on the failing input: a quick first test."""
    is_finite = bool(np.isfinite(numbers).all())
    return is_finite and is_close(comparison.actual.numbers, numbers, comparison.exercise.tolerance)


def _add_errors(solution: Any, first: Any, second: Any) -> Any:
    """Combine two mistakes that change different terms or entries."""
    return first + second - solution


def _multiply_errors(solution: Any, first: Any, second: Any) -> Any:
    """Combine two mistakes that change different factors."""
    return first * second / solution


def _have_same_factor(solution: Matrix, first: Matrix, second: Matrix) -> bool:
    """Return whether two mistakes are powers of one varying factor, as σ and σ² are.

    Their product is then just another power of it, and not two mistakes.
    """
    first_logs, second_logs = np.log(np.abs(first / solution)), np.log(np.abs(second / solution))
    powers = np.ravel(first_logs / second_logs)
    return bool(np.ptp(first_logs) > 1e-6 and np.allclose(powers, powers[0]))


def _matches_both(comparison: Comparison, first: Variant, second: Variant) -> bool:
    """Return whether the answer makes the mistakes of `first` and `second` at once."""
    if merged := _merge_keywords(first.function, second.function):
        return matches_reference(comparison, merged)
    if first.numbers.shape != np.asarray(comparison.expected.numbers).shape:
        return False
    if _have_same_factor(np.asarray(comparison.expected.numbers), first.numbers, second.numbers):
        return False
    functions = (comparison.exercise.solution, first.function, second.function)
    for combine in (_add_errors, _multiply_errors):

        def call_combined(*probe: Any, combine: Any = combine) -> Any:
            return combine(*(call_and_capture(each, probe).numbers for each in functions))

        numbers = combine(comparison.expected.numbers, first.numbers, second.numbers)
        if _is_near(comparison, numbers) and matches_reference(comparison, call_combined):
            return True
    return False


def _merge_keywords(first: Any, second: Any) -> Callable[..., Any] | None:
    """Combine two `functools.partial`s that set different keywords of one function."""
    if not (isinstance(first, functools.partial) and isinstance(second, functools.partial)):
        return None
    if first.func is not second.func or first.keywords.keys() & second.keywords.keys():
        return None
    return functools.partial(first, **second.keywords)
