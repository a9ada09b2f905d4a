"""Argument parsing and dispatch."""

import os
import shutil
import sys

import pytest

from linreg_course.cli import main
from linreg_helpers._internal.paths import LESSON_PATHS


@pytest.fixture
def launched_commands(monkeypatch, tmp_path):
    """Record the JupyterLab commands instead of running them, and work in `tmp_path`."""
    commands = []

    def record_command(command):
        commands.append(command)
        raise SystemExit(0)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.environ["PATH"])  # restored afterwards, since `open` edits it
    monkeypatch.setattr("os.execv", lambda _, command: record_command(command))
    monkeypatch.setattr("subprocess.call", record_command)
    return commands


def test_open_makes_command_available_to_cells(tmp_path, launched_commands, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))  # the environment is not activated
    with pytest.raises(SystemExit, match="0"):
        main(["open"])
    assert shutil.which("linreg-course") is not None
    assert os.get_exec_path()[1:] == [str(tmp_path)]


@pytest.mark.parametrize(
    ("arguments", "directory", "forwarded_options"),
    [
        ([], "my-lessons", []),
        (["--port=8890", "work", "--no-browser"], "work", ["--port=8890", "--no-browser"]),
        (["work", "--without-solutions", "--no-browser"], "work", ["--no-browser"]),
    ],
)
def test_open_copies_lessons_and_forwards_unknown_options(
    tmp_path, launched_commands, arguments, directory, forwarded_options
):
    with pytest.raises(SystemExit, match="0"):
        main(["open", *arguments])
    assert launched_commands == [
        [
            sys.executable,
            "-m",
            "jupyterlab",
            f"--ServerApp.root_dir={(tmp_path / directory).resolve()}",
            "--LabApp.default_url=/lab/tree/00_start_here.ipynb",
            *forwarded_options,
        ]
    ]
    assert sorted(os.listdir(directory)) == [path.name for path in LESSON_PATHS]


@pytest.mark.parametrize(
    ("arguments", "reported_value"),
    [
        (["open", "--port", "8890"], "--port=8890"),
        (["open", "work", "--port", "8890"], "8890"),
        (["open", "work", "second"], "second"),
        (["copy", "work", "--port=8890"], "--port=8890"),
        (["progress", "--without-solutions"], "--without-solutions"),
    ],
)
def test_usage_error_exits_with_2_before_any_work(
    launched_commands, capsys, arguments, reported_value
):
    with pytest.raises(SystemExit) as raised:
        main(arguments)
    assert raised.value.code == 2
    assert reported_value in capsys.readouterr().err
    assert launched_commands == []
    assert os.listdir() == []


@pytest.mark.parametrize(
    "arguments", [["--help"], ["copy", "{directory}"], ["links", "https://github.com/owner/repo"]]
)
def test_quick_subcommands_import_no_slow_library(run_cli, tmp_path, arguments):
    arguments = [argument.format(directory=tmp_path) for argument in arguments]
    setup_code = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    result = run_cli(*arguments, setup_code=setup_code)
    assert result.returncode == 0
    imported_modules = set(result.stderr.split())
    assert "linreg_course.cli" in imported_modules
    assert imported_modules & {"pandas", "matplotlib", "nbformat", "sphinx"} == set()


@pytest.mark.skipif(os.name == "nt", reason="Windows expands any ~name to a directory in Users")
def test_copy_rejects_unknown_home_directory(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["copy", "~nouser/x"]) == 1
    assert "~nouser/x" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
