"""Explorers in a real JupyterLab, driven through Chromium."""

import base64
import re

import nbformat
import pytest
from playwright.sync_api import expect

from linreg_helpers._internal.paths import LESSON_PATHS
from tests.support.figure_assertions import assert_same_image
from tests.support.jupyterlab import serve_jupyterlab, write_notebook


@pytest.fixture(scope="module")
def notebook_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("mes leçons")


@pytest.fixture(scope="module")
def lab(chromium, notebook_directory):
    expect.set_options(timeout=30_000)
    with serve_jupyterlab(notebook_directory) as lab:
        yield lab


def drag_across_stability_limit(lab, explorer):
    status, overlay = explorer.get_by_role("status"), explorer.locator("svg").first
    expect(status).to_contain_text("converging", ignore_case=True)
    initial_svg, height = overlay.inner_html(), explorer.bounding_box()["height"]
    lab.drag_slider(explorer.locator(".widget-slider").first, to=0.97)
    expect(status).to_contain_text("Diverging")
    assert overlay.inner_html() != initial_svg
    assert explorer.bounding_box()["height"] == height


def test_lesson_00_opens_with_static_image(lab):
    expect(lab.page.get_by_role("heading", name="0. Start here")).to_be_visible()
    expect(lab.page.locator(".jp-RenderedImage img").first).to_be_attached()
    assert "model not found" not in lab.page.locator(".jp-OutputArea").nth(1).inner_text()


def test_verdict_follows_dragged_typed_and_keyboard_alpha(lab):
    lab.run_notebook("07_learning_rate.ipynb")
    explorer = lab.scroll_to_explorer(1)  # the one on the three standardized features
    drag_across_stability_limit(lab, explorer)
    readout = explorer.locator(".widget-readout").first
    readout.fill("0.357")
    readout.press("Enter")
    expect(explorer.get_by_role("status")).to_contain_text(re.compile(r"Zigzagging\D*1,553\b"))
    for _ in range(3):
        explorer.locator(".noUi-handle").first.press("ArrowRight")
    expect(explorer.get_by_role("status")).to_contain_text("Diverging")


def test_widget_matches_snapshot_and_responds_to_play_and_typing(lab, notebook_directory):
    setup = """import linreg_helpers as lh
train, _ = lh.split(lh.load_auto_mpg().dropna())
X, y = lh.design_matrix((train["weight"] - 3000) / 1000), train["mpg"]"""
    write_notebook(
        notebook_directory / "controls.ipynb", setup, "lh.explore.steps(X, y, iterations=9)"
    )
    lab.run_notebook("controls.ipynb")
    explorer = lab.scroll_to_explorer()
    layers = explorer.locator("img").locator("..")
    align_to_pixel_script = "e => e.style.marginTop = `${1 - e.getBoundingClientRect().top % 1}px`"
    layers.evaluate(align_to_pixel_script)
    screenshot = layers.screenshot()
    bundle_script = "jupyterapp.shell.currentWidget.content.model.cells.get(1).outputs.get(0).data"
    assert_same_image(screenshot, base64.b64decode(lab.page.evaluate(bundle_script)["image/png"]))
    for name in ("Stop", "Repeat"):
        expect(explorer.get_by_role("button", name=name)).to_be_visible()
    explorer.get_by_role("button", name="Play").click()
    expect(explorer.get_by_role("status")).to_contain_text(re.compile(r"^\D*9\b"))

    lab.run_in_cell(1, "lh.explore.line(lh.design_matrix(train['weight'] / 1000), y)")
    lab.scroll_to_explorer().locator(".noUi-handle").last.press("ArrowRight")
    lab.scroll_to_explorer().locator(".noUi-handle").last.press("ArrowLeft")
    expect(lab.scroll_to_explorer().get_by_role("status")).to_contain_text("+ 0 x.")

    lab.run_in_cell(1, "lh.explore.scaling(X, y)")
    lab.scroll_to_explorer().locator(".widget-readout").last.fill("30%")
    lab.page.keyboard.press("Enter")
    expect(lab.scroll_to_explorer().get_by_role("status")).to_contain_text("(α = 0.3)")


def test_user_text_is_not_rendered_as_html_or_math(lab, notebook_directory):
    code = """
import pandas as pd, linreg_helpers as lh
pd.set_option("display.html.use_mathjax", False)
display(pd.DataFrame({"$a$ <b>": [1]}), lh.check("cost", lambda X, y, t: {}["$b$ <i>"]))
"""
    cells = [nbformat.v4.new_code_cell(code), nbformat.v4.new_markdown_cell("$x$")]
    metadata = nbformat.read(LESSON_PATHS[0], 4).metadata
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=metadata), notebook_directory / "text.ipynb"
    )
    lab.run_notebook("text.ipynb")
    output = lab.page.locator(".jp-OutputArea")
    expect(lab.page.locator(".jp-MarkdownCell mjx-container")).to_be_visible()
    expect(output).to_contain_text("$a$ <b>")
    expect(output).to_contain_text("$b$ <i>")
    expect(output.locator("mjx-container")).to_have_count(0)
