"""`linreg-course progress`, on notebooks that a kernel has executed."""

import errno
import os
import re
from types import SimpleNamespace

import nbformat
import pytest
from nbclient import NotebookClient

from linreg_course.cli import main
from linreg_course.server_extension import record_passes
from linreg_helpers.exercises.registry import list_exercise_names

EXERCISE_COUNT = len(list_exercise_names())


def parse_report(text):
    """Extract the values from a progress report, whatever the words around them."""
    table, _, summary = text.partition("\n\n")
    return SimpleNamespace(
        started_lessons=[line[:2] for line in table.splitlines() if "[x]" in line],
        mark_counts=(table.count("[x]"), table.count("[ ]")),
        totals=tuple(map(int, re.findall(r"\d+", summary.splitlines()[0]))),
        next_heading=re.search(r'"(.+)"', summary)[1],
        filenames=re.findall(r"\w+\.ipynb", summary),  # the next exercise's, then skipped files
    )


@pytest.fixture
def run_progress(tmp_path, capsys):
    """Copy the lessons to `tmp_path`, and return a function that runs `progress`."""
    main(["copy", str(tmp_path)])

    def run_progress(*arguments):
        capsys.readouterr()
        assert main(["progress", *map(str, arguments)]) == 0
        return parse_report(capsys.readouterr().out)

    return run_progress


def test_fresh_copy_has_no_passed_exercise(tmp_path, run_progress):
    report = run_progress(tmp_path)
    assert report.totals == (0, EXERCISE_COUNT)
    assert report.mark_counts == (0, EXERCISE_COUNT)
    assert report.next_heading == "Exercise 1: Count what survives"
    assert report.filenames == ["01_data.ipynb"]


def test_default_directory_is_my_lessons_else_working_directory(
    tmp_path, run_progress, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert run_progress() == run_progress(tmp_path)
    (tmp_path / "my-lessons").mkdir()
    (tmp_path / "03_cost.ipynb").rename(tmp_path / "my-lessons/03_cost.ipynb")
    assert run_progress().filenames == ["03_cost.ipynb"]


def test_saved_checks_count_in_renamed_copy(tmp_path, run_progress):
    sources = [
        'import linreg_helpers as lh\nlh.check("complete_rows", lambda t: len(t.dropna()))',
        'lh.check("correlation_in_kg", 0.82)',
        'print(lh.check("cost", lh.cost))\nlh.check("gradient", lh.cost)',
        'lh.check("z_score", 0)\n# lh.check("r2", r2)\nlh.check("predict_by_hand", 19.75)',
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbformat.write(NotebookClient(notebook).execute(), tmp_path / "renamed.ipynb")
    files_before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    report = run_progress(tmp_path)
    assert report.started_lessons == ["01", "02", "03"]
    assert report.totals == (3, EXERCISE_COUNT)
    assert report.mark_counts == (3, EXERCISE_COUNT - 3)
    assert report.next_heading == "Exercise 2: Change the units"
    assert report.filenames == ["01_data.ipynb"]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files_before


@pytest.mark.parametrize(
    "content", [b"", b"\xff\x00", b'{"cells": [', b"[]", b'{"cells": [1]}', b'{"cells": []}']
)
@pytest.mark.parametrize("filename", ["03_cost.ipynb", "other.ipynb"])
def test_invalid_or_unrelated_notebook_is_reported(tmp_path, run_progress, filename, content):
    (tmp_path / filename).write_bytes(content)
    assert run_progress(tmp_path).filenames == ["01_data.ipynb", filename]


def test_missing_directory_is_an_error(tmp_path, capsys):
    directory = tmp_path / "missing"
    assert main(["progress", str(directory)]) == 1
    assert str(directory) in capsys.readouterr().err
    assert not directory.exists()


@pytest.mark.parametrize(
    ("restricted_path", "mode"),
    [
        ("parent/lessons", 0o000),
        ("parent/lessons", 0o300),
        ("parent/lessons", 0o400),
        ("parent", 0),
    ],
    ids=["no access", "not listable", "not searchable", "parent not searchable"],
)
def test_unreadable_directory_is_an_error(tmp_path, run_cli_with_modes, restricted_path, mode):
    directory = tmp_path / "parent/lessons"
    main(["copy", str(directory)])
    result = run_cli_with_modes("progress", directory, modes={tmp_path / restricted_path: mode})
    assert (result.returncode, result.stdout) == (1, "")
    assert str(directory) in result.stderr
    assert os.strerror(errno.EACCES) in result.stderr


def test_unreadable_notebook_is_reported_with_cause(tmp_path, run_cli_with_modes):
    main(["copy", str(tmp_path)])
    result = run_cli_with_modes("progress", tmp_path, modes={tmp_path / "03_cost.ipynb": 0})
    assert result.returncode == 0
    assert parse_report(result.stdout).filenames == ["01_data.ipynb", "03_cost.ipynb"]
    assert os.strerror(errno.EACCES) in result.stdout


@pytest.mark.parametrize(
    ("has_record", "checkboxes"), [(True, "[x] [?]"), (False, "[?] [?]")], ids=["record", "none"]
)
def test_stopped_run_is_located_and_later_checks_are_not_pending(
    tmp_path, capsys, has_record, checkboxes
):
    main(["copy", str(tmp_path)])
    path = tmp_path / "01_data.ipynb"
    notebook = nbformat.read(path, 4)
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if has_record:
        check_cell = next(cell for cell in code_cells if "lh.check(" in cell.source)
        check_cell.outputs = [nbformat.v4.new_output("stream", text="Right. Good.")]
        nbformat.write(notebook, path)
    for cell in code_cells:  # as JupyterLab saves the cells that Run All did not reach
        cell.update(outputs=[], execution_count=None)
    error = nbformat.v4.new_output("error", ename="KeyError", evalue="'mpg'\nmore", traceback=[])
    notebook.cells[1:1] = [
        nbformat.v4.new_markdown_cell("## Scratch"),
        nbformat.v4.new_code_cell("{}['mpg']", outputs=[error], execution_count=1),
    ]
    record_passes(notebook, path)
    nbformat.write(notebook, path)

    capsys.readouterr()
    main(["progress", str(tmp_path)])
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].endswith(checkboxes)
    assert lines[1].endswith("[ ]")
    assert "01_data.ipynb stopped under \"Scratch\" with KeyError: 'mpg'" in lines
    assert any(line.startswith("Next: fix the error in 01_data.ipynb") for line in lines)
