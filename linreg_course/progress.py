"""A learner's progress, read from the outputs of `lh.check` in their saved notebooks."""

import re
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from linreg_helpers._internal.formatting import format_count
from linreg_helpers._internal.paths import LESSON_PATHS
from linreg_helpers.exercises.registry import get_lesson_ids

from .notebook_json import Cell, Notebook, join_lines, read_notebook
from .saved_checks import INVALID_NOTEBOOK_ERRORS, get_error, iter_checks

HEADING_PATTERN = re.compile(r"(?m)^#+ (.*)")
LESSON_FILENAMES = {path.name for path in LESSON_PATHS}


class Status(IntEnum):
    """An exercise's status. If several notebooks contain the exercise, the highest one counts."""

    PENDING = 0
    UNKNOWN = 1  # an error stopped the notebook before the check, and there is no pass record
    PASSED = 2


CHECKBOXES = {Status.PENDING: "[ ]", Status.UNKNOWN: "[?]", Status.PASSED: "[x]"}


@dataclass(frozen=True)
class StoppedRun:
    """An error that left later cells of a notebook unexecuted."""

    filename: str
    cell_index: int
    heading: str  # the last Markdown heading above the error; "" if there is none
    error: str


@dataclass(frozen=True)
class ExerciseResult:
    exercise_name: str
    heading: str  # the last Markdown heading above the check
    filename: str
    status: Status

    @property
    def passed(self) -> bool:
        return self.status is Status.PASSED


@dataclass(frozen=True)
class Progress:
    directory: Path
    results: list[ExerciseResult]  # one per exercise found
    skip_reasons: dict[str, str]  # by file name
    stopped_runs: list[StoppedRun]


def list_notebooks(directory: Path) -> list[Path]:
    """Return the notebooks in `directory`: the lessons first, then others such as renamed copies.

    Raises OSError if `directory` cannot be listed, which `Path.glob` would hide.
    """
    paths = [path for path in directory.iterdir() if path.match("*.ipynb")]
    return sorted(paths, key=lambda path: (path.name not in LESSON_FILENAMES, path.name))


def read_progress(directory: Path) -> Progress:
    """Collect the check results in `directory`. An exercise is passed if any notebook passes it.

    Raises OSError if `directory` is unreadable, or if only unreadable files could hold results.
    """
    results: dict[str, ExerciseResult] = {}
    skip_reasons = {}
    stopped_runs = []
    read_errors = []
    for path in list_notebooks(directory):
        try:
            notebook = read_notebook(path)
            stopped_run = _find_stopped_run(notebook, path.name)
            notebook_results = _list_results(notebook, path.name, stopped_run)
        except OSError as error:
            read_errors.append(error)
            skip_reasons[path.name] = f"it cannot be read ({error.strerror})"
            continue
        except INVALID_NOTEBOOK_ERRORS:
            skip_reasons[path.name] = "it is not a valid notebook"
            continue
        if not notebook_results and not _is_lesson_without_exercises(path):
            skip_reasons[path.name] = "it contains none of the course's exercises"
        elif stopped_run:
            stopped_runs.append(stopped_run)
        for result in notebook_results:
            first_result = results.setdefault(result.exercise_name, result)
            if result.status > first_result.status:
                results[result.exercise_name] = result
    if read_errors and not results:
        raise read_errors[0]
    return Progress(directory, list(results.values()), skip_reasons, stopped_runs)


def format_progress(progress: Progress) -> str:
    """Return the report: a row per lesson, the total, the next step, errors and skipped files."""
    skip_lines = [f"Skipped {name}: {reason}." for name, reason in progress.skip_reasons.items()]
    if not progress.results:
        message = f"There are no exercises in {progress.directory}. Is it the right directory?"
        return "\n".join([*skip_lines, message])

    lines = []
    pending_results = []
    lesson_ids = get_lesson_ids()
    for lesson_path in LESSON_PATHS:
        if _is_lesson_without_exercises(lesson_path):
            continue
        lesson_id = _get_lesson_id(lesson_path)
        lesson_results = [
            result for result in progress.results if lesson_ids[result.exercise_name] == lesson_id
        ]
        lines.append(f"{lesson_path.stem:32}{_format_score(lesson_results)}")
        pending_results += [result for result in lesson_results if not result.passed]

    passed_count = sum(result.passed for result in progress.results)
    lines += ["", f"Passed {passed_count} of {format_count(len(progress.results), 'exercise')}."]
    if pending_results:
        lines.append(_format_next_step(pending_results[0]))
        lines.append("A check counts once you have run it and saved the notebook.")
    lines += map(_format_stopped_run, progress.stopped_runs)
    if any(result.status is Status.UNKNOWN for result in pending_results):
        lines.append("[?] is a check that gave no result because of an error.")
    return "\n".join([*lines, *skip_lines])


def _format_next_step(result: ExerciseResult) -> str:
    """Return the "Next" line for `result`, the first exercise that is not known to be passed."""
    if result.status is Status.UNKNOWN:
        return f"Next: fix the error in {result.filename}, run all its cells and save it."
    return f'Next: "{result.heading}" in {result.filename}'


def _format_stopped_run(run: StoppedRun) -> str:
    location = f'under "{run.heading}"' if run.heading else f"at cell {run.cell_index + 1}"
    return f"{run.filename} stopped {location} with {run.error}"


def _format_score(results: list[ExerciseResult]) -> str:
    """Return one lesson's score, such as "1 of 2  [x] [ ]"."""
    if not results:
        return "not found"
    passed_count = sum(result.passed for result in results)
    checkboxes = " ".join(CHECKBOXES[result.status] for result in results)
    return f"{passed_count} of {len(results)}  {checkboxes}"


def _get_lesson_id(lesson_path: Path) -> str:
    return lesson_path.name.partition("_")[0]


def _is_lesson_without_exercises(path: Path) -> bool:
    return path.name in LESSON_FILENAMES and _get_lesson_id(path) not in get_lesson_ids().values()


def _list_results(
    notebook: Notebook, filename: str, stopped_run: StoppedRun | None
) -> list[ExerciseResult]:
    """Return a result for each check of a course exercise in `notebook`."""
    if filename == LESSON_PATHS[0].name:  # its check is a demonstration
        return []
    results = []
    for check in iter_checks(notebook):
        if check.exercise_name not in get_lesson_ids():
            continue
        if check.passed:
            status = Status.PASSED
        elif check.verdict is None and stopped_run and check.cell_index >= stopped_run.cell_index:
            status = Status.UNKNOWN
        else:
            status = Status.PENDING
        heading = _get_last_heading(notebook["cells"][: check.cell_index]) or check.exercise_name
        results.append(ExerciseResult(check.exercise_name, heading, filename, status))
    return results


def _find_stopped_run(notebook: Notebook, filename: str) -> StoppedRun | None:
    """Return the error that precedes an unexecuted code cell most closely, or None."""
    cells = notebook["cells"]
    last_error = None
    for cell_index, cell in enumerate(cells):
        if cell["cell_type"] != "code" or not join_lines(cell["source"]).strip():
            continue
        if error := get_error(cell):
            heading = _get_last_heading(cells[:cell_index])
            last_error = StoppedRun(filename, cell_index, heading, error)
        elif last_error and cell.get("execution_count") is None:
            return last_error
    return None


def _get_last_heading(cells: list[Cell]) -> str:
    """Return the last Markdown heading in `cells`, or "" if there is none."""
    for cell in reversed(cells):
        if cell["cell_type"] == "markdown":
            headings: list[str] = HEADING_PATTERN.findall(join_lines(cell["source"]))
            if headings:
                return headings[-1]
    return ""
