"""What nbval does not check: solutions, reruns, links, stored outputs, and code in Markdown."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import pytest

import linreg_helpers as lh
from linreg_course import cell_tags
from linreg_helpers._internal.paths import LESSON_PATHS
from linreg_helpers.exercises.registry import list_exercise_names
from tests.support.links import find_broken_links, list_links
from tests.support.notebooks import (
    extract_code_blocks,
    get_lesson_path,
    parametrize_lessons,
    read_cells,
    read_exercises,
    read_sources,
    run_cell,
    run_lesson,
)
from tests.support.quoted_numbers import parse_numbers, remove_numbers

pytestmark = pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")  # plt.show()
ROOT = Path(__file__).parents[2]
LESSONS_WITHOUT_EXERCISES = {"00_start_here", "glossary"}
MIN_ALT_TEXT_LENGTH = 31


@pytest.fixture(autouse=True)
def restore_style():
    with plt.rc_context():
        yield


@pytest.fixture(scope="module")
def plain_pass_messages():
    """The feedback, without its numbers, for a function and a value that pass with no caution."""
    function_feedback = lh.check(lh.Exercise(lambda x: x, probes=[(1.0,), (2.0,)]), lambda x: x)
    value_feedback = lh.check(lh.Exercise(1.0), 1.0)
    assert function_feedback.passed and value_feedback.passed
    return {remove_numbers(function_feedback.message), remove_numbers(value_feedback.message)}


def assert_reruns_match(results, namespace):
    """Rerun the cells that have text output, last to first, and assert that it is unchanged.

    This detects objects that are mutated in place. test_cell_idempotence.py detects rebound names.
    """
    for source, stdout, value in reversed(results):
        has_text_value = value is not None and not isinstance(value, lh.explore.Explorer)
        if stdout or has_text_value:
            rerun_stdout, rerun_value = run_cell(source, namespace)
            assert (rerun_stdout, repr(rerun_value)) == (stdout, repr(value)), source


@parametrize_lessons
def test_reruns_match_and_only_solutions_pass(lesson, plain_pass_messages):
    """One test covers both, since running the lesson takes most of the time."""
    namespace, results = run_lesson(lesson)
    assert_reruns_match(results, namespace)
    for exercise in read_exercises(lesson).values():
        exec(exercise.stub, namespace)
        assert eval(exercise.check, namespace).mistake == "not_attempted"
        exec(exercise.solution, namespace)
        feedback = eval(exercise.check, namespace)
        assert feedback.passed, feedback
        assert remove_numbers(feedback.message) in plain_pass_messages


@parametrize_lessons
def test_lesson_has_at_least_two_exercises(lesson):
    assert len(read_exercises(lesson)) >= 2 or lesson.stem in LESSONS_WITHOUT_EXERCISES


def test_each_exercise_is_in_exactly_one_lesson():
    checked_names = [name for lesson in LESSON_PATHS for name in read_exercises(lesson)]
    assert sorted(checked_names) == sorted(list_exercise_names())


@parametrize_lessons
def test_links_and_anchors_resolve(lesson):
    assert find_broken_links(lesson) == []


@pytest.mark.parametrize("index", [ROOT / "README.md", LESSON_PATHS[0]], ids=lambda path: path.name)
def test_index_links_to_every_lesson(index):
    linked_names = {Path(link).name for link in list_links(index)} | {index.name}
    assert {lesson.name for lesson in LESSON_PATHS} <= linked_names


@parametrize_lessons
def test_notebook_stores_no_widgets_or_stderr(lesson):
    text = lesson.read_text(encoding="utf-8")
    assert re.findall(r'widget-view|widget-state|"stderr"', text) == []


@parametrize_lessons
def test_cells_are_executed_and_visible_to_nbval(lesson):
    for cell in read_cells(lesson):
        if cell.cell_type == "code":
            assert cell.execution_count, "A cell has no execution_count. Run tools/refresh.py."
        source_and_tags = " ".join([cell.source, *cell_tags.get_tags(cell)])
        assert "nbval" not in source_and_tags.lower()


@parametrize_lessons
def test_folded_cells_are_tagged(lesson):
    for cell in read_cells(lesson):
        if summary := re.search("<summary>(Solution|Answer|Hint)", cell.source):
            assert cell_tags.get_tags(cell) == [summary[1].lower()]


@parametrize_lessons
def test_figures_are_stored_with_alt_text(lesson):
    for cell in read_cells(lesson):
        if cell.cell_type == "code" and "lh.explore." in cell.source:
            assert "image/png" in cell.outputs[-1].data
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                alt_text = output.metadata["image/png"].get("alt", "")
                assert len(alt_text) >= MIN_ALT_TEXT_LENGTH, cell.source


def test_lesson_10_scikit_learn_example_matches_the_model():
    lesson = get_lesson_path("10")
    namespace, _ = run_lesson(lesson)
    code_blocks = extract_code_blocks("\n".join(read_sources(lesson, "markdown")))
    (example,) = [block for block in code_blocks if "sklearn" in block]
    exec(example, namespace)
    expected_score = namespace["model"].score(namespace["test"], namespace["new_y"])
    assert namespace["score"] == pytest.approx(expected_score)


@pytest.mark.parametrize("features", [["价格 $"], None])
def test_lesson_15_runs_on_another_file(tmp_path, features):
    lesson = get_lesson_path("15")
    path, target = str(tmp_path / "cars.xlsx"), "$y$ <b>"
    table = lh.load_auto_mpg().rename(columns={"mpg": target, "weight": "价格 $"})
    table = table.assign(collinear=2 * table["cylinders"], constant=1, kind=["_a", "b"] * 199)
    table.to_excel(path)
    (settings,) = read_cells(lesson, cell_tags.SETTINGS)
    edited_settings = f"{settings.source}\npath, target, features = {(path, target, features)}"

    namespace, results = run_lesson(lesson, {settings.source: edited_settings})

    assert len(namespace["table"]) == 398
    (reader_result,) = [result for result in results if "lh.read_table(" in result.source]
    assert 398 in parse_numbers(reader_result.stdout)
    assert namespace["run"].status == "converged"
    assert namespace["fits"]["descent"] == pytest.approx(namespace["fits"]["exact"], rel=1e-5)
    prediction_lines = [line for line in results[-1].stdout.splitlines() if target in line]
    assert len(prediction_lines) == 2
    for line, prediction in zip(prediction_lines, namespace["predictions"], strict=True):
        printed_prediction, printed_rmse = parse_numbers(line)
        assert printed_prediction == pytest.approx(prediction, rel=1e-3)
        assert printed_rmse == pytest.approx(namespace["typical_miss"]["linear"], abs=0.05)


def test_nbval_detects_a_changed_digit(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    text = get_lesson_path("10").read_text(encoding="utf-8")
    edited_path = tmp_path / "notebooks/edited.ipynb"
    edited_path.parent.mkdir()
    edited_path.write_text(text.replace("our model: 18.74", "our model: 18.75"), encoding="utf-8")

    command = [sys.executable, "-m", "pytest", "-n0", "--junitxml=report.xml"]
    process = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    (failure,) = ElementTree.parse(tmp_path / "report.xml").iter("failure")
    assert {18.74, 18.75} <= set(parse_numbers(failure.text)), process.stdout
