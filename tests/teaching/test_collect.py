"""Collecting downloaded homework files, and restoring the notebooks among them."""

import json

import nbformat
import pytest
from grading.collect import collect_submissions, read_notes, read_sources
from grading.notes import Note, NoteKind

from tests.support.submissions import (
    get_grade_id,
    get_source_path,
    read_notebook,
    read_solutions,
    replace_sources,
    simulate_colab_export,
    write_file,
)

SOLUTIONS = read_solutions(get_source_path("hw1"))
STUBS = {
    name: f"def {name}(): ..." if "def " in solution else "Write here."
    for name, solution in SOLUTIONS.items()
}
# A real release needs nbgrader, so this is the source with stubs in place of the solutions.
RELEASE = replace_sources(read_notebook(get_source_path("hw1")), STUBS)
CORRECT = replace_sources(RELEASE, SOLUTIONS)


@pytest.fixture
def collect_files(tmp_path):
    """A function that adds notebooks or texts, by relative path, to the downloads and collects."""

    def write_and_collect(files):
        for relative_path, contents in files.items():
            text = contents if isinstance(contents, str) else json.dumps(contents)
            write_file(tmp_path / "downloads/hw1" / relative_path, text)
        return collect_submissions(tmp_path, "hw1")

    write_file(tmp_path / "release/hw1/hw1.ipynb", json.dumps(RELEASE))
    return write_and_collect


def insert_cell(notebook, previous_grade_id, cell_type, source):
    """Return a copy of `notebook` with a new cell after the one with `previous_grade_id`."""
    cells = list(notebook["cells"])
    index = [get_grade_id(cell) for cell in cells].index(previous_grade_id) + 1
    cells.insert(index, {"cell_type": cell_type, "metadata": {}, "source": source})
    return notebook | {"cells": cells}


DAMAGED_NOTEBOOKS = {
    "no grade ids": simulate_colab_export(CORRECT),
    "answer below stub": insert_cell(
        replace_sources(CORRECT, {"sign": STUBS["sign"]}), "sign", "markdown", SOLUTIONS["sign"]
    ),
    "duplicated stub": insert_cell(CORRECT, "line_cost", "code", STUBS["line_cost"]),
    "no tests": CORRECT
    | {"cells": [cell for cell in CORRECT["cells"] if not get_grade_id(cell).endswith("-tests")]},
    "raw cells": CORRECT | {"cells": [cell | {"cell_type": "raw"} for cell in CORRECT["cells"]]},
    "edited tests": replace_sources(CORRECT, {"line_cost-tests": "# no test", "settings": ""}),
}


def summarize_cells(cells):
    return [(cell["cell_type"], get_grade_id(cell), "".join(cell["source"])) for cell in cells]


@pytest.mark.parametrize("notebook", DAMAGED_NOTEBOOKS.values(), ids=DAMAGED_NOTEBOOKS.keys())
def test_damaged_notebook_is_restored(notebook, collect_files, tmp_path):
    assert collect_files({"ab12/Copy of hw1 (1).ipynb.txt": notebook}) == {"ab12": []}
    restored_cells = nbformat.read(tmp_path / "submitted/ab12/hw1/hw1.ipynb", 4).cells
    assert summarize_cells(restored_cells) == summarize_cells(CORRECT["cells"])


def test_unrecoverable_damage_is_reported(collect_files, tmp_path):
    late_answer = insert_cell(RELEASE, "group_costs-tests", "code", SOLUTIONS["line_cost"])
    edited_sources = {"imports": "import pandas as pd", "data": "y = 0"}
    cells_without_answer = [cell for cell in CORRECT["cells"] if get_grade_id(cell) != "line_cost"]
    notes = collect_files(
        {
            "two/hw1.ipynb": RELEASE,
            "two/hw1 (1).ipynb": CORRECT,
            "same/hw1.ipynb": CORRECT,
            "same/hw1 (1).ipynb": CORRECT,
            "extra/hw1.ipynb": CORRECT,
            "extra/draft.ipynb": "{",
            "other_hw2.ipynb": get_source_path("hw2").read_text("utf-8"),
            "pdf_hw1.pdf": "%PDF",
            "invalid_hw1.ipynb": '{"cells": [7]}',
            "late_hw1.ipynb": late_answer,
            "deleted_hw1.ipynb": CORRECT | {"cells": cells_without_answer},
            "comment_hw1.ipynb": insert_cell(RELEASE, "sign", "code", "# The species differ."),
            "edits_hw1.ipynb": replace_sources(CORRECT, edited_sources),
            "Copy of hw1.ipynb": CORRECT,
            "__MACOSX/._hw1.ipynb": "",
        }
    )
    assert notes == {
        "two": [Note(NoteKind.MULTIPLE_NOTEBOOKS, "hw1 (1).ipynb, hw1.ipynb")],
        "same": [],
        "extra": [Note(NoteKind.UNREADABLE_FILE, "draft.ipynb")],
        "other": [Note(NoteKind.WRONG_ASSIGNMENT)],
        "pdf": [Note(NoteKind.NO_NOTEBOOK, "pdf_hw1.pdf")],
        "invalid": [Note(NoteKind.NO_NOTEBOOK, "invalid_hw1.ipynb")],
        "late": [Note(NoteKind.LATE_DEFINITION, "line_cost")],
        "deleted": [Note(NoteKind.MISSING_CELL, "line_cost")],
        "comment": [Note(NoteKind.WRONG_CELL_TYPE, "sign")],
        "edits": [Note(NoteKind.DROPPED_EDITS, "data")],
        "Copy-of-hw1": [],
    }
    for student_id, student_notes in notes.items():
        stored_text = read_notes(tmp_path / "submitted" / student_id / "hw1")
        assert all(stored_text and note.subject in stored_text for note in student_notes)
    collected_ids = {path.parts[-3] for path in tmp_path.glob("submitted/*/hw1/hw1.ipynb")}
    assert collected_ids == {"same", "extra", "late", "deleted", "comment", "edits", "Copy-of-hw1"}
    restored_sources = read_sources(tmp_path / "submitted/edits/hw1/hw1.ipynb")
    assert "import pandas as pd" in restored_sources
    assert "y = 0" not in restored_sources


def test_only_changed_submission_loses_its_results(collect_files, tmp_path):
    collect_files({"unchanged_hw1.ipynb": CORRECT, "changed_hw1.ipynb": RELEASE})
    for student_id in ("unchanged", "changed"):
        (tmp_path / "autograded" / student_id / "hw1").mkdir(parents=True)
    expected_notes = {"unchanged": [], "changed": [Note(NoteKind.RESUBMITTED)]}
    assert collect_files({"changed_hw1.ipynb": CORRECT}) == expected_notes
    assert [path.parent.name for path in tmp_path.glob("autograded/*/hw1")] == ["unchanged"]
    assert collect_files({}) == expected_notes
