"""A Jupyter Server extension that saves explorers as images, and records passed checks.

A widget view needs its kernel. In a reopened notebook it renders as "model not found", and hides
the stored image. `saved_checks` describes the pass records. The server imports this module at
start-up, so it must not import pandas.
"""

from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from linreg_helpers._internal.mime_bundle import EXPLORER_TEXT_PREFIX, WIDGET_VIEW_MIME_TYPE
from linreg_helpers._internal.paths import LESSON_PATHS

from .notebook_json import Notebook, join_lines, read_notebook
from .saved_checks import INVALID_NOTEBOOK_ERRORS, update_pass_records

if TYPE_CHECKING:
    from jupyter_server.serverapp import ServerApp
    from jupyter_server.services.contents.manager import ContentsManager
    from nbformat import NotebookNode


class ContentsModel(TypedDict, total=False):
    """What Jupyter Server is about to save."""

    type: str  # "notebook", "file" or "directory"
    content: Notebook | str | None


def remove_widget_views(notebook: "Notebook | NotebookNode") -> None:
    """Delete the widget view from each explorer's output, in place. Other widgets keep theirs."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            mime_bundle = output.get("data", {})
            plain_text = join_lines(mime_bundle.get("text/plain", ""))
            if "image/png" in mime_bundle and plain_text.startswith(EXPLORER_TEXT_PREFIX):
                mime_bundle.pop(WIDGET_VIEW_MIME_TYPE, None)


def record_passes(notebook: Notebook, path: Path) -> None:
    """Update the pass records of `notebook`, which is about to overwrite the file at `path`."""
    if path.name == LESSON_PATHS[0].name:  # its check is a demonstration
        return
    # The browser does not receive what a pre-save hook adds, so only the file has the records.
    try:
        update_pass_records(notebook, read_notebook(path))
    except (OSError, *INVALID_NOTEBOOK_ERRORS):  # such as a new file, from Save As
        update_pass_records(notebook, notebook)


def _handle_pre_save(
    model: ContentsModel, path: str, contents_manager: "ContentsManager", **_: object
) -> None:
    content = model.get("content")
    if model.get("type") == "notebook" and isinstance(content, dict):
        remove_widget_views(content)
        record_passes(content, Path(contents_manager.root_dir, path.strip("/")))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: "ServerApp") -> None:
    server.contents_manager.register_pre_save_hook(_handle_pre_save)  # type: ignore[no-untyped-call]
