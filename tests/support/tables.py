"""Sample files, and assertions on the reader's findings."""

import contextlib
from pathlib import Path

import pytest

from linreg_helpers.tables.findings import TableError

FILES = Path(__file__).parents[1] / "linreg_helpers/tables/files"


def get_kinds(findings):
    return [finding.kind for finding in findings]


def find_finding(findings, kind):
    """Return the only finding of `kind`."""
    (finding,) = [finding for finding in findings if finding.kind == kind]
    return finding


@contextlib.contextmanager
def expect_finding(kind, **details):
    """Assert that the block raises TableError with a finding of `kind` that has `details`."""
    with pytest.raises(TableError) as error:
        yield
    assert details.items() <= find_finding(error.value.findings, kind).details.items()
