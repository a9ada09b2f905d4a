"""The latency of reading a file, of the helpers, of `check`, and of running a lesson."""

import contextlib
import io
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from nbclient import NotebookClient

import linreg_helpers as lh
from linreg_helpers._internal.paths import LESSON_PATHS
from linreg_helpers.exercises.registry import get_exercise, list_exercise_names

from .timing import (
    format_milliseconds,
    format_ratio,
    generate_dataset,
    measure_median_seconds,
    print_header,
    print_row,
)

# Prints the kernel's peak resident set size in KiB, on Linux.
PEAK_MEMORY_CELL = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


@dataclass(frozen=True)
class CsvVariant:
    """A table, and the format of the file that holds it."""

    table: pd.DataFrame
    separator: str = ","
    decimal: str = "."
    thousands: str | None = None


@dataclass(frozen=True)
class LessonRun:
    name: str
    seconds: float
    peak_megabytes: float


def _build_csv_variants() -> dict[str, CsvVariant]:
    """Return tables that take about 10 MB as CSV, by their label in the report."""
    features, _ = generate_dataset(125_000, 10)
    numbers = pd.DataFrame(features.round(4)).add_prefix("x")
    categories = (numbers["x0"] > 10).map({True: "high", False: "low, so far"})
    with_text = numbers.assign(x0=categories)
    with_text.loc[::50, "x9"] = None
    grouped_digits = (1000 * numbers["x0"]).map("{:,.1f}".format)
    return {
        "plain": CsvVariant(numbers),
        "semicolons, decimal commas": CsvVariant(numbers, separator=";", decimal=","),
        "quoted text, missing values": CsvVariant(with_text),
        "thousands separators": CsvVariant(numbers.assign(x0=grouped_digits), thousands=","),
    }


def _read_table_silently(path: Path) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        lh.read_table(path)


def _read_csv_single_threaded(path: Path, variant: CsvVariant) -> None:
    with path.open("rb") as stream:  # given a path, pandas 3.1 would use every core
        pd.read_csv(
            stream, sep=variant.separator, decimal=variant.decimal, thousands=variant.thousands
        )


def _time_csv_readers(variant: CsvVariant, repeat_count: int) -> list[float]:
    """Return the seconds of `read_table` and of `read_csv`, with the rows repeated."""
    text = variant.table.to_csv(index=False, sep=variant.separator, decimal=variant.decimal)
    header, rows = text.split("\n", 1)
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "table.csv")
        path.write_text(f"{header}\n{rows * repeat_count}")
        return measure_median_seconds(
            partial(_read_table_silently, path), partial(_read_csv_single_threaded, path, variant)
        )


def report_read_table_latency() -> None:
    print_header("`read_table`", "10 MB", "100 MB", "Of the time of `read_csv`, 100 MB")
    for label, variant in _build_csv_variants().items():
        small_file_seconds, _ = _time_csv_readers(variant, repeat_count=1)
        large_file_seconds, pandas_seconds = _time_csv_readers(variant, repeat_count=10)
        print_row(
            label,
            format_milliseconds(small_file_seconds),
            format_milliseconds(large_file_seconds),
            format_ratio(large_file_seconds / pandas_seconds),
        )


def _render_png(plot_function: Callable[..., Axes], *arguments: object) -> None:
    figure = plot_function(*arguments).get_figure(root=True)
    assert figure is not None
    figure.savefig(io.BytesIO(), format="png")
    plt.close("all")


def _build_helper_calls(m: int) -> dict[str, Callable[[], object]]:
    """Return a call of each helper on m rows of 6 features, by its label in the report."""
    features, y = generate_dataset(m, 6)
    X = lh.design_matrix(features[:, 0])
    model = lh.LinearRegression()
    return {
        "`cross_validate`": partial(lh.cross_validate, model, features, y),
        "ridge": partial(lh.LinearRegression(penalty=0.1).fit, features, y),
        "the descent solver": partial(lh.LinearRegression("descent").fit, features, y),
        "`look_over`": partial(lh.look_over, pd.DataFrame(features).assign(y=y), "y"),
        "`plot.fit`": partial(_render_png, lh.plot.fit, X, y, {"a": [1, 1]}),
        "`plot.bowl`": partial(_render_png, lh.plot.bowl, X, y),
        "`plot.residuals`": partial(_render_png, lh.plot.residuals, y, features[:, 0]),
        "`plot.learning_curve`": partial(
            _render_png, lh.plot.learning_curve, model, features, y, [20, 200]
        ),
    }


def _make_wrong_answer(solution: Callable[..., Any]) -> Callable[..., object]:
    """Return a function whose result has the solution's shape, and matches no known mistake."""
    return lambda *arguments: np.cos(solution(*arguments))


def _report_check_latency() -> None:
    """Time `check` on every exercise whose answer is a function or a value."""
    exercises = {name: get_exercise(name) for name in list_exercise_names()}
    right_answers = {
        name: exercise.solution for name, exercise in exercises.items() if not exercise.use
    }
    wrong_answers = {
        name: _make_wrong_answer(solution)
        for name, solution in right_answers.items()
        if callable(solution)
    }
    print_header("`check`", "Median exercise", "Slowest")
    answers_by_label = {"a right answer": right_answers, "an unrecognized answer": wrong_answers}
    for label, answers in answers_by_label.items():
        checks = [partial(lh.check, name, answer) for name, answer in answers.items()]
        durations = measure_median_seconds(*checks)
        median_seconds = statistics.median(durations)
        print_row(label, format_milliseconds(median_seconds), format_milliseconds(max(durations)))


def report_helper_latency() -> None:
    """Time the helpers on a small and a large data set, and then `check`."""
    print_header("6 features", "400 rows", "400,000 rows")
    small_calls, large_calls = _build_helper_calls(400), _build_helper_calls(400_000)
    for label in small_calls:
        [small_seconds] = measure_median_seconds(small_calls[label], min_duration=0.2)
        [large_seconds] = measure_median_seconds(large_calls[label], min_duration=0.2)
        print_row(label, format_milliseconds(small_seconds), format_milliseconds(large_seconds))
    _report_check_latency()


def _import_in_subprocess(module_name: str) -> None:
    subprocess.run([sys.executable, "-c", f"import {module_name}"], check=True)


def _run_lesson(path: Path) -> LessonRun:
    """Execute a lesson in a new kernel, and return its duration and peak memory."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK_MEMORY_CELL))
    start_time = time.perf_counter()
    NotebookClient(notebook).execute(stderr=subprocess.DEVNULL)
    seconds = time.perf_counter() - start_time
    peak_kibibytes = int(notebook.cells[-1].outputs[0].text)
    return LessonRun(path.stem, seconds, peak_megabytes=peak_kibibytes * 1024 / 1e6)


def report_lesson_latency() -> None:
    """Time the package's import, and every lesson."""
    print_header("Running a lesson", "Figure")
    import_seconds, numpy_seconds = measure_median_seconds(
        partial(_import_in_subprocess, "linreg_helpers"),
        partial(_import_in_subprocess, "numpy"),
        min_duration=5,
    )
    import_ratio = import_seconds / numpy_seconds
    print_row("`import linreg_helpers`", f"{import_ratio:.2f}× the time of `import numpy`")

    runs = [_run_lesson(path) for path in LESSON_PATHS]
    median_seconds = statistics.median(run.seconds for run in runs)
    slowest = max(runs, key=lambda run: run.seconds)
    largest = max(runs, key=lambda run: run.peak_megabytes)
    print_row("the median lesson, from a fresh kernel", f"{median_seconds:.1f} s")
    print_row(f"the slowest, `{slowest.name}`", f"{slowest.seconds:.1f} s")
    print_row(f"the largest kernel, `{largest.name}`", f"{largest.peak_megabytes:.0f} MB")
