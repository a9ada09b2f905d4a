"""The timer, the synthetic data and the table formatting that the benchmarks share."""

import time
from collections.abc import Callable

import numpy as np

from linreg_helpers._internal.types import Matrix, Vector

MIN_ROUND_COUNT = 4


def measure_median_seconds(
    *functions: Callable[[], object], min_duration: float = 1.0, pause_seconds: float = 0
) -> list[float]:
    """Return the median duration of each function, over at least `min_duration` seconds in all.

    The calls are interleaved, so that noise affects every function equally. The BLAS threads of
    NumPy and SciPy busy-wait after a call and slow each other; `pause_seconds` lets them sleep.
    """
    rounds: list[list[float]] = []
    deadline = time.perf_counter() + min_duration
    while len(rounds) < MIN_ROUND_COUNT or time.perf_counter() < deadline:
        durations = []
        for function in functions:
            if pause_seconds:
                time.sleep(pause_seconds)
            start_time = time.perf_counter()
            function()
            durations.append(time.perf_counter() - start_time)
        rounds.append(durations)
    rounds_after_warmup = rounds[1:]
    return [float(median) for median in np.median(rounds_after_warmup, axis=0)]


def generate_dataset(m: int, n: int, mean: float = 10) -> tuple[Matrix, Vector]:
    """Return m × n features with this `mean` and pairwise correlation 0.8, and a noisy target."""
    rng = np.random.default_rng(m + n)
    independent_part = rng.normal(mean, 1, (m, n))
    features = independent_part + 2 * rng.normal(size=(m, 1))
    coefficients = rng.normal(size=n)
    return features, features @ coefficients + rng.normal(5, 1, m)


def print_header(*column_names: str) -> None:
    """Start a Markdown table."""
    print()
    print_row(*column_names)
    print("|" + "---|" * len(column_names))


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def format_milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.0f} ms" if seconds >= 0.01 else f"{1000 * seconds:.2g} ms"


def format_ratio(ratio: float) -> str:
    return f"{ratio:.0f}×" if ratio >= 10 else f"{ratio:.1f}×"
