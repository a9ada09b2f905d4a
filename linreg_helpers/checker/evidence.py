"""Format the input, results, error and printed output that the feedback shows."""

import inspect
import traceback
from types import FrameType
from typing import Any

import numpy as np

from .._internal.pandas_types import is_pandas_object
from .comparison import Comparison
from .exercise import Mistake
from .invocation import CallResult, format_error

MAX_PRINTED_LINES = 8
MAX_PRINTED_LINE_LENGTH = 200


def format_evidence(
    comparison: Comparison, actual: CallResult, expected: CallResult | None = None
) -> str:
    """Describe one call. Its arguments and results are included only if `expected` is given."""
    lines = []
    if expected and comparison.parameter_names:
        values = dict(zip(comparison.parameter_names, actual.probe, strict=True))
        values["expected"] = expected.numbers
        if actual.numbers is not None:
            values["yours"] = actual.numbers
        lines += [_format_assignment(name, value) for name, value in values.items()]
    if isinstance(actual.error, Exception) and not isinstance(actual.error, Mistake):
        if failing_line := find_failing_line(comparison.answer, actual.error):
            lines.append(f"At the line: {failing_line}")
        lines.append(format_error(actual.error))
    if printed_lines := actual.printed.splitlines():
        lines.append("It printed:")
        lines += [line[:MAX_PRINTED_LINE_LENGTH] for line in printed_lines[:MAX_PRINTED_LINES]]
        if len(printed_lines) > MAX_PRINTED_LINES:
            lines.append("…")
    return "\n".join(lines)


def _find_failing_frame(answer: object, error: BaseException) -> tuple[FrameType, int] | None:
    """Return the innermost frame of the traceback that is in the answer's module, and its line."""
    module_name = getattr(answer, "__module__", None)
    for frame, line_number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals.get("__name__") == module_name:
            return frame, line_number
    return None


def find_failing_line(answer: object, error: BaseException) -> str:
    """Return the answer's line of source at which `error` was raised, or ""."""
    if location := _find_failing_frame(answer, error):
        frame, line_number = location
        return traceback.FrameSummary(frame.f_code.co_filename, line_number, "").line or ""
    return ""


def find_failing_variables(answer: object, error: BaseException) -> dict[str, object]:
    """Return the answer's local variables at the moment when `error` was raised."""
    location = _find_failing_frame(answer, error)
    return dict(location[0].f_locals) if location else {}


def _format_assignment(name: str, value: Any) -> str:
    """Return `name = value`, with the value's later lines aligned under its first."""
    if callable(value):
        text = inspect.getdoc(value) or "a function"
    elif is_pandas_object(value):
        text = value.to_string(max_rows=14)
    else:
        text = np.array2string(
            np.asarray(value), separator=", ", precision=6, suppress_small=True, threshold=70
        )
    prefix = f"{name} = "
    return prefix + text.replace("\n", "\n" + " " * len(prefix))
