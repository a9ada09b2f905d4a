"""The command's output, on a closed pipe, a full device and a stream that is not UTF-8."""

import errno
import os
import re

import pytest

from linreg_course.cli import main
from linreg_helpers._internal.paths import LESSON_PATHS
from tests.support.streams import capture_stdout

REPOSITORY_URL = "https://github.com/owner/repo"


@pytest.fixture
def closed_pipe():
    """The write end of a pipe whose reader has exited."""
    read_descriptor, write_descriptor = os.pipe()
    os.close(read_descriptor)
    yield write_descriptor
    os.close(write_descriptor)


@pytest.fixture(autouse=True)
def buffered_streams(monkeypatch):
    """With buffering, a failed write also fails again at interpreter exit."""
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


@pytest.mark.parametrize(
    "arguments",
    [["--help"], ["links", REPOSITORY_URL], ["copy", "{directory}"], ["progress", "{directory}"]],
    ids=lambda arguments: arguments[0],
)
def test_closed_stdout_pipe_is_not_an_error(run_cli, closed_pipe, tmp_path, arguments):
    arguments = [argument.format(directory=tmp_path) for argument in arguments]
    result = run_cli(*arguments, stdout=closed_pipe)
    assert (result.returncode, result.stderr) == (0, "")


def test_open_launches_jupyterlab_despite_closed_pipe(run_cli, closed_pipe, tmp_path):
    setup_code = "import linreg_course.cli as cli; cli.launch_jupyterlab = lambda *_: 42"
    result = run_cli("open", tmp_path, setup_code=setup_code, stdout=closed_pipe)
    assert (result.returncode, result.stderr) == (42, "")
    assert len(os.listdir(tmp_path)) == len(LESSON_PATHS)


@pytest.mark.parametrize(("arguments", "exit_code"), [(["links", "invalid"], 1), (["links"], 2)])
def test_closed_stderr_pipe_keeps_exit_code(run_cli, closed_pipe, arguments, exit_code):
    assert run_cli(*arguments, stderr=closed_pipe).returncode == exit_code


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_full_stdout_device_is_an_error(run_cli):
    with open("/dev/full", "w") as full_device:
        result = run_cli("links", REPOSITORY_URL, stdout=full_device)
    assert result.returncode == 1
    [message] = result.stderr.splitlines()
    assert os.strerror(errno.ENOSPC) in message


def test_copy_prints_lesson_count_to_cp1252_stream(tmp_path):
    output_directory = tmp_path / "μάθημα"
    output = capture_stdout(lambda: main(["copy", str(output_directory)]))
    assert re.search(rf"\s{len(LESSON_PATHS)}\s", output)
    assert len(list(output_directory.glob("*.ipynb"))) == len(LESSON_PATHS)


def test_links_prints_to_cp1252_stream():
    assert "mybinder" in capture_stdout(lambda: main(["links", "https://github.com/a/μάθημα"]))
