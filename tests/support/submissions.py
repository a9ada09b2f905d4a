"""Synthetic homework submissions, including the damage that students and their tools cause."""

import copy
import json
from pathlib import Path
from typing import Any

type NotebookJson = dict[str, Any]
type CellJson = dict[str, Any]

COURSE_DIRECTORY = Path(__file__).parents[2] / "teaching/homework"

# Each returns the correct result, but delegates the computation to a forbidden function.
DELEGATING_ANSWERS = {
    "line_cost": """\
from linreg_helpers import cost as aliased_cost
def line_cost(x, y, slope):
    return aliased_cost(lh.design_matrix(x - x.mean()), y, [y.mean(), slope])""",
    "best_slope": """\
def best_slope(x, y, slopes):
    return slopes[np.argmin(np.abs(slopes - np.polyfit(x, y, 1)[0]))]""",
    "center_by_group": """\
def center_by_group(values, groups):
    X = np.eye(groups.max() + 1)[groups]
    return values - X @ np.linalg.lstsq(X, values)[0]""",
    "group_design": """\
def group_design(x, groups, count):
    encoder = OneHotEncoder(categories=[list(range(count))], drop="first", sparse_output=False)
    return lh.design_matrix(np.column_stack([x, encoder.fit_transform(groups[:, None])]))""",
    "group_costs": """\
cost = lh.cost
def group_costs(X, y, theta, groups):
    return [cost(X[groups == g], y[groups == g], theta) for g in np.unique(groups)]""",
}
# These pass 1 and 3 of their 4 hidden tests. best_slope calls line_cost, and must lose no points.
PARTIALLY_CORRECT_ANSWERS = {
    "line_cost": "def line_cost(x, y, slope):\n    return np.mean((slope * x - y) ** 2)",
    "group_design": """\
def group_design(x, groups, count):
    return np.column_stack([np.ones(len(x)), x, *(groups == g for g in np.unique(groups)[1:])])""",
}
SYNTAX_ERROR = "def line_cost(x, y, slope)\n    return 0"
INFINITE_LOOP = "def line_cost(x, y, slope):\n    while True: pass\nline_cost(x, y, 1)"
KERNEL_CRASH = "import os\nos._exit(1)"


def get_source_path(assignment: str, course_directory: Path = COURSE_DIRECTORY) -> Path:
    """Return the path of the assignment's source notebook, which holds the solutions."""
    return course_directory / "source" / assignment / f"{assignment}.ipynb"


def read_notebook(path: Path) -> NotebookJson:
    notebook: NotebookJson = json.loads(path.read_bytes())
    return notebook


def get_grade_id(cell: CellJson) -> str:
    """Return the cell's nbgrader id, or "" if it has none."""
    return str(cell["metadata"].get("nbgrader", {}).get("grade_id", ""))


def read_solutions(source_path: Path) -> dict[str, str]:
    """Map the id of each solution cell to its source, without nbgrader's delimiter lines."""
    return {
        get_grade_id(cell): "".join(line for line in cell["source"] if " SOLUTION" not in line)
        for cell in read_notebook(source_path)["cells"]
        if cell["metadata"].get("nbgrader", {}).get("solution")
    }


def replace_sources(notebook: NotebookJson, sources: dict[str, str]) -> NotebookJson:
    """Return a copy of `notebook` with new sources in the cells whose ids `sources` lists."""
    edited_notebook = copy.deepcopy(notebook)
    for cell in edited_notebook["cells"]:
        cell["source"] = sources.get(get_grade_id(cell), cell["source"])
    return edited_notebook


def simulate_colab_export(notebook: NotebookJson) -> NotebookJson:
    """Return the worst case from Colab: nbformat 4.0, no nbgrader metadata and another kernel."""
    cells = []
    for index, cell in enumerate(notebook["cells"]):
        cell_without_id = {key: value for key, value in cell.items() if key != "id"}
        cells.append(cell_without_id | {"metadata": {"id": f"c{index}"}})
    metadata = {"colab": {"provenance": []}, "kernelspec": {"name": "other", "display_name": "?"}}
    return {"nbformat": 4, "nbformat_minor": 0, "metadata": metadata, "cells": cells}


def corrupt_cells(notebook: NotebookJson) -> NotebookJson:
    """Delete hw1's first cell, a test and an answer, and duplicate two other answers."""
    copy_counts = {"checks": 0, "best_slope-tests": 0, "group_costs": 0, "line_cost": 2, "sign": 2}
    cells = []
    for cell in notebook["cells"]:
        cells += [cell] * copy_counts.get(get_grade_id(cell), 1)
    return notebook | {"cells": cells}


def build_submissions(release: NotebookJson) -> dict[str, tuple[str, str]]:
    """Map each kind of hw1 submission to what follows the student id in its path, and its text."""
    correct = replace_sources(release, read_solutions(get_source_path("hw1")))
    notebooks = {
        "correct": correct,
        "partial": replace_sources(correct, PARTIALLY_CORRECT_ANSWERS),
        "blank": release,
        "syntax": replace_sources(correct, {"line_cost": SYNTAX_ERROR}),
        "timeout": replace_sources(correct, {"line_cost": INFINITE_LOOP}),
        "delegating": replace_sources(release, DELEGATING_ANSWERS),
        "crash": replace_sources(correct, {"line_cost": KERNEL_CRASH}),
        "colab": simulate_colab_export(correct),
        "damaged": corrupt_cells(correct),
    }
    texts = {kind: json.dumps(notebook) for kind, notebook in notebooks.items()}
    texts |= {"truncated": texts["correct"][:5000], "empty": ""}
    suffixes = {
        "colab": "/Copy of hw1.ipynb",
        "damaged": "_17_assignsubmission_file/hw1 (1).ipynb",
    }
    return {kind: (suffixes.get(kind, "_hw1.ipynb"), text) for kind, text in texts.items()}


def write_file(path: Path, text: str) -> None:
    """Write `text` to `path`, creating its parent directories."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
