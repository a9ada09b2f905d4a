"""Create the isolated environments that the end-to-end tests install the course into."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PROJECT_ROOT = Path(__file__).parents[2]


def find_uv() -> str:
    """Return the path of uv: the copy that the README's commands install, or one on PATH."""
    search_path = os.pathsep.join([str(PROJECT_ROOT / ".uv/bin"), os.environ["PATH"]])
    uv_path = shutil.which("uv", path=search_path)
    if uv_path is None:
        raise FileNotFoundError("uv is not installed. Run `python3 -m pip install -t .uv uv`.")
    return uv_path


def run_command(*command: str | Path, cwd: Path | None = None) -> str:
    """Run `command` and return its stdout. Raise RuntimeError, with its output, if it fails.

    PYTHONPATH is removed, so that the checkout cannot shadow an installed copy of the course.
    """
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    process = subprocess.run(
        command, cwd=cwd, env=variables, capture_output=True, encoding="utf-8", errors="replace"
    )
    if process.returncode != 0:
        command_line = " ".join(map(str, command))
        raise RuntimeError(
            f"`{command_line}` exited with status {process.returncode}:\n"
            f"{process.stdout[-3000:]}\n{process.stderr[-3000:]}"
        )
    return process.stdout


def create_virtual_environment(
    directory: Path, *requirements: str | Path, python: str | Path = sys.executable
) -> Path:
    """Install `requirements` into a new virtual environment, and return its bin directory."""
    uv = find_uv()
    run_command(uv, "venv", "--clear", "--no-project", "--python", python, directory)
    run_command(uv, "pip", "install", "--python", directory, *requirements)
    return directory / "bin"


def create_conda_environment(directory: Path, *packages: str) -> Path:
    """Install conda-forge's `packages` into a new environment, and return its bin directory."""
    channel_options = ["--override-channels", "--channel", "conda-forge"]
    run_command("micromamba", "create", "--yes", "--prefix", directory, *channel_options, *packages)
    return directory / "bin"


def create_git_repository(directory: Path, exclude: str | None = None) -> Path:
    """Commit the working tree, without the top-level directory `exclude`, to a new repository.

    Installing from that repository tests uncommitted changes too.
    """
    list_options = ["-z", "--cached", "--others", "--exclude-standard"]
    file_names = run_command("git", "ls-files", *list_options, cwd=PROJECT_ROOT).split("\0")
    for file_name in file_names:
        source, destination = PROJECT_ROOT / file_name, directory / file_name
        if source.is_file() and file_name.split("/")[0] != exclude:
            destination.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, destination)
    config = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false"]
    config_options = [argument for setting in config for argument in ("-c", setting)]
    run_command("git", "init", cwd=directory)
    run_command("git", "add", "--all", cwd=directory)
    run_command("git", *config_options, "commit", "--message=Copy the course", cwd=directory)
    return directory


def execute_notebooks(bin_directory: Path, paths: Iterable[Path], *options: str) -> None:
    """Execute notebooks, two at a time, in the environment that owns `bin_directory`."""

    def execute_notebook(path: Path) -> None:
        run_command(bin_directory / "jupyter-execute", "--timeout=300", *options, path)

    with ThreadPoolExecutor(max_workers=2) as pool:
        list(pool.map(execute_notebook, paths))  # iterating raises the first failure
