"""Time the manual's homework commands on 120 synthetic submissions of hw1."""

import argparse
import os
import tempfile
from pathlib import Path

from tests.support.homework_course import (
    assert_expected_result,
    create_checkout,
    grade_submissions,
)

SUBMISSION_COUNTS = {
    "correct": 48,
    "colab": 20,
    "partial": 30,
    "syntax": 6,
    "blank": 3,
    "delegating": 3,
    "timeout": 3,
    "damaged": 4,
    "crash": 1,
    "truncated": 1,
    "empty": 1,
}


def measure_grading(submission_counts: dict[str, int]) -> None:
    """Grade that many submissions of each kind, verify the results, and print the durations."""
    submission_kinds = {
        f"{kind}{index}": kind
        for kind, count in submission_counts.items()
        for index in range(count)
    }
    with tempfile.TemporaryDirectory() as directory:
        checkout = create_checkout(Path(directory))
        grade_submissions(checkout, submission_kinds)
        rows = checkout.read_grades("hw1")
        assert rows.keys() == submission_kinds.keys(), rows.keys()
        for student_id, kind in submission_kinds.items():
            assert_expected_result(kind, rows[student_id], checkout.read_feedback(student_id))
    for command, seconds in checkout.durations:
        print(f"{seconds:6.1f} s  {command}")
    print(f"{len(submission_kinds)} submissions; load averages {os.getloadavg()}")


if __name__ == "__main__":
    argparse.ArgumentParser(prog="python -m benchmarks.grading", description=__doc__).parse_args()
    measure_grading(SUBMISSION_COUNTS)
