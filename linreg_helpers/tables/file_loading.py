"""Load a file's bytes, unpacking an archive, and decode text."""

import bz2
import gzip
import io
import itertools
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .._internal.formatting import format_names
from .findings import Finding, Setting, TableError

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
TABLE_FILE_NAME = re.compile(r"(?i)\.(csv|tsv|txt|data?|xls[xm]?|ods|zip|gz)$")
WORKBOOK_SIZE_FACTOR = 10  # a workbook is compressed, so it counts this many times its size
DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
ARCHIVE_ERRORS = (EOFError, OSError, RuntimeError, lzma.LZMAError, zipfile.BadZipFile, zlib.error)
# Given every encoding, chardet picks an exotic one for a small file with a single é.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS += ["cp1252", "cp1251", "gb18030", "cp932", "cp949"]


def is_archive_member(path: Path) -> bool:
    """Return whether `path` has the form houses.zip/train.csv."""
    return path.parent.suffix.lower() == ".zip" and path.parent.is_file()


def resolve_path(path: str | Path) -> Path:
    """Return `path` with ~ expanded, or raise OSError if it names no file."""
    resolved = Path(os.path.expanduser(str(path)))
    if resolved.is_dir():
        raise IsADirectoryError(f"`{path}` is a directory. Give the path of a file inside it.")
    if resolved.exists() or is_archive_member(resolved):
        return resolved
    siblings = [each.name for each in resolved.parent.glob("*")]
    if tables := sorted(filter(TABLE_FILE_NAME.search, siblings)):
        advice = f"That directory has {format_names(tables, 20)}."
    else:
        advice = "Upload it beside the notebook."
    raise FileNotFoundError(f"There is no file `{path}`. {advice}")


def load_bytes(path: Path, max_megabytes: float) -> tuple[bytes, bool]:
    """Return the file's unpacked content, and whether that is a workbook."""
    path, member_name = (path.parent, path.name) if is_archive_member(path) else (path, None)
    name, suffix = path.name, path.suffix.lower()
    with path.open("rb") as file:
        try:
            unpacked = None
            if suffix == ".zip":
                archive = zipfile.ZipFile(file)
                name = _select_member(archive, path, member_name)
                unpacked = archive.open(name)
            elif suffix in DECOMPRESSORS:
                name, unpacked = path.stem, DECOMPRESSORS[suffix](file)
            is_workbook = name.lower().endswith(WORKBOOK_SUFFIXES)
            if is_workbook:
                max_megabytes /= WORKBOOK_SIZE_FACTOR
            max_bytes = int(max_megabytes * 1e6)
            if path.stat().st_size <= max_bytes:
                data = unpacked.read(max_bytes + 1) if unpacked else file.read()
                if len(data) <= max_bytes:
                    return data, is_workbook
        except ARCHIVE_ERRORS as error:
            raise TableError(Finding("damaged_archive", details={"reason": error})) from None
    raise TableError(Finding("too_large", details={"megabytes": max_megabytes}))


def _select_member(archive: zipfile.ZipFile, path: Path, member_name: str | None) -> str:
    """Return the one file of `archive` called `member_name`, or its only file."""
    members = [name for name in archive.namelist() if not re.search(r"/$|(^|/)[._]", name)]
    matches = [name for name in members if member_name in (None, Path(name).name)]
    if len(matches) == 1:
        return matches[0]
    if not members:
        raise TableError(Finding("empty_archive"))
    names = [Path(name).name for name in members]
    largest = max(members, key=lambda name: archive.getinfo(name).file_size)
    setting = Setting("path", (path / Path(largest).name).as_posix(), "the largest")
    raise TableError(Finding("archive_member", settings=[setting], details={"members": names}))


def decode_text(data: bytes, encoding: str | None) -> tuple[bytes, list[Finding]]:
    """Return `data` as UTF-8 with LF line endings."""
    import chardet

    findings = []
    if encoding or not data.isascii() or b"\0" in data:
        non_ascii = (line for line in io.BytesIO(data) if not line.isascii() or b"\0" in line)
        sample = b"".join(itertools.islice(non_ascii, 2000))
        encoding = encoding or chardet.detect(sample, include_encodings=ENCODINGS)["encoding"]
        if encoding is None:
            raise TableError(Finding("not_text"))
        if not encoding.lower().startswith("utf-8"):
            findings.append(Finding("encoding", details={"encoding": encoding}))
        try:
            data = data.decode(encoding).replace("\ufeff", "").encode()
        except (UnicodeError, LookupError):
            raise TableError(Finding("wrong_encoding", details={"encoding": encoding})) from None
    if re.match(rb"(?i)\s*(\[?\s*\{|<!doctype|<html|<\?xml)", data[:1000]):
        raise TableError(Finding("markup"))
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.rstrip(b"\x1a"), findings  # DOS programs end a file with Ctrl+Z
