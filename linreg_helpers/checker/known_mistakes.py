"""Match an answer against the mistakes that its exercise lists, by their results."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from .comparison import Comparison
from .exercise import FACTORS, Mistake
from .invocation import DIVERGED_MAGNITUDE, CallResult, Probe, call_and_capture

MATCHES_PER_MISMATCH = 8


def matches_reference(
    comparison: Comparison,
    reference: Any,
    factor_name: str = "",
    may_raise: bool = False,
    max_mismatch_count: int = 0,
) -> bool:
    """Return whether the answer gives the results of `reference` on every input.

    `factor_name`, a key of `FACTORS`, scales `reference`. With `may_raise`, equal errors match.
    Inputs on which the answer timed out, or on which both diverged, count neither way. Each of
    `max_mismatch_count` other inputs is allowed if several failures match.
    """
    tolerance, evidence_count, mismatch_count = comparison.exercise.tolerance, 0, 0
    failing_ids = {id(pair.actual) for pair in comparison.failures}
    for actual in comparison.actual_results:
        if actual.has_timed_out:
            continue
        expected = _call_scaled(comparison, reference, actual.probe, factor_name)
        if actual.matches_result(expected, tolerance) and (may_raise or expected.error is None):
            evidence_count += id(actual) in failing_ids and not _is_huge(actual)
        elif not (actual.has_diverged and expected.has_diverged):  # their digits need not agree
            mismatch_count += 1
            if mismatch_count > max_mismatch_count:
                return False
    return evidence_count > MATCHES_PER_MISMATCH * mismatch_count


def _is_huge(result: CallResult) -> bool:
    return result.numbers is not None and bool((np.abs(result.numbers) > DIVERGED_MAGNITUDE).any())


def _call_scaled(
    comparison: Comparison, reference: Any, probe: Probe, factor_name: str
) -> CallResult:
    """Call `reference` with a factor applied to the `constant_in` argument, or to the result."""
    if not factor_name:
        return call_and_capture(reference, probe)
    row_count, column_count = (*np.shape(probe[0]), 1, 1)[:2]
    factor = FACTORS[factor_name](np.float64(row_count), column_count)  # NumPy divides by 0
    if scaled_name := comparison.exercise.constant_in:
        arguments = list(probe)
        index = comparison.parameter_names.index(scaled_name)
        arguments[index] = factor * arguments[index]
        return call_and_capture(reference, tuple(arguments))
    result = call_and_capture(reference, probe)
    if result.numbers is not None:
        result.numbers = factor * result.numbers
    return result


def find_matching_mistake(comparison: Comparison, mistakes: Sequence[Mistake]) -> Mistake | None:
    """Return the first of `mistakes` that accounts for every result."""
    solution = comparison.exercise.solution
    for mistake in mistakes:
        for reference in mistake.answers:
            if matches_reference(comparison, reference, may_raise=mistake.raises):
                return mistake
        for factor_name in mistake.factors:
            if matches_reference(comparison, solution, factor_name):
                return mistake
    return None


def detect_listed_mistake(comparison: Comparison) -> Mistake | None:
    """Detect one of the exercise's own mistakes."""
    return find_matching_mistake(comparison, comparison.exercise.mistakes)


def detect_scaled_step(comparison: Comparison) -> Mistake | None:
    """Detect the solution's results for an `alpha` that is multiplied by one of `FACTORS`."""
    names = comparison.parameter_names
    if not {"alpha", "iterations"} <= set(names):  # without a count, a larger α may never end
        return None

    def call_solution(compute_factor: Any, *probe: Any) -> Any:
        arguments = list(probe)
        row_count, column_count = (*np.shape(probe[0]), 1, 1)[:2]
        arguments[names.index("alpha")] *= compute_factor(np.float64(row_count), column_count)
        return comparison.exercise.solution(*arguments)

    for factor_name in FACTORS:
        if matches_reference(comparison, functools.partial(call_solution, FACTORS[factor_name])):
            factor = describe_factor(factor_name)
            advice = f"Each step is the right one times {factor}. Check the gradient's constant."
            return Mistake("wrong_constant", advice)
    return None


def describe_factor(factor_name: str) -> str:
    """Return `factor_name`, with the meaning of m if it uses m."""
    return f"{factor_name}, where m is the number of rows" if "m" in factor_name else factor_name


def find_unexpected_exceptions(comparison: Comparison) -> list[str]:
    """Return a warning for each listed answer that raises although `raises` is False."""
    exercise = comparison.exercise
    return [
        f"An answer of the mistake `{mistake.name}` raises {error!r}, so it can match nothing. "
        "Repair it, or mark it with raises=True."
        for mistake in [*exercise.mistakes, *exercise.tolerated]
        for reference in mistake.answers
        if not mistake.raises
        and (error := call_and_capture(reference, comparison.actual.probe).error)
    ]
