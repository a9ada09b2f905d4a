"""Execute lessons in fresh kernels, and store their outputs ready to commit.

Usage: python tools/refresh.py [NOTEBOOK ...]    (default: every lesson)
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from linreg_course.atomic_files import replace_file
from linreg_course.images import PNG_MIME_TYPE, compress_png_output, iter_png_outputs
from linreg_course.server_extension import remove_widget_views

NOTEBOOKS_DIRECTORY = Path(__file__).parent.parent / "notebooks"
# Without version numbers, so that a refresh on another machine changes no metadata.
NOTEBOOK_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
STORED_CELL_METADATA_KEYS = ("alt", "tags")


def refresh_notebook(path: Path) -> None:
    """Execute the notebook at `path`, normalize its metadata and outputs, and overwrite it."""
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    )
    client.execute()
    notebook.metadata = nbformat.from_dict(NOTEBOOK_METADATA)
    for cell in notebook.cells:
        normalize_cell(cell)
    remove_widget_views(notebook)
    replace_file(path, (nbformat.writes(notebook) + "\n").encode())


def normalize_cell(cell: nbformat.NotebookNode) -> None:
    """Drop editor metadata from `cell`, compress its images, and give them its alt text."""
    cell.metadata = {
        key: value for key, value in cell.metadata.items() if key in STORED_CELL_METADATA_KEYS
    }
    for output in iter_png_outputs(cell):
        compress_png_output(output)
        if "alt" in cell.metadata:
            output.metadata.setdefault(PNG_MIME_TYPE, {})["alt"] = cell.metadata.alt


def main() -> None:
    requested_paths = [Path(argument) for argument in sys.argv[1:]]
    for path in requested_paths or sorted(NOTEBOOKS_DIRECTORY.glob("*.ipynb")):
        refresh_notebook(path)
        print(path.name)


if __name__ == "__main__":
    main()
