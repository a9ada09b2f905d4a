"""One run of a lesson: its variables, its explorers, and the numbers that its prose states.

Prose is located by an anchor, which is a fragment of code or of a formula, and is read as a list
of numbers. So rewording a sentence breaks no test, and changing a number in it does.
"""

import warnings
from contextlib import contextmanager
from types import SimpleNamespace

import matplotlib.pyplot as plt

import linreg_helpers as lh
from linreg_course import cell_tags
from linreg_helpers._internal.paths import LESSON_PATHS
from linreg_helpers.exercises.registry import get_exercise
from tests.support.explorer_assertions import set_controls
from tests.support.notebooks import (
    CellResult,
    extract_code_blocks,
    read_cells,
    run_cell,
    run_lesson,
)
from tests.support.quoted_numbers import parse_numbers


def list_tolerated_mistakes(exercise_name, feedback):
    """Return the names of the exercise's tolerated mistakes that `feedback` reports."""
    tolerated = get_exercise(exercise_name).tolerated
    return [mistake.name for mistake in tolerated if mistake.message in feedback.message]


@contextmanager
def use_temporary_plot_settings():
    """Restore matplotlib's style on exit, and ignore the warning from `plt.show()` under Agg."""
    with plt.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
        yield


class LessonRun:
    """Runs every code cell of lesson `lesson_number`. Create it in a module-scoped fixture.

    With `run_solutions`, the code blocks in its solution and answer cells run afterwards.

    Attributes
    ----------
    variables : the lesson's global variables, as attributes
    results : a `CellResult` for each code cell or code block that ran
    stdout : their concatenated standard output
    """

    def __init__(self, lesson_number, *, run_solutions=False):
        self._path = LESSON_PATHS[lesson_number]
        self._cells = read_cells(self._path)
        with use_temporary_plot_settings():
            self._namespace, self.results = run_lesson(self._path)
            if run_solutions:
                self._run_code_blocks(cell_tags.SOLUTION)
                self._run_code_blocks(cell_tags.ANSWER)
        self.variables = SimpleNamespace(**self._namespace)
        self.stdout = "".join(result.stdout for result in self.results)
        self._explorers = [
            (value, {name: control.value for name, control in value.controls.items()})
            for _, _, value in self.results
            if isinstance(value, lh.explore.Explorer)
        ]

    def get_explorer(self, index=0):
        """Return the lesson's explorer at `index`, with its controls at their initial values."""
        explorer, initial_values = self._explorers[index]
        set_controls(explorer, **initial_values)
        return explorer

    def get_prose_containing(self, anchor):
        """Return the first Markdown cell that contains `anchor`."""
        prose_cells = [cell for cell in self._cells if cell.cell_type == "markdown"]
        return prose_cells[self._find_cell_index(prose_cells, anchor)].source

    def get_prose_after(self, anchor, tag=None, skip_count=0):
        """Return the next Markdown cell after the first cell that contains `anchor`.

        With `tag`, only cells that have it count. The first `skip_count` cells are skipped.
        """
        anchor_index = self._find_cell_index(self._cells, anchor)
        sources = [
            cell.source
            for cell in self._cells[anchor_index + 1 :]
            if cell.cell_type == "markdown" and tag in [None, *cell.metadata.get("tags", [])]
        ]
        return sources[skip_count]

    def read_numbers_after(self, anchor, tag=None, skip_count=0):
        """Return the numbers in the cell that `get_prose_after` finds."""
        return parse_numbers(self.get_prose_after(anchor, tag, skip_count))

    def run_code_after(self, anchor, tag):
        """Run the code block in the next cell tagged `tag` after `anchor`.

        Return the resulting variables and the printed text. `self.variables` is not rebound.
        """
        (code,) = extract_code_blocks(self.get_prose_after(anchor, tag))
        namespace = dict(self._namespace)
        with use_temporary_plot_settings():
            printed_text, _ = run_cell(code, namespace)
        return SimpleNamespace(**namespace), printed_text

    def _run_code_blocks(self, tag):
        """Run the code blocks of every cell tagged `tag`, and append them to `self.results`."""
        for cell in cell_tags.select_cells(self._cells, tag):
            for source in extract_code_blocks(cell.source):
                self.results.append(CellResult(source, *run_cell(source, self._namespace)))

    def _find_cell_index(self, cells, anchor):
        for index, cell in enumerate(cells):
            if anchor in cell.source:
                return index
        raise LookupError(f"No cell of {self._path.name} contains anchor={anchor!r}.")
