"""Merge a student's cells into a fresh copy of the release, since nbgrader needs its metadata.

The template cells are the release's cells that have an nbgrader id. Each is either an answer
cell, which the student fills in, or a locked cell, which is restored.
"""

import copy
import json
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode, v4

from .notes import Note, NoteKind, UngradableError

# A notebook that matches a smaller fraction of the template cells is another assignment.
MIN_MATCHED_FRACTION = 1 / 3


class SubmittedCell(NamedTuple):
    """A cell without its outputs and metadata, and the nbgrader id that it had."""

    grade_id: str | None
    cell: NotebookNode


def get_grade_id(cell: NotebookNode) -> str | None:
    grade_id: str | None = cell.get("metadata", {}).get("nbgrader", {}).get("grade_id")
    return grade_id


def is_answer_cell(cell: NotebookNode) -> bool:
    return bool(cell.metadata.get("nbgrader", {}).get("solution"))


def create_cell(cell_type: str, source: str) -> NotebookNode:
    """Return a code cell if `cell_type` is "code", and otherwise a Markdown cell."""
    is_code = cell_type == "code"
    cell: NotebookNode = v4.new_code_cell(source) if is_code else v4.new_markdown_cell(source)
    return cell


def read_cells(path: Path) -> list[SubmittedCell]:
    """Return the cells of the notebook at `path`, or [] if it is missing or not a notebook."""
    submitted_cells = []
    try:
        for json_cell in json.loads(path.read_bytes())["cells"]:
            cell = create_cell(json_cell["cell_type"], "".join(json_cell["source"]))
            if json_cell["cell_type"] == "markdown" and json_cell.get("attachments"):
                cell.attachments = nbformat.from_dict(json_cell["attachments"])
            submitted_cells.append(SubmittedCell(get_grade_id(json_cell), cell))
    except (OSError, ValueError, KeyError, TypeError, AttributeError, nbformat.ValidationError):
        return []
    return submitted_cells


def fill_answer_cell(stub: NotebookNode, student_cells: list[NotebookNode]) -> list[NotebookNode]:
    """Return `student_cells`, with those that answer the question put into a copy of `stub`.

    A code answer is the first code cell. A written answer is all the Markdown cells, joined.
    """
    answer_cell = copy.deepcopy(stub)
    same_type_cells = [cell for cell in student_cells if cell.cell_type == stub.cell_type]
    if not same_type_cells:
        return [answer_cell, *student_cells]
    if stub.cell_type == "code":
        # Code cells stay separate, so that an exception in one does not stop the others.
        first_code_cell = same_type_cells[0]
        answer_cell.source = first_code_cell.source
        return [answer_cell if cell is first_code_cell else cell for cell in student_cells]
    answer_cell.source = "\n\n".join(cell.source for cell in same_type_cells)
    attachments = {}
    for cell in same_type_cells:
        attachments.update(cell.get("attachments", {}))
    if attachments:
        answer_cell.attachments = attachments
    code_cells = [cell for cell in student_cells if cell.cell_type == "code"]
    return [*code_cells, answer_cell]


def extract_added_code(locked_cell: NotebookNode, edited_cell: NotebookNode) -> tuple[str, bool]:
    """Return the code to keep from an edited locked cell, and whether added code was dropped.

    The entire cell is kept if it adds a function definition, and otherwise only added imports.
    Colab lets students edit any cell, and a copy of a cell keeps its nbgrader id.
    """
    if locked_cell.cell_type != "code" or get_grade_id(locked_cell) == "checks":
        return "", False
    original_lines = {line.strip() for line in locked_cell.source.splitlines()}
    code_lines = [line for line in edited_cell.source.splitlines() if line.split("#")[0].strip()]
    added_lines = [line for line in code_lines if line.strip() not in original_lines]
    if any(line.startswith("def ") for line in added_lines):
        return edited_cell.source, False
    import_lines = [line for line in added_lines if line.startswith(("import ", "from "))]
    return "\n".join(import_lines), import_lines != added_lines


def group_student_cells(
    template_cells: list[NotebookNode], submitted_cells: list[SubmittedCell]
) -> tuple[dict[int, list[NotebookNode]], list[Note]]:
    """Group the student's cells by the index of the template cell that they replace or follow.

    A submitted cell matches a template cell by its id or, failing that, by its source. Returns
    the groups and notes, or raises UngradableError if too few cells match.
    """
    index_by_id = {get_grade_id(cell): index for index, cell in enumerate(template_cells)}
    answer_indices = {index for index, cell in enumerate(template_cells) if is_answer_cell(cell)}
    index_by_source = {
        cell.source.strip(): index
        for index, cell in enumerate(template_cells)
        if index not in answer_indices
    }
    groups: dict[int, list[NotebookNode]] = defaultdict(list)
    matched_indices = set()
    notes = []
    current_index = 0
    for grade_id, cell in submitted_cells:
        matched_index = index_by_id.get(grade_id, index_by_source.get(cell.source.strip()))
        if matched_index is not None:
            current_index = matched_index
            matched_indices.add(matched_index)
            template_cell = template_cells[matched_index]
            source = cell.source
            if matched_index not in answer_indices:
                source, has_dropped_code = extract_added_code(template_cell, cell)
                if has_dropped_code:
                    notes.append(Note(NoteKind.DROPPED_EDITS, str(grade_id)))
            if source != cell.source or cell.cell_type != template_cell.cell_type:
                cell = create_cell(template_cell.cell_type, source)
        if cell.source.strip():
            # A cell that follows a question belongs to that question's answer.
            follows_question = current_index + 1 in answer_indices
            groups[current_index + 1 if follows_question else current_index].append(cell)

    if len(matched_indices) < MIN_MATCHED_FRACTION * len(template_cells):
        raise UngradableError(Note(NoteKind.WRONG_ASSIGNMENT))
    for index in sorted(answer_indices - matched_indices):
        if not groups[index]:
            notes.append(Note(NoteKind.MISSING_CELL, str(get_grade_id(template_cells[index]))))
    return groups, notes


def restore_notebook(
    release: NotebookNode, submitted_cells: list[SubmittedCell]
) -> tuple[NotebookNode, list[Note]]:
    """Return a copy of `release` that holds the student's cells, and notes for the lecturer."""
    template_cells = [cell for cell in release.cells if get_grade_id(cell)]
    groups, notes = group_student_cells(template_cells, submitted_cells)
    release_sources = {cell.source.strip() for cell in release.cells}
    cells: list[NotebookNode] = []
    for index, template_cell in enumerate(template_cells):
        if not is_answer_cell(template_cell):
            cells += [copy.deepcopy(template_cell), *groups[index]]
            continue
        edited_cells = [
            cell for cell in groups[index] if cell.source.strip() not in release_sources
        ]
        cells += fill_answer_cell(template_cell, edited_cells)
        edited_types = {cell.cell_type for cell in edited_cells}
        if edited_cells and template_cell.cell_type not in edited_types:
            notes.append(Note(NoteKind.WRONG_CELL_TYPE, str(get_grade_id(template_cell))))
        if definition_match := re.match(r"def (\w+)\(", template_cell.source):
            later_indices = range(index + 1, len(template_cells))
            later_cells = (cell for later_index in later_indices for cell in groups[later_index])
            if any(definition_match[0] in cell.source for cell in later_cells):
                notes.append(Note(NoteKind.LATE_DEFINITION, definition_match[1]))
    for index, cell in enumerate(cells):
        cell.id = f"cell-{index}"
    return v4.new_notebook(cells=cells, metadata=release.metadata), notes
