"""The project's configuration files. tests/e2e/test_wheel.py tests what they build."""

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from tests.support.environments import PROJECT_ROOT

PROJECT = tomllib.loads((PROJECT_ROOT / "pyproject.toml").read_text("utf-8"))["project"]
ENVIRONMENT_TEXT = (PROJECT_ROOT / "environment.yml").read_text("utf-8")


def read_conda_pins():
    """Return the MAJOR.MINOR version that environment.yml pins, by the package's name on PyPI."""
    *conda_specs, pip_section = yaml.safe_load(ENVIRONMENT_TEXT)["dependencies"]
    specs = " ".join(conda_specs + pip_section["pip"])
    return dict(re.findall(r"([\w-]+?)(?:-base)?==?(\d+\.\d+)", specs))


def test_conda_environment_pins_every_dependency_within_its_bounds():
    pins = read_conda_pins()
    assert pins.pop("python") in SpecifierSet(PROJECT["requires-python"])
    requirements = [Requirement(dependency) for dependency in PROJECT["dependencies"]]
    assert sorted(pins) == sorted(requirement.name for requirement in requirements)
    for requirement in requirements:
        latest_patch = f"{pins[requirement.name]}.99"
        assert latest_patch in requirement.specifier, requirement


def test_conda_environment_has_the_lines_that_binder_parses():
    assert "  - python=3.14\n" in ENVIRONMENT_TEXT
    assert "      - -e .\n" in ENVIRONMENT_TEXT


@pytest.mark.parametrize("workflow_name", ["site.yml", "tests.yml"])
def test_workflow_uses_the_default_python_version(workflow_name):
    expected = (PROJECT_ROOT / ".python-version").read_text("utf-8").strip()
    workflow_text = (PROJECT_ROOT / ".github/workflows" / workflow_name).read_text("utf-8")
    assert set(re.findall(r'python-version: "(.*)"', workflow_text)) == {expected}


@pytest.mark.skipif(shutil.which("git") is None, reason="git is not on PATH")
@pytest.mark.parametrize(
    ("file_name", "committed", "expected"),
    [
        ("notebooks/lesson.ipynb", b"{\n}\n", b"{\n}\n"),
        ("notebooks/saved_on_windows.ipynb", b"{\r\n}\r\n", b"{\n}\n"),
        (".ci/run", b"set -e\ntrue\n", b"set -e\ntrue\n"),
        ("tools/script.py", b"x = 1\n", b"x = 1\n"),
        ("data/lf.csv", b"x\n1\n", b"x\n1\n"),
        ("data/crlf.csv", b"x\r\n1\r\n", b"x\r\n1\r\n"),
        ("tests/linreg_helpers/tables/files/crlf.csv", b"x\r\n1\r\n", b"x\r\n1\r\n"),
        ("docs/binary.gif", b"GIF\0\r\n\n", b"GIF\0\r\n\n"),
    ],
)
def test_line_endings_after_checkout_with_autocrlf(tmp_path, file_name, committed, expected):
    def run_git(*arguments):
        options = ["-c", "core.autocrlf=true", "-c", "core.safecrlf=false"]
        subprocess.run(["git", *options, *arguments], cwd=tmp_path, check=True)

    shutil.copy(PROJECT_ROOT / ".gitattributes", tmp_path)
    path = Path(tmp_path, file_name)
    path.parent.mkdir(parents=True)
    path.write_bytes(committed)
    run_git("init", "--quiet")
    run_git("add", "--all")
    path.unlink()
    run_git("checkout-index", "--all", "--force")
    assert path.read_bytes() == expected
