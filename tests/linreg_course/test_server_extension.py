"""The pre-save hook, in a real JupyterLab that is stopped and restarted."""

import sys

import nbformat
from playwright.sync_api import expect

from linreg_course.cli import main
from linreg_helpers._internal.paths import LESSON_PATHS
from tests.support.jupyterlab import serve_jupyterlab

JUPYTERLAB_COMMAND = [sys.executable, "-m", "jupyterlab"]


def test_reopened_lesson_shows_explorer_image(chromium, tmp_path):
    expect.set_options(timeout=30_000)
    main(["copy", str(tmp_path)])
    path = tmp_path / LESSON_PATHS[0].name
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
    notebook.cells.append(nbformat.v4.new_code_cell("import ipywidgets; ipywidgets.IntSlider()"))
    nbformat.write(notebook, path)

    with serve_jupyterlab(tmp_path, JUPYTERLAB_COMMAND) as lab:
        lab.run_notebook(path.name)
        lab.scroll_to_explorer()
        lab.page.keyboard.press("Control+s")
        expect(lab.page.get_by_text("Saving completed")).to_be_visible()
        explorer = lab.scroll_to_explorer()
        lab.drag_slider(
            explorer.locator(".widget-slider").first, to=0.97
        )  # still interactive after saving
        expect(explorer.get_by_role("status")).to_contain_text("Diverging")
    assert path.read_text(encoding="utf-8").count("widget-view") == 1  # the learner's own widget

    with serve_jupyterlab(tmp_path, JUPYTERLAB_COMMAND) as lab:
        lab.open_notebook(path.name)
        cell = lab.page.locator(".jp-CodeCell", has_text="lh.explore.").first
        expect(cell.locator(".jp-RenderedImage img")).to_be_attached()
        expect(cell).not_to_contain_text("model not found")
        lab.page.get_by_role("menuitem", name="Run", exact=True).click()
        lab.page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        expect(lab.scroll_to_explorer().get_by_role("status")).to_contain_text("Converging")
