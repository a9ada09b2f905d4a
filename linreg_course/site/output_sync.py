"""Copy a finished build to the output directory, and overwrite only files that a build wrote.

A manifest maps the relative path of each file of a build to its SHA-256 checksum. A file is
*managed* while its checksum matches a manifest. Every other file belongs to the user.
"""

import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path

from linreg_helpers._internal.formatting import format_list

from ..atomic_files import ensure_writable_directory, remove_temporary_files, replace_file

MANIFEST_FILENAME = ".linreg-site.json"
# Exists only during a sync, so that the files of an interrupted sync are still managed.
PENDING_MANIFEST_FILENAME = ".linreg-site.pending.json"

type Manifest = dict[str, str]


def prepare_output_directory(output_directory: Path) -> None:
    """Create `output_directory`, and raise the errors that can be detected before a build.

    Raises OSError if it, or a subdirectory of the previous build, is not writable, and ValueError
    if it contains the user's own index.html.
    """
    ensure_writable_directory(output_directory)
    managed_files = _find_managed_files(output_directory)
    _reject_conflicts(output_directory, ["index.html"], managed_files)
    for directory in _list_parent_directories(output_directory, managed_files):
        ensure_writable_directory(directory)


def sync_output_directory(build_directory: Path, output_directory: Path) -> None:
    """Replace the managed files of `output_directory` with the files of `build_directory`.

    Raises ValueError, before any write, if that would overwrite one of the user's files.
    """
    manifest = _build_manifest(build_directory)
    managed_files = _find_managed_files(output_directory)
    changed_paths = [
        relative_path
        for relative_path, checksum in manifest.items()
        if not _has_checksum(output_directory / relative_path, checksum)
    ]
    _reject_conflicts(output_directory, changed_paths, managed_files)
    for directory in _list_parent_directories(output_directory, manifest):
        ensure_writable_directory(directory)
        remove_temporary_files(directory)

    manifest_path = output_directory / MANIFEST_FILENAME
    pending_manifest_path = output_directory / PENDING_MANIFEST_FILENAME
    # This merges in the pending manifest of an interrupted sync, before that is overwritten.
    _write_manifest(manifest_path, managed_files)
    _write_manifest(pending_manifest_path, manifest)
    for relative_path in managed_files.keys() - manifest.keys():
        (output_directory / relative_path).unlink()
    for relative_path in changed_paths:
        content = (build_directory / relative_path).read_bytes()
        replace_file(output_directory / relative_path, content)
    pending_manifest_path.replace(manifest_path)


def _find_managed_files(output_directory: Path) -> Manifest:
    """Return the manifest entries of the files that a build wrote and that are unmodified."""
    root = output_directory.resolve()
    managed_files = {}
    for filename in (MANIFEST_FILENAME, PENDING_MANIFEST_FILENAME):
        for relative_path, checksum in _read_manifest(root / filename).items():
            path = root / relative_path
            # Managed files get deleted, so an edited manifest must not reach outside the site.
            if path.resolve().is_relative_to(root) and _has_checksum(path, checksum):
                managed_files[relative_path] = checksum
    return managed_files


def _reject_conflicts(
    output_directory: Path, relative_paths: list[str], managed_files: Manifest
) -> None:
    """Raise ValueError if one of `relative_paths` exists and is not in `managed_files`."""
    conflicting_paths = [
        relative_path
        for relative_path in relative_paths
        if os.path.lexists(output_directory / relative_path) and relative_path not in managed_files
    ]
    if conflicting_paths:
        raise ValueError(
            f"{output_directory} contains {format_list(conflicting_paths, 4)}, which this command "
            "did not write or which you have modified. No file was changed. Move those files, or "
            "use another directory."
        )


def _list_parent_directories(root: Path, relative_paths: Iterable[str]) -> list[Path]:
    """Return `root` and each directory that directly contains one of `relative_paths`."""
    parents = {(root / relative_path).parent for relative_path in relative_paths}
    return sorted({root, *parents})


def _build_manifest(directory: Path) -> Manifest:
    files = [path for path in sorted(directory.rglob("*")) if path.is_file()]
    return {path.relative_to(directory).as_posix(): _compute_checksum(path) for path in files}


def _read_manifest(path: Path) -> Manifest:
    """Return the manifest at `path`, or an empty one if the file is missing or malformed."""
    try:
        manifest = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def _write_manifest(path: Path, manifest: Manifest) -> None:
    replace_file(path, json.dumps(manifest, indent=0).encode())


def _has_checksum(path: Path, checksum: str) -> bool:
    return path.is_file() and _compute_checksum(path) == checksum


def _compute_checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
