"""The copies for Colab, on Colab's versions of Python and of the libraries in .ci/colab.txt.

Their first cell installs the course from a public copy of the repository, without teaching/.
"""

import base64
import re

import nbformat
import pandas as pd
import pytest
from playwright.sync_api import expect

from linreg_course.cli import main
from linreg_helpers._internal.paths import LESSON_PATHS
from tests.support.environments import (
    PROJECT_ROOT,
    create_conda_environment,
    create_git_repository,
    execute_notebooks,
    find_uv,
    run_command,
)
from tests.support.jupyterlab import serve_jupyterlab, write_notebook

COLAB_PYTHON_VERSION = "3.13"
PINS_PATH = PROJECT_ROOT / ".ci/colab.txt"
REPOSITORY_URL = "https://github.com/example/course"  # git redirects it to a local repository
WIDGET_VIEW_MIME_TYPE = "application/vnd.jupyter.widget-view+json"
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"

PRELOAD_CELL = f"""import sys
import chardet, ipywidgets, matplotlib.pyplot, pandas
assert sys.version.startswith("{COLAB_PYTHON_VERSION}."), sys.version"""
READ_TABLE_CELL = """import linreg_helpers as lh
assert list(lh.read_table("cp1252.csv")) == ["année", "durée"]
assert list(lh.read_table("workbook.xlsx")) == ["x", "y"]"""


def list_installed_packages(bin_directory):
    """Return the environment's packages as normalized `name==version` strings."""
    listing = run_command(bin_directory / "python", "-m", "pip", "list", "--format=freeze")
    return set(listing.lower().replace("_", "-").split())


def copy_lessons(directory):
    """Write the copies for Colab to `directory`, and return their paths."""
    assert main(["copy", str(directory), "--colab", REPOSITORY_URL]) == 0
    return [directory / lesson.name for lesson in LESSON_PATHS]


@pytest.fixture(scope="module")
def bin_directory(tmp_path_factory):
    """An environment like Colab's, in which the course is not installed yet."""
    directory = tmp_path_factory.mktemp("colab")
    public_copy = create_git_repository(directory / "repository", exclude="teaching")
    python_spec = f"python={COLAB_PYTHON_VERSION}"
    bin_directory = create_conda_environment(directory / "environment", python_spec, "pip")
    run_command(find_uv(), "pip", "install", "--python", bin_directory / "python", "-r", PINS_PATH)
    variables = {
        "GIT_ALLOW_PROTOCOL": "file",
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{public_copy.as_uri()}.insteadOf",
        "GIT_CONFIG_VALUE_0": f"{REPOSITORY_URL}.git",
        # Keep the user's kernels and IPython profile out of the test.
        "JUPYTER_DATA_DIR": str(directory / "jupyter"),
        "IPYTHONDIR": str(directory / "ipython"),
    }
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.delenv("PYTHONPATH", raising=False)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        yield bin_directory


@pytest.fixture(scope="module", autouse=True)
def packages_before_install(bin_directory, tmp_path_factory):
    """Run the install cell, and return the packages that the environment had before it.

    The kernel has imported Colab's libraries by then, and uses the course without a restart.
    """
    packages = list_installed_packages(bin_directory)
    directory = tmp_path_factory.mktemp("install-cell")
    csv_text = "année;durée\n1990;2\n1991;5\n1995;3\n"
    (directory / "cp1252.csv").write_text(csv_text, encoding="cp1252")
    table = pd.DataFrame({"x": [1, 4, 2], "y": [2, 3, 8]})
    table.to_excel(directory / "workbook.xlsx", index=False)

    first_lesson = nbformat.read(copy_lessons(directory)[0], as_version=4)
    install_cell = first_lesson.cells[0].source
    write_notebook(directory / "install.ipynb", PRELOAD_CELL, install_cell, READ_TABLE_CELL)
    execute_notebooks(bin_directory, [directory / "install.ipynb"])
    return packages


@pytest.fixture(scope="module")
def executed_lessons(bin_directory, tmp_path_factory):
    """The paths of the lessons, with the outputs of a run in the Colab environment."""
    paths = copy_lessons(tmp_path_factory.mktemp("executed"))
    execute_notebooks(bin_directory, paths, "--inplace")
    return paths


def test_install_cell_replaces_only_chardet(bin_directory, packages_before_install):
    """Replacing any other package could require a restart of Colab's kernel."""
    pins = set(re.findall(r"(?m)^\S+==\S+", PINS_PATH.read_text("utf-8")))
    assert pins <= packages_before_install
    replaced = packages_before_install - list_installed_packages(bin_directory)
    assert {package.split("==")[0] for package in replaced} == {"chardet"}


def test_every_lesson_executes_without_explorer_errors(executed_lessons):
    for path in executed_lessons:
        text = path.read_text("utf-8")
        assert re.findall(r"Cannot draw this.*", text) == [], path.name
        if WIDGET_VIEW_MIME_TYPE in text:
            # Explorers report errors in the saved widget state, so that state must be present.
            assert r"role=\"status\"" in text, path.name


def test_saved_explorer_outputs_contain_png(executed_lessons):
    widget_bundles = [
        (path.name, output.data)
        for path in executed_lessons
        for cell in nbformat.read(path, as_version=4).cells
        for output in cell.get("outputs", [])
        if "lh.explore." in cell.source and WIDGET_VIEW_MIME_TYPE in output.get("data", {})
    ]
    assert widget_bundles
    for lesson_name, bundle in widget_bundles:
        assert "image/png" in bundle, lesson_name
        assert base64.b64decode(bundle["image/png"]).startswith(PNG_SIGNATURE), lesson_name


def test_dragging_slider_updates_explorer(bin_directory, tmp_path):
    """The classic notebook is the front end that renders the sliders of ipywidgets 7."""
    first_lesson = copy_lessons(tmp_path)[0]
    with serve_jupyterlab(tmp_path, [bin_directory / "jupyter-notebook"]) as lab:
        page = lab.page
        page.goto(f"{lab.base_url}/notebooks/{first_lesson.name}")
        page.locator("#kernel_indicator_icon.kernel_idle_icon").wait_for()
        page.wait_for_function("'jupyter.widget' in Jupyter.notebook.kernel.comm_manager.targets")
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        explorer = page.locator(".widget-vbox").first
        status = explorer.get_by_role("status")
        overlay = explorer.locator("svg").first
        expect(status).to_contain_text("Converging", timeout=90_000)
        initial_svg = overlay.inner_html()

        explorer.evaluate("explorer => explorer.scrollIntoView({block: 'center'})")
        explorer.locator(".ui-slider-handle").first.hover()
        track = explorer.locator(".ui-slider").first.bounding_box()
        assert track is not None, "The slider is not visible."
        page.mouse.down()
        page.mouse.move(track["x"] + track["width"], track["y"], steps=10)
        page.mouse.up()

        alpha = float(explorer.locator(".widget-readout").first.inner_text())
        expect(status).to_contain_text(f"α = {alpha:.3g}. Diverging", timeout=30_000)
        assert overlay.inner_html() != initial_svg
