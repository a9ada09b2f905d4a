"""Each exercise's statement gives the shape and the accuracy that its check requires."""

import functools
import re

import numpy as np
import pytest

from linreg_course import cell_tags
from linreg_helpers import Exercise
from linreg_helpers.exercises.registry import get_exercise, get_lesson_ids, list_exercise_names
from tests.support.notebooks import get_lesson_path, read_cells

SHAPE_PATTERNS = {  # by the number of dimensions of the result
    1: r"1-D array|a list of|Return a vector|with shape",
    2: r"a row for each|the shape of|same shape|be a matrix|new matrix",
}
ACCURACY_PATTERN = r"to \w+ decimals?|significant digits|within [\d.]+%"
DEFAULT_TOLERANCE = Exercise(0).tolerance


@functools.cache
def read_statements(lesson_id):
    """Map each exercise of a lesson to the last Markdown cell before its check."""
    statements, markdown = {}, ""
    for cell in read_cells(get_lesson_path(lesson_id)):
        if cell.cell_type == "markdown":
            markdown = cell.source
        elif cell_tags.CHECK in cell_tags.get_tags(cell):
            statements[re.search(r'"(\w+)", ', cell.source)[1]] = markdown
    return statements


@pytest.mark.parametrize("name", list_exercise_names())
def test_statement_gives_array_shape_and_custom_tolerance(name):
    exercise = get_exercise(name)
    statement = read_statements(get_lesson_ids()[name])[name]
    solution = exercise.solution
    result = solution(*exercise.probes[0]) if callable(solution) else solution
    if dimension_count := np.ndim(result):
        assert re.search(SHAPE_PATTERNS[dimension_count], statement)
    if exercise.tolerance != DEFAULT_TOLERANCE:
        assert re.search(ACCURACY_PATTERN, statement)
