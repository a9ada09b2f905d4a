"""Convert a lesson for Colab, which opens one notebook on a machine without the helpers."""

import re
from urllib.parse import quote

from .cell_tags import NOTEBOOK_ONLY, has_tag
from .notebook_json import Cell, Notebook, join_lines
from .repository import Repository

# pip runs without a shell, so that no character of the requirement is interpreted.
INSTALL_CODE_TEMPLATE = """\
# Run this cell first. It installs the course's helpers, if they are missing.
import importlib.util
import subprocess
import sys

if importlib.util.find_spec("linreg_helpers") is None:
    helpers_requirement = {requirement!r}
    # --no-deps keeps Colab's own pandas and ipywidgets, so that nothing needs a restart.
    pip_command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-input", "--no-deps"]
    pip_command += [helpers_requirement, "chardet>=7.4", "python-calamine>=0.6"]
    pip_result = subprocess.run(pip_command, capture_output=True, text=True)
    if pip_result.returncode:
        raise RuntimeError("The helpers could not be installed.\\n" + pip_result.stderr)
    importlib.invalidate_caches()
    # Another package may have imported the older chardet already.
    for module_name in [name for name in sys.modules if name.split(".")[0] == "chardet"]:
        del sys.modules[module_name]"""
MENU_NOTE = (
    "On Colab, choose **Runtime ▸ Run all** wherever the text or a still picture says "
    "Run ▸ Run All Cells, and keep your work with **File ▸ Save a copy in Drive**."
)
# A phrase that applies only to JupyterLab, and the note appended to a cell that contains it.
NOTES_BY_PHRASE = {
    "upload it in JupyterLab": "On Colab, upload your file in the **Files** panel on the left.",
    "Run ▸": MENU_NOTE,
    "linreg-course progress": "On Colab, skip `linreg-course progress`: it reads a local folder.",
}
# [label](lesson.ipynb), [label](#heading) or [label](lesson.ipynb#heading)
RELATIVE_LINK_PATTERN = re.compile(
    r"\[(?P<label>[^\[\]]+)\]\((?=[\w#])(?P<filename>\w+\.ipynb)?(?:#[^)\s]*)?\)"
)


def convert_for_colab(notebook: Notebook, repository: Repository) -> Notebook:
    """Return a copy of `notebook` that starts by installing the helpers from `repository`."""
    install_cell = _create_cell("code", "colab-install", build_install_code(repository))
    install_cell["execution_count"] = None
    install_cell["outputs"] = []
    menu_cell = _create_cell("markdown", "colab-menu", MENU_NOTE)
    lesson_cells = [_convert_cell(cell, repository) for cell in notebook["cells"]]
    return notebook | {"cells": [install_cell, menu_cell, *lesson_cells]}


def build_install_code(repository: Repository) -> str:
    """Return Python code that installs the helpers from `repository` if they are missing."""
    requirement = f"git+https://{repository.host}/{repository.name}.git"
    if repository.ref != "HEAD":
        # Older versions of pip do not percent-decode a ref, so escape only what must be escaped.
        escaped_ref = re.sub(r"[%@#?\s]", lambda match: quote(match[0]), repository.ref)
        requirement += f"@{escaped_ref}"
    return INSTALL_CODE_TEMPLATE.format(requirement=requirement)


def _create_cell(cell_type: str, cell_id: str, source: str) -> Cell:
    lines = source.splitlines(keepends=True)
    return {"cell_type": cell_type, "id": cell_id, "metadata": {}, "source": lines}


def _convert_cell(cell: Cell, repository: Repository) -> Cell:
    """Return `cell` with its relative links rewritten, and any notes for Colab appended."""
    if cell["cell_type"] != "markdown":
        return cell
    source = join_lines(cell["source"])
    source = RELATIVE_LINK_PATTERN.sub(lambda link: _rewrite_link(link, repository), source)
    if has_tag(cell, NOTEBOOK_ONLY):
        notes = [note for phrase, note in NOTES_BY_PHRASE.items() if phrase in source]
        source = "\n\n".join([source, *notes])
    return cell | {"source": source.splitlines(keepends=True)}


def _rewrite_link(link: re.Match[str], repository: Repository) -> str:
    """Return a link to the lesson on Colab, or only the label if Colab cannot open the target."""
    url = repository.build_colab_url(link["filename"]) if link["filename"] else None
    return f"[{link['label']}]({url})" if url else link["label"]
