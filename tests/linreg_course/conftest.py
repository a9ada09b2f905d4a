"""Fixtures that run the command in a subprocess, under conditions that the kernel enforces."""

import os
import shutil
import subprocess
import sys

import pytest

MAIN_CODE = "import sys; from linreg_course.cli import main; sys.exit(main())"
# The imports come first, so that the limit does not apply to Python's bytecode cache.
FILE_SIZE_LIMIT_CODE = """\
import resource, signal
import linreg_course.cli
signal.signal(signal.SIGXFSZ, signal.{disposition})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, ({max_bytes}, {max_bytes}))
"""


@pytest.fixture
def run_cli():
    """A function that runs `linreg-course ARGUMENTS` after executing `setup_code`."""

    def run_cli(*arguments, setup_code="", command_prefix=(), **subprocess_options):
        command = [*command_prefix, sys.executable, "-c", f"{setup_code}\n{MAIN_CODE}", *arguments]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | subprocess_options
        return subprocess.run(command, text=True, timeout=120, **options)

    return run_cli


@pytest.fixture
def run_cli_with_size_limit(run_cli):
    """Like `run_cli`, but a write fails partway once its file reaches `max_bytes`.

    The write raises OSError, as on a full disk. With `kill`, the kernel terminates the process
    during the write instead, and no cleanup code runs, as with SIGKILL.
    """
    if os.name != "posix":
        pytest.skip("RLIMIT_FSIZE needs POSIX")

    def run_with_limit(*arguments, max_bytes, kill, setup_code=""):
        disposition = "SIG_DFL" if kill else "SIG_IGN"
        limit_code = FILE_SIZE_LIMIT_CODE.format(disposition=disposition, max_bytes=max_bytes)
        return run_cli(*arguments, setup_code=f"{setup_code}\n{limit_code}")

    return run_with_limit


@pytest.fixture
def run_cli_with_modes(run_cli):
    """Like `run_cli`, with the permission bits in `modes` ({path: mode}) enforced even for root."""
    if os.name != "posix":
        pytest.skip("permission bits need POSIX")
    command_prefix = []
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root ignores permission bits, and setpriv is not on the PATH")
        capabilities = "-dac_override,-dac_read_search"
        command_prefix = ["setpriv", f"--bounding-set={capabilities}", f"--inh-caps={capabilities}"]

    def run_with_modes(*arguments, modes, **options):
        original_modes = {path: path.stat().st_mode for path in modes}
        try:
            for path, mode in modes.items():
                path.chmod(mode)
            return run_cli(*arguments, command_prefix=command_prefix, **options)
        finally:
            for path, mode in original_modes.items():
                path.chmod(mode)

    return run_with_modes
