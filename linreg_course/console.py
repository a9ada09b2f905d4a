"""The command's terminal output, which tolerates a closed pipe and a non-UTF-8 encoding."""

import errno
import os
import sys
from typing import TextIO

from linreg_helpers._internal.output import make_printable


def print_output(text: str) -> None:
    """Write `text` and a newline to stdout."""
    _write_stream(sys.stdout, make_printable(text) + "\n")


def print_error(message: str) -> None:
    """Write `message` to stderr, after the program's name."""
    _write_stream(sys.stderr, f"linreg-course: {message}\n")


def flush_streams() -> None:
    """Flush the text that other code, such as argparse, left in stdout and stderr."""
    _write_stream(sys.stdout, "")
    _write_stream(sys.stderr, "")


def _write_stream(stream: TextIO | None, text: str) -> None:
    """Write and flush `text`, or discard it if the reader has closed the pipe, as `head` does."""
    if stream is None:  # the process started with this file descriptor closed
        return
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        # The text is still buffered, and the interpreter's flush at exit would fail again.
        with open(os.devnull, "wb") as null_device:
            os.dup2(null_device.fileno(), stream.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows reports EPIPE as EINVAL
            error.filename = stream.name
            raise
