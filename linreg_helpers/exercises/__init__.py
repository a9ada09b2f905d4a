"""The course's exercises, and `check`, which hands one to the checker by name."""

import difflib
from typing import Any

from ..checker.engine import check_answer
from ..checker.exercise import Exercise, Mistake
from ..checker.feedback import Feedback
from .registry import get_exercise, list_exercise_names
from .starter_code import is_edited

__all__ = ["Exercise", "Feedback", "Mistake", "check"]


def check(exercise: str | Exercise, answer: Any) -> Feedback:
    """Try your answer to an exercise, and say what is wrong with it, if anything. Never raises.

    Parameters
    ----------
    exercise : its name, or an `Exercise` of your own
    answer : your function or class, or your number if the exercise asks for one

    Examples
    --------
    >>> check("hypothesis", lambda X, theta: X @ theta).passed
    True
    >>> check("hypothesis", lambda X, theta: X * theta).mistake
    'elementwise'
    """
    if isinstance(exercise, Exercise):
        return check_answer(exercise, answer, is_edited=is_edited, validate_mistakes=True)
    if not isinstance(exercise, str):
        advice = 'Give the exercise\'s name first, in quotes: `lh.check("cost", cost)`.'
        return Feedback(False, "unknown_exercise", advice)
    if exercise not in list_exercise_names():
        (closest_name,) = difflib.get_close_matches(exercise, list_exercise_names(), n=1, cutoff=0)
        advice = f"There is no exercise `{exercise}`. Did you mean `{closest_name}`?"
        return Feedback(False, "unknown_exercise", advice)
    try:
        definition = get_exercise(exercise)
    except ModuleNotFoundError as error:
        advice = f"The exercise `{exercise}` needs `{error.name}`, which is not installed."
        return Feedback(False, "missing_library", advice)
    return check_answer(definition, answer, is_edited=is_edited, validate_mistakes=False)
