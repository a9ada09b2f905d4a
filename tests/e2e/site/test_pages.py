"""The site's pages, in a browser."""

import re
from pathlib import Path
from urllib.parse import unquote, urlparse
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from linreg_course.notebook_json import join_lines, read_notebook
from linreg_helpers._internal.paths import LESSON_PATHS

LESSON_PAGE_NAMES = [path.stem for path in LESSON_PATHS]
PAGE_NAMES = ["index", "data", "lectures", *LESSON_PAGE_NAMES]
PHONE_VIEWPORT = {"width": 390, "height": 800}
# Unrendered LaTeX or Markdown, with 30 characters of context.
RAW_MARKUP_PATTERN = r".{0,30}(?:\\[a-zA-Z(\[]|\$\S[^$]*\$|\*\*|```).{0,30}"
NOTEBOOK_ONLY_TEXT_PATTERN = "Still to do|Run All|Shift.Enter|still picture"

OPEN_DETAILS_SCRIPT = """() => {
    for (const details of document.querySelectorAll('article details')) details.open = true
}"""
GET_PROSE_SCRIPT = """() => {
    const article = document.querySelector('article').cloneNode(true)
    for (const element of article.querySelectorAll('pre, code, script, style, mjx-container')) {
        element.remove()
    }
    return article.textContent
}"""
# Preloading would fetch the style sheets again, which browsers block on file:// URLs.
FIND_AXE_VIOLATIONS_SCRIPT = """async () => {
    const {violations} = await axe.run({preload: false})
    return violations
        .filter(violation => ['serious', 'critical'].includes(violation.impact))
        .map(({id, nodes: [node]}) => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`)
}"""


def assert_markup_is_rendered(page):
    assert re.findall(RAW_MARKUP_PATTERN, page.evaluate(GET_PROSE_SCRIPT)) == []
    assert re.findall(NOTEBOOK_ONLY_TEXT_PATTERN, page.inner_text("article")) == []
    expect(page.locator("mjx-merror, article img:not([alt])")).to_have_count(0)


def assert_local_links_resolve(page):
    """Check that each file:// link names an existing file, and an element ID in that file."""
    urls = page.eval_on_selector_all("a[href]", "links => links.map(link => link.href)")
    for url in map(urlparse, set(urls)):
        if url.scheme != "file":
            continue
        content = Path(url2pathname(url.path)).read_bytes()
        if url.fragment:
            assert f'id="{unquote(url.fragment)}"'.encode() in content, url.geturl()


def assert_sliders_update_status(explorer):
    for slider in explorer.get_by_role("slider").all():
        expect(slider).to_be_enabled()
        statuses = set()
        for key in ("End", "Home", "PageUp"):
            slider.press(key)
            statuses.add(explorer.get_by_role("status").inner_text())
        assert len(statuses) > 1
        # An explorer reports an exception in its status, by the exception's type.
        assert re.findall(r"Cannot draw|\w+Error", " ".join(statuses)) == []


def count_explorer_cells(notebook_path):
    code_cells = [cell for cell in read_notebook(notebook_path)["cells"] if "outputs" in cell]
    return sum("lh.explore." in join_lines(cell["source"]) for cell in code_cells)


@pytest.mark.parametrize("page_name", PAGE_NAMES)
def test_page_is_rendered_interactive_and_accessible(
    page, site_directory, axe_script_path, page_name
):
    # Alternate the themes between pages, rather than load every page twice.
    page.emulate_media(color_scheme="dark" if PAGE_NAMES.index(page_name) % 2 else "light")
    page.goto((site_directory / f"{page_name}.html").as_uri())
    page.evaluate("window.MathJax?.startup?.promise")
    page.evaluate(OPEN_DETAILS_SCRIPT)
    assert_markup_is_rendered(page)
    assert_local_links_resolve(page)

    explorers = page.locator(".linreg-explorer").all()
    if page_name in LESSON_PAGE_NAMES:
        notebook_path = site_directory / f"notebooks/{page_name}.ipynb"
        assert len(explorers) == count_explorer_cells(notebook_path)
    for explorer in explorers:
        assert_sliders_update_status(explorer)

    page.add_script_tag(path=axe_script_path)
    assert page.evaluate(FIND_AXE_VIOLATIONS_SCRIPT) == []
    page.set_viewport_size(PHONE_VIEWPORT)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_VIEWPORT["width"]


def test_search_finds_glossary(page, site_directory):
    page.goto((site_directory / "search.html").as_uri() + "?q=Hessian")
    page.locator("#search-results").get_by_role("link", name="Glossary").first.click()
    expect(page.get_by_role("heading", level=1, name="Glossary").last).to_be_visible()


def test_navigation_menu_works_at_phone_width(page, site_directory):
    page.set_viewport_size(PHONE_VIEWPORT)
    page.goto((site_directory / "index.html").as_uri())
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("dialog").get_by_role("link", name="3. The cost").click(timeout=5000)
    expect(page.get_by_role("heading", level=1, name="3. The cost").last).to_be_visible()


def test_lesson_links_to_notebook_binder_and_colab(page, site_directory):
    page.goto((site_directory / "03_cost.html").as_uri())
    expected_url_suffixes = {
        "Download the notebook": "notebooks/03_cost.ipynb",
        "Open in Binder": "HEAD?urlpath=lab/tree/notebooks/03_cost.ipynb",
        "Open in Colab": "/blob/colab-copies/03_cost.ipynb",
    }
    for label, suffix in expected_url_suffixes.items():
        assert page.get_by_role("link", name=label).get_attribute("href").endswith(suffix)
    install_cell = read_notebook(site_directory / "colab/03_cost.ipynb")["cells"][0]
    assert "pip" in join_lines(install_cell["source"])
