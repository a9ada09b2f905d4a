"""Paths of the course's data, lessons and lectures."""

from pathlib import Path

# A wheel has data/, notebooks/ and the lectures inside the package. A clone has them beside it.
_PACKAGE_DIRECTORY = Path(__file__).resolve().parent.parent
COURSE_ROOT = (
    _PACKAGE_DIRECTORY if (_PACKAGE_DIRECTORY / "data").is_dir() else _PACKAGE_DIRECTORY.parent
)
LESSON_PATHS = sorted((COURSE_ROOT / "notebooks").glob("*.ipynb"), key=lambda path: path.name)
LECTURES_DIRECTORY = COURSE_ROOT / "teaching/lectures"
