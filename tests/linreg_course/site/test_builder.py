import errno
import os
import re

import nbformat
import pytest

from linreg_course.cli import main
from linreg_course.site import builder, page_sources
from linreg_course.site.output_sync import sync_output_directory

# The process exits with code 99 if it starts the build.
FORBID_BUILD_CODE = """\
import os
from linreg_course.site import builder
builder.ThreadPoolExecutor = lambda *_: os._exit(99)
"""


def test_users_index_page_is_rejected_before_build(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(builder, "ThreadPoolExecutor", lambda *_: pytest.fail("build started"))
    (tmp_path / "index.html").write_text("user's page")
    assert main(["site", str(tmp_path)]) == 1
    assert "index.html" in capsys.readouterr().err
    assert os.listdir(tmp_path) == ["index.html"]
    assert (tmp_path / "index.html").read_text() == "user's page"


@pytest.mark.parametrize("read_only_path", ["site", "site/notebooks"])
def test_read_only_directory_is_rejected_before_build(tmp_path, run_cli_with_modes, read_only_path):
    (tmp_path / "previous/notebooks").mkdir(parents=True)
    (tmp_path / "previous/notebooks/lesson.ipynb").write_text("{}")
    sync_output_directory(tmp_path / "previous", tmp_path / "site")
    read_only_directory = tmp_path / read_only_path
    result = run_cli_with_modes(
        "site", tmp_path / "site", modes={read_only_directory: 0o555}, setup_code=FORBID_BUILD_CODE
    )
    assert result.returncode == 1
    assert f"{read_only_directory}: {os.strerror(errno.EACCES)}" in result.stderr


def test_missing_extra_is_named_before_any_write(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(builder, "REQUIRED_PACKAGES", ["no_such_package"])
    assert main(["site", str(tmp_path / "site")]) == 1
    message = capsys.readouterr().err
    assert "no_such_package" in message
    assert "--extra slides" in message
    assert os.listdir(tmp_path) == []


def test_site_without_lectures_directory_has_no_lectures_link(tmp_path, monkeypatch, capfd):
    lesson_path = tmp_path / "00_lesson.ipynb"
    title_cell = nbformat.v4.new_markdown_cell("# 0. Lesson")
    nbformat.write(nbformat.v4.new_notebook(cells=[title_cell]), lesson_path)
    monkeypatch.setattr(builder, "LESSON_PATHS", [lesson_path])
    monkeypatch.setattr(builder, "LECTURES_DIRECTORY", tmp_path / "missing")
    # Recording the index page's explorer is slow, and does not depend on the lectures.
    monkeypatch.setattr(
        page_sources,
        "_execute_page",
        lambda notebook, _: notebook.update(metadata=page_sources.PAGE_METADATA),
    )
    site = tmp_path / "site"

    assert builder.build_site(site, without_solutions=False, repository=None) == 0
    assert capfd.readouterr().err == ""  # Sphinx warns about a missing page
    page_names = {path.stem for path in site.glob("*.html")}
    assert page_names == {"index", "00_lesson", "data", "search"}
    assert not (site / "lectures").exists()
    index_html = (site / "index.html").read_text("utf-8")
    assert set(re.findall(r'href="([\w/]+)\.html', index_html)) <= page_names
    assert 'href="data.html"' in index_html
