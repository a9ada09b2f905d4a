"""The sources of the site's pages: executed notebooks with recorded explorers, and a deck list."""

import html
import os
import re
import subprocess
from pathlib import Path
from urllib.parse import quote

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from ..cell_tags import KERNEL_TAGS, REMOVE_INPUT, SOLUTION_TAGS
from ..images import PNG_MIME_TYPE, compress_png_output, iter_png_outputs
from ..notebook_export import read_lesson
from ..repository import Repository

PAGE_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
# The build's subprocesses run in parallel, so their BLAS threads would compete for the cores.
SINGLE_THREAD_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# Makes the kernel display each explorer as self-contained HTML instead of a widget.
RECORD_EXPLORERS_CODE = """
get_ipython().display_formatter.mimebundle_formatter.for_type_by_name(
    "linreg_helpers.explore.engine",
    "Explorer",
    lambda explorer, **_: {"text/html": explorer.to_html()},
)
"""
REFERENCE_SECTION = "Reference"


def slugify_heading(heading: str) -> str:
    """Return the anchor that JupyterLab gives `heading`, so that a lesson's links work in both."""
    return heading.replace(" ", "-")


def build_lesson_page(
    lesson_path: Path, without_solutions: bool, repository: Repository | None
) -> NotebookNode:
    """Execute a lesson without the cells that need a live kernel, and add links under its title.

    Raises ValueError if the lesson has no title, or if a cell raises an exception.
    """
    excluded_tags = KERNEL_TAGS + SOLUTION_TAGS if without_solutions else KERNEL_TAGS
    notebook: NotebookNode = nbformat.v4.to_notebook(read_lesson(lesson_path, excluded_tags))
    title_cell = notebook.cells[0]
    title, _, introduction = title_cell.source.partition("\n")
    if title_cell.cell_type != "markdown" or not title.startswith("# "):
        raise ValueError(f"{lesson_path.name} must begin with a title, such as # 21. My lesson")
    links = _format_notebook_links(lesson_path.name, repository)
    title_cell.source = f"{title}\n\n{links}\n{introduction}"
    _execute_page(notebook, lesson_path)
    return notebook


def build_index_page(
    template_path: Path, lesson_paths: list[Path], reference_pages: list[str]
) -> NotebookNode:
    """Execute the template's one code block, and append the table of contents.

    The contents list `lesson_paths`, then the Sphinx documents named in `reference_pages`.
    """
    template = template_path.read_text("utf-8")
    text_before, code, text_after = re.split(r"```(?:python)?\n", template)
    cells = [
        nbformat.v4.new_markdown_cell(text_before),
        nbformat.v4.new_code_cell(code, metadata={"tags": [REMOVE_INPUT]}),
        nbformat.v4.new_markdown_cell(text_after + _format_toctrees(lesson_paths, reference_pages)),
    ]
    notebook: NotebookNode = nbformat.v4.new_notebook(cells=cells)
    _execute_page(notebook, template_path)
    return notebook


def find_decks(lectures_directory: Path) -> list[Path]:
    """Return the decks' Markdown files, or an empty list if `lectures_directory` is missing."""
    try:
        paths = sorted(lectures_directory.iterdir())  # `glob` would hide a PermissionError
    except FileNotFoundError:
        return []
    return [path for path in paths if path.suffix == ".md" and path.name != "README.md"]


def format_deck_list(deck_paths: list[Path]) -> str:
    """Return an HTML list that links to each deck, by its title, and to its print view."""
    list_items = []
    for deck_path in deck_paths:
        title_match = re.search(r"(?m)^# (.+)", deck_path.read_text("utf-8-sig"))
        if not title_match:
            raise ValueError(f"{deck_path.name} must begin with a title, such as # 7. My lecture")
        url = f"lectures/{quote(deck_path.stem)}.html"
        deck_link = f'<a href="{url}">{html.escape(title_match[1])}</a>'
        print_link = f'<a href="{url}?print-pdf">print</a>'
        list_items.append(f"<li>{deck_link} · {print_link}</li>")
    return f"\n<ul>{''.join(list_items)}</ul>\n"


def _format_notebook_links(filename: str, repository: Repository | None) -> str:
    """Return an HTML paragraph of links that download a lesson, or open it on Binder or Colab."""
    links = [f'<a href="notebooks/{html.escape(filename)}" download>Download the notebook</a>']
    if repository:
        binder_url = repository.build_binder_url(filename)
        links.append(f'<a href="{html.escape(binder_url)}">Open in Binder</a>')
        if colab_url := repository.build_colab_url(filename):
            links.append(f'<a href="{html.escape(colab_url)}">Open in Colab</a>')
    return f'<p class="notebook-links">{" ".join(links)}</p>'


def _format_toctrees(lesson_paths: list[Path], reference_pages: list[str]) -> str:
    """Return a MyST `toctree` directive for each section of the course."""
    pages_by_section: dict[str, list[str]] = {}
    for lesson_path in lesson_paths:
        pages_by_section.setdefault(_get_section_title(lesson_path), []).append(lesson_path.stem)
    pages_by_section.setdefault(REFERENCE_SECTION, []).extend(reference_pages)
    directives = []
    for section_title, page_names in pages_by_section.items():
        options = f":caption: {section_title}\n:maxdepth: 1"
        entries = "\n".join(page_names)
        directives.append(f"\n```{{toctree}}\n{options}\n\n{entries}\n```\n")
    return "".join(directives)


def _get_section_title(lesson_path: Path) -> str:
    """Return the section of the table of contents that a lesson's number belongs to."""
    prefix = lesson_path.name[:2]
    if not prefix.isdecimal():
        return REFERENCE_SECTION
    if int(prefix) <= 9:
        return "The core"
    if int(prefix) <= 15:
        return "Going further"
    return "Beyond the basics"


def _execute_page(notebook: NotebookNode, source_path: Path) -> None:
    """Execute `notebook` in place, in the directory of `source_path`, and prepare it for MyST-NB.

    Raises ValueError if a cell raises an exception.
    """
    notebook.cells.insert(0, nbformat.v4.new_code_cell(RECORD_EXPLORERS_CODE))
    # No kernel_dirs: use this interpreter, even if the user has registered another as python3.
    kernel_manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook, kernel_manager, store_widget_state=False, coalesce_streams=True
    )
    try:
        client.execute(
            cwd=source_path.parent,
            env=os.environ | SINGLE_THREAD_ENVIRONMENT,
            cleanup_kc=True,
            stderr=subprocess.DEVNULL,
        )
    except CellExecutionError as error:
        raise ValueError(f"{source_path.name} raised {error.ename}: {error.evalue}") from None
    del notebook.cells[0]
    notebook.metadata = PAGE_METADATA
    for cell in notebook.cells:
        _prepare_images(cell)


def _prepare_images(cell: NotebookNode) -> None:
    """Compress the images of `cell`, and store their alt text and width for MyST-NB."""
    for output in iter_png_outputs(cell):
        compress_png_output(output)
        image_options = {"alt": cell.metadata.get("alt", "A figure")}
        display_size = output.metadata.pop(PNG_MIME_TYPE, {})
        if "width" in display_size:
            image_options["width"] = f"{display_size['width']}px"
        cell.metadata["mystnb"] = {"image": image_options}
