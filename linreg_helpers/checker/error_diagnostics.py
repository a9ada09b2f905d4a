"""Diagnose an answer that gives no usable result. These detectors suit any exercise."""

import inspect
from numbers import Real

import numpy as np

from .._internal.pandas_types import is_pandas_object
from .._internal.types import Matrix
from .._internal.validation import NonFiniteError
from .comparison import Comparison
from .error_hints import find_error_hint
from .evidence import find_failing_line, find_failing_variables
from .exercise import Mistake
from .fault_localization import find_constant_loop_condition
from .introspection import find_outer_variables
from .invocation import as_numbers, call_and_capture, format_error, is_close
from .value_diagnostics import find_ignored_argument


def detect_timeout(comparison: Comparison) -> Mistake | None:
    """Detect an answer whose only failures are calls that did not return."""
    error = comparison.actual.error
    if error is None or not comparison.actual.has_timed_out:
        return None
    advice = "It was still running after eight seconds on a small input."
    variables = find_failing_variables(comparison.answer, error)
    if names := [name for name, value in variables.items() if _has_overflowed(value)]:
        advice += (
            f" By then `{names[0]}` had overflowed, so the steps move away from the minimum. Is "
            "each step's sign right, and its size?"
        )
    elif condition := find_constant_loop_condition(comparison.answer):
        advice += f" The loop assigns nothing that its condition, `{condition}`, reads."
    else:
        advice += " What is meant to end it, and can that value really be reached on noisy data?"
    return Mistake("endless_loop", advice)


def _has_overflowed(value: object) -> bool:
    numbers = as_numbers(value) if isinstance(value, np.ndarray) else None
    return numbers is not None and not np.isfinite(numbers).all()


def detect_wrong_signature(comparison: Comparison) -> Mistake | None:
    """Detect a function with the wrong number of parameters, or the right ones reordered."""
    if not inspect.isfunction(comparison.answer):
        return None
    signature = inspect.signature(comparison.answer)
    actual_names = [name.lower() for name in signature.parameters]
    expected_names = [name.lower() for name in comparison.parameter_names]
    try:
        signature.bind(*expected_names)
    except TypeError:
        pass
    else:
        if actual_names == expected_names or sorted(actual_names) != sorted(expected_names):
            return None
    return Mistake(
        "wrong_arguments",
        f"The check passes `({', '.join(comparison.parameter_names)})`, in that order, but your "
        f"function takes `({', '.join(signature.parameters)})`.",
    )


def get_harness_mistake(comparison: Comparison) -> Mistake | None:
    """Return the Mistake that the exercise's `use` function raised, if it raised one."""
    error = comparison.actual.error
    return error if isinstance(error, Mistake) else None


def detect_notebook_global(comparison: Comparison) -> Mistake | None:
    """Detect code that reads data from the notebook instead of from its arguments."""
    for name, value in find_outer_variables(comparison.answer).items():
        if isinstance(value, Real):
            is_argument_name = name.lower() in ("m", "n", *comparison.parameter_names)
            is_data = is_argument_name or find_ignored_argument(comparison) is not None
        else:
            is_scaler = hasattr(value, "mean_")
            is_data = isinstance(value, np.ndarray) or is_pandas_object(value) or is_scaler
        if is_data:
            return Mistake(
                "notebook_global",
                f"Your code reads `{name}` from the notebook, where it has one fixed value. "
                "Work out everything from what the check passes in.",
            )
    return None


def detect_exception(comparison: Comparison) -> Mistake | None:
    """Detect a call that raised, and give the arguments' shapes and a hint."""
    actual = comparison.actual
    if actual.error is None:
        return None
    if actual.has_diverged:
        return detect_divergence(comparison) or Mistake(
            "not_finite",
            "A value in your code overflowed or became NaN, and a function refused it. Is there "
            "a division by zero, or a step so large that the run diverges?",
        )
    text = format_error(actual.error)
    hint = find_error_hint(text, find_failing_line(comparison.answer, actual.error))
    shapes = [
        f"`{name}` of shape {value.shape}"
        for name, value in zip(comparison.parameter_names, actual.probe, strict=True)
        if hasattr(value, "shape")
    ]
    context = f" when given {', '.join(shapes)}" if shapes else ""
    return Mistake("raised", f"Your code stopped with an error{context}. {hint}".strip())


def detect_non_numeric_result(comparison: Comparison) -> Mistake | None:
    """Detect a result that is None, a tuple with extra values, a function or text."""
    if not comparison.parameter_names:
        return _detect_malformed_value(comparison)
    actual = comparison.actual
    if actual.returned is None:
        advice = (
            "The result is None. Is `return` missing, or is what it returns never given a value?"
        )
        if actual.printed:
            advice += " `print` only shows a value; it does not hand it back."
        return Mistake("no_return", advice)
    if isinstance(actual.returned, tuple) and len(actual.returned) > 1:
        first_shape = np.asarray(as_numbers(actual.returned[0])).shape
        if actual.numbers is None or first_shape == np.asarray(comparison.expected.numbers).shape:
            return Mistake(
                "extra_values",
                f"Your function returns a tuple of {len(actual.returned)} things. Return only "
                "the one that the exercise asks for.",
            )
    if callable(actual.returned):
        return Mistake("not_a_number", "This returns a function, not its result. Is `()` missing?")
    if actual.numbers is None:
        return Mistake(
            "not_a_number",
            f"The result is of type `{type(actual.returned).__name__}` and cannot be read as "
            "numbers. Give the numbers themselves, without quotes or formatting.",
        )
    return None


def _detect_malformed_value(comparison: Comparison) -> Mistake | None:
    """Detect a pen-and-paper answer of the wrong type or length. The messages need no NumPy."""
    actual, expected = comparison.actual.numbers, np.asarray(comparison.expected.numbers)
    form = f"a list of {expected.size} numbers" if expected.ndim else "one number"
    if actual is None:
        return Mistake("not_a_number", f"Give {form}, without quotes, units or `...`.")
    if actual.shape == expected.shape:
        return None
    is_flat_sequence = isinstance(comparison.answer, tuple | list) and actual.ndim == 1
    if is_flat_sequence and actual.size > expected.size:
        return Mistake(
            "extra_values",
            f"This asks for {form}, and Python sees {actual.size}. A comma separates numbers, so "
            "write a thousand as 1000, and a half as 0.5.",
        )
    brackets = ", in [ ]" if expected.ndim == 1 else ""
    return Mistake("wrong_shape", f"This asks for {form}{brackets}.")


def detect_wrong_shape(comparison: Comparison) -> Mistake | None:
    """Detect a numeric result whose shape is not the expected one."""
    actual = np.asarray(comparison.actual.numbers)
    expected = np.asarray(comparison.expected.numbers)
    if actual.shape == expected.shape:
        return None
    if actual.size == expected.size and expected.ndim == 1:
        is_right = is_close(actual.ravel(), expected, comparison.exercise.tolerance)
        hint = "The values are right. " if is_right else ""
        hint += "Keep vectors 1-D: a column minus a 1-D array silently makes a whole table."
    elif actual.shape == expected.shape[::-1]:
        hint = "Rows and columns may have changed places."
    elif expected.ndim == 0:
        hint = "Is a sum, a mean or a choice of one entry missing?"
    elif actual.ndim < expected.ndim:
        hint = "Has a function that needs an `axis` worked on all the entries at once?"
    elif actual.ndim > expected.ndim:
        hint = "Is something multiplied entry by entry where a matrix product should add it up?"
    elif expected.ndim == 1 and actual.size < expected.size:
        hint = "Values are missing. Does every case add its value, the unusual ones too?"
    else:
        hint = "Print the shape of each step to find where it goes astray."
    mismatch = f"The result is {_describe_shape(actual)}, but should be {_describe_shape(expected)}"
    return Mistake("wrong_shape", f"{mismatch}. {hint}")


def _describe_shape(array: Matrix) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "one number"


def detect_divergence(comparison: Comparison) -> Mistake | None:
    """Detect a descent that overflows on an input where the solution does not."""
    if "alpha" not in comparison.parameter_names:
        return None
    actual = comparison.actual
    with np.errstate(over="raise"):
        if call_and_capture(comparison.exercise.solution, actual.probe).error:
            return None
        # The result cannot tell: a count of steps hides an overflow, and 0 / 0 gives NaN too.
        error = comparison.call_answer(actual.probe).error
    is_refused_as_huge = isinstance(error, NonFiniteError) and error.has_overflowed
    if not (isinstance(error, FloatingPointError) or is_refused_as_huge):
        return None
    return Mistake(
        "not_finite",
        "The steps grow without limit, on an input where descent should settle. Does each step go "
        "against the gradient, and is the gradient a mean over the rows?",
    )


def detect_non_finite_result(comparison: Comparison) -> Mistake | None:
    """Detect NaN or infinity in a function's result."""
    if not comparison.parameter_names or np.isfinite(np.asarray(comparison.actual.numbers)).all():
        return None
    return Mistake(
        "not_finite",
        "The result holds NaN or infinity. Look for a division by zero, the root of a "
        "negative number, or a loop that blows up.",
    )
