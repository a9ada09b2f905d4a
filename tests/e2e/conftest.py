"""The `e2e` marker, and the build artifacts that the end-to-end tests share.

`pytest -m e2e` runs these tests. They need Linux, the package registries, git, Chromium, npm and
micromamba.
"""

import os
from pathlib import Path

import pytest

from tests.support.environments import (
    PROJECT_ROOT,
    create_virtual_environment,
    find_uv,
    run_command,
)

REPOSITORY_URL = "https://github.com/OWNER/REPOSITORY"


@pytest.hookimpl(tryfirst=True)  # before `-m` deselects by marker
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.e2e)


@pytest.fixture(scope="session")
def build_once(tmp_path_factory):
    """A function that calls `build(directory)` once per test run, and returns the directory.

    Each xdist worker evaluates session fixtures separately, so the workers share a lock file.
    """
    import fcntl  # not on Windows, where the default test run imports this module too

    run_directory = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        run_directory = run_directory.parent

    def build_artifact(name, build):
        directory = run_directory / f"shared-{name}"
        success_marker = directory.with_suffix(".built")
        with directory.with_suffix(".lock").open("w") as lock_file:
            fcntl.flock(lock_file, fcntl.LOCK_EX)
            if not directory.exists():
                directory.mkdir()
                build(directory)
                success_marker.touch()
        if not success_marker.exists():
            pytest.fail(f"Building {name!r} failed in another worker. See that worker's error.")
        return directory

    return build_artifact


@pytest.fixture(scope="session")
def wheel_path(build_once):
    """The wheel, built from a source distribution of the working tree."""

    def build_wheel(directory):
        run_command(find_uv(), "build", "--out-dir", directory, cwd=PROJECT_ROOT)

    [path] = build_once("wheel", build_wheel).glob("*.whl")
    return path


@pytest.fixture(scope="session")
def site_directory(build_once, request):
    """The site, built by the installed wheel, unless $SITE names one that is already built."""
    if prebuilt_site := os.environ.get("SITE"):
        return Path(prebuilt_site).absolute()
    requirement = f"{request.getfixturevalue('wheel_path')}[slides]"

    def build_site(directory):
        command = create_virtual_environment(directory / "venv", requirement) / "linreg-course"
        run_command(command, "site", "site", "--repository", REPOSITORY_URL, cwd=directory)

    return build_once("site", build_site) / "site"


@pytest.fixture(scope="session")
def axe_script_path(build_once):
    """The script of axe-core, the accessibility checker."""

    def install_axe(directory):
        run_command("npm", "install", "--prefix", directory, "axe-core")

    return build_once("axe", install_axe) / "node_modules/axe-core/axe.min.js"
