"""Export the lessons as notebooks for learners."""

from collections.abc import Iterable
from pathlib import Path

from linreg_helpers._internal.paths import LESSON_PATHS

from .atomic_files import create_file, remove_temporary_files
from .cell_tags import SOLUTION_TAGS, drop_cells
from .colab import convert_for_colab
from .notebook_json import Notebook, read_notebook, serialize_notebook
from .repository import Repository


def read_lesson(lesson_path: Path, excluded_tags: Iterable[str]) -> Notebook:
    """Read a lesson, without the cells that have any of `excluded_tags`."""
    notebook = read_notebook(lesson_path)
    notebook["cells"] = drop_cells(notebook["cells"], *excluded_tags)
    return notebook


def export_lesson(
    lesson_path: Path, without_solutions: bool, colab: Repository | None = None
) -> bytes:
    """Return the file content of a learner's copy of a lesson.

    If `colab` is given, the copy starts by installing the helpers from that repository.
    """
    notebook = read_lesson(lesson_path, SOLUTION_TAGS if without_solutions else ())
    if colab:
        notebook = convert_for_colab(notebook, colab)
    return serialize_notebook(notebook)


def copy_lessons(
    output_directory: Path, without_solutions: bool = False, colab: Repository | None = None
) -> list[str]:
    """Export every lesson to `output_directory`, and never overwrite a file.

    Returns the file names that were skipped because they already exist.
    """
    output_directory.mkdir(parents=True, exist_ok=True)
    skipped_names = []
    for lesson_path in LESSON_PATHS:
        content = export_lesson(lesson_path, without_solutions, colab)
        was_created = create_file(output_directory / lesson_path.name, content)
        if not was_created:
            skipped_names.append(lesson_path.name)
    # Last, because once every lesson exists a concurrent copy no longer needs its temporary file.
    remove_temporary_files(output_directory)
    return skipped_names
