"""An installed copy of the course, with no extras, used as a learner uses it."""

import re

import pytest
from playwright.sync_api import expect

from linreg_helpers._internal.paths import LESSON_PATHS
from tests.support.environments import (
    create_git_repository,
    create_virtual_environment,
    execute_notebooks,
    run_command,
)
from tests.support.jupyterlab import serve_jupyterlab

RELATIVE_LINK = re.compile(r"\]\(([^:)]*?)[#)]")


@pytest.fixture(scope="module", params=["wheel", "git-url-without-solutions"])
def installation(request, tmp_path_factory):
    """The environment's bin directory, and the options to pass to `linreg-course copy`."""
    directory = tmp_path_factory.mktemp("install")
    if request.param == "wheel":
        requirement, copy_options = request.getfixturevalue("wheel_path"), []
    else:
        repository = create_git_repository(directory / "repository")
        requirement, copy_options = f"git+{repository.as_uri()}", ["--without-solutions"]
    return create_virtual_environment(directory / "venv", requirement), copy_options


@pytest.fixture
def bin_directory(installation):
    return installation[0]


@pytest.fixture
def lesson_directory(installation, tmp_path, monkeypatch):
    """A fresh copy of the lessons, at a path with a space and a non-ASCII character."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    bin_directory, copy_options = installation
    directory = tmp_path / "mes leçons"
    run_command(bin_directory / "linreg-course", "copy", directory, *copy_options)
    return directory


def test_relative_links_resolve(lesson_directory):
    for lesson in LESSON_PATHS:
        text = (lesson_directory / lesson.name).read_text("utf-8")
        for target in RELATIVE_LINK.findall(text):
            assert (lesson_directory / target).exists(), f"{lesson.name} links to {target}"


def test_every_lesson_executes(bin_directory, lesson_directory):
    execute_notebooks(bin_directory, [lesson_directory / lesson.name for lesson in LESSON_PATHS])


def test_first_lesson_runs_saves_and_links_in_jupyterlab(bin_directory, lesson_directory):
    first_lesson = lesson_directory / LESSON_PATHS[0].name
    with serve_jupyterlab(lesson_directory, [bin_directory / "linreg-course", "open"]) as lab:
        lab.run_notebook(first_lesson.name)
        expect(lab.scroll_to_explorer().get_by_role("status")).to_contain_text("Converging")

        lab.execute_command("docmanager:save")
        saved_text = first_lesson.read_text("utf-8")
        assert "widget-view" not in saved_text, "The server extension is not enabled."

        lab.page.get_by_role("link", name="1. The data").first.click()
        expect(lab.page.get_by_role("heading", name="1. The data")).to_be_visible(timeout=30_000)
