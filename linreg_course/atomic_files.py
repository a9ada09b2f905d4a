"""File writes that leave no partial file, even if the process is killed or the disk is full.

The content goes to a temporary file in the same directory, which gets its final name only once it
is complete.
"""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path

TEMPORARY_PREFIX = ".linreg-"
TEMPORARY_SUFFIX = ".partial"


def create_file(path: Path, content: bytes) -> bool:
    """Write `content` to `path` unless `path` exists. Return whether the file was created."""
    if os.path.lexists(path):
        return False
    with _write_temporary_file(path.parent, content) as temporary_path:
        try:
            os.link(temporary_path, path)  # unlike a POSIX rename, it fails if `path` exists
        except OSError:
            if os.path.lexists(path):
                return False
            temporary_path.rename(path)  # FAT and some network file systems have no hard links
    return True


def replace_file(path: Path, content: bytes) -> None:
    """Write `content` to `path`, which keeps its old content if the write fails."""
    with _write_temporary_file(path.parent, content) as temporary_path:
        temporary_path.replace(path)


def ensure_writable_directory(directory: Path) -> None:
    """Create `directory` if it is missing, and raise OSError unless a file can be written in it."""
    directory.mkdir(parents=True, exist_ok=True)
    # A real write, because `os.access` misses a full disk and Windows ACLs.
    with _write_temporary_file(directory, b"\n"):
        pass


def remove_temporary_files(directory: Path) -> None:
    """Delete the temporary files that a killed process left in `directory`, where permitted."""
    for path in directory.glob(f"{TEMPORARY_PREFIX}*{TEMPORARY_SUFFIX}"):
        with contextlib.suppress(OSError):
            path.unlink()


@contextlib.contextmanager
def _write_temporary_file(directory: Path, content: bytes) -> Iterator[Path]:
    """Yield the path of a new hidden file that holds `content`, and delete it on exit."""
    # Not `tempfile`, whose files have mode 0600 regardless of the umask.
    path = directory / f"{TEMPORARY_PREFIX}{secrets.token_hex(8)}{TEMPORARY_SUFFIX}"
    try:
        with path.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # otherwise a power failure can persist the name alone
        yield path
    except OSError as error:
        if error.filename in (None, str(path)) and error.filename2 is None:
            error.filename = str(directory)  # the temporary name means nothing to the user
        raise
    finally:
        with contextlib.suppress(OSError):
            path.unlink()
