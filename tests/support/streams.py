"""Capture of standard output in an encoding other than UTF-8."""

import contextlib
import io


def capture_stdout(action, encoding="cp1252"):
    """Return what `action()` prints to a stream in `encoding`, by default a Windows pipe's."""
    stream = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    with contextlib.redirect_stdout(stream):
        action()
    return stream.buffer.getvalue().decode(encoding)
