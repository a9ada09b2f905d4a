"""What collection reports to the lecturer about a submission, in the `notes` of grades.csv."""

from dataclasses import dataclass
from enum import Enum


class NoteKind(Enum):
    """Each value is the note's text, with `{}` for its subject."""

    NO_NOTEBOOK = "no readable notebook in {}"
    MULTIPLE_NOTEBOOKS = "keep only one of {}"
    WRONG_ASSIGNMENT = "the notebook is not this assignment"
    UNREADABLE_FILE = "could not read {}"
    MISSING_CELL = "the cell {} is missing"
    WRONG_CELL_TYPE = "{} is blank, but another kind of cell stands beside it"
    DROPPED_EDITS = "edits to the given cell {} were dropped"
    LATE_DEFINITION = "`{}` is defined after its check, too late to count"
    # Collection looks for this text in the notes that earlier runs stored, so it must not change.
    RESUBMITTED = "changed since it was first collected, so check any written marks"


@dataclass(frozen=True)
class Note:
    """One finding. `subject` is a cell id, a function name or file names."""

    kind: NoteKind
    subject: str = ""

    def __str__(self) -> str:
        return self.kind.value.format(self.subject)


class UngradableError(Exception):
    """A student's files cannot be graded, for the reason in `note`."""

    def __init__(self, note: Note) -> None:
        super().__init__(note)
        self.note = note
