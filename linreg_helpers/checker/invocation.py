"""Call an answer on one input, and record its result and its side effects."""

import contextlib
import copy
import math
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .._internal.output_capture import BoundedStringIO
from .._internal.pandas_types import is_pandas_object
from .._internal.types import Matrix
from .._internal.validation import NonFiniteError
from .timeout import CallTimeout, TimeoutGuard

type Probe = tuple[Any, ...]  # the arguments of one call

DIVERGED_MAGNITUDE = 1e30
# `@` and `dot` report the same two mismatched sizes in different words.
SIZE_MISMATCH = re.compile(r"size (\d+) is different from (\d+)|(\d+) \(dim \d\) != (\d+)")


@dataclass
class CallResult:
    """What one call returned, raised, printed and mutated."""

    probe: Probe
    returned: Any = None
    numbers: Matrix | None = None  # `returned` as floats, if it is numeric
    error: BaseException | None = None
    printed: str = ""
    mutated_index: int | None = None  # of the first argument that the call modified

    @property
    def has_timed_out(self) -> bool:
        return isinstance(self.error, CallTimeout)

    @property
    def has_diverged(self) -> bool:
        """Whether the result has overflowed, or is about to."""
        if self.numbers is None:
            return isinstance(self.error, NonFiniteError | OverflowError)
        return not (np.abs(self.numbers) < DIVERGED_MAGNITUDE).all()

    def matches_result(self, expected: Self, tolerance: float) -> bool:
        """Return whether this call gave the same numbers, or the same error, as `expected`."""
        if expected.error is None:
            return is_close(self.numbers, expected.numbers, tolerance)
        if self.error is None:
            return False
        return _normalize_error(self.error) == _normalize_error(expected.error)


def is_close(actual: Matrix | None, expected: Matrix | None, tolerance: float) -> bool:
    """Compare entry by entry, to a relative `tolerance`. A NaN in `expected` matches any value."""
    if actual is None or expected is None or actual.shape != expected.shape:
        return False
    if not np.isfinite(expected).any():
        return not np.isfinite(actual).any()
    return bool(match_entries(actual, expected, tolerance).all())


def match_entries(actual: Matrix, expected: Matrix, tolerance: float) -> NDArray[np.bool_]:
    """Return a mask of the entries that agree, or where `expected` is not finite."""
    is_finite = np.isfinite(expected)
    magnitudes = np.abs(expected)
    # An entry that happens to be near 0 is judged against the largest one.
    floor = 0.01 * magnitudes.max(initial=0, where=is_finite)
    allowed_errors = tolerance * np.maximum(magnitudes, floor) + 1e-12
    return np.asarray((np.abs(actual - expected) <= allowed_errors) | ~is_finite)


def _normalize_error(error: BaseException) -> list[str] | str:
    """Return a value that is equal for two errors with the same cause."""
    text = format_error(error)
    if mismatch := SIZE_MISMATCH.search(text):
        return sorted(size for size in mismatch.groups() if size)
    return text


def format_error(error: BaseException) -> str:
    """Return the error's type and message, in at most 400 characters."""
    try:
        return f"{type(error).__name__}: {error}"[:400]
    except Exception:  # a learner's own `__str__` may fail
        return type(error).__name__


def as_numbers(value: object) -> Matrix | None:
    """Convert `value` to a float array, or return None if it does not consist of real numbers."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "c" and not array.imag.any():  # as from `np.linalg.eig`
            array = array.real
        if array.dtype.kind in "biuf" or all(isinstance(v, Real | Decimal) for v in array.flat):
            return array.astype(float)
    except Exception:  # ragged lists, and objects whose `__array__` fails
        pass
    return None


@contextlib.contextmanager
def suppress_warnings() -> Iterator[None]:
    """Discard warnings and stderr. Wrong answers overflow, which the feedback reports itself."""
    with (
        contextlib.redirect_stderr(BoundedStringIO()),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        yield


def call_and_capture(
    answer: Any, probe: Probe, guard: TimeoutGuard | None = None, timeout_seconds: float = math.inf
) -> CallResult:
    """Call `answer` on a copy of `probe`. Only KeyboardInterrupt propagates.

    An `answer` that is not callable is its own result. Pass `guard` for a learner's code, which
    is then also checked for mutating its arguments.
    """
    result, arguments, stdout = CallResult(probe), copy.deepcopy(probe), BoundedStringIO()

    def call_answer() -> object:
        return answer(*arguments) if callable(answer) else answer

    with contextlib.redirect_stdout(stdout):
        try:
            result.returned = (
                guard.call_with_timeout(call_answer, timeout_seconds) if guard else call_answer()
            )
            result.numbers = as_numbers(result.returned)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            result.error = error
    result.printed = stdout.getvalue()
    if guard:
        mutated_indices = (i for i, value in enumerate(probe) if _is_mutated(value, arguments[i]))
        result.mutated_index = next(mutated_indices, None)
    return result


def _is_mutated(before: Any, after: Any) -> bool:
    """Return whether an argument changed by more than the rounding of adding and subtracting."""
    if is_pandas_object(before):
        return not before.equals(after)
    if isinstance(before, np.ndarray | list) and (numbers := as_numbers(before)) is not None:
        return not is_close(as_numbers(after), numbers, 1e-10)
    return False
