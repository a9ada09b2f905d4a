"""Run an answer and the solution on the same inputs, and pair their results."""

import functools
import inspect
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from .._internal.validation import NonFiniteError, allow_non_finite_theta
from .exercise import Exercise
from .invocation import CallResult, Probe, call_and_capture
from .timeout import TimeoutGuard, start_cpu_timer

GENERATED_PROBE_COUNT = 30  # for each exercise, beside its fixed probes
INTEGER_PROBE_COUNT = 6
TOTAL_CPU_BUDGET_SECONDS = 3.0  # an answer that has used this much gets no further inputs
SHORT_TIMEOUT_SECONDS = 0.05  # once one call has timed out, the others only inform the diagnosis
RERUN_TIMEOUT_SECONDS = 0.2  # enough for a diverging run to go from overflow to NaN
MAX_TIMEOUT_COUNT = 8


class ResultPair(NamedTuple):
    """The answer's result and the solution's, for one probe."""

    actual: CallResult
    expected: CallResult


class ExpectedResults(NamedTuple):
    """The solution's results."""

    on_floats: list[CallResult]  # the fixed probes, then the generated ones by size
    on_integers: list[CallResult]


def get_parameter_names(exercise: Exercise) -> list[str]:
    """Return the names of the arguments that an answer gets; none if the answer is a value."""
    if not callable(exercise.solution):
        return []
    return list(inspect.signature(exercise.solution).parameters)[: len(exercise.probes[0])]


def cast_to_integers(exercise: Exercise, probe: Probe, names: Sequence[str]) -> Probe:
    """Return `probe` with the array arguments in `names` as integers. Ones stay ones."""

    def cast_array(array: Any) -> Any:
        has_fractions = (array % 1).any(axis=0)
        return (array * np.where(has_fractions, 10, 1)).round().astype(int)

    return tuple(
        cast_array(value) if name in names and isinstance(value, np.ndarray) else value
        for name, value in zip(get_parameter_names(exercise), probe, strict=True)
    )


def cast_to_floats(probe: Probe) -> Probe:
    """Return `probe` with its array arguments as floats."""
    return tuple(value.astype(float) if isinstance(value, np.ndarray) else value for value in probe)


@functools.lru_cache(maxsize=200)
def compute_expected_results(exercise: Exercise) -> ExpectedResults:
    """Run the solution on every input of `exercise`."""
    probes = list(exercise.probes)
    if exercise.generate:
        seeds = range(GENERATED_PROBE_COUNT)
        generated = [exercise.generate(np.random.RandomState(seed)) for seed in seeds]
        probes += sorted(generated, key=lambda probe: sum(map(np.size, probe)))
    on_integers = []
    for probe in probes[:INTEGER_PROBE_COUNT] if exercise.integers else []:
        integer_probe = cast_to_integers(exercise, probe, exercise.integers)
        result = call_and_capture(exercise.solution, cast_to_floats(integer_probe))
        result.probe = integer_probe
        on_integers.append(result)
    on_floats = [call_and_capture(exercise.solution, probe) for probe in probes]
    return ExpectedResults(on_floats, on_integers)


class Comparison:
    """An answer's results beside the solution's, on every input of an exercise.

    Attributes
    ----------
    pairs : one for each input that was tried
    failures : the pairs that differ
    actual, expected : the pair to show: the smallest failing input, if possible one that returned
    """

    def __init__(self, exercise: Exercise, answer: Any, guard: TimeoutGuard) -> None:
        self.exercise = exercise
        self.answer = answer
        self.parameter_names = get_parameter_names(exercise)
        self.timeout_count = 0
        self._guard = guard
        self._get_elapsed_seconds = start_cpu_timer()
        expected_results = compute_expected_results(exercise).on_floats
        self._expects_scalar = np.ndim(expected_results[0].returned) == 0

        self._set_pairs(list(self.iter_pairs(expected_results, min_count=len(exercise.probes))))

    def _set_pairs(self, pairs: list[ResultPair]) -> None:
        self.pairs = pairs
        self.actual_results = [pair.actual for pair in pairs]
        self.failures = self.select_failures(pairs)
        returned = [pair for pair in self.failures if not pair.actual.has_timed_out]
        self.actual, self.expected = (returned or self.failures or pairs)[0]

    @property
    def is_over_budget(self) -> bool:
        """Whether further calls of the answer would make the check too slow."""
        is_slow = self._get_elapsed_seconds() > TOTAL_CPU_BUDGET_SECONDS
        return is_slow or self.timeout_count >= MAX_TIMEOUT_COUNT

    def _call_function(self, function: Any, probe: Probe, timeout_seconds: float) -> CallResult:
        if self.exercise.use:
            function = functools.partial(self.exercise.use, function)
        result = call_and_capture(function, probe, self._guard, timeout_seconds)
        if self._expects_scalar and result.numbers is not None and result.numbers.size == 1:
            result.numbers = result.numbers.reshape(())  # an array of one entry is that number
        return result

    def call_answer(self, probe: Probe) -> CallResult:
        """Run the answer on one input, under the timeout."""
        timeout_seconds = SHORT_TIMEOUT_SECONDS if self.timeout_count else math.inf
        result = self._call_function(self.answer, probe, timeout_seconds)
        if result.has_timed_out:
            if not self.timeout_count:  # the wait must not use up the other inputs' budget
                self._get_elapsed_seconds = start_cpu_timer()
            self.timeout_count += 1
        return result

    def is_repaired_by(self, function: Any, timeout_seconds: float) -> bool:
        """Return whether `function` is right on every input, trying the failing ones first."""
        for _, expected in [*self.failures[:1], *self.pairs]:
            result = self._call_function(function, expected.probe, timeout_seconds)
            if not result.matches_result(expected, self.exercise.tolerance):
                return False
        return True

    def rerun_overflowed_calls(self) -> None:
        """Repeat the calls in which a helper refused an overflowed θ, as plain NumPy would run.

        An answer then gets the same diagnosis with the helpers as without them. If it is then
        right on every input, the helper's error is its only fault, and stays.
        """
        pairs = []
        for pair in self.pairs:
            if isinstance(pair.actual.error, NonFiniteError) and not self.is_over_budget:
                with allow_non_finite_theta():
                    result = self._call_function(
                        self.answer, pair.actual.probe, RERUN_TIMEOUT_SECONDS
                    )
                self.timeout_count += result.has_timed_out
                if result.error is None:
                    pair = ResultPair(result, pair.expected)
            pairs.append(pair)
        if self.select_failures(pairs):
            self._set_pairs(pairs)

    def iter_pairs(
        self, expected_results: list[CallResult], min_count: int = 1
    ) -> Iterator[ResultPair]:
        """Run the answer on each result's probe; after `min_count`, only within the budget."""
        for index, expected in enumerate(expected_results):
            if self.is_over_budget and (index >= min_count or self.timeout_count):
                return
            yield ResultPair(self.call_answer(expected.probe), expected)

    def select_failures(self, pairs: list[ResultPair]) -> list[ResultPair]:
        """Return the pairs whose results differ by more than the exercise's tolerance."""
        tolerance = self.exercise.tolerance
        return [pair for pair in pairs if not pair.actual.matches_result(pair.expected, tolerance)]
