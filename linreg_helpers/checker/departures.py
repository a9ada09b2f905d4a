"""Say where a wrong answer departs from the solution. These are observations, not guesses."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .._internal.formatting import format_list
from .comparison import Comparison, ResultPair
from .invocation import CallResult, call_and_capture, match_entries

MAX_STEPS_TRIED = 12


def describe_departures(comparison: Comparison) -> list[str]:
    """Return a sentence for each way in which the right results can be told from the wrong."""
    describers = [
        describe_failing_inputs,
        _describe_first_wrong_step,
        _describe_batches,
        _describe_zeroed_argument,
        _describe_sorted_argument,
        _describe_wrong_entries,
        _describe_equal_rows,
    ]
    return [sentence for describe in describers if (sentence := describe(comparison))]


def _get_arguments(comparison: Comparison, result: CallResult) -> dict[str, Any]:
    return dict(zip(comparison.parameter_names, result.probe, strict=True))


def _is_right_with(comparison: Comparison, result: CallResult, /, **changes: Any) -> bool | None:
    """Try the input of `result` with `changes`. Return None if that input cannot tell."""
    if comparison.is_over_budget:
        return None
    probe = tuple((_get_arguments(comparison, result) | changes).values())
    expected = call_and_capture(comparison.exercise.solution, probe)
    if expected.numbers is None or not np.isfinite(expected.numbers).all():
        return None
    return comparison.call_answer(probe).matches_result(expected, comparison.exercise.tolerance)


def _describe_first_wrong_step(comparison: Comparison) -> str:
    """Shorten a run, by its `iterations` or its `orders` of rows, to find the first wrong step."""
    arguments = _get_arguments(comparison, comparison.actual)
    name, noun = ("orders", "epoch") if "orders" in arguments else ("iterations", "iteration")
    if name not in arguments or np.asarray(comparison.expected.numbers).ndim == 0:
        return ""
    for count in range(1, MAX_STEPS_TRIED + 1):
        value = arguments[name][:count] if name == "orders" else count
        is_right = _is_right_with(comparison, comparison.actual, **{name: value})
        if is_right is None:
            break
        if not is_right and count == 1:
            return f"It is already wrong after one {noun}."
        if not is_right:
            return (
                f"It is right up to {noun} {count - 1}, and first wrong at {noun} {count}. What "
                f"carries over, or should change, from one {noun} to the next?"
            )
    return ""


def _describe_batches(comparison: Comparison) -> str:
    """Shorten an epoch to whole batches of `X` and `y`, to find the first wrong batch."""
    arguments = _get_arguments(comparison, comparison.actual)
    if not {"X", "y", "batch_size"} <= arguments.keys() or "orders" in arguments:
        return ""
    X, y, batch_size = arguments["X"], arguments["y"], arguments["batch_size"]
    for count in range(1, min(len(y) // batch_size, MAX_STEPS_TRIED) + 1):
        is_right = _is_right_with(
            comparison, comparison.actual, X=X[: count * batch_size], y=y[: count * batch_size]
        )
        if is_right is None:
            return ""
        if not is_right and count == 1:
            return "It is already wrong on a single batch, so look at the step itself."
        if not is_right:
            return (
                f"It is right if the rows end after batch {count - 1}, and wrong once batch "
                f"{count} follows. Does each batch hold the next rows in order, and start from "
                "the latest θ?"
            )
    if len(y) % batch_size and len(y) > batch_size:
        return "Every batch but the last should have `batch_size` rows, and the last what is left."
    return ""


def _describe_zeroed_argument(comparison: Comparison) -> str:
    """Find a coefficient without which the answer is right, such as a penalty."""
    for name, value in _get_arguments(comparison, comparison.actual).items():
        # With α = 0 nothing moves, and a tolerance of 0 is never met.
        is_coefficient = isinstance(value, float) and name not in ("alpha", "tolerance", "goal")
        if is_coefficient and _is_right_with(comparison, comparison.actual, **{name: 0.0}):
            return (
                f"It is right when `{name}` is 0. So the fault is in that term, or in something "
                "that has no effect without it."
            )
    return ""


def _describe_sorted_argument(comparison: Comparison) -> str:
    """Find a vector whose order the answer relies on."""
    for name, value in _get_arguments(comparison, comparison.actual).items():
        # Sorting the target would destroy the fit, and any two descents then fail alike.
        is_vector = isinstance(value, np.ndarray) and value.ndim == 1 and name != "y"
        if is_vector and len(comparison.failures) > 2:
            results = (pair.actual for pair in comparison.failures)
            if all(
                _is_right_with(
                    comparison, each, **{name: np.sort(_get_arguments(comparison, each)[name])}
                )
                for each in results
            ):
                return f"It is right whenever `{name}` is in ascending order, which it need not be."
    return ""


def _describe_wrong_entries(comparison: Comparison) -> str:
    """Name the wrong entries, or columns, if they are the same on every input that has others."""
    wrong_index_lists = []
    for actual, expected in comparison.failures:
        if actual.numbers is None or expected.numbers is None:
            continue
        if actual.numbers.shape != expected.numbers.shape or expected.numbers.ndim not in (1, 2):
            return ""
        is_right = match_entries(actual.numbers, expected.numbers, comparison.exercise.tolerance)
        is_right = is_right.all(axis=0) if is_right.ndim == 2 else is_right
        wrong_index_lists.append((np.flatnonzero(~is_right).tolist(), len(is_right)))
    indices = sorted({index for wrong, _ in wrong_index_lists for index in wrong})
    max_length = max((length for _, length in wrong_index_lists), default=0)
    if not 0 < len(indices) <= (max_length + 1) // 2 or len(indices) == max_length:
        return ""
    is_table = np.asarray(comparison.expected.numbers).ndim == 2
    singular, plural = ("column", "columns") if is_table else ("entry", "entries")
    subject = (
        f"{singular} {indices[0]} is"
        if len(indices) == 1
        else f"{plural} {format_list(indices)} are"
    )
    return f"Only {subject} wrong, counting from 0; the others are right."


def _describe_equal_rows(comparison: Comparison) -> str:
    """Report a table whose rows are all the same, as a list of one repeated row gives."""
    tables = [np.asarray(pair.actual.numbers) for pair in comparison.failures]
    if all(table.ndim == 2 and len(table) > 1 and (table == table[0]).all() for table in tables):
        return "All its rows are equal. Is each row a new one, or the same list again?"
    return ""


def _iter_properties(arguments: dict[str, Any]) -> Iterator[tuple[str, int]]:
    """Yield the sizes of an input, each with a phrase that takes a number."""
    for name, value in arguments.items():
        if isinstance(value, int):
            yield f"`{name}` is {{}}", value
        elif np.ndim(value) == 2:
            yield f"the number of columns of `{name}` is {{}}", np.shape(value)[1]
            yield f"the number of rows of `{name}` is {{}}", np.shape(value)[0]
        elif np.ndim(value) == 1:
            yield f"the length of `{name}` is {{}}", len(value)
    if "batch_size" in arguments and "y" in arguments:
        remainder = len(arguments["y"]) % arguments["batch_size"]
        yield "the number of rows left over for a short last batch is {}", remainder


def describe_failing_inputs(comparison: Comparison) -> str:
    """Find a size that separates the inputs on which the answer is right from the others."""
    failing_ids = {id(pair.actual) for pair in comparison.failures}
    passes = [pair for pair in comparison.pairs if id(pair.actual) not in failing_ids]
    if len(passes) < 2 or len(comparison.failures) < 2:
        return ""

    def collect_sizes(pairs: list[ResultPair], phrase: str) -> set[int]:
        properties = (dict(_iter_properties(_get_arguments(comparison, p.actual))) for p in pairs)
        return {sizes.get(phrase, -1) for sizes in properties}

    for phrase, _ in _iter_properties(_get_arguments(comparison, comparison.actual)):
        right_sizes = collect_sizes(passes, phrase)
        wrong_sizes = collect_sizes(comparison.failures, phrase)
        if len(right_sizes) == 1 and not right_sizes & wrong_sizes:
            condition = str(min(right_sizes))
        elif max(right_sizes) < min(wrong_sizes):
            condition = f"at most {max(right_sizes)}"
        elif min(right_sizes) > max(wrong_sizes):
            condition = f"at least {min(right_sizes)}"
        else:
            continue
        return f"It is right only where {phrase.format(condition)}."
    return ""
