import errno
import os

import pytest

from linreg_course.atomic_files import create_file, replace_file


@pytest.fixture(params=["hard links", "no hard links"])
def file_system(request, monkeypatch):
    """Run the test a second time with `os.link` failing as it does on FAT."""

    def reject_link(*_):
        raise OSError(errno.EPERM, os.strerror(errno.EPERM))

    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", reject_link)


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def test_create_file_writes_only_once(tmp_path, file_system):
    assert create_file(tmp_path / "file", b"first") is True
    assert create_file(tmp_path / "file", b"second") is False
    assert read_files(tmp_path) == {"file": b"first"}


def test_create_file_keeps_file_saved_during_write(tmp_path, file_system, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: (tmp_path / "file").write_bytes(b"concurrent"))
    assert create_file(tmp_path / "file", b"new") is False
    assert read_files(tmp_path) == {"file": b"concurrent"}


@pytest.mark.skipif(os.name != "posix", reason="symbolic links need a privilege on Windows")
def test_create_file_keeps_dangling_symlink(tmp_path, file_system):
    (tmp_path / "link").symlink_to("missing")
    assert create_file(tmp_path / "link", b"new") is False
    assert os.listdir(tmp_path) == ["link"]
    assert os.readlink(tmp_path / "link") == "missing"


def test_created_file_has_default_permissions(tmp_path, file_system):
    (tmp_path / "reference").write_bytes(b"")
    create_file(tmp_path / "file", b"new")
    assert (tmp_path / "file").stat().st_mode == (tmp_path / "reference").stat().st_mode


def test_interrupted_replace_keeps_old_content(tmp_path, monkeypatch):
    def raise_interrupt(_):
        raise KeyboardInterrupt

    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", raise_interrupt)
    with pytest.raises(KeyboardInterrupt):
        replace_file(tmp_path / "file", b"new")
    assert read_files(tmp_path) == {"file": b"old"}
