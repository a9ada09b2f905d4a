"""The parts of the .ipynb format that the application reads, as plain JSON.

Importing nbformat is slow, and it validates and rewrites what it reads. Commands that only copy or
scan notebooks use these types; code that executes a notebook uses `nbformat.NotebookNode`.
"""

import json
from pathlib import Path
from typing import NotRequired, TypedDict

type MultilineString = str | list[str]  # a file stores lines; Jupyter Server passes one string


class CellOutput(TypedDict, total=False):
    text: MultilineString  # stream outputs
    data: dict[str, MultilineString]  # rich outputs, by MIME type


class CellMetadata(TypedDict, total=False):
    tags: list[str]


class Cell(TypedDict):
    cell_type: str
    id: NotRequired[str]
    metadata: CellMetadata
    source: MultilineString
    execution_count: NotRequired[int | None]
    outputs: NotRequired[list[CellOutput]]


class Notebook(TypedDict):
    cells: list[Cell]


def read_notebook(path: Path) -> Notebook:
    """Parse the notebook at `path`, without validating it."""
    notebook: Notebook = json.loads(path.read_bytes())
    return notebook


def serialize_notebook(notebook: Notebook) -> bytes:
    """Return the file content of `notebook`, formatted as Jupyter saves it."""
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def join_lines(text: MultilineString) -> str:
    """Return a cell's source or an output's text as one string."""
    return "".join(text)
