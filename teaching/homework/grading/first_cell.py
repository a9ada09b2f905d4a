"""Build the cell that lets a released notebook run without the `grading` package."""

import json
from pathlib import Path

from linreg_course.colab import build_install_code
from linreg_course.repository import Repository

from .marking import stored_results

TITLE = "# @title Run this cell first. It sets up the checks, and you need not read it."
REQUIRE_PACKAGE_CODE = """\
import importlib.util

if importlib.util.find_spec("linreg_helpers") is None:
    raise RuntimeError(
        "The package `linreg_helpers` is not installed. Open this notebook in the course's "
        "environment, or ask your lecturer for a copy that is set up for Colab."
    )"""
# The checks run in a namespace of their own, so that a student's `sum = 0` cannot break them.
CHECKS_TEMPLATE = """\
_checks = {{"__name__": "homework"}}
exec(r'''
{checks_source}''', _checks)
homework = _checks["Homework"]({stored_json}, globals())"""


def build_first_cell(assignment: str, repository_url: str = "") -> str:
    """Return code that defines `homework`, the assignment's visible checks.

    Where `linreg_helpers` is missing, the code installs it from `repository_url`, or raises
    RuntimeError if that is empty.
    """
    if repository_url:
        install_code = build_install_code(Repository.from_url(repository_url))
    else:
        install_code = REQUIRE_PACKAGE_CODE
    checks_source = Path(__file__).with_name("checks.py").read_text(encoding="utf-8")
    stored_json = json.dumps(stored_results(assignment), ensure_ascii=False, allow_nan=False)
    checks_code = CHECKS_TEMPLATE.format(checks_source=checks_source, stored_json=stored_json)
    return "\n".join([TITLE, install_code, "", checks_code])
