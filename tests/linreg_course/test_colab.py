"""The notebooks for Colab. The end-to-end tests execute them on Colab's library versions."""

import copy
import importlib.util
import re
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import nbformat
import pytest

from linreg_course.colab import MENU_NOTE, NOTES_BY_PHRASE, convert_for_colab
from linreg_course.notebook_export import export_lesson
from linreg_course.notebook_json import join_lines, read_notebook
from linreg_course.repository import Repository
from linreg_helpers._internal.paths import COURSE_ROOT, LESSON_PATHS

REPOSITORY_URL = "https://github.com/ada/course"
PIP_STDERR = "no such repository"


def export_for_colab(lesson_path, url=REPOSITORY_URL):
    content = export_lesson(lesson_path, without_solutions=False, colab=Repository.from_url(url))
    return nbformat.reads(content.decode(), 4)


def join_markdown(notebook):
    markdown_cells = [cell for cell in notebook["cells"] if cell["cell_type"] != "code"]
    return "\n".join(join_lines(cell["source"]) for cell in markdown_cells)


def select_code_cells(cells):
    return [cell for cell in cells if cell["cell_type"] == "code"]


@pytest.fixture
def run_install_cell(monkeypatch):
    """A function that executes the install cell with pip mocked, and returns pip's commands."""

    def run_install_cell(url=REPOSITORY_URL, pip_exit_code=0, is_installed=False):
        source = export_for_colab(LESSON_PATHS[0], url).cells[0].source
        commands = []

        def record_command(command, **options):
            assert not options.get("shell")
            commands.append(command)
            return SimpleNamespace(returncode=pip_exit_code, stderr=PIP_STDERR)

        with monkeypatch.context() as patch:
            patch.setattr(subprocess, "run", record_command)
            patch.setattr(importlib.util, "find_spec", lambda name: is_installed or None)
            patch.setattr(sys, "modules", dict(sys.modules))  # the cell unloads chardet
            exec(source, {})
        return commands

    return run_install_cell


@pytest.mark.parametrize(
    ("url", "expected_requirement"),
    [
        (REPOSITORY_URL, f"git+{REPOSITORY_URL}.git"),
        (f"{REPOSITORY_URL}/tree/fall/v1+2", f"git+{REPOSITORY_URL}.git@fall/v1+2"),
        (f"{REPOSITORY_URL}/tree/a%23b@c%0Ad", f"git+{REPOSITORY_URL}.git@a%23b%40c%0Ad"),
        (
            f"{REPOSITORY_URL}/tree/$(x);'\"{{y}}`z`\\",
            f"git+{REPOSITORY_URL}.git@$(x);'\"{{y}}`z`\\",
        ),
        ("git@gitlab.com:a/b/c.git", "git+https://gitlab.com/a/b/c.git"),
    ],
)
def test_requirement_is_one_pip_argument(run_install_cell, url, expected_requirement):
    [command] = run_install_cell(url)
    assert expected_requirement in command


def test_only_table_reader_dependencies_are_installed(run_install_cell):
    [command] = run_install_cell()
    pyproject = tomllib.loads((COURSE_ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    dependencies = pyproject["project"]["dependencies"]
    expected = [entry for entry in dependencies if re.search("chardet|calamine", entry)]
    _helpers, *other_requirements = command[command.index("--no-deps") + 1 :]
    assert other_requirements == expected


def test_install_cell_skips_pip_if_helpers_are_installed(run_install_cell):
    assert run_install_cell(is_installed=True) == []


def test_failed_install_raises_with_pip_stderr(run_install_cell):
    with pytest.raises(RuntimeError, match=PIP_STDERR):
        run_install_cell(pip_exit_code=1)


@pytest.mark.parametrize("lesson_path", LESSON_PATHS, ids=lambda path: path.stem)
def test_conversion_is_valid_and_preserves_code(lesson_path):
    original = read_notebook(lesson_path)
    snapshot = copy.deepcopy(original)
    converted = convert_for_colab(original, Repository.from_url(REPOSITORY_URL))
    assert original == snapshot
    assert select_code_cells(converted["cells"][1:]) == select_code_cells(original["cells"])
    exported = export_for_colab(lesson_path)
    nbformat.validate(exported)
    assert exported.cells[1].source == MENU_NOTE


@pytest.mark.parametrize("url", [REPOSITORY_URL, "https://gitlab.com/ada/course"])
def test_relative_links_are_rewritten(url):
    repository = Repository.from_url(url)
    for lesson_path in LESSON_PATHS:
        original = join_markdown(read_notebook(lesson_path))
        converted = join_markdown(export_for_colab(lesson_path, url))
        assert re.findall(r"\]\((?!https://).*", converted) == []
        for label, filename in re.findall(r"\[([^\[\]]+)\]\((\w+\.ipynb)", original):
            colab_url = repository.build_colab_url(filename)
            expected = f"[{label}]({colab_url})" if colab_url else label
            assert expected in converted


def test_jupyterlab_instructions_get_colab_note():
    sources = [cell.source for path in LESSON_PATHS for cell in export_for_colab(path).cells[2:]]
    notes = NOTES_BY_PHRASE.values()
    for note in notes:
        assert any(note in source for source in sources)
    for source in sources:
        if re.search("▸|JupyterLab", source):
            assert any(note in source for note in notes)
