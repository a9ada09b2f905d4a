"""The files in the wheel, built from the full repository and from a copy without teaching/."""

import zipfile

from tests.support.environments import PROJECT_ROOT, create_git_repository, find_uv, run_command

LECTURES_PREFIX = "linreg_helpers/teaching/lectures/"


def list_wheel_files(wheel_path):
    with zipfile.ZipFile(wheel_path) as wheel:
        return set(wheel.namelist())


def list_expected_files(*directories):
    """Return the paths in the wheel of the files that git tracks under `directories`."""
    tracked_files = run_command("git", "ls-files", *directories, cwd=PROJECT_ROOT).splitlines()
    assert tracked_files
    return {f"linreg_helpers/{file_name}" for file_name in tracked_files}


def test_wheel_contains_lessons_data_and_lectures(wheel_path):
    expected = list_expected_files("notebooks", "data", "teaching/lectures")
    assert expected <= list_wheel_files(wheel_path)


def test_wheel_excludes_homework_and_exam(wheel_path):
    file_names = list_wheel_files(wheel_path)
    teaching_files = {name for name in file_names if "teaching/" in name}
    assert {name for name in teaching_files if not name.startswith(LECTURES_PREFIX)} == set()
    top_level_names = {name.split("/")[0] for name in file_names}
    packages = {name for name in top_level_names if not name.endswith((".dist-info", ".data"))}
    assert packages == {"linreg_helpers", "linreg_course"}


def test_wheel_builds_without_teaching_directory(wheel_path, tmp_path):
    public_copy = create_git_repository(tmp_path / "public", exclude="teaching")
    run_command(find_uv(), "build", "--out-dir", tmp_path / "dist", cwd=public_copy)
    [public_wheel_path] = (tmp_path / "dist").glob("*.whl")
    full_wheel_files = list_wheel_files(wheel_path)
    expected = {name for name in full_wheel_files if not name.startswith(LECTURES_PREFIX)}
    assert list_wheel_files(public_wheel_path) == expected
