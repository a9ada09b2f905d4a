"""Run the homework's commands in a copy of the repository, so nbgrader stays out of `.venv`."""

import csv
import html
import os
import re
import shutil
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tests.support.environments import PROJECT_ROOT, find_uv
from tests.support.submissions import build_submissions, read_notebook, write_file

COURSE_PATH = "teaching/homework"
# These would point a command at the caller's environment or code, and not at the copy's.
EXCLUDED_VARIABLES = ("VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT", "PYTHONPATH")
COMMAND_TIMEOUT_SECONDS = 3600
# Text that no file for students may contain.
INSTRUCTOR_ONLY_MARKERS = (
    "Marking guide",
    "MARK SCHEME",
    "HIDDEN TESTS",
    "BEGIN SOLUTION",
    "grading.marking",
)


class ManualCommands(NamedTuple):
    """The shell commands for hw1 in docs/teaching.md, in their order there."""

    release: str
    collect: str
    autograde: str
    formgrader: str
    feedback: str
    export: str


class ExpectedResult(NamedTuple):
    """A submission's fields in grades.csv, and a phrase from its feedback page."""

    score: str
    unmarked: str
    notes_prefix: str
    feedback_phrase: str


EXPECTED_RESULTS = {
    "correct": ExpectedResult("20.0", "3", "", "Right."),
    "partial": ExpectedResult("16.0", "3", "", "a line through (0, 0)"),
    "blank": ExpectedResult("0.0", "0", "", "Still to do."),
    "syntax": ExpectedResult("16.0", "3", "a cell has a syntax error", "There is no line_cost yet"),
    "timeout": ExpectedResult("16.0", "3", "a cell ran out of time", "still running"),
    "delegating": ExpectedResult("0.0", "0", "", "hands the work to the course's helpers"),
    "colab": ExpectedResult("20.0", "3", "", "Right."),
    "damaged": ExpectedResult("16.0", "3", "the cell group_costs is missing", "Still to do."),
    "crash": ExpectedResult(
        "", "", "NOT GRADED: autograde has not run, or the notebook killed", ""
    ),
    "truncated": ExpectedResult("", "", "NOT GRADED: no readable notebook in truncated", ""),
    "empty": ExpectedResult("", "", "NOT GRADED: no readable notebook in empty", ""),
}


def read_manual_code_block(language: str) -> str:
    """Return the one code block in `language` from the manual's Homework section."""
    manual = (PROJECT_ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    section = manual.split("\n## Homework\n")[1].split("\n## ")[0]
    [code_block] = re.findall(rf"```{language}\n(.*?)\n```", section, re.DOTALL)
    return str(code_block)


def read_manual_commands() -> ManualCommands:
    return ManualCommands(*read_manual_code_block("sh").splitlines())


@dataclass
class Checkout:
    """A directory that holds a version of the repository, and the commands run in it."""

    root: Path
    extra_environment: dict[str, str] = field(default_factory=dict)
    durations: list[tuple[str, float]] = field(default_factory=list)  # command, seconds

    @property
    def course_directory(self) -> Path:
        return self.root / COURSE_PATH

    def run_command(self, command: str, directory: str = ".", expected_status: int = 0) -> str:
        """Run a shell command in `directory`, relative to the root, and return its stdout."""
        environment = {
            name: value for name, value in os.environ.items() if name not in EXCLUDED_VARIABLES
        }
        start_time = time.monotonic()
        process = subprocess.run(
            command,
            shell=True,
            cwd=self.root / directory,
            env=environment | self.extra_environment,
            text=True,
            capture_output=True,
            timeout=COMMAND_TIMEOUT_SECONDS,
        )
        self.durations.append((command, time.monotonic() - start_time))
        assert process.returncode == expected_status, process.stdout + process.stderr
        return process.stdout

    def get_release_path(self, assignment: str) -> Path:
        return self.course_directory / "release" / assignment / f"{assignment}.ipynb"

    def write_download(self, assignment: str, relative_path: str, text: str) -> None:
        """Add a submitted file to the assignment's downloads directory."""
        write_file(self.course_directory / "downloads" / assignment / relative_path, text)

    def read_grades(self, assignment: str) -> dict[str, dict[str, str]]:
        """Return the assignment's rows of grades.csv, by student id."""
        with (self.course_directory / "grades.csv").open(encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))
        return {row["student_id"]: row for row in rows if row["assignment"] == assignment}

    def read_feedback(self, student_id: str) -> str:
        """Return the text of the student's feedback page for hw1, or "" if there is none."""
        path = self.course_directory / "feedback" / student_id / "hw1/hw1.html"
        if not path.exists():
            return ""
        return html.unescape(re.sub(r"<[^>]*>", "", path.read_text(encoding="utf-8")))


def create_checkout(directory: Path) -> Checkout:
    """Copy the working tree into `directory`, with uv and an environment that has nbgrader."""
    list_command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    listing = subprocess.check_output(list_command, cwd=PROJECT_ROOT, text=True)
    for relative_path in listing.split("\0"):
        if (PROJECT_ROOT / relative_path).is_file():
            (directory / relative_path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT_ROOT / relative_path, directory / relative_path)

    # The manual's commands call uv where the README installs it.
    (directory / ".uv/bin").mkdir(parents=True)
    (directory / ".uv/bin/uv").symlink_to(Path(find_uv()).resolve())
    checkout = Checkout(directory)
    checkout.run_command("git init -q && git add -A && .uv/bin/uv sync -q --extra grading")
    return checkout


def grade_submissions(checkout: Checkout, submission_kinds: dict[str, str]) -> None:
    """Run the manual's commands from release to export, without the formgrader.

    `submission_kinds` maps each student id to a key of EXPECTED_RESULTS, and includes a "crash".
    """
    commands = read_manual_commands()
    checkout.run_command(commands.release)
    submissions = build_submissions(read_notebook(checkout.get_release_path("hw1")))
    for student_id, kind in submission_kinds.items():
        path_suffix, text = submissions[kind]
        checkout.write_download("hw1", student_id + path_suffix, text)
    checkout.run_command(commands.collect)
    checkout.run_command(commands.autograde, expected_status=1)  # because of the killed kernel
    checkout.run_command(commands.feedback)
    checkout.run_command(commands.export)


def assert_expected_result(kind: str, row: dict[str, str], feedback: str) -> None:
    """Assert that a row of grades.csv and a feedback page are right for a submission of `kind`."""
    expected = EXPECTED_RESULTS[kind]
    assert (row["score"], row["unmarked"]) == (expected.score, expected.unmarked), row
    assert row["max_score"] == "30.0", row
    assert row["notes"].startswith(expected.notes_prefix), row
    assert bool(row["notes"]) == bool(expected.notes_prefix), row
    if expected.score:
        assert f"(Score: {expected.score} / 30.0)" in feedback, row
        assert expected.feedback_phrase in feedback, row
        assert not [marker for marker in INSTRUCTOR_ONLY_MARKERS if marker in feedback], row
