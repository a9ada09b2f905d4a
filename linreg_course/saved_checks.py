"""The `lh.check` calls in a saved notebook, and the pass records that outlast their outputs.

Run All clears every output first, so an error erases the verdicts of all the checks below it. A
pass record, in the check cell's metadata, is the digest of the source code that passed. It counts
only while the check has no verdict and the source code still has that digest.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypedDict, cast

from linreg_helpers.checker.feedback import NOT_YET, RIGHT, TO_DO

from .cell_tags import EXERCISE, has_tag
from .notebook_json import Cell, Notebook, join_lines

# Captures the exercise name of a `check("name", ...)` call that is not commented out.
CHECK_CALL_PATTERN = re.compile(r"""(?m)^[^#\n]*\bcheck\(\s*(?:exercise\s*=\s*)?["'](\w+)["']""")
VERDICT_PATTERN = re.compile(f"(?m)^({'|'.join(map(re.escape, [RIGHT, NOT_YET, TO_DO]))}) ")
# What parsing and indexing raise on a file that is not a valid notebook.
INVALID_NOTEBOOK_ERRORS = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class RecordMetadata(TypedDict, total=False):
    """The part of a check cell's metadata that holds its pass records."""

    linreg_passes: dict[str, str]  # the digest, by exercise name


class ErrorOutput(TypedDict):
    ename: str  # the exception's class name
    evalue: str  # the exception's message


@dataclass(frozen=True)
class SavedCheck:
    exercise_name: str
    cell_index: int
    execution_count: int | None
    verdict: str | None  # RIGHT, NOT_YET or TO_DO; None if the outputs contain no verdict
    source_digest: str  # of the code cells from the answer to the check
    recorded_digest: str | None  # the pass record

    @property
    def passed(self) -> bool:
        if self.verdict is None:
            return self.recorded_digest == self.source_digest
        return self.verdict == RIGHT


def iter_checks(notebook: Notebook) -> Iterator[SavedCheck]:
    """Yield each `check` call in `notebook`, in cell order."""
    sources: list[str] = []  # since the last cell tagged "exercise"
    for cell_index, cell in enumerate(notebook["cells"]):
        if cell["cell_type"] != "code":
            continue
        if has_tag(cell, EXERCISE):
            sources = []
        sources.append(join_lines(cell["source"]))
        records = _get_metadata(cell).get("linreg_passes", {})
        for name, verdict in _match_verdicts_to_checks(cell):
            digest = hashlib.sha256(json.dumps(sources).encode()).hexdigest()
            execution_count = cell.get("execution_count")
            yield SavedCheck(name, cell_index, execution_count, verdict, digest, records.get(name))


def update_pass_records(notebook: Notebook, previous_notebook: Notebook) -> None:
    """Replace the pass records of `notebook` in place, given its previously saved version."""
    previous_checks = list(iter_checks(previous_notebook))
    checks = list(iter_checks(notebook))
    for cell in notebook["cells"]:
        _get_metadata(cell).pop("linreg_passes", None)
    for check in checks:
        if digest := _get_passing_digest(check, previous_checks):
            metadata = _get_metadata(notebook["cells"][check.cell_index])
            metadata.setdefault("linreg_passes", {})[check.exercise_name] = digest


def get_error(cell: Cell) -> str | None:
    """Return the first line of the error in `cell`'s outputs, such as "KeyError: 'a'", or None."""
    for output in cell.get("outputs", []):
        if "ename" in output:
            error = cast(ErrorOutput, output)
            first_line = error["evalue"].strip().partition("\n")[0]
            return f"{error['ename']}: {first_line}" if first_line else error["ename"]
    return None


def _get_metadata(cell: Cell) -> RecordMetadata:
    return cast(RecordMetadata, cell["metadata"])


def _get_passing_digest(check: SavedCheck, previous_checks: list[SavedCheck]) -> str | None:
    """Return the digest to record for `check`, or None if it has no pass to keep."""
    for previous in previous_checks:
        if previous.exercise_name != check.exercise_name or not previous.passed:
            continue
        passing_digest = previous.recorded_digest or previous.source_digest
        if check.verdict is None and check.source_digest == passing_digest:
            return passing_digest
        # An output that was saved before says nothing about an answer that was edited since.
        is_same_run = check.execution_count == previous.execution_count
        if check.verdict == previous.verdict == RIGHT and is_same_run:
            return passing_digest
    return check.source_digest if check.verdict == RIGHT else None


def _match_verdicts_to_checks(cell: Cell) -> list[tuple[str, str | None]]:
    """Return (exercise name, verdict or None) for each check in a code cell.

    A cell displays only its last expression, unless the others are printed. So the verdicts are
    matched to the checks from the end.
    """
    names = CHECK_CALL_PATTERN.findall(join_lines(cell["source"]))
    verdicts = []
    for output in cell["outputs"]:
        verdicts += VERDICT_PATTERN.findall(join_lines(output.get("text", "")))
        plain_text = join_lines(output.get("data", {}).get("text/plain", ""))
        verdicts += VERDICT_PATTERN.findall(plain_text)[:1]  # the rest is the answer's own output
    if get_error(cell) and len(verdicts) < len(names):
        verdicts = []  # the last check may not have run, so the verdicts cannot be matched
    matches = [(name, verdicts.pop() if verdicts else None) for name in reversed(names)]
    return matches[::-1]
