import hashlib
import json
import os

import pytest

from linreg_course.site.output_sync import prepare_output_directory, sync_output_directory

MANIFEST_FILENAME = ".linreg-site.json"  # a literal, because existing sites depend on it


def write_files(directory, files):
    for relative_path, text in files.items():
        (directory / relative_path).parent.mkdir(parents=True, exist_ok=True)
        (directory / relative_path).write_text(text)
    return directory


def read_files(directory):
    """Return the text of every file except the manifest, by relative path."""
    paths = [path for path in directory.rglob("*") if path.is_file()]
    files = {path.relative_to(directory).as_posix(): path.read_text() for path in paths}
    files.pop(MANIFEST_FILENAME, None)
    return files


def compute_checksum(text):
    return hashlib.sha256(text.encode()).hexdigest()


def test_sync_replaces_only_managed_files(tmp_path):
    site = write_files(tmp_path / "site", {"user": "keep"})
    sync_output_directory(write_files(tmp_path / "1", {"a": "1", "sub/b": "1", "c": "1"}), site)
    write_files(site, {"c": "edited"})
    sync_output_directory(write_files(tmp_path / "2", {"a": "2"}), site)
    assert read_files(site) == {"user": "keep", "a": "2", "c": "edited"}


def test_conflict_names_files_and_changes_nothing(tmp_path):
    site = write_files(tmp_path / "site", {"user.html": "keep"})
    sync_output_directory(write_files(tmp_path / "1", {"page.html": "1"}), site)
    write_files(site, {"page.html": "edited"})
    build = write_files(tmp_path / "2", {"page.html": "2", "user.html": "2", "new.html": "2"})
    with pytest.raises(ValueError, match=r"page\.html.*user\.html") as raised:
        sync_output_directory(build, site)
    assert "new.html" not in str(raised.value)
    assert read_files(site) == {"user.html": "keep", "page.html": "edited"}


def test_manifest_format_is_stable(tmp_path):
    old_files = {"index.html": "old", "sub/stale.html": "stale"}
    old_manifest = {path: compute_checksum(text) for path, text in old_files.items()}
    site = write_files(tmp_path / "site", old_files | {MANIFEST_FILENAME: json.dumps(old_manifest)})
    prepare_output_directory(site)
    sync_output_directory(write_files(tmp_path / "build", {"index.html": "new"}), site)
    assert read_files(site) == {"index.html": "new"}
    manifest = json.loads((site / MANIFEST_FILENAME).read_text())
    assert manifest == {"index.html": compute_checksum("new")}


@pytest.mark.parametrize(
    "manifest_text", ["", "[1]", json.dumps({"../outside": compute_checksum("keep")})]
)
def test_invalid_manifest_deletes_nothing(tmp_path, manifest_text):
    write_files(tmp_path, {"outside": "keep", f"site/{MANIFEST_FILENAME}": manifest_text})
    sync_output_directory(write_files(tmp_path / "build", {"a": "1"}), tmp_path / "site")
    assert read_files(tmp_path / "site") == {"a": "1"}
    assert (tmp_path / "outside").read_text() == "keep"


def test_sync_recovers_from_repeated_interruptions(tmp_path, monkeypatch):
    site = tmp_path / "site"
    filenames = ["a", "index.html", "z"]
    builds = [write_files(tmp_path / text, dict.fromkeys(filenames, text)) for text in "1234"]
    sync_output_directory(builds[0], site)
    real_replace = os.replace

    def interrupt_sync(build, filename):
        def replace_or_interrupt(source, destination):
            if destination == site / filename:
                raise KeyboardInterrupt
            real_replace(source, destination)

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(os, "replace", replace_or_interrupt)
            sync_output_directory(build, site)

    interrupt_sync(builds[1], "z")
    interrupt_sync(builds[2], "index.html")
    assert [(site / filename).read_text() for filename in filenames] == ["3", "2", "1"]
    (site / ".linreg-0123.partial").write_text("left by a killed process")
    prepare_output_directory(site)
    sync_output_directory(builds[3], site)
    assert read_files(site) == dict.fromkeys(filenames, "4")
