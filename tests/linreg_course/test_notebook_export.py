"""`linreg-course copy`."""

import re
import signal

import nbformat
import pytest

from linreg_course.cli import main
from linreg_helpers._internal.paths import LESSON_PATHS

LESSON_CONTENTS = {path.name: path.read_bytes() for path in LESSON_PATHS}


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def read_code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def test_copy_adds_missing_lessons_and_never_overwrites(tmp_path, capsys):
    directory = tmp_path / "mes leçons" / "été"
    assert main(["copy", str(directory)]) == 0
    assert read_files(directory) == LESSON_CONTENTS

    edited_name, deleted_name = LESSON_PATHS[3].name, LESSON_PATHS[4].name
    (directory / edited_name).write_bytes(b"my work")
    (directory / deleted_name).unlink()
    expected_files = read_files(directory)
    capsys.readouterr()
    assert main(["copy", str(directory), "--without-solutions"]) == 0
    actual_files = read_files(directory)
    assert actual_files.pop(deleted_name) != LESSON_CONTENTS[deleted_name]
    assert actual_files == expected_files

    output = capsys.readouterr().out.replace(str(directory), "")
    assert re.findall(r"\w+\.ipynb", output) == sorted(expected_files)
    assert re.findall(r"\b\d+\b", output) == ["1", str(len(expected_files))]


def test_without_solutions_drops_solutions_and_keeps_code(tmp_path):
    assert main(["copy", str(tmp_path), "--without-solutions"]) == 0
    reference_pattern = r"(?i)(solutions|answers) are folded|(open|folded) (the )?(solution|answer)"
    for lesson_path in LESSON_PATHS:
        copy_path = tmp_path / lesson_path.name
        text = "".join(cell.source for cell in nbformat.read(copy_path, 4).cells)
        assert "<summary>Solution" not in text
        assert "<summary>Answer" not in text
        assert not re.search(reference_pattern, text)
        assert read_code_cells(copy_path) == read_code_cells(lesson_path)


@pytest.mark.parametrize("relative_path", ["file", "file/inside"])
def test_copy_rejects_path_through_regular_file(tmp_path, capsys, relative_path):
    (tmp_path / "file").write_bytes(b"keep")
    assert main(["copy", str(tmp_path / relative_path)]) == 1
    assert str(tmp_path / relative_path) in capsys.readouterr().err
    assert read_files(tmp_path) == {"file": b"keep"}


@pytest.mark.parametrize("kill", [True, False], ids=["killed", "disk full"])
@pytest.mark.parametrize(
    "setup_code",
    ["", "import os; os.link = lambda *_: os.stat('')"],  # the replacement raises OSError
    ids=["hard links", "no hard links"],
)
def test_interrupted_copy_leaves_no_truncated_lesson(
    tmp_path, run_cli_with_size_limit, kill, setup_code
):
    max_bytes = len(LESSON_CONTENTS[LESSON_PATHS[0].name])  # a later, larger lesson exceeds it
    result = run_cli_with_size_limit(
        "copy", tmp_path, max_bytes=max_bytes, kill=kill, setup_code=setup_code
    )
    assert result.returncode == (-signal.SIGXFSZ if kill else 1)
    lessons = {path.name: path.read_bytes() for path in tmp_path.glob("*.ipynb")}
    assert 0 < len(lessons) < len(LESSON_CONTENTS)
    assert lessons.items() <= LESSON_CONTENTS.items()
    if not kill:
        assert read_files(tmp_path) == lessons
        assert f"{tmp_path}:" in result.stderr

    assert main(["copy", str(tmp_path)]) == 0
    assert read_files(tmp_path) == LESSON_CONTENTS


def test_read_only_directory_fails_only_if_lesson_is_missing(tmp_path, run_cli_with_modes):
    result = run_cli_with_modes("copy", tmp_path, modes={tmp_path: 0o555})
    assert result.returncode == 1
    assert f"{tmp_path}:" in result.stderr

    main(["copy", str(tmp_path)])
    assert run_cli_with_modes("copy", tmp_path, modes={tmp_path: 0o555}).returncode == 0
