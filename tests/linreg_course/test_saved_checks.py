"""Pass records, across a sequence of saves."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from linreg_course.notebook_json import read_notebook, serialize_notebook
from linreg_course.saved_checks import iter_checks
from linreg_course.server_extension import record_passes
from linreg_helpers._internal.paths import LESSON_PATHS

PASSED = ("a = 1", "Right. Good.", 3)
CLEARED = ("a = 1", None, None)


def build_notebook(answer, output_text, execution_count, setup=""):
    check_cell = new_code_cell('lh.check("cost", a)', execution_count=execution_count)
    if output_text:
        check_cell.outputs = [new_output("display_data", {"text/plain": output_text})]
    answer_cell = new_code_cell(answer, metadata={"tags": ["exercise"]})
    return new_notebook(cells=[new_code_cell(setup), answer_cell, check_cell])


@pytest.mark.parametrize(
    ("versions", "expected"),
    [
        pytest.param([PASSED, CLEARED, CLEARED], True, id="cleared"),
        pytest.param([PASSED, (*CLEARED, "1 / 0")], True, id="earlier cell edited"),
        pytest.param([PASSED, ("a = 2", None, None)], False, id="answer edited"),
        pytest.param([PASSED, ("a = 1", "Not yet. No.", 4), CLEARED], False, id="failed since"),
        pytest.param(
            [PASSED, *[("a = 2", "Right. Good.", 3)] * 2, ("a = 2", None, None)],
            False,
            id="answer edited under a stale verdict",
        ),
        pytest.param(
            [PASSED, ("a = 2", "Right. Good.", 5), ("a = 2", None, None)], True, id="passed again"
        ),
        pytest.param([("a = 1", "Not yet. It printed:\nRight. ", 3)], False, id="quoted verdict"),
    ],
)
def test_record_lasts_while_answer_is_unchanged(tmp_path, versions, expected):
    path = tmp_path / "lesson.ipynb"
    for version in versions:
        notebook = build_notebook(*version)
        record_passes(notebook, path)
        path.write_bytes(serialize_notebook(notebook))
    [check] = iter_checks(read_notebook(path))
    assert check.passed == expected
    assert (check.recorded_digest is not None) == expected


def test_record_is_ignored_after_edit_in_another_editor(tmp_path):
    notebook = build_notebook(*PASSED)
    record_passes(notebook, tmp_path / "lesson.ipynb")
    notebook.cells[1].source = "a = 2"
    notebook.cells[2].outputs = []
    assert [check.passed for check in iter_checks(notebook)] == [False]


def test_verdict_is_not_attributed_to_check_that_raised():
    cell = new_code_cell('print(lh.check("cost", cost))\nlh.check("gradient", undefined)')
    cell.outputs = [
        new_output("stream", text="Right. Good."),
        new_output("error", ename="NameError", evalue="undefined", traceback=[]),
    ]
    assert not list(iter_checks(new_notebook(cells=[cell])))[1].passed


def test_lessons_without_pass_are_unchanged():
    for path in LESSON_PATHS:
        notebook = read_notebook(path)
        record_passes(notebook, path)
        assert notebook == read_notebook(path)
