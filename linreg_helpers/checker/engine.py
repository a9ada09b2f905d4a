"""Judge an answer by its results on many small inputs."""

import warnings
from collections.abc import Callable
from typing import Any

from . import combined_mistakes, error_diagnostics, known_mistakes, value_diagnostics
from .comparison import (
    Comparison,
    ResultPair,
    cast_to_floats,
    cast_to_integers,
    compute_expected_results,
)
from .departures import describe_departures, describe_failing_inputs
from .evidence import format_evidence
from .exercise import Exercise, Mistake
from .fault_localization import find_faulty_code, find_stale_assignment
from .feedback import NOT_ATTEMPTED, Feedback
from .introspection import has_empty_body
from .invocation import call_and_capture, format_error, suppress_warnings
from .timeout import open_timeout_guard

type Detector = Callable[[Comparison], Mistake | None]

# The first detector that finds something gives the diagnosis, so each may assume that those
# before it found nothing. The messages of the first list need no expected result beside them.
CAUSE_DETECTORS: list[Detector] = [
    error_diagnostics.detect_timeout,
    error_diagnostics.detect_wrong_signature,
    error_diagnostics.get_harness_mistake,
    known_mistakes.detect_listed_mistake,
    error_diagnostics.detect_notebook_global,
    combined_mistakes.detect_mostly_listed_mistake,
    error_diagnostics.detect_exception,
    known_mistakes.detect_scaled_step,
    combined_mistakes.detect_combined_mistakes,
    error_diagnostics.detect_non_numeric_result,
    error_diagnostics.detect_wrong_shape,
    error_diagnostics.detect_divergence,
    error_diagnostics.detect_non_finite_result,
]
VALUE_DETECTORS: list[Detector] = [
    value_diagnostics.detect_transformed_result,
    value_diagnostics.detect_wrong_constant,
    value_diagnostics.detect_swapped_arguments,
    value_diagnostics.detect_mutated_argument,
    value_diagnostics.detect_partly_right_result,
    value_diagnostics.detect_ignored_argument,
    value_diagnostics.detect_imprecise_result,
]

# These diagnoses describe the result but not its cause, so the check adds where the fault lies.
SYMPTOM_NAMES = {
    *("endless_loop", "wrong_shape", "not_finite", "imprecise", "partly_right"),
    *("ignored_argument", "wrong_constant", "always_zero", "changed_inputs", "off_by_one"),
}
INTEGER_ARRAY_HINT = (
    "Is the result stored in a copy of such an array, or in `zeros_like` of it? Those hold only "
    "whole numbers too. Start from `.astype(float)` or `np.zeros`."
)


def check_answer(
    exercise: Exercise,
    answer: Any,
    *,
    is_edited: Callable[[object], bool],
    validate_mistakes: bool,
) -> Feedback:
    """Return the verdict on `answer`, with a diagnosis if it is wrong.

    Parameters
    ----------
    is_edited : tells whether an answer's code differs from the code that was handed out
    validate_mistakes : warn the exercise's author of listed answers that raise unexpectedly
    """
    expects_function = callable(exercise.solution)
    if answer is ... or (answer is None and not expects_function):
        return _report_not_attempted("Replace the `...` with your answer")
    if expects_function and not callable(answer):
        advice = "Pass the function or class itself, with no parentheses after its name."
        return Feedback(False, "not_a_function", advice)
    if callable(answer) and not expects_function:
        return Feedback(False, "not_a_number", "This one asks for the value, not for a function.")
    try:
        with suppress_warnings(), open_timeout_guard() as guard:
            comparison = Comparison(exercise, answer, guard)
            feedback = _evaluate_results(comparison, is_edited)
            author_warnings = (
                known_mistakes.find_unexpected_exceptions(comparison) if validate_mistakes else []
            )
        for message in author_warnings:
            warnings.warn(message, stacklevel=3)
    except Exception as error:
        return Feedback(False, None, "The check could not judge this answer.", format_error(error))
    return feedback


def _evaluate_results(comparison: Comparison, is_edited: Callable[[object], bool]) -> Feedback:
    """Decide whether the answer is unattempted, right or wrong."""
    exercise = comparison.exercise
    for pair in comparison.pairs:
        if pair.expected.error:
            advice = "The exercise's own solution stops with an error, so nothing can be judged."
            return Feedback(False, None, advice, format_error(pair.expected.error))
    if _is_stub(comparison):
        return _report_not_attempted("Replace the `...` with your code")
    if not comparison.failures:
        return _check_mutation_and_dtype(comparison, None)
    variant = known_mistakes.find_matching_mistake(comparison, exercise.tolerated)
    if variant and not comparison.timeout_count:  # matching skips the inputs that timed out
        return _check_mutation_and_dtype(comparison, variant)
    if exercise.starter and known_mistakes.matches_reference(comparison, exercise.starter):
        if exercise.fault and is_edited(comparison.answer):
            advice = f"The first fault is still there. {exercise.fault}"
            return Feedback(False, "not_repaired", advice)
        return _report_not_attempted("The code still behaves as it did when you got it. Repair it")
    return _diagnose_failure(comparison)


def _is_stub(comparison: Comparison) -> bool:
    """Return whether the answer is `return ...`, `raise NotImplementedError` or an empty body."""
    result = comparison.actual_results[0]
    if result.returned is ... or isinstance(result.error, NotImplementedError):
        return True
    return result.returned is None and has_empty_body(comparison.answer)


def _diagnose_failure(comparison: Comparison) -> Feedback:
    """Explain a wrong answer as far as its results and its source allow."""
    if not (comparison.actual.error and known_mistakes.detect_listed_mistake(comparison)):
        comparison.rerun_overflowed_calls()
    mistake = _run_detectors(comparison, CAUSE_DETECTORS)
    shown_result = None if mistake else comparison.expected
    mistake = mistake or _run_detectors(comparison, VALUE_DETECTORS)
    evidence = format_evidence(comparison, comparison.actual, shown_result)
    name = mistake.name if mistake else None
    if not comparison.parameter_names:
        default = "That is not the value. Write out each step, or see the hint."
        return Feedback(False, name, mistake.message if mistake else default, evidence)

    sentences = [mistake.message if mistake else "The result differs from the expected one."]
    if any(result.has_timed_out for result in comparison.actual_results) and name != "endless_loop":
        sentences.append("On another input, it was still running after eight seconds.")
    if name == "raised":
        sentences.append(describe_failing_inputs(comparison))
    elif name is None or name in SYMPTOM_NAMES:
        sentences += _locate_fault(comparison, name)
    return Feedback(False, name, " ".join(filter(None, sentences)), evidence)


def _run_detectors(comparison: Comparison, detectors: list[Detector]) -> Mistake | None:
    """Return the mistake of the first detector that finds one."""
    return next(filter(None, (detect_mistake(comparison) for detect_mistake in detectors)), None)


def _locate_fault(comparison: Comparison, mistake_name: str | None) -> list[str]:
    """Return sentences on where the results depart, and on the code that one edit would repair."""
    is_vague = mistake_name in (None, "imprecise", "ignored_argument")
    sentences = describe_departures(comparison) if is_vague else []
    if assignment := find_stale_assignment(comparison):
        sentences.append(f"`{assignment}` runs only before the loop. Does each pass need it?")
    elif excerpts := find_faulty_code(comparison):
        locations = " or to ".join(f"`{excerpt}`" for excerpt in excerpts)
        sentences.append(f"One small change to {locations} would make it right.")
    if mistake_name is None and not sentences:
        input_count = len(comparison.pairs)
        if passed_count := input_count - len(comparison.failures):
            sentences.append(
                f"It is right on {passed_count} of {input_count} inputs. What is special about "
                "this one?"
            )
        sentences.append("Try this input by hand, and compare.")
    return sentences


def _check_mutation_and_dtype(comparison: Comparison, variant: Mistake | None) -> Feedback:
    """Pass an answer with right results, unless it mutates an argument or truncates integers.

    `variant` is the tolerated variant that the answer matches, if it does not match the solution.
    """
    exercise = comparison.exercise
    for result in comparison.actual_results:
        if result.mutated_index is not None:
            name = comparison.parameter_names[result.mutated_index]
            advice = (
                f"The result is right, but your code changes the `{name}` that it was given, so "
                "the caller's copy is spoiled. `-=`, `/=`, `a[j] = ...` and `inplace=True` write "
                "into what they are given. Start with `.copy()`."
            )
            return Feedback(False, "changed_inputs", advice)

    # The reference is the answer itself on the same values as floats, so only the dtype differs.
    integer_pairs = [
        ResultPair(actual, comparison.call_answer(cast_to_floats(actual.probe)))
        for actual, _ in comparison.iter_pairs(compute_expected_results(exercise).on_integers)
    ]
    if failures := comparison.select_failures(integer_pairs):
        advice = (
            "The result is right on decimals, but not on arrays of whole numbers, which real "
            f"data often is. {INTEGER_ARRAY_HINT}"
        )
        evidence = format_evidence(comparison, *failures[0])
        return Feedback(False, "integer_truncation", advice, evidence)

    if variant:
        advice = variant.message
    elif comparison.parameter_names:
        input_count = len(comparison.pairs) + len(integer_pairs)
        advice = f"It gives the expected result on {input_count} different inputs."
    else:
        advice = "Well done."
    for caution in _collect_cautions(comparison, variant):
        advice += f" One caution: {caution}"
    return Feedback(True, None, advice)


def _collect_cautions(comparison: Comparison, variant: Mistake | None) -> list[str]:
    """Return notes on inputs that the exercise does not require, and on which the answer fails."""
    exercise, cautions = comparison.exercise, []
    if not (variant or exercise.starter) and _is_truncating_integers(comparison):
        cautions.append(f"given whole numbers, it would drop the decimals. {INTEGER_ARRAY_HINT}")
    for probe, caution in exercise.cautions:
        if comparison.is_over_budget:
            break
        expected = call_and_capture(exercise.solution, probe)
        if not comparison.call_answer(probe).matches_result(expected, tolerance=0.5):
            cautions.append(caution)
    return cautions


def _is_truncating_integers(comparison: Comparison) -> bool:
    """Return whether the answer loses decimals when every array argument has an integer dtype."""
    exercise, names = comparison.exercise, comparison.parameter_names
    if comparison.is_over_budget or not names:
        return False
    actual = comparison.call_answer(cast_to_integers(exercise, comparison.actual.probe, names))
    if actual.numbers is None or (actual.numbers % 1).any():
        return False
    expected = call_and_capture(exercise.solution, cast_to_floats(actual.probe))
    return not actual.matches_result(expected, exercise.tolerance)


def _report_not_attempted(instruction: str) -> Feedback:
    return Feedback(False, NOT_ATTEMPTED, f"{instruction}, then run the cell and this check again.")
