"""What users stored under an earlier version still works: lessons, examples, homework and marks.

The old files come from `git archive`, so these tests need the repository's full history.
"""

import ast
import functools
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import tarfile

import matplotlib.pyplot as plt
import nbformat
import pytest
from ipywidgets import Widget
from traitlets.config import Config

import linreg_helpers as lh
from linreg_helpers.explore.engine import Explorer
from tests.support.environments import PROJECT_ROOT
from tests.support.homework_course import COURSE_PATH, Checkout, create_checkout
from tests.support.submissions import (
    DELEGATING_ANSWERS,
    PARTIALLY_CORRECT_ANSWERS,
    get_grade_id,
    get_source_path,
    read_notebook,
    read_solutions,
    replace_sources,
)

pytestmark = pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")

LAST_RELEASE = "7161edc"
LESSON_PREFIXES = {
    "16ef681": [f"{number:02}" for number in range(16)],
    LAST_RELEASE: [*(f"{number:02}" for number in range(21)), "A", "glossary"],
}
# The README and the other pages had no Python example.
EXAMPLE_COUNTS = {"api.md": 5, "contributing.md": 1, "teaching.md": 2, "troubleshooting.md": 1}
AUTOMATIC_POINTS = {"hw1": 20, "hw2": 20, "hw3": 20, "project": 4}

COMMENT = "Say which species lies where."
# What the formgrader stores when a lecturer marks a written answer and overrides a test's score.
MANUAL_MARKING_SCRIPT = f"""
from nbgrader.api import Gradebook

with Gradebook("sqlite:///gradebook.db") as gradebook:
    for grade_id, score in [("one-line", 2.5), ("line_cost-tests", 3)]:
        grade = gradebook.find_grade(grade_id, "hw1", "hw1", "partial")
        grade.manual_score = score
        grade.needs_manual_grade = False
    gradebook.find_comment("one-line", "hw1", "hw1", "partial").manual_comment = {COMMENT!r}
    gradebook.db.commit()
"""


@pytest.fixture(scope="module")
def extract_commit(tmp_path_factory):
    """A function that returns a directory with the files of a commit."""

    @functools.cache
    def extract_archive(commit):
        directory = tmp_path_factory.mktemp(commit)
        archive = subprocess.check_output(["git", "archive", commit], cwd=PROJECT_ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            tar.extractall(directory, filter="data")
        return directory

    return extract_archive


@pytest.fixture
def run_code(tmp_path, monkeypatch):
    """A function that runs a cell in a namespace, and returns the value of its last expression."""
    widgets = []

    def run_cell(source, namespace):
        module = ast.parse(source)
        has_value = module.body and isinstance(module.body[-1], ast.Expr)
        last_expression = module.body.pop().value if has_value else None
        exec(compile(module, "cell", "exec"), namespace)
        value = None
        if last_expression:
            value = eval(compile(ast.Expression(last_expression), "cell", "eval"), namespace)
        # An explorer displays its exception as text, and does not raise it.
        for widget in widgets:
            if isinstance(widget, Explorer) and widget.error:
                raise widget.error
        plt.close("all")
        return value

    monkeypatch.chdir(tmp_path)
    Widget.on_widget_constructed(widgets.append)
    with plt.rc_context():
        yield run_cell
    Widget.on_widget_constructed(None)


def extract_python_blocks(markdown):
    return re.findall(r"```py(?:thon)?\n(.*?)```", markdown, re.DOTALL)


def get_tagged_sources(cells, tag):
    return [cell.source for cell in cells if tag in cell.metadata.get("tags", [])]


@pytest.mark.parametrize(
    ("commit", "prefix"),
    [(commit, prefix) for commit, prefixes in LESSON_PREFIXES.items() for prefix in prefixes],
)
def test_old_lesson_runs_and_its_solutions_pass(commit, prefix, extract_commit, run_code):
    lesson_directory = extract_commit(commit) / "notebooks"
    assert len(list(lesson_directory.glob("*.ipynb"))) == len(LESSON_PREFIXES[commit])
    [lesson_path] = lesson_directory.glob(f"{prefix}*.ipynb")
    cells = nbformat.read(lesson_path, as_version=4).cells
    namespace = {"__name__": "lesson"}
    for cell in cells:
        if cell.cell_type == "code":
            run_code(cell.source, namespace)

    exercise_parts = [get_tagged_sources(cells, tag) for tag in ("exercise", "solution", "check")]
    for stub, solution, check in zip(*exercise_parts, strict=True):
        run_code(stub, namespace)
        run_code(extract_python_blocks(solution)[0], namespace)
        feedback = run_code(check, namespace)
        assert feedback.passed, f"{check}\n{feedback}"


@pytest.mark.parametrize("page", EXAMPLE_COUNTS)
def test_old_documentation_examples_run(page, extract_commit, run_code, tmp_path):
    markdown = (extract_commit(LAST_RELEASE) / "docs" / page).read_text(encoding="utf-8")
    examples = extract_python_blocks(markdown)
    assert len(examples) == EXAMPLE_COUNTS[page]
    # teaching.md's examples are fragments of a notebook and of JupyterHub's configuration file.
    namespace = {"lh": lh, "c": Config()} if page == "teaching.md" else {}
    (tmp_path / "houses.csv").write_text("area,rooms,age,price\n50,2,30,100\n80,3,10,210\n")
    for example in examples:
        run_code(example, namespace)


@pytest.fixture(scope="module")
def current_checkout(tmp_path_factory):
    checkout = create_checkout(tmp_path_factory.mktemp("current"))
    executable_directory = checkout.root / ".venv/bin"
    checkout.extra_environment["PATH"] = f"{executable_directory}{os.pathsep}{os.environ['PATH']}"
    return checkout


@pytest.fixture(scope="module")
def old_checkout(extract_commit, current_checkout):
    """The last release, after its own code has released every assignment."""
    root = extract_commit(LAST_RELEASE)
    # It shares the current environment's libraries. PYTHONPATH puts its own package first.
    checkout = Checkout(root, current_checkout.extra_environment | {"PYTHONPATH": str(root)})
    checkout.run_command("nbgrader generate_assignment '*'", COURSE_PATH)
    return checkout


def build_printing_submission(checkout, assignment):
    """Return the checkout's release, with correct answers that write to stdout and stderr."""
    solutions = read_solutions(get_source_path(assignment, checkout.course_directory))
    print_statements = '    import sys; print("debug"); print("debug", file=sys.stderr)\n'
    for grade_id, solution in solutions.items():
        if solution.startswith("def "):
            signature, body = solution.split('"""\n')
            solutions[grade_id] = f'{signature}"""\n{print_statements}{body}'
    return replace_sources(read_notebook(checkout.get_release_path(assignment)), solutions)


def run_homework(notebook, run_code):
    """Run every code cell. Return the namespace, and the value of each test cell by problem."""
    namespace = {"__name__": "__main__"}
    test_values = {}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            value = run_code("".join(cell["source"]), namespace)
            if get_grade_id(cell).endswith("-tests"):
                test_values[get_grade_id(cell).removesuffix("-tests")] = value
    return namespace, test_values


@pytest.mark.parametrize("assignment", AUTOMATIC_POINTS)
def test_old_release_accepts_correct_answers_that_print(assignment, old_checkout, run_code):
    submission = build_printing_submission(old_checkout, assignment)
    namespace, test_values = run_homework(submission, run_code)
    verdicts = namespace["homework"].verdicts
    assert verdicts.keys() == test_values.keys()
    assert not {name: verdict for name, verdict in verdicts.items() if not verdict.passed}

    # A gradebook stores the source's test cells, and autograde runs them on the old `homework`.
    source = read_notebook(get_source_path(assignment, old_checkout.course_directory))
    test_cells = [cell for cell in source["cells"] if get_grade_id(cell).endswith("-tests")]
    points = [run_code("".join(cell["source"]), namespace) for cell in test_cells]
    assert sum(points) == AUTOMATIC_POINTS[assignment]


def test_old_release_names_mistakes_and_rejects_delegation(old_checkout, run_code):
    answers = DELEGATING_ANSWERS | {"line_cost": PARTIALLY_CORRECT_ANSWERS["line_cost"]}
    submission = replace_sources(read_notebook(old_checkout.get_release_path("hw1")), answers)
    namespace, _ = run_homework(submission, run_code)
    mistakes = {name: verdict.mistake for name, verdict in namespace["homework"].verdicts.items()}
    assert mistakes == dict.fromkeys(answers, "borrowed") | {"line_cost": "no_intercept"}


@pytest.mark.parametrize("assignment", AUTOMATIC_POINTS)
def test_old_source_notebook_earns_full_points(assignment, extract_commit, run_code, monkeypatch):
    monkeypatch.syspath_prepend(PROJECT_ROOT / COURSE_PATH)  # restores sys.path afterwards
    source_path = get_source_path(assignment, extract_commit(LAST_RELEASE) / COURSE_PATH)
    _, points = run_homework(read_notebook(source_path), run_code)
    assert sum(points.values()) == AUTOMATIC_POINTS[assignment]


def export_grades(checkout):
    checkout.run_command("nbgrader export", COURSE_PATH)
    return checkout.read_grades("hw1")


def test_old_gradebook_keeps_scores_marks_and_comments(old_checkout, current_checkout):
    correct = build_printing_submission(old_checkout, "hw1")
    partial = replace_sources(correct, PARTIALLY_CORRECT_ANSWERS)
    old_checkout.write_download("hw1", "correct_hw1.ipynb", json.dumps(correct))
    old_checkout.write_download("hw1", "partial_hw1.ipynb", json.dumps(partial))
    old_checkout.run_command("python -m grading.collect hw1", COURSE_PATH)
    old_checkout.run_command("nbgrader autograde hw1", COURSE_PATH)
    old_checkout.run_command(f"python -c {shlex.quote(MANUAL_MARKING_SCRIPT)}", COURSE_PATH)
    old_grades = export_grades(old_checkout)
    assert {student_id: row["score"] for student_id, row in old_grades.items()} == {
        "correct": "20.0",
        "partial": "20.5",  # 16 automatic, 2 more by the override, and 2.5 written
    }

    # An upgrade replaces the tracked files, and leaves those that Git ignores.
    old_course = old_checkout.course_directory
    current_course = current_checkout.course_directory
    shutil.copy(old_course / "gradebook.db", current_course)
    for name in ("release", "downloads", "submitted", "autograded"):
        shutil.copytree(old_course / name, current_course / name)
    expected_grades = old_grades | {"late": old_grades["correct"] | {"student_id": "late"}}

    def assert_grades_are_preserved():
        grades = export_grades(current_checkout)
        assert grades.keys() == expected_grades.keys()
        for student_id, expected_row in expected_grades.items():
            # grades.csv may gain columns.
            assert expected_row.items() <= grades[student_id].items(), student_id

    current_checkout.write_download("hw1", "late_hw1.ipynb", json.dumps(correct))
    current_checkout.run_command("python -m grading.collect hw1", COURSE_PATH)
    current_checkout.run_command("nbgrader autograde hw1", COURSE_PATH)
    assert_grades_are_preserved()

    def release_and_regrade(student_id):
        current_checkout.run_command("nbgrader generate_assignment hw1 --force", COURSE_PATH)
        regrade_command = f"nbgrader autograde hw1 --force --student {student_id}"
        current_checkout.run_command(regrade_command, COURSE_PATH)

    release_and_regrade("partial")
    # A lecturer who has edited the configuration and the source keeps the old versions of both.
    shutil.copy(old_course / "nbgrader_config.py", current_course)
    shutil.copy(get_source_path("hw1", old_course), get_source_path("hw1", current_course))
    release_and_regrade("correct")
    assert_grades_are_preserved()
    current_checkout.run_command("nbgrader generate_feedback hw1 --student partial", COURSE_PATH)
    assert COMMENT in current_checkout.read_feedback("partial")
