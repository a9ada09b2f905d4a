"""The lessons' cell tags, and the functions that filter cells by tag.

The functions accept cells parsed by `json` or by nbformat, and never modify them.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .notebook_json import Cell

if TYPE_CHECKING:
    from nbformat import NotebookNode

EXERCISE = "exercise"  # the stub that the learner completes
CHECK = "check"  # the call of `lh.check`
HINT = "hint"  # an exercise's folded hint
SOLUTION = "solution"  # an exercise's folded solution
ANSWER = "answer"  # the folded answer to a question
NEEDS_SOLUTIONS = "needs-solutions"  # text that refers to the folded solutions or answers
NOTEBOOK_ONLY = "notebook-only"  # text about running cells
SETTINGS = "settings"  # the variables that select the learner's own data file
REMOVE_INPUT = "remove-input"  # MyST-NB shows only the cell's output

SOLUTION_TAGS = (SOLUTION, ANSWER, NEEDS_SOLUTIONS)  # dropped by --without-solutions
KERNEL_TAGS = (CHECK, NOTEBOOK_ONLY)  # dropped from web pages, which have no kernel

type AnyCell = Cell | NotebookNode


def get_tags(cell: AnyCell) -> list[str]:
    """Return the tags of `cell`, or an empty list."""
    return list(cell["metadata"].get("tags", []))


def has_tag(cell: AnyCell, *tags: str) -> bool:
    """Return whether `cell` has at least one of `tags`."""
    return any(tag in tags for tag in get_tags(cell))


def select_cells[CellT: AnyCell](cells: Iterable[CellT], *tags: str) -> list[CellT]:
    """Return the cells that have at least one of `tags`, in order."""
    return [cell for cell in cells if has_tag(cell, *tags)]


def drop_cells[CellT: AnyCell](cells: Iterable[CellT], *tags: str) -> list[CellT]:
    """Return the cells that have none of `tags`, in order."""
    return [cell for cell in cells if not has_tag(cell, *tags)]
