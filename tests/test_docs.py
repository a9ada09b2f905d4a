"""The manual's Python examples run, and its relative links and anchors resolve."""

from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from tests.support.links import find_broken_links, parse_markdown

ROOT = Path(__file__).parents[1]
PAGES = [
    *sorted(ROOT.glob("*.md")),
    *sorted(ROOT.glob("docs/**/*.md")),
    ROOT / "data/README.md",
    *sorted(ROOT.glob("teaching/*/README.md")),
]


def list_code_blocks(page, language):
    """Return the contents of each fenced block in `page` that is labelled `language`."""
    fences = [token for token in parse_markdown(page) if token.type == "fence"]
    return [fence.content for fence in fences if fence.info == language]


def run_examples(page):
    """Run the `python` blocks of `page` in order, in one namespace, and return the namespace."""
    namespace = {"__name__": "docs"}
    with plt.rc_context():
        for source in list_code_blocks(page, "python"):
            exec(compile(source, page.name, "exec"), namespace)
    return namespace


def parametrize_pages(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


PAGES_WITH_EXAMPLES = [page for page in PAGES if list_code_blocks(page, "python")]


@parametrize_pages(PAGES_WITH_EXAMPLES)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # some examples write files
    run_examples(page)


@parametrize_pages([page for page in PAGES if list_code_blocks(page, "py")])
def test_fragments_compile(page):
    """A block labelled `py` is part of another file, such as a configuration, so it cannot run."""
    for source in list_code_blocks(page, "py"):
        compile(source, page.name, "exec")


@parametrize_pages(PAGES)
def test_links_and_anchors_resolve(page):
    assert find_broken_links(page) == []


def test_reference_pages_have_examples():
    assert {ROOT / "docs/api.md", ROOT / "docs/contributing.md"} <= set(PAGES_WITH_EXAMPLES)


def test_run_examples_shares_state_and_propagates_errors(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```python\nx = 0\n```\n\n- In a list:\n\n  ```python\n  1 / x\n  ```\n")
    with pytest.raises(ZeroDivisionError):
        run_examples(page)


def test_find_broken_links_reports_missing_files_and_anchors(tmp_path):
    (tmp_path / "other.md").write_text("# The `fit` method, again\n## Notes\n## Notes\n")
    valid_links = ["#title", "other.md#the-fit-method-again", "other.md#notes-1", "mailto:a"]
    broken_links = ["#comment", "missing.md", "other.md#title", "other.md#notes-2"]
    links = " ".join(f"[text]({link})" for link in valid_links + broken_links)
    page = tmp_path / "page.md"
    page.write_text(f"# Title\n```sh\n# comment\n```\n{links} ![alt](missing.png)\n")
    assert find_broken_links(page) == [*broken_links, "missing.png"]
