"""The preprocessors and the export plugin that nbgrader_config.py adds to nbgrader."""

import csv
import re
from collections.abc import Iterator
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import Execute, NbGraderPreprocessor
from nbgrader.utils import is_grade, is_locked
from traitlets import Dict, Unicode

from .collect import COURSE_DIRECTORY, read_notes
from .first_cell import TITLE, build_first_cell
from .restore import get_grade_id

type Resources = dict[str, Any]  # the state that nbconvert passes between preprocessors
type PreprocessorResult = tuple[NotebookNode, Resources]
type GradeRow = dict[str, str | float]

GRADE_COLUMNS = (
    "assignment",
    "student_id",
    "automatic",
    "written",
    "score",
    "max_score",
    "unmarked",
    "notes",
)
# Long enough for a busy machine. The checks stop an infinite loop in an answer much sooner.
LOCKED_CELL_TIMEOUT_SECONDS = 120


class AddChecks(NbGraderPreprocessor):
    """Replace the source notebook's import of the checks with their code."""

    repository = Unicode("", help="The URL from which Colab installs the package.").tag(config=True)

    def preprocess_cell(
        self, cell: NotebookNode, resources: Resources, index: int
    ) -> PreprocessorResult:
        """Fill the first cell. Raise ValueError if a test's `points=` differs from its cell's."""
        if get_grade_id(cell) == "checks":
            cell.source = build_first_cell(resources["nbgrader"]["assignment"], self.repository)
            cell.metadata.update(jupyter={"source_hidden": True}, cellView="form")
        points_match = re.search(r"mark\(.*points=([\d.]+)\)", cell.source)
        if points_match and float(points_match[1]) != cell.metadata.nbgrader.points:
            raise ValueError(
                f"Cell `{get_grade_id(cell)}` calls `mark` with `points={points_match[1]}`, but "
                f"its metadata has {cell.metadata.nbgrader.points} points. Make them equal."
            )
        return cell, resources


class RunCells(Execute):
    """Execute a submission with a short timeout for students' cells, and a long one for locked."""

    seconds = Dict({"default": 30}, help="A student cell's timeout, by assignment.").tag(
        config=True
    )

    def preprocess(self, nb: NotebookNode, resources: Resources) -> PreprocessorResult:
        assignment = resources["nbgrader"]["assignment"]
        student_timeout_seconds: int = self.seconds.get(assignment, self.seconds["default"])

        def get_timeout_seconds(cell: NotebookNode) -> int:
            return LOCKED_CELL_TIMEOUT_SECONDS if is_locked(cell) else student_timeout_seconds

        self.timeout_func = get_timeout_seconds
        result: PreprocessorResult = super().preprocess(nb, resources)
        return result


class TidyFeedback(NbGraderPreprocessor):
    """Remove the first cell's code, which is long, and tracebacks, which can quote a solution."""

    def preprocess_cell(
        self, cell: NotebookNode, resources: Resources, index: int
    ) -> PreprocessorResult:
        if get_grade_id(cell) == "checks":
            cell.source = TITLE
        for output in cell.get("outputs", []):
            if output.output_type == "error" and output.ename != "SyntaxError":
                output.traceback = [f"{output.ename}: {output.evalue}"]
        return cell, resources


class GradeSheet(ExportPlugin):
    """Export a CSV in which ungraded work has an empty score and a reason, not nbgrader's 0."""

    def export(self, gradebook: Gradebook) -> None:
        """Write a row for each assignment and student, and log the rows that have notes."""
        path = self.to or COURSE_DIRECTORY / "grades.csv"
        student_ids = self._select_student_ids(gradebook)
        # Excel needs the byte order mark to read accented names.
        with open(path, "w", newline="", encoding="utf-8-sig") as file:
            writer = csv.DictWriter(file, GRADE_COLUMNS)
            writer.writeheader()
            for assignment in self._select_assignments(gradebook):
                max_score = gradebook.find_assignment(assignment).max_score
                for student_id in student_ids:
                    row = build_grade_row(gradebook, assignment, student_id)
                    row.update(assignment=assignment, student_id=student_id, max_score=max_score)
                    writer.writerow(row)
                    if row["notes"]:
                        self.log.warning("%s, %s: %s", assignment, student_id, row["notes"])

    def _select_student_ids(self, gradebook: Gradebook) -> list[str]:
        """Return the ids in submitted/ or the gradebook, limited by the `--student` option."""
        student_ids = {path.parent.name for path in COURSE_DIRECTORY.glob("submitted/*/*/")}
        student_ids |= {student.id for student in gradebook.students}
        if self.student:
            student_ids &= set(map(str, self.student))
        return sorted(student_ids)

    def _select_assignments(self, gradebook: Gradebook) -> list[str]:
        """Return the assignments that have submissions, limited by the `--assignment` option."""
        names = sorted(assignment.name for assignment in gradebook.assignments)
        if self.assignment:
            names = [name for name in names if name in self.assignment]
        return [name for name in names if any(COURSE_DIRECTORY.glob(f"submitted/*/{name}"))]


def build_grade_row(gradebook: Gradebook, assignment: str, student_id: str) -> GradeRow:
    """Return the score columns and `notes` of one submission, or only `notes` if ungraded."""
    notebook_name = f"{assignment}.ipynb"
    submission_directory = COURSE_DIRECTORY / "submitted" / student_id / assignment
    autograded_path = COURSE_DIRECTORY / "autograded" / student_id / assignment / notebook_name
    if not submission_directory.exists():
        return {"notes": "NOT GRADED: nothing was handed in"}
    collection_notes = read_notes(submission_directory)
    try:
        submission = gradebook.find_submission(assignment, student_id)
        autograded_notebook = nbformat.read(autograded_path, 4)
    except (MissingEntry, FileNotFoundError):
        was_collected = (submission_directory / notebook_name).exists()
        if collection_notes and not was_collected:
            return {"notes": f"NOT GRADED: {collection_notes}"}
        return {"notes": "NOT GRADED: autograde has not run, or the notebook killed its kernel"}
    grades = [grade for notebook in submission.notebooks for grade in notebook.grades]
    notes = [collection_notes, *iter_execution_problems(autograded_notebook)]
    unique_notes = dict.fromkeys(note for note in notes if note)
    return {
        "automatic": round(submission.code_score, 2),
        "written": round(submission.score - submission.code_score, 2),
        "score": round(max(0.0, submission.score - submission.late_submission_penalty), 2),
        "unmarked": sum(
            grade.manual_score is None and grade.auto_score is None for grade in grades
        ),
        "notes": "; ".join(unique_notes),
    }


def iter_execution_problems(notebook: NotebookNode) -> Iterator[str]:
    """Yield a note for each timeout, syntax error or failed locked cell, which can skew a score."""
    for cell in notebook.cells:
        outputs = cell.get("outputs", [])
        output_types = {output.output_type for output in outputs}
        exception_names = {output.get("ename") for output in outputs}
        if "CellTimeoutError" in exception_names:
            yield "a cell ran out of time"
        elif exception_names & {"SyntaxError", "IndentationError"}:
            yield "a cell has a syntax error"
        elif is_locked(cell) and cell.cell_type == "code":
            # nbgrader scores a test that writes to stderr as 0, and one with no result as full.
            has_stderr = any(output.get("name") == "stderr" for output in outputs)
            has_valid_score = "execute_result" in output_types and not has_stderr
            if "error" in output_types or (is_grade(cell) and not has_valid_score):
                yield f"the given cell {get_grade_id(cell)} did not run properly"
