"""Look up the course's exercises by name."""

import functools
import importlib
import pkgutil
from collections.abc import Callable

from ..checker.exercise import Exercise
from . import lessons

# An exercise whose inputs need pandas or scikit-learn is listed as a function that builds it, so
# that the other exercises work without those libraries.
type CatalogEntry = Exercise | Callable[[], Exercise]


def _import_entries(lesson_id: str) -> dict[str, CatalogEntry]:
    module = importlib.import_module(f"{lessons.__name__}.lesson_{lesson_id.lower()}")
    entries: dict[str, CatalogEntry] = module.EXERCISES
    return entries


@functools.cache
def get_lesson_ids() -> dict[str, str]:
    """Map each exercise's name to the prefix of its lesson's file name, such as "03" or "A"."""
    modules = pkgutil.iter_modules(lessons.__path__)
    prefixes = [m.name.removeprefix("lesson_") for m in modules if m.name.startswith("lesson_")]
    return {name: prefix.upper() for prefix in prefixes for name in _import_entries(prefix)}


def list_exercise_names() -> list[str]:
    """Return every exercise's name, in the order of the lessons."""
    return list(get_lesson_ids())


@functools.cache
def get_exercise(name: str) -> Exercise:
    """Return the exercise called `name`, or raise KeyError.

    An entry that is a function is built on first use, which may import pandas.
    """
    entry = _import_entries(get_lesson_ids()[name])[name]
    return entry if isinstance(entry, Exercise) else entry()
