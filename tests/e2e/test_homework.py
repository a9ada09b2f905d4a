"""Run the manual's homework commands, from release to grades.csv, in a copy of the repository."""

import json
import re
import shutil
import zipfile

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from tests.support.homework_course import (
    COURSE_PATH,
    EXCLUDED_VARIABLES,
    EXPECTED_RESULTS,
    INSTRUCTOR_ONLY_MARKERS,
    assert_expected_result,
    create_checkout,
    grade_submissions,
    read_manual_code_block,
    read_manual_commands,
)
from tests.support.jupyterlab import serve_jupyterlab
from tests.support.submissions import (
    COURSE_DIRECTORY,
    get_grade_id,
    get_source_path,
    read_notebook,
    read_solutions,
    replace_sources,
)

LATER_ASSIGNMENT_POINTS = {"hw2": "20.0", "hw3": "20.0", "project": "4.0"}
SOLUTION_PATTERN = re.compile(rb"BEGIN (SOLUTION|MARK SCHEME)|def huber_gradient")
BROWSER_TIMEOUT_MILLISECONDS = 90_000


# Each fixture continues from the state in which the previous one left the checkout.
@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    return create_checkout(tmp_path_factory.mktemp("homework"))


@pytest.fixture(scope="module")
def initial_results(checkout):
    """The row of grades.csv and the feedback page for each kind of submission."""
    grade_submissions(checkout, {kind: kind for kind in EXPECTED_RESULTS})
    rows = checkout.read_grades("hw1")
    return {kind: (row, checkout.read_feedback(kind)) for kind, row in rows.items()}


@pytest.fixture(scope="module")
def marked_student_id(checkout, initial_results, chromium):
    """The student whose first written answer was given 2.5 points in the formgrader."""
    # serve_jupyterlab appends a directory, which the manual's command sets itself, and options.
    script = (
        f'unset {" ".join(EXCLUDED_VARIABLES)} && cd "$0" && shift'
        f' && exec {read_manual_commands().formgrader} "$@"'
    )
    command = ["sh", "-c", script, str(checkout.root)]
    with serve_jupyterlab(checkout.course_directory, command) as lab:
        return submit_manual_score(lab.page, "2.5")


@pytest.fixture(scope="module")
def regraded_checkout(checkout, marked_student_id):
    """The checkout after a second release, a regrade, a resubmission and the later assignments."""
    commands = read_manual_commands()
    configure_custom_data(checkout)
    checkout.run_command(commands.release.replace("hw1", "'*'"))
    checkout.run_command(f"{commands.autograde} --force --student {marked_student_id}")

    downloads = checkout.course_directory / "downloads/hw1"
    shutil.copy(downloads / "partial_hw1.ipynb", downloads / "crash_hw1.ipynb")
    checkout.run_command(commands.collect)

    for assignment in LATER_ASSIGNMENT_POINTS:
        solutions = read_solutions(get_source_path(assignment, checkout.course_directory))
        notebook = replace_sources(read_notebook(checkout.get_release_path(assignment)), solutions)
        checkout.write_download(assignment, "correct_solutions.ipynb", json.dumps(notebook))
        checkout.run_command(commands.collect.replace("hw1", assignment))
    checkout.run_command(commands.autograde.replace("hw1", "'*'"))
    checkout.run_command(commands.export)
    return checkout


def submit_manual_score(page, score):
    """Follow the manual's step "Mark" on a submission with 20 points. Return its student id."""
    page.get_by_role("menuitem", name="Nbgrader").click()
    page.get_by_role("menuitem", name="Formgrader").click()
    formgrader = page.frame_locator("iframe")
    formgrader.get_by_role("link", name="Manual Grading").click()
    for heading in ("Assignment ID", "Notebook ID"):
        formgrader.get_by_text(heading).first.wait_for()
        formgrader.locator("td").get_by_role("link", name="hw1", exact=True).click()
    row = formgrader.locator("tbody tr").filter(has_text="20 / 30").first
    row.wait_for()
    student_id = row.locator("a.name-shown").text_content().strip()
    # A click can fail: the pointer may be over an icon whose tooltip covers the link.
    row.get_by_role("link", name="Submission").press("Enter")
    marking_guide = formgrader.get_by_text("Marking guide").first
    expect(marking_guide).to_be_visible(timeout=BROWSER_TIMEOUT_MILLISECONDS)
    score_input = formgrader.locator("input#one-line")
    # The input saves nothing until the page has fetched the grades, which also sets this class.
    expect(score_input).to_have_class(
        re.compile("needs_manual_grade"), timeout=BROWSER_TIMEOUT_MILLISECONDS
    )
    score_input.click()
    page.keyboard.type(score)
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.keyboard.press("Tab")
    return student_id


def configure_custom_data(checkout):
    """Follow the manual's "Your own data" for hw3, with a generated file of 60 houses."""
    source_path = get_source_path("hw3", checkout.course_directory)
    houses = np.random.RandomState(0).uniform(1, 9, (60, 4))
    csv_path = source_path.with_name("houses.csv")
    np.savetxt(csv_path, houses, "%.3f", ",", header="area,rooms,age,price", comments="")
    settings = {"settings": read_manual_code_block("py")}
    source_path.write_text(json.dumps(replace_sources(read_notebook(source_path), settings)))


def find_files_with_solutions(contents_by_name):
    return [
        name for name, contents in contents_by_name.items() if SOLUTION_PATTERN.search(contents)
    ]


def read_directory(directory):
    """Map the relative path of every file under `directory` to its bytes."""
    paths = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def test_grades_csv_has_one_row_per_student(initial_results):
    assert initial_results.keys() == EXPECTED_RESULTS.keys()


@pytest.mark.parametrize("kind", EXPECTED_RESULTS)
def test_submission_gets_expected_score_notes_and_feedback(kind, initial_results):
    assert_expected_result(kind, *initial_results[kind])


def test_manual_score_survives_regrading(regraded_checkout, marked_student_id):
    row = regraded_checkout.read_grades("hw1")[marked_student_id]
    assert (row["written"], row["score"], row["unmarked"]) == ("2.5", "22.5", "2")


def test_resubmission_is_graded(regraded_checkout):
    assert regraded_checkout.read_grades("hw1")["crash"]["score"] == "16.0"


@pytest.mark.parametrize(("assignment", "points"), LATER_ASSIGNMENT_POINTS.items())
def test_later_assignment_scores_solutions_and_flags_absence(assignment, points, regraded_checkout):
    rows = regraded_checkout.read_grades(assignment)
    assert (rows["correct"]["automatic"], rows["correct"]["notes"]) == (points, "")
    assert rows["partial"]["score"] == ""
    assert "nothing was handed in" in rows["partial"]["notes"]


def test_git_ignores_submissions_and_grades(regraded_checkout):
    untracked_paths = regraded_checkout.run_command("git ls-files --others --exclude-standard")
    assert untracked_paths.splitlines() == [f"{COURSE_PATH}/source/hw3/houses.csv"]


@pytest.mark.parametrize("assignment", ["hw1", *LATER_ASSIGNMENT_POINTS])
def test_release_has_stubs_and_no_solutions(assignment, regraded_checkout):
    cells = nbformat.read(regraded_checkout.get_release_path(assignment), 4).cells
    text = "\n".join(cell.source for cell in cells)
    assert not [marker for marker in INSTRUCTOR_ONLY_MARKERS if marker in text]
    stubs = {get_grade_id(cell): cell.source for cell in cells}
    solutions = read_solutions(get_source_path(assignment, regraded_checkout.course_directory))
    for grade_id, solution in solutions.items():
        last_line = solution.strip().splitlines()[-1].strip()
        assert last_line not in text, grade_id
        if solution.startswith("def "):
            signature_and_docstring = solution[: solution.rindex('"""')]
            assert stubs[grade_id].startswith(signature_and_docstring), grade_id


@pytest.mark.parametrize("assignment", ["hw1", *LATER_ASSIGNMENT_POINTS])
def test_release_runs_without_nbgrader_or_course_directory(assignment, regraded_checkout, tmp_path):
    release_path = regraded_checkout.get_release_path(assignment)
    shutil.copytree(release_path.parent, tmp_path, dirs_exist_ok=True)
    notebook = nbformat.read(release_path, 4)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": str(tmp_path)}}).execute()
    text = "\n".join(cell.source for cell in notebook.cells)
    outputs = str([cell.get("outputs") for cell in notebook.cells])
    assert outputs.count("'Still to do.") == text.count('\nhomework.check("') > 0
    assert ("60 rows" in outputs) == (assignment == "hw3"), "only hw3 reads houses.csv"


def test_solution_search_detects_source_files():
    matching_paths = find_files_with_solutions(read_directory(COURSE_DIRECTORY))
    assert {"grading/hw2.py", "source/hw1/hw1.ipynb"} <= set(matching_paths)


def test_wheel_contains_no_solutions(wheel_path):
    with zipfile.ZipFile(wheel_path) as wheel:
        contents_by_name = {name: wheel.read(name) for name in wheel.namelist()}
    assert "linreg_helpers/model.py" in contents_by_name
    assert not find_files_with_solutions(contents_by_name)


def test_site_contains_no_solutions(site_directory):
    contents_by_name = read_directory(site_directory)
    assert "index.html" in contents_by_name
    assert not find_files_with_solutions(contents_by_name)
