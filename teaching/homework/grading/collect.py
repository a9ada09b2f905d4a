"""Convert a directory of downloaded files into the submissions that nbgrader expects.

nbgrader skips a renamed notebook, and scores 0 for a cell that has lost its id. So each
student's cells are merged into a fresh copy of the release, and anomalies are reported.
"""

import argparse
import re
import shutil
import sys
from collections import defaultdict
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .notes import Note, NoteKind, UngradableError
from .restore import SubmittedCell, read_cells, restore_notebook

COURSE_DIRECTORY = Path(__file__).parents[1]
# A directory's name without Moodle's suffix, or else a file's name up to its first underscore.
STUDENT_ID_PATTERN = r"^([^/]+?)(?:_\d+_assignsubmission[^/]*)?/|^([^_]+)_"
NOTES_FILE_NAME = "notes.txt"


def group_files_by_student(downloads_directory: Path, id_pattern: str) -> dict[str, list[Path]]:
    """Map each student id to that student's files. An empty directory gives an empty list.

    The id is the first nonempty group of `id_pattern` in a file's relative path. If the pattern
    does not match, it is the file's stem, so that no submission goes unreported.
    """
    files_by_student: dict[str, list[Path]] = defaultdict(list)
    for path in sorted(downloads_directory.rglob("*")):
        relative_path = path.relative_to(downloads_directory)
        if any(part.startswith((".", "__MACOSX")) for part in relative_path.parts):
            continue
        if path.is_dir() and any(path.iterdir()):
            continue
        trailing_slash = "/" if path.is_dir() else ""
        match = re.search(id_pattern, relative_path.as_posix() + trailing_slash)
        raw_id = next(filter(None, match.groups()), match[0]) if match else path.stem
        student_id = re.sub(r"[^\w.@-]+", "-", raw_id).strip(".@-") or "unnamed"
        files_by_student[student_id] += [path] if path.is_file() else []
    return files_by_student


def read_single_notebook(paths: list[Path]) -> list[SubmittedCell]:
    """Return the cells of the one distinct notebook among `paths`, or raise UngradableError."""
    cells_by_path = {path: cells for path in paths if (cells := read_cells(path))}
    if not cells_by_path:
        file_names = ", ".join(path.name for path in paths) or "an empty directory"
        raise UngradableError(Note(NoteKind.NO_NOTEBOOK, file_names))
    distinct_sources = {tuple(cell.source for _, cell in cells) for cells in cells_by_path.values()}
    if len(distinct_sources) > 1:
        file_names = ", ".join(path.name for path in cells_by_path)
        raise UngradableError(Note(NoteKind.MULTIPLE_NOTEBOOKS, file_names))
    return next(iter(cells_by_path.values()))


def read_sources(notebook_path: Path) -> list[str]:
    """Return the source of each cell, or [] if the notebook is missing or unreadable."""
    return [cell.source for _, cell in read_cells(notebook_path)]


def read_notes(submission_directory: Path) -> str:
    """Return the notes that the last collection stored for a submission, or ""."""
    notes_path = submission_directory / NOTES_FILE_NAME
    return notes_path.read_text(encoding="utf-8") if notes_path.exists() else ""


def remove_directory(directory: Path) -> None:
    """Delete `directory` and its contents, if it exists."""
    if directory.exists():
        for path in directory.rglob("*"):
            path.chmod(0o700)  # nbgrader's results are read-only, and Windows will not delete those
        shutil.rmtree(directory)


def write_submission(release: NotebookNode, paths: list[Path], output_path: Path) -> list[Note]:
    """Restore the notebook among `paths` to `output_path`, or delete that if there is none."""
    try:
        notebook, notes = restore_notebook(release, read_single_notebook(paths))
    except UngradableError as error:
        output_path.unlink(missing_ok=True)
        return [error.note]
    nbformat.write(notebook, output_path)
    unreadable_paths = [path for path in paths if path.suffix == ".ipynb" and not read_cells(path)]
    return notes + [Note(NoteKind.UNREADABLE_FILE, path.name) for path in unreadable_paths]


def collect_submissions(
    course_directory: Path, assignment: str, id_pattern: str = STUDENT_ID_PATTERN
) -> dict[str, list[Note]]:
    """Fill submitted/ from downloads/, and return each student's notes.

    The results of a submission that has changed are deleted, so that nbgrader grades it again.
    """
    notebook_name = f"{assignment}.ipynb"
    release = nbformat.read(course_directory / "release" / assignment / notebook_name, 4)
    downloads_directory = course_directory / "downloads" / assignment
    resubmitted_note = Note(NoteKind.RESUBMITTED)
    notes_by_student = {}
    for student_id, paths in group_files_by_student(downloads_directory, id_pattern).items():
        submission_directory = course_directory / "submitted" / student_id / assignment
        submission_directory.mkdir(parents=True, exist_ok=True)
        notebook_path = submission_directory / notebook_name
        previous_sources = read_sources(notebook_path)
        notes = write_submission(release, paths, notebook_path)

        has_changed = read_sources(notebook_path) != previous_sources
        if has_changed:
            for results_name in ("autograded", "feedback"):
                remove_directory(course_directory / results_name / student_id / assignment)
        was_resubmitted = str(resubmitted_note) in read_notes(submission_directory)
        if was_resubmitted or (has_changed and previous_sources):
            notes.append(resubmitted_note)
        notes_text = "; ".join(map(str, notes))
        (submission_directory / NOTES_FILE_NAME).write_text(notes_text, encoding="utf-8")
        notes_by_student[student_id] = notes
    return notes_by_student


def main() -> str | None:
    """Collect the assignment named on the command line. Return an error message, or None."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", help="its files are in downloads/ASSIGNMENT")
    parser.add_argument(
        "--student", default=STUDENT_ID_PATTERN, help="a regex whose group is the student id"
    )
    arguments = parser.parse_args()
    remedies = {
        "release": f"Run `nbgrader generate_assignment {arguments.assignment}` first.",
        "downloads": "Unzip the submissions into it.",
    }
    for parent_name, remedy in remedies.items():
        directory = COURSE_DIRECTORY / parent_name / arguments.assignment
        if not (directory.is_dir() and any(directory.iterdir())):
            return f"The directory {directory} is missing or empty. {remedy}"
    notes_by_student = collect_submissions(
        COURSE_DIRECTORY, arguments.assignment, arguments.student
    )
    for student_id, notes in notes_by_student.items():
        for note in notes:
            print(f"{student_id}: {note}")
    print(f"Found {len(notes_by_student)} students.")
    return None


if __name__ == "__main__":
    sys.exit(main())
