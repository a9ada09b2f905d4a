"""Tell whether an answer is still the code that a lesson handed out."""

import contextlib
import functools
import json
from types import CodeType

from .._internal.paths import LESSON_PATHS
from ..checker.introspection import iter_code_objects, list_functions

type Fingerprint = tuple[bytes, tuple[str, ...]]


def _get_fingerprint(code: CodeType) -> Fingerprint:
    """Identify code regardless of its comments, its layout and its local variables' names."""
    return code.co_code, code.co_names


@functools.cache
def _collect_lesson_fingerprints() -> set[Fingerprint]:
    """Return the fingerprint of every function that a lesson's code cells define."""
    fingerprints: set[Fingerprint] = set()
    for lesson_path in LESSON_PATHS:
        for cell in json.loads(lesson_path.read_bytes())["cells"]:
            source = "".join(cell["source"])
            if cell["cell_type"] == "code" and "def " in source:
                with contextlib.suppress(SyntaxError):  # on Binder, learners edit these files
                    code = compile(source, lesson_path.name, "exec")
                    fingerprints.update(map(_get_fingerprint, iter_code_objects(code)))
    return fingerprints


def is_edited(answer: object) -> bool:
    """Return whether any function of `answer` differs from all the lessons' functions."""
    fingerprints = {_get_fingerprint(function.__code__) for function in list_functions(answer)}
    return not fingerprints <= _collect_lesson_fingerprints()
