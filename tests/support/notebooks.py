"""Read a lesson's cells, and run them in the test process."""

import ast
import contextlib
import io
import re
from typing import NamedTuple

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

import linreg_helpers as lh
from linreg_course import cell_tags
from linreg_helpers._internal.paths import LESSON_PATHS

parametrize_lessons = pytest.mark.parametrize("lesson", LESSON_PATHS, ids=lambda path: path.stem)


class CellResult(NamedTuple):
    """A code cell's source, its standard output, and the value of its last expression."""

    source: str
    stdout: str
    value: object


class ExerciseSources(NamedTuple):
    """The code of one exercise: its stub, its call to `lh.check`, and its folded solution."""

    stub: str
    check: str
    solution: str
    answer_variable: str  # the variable that `check` passes to `lh.check`


def get_lesson_path(lesson_id):
    """Return the notebook whose file name starts with `lesson_id`, such as "16" or "A"."""
    (path,) = [path for path in LESSON_PATHS if path.name.startswith(f"{lesson_id}_")]
    return path


def read_cells(lesson, tag=None):
    """Return the cells of the notebook at `lesson`: all of them, or those tagged `tag`."""
    cells = nbformat.read(lesson, as_version=4).cells
    return cells if tag is None else cell_tags.select_cells(cells, tag)


def read_sources(lesson, cell_type):
    """Return the source of each cell whose type is `cell_type`, "code" or "markdown"."""
    return [cell.source for cell in read_cells(lesson) if cell.cell_type == cell_type]


def read_exercises(*lessons):
    """Map the name of each checked exercise in `lessons` to its `ExerciseSources`, in order.

    Raises ValueError unless every exercise has a stub, a check, a hint and a solution.
    """
    tags = [cell_tags.EXERCISE, cell_tags.CHECK, cell_tags.HINT, cell_tags.SOLUTION]
    exercises = {}
    for lesson in lessons:
        cells = read_cells(lesson)
        cells_by_tag = [cell_tags.select_cells(cells, tag) for tag in tags]
        for stub, check, _hint, solution in zip(*cells_by_tag, strict=True):
            name, variable = re.search(r'"(\w+)", (\w+)', check.source).groups()
            if name in exercises:
                raise ValueError(f"{lesson.name} checks the exercise {name!r} a second time.")
            solution_code = extract_code_blocks(solution.source)[0]
            exercises[name] = ExerciseSources(stub.source, check.source, solution_code, variable)
    return exercises


def extract_code_blocks(markdown):
    """Return the contents of each fenced `python` block in `markdown`."""
    return re.findall(r"```python\n(.*?)```", markdown, re.DOTALL)


def run_cell(source, namespace):
    """Run `source` in `namespace`. Return its standard output and its last expression's value."""
    *statements, last_statement = ast.parse(source).body
    value = None
    with contextlib.redirect_stdout(io.StringIO()) as stdout:
        if isinstance(last_statement, ast.Expr):
            exec(compile(ast.Module(statements, []), "cell", "exec"), namespace)
            value = eval(compile(ast.Expression(last_statement.value), "cell", "eval"), namespace)
        else:
            exec(source, namespace)
    plt.close("all")
    return stdout.getvalue(), value


def run_lesson(lesson, replace=None):
    """Run every code cell. Return the resulting namespace and a `CellResult` for each cell.

    `replace` maps a cell's source to the source to run instead.
    """
    replace = replace or {}
    namespace = {"__name__": "lesson"}
    sources = [replace.get(source, source) for source in read_sources(lesson, "code")]
    return namespace, [CellResult(source, *run_cell(source, namespace)) for source in sources]


def check_edited_solution(lesson, exercise_name, old, new):
    """Replace `old` with `new` in an exercise's folded solution, and return its feedback."""
    exercise = read_exercises(lesson)[exercise_name]
    assert old in exercise.solution, f"The solution of {exercise_name!r} does not contain {old!r}."
    namespace = {"lh": lh, "np": np}
    exec(exercise.solution.replace(old, new), namespace)
    return eval(exercise.check, namespace)
