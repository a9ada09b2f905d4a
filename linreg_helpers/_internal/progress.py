"""A progress bar for loops that turn out to be slow."""

import time
from collections.abc import Iterable, Iterator

PROGRESS_DELAY_SECONDS = 3.0


def iter_with_progress(count: int, unit: str) -> Iterator[int]:
    """Yield `range(count)`, with a progress bar once PROGRESS_DELAY_SECONDS have elapsed."""
    deadline = time.monotonic() + PROGRESS_DELAY_SECONDS
    for index in range(count):
        if time.monotonic() >= deadline:
            yield from _attach_progress_bar(range(index, count), unit)
            return
        yield index


def _attach_progress_bar(remaining: range, unit: str) -> Iterable[int]:
    """Wrap `remaining` in a tqdm bar, or return it unchanged if tqdm is not installed."""
    try:
        from tqdm import tqdm
    except ImportError:
        return remaining

    # A nonzero monitor_interval starts a thread, which Pyodide cannot do.
    bar_class = type("ProgressBar", (tqdm,), {"monitor_interval": 0})
    bar: Iterable[int] = bar_class(
        remaining, initial=remaining.start, total=remaining.stop, unit=unit, leave=False
    )
    return bar
