import json
import re

import nbformat
import pytest

from linreg_course import cell_tags
from linreg_course.site.page_sources import build_lesson_page, find_decks, format_deck_list
from linreg_helpers._internal.paths import LESSON_PATHS


def write_lesson(path, *cells):
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), path)
    return path


def test_handout_page_executes_edited_lesson_and_drops_tagged_cells(tmp_path):
    cells = nbformat.read(LESSON_PATHS[0], 4).cells
    code_cell = next(cell for cell in cells if cell.cell_type == "code")
    code_cell.source = code_cell.source.replace("learning_rate(X, y,", "learning_rate(X, y, 2,")
    lesson_path = write_lesson(tmp_path / "00.ipynb", *cells)

    page = build_lesson_page(lesson_path, without_solutions=True, repository=None)
    [output] = next(cell for cell in page.cells if cell.id == code_cell.id).outputs
    explorer_html = output.data["text/html"]
    assert "linreg-explorer" in explorer_html
    initial_status = re.search(r'role="status">([^<]*)', explorer_html)[1]
    assert "Diverging" in initial_status  # α = 2; the unedited lesson converges

    dropped_tags = ["check", "notebook-only", "solution", "answer", "needs-solutions"]
    expected_cells = cell_tags.drop_cells(cells, *dropped_tags)
    assert [cell.id for cell in page.cells] == [cell.id for cell in expected_cells]
    assert "<summary>Answer" not in json.dumps(page)
    assert "Shift+Enter" not in json.dumps(page)


def test_failing_cell_names_lesson_and_exception(tmp_path):
    title_cell = nbformat.v4.new_markdown_cell("# Title")
    lesson_path = write_lesson(tmp_path / "00.ipynb", title_cell, nbformat.v4.new_code_cell("1/0"))
    with pytest.raises(ValueError, match=r"00\.ipynb.*ZeroDivisionError"):
        build_lesson_page(lesson_path, without_solutions=False, repository=None)


def test_deck_list_escapes_title_and_url(tmp_path):
    (tmp_path / "my deck.md").write_bytes("\ufeff# A <b> & B\r\n".encode())
    (tmp_path / "README.md").write_text("# Not a deck\n")
    deck_list = format_deck_list(find_decks(tmp_path))
    assert re.findall(r'<a href="(.*?)">(.*?)</a>', deck_list) == [
        ("lectures/my%20deck.html", "A &lt;b&gt; &amp; B"),
        ("lectures/my%20deck.html?print-pdf", "print"),
    ]
