"""Read a workbook's sheet in another process, whose memory is limited.

The library allocates the whole rectangle around a sheet's values. One value in a far corner of a
2 kB file therefore takes gigabytes, or aborts the process, in every workbook format.
"""

import contextlib
import pickle
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import workbook_process
from .findings import Finding, TableError

BASE_MEMORY_BYTES = 250e6
MEMORY_BYTES_PER_FILE_BYTE = 50
POLL_INTERVAL_SECONDS = 0.005


@dataclass(frozen=True)
class Sheet:
    """One sheet's cells, and what is known of the others."""

    cells: list[list[Any]]
    finding: Finding  # which sheet this is
    other_sheets: dict[str, list[str]]  # the text at the top of each


def load_sheet(data: bytes, sheet_name: str | int | None) -> Sheet:
    """Return the sheet `sheet_name`, by default the one with the most rows of numbers."""
    max_bytes = BASE_MEMORY_BYTES + MEMORY_BYTES_PER_FILE_BYTE * len(data)
    with tempfile.TemporaryDirectory() as directory:
        request_path, response_path = Path(directory, "request"), Path(directory, "response")
        request_path.write_bytes(pickle.dumps((data, sheet_name)))
        command = [sys.executable, "-P", workbook_process.__file__, request_path, response_path]
        exit_code = _run_with_memory_limit([str(word) for word in command], max_bytes)
        if exit_code == 1:  # a Python exception, from a file that the library cannot parse
            raise TableError(Finding("not_workbook"))
        if exit_code != 0:
            raise TableError(Finding("workbook_memory", details={"megabytes": max_bytes / 1e6}))
        with response_path.open("rb") as file:
            response = pickle.load(file)

    if "sheets" not in response:
        raise TableError(Finding("not_workbook"))
    if "cells" not in response:
        details = {"sheet": sheet_name, "sheets": response["sheets"]}
        raise TableError(Finding("unknown_sheet", details=details))
    name = response["sheet"]
    others = [other for other in response["sheets"] if other != name]
    kind = "sheet_of_several" if others else "sheet"
    other_sheets = {other: words for other, words in response["top_words"].items() if other != name}
    return Sheet(
        response["cells"], Finding(kind, details={"sheet": name, "others": others}), other_sheets
    )


def _run_with_memory_limit(command: list[str], max_bytes: float) -> int:
    """Run `command`, kill it if it uses more than `max_bytes`, and return its exit code."""
    import psutil

    with psutil.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with contextlib.suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
                    # On Windows, a virtual environment's python.exe starts the real one.
                    processes = [process, *(process.children() if sys.platform == "win32" else [])]
                    if sum(each.memory_info().rss for each in processes) > max_bytes:
                        return -1
                    process.wait(POLL_INTERVAL_SECONDS)
            return int(process.returncode)
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
